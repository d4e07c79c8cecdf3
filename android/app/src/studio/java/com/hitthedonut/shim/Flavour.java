package com.hitthedonut.shim;

import android.app.Activity;
import java.util.Collections;

/** The Content Tool has no SDKs and no smoke scenarios. */
final class Flavour {
    static final boolean GAME_LOOP = false;
    static final boolean ARGS_EXTRA = true;

    private Flavour() {}

    static Vendors vendors(Activity activity, Events events, BannerWindow banner) {
        return new Vendors(events, new NoAds(events), Collections.<Analytics>emptyList());
    }
}
