package com.hitthedonut.shim;

/** Refuses every request, so that the game never waits for an SDK that is not there. */
final class NoAds implements Ads {
    private static final String REASON = "no ad SDK";

    private final Events events;

    NoAds(Events events) {
        this.events = events;
    }

    @Override
    public void start(boolean personalised, boolean child) {
        events.adsFailed(REASON);
    }

    @Override
    public void load(String format) {
        events.adLoadFailed(format, REASON);
    }

    @Override
    public void show(String format, long ticket) {
        events.adShowFailed(ticket, REASON);
    }

    @Override
    public void banner(boolean shown) {
        events.bannerHeight(0);
    }
}
