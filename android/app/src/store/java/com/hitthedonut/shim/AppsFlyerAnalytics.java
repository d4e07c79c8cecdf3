package com.hitthedonut.shim;

import android.app.Activity;
import com.appsflyer.AFInAppEventParameterName;
import com.appsflyer.AppsFlyerConsent;
import com.appsflyer.AppsFlyerLib;
import java.util.HashMap;
import java.util.Map;

/** AppsFlyer. */
final class AppsFlyerAnalytics implements Analytics {
    private final Activity activity;
    private AppsFlyerLib sdk;

    AppsFlyerAnalytics(Activity activity) {
        this.activity = activity;
    }

    @Override
    public String key() {
        return "appsflyer";
    }

    @Override
    public void start(boolean child) {
        sdk = AppsFlyerLib.getInstance();
        sdk.setDisableAdvertisingIdentifiers(child);
        sdk.init(Keys.get(activity, "appsflyer_key"), null, activity.getApplicationContext());
        sdk.anonymizeUser(child);
        sdk.setConsentData(AppsFlyerConsent.forGDPRUser(true, !child));
        if (sdk.isStopped()) {
            sdk.stop(false, activity);
        }
        // Given an activity, it counts the session that is already under way.
        sdk.start(activity);
    }

    @Override
    public void stop() {
        if (sdk != null) {
            sdk.stop(true, activity);
            sdk = null;
        }
    }

    @Override
    public void track(String name, Map<String, Object> values) {
        if (sdk != null) {
            sdk.logEvent(activity, name, values);
        }
    }

    /** An in-app event, since the pinned SDK has no logAdRevenue. */
    @Override
    public void adRevenue(String format, String network, double usd) {
        Map<String, Object> values = new HashMap<>();
        values.put(AFInAppEventParameterName.AD_REVENUE_AD_TYPE, format);
        values.put(AFInAppEventParameterName.AD_REVENUE_NETWORK_NAME, network);
        values.put(AFInAppEventParameterName.REVENUE, usd);
        values.put(AFInAppEventParameterName.CURRENCY, "USD");
        track("ad_revenue", values);
    }
}
