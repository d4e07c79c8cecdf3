package com.hitthedonut.shim;

import android.util.Log;
import java.io.IOException;
import org.json.JSONException;
import org.json.JSONObject;

/** Reads the commands of crates/host/src/protocol.rs. Runs on the UI thread. */
final class Commands {
    private final Phone phone;
    private final SmokeReport report;
    private final Vendors vendors;
    private final Events events;

    Commands(Phone phone, SmokeReport report, Vendors vendors, Events events) {
        this.phone = phone;
        this.report = report;
        this.vendors = vendors;
        this.events = events;
    }

    /** Says whether the command was carried out. One that fails is logged, and the game goes on. */
    boolean run(String json) {
        try {
            dispatch(new JSONObject(json));
            return true;
        } catch (JSONException | IOException | RuntimeException error) {
            Log.w("donut", "A command failed", error);
            return false;
        }
    }

    private void dispatch(JSONObject command) throws JSONException, IOException {
        if (command.getInt("v") != Events.VERSION) {
            throw new JSONException("Unknown protocol version " + command.getInt("v"));
        }
        String type = command.getString("type");
        switch (type) {
            case "haptic":
                phone.haptic(command.getString("kind"));
                break;
            case "keep_awake":
                phone.keepAwake(command.getBoolean("on"));
                break;
            case "share":
                phone.share(command.getString("text"), command.optString("picture"));
                break;
            case "copy":
                phone.copy(command.getString("text"));
                break;
            case "paste":
                events.clipboard(phone.paste());
                break;
            case "open_link":
                phone.openLink(command.getString("url"));
                break;
            case "leave":
                phone.leave();
                break;
            case "fatal":
                phone.fatal(command.getString("text"));
                break;
            case "put_away":
                // Handover takes it before it gets here.
                break;
            case "smoke_start":
                vendors.disconnect();
                report.clear();
                break;
            case "smoke_done":
                report.finish(command.getString("json"), command.getString("junit"));
                break;
            case "ads_start":
                vendors.startAds(command.getBoolean("personalised"), command.getBoolean("child"));
                break;
            case "ad_load":
                vendors.loadAd(command.getString("format"));
                break;
            case "ad_show":
                vendors.showAd(command.getString("format"), command.getLong("ticket"));
                break;
            case "banner":
                vendors.banner(command.getBoolean("shown"));
                break;
            case "analytics_start":
            case "analytics_stop":
            case "track":
            case "track_ad_revenue":
                vendors.analytics(command);
                break;
            case "ask_tracking":
                // Android has no such prompt.
                events.trackingAnswered(true);
                break;
            default:
                throw new JSONException("Unknown command " + type);
        }
    }
}
