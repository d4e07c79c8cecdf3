package com.hitthedonut.shim;

import static org.junit.Assert.assertSame;

import android.app.Activity;
import com.facebook.FacebookSdk;
import com.facebook.appevents.internal.ActivityLifecycleTracker;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.annotation.Config;

/** Runs the real SDK, with nowhere to send to. */
@RunWith(RobolectricTestRunner.class)
@Config(sdk = 34)
public final class FacebookAnalyticsTest {
    @Test
    public void theLaunchThatStartsItCountsAsAnOpening() {
        // It asks for its settings on this executor, and posts to "graph." and this domain.
        FacebookSdk.setExecutor(request -> {});
        FacebookSdk.setFacebookDomain("localhost");
        FacebookSdk.setApplicationId("1");
        FacebookSdk.setClientToken("placeholder");
        Activity activity = Robolectric.buildActivity(Activity.class).setup().get();

        new FacebookAnalytics(activity).start(false);

        assertSame(activity, ActivityLifecycleTracker.getCurrentActivity());
    }
}
