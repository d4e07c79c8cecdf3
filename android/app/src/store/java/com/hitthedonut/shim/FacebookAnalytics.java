package com.hitthedonut.shim;

import android.annotation.SuppressLint;
import android.app.Activity;
import android.os.Bundle;
import com.facebook.FacebookSdk;
import com.facebook.appevents.AppEventsConstants;
import com.facebook.appevents.AppEventsLogger;
import com.facebook.appevents.internal.ActivityLifecycleTracker;
import java.util.Map;

/** Facebook App Events. The manifest removes the provider with which it would start itself. */
final class FacebookAnalytics implements Analytics {
    private final Activity activity;
    private AppEventsLogger logger;
    private boolean hasStarted;

    FacebookAnalytics(Activity activity) {
        this.activity = activity;
    }

    @Override
    public String key() {
        return "facebook";
    }

    @Override
    @SuppressLint("RestrictedApi") // No public call counts an opening that has already happened.
    @SuppressWarnings("deprecation") // sdkInitialize is deprecated in favour of that provider.
    public void start(boolean child) {
        FacebookSdk.sdkInitialize(activity.getApplicationContext());
        FacebookSdk.setAdvertiserIDCollectionEnabled(!child);
        FacebookSdk.setLimitEventAndDataUsage(activity, child);
        FacebookSdk.fullyInitialize();
        AppEventsLogger.setFlushBehavior(AppEventsLogger.FlushBehavior.AUTO);
        AppEventsLogger.activateApp(activity.getApplication());
        if (!hasStarted) {
            hasStarted = true;
            // It counts an opening when an activity resumes, and this one did so before consent.
            ActivityLifecycleTracker.onActivityCreated(activity);
            ActivityLifecycleTracker.onActivityResumed(activity);
        }
        logger = AppEventsLogger.newLogger(activity);
    }

    @Override
    public void stop() {
        if (logger != null) {
            logger = null;
            // The SDK has no off switch, but this way it sends no more events.
            AppEventsLogger.setFlushBehavior(AppEventsLogger.FlushBehavior.EXPLICIT_ONLY);
            FacebookSdk.setAdvertiserIDCollectionEnabled(false);
            FacebookSdk.setLimitEventAndDataUsage(activity, true);
        }
    }

    @Override
    public void track(String name, Map<String, Object> values) {
        if (logger == null) {
            return;
        }
        Bundle parameters = new Bundle();
        for (Map.Entry<String, Object> value : values.entrySet()) {
            // It refuses booleans, and sends numbers as strings anyway.
            Object given = value.getValue();
            String text = given instanceof Boolean ? ((Boolean) given ? "1" : "0") : given.toString();
            parameters.putString(value.getKey(), text);
        }
        logger.logEvent(name, parameters);
    }

    @Override
    public void adRevenue(String format, String network, double usd) {
        if (logger == null) {
            return;
        }
        Bundle parameters = new Bundle();
        parameters.putString(AppEventsConstants.EVENT_PARAM_AD_TYPE, format);
        parameters.putString(AppEventsConstants.EVENT_PARAM_CURRENCY, "USD");
        parameters.putString("network", network);
        logger.logEvent(AppEventsConstants.EVENT_NAME_AD_IMPRESSION, usd, parameters);
    }
}
