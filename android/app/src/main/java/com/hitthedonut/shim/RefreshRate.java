package com.hitthedonut.shim;

import android.os.Build;
import android.view.Display;
import android.view.Surface;
import android.view.Window;
import android.view.WindowManager;

/** From Android 15, a game is held to 60 Hz unless it asks for more. */
final class RefreshRate {
    private RefreshRate() {}

    static void askForHighest(Window window, Surface surface) {
        Display display = window.getDecorView().getDisplay();
        if (display == null) {
            return;
        }
        float rate = highest(display.getMode(), display.getSupportedModes());
        WindowManager.LayoutParams layout = window.getAttributes();
        layout.preferredRefreshRate = rate;
        window.setAttributes(layout);
        if (Build.VERSION.SDK_INT >= 30 && surface.isValid()) {
            surface.setFrameRate(rate, Surface.FRAME_RATE_COMPATIBILITY_DEFAULT);
        }
    }

    /** Among the modes that keep the resolution, which is the player's choice. */
    static float highest(Display.Mode current, Display.Mode... modes) {
        float rate = current.getRefreshRate();
        for (Display.Mode mode : modes) {
            if (mode.getPhysicalWidth() == current.getPhysicalWidth()
                    && mode.getPhysicalHeight() == current.getPhysicalHeight()) {
                rate = Math.max(rate, mode.getRefreshRate());
            }
        }
        return rate;
    }
}
