package com.hitthedonut.shim;

import android.app.NativeActivity;
import android.content.Intent;
import android.content.res.Configuration;
import android.media.AudioManager;
import android.os.Build;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.os.Process;
import java.util.List;

/** Wires the shim together and passes the activity's callbacks on. */
public final class GameActivity extends NativeActivity {
    private final Handler ui = new Handler(Looper.getMainLooper());
    private final Bridge bridge = new Bridge(new Bridge.Host() {
        @Override
        public String hello() {
            return hello;
        }

        @Override
        public void command(final String json) {
            ui.post(new Runnable() {
                @Override
                public void run() {
                    commands.run(json);
                }
            });
        }
    });
    private final Events events = new Events(bridge);
    private volatile String hello;
    private Commands commands;
    private Vendors vendors;
    private String locale;

    /** Called from Rust. */
    public Bridge bridge() {
        return bridge;
    }

    @Override
    protected void onCreate(Bundle state) {
        BannerWindow banner = new BannerWindow(this, events);
        vendors = Flavour.vendors(this, events, banner);
        commands = new Commands(new Phone(this), new SmokeReport(this), vendors, events);
        locale = localeOf(getResources().getConfiguration());
        hello = Events.hello(locale, takeArgs(getIntent()),
                Build.MANUFACTURER + " " + Build.MODEL, "Android " + Build.VERSION.RELEASE);

        // Starts Rust's thread, which may connect at once.
        super.onCreate(state);

        setVolumeControlStream(AudioManager.STREAM_MUSIC);
        new SafeArea(events, banner).watch(getWindow());
        Interruptions.watch(getApplicationContext(), events);
        if (Build.VERSION.SDK_INT >= 33) {
            BackCallback.register(this, events);
        }
    }

    @Override
    protected void onNewIntent(Intent intent) {
        super.onNewIntent(intent);
        List<String> args = takeArgs(intent);
        // A tap on the icon has no arguments, and must not lose a running scenario's result URI.
        if (!args.isEmpty()) {
            setIntent(intent);
            events.launch(args);
        }
    }

    @Override
    public void onConfigurationChanged(Configuration configuration) {
        super.onConfigurationChanged(configuration);
        String tag = localeOf(configuration);
        if (!tag.equals(locale)) {
            locale = tag;
            events.locale(tag);
        }
    }

    @Override
    @SuppressWarnings("deprecation") // BackCallback starts at API 33.
    public void onBackPressed() {
        events.back();
    }

    @Override
    protected void onDestroy() {
        // First, because super waits for winit's loop, which neither ends nor can start again.
        Process.killProcess(Process.myPid());
        super.onDestroy();
    }

    private List<String> takeArgs(Intent intent) {
        List<String> args = LaunchArgs.of(intent, Flavour.GAME_LOOP, Flavour.ARGS_EXTRA);
        if (LaunchArgs.isSmoke(args)) {
            vendors.disconnect();
        }
        return args;
    }

    private static String localeOf(Configuration configuration) {
        return configuration.getLocales().isEmpty() ? "en" : configuration.getLocales().get(0).toLanguageTag();
    }
}
