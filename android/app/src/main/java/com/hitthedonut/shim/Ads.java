package com.hitthedonut.shim;

/** An ad SDK. It is called on the UI thread, answers through {@link Events} and holds no policy. */
interface Ads {
    String REWARDED = "rewarded";
    String INTERSTITIAL = "interstitial";
    String BANNER = "banner";

    /** The SDK must not run before this. Called again after a failure or a change of consent. */
    void start(boolean personalised, boolean child);

    /** A banner loads without showing. */
    void load(String format);

    /** Every callback of this showing carries the ticket, however late it comes. */
    void show(String format, long ticket);

    void banner(boolean shown);
}
