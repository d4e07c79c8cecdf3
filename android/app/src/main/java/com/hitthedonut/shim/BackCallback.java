package com.hitthedonut.shim;

import android.app.Activity;
import android.window.OnBackInvokedCallback;
import android.window.OnBackInvokedDispatcher;

/** A class of its own, because its interface does not exist before API 33. */
final class BackCallback implements OnBackInvokedCallback {
    private final Events events;

    private BackCallback(Events events) {
        this.events = events;
    }

    static void register(Activity activity, Events events) {
        activity.getOnBackInvokedDispatcher()
                .registerOnBackInvokedCallback(OnBackInvokedDispatcher.PRIORITY_DEFAULT, new BackCallback(events));
    }

    @Override
    public void onBackInvoked() {
        events.back();
    }
}
