package com.hitthedonut.shim;

import android.app.Activity;
import java.util.Collections;

/** The ad-hoc flavour has no SDKs: Rust draws its test ad. */
final class Flavour {
    static final boolean GAME_LOOP = true;
    static final boolean ARGS_EXTRA = true;

    private Flavour() {}

    static Vendors vendors(Activity activity, Events events, BannerWindow banner) {
        return new Vendors(events, new NoAds(events), Collections.<Analytics>emptyList());
    }
}
