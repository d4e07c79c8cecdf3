package com.hitthedonut.shim;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import android.app.Activity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.annotation.Config;

@RunWith(RobolectricTestRunner.class)
@Config(sdk = 34)
public final class ProtocolTest {
    private final Inbox inbox = new Inbox();
    private final Events events = inbox.events();
    private final Recorder vendor = new Recorder("appsflyer", false);

    @Test
    public void everyFixtureEventIsWritten() throws Exception {
        inbox.accept(Events.hello("pt-BR", Arrays.asList("--smoke", "1"), "Maker Model", "Android 14"));
        events.insets(96, 48, 0, 0);
        events.back();
        events.clipboard("\u00a1ya! \ud83c\udf69");
        events.locale("es-MX");
        events.presence("covered");
        events.touch(1, "down", 540.5f, 1200.25f, 12_000);
        events.key("Space", 8_000);
        events.interrupted();
        events.adsReady();
        events.adsFailed("offline");
        events.adLoaded(Ads.REWARDED);
        events.adLoadFailed(Ads.INTERSTITIAL, "no fill");
        events.adOpened(7);
        events.adShowFailed(7, "not ready");
        events.adClicked(Ads.BANNER);
        events.adRewarded(7);
        events.adClosed(7);
        events.adRevenue(Ads.REWARDED, "unityads", 0.012);
        events.bannerHeight(150);
        events.trackingAnswered(false);
        List<String> expected = Fixtures.all("events");
        // Only iOS learns of a launch's link after the launch.
        expected.removeIf(json -> json.contains("\"launch\""));
        assertEquals(Fixtures.fields(expected), Fixtures.fields(inbox.messages));
    }

    @Test
    public void everyFixtureCommandIsCarriedOut() throws Exception {
        runFixtures(new Vendors(events, vendor, Collections.<Analytics>singletonList(vendor)));
        assertEquals(Arrays.asList("ads false false", "load rewarded", "load interstitial", "load banner",
                "show rewarded 7", "banner true", "start false", "af_level_achieved {af_level=3, mode=endless}",
                "revenue rewarded unityads 0.012", "stop", "banner false"), vendor.calls);
        assertTrue(inbox.last("tracking_answered").getBoolean("allowed"));
    }

    @Test
    public void aThrowingVendorIsAnAnswerAndSparesTheNext() throws Exception {
        Recorder broken = new Recorder("appsflyer", true);
        Recorder facebook = new Recorder("facebook", false);
        runFixtures(new Vendors(events, broken, Arrays.<Analytics>asList(broken, facebook)));
        assertEquals(1, inbox.all("ads_failed").size());
        assertEquals(3, inbox.all("ad_load_failed").size());
        assertEquals(7, inbox.last("ad_show_failed").getInt("ticket"));
        assertEquals(Arrays.asList("start false", "fb_mobile_level_achieved {fb_level=3, mode=endless}",
                "revenue rewarded unityads 0.012", "stop"), facebook.calls);
    }

    @Test
    public void noVendorStartsInASmokeTest() throws Exception {
        Vendors vendors = new Vendors(events, vendor, Collections.<Analytics>singletonList(vendor));
        commands(vendors).run(Fixtures.command("smoke_start"));
        runFixtures(vendors);
        assertEquals(Collections.singletonList("banner false"), vendor.calls);
        assertEquals(1, inbox.all("ads_failed").size());
    }

    @Test
    public void badCommandsAreRefused() {
        Commands commands = commands(new Vendors(events, vendor, Collections.<Analytics>emptyList()));
        for (String json : new String[] {null, "", "[]", "{\"v\":2,\"type\":\"paste\"}", "{\"v\":1,\"type\":\"dance\"}",
                "{\"v\":1,\"type\":\"copy\"}", "{\"v\":1,\"type\":\"open_link\",\"url\":\"http://example.com\"}"}) {
            assertFalse(json, commands.run(json));
        }
        assertTrue(inbox.messages.isEmpty());
    }

    @Test
    public void gapsInVendorDataStillMakeValidEvents() throws Exception {
        events.adRevenue(Ads.BANNER, "unityads", Double.NaN);
        assertTrue(inbox.messages.isEmpty());
        events.adRevenue(Ads.BANNER, null, 0.5);
        assertEquals("", inbox.last("ad_revenue").get("network"));
    }

    private void runFixtures(Vendors vendors) throws Exception {
        Commands commands = commands(vendors);
        for (String json : Fixtures.all("commands")) {
            assertTrue(json, commands.run(json));
        }
    }

    private Commands commands(Vendors vendors) {
        Activity activity = Robolectric.buildActivity(Activity.class).setup().get();
        return new Commands(new Phone(activity), new SmokeReport(activity), vendors, events);
    }

    private static final class Recorder implements Ads, Analytics {
        final List<String> calls = new ArrayList<>();
        private final String key;
        private final boolean broken;

        Recorder(String key, boolean broken) {
            this.key = key;
            this.broken = broken;
        }

        private void note(String call) {
            if (broken) {
                throw new NoClassDefFoundError(call);
            }
            calls.add(call);
        }

        @Override
        public void start(boolean personalised, boolean child) {
            note("ads " + personalised + " " + child);
        }

        @Override
        public void load(String format) {
            note("load " + format);
        }

        @Override
        public void show(String format, long ticket) {
            note("show " + format + " " + ticket);
        }

        @Override
        public void banner(boolean shown) {
            note("banner " + shown);
        }

        @Override
        public String key() {
            return key;
        }

        @Override
        public void start(boolean child) {
            note("start " + child);
        }

        @Override
        public void stop() {
            note("stop");
        }

        @Override
        public void track(String name, Map<String, Object> values) {
            note(name + " " + new TreeMap<>(values));
        }

        @Override
        public void adRevenue(String format, String network, double usd) {
            note("revenue " + format + " " + network + " " + usd);
        }
    }
}
