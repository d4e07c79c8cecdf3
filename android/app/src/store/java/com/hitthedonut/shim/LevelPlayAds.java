package com.hitthedonut.shim;

import android.app.Activity;
import com.unity3d.mediation.LevelPlay;
import com.unity3d.mediation.LevelPlayAdError;
import com.unity3d.mediation.LevelPlayAdInfo;
import com.unity3d.mediation.LevelPlayAdSize;
import com.unity3d.mediation.LevelPlayConfiguration;
import com.unity3d.mediation.LevelPlayInitError;
import com.unity3d.mediation.LevelPlayInitListener;
import com.unity3d.mediation.LevelPlayInitRequest;
import com.unity3d.mediation.banner.LevelPlayBannerAdView;
import com.unity3d.mediation.banner.LevelPlayBannerAdViewListener;
import com.unity3d.mediation.impression.LevelPlayImpressionData;
import com.unity3d.mediation.impression.LevelPlayImpressionDataListener;
import com.unity3d.mediation.interstitial.LevelPlayInterstitialAd;
import com.unity3d.mediation.interstitial.LevelPlayInterstitialAdListener;
import com.unity3d.mediation.rewarded.LevelPlayReward;
import com.unity3d.mediation.rewarded.LevelPlayRewardedAd;
import com.unity3d.mediation.rewarded.LevelPlayRewardedAdListener;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Unity LevelPlay. */
final class LevelPlayAds implements Ads {
    private final Activity activity;
    private final Events events;
    private final BannerWindow window;
    private final Map<String, Showing> next = new HashMap<>();
    // Keeps each format's last ad alive for its late callbacks.
    private final Map<String, Showing> last = new HashMap<>();
    private Session session;
    private Banner banner;
    private boolean ready;
    private boolean bannerShown;

    LevelPlayAds(Activity activity, Events events, BannerWindow window) {
        this.activity = activity;
        this.events = events;
        this.window = window;
    }

    @Override
    public void start(boolean personalised, boolean child) {
        LevelPlay.setConsent(personalised);
        LevelPlay.setMetaData("do_not_sell", Boolean.toString(!personalised));
        if (ready) {
            // The answer has changed, and these were loaded under the old one.
            next.clear();
            events.adsReady();
            return;
        }
        LevelPlay.setMetaData("is_child_directed", Boolean.toString(child));
        LevelPlay.setMetaData("is_deviceid_optout", Boolean.toString(child));
        if (session == null) {
            session = new Session();
            LevelPlay.addImpressionDataListener(session);
        }
        String key = Keys.get(activity, "levelplay_app_key");
        LevelPlay.init(activity, new LevelPlayInitRequest.Builder(key).build(), session);
    }

    @Override
    public void load(String format) {
        if (!ready) {
            events.adLoadFailed(format, "not started");
        } else if (format.equals(BANNER)) {
            if (banner == null) {
                banner = new Banner();
            }
            banner.view.loadAd();
        } else {
            if (!next.containsKey(format)) {
                next.put(format, new Showing(format));
            }
            next.get(format).load();
        }
    }

    @Override
    public void show(String format, long ticket) {
        Showing showing = next.get(format);
        if (showing == null || !showing.isReady()) {
            events.adShowFailed(ticket, "not ready");
            return;
        }
        last.put(format, next.remove(format));
        showing.show(ticket);
    }

    @Override
    public void banner(boolean shown) {
        bannerShown = shown;
        window.show(shown);
        if (banner != null) {
            banner.refreshOnlyIfShown();
        }
    }

    private static String describe(LevelPlayAdError error) {
        return error.getErrorCode() + " " + error.getErrorMessage();
    }

    private final class Session implements LevelPlayInitListener, LevelPlayImpressionDataListener {
        @Override
        public void onInitSuccess(LevelPlayConfiguration configuration) {
            ready = true;
            events.adsReady();
        }

        @Override
        public void onInitFailed(LevelPlayInitError error) {
            events.adsFailed(error.getErrorCode() + " " + error.getErrorMessage());
        }

        @Override
        public void onImpressionSuccess(LevelPlayImpressionData data) {
            String name = String.valueOf(data.getAdFormat()).toLowerCase(Locale.ROOT);
            Double usd = data.getRevenue();
            for (String format : new String[] {REWARDED, INTERSTITIAL, BANNER}) {
                if (usd != null && name.startsWith(format)) {
                    events.adRevenue(format, data.getAdNetwork(), usd);
                }
            }
        }
    }

    /** An ad object is shown only once, so that a late reward cannot take the next one's ticket. */
    private final class Showing implements LevelPlayRewardedAdListener, LevelPlayInterstitialAdListener {
        private final String format;
        private LevelPlayRewardedAd rewarded;
        private LevelPlayInterstitialAd interstitial;
        private long ticket;

        Showing(String format) {
            this.format = format;
            String unit = Keys.get(activity, "levelplay_" + format);
            if (format.equals(REWARDED)) {
                rewarded = new LevelPlayRewardedAd(unit);
                rewarded.setListener(this);
            } else {
                interstitial = new LevelPlayInterstitialAd(unit);
                interstitial.setListener(this);
            }
        }

        boolean isReady() {
            return rewarded != null ? rewarded.isAdReady() : interstitial.isAdReady();
        }

        void load() {
            if (isReady()) {
                events.adLoaded(format);
            } else if (rewarded != null) {
                rewarded.loadAd();
            } else {
                interstitial.loadAd();
            }
        }

        void show(long given) {
            ticket = given;
            if (rewarded != null) {
                rewarded.showAd(activity);
            } else {
                interstitial.showAd(activity);
            }
        }

        @Override
        public void onAdLoaded(LevelPlayAdInfo info) {
            events.adLoaded(format);
        }

        @Override
        public void onAdLoadFailed(LevelPlayAdError error) {
            events.adLoadFailed(format, describe(error));
        }

        @Override
        public void onAdDisplayed(LevelPlayAdInfo info) {
            events.adOpened(ticket);
        }

        @Override
        public void onAdDisplayFailed(LevelPlayAdError error, LevelPlayAdInfo info) {
            events.adShowFailed(ticket, describe(error));
        }

        @Override
        public void onAdClicked(LevelPlayAdInfo info) {
            events.adClicked(format);
        }

        @Override
        public void onAdRewarded(LevelPlayReward reward, LevelPlayAdInfo info) {
            events.adRewarded(ticket);
        }

        @Override
        public void onAdClosed(LevelPlayAdInfo info) {
            events.adClosed(ticket);
        }

        @Override
        public void onAdInfoChanged(LevelPlayAdInfo info) {}
    }

    private final class Banner implements LevelPlayBannerAdViewListener {
        private final LevelPlayAdSize size = LevelPlayAdSize.BANNER;
        final LevelPlayBannerAdView view = new LevelPlayBannerAdView(activity, Keys.get(activity, "levelplay_banner"),
                new LevelPlayBannerAdView.Config.Builder().setAdSize(size).build());

        Banner() {
            view.setBannerListener(this);
        }

        void refreshOnlyIfShown() {
            if (bannerShown) {
                view.resumeAutoRefresh();
            } else {
                view.pauseAutoRefresh();
            }
        }

        @Override
        public void onAdLoaded(LevelPlayAdInfo info) {
            events.adLoaded(BANNER);
            window.hold(view, size.getWidth(), size.getHeight());
            refreshOnlyIfShown();
        }

        @Override
        public void onAdLoadFailed(LevelPlayAdError error) {
            events.adLoadFailed(BANNER, describe(error));
        }

        @Override
        public void onAdClicked(LevelPlayAdInfo info) {
            events.adClicked(BANNER);
        }
    }
}
