package com.hitthedonut.shim;

import android.graphics.Insets;
import android.graphics.Rect;
import android.os.Build;
import android.view.DisplayCutout;
import android.view.View;
import android.view.Window;
import android.view.WindowInsets;
import android.view.WindowManager;

/** Draws edge to edge, and reports what the bars and cutouts cover. */
@SuppressWarnings("deprecation") // The replacements start at API 30.
final class SafeArea implements View.OnApplyWindowInsetsListener {
    private final Events events;
    private final BannerWindow banner;

    SafeArea(Events events, BannerWindow banner) {
        this.events = events;
        this.banner = banner;
    }

    void watch(Window window) {
        View decor = window.getDecorView();
        if (Build.VERSION.SDK_INT >= 30) {
            window.setDecorFitsSystemWindows(false);
        } else {
            decor.setSystemUiVisibility(View.SYSTEM_UI_FLAG_LAYOUT_STABLE
                    | View.SYSTEM_UI_FLAG_LAYOUT_FULLSCREEN
                    | View.SYSTEM_UI_FLAG_LAYOUT_HIDE_NAVIGATION);
        }
        if (Build.VERSION.SDK_INT >= 28) {
            WindowManager.LayoutParams layout = window.getAttributes();
            layout.layoutInDisplayCutoutMode = Build.VERSION.SDK_INT >= 30
                    ? WindowManager.LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_ALWAYS
                    : WindowManager.LayoutParams.LAYOUT_IN_DISPLAY_CUTOUT_MODE_SHORT_EDGES;
            window.setAttributes(layout);
        }
        decor.setOnApplyWindowInsetsListener(this);
    }

    @Override
    public WindowInsets onApplyWindowInsets(View view, WindowInsets insets) {
        Rect covered = covered(insets);
        events.insets(covered.top, covered.bottom, covered.left, covered.right);
        banner.standOn(covered.bottom);
        return insets;
    }

    private static Rect covered(WindowInsets insets) {
        if (Build.VERSION.SDK_INT >= 30) {
            Insets all = insets.getInsets(WindowInsets.Type.systemBars() | WindowInsets.Type.displayCutout());
            return new Rect(all.left, all.top, all.right, all.bottom);
        }
        Rect covered = new Rect(insets.getStableInsetLeft(), insets.getStableInsetTop(),
                insets.getStableInsetRight(), insets.getStableInsetBottom());
        if (Build.VERSION.SDK_INT >= 28 && insets.getDisplayCutout() != null) {
            DisplayCutout cutout = insets.getDisplayCutout();
            covered.left = Math.max(covered.left, cutout.getSafeInsetLeft());
            covered.top = Math.max(covered.top, cutout.getSafeInsetTop());
            covered.right = Math.max(covered.right, cutout.getSafeInsetRight());
            covered.bottom = Math.max(covered.bottom, cutout.getSafeInsetBottom());
        }
        return covered;
    }
}
