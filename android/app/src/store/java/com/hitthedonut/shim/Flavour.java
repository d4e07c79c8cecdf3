package com.hitthedonut.shim;

import android.app.Activity;
import java.util.Arrays;

/** The store flavour. To swap a vendor, name another adapter here. */
final class Flavour {
    static final boolean GAME_LOOP = true;
    // Any app can start the activity, so it may not pass arguments of its choosing.
    static final boolean ARGS_EXTRA = false;

    private Flavour() {}

    static Vendors vendors(Activity activity, Events events, BannerWindow banner) {
        return new Vendors(events, new LevelPlayAds(activity, events, banner),
                Arrays.<Analytics>asList(new AppsFlyerAnalytics(activity), new FacebookAnalytics(activity)));
    }
}
