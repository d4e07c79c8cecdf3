package com.hitthedonut.shim;

import android.util.Log;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.json.JSONException;
import org.json.JSONObject;

/** Stands between the game and the SDKs, so that one that throws is an answer and not a crash. */
final class Vendors {
    private final Events events;
    private Ads ads;
    private List<Analytics> analytics;

    Vendors(Events events, Ads ads, List<Analytics> analytics) {
        this.events = events;
        this.ads = ads;
        this.analytics = analytics;
    }

    /** For smoke tests: nothing reaches an SDK again in this process. */
    void disconnect() {
        banner(false);
        ads = new NoAds(events);
        analytics = Collections.emptyList();
    }

    void startAds(boolean personalised, boolean child) {
        try {
            ads.start(personalised, child);
        } catch (RuntimeException | LinkageError error) {
            events.adsFailed(error.toString());
        }
    }

    void loadAd(String format) {
        try {
            ads.load(format);
        } catch (RuntimeException | LinkageError error) {
            events.adLoadFailed(format, error.toString());
        }
    }

    void showAd(String format, long ticket) {
        try {
            ads.show(format, ticket);
        } catch (RuntimeException | LinkageError error) {
            events.adShowFailed(ticket, error.toString());
        }
    }

    void banner(boolean shown) {
        try {
            ads.banner(shown);
        } catch (RuntimeException | LinkageError error) {
            Log.w("donut", "The banner failed", error);
        }
    }

    /** One vendor's failure must not keep a withdrawal of consent from the next. */
    void analytics(JSONObject command) throws JSONException {
        for (Analytics vendor : analytics) {
            try {
                tell(vendor, command);
            } catch (RuntimeException | LinkageError error) {
                Log.w("donut", "Analytics failed", error);
            }
        }
    }

    private static void tell(Analytics vendor, JSONObject command) throws JSONException {
        switch (command.getString("type")) {
            case "analytics_start":
                vendor.start(command.getBoolean("child"));
                break;
            case "analytics_stop":
                vendor.stop();
                break;
            case "track_ad_revenue":
                vendor.adRevenue(command.getString("format"), command.getString("network"), command.getDouble("usd"));
                break;
            default:
                JSONObject event = command.getJSONObject(vendor.key());
                vendor.track(event.getString("name"), toMap(event.getJSONObject("values")));
        }
    }

    private static Map<String, Object> toMap(JSONObject values) throws JSONException {
        Map<String, Object> map = new HashMap<>();
        for (Iterator<String> keys = values.keys(); keys.hasNext(); ) {
            String key = keys.next();
            if (!values.isNull(key)) {
                map.put(key, values.get(key));
            }
        }
        return map;
    }
}
