package com.hitthedonut.shim;

import android.annotation.SuppressLint;
import android.app.NativeActivity;
import android.content.res.Configuration;
import android.media.AudioManager;
import android.os.Build;
import android.os.Bundle;
import android.os.Handler;
import android.os.Looper;
import android.os.Process;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.SurfaceHolder;

/** Wires the shim together and passes the activity's callbacks on. */
public final class GameActivity extends NativeActivity {
    private final Handler ui = new Handler(Looper.getMainLooper());
    private final Handover handover = new Handover();
    private final Bridge bridge = new Bridge(new Bridge.Host() {
        @Override
        public String hello() {
            return hello;
        }

        @Override
        public void command(final String json) {
            if (!handover.takes(json)) {
                ui.post(() -> commands.run(json));
            }
        }
    });
    private final Events events = new Events(bridge);
    private final Controls controls = new Controls(events);
    private volatile String hello;
    private Commands commands;
    private String locale;

    /** Called from Rust. */
    public Bridge bridge() {
        return bridge;
    }

    @Override
    protected void onCreate(Bundle state) {
        BannerWindow banner = new BannerWindow(this, events);
        Vendors vendors = Flavour.vendors(this, events, banner);
        commands = new Commands(new Phone(this), new SmokeReport(this), vendors, events);
        locale = localeOf(getResources().getConfiguration());
        // Later intents are ignored, so that none can take a player out of a run.
        hello = Events.hello(locale, LaunchArgs.of(getIntent(), Flavour.GAME_LOOP, Flavour.ARGS_EXTRA),
                Build.MANUFACTURER + " " + Build.MODEL, "Android " + Build.VERSION.RELEASE);

        // Starts Rust's thread, which may connect at once.
        super.onCreate(state);
        // Input comes through Java, which knows when each finger landed; winit would drop that.
        getWindow().takeInputQueue(null);

        setVolumeControlStream(AudioManager.STREAM_MUSIC);
        new SafeArea(events, banner).watch(getWindow());
        Interruptions.watch(getApplicationContext(), events);
        if (Build.VERSION.SDK_INT >= 33) {
            BackCallback.register(this, events);
        }
    }

    @Override
    protected void onResume() {
        super.onResume();
        events.presence("active");
    }

    @Override
    protected void onPause() {
        // First, because no frame runs once native code has heard of the pause.
        handover.await(() -> events.presence("covered"));
        super.onPause();
    }

    @Override
    protected void onStop() {
        events.presence("background");
        super.onStop();
    }

    @Override
    public void surfaceCreated(SurfaceHolder holder) {
        super.surfaceCreated(holder);
        RefreshRate.askForHighest(getWindow(), holder.getSurface());
    }

    @Override
    public boolean dispatchTouchEvent(MotionEvent event) {
        controls.touch(event);
        return true;
    }

    @Override
    public boolean dispatchKeyEvent(KeyEvent event) {
        return controls.key(event) || super.dispatchKeyEvent(event);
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
    @SuppressLint("GestureBackNavigation")
    @SuppressWarnings("deprecation") // BackCallback starts at API 33.
    public void onBackPressed() {
        // Android 16 calls the callback and also forwards the key.
        if (Build.VERSION.SDK_INT < 33) {
            events.back();
        }
    }

    @Override
    protected void onDestroy() {
        // First, because super waits for winit's loop, which neither ends nor can start again.
        Process.killProcess(Process.myPid());
        super.onDestroy();
    }

    private static String localeOf(Configuration configuration) {
        return configuration.getLocales().isEmpty() ? "en" : configuration.getLocales().get(0).toLanguageTag();
    }
}
