package com.hitthedonut.shim;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.json.JSONArray;
import org.json.JSONObject;

/** Writes the events of crates/host/src/protocol.rs. Safe on any thread. */
final class Events {
    static final int VERSION = 1;

    private final Bridge bridge;

    Events(Bridge bridge) {
        this.bridge = bridge;
    }

    static String hello(String locale, List<String> args, String device, String os) {
        return encode("hello", "locale", locale, "args", new JSONArray(args), "device", device, "os", os);
    }

    void insets(int top, int bottom, int left, int right) {
        send("insets", "top", top, "bottom", bottom, "left", left, "right", right);
    }

    void back() {
        send("back");
    }

    void clipboard(String text) {
        send("clipboard", "text", text);
    }

    void locale(String tag) {
        send("locale", "tag", tag);
    }

    void presence(String state) {
        send("presence", "state", state);
    }

    /** The place is in pixels, and the age is how many microseconds ago it happened. */
    void touch(int id, String phase, float x, float y, long age) {
        send("touch", "id", id, "phase", phase, "x", x, "y", y, "age", age);
    }

    void key(String code, long age) {
        send("key", "code", code, "age", age);
    }

    void interrupted() {
        send("interrupted");
    }

    void adsReady() {
        send("ads_ready");
    }

    void adsFailed(String reason) {
        send("ads_failed", "reason", reason);
    }

    void adLoaded(String format) {
        send("ad_loaded", "format", format);
    }

    void adLoadFailed(String format, String reason) {
        send("ad_load_failed", "format", format, "reason", reason);
    }

    void adOpened(long ticket) {
        send("ad_opened", "ticket", ticket);
    }

    void adShowFailed(long ticket, String reason) {
        send("ad_show_failed", "ticket", ticket, "reason", reason);
    }

    void adClicked(String format) {
        send("ad_clicked", "format", format);
    }

    void adRewarded(long ticket) {
        send("ad_rewarded", "ticket", ticket);
    }

    void adClosed(long ticket) {
        send("ad_closed", "ticket", ticket);
    }

    void adRevenue(String format, String network, double usd) {
        if (Double.isFinite(usd)) {
            send("ad_revenue", "format", format, "network", network, "usd", usd);
        }
    }

    void bannerHeight(int pixels) {
        send("banner_height", "pixels", pixels);
    }

    void trackingAnswered(boolean allowed) {
        send("tracking_answered", "allowed", allowed);
    }

    private void send(String type, Object... fields) {
        bridge.emit(encode(type, fields));
    }

    private static String encode(String type, Object... fields) {
        Map<Object, Object> message = new LinkedHashMap<>();
        message.put("v", VERSION);
        message.put("type", type);
        for (int i = 0; i < fields.length; i += 2) {
            // Vendors leave strings null, and Rust would refuse the whole event.
            message.put(fields[i], fields[i + 1] == null ? "" : fields[i + 1]);
        }
        return new JSONObject(message).toString();
    }
}
