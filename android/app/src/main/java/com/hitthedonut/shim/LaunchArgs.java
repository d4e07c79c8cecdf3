package com.hitthedonut.shim;

import android.content.Intent;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Turns an intent into the game's command line. */
final class LaunchArgs {
    static final String GAME_LOOP = "com.google.intent.action.TEST_LOOP";
    static final String SMOKE = "--smoke";

    private LaunchArgs() {}

    static boolean isGameLoop(Intent intent) {
        return GAME_LOOP.equals(intent.getAction());
    }

    static List<String> of(Intent intent, boolean takesGameLoop, boolean takesExtra) {
        // Recents replays the intent that began the task, which would run an old scenario again.
        if ((intent.getFlags() & Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY) != 0) {
            return Collections.emptyList();
        }
        if (takesGameLoop && isGameLoop(intent)) {
            return Arrays.asList(SMOKE, Integer.toString(intent.getIntExtra("scenario", 1)));
        }
        String extra = takesExtra ? intent.getStringExtra("args") : null;
        if (extra == null || extra.trim().isEmpty()) {
            return Collections.emptyList();
        }
        return Arrays.asList(extra.trim().split(" +"));
    }
}
