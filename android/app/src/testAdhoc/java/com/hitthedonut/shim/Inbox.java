package com.hitthedonut.shim;

import java.util.ArrayList;
import java.util.List;
import org.json.JSONException;
import org.json.JSONObject;

/** Receives events where Rust would. */
final class Inbox implements Bridge.Sink {
    final List<String> messages = new ArrayList<>();

    /** Events that arrive in this inbox, which starts empty. */
    Events events() {
        Bridge bridge = new EchoHost().bridge();
        bridge.connectTo(this);
        messages.clear();
        return new Events(bridge);
    }

    @Override
    public void accept(String json) {
        messages.add(json);
    }

    List<JSONObject> all(String type) throws JSONException {
        List<JSONObject> found = new ArrayList<>();
        for (String json : messages) {
            JSONObject message = new JSONObject(json);
            if (message.getString("type").equals(type)) {
                found.add(message);
            }
        }
        return found;
    }

    JSONObject last(String type) throws JSONException {
        List<JSONObject> found = all(type);
        if (found.isEmpty()) {
            throw new AssertionError("No " + type + " in " + messages);
        }
        return found.get(found.size() - 1);
    }
}
