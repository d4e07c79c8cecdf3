package com.hitthedonut.shim;

import android.util.Log;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Holds the UI thread until the game has paused, gone silent and saved. */
final class Handover {
    /** Far short of the five seconds after which Android calls an app unresponsive. */
    private static final long PATIENCE_MS = 1000;
    private static final String DONE = "{\"v\":1,\"type\":\"put_away\"}";

    private final Semaphore done = new Semaphore(0);

    void await(Runnable ask) {
        done.drainPermits();
        ask.run();
        try {
            if (!done.tryAcquire(PATIENCE_MS, TimeUnit.MILLISECONDS)) {
                Log.w("donut", "The game was paused before it had saved");
            }
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
    }

    /** Whether this command is the answer. Called on Rust's thread, as the UI thread is waiting. */
    boolean takes(String command) {
        boolean isAnswer = DONE.equals(command);
        if (isAnswer) {
            done.release();
        }
        return isAnswer;
    }
}
