package com.hitthedonut.shim;

import java.util.Map;

/** An analytics SDK. It is called on the UI thread, and sends only between start and stop. */
interface Analytics {
    /** The field of a track command that holds the event under this vendor's names. */
    String key();

    void start(boolean child);

    void stop();

    void track(String name, Map<String, Object> values);

    void adRevenue(String format, String network, double usd);
}
