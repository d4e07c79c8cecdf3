package com.hitthedonut.shim;

import android.app.Activity;
import android.view.Gravity;
import android.view.View;
import android.widget.PopupWindow;

/** Holds the banner in a window of its own, as no view is drawn on a NativeActivity's surface. */
final class BannerWindow {
    private final Activity activity;
    private final Events events;
    private PopupWindow popup;
    private boolean wanted;
    private int bottomInset;
    private int reported;

    BannerWindow(Activity activity, Events events) {
        this.activity = activity;
        this.events = events;
    }

    /** Takes the view once it has an ad. A refresh passes the same view again. */
    void hold(View view, int widthDp, int heightDp) {
        if (popup != null && popup.getContentView() == view) {
            return;
        }
        if (popup != null) {
            popup.dismiss();
        }
        float density = activity.getResources().getDisplayMetrics().density;
        // Not focusable: losing the focus would pause the game.
        popup = new PopupWindow(view, Math.round(widthDp * density), Math.round(heightDp * density), false);
        popup.setClippingEnabled(false);
        update();
    }

    void show(boolean shown) {
        wanted = shown;
        update();
    }

    void standOn(int inset) {
        if (inset != bottomInset && popup != null && popup.isShowing()) {
            popup.update(0, inset, -1, -1);
        }
        bottomInset = inset;
        update();
    }

    private void update() {
        if (popup == null) {
            return;
        }
        View decor = activity.getWindow().getDecorView();
        if (!wanted) {
            popup.dismiss();
        } else if (decor.getWindowToken() != null && !activity.isFinishing()) {
            popup.showAtLocation(decor, Gravity.BOTTOM | Gravity.CENTER_HORIZONTAL, 0, bottomInset);
        }
        int height = popup.isShowing() ? popup.getHeight() : 0;
        if (height != reported) {
            reported = height;
            events.bannerHeight(height);
        }
    }
}
