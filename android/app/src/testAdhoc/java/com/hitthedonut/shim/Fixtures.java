package com.hitthedonut.shim;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;

/** The messages that Rust is tested on too. */
final class Fixtures {
    private Fixtures() {}

    static List<String> all(String group) throws IOException, JSONException {
        byte[] file = Files.readAllBytes(Paths.get(System.getProperty("donut.fixtures")));
        JSONArray messages = new JSONObject(new String(file, StandardCharsets.UTF_8)).getJSONArray(group);
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < messages.length(); i++) {
            texts.add(messages.getJSONObject(i).toString());
        }
        return texts;
    }

    static String command(String type) throws IOException, JSONException {
        for (String json : all("commands")) {
            if (new JSONObject(json).getString("type").equals(type)) {
                return json;
            }
        }
        throw new AssertionError("No fixture for " + type);
    }

    /** A form in which messages compare equal whatever the order of their fields. */
    static List<Map<String, Object>> fields(List<String> messages) throws JSONException {
        List<Map<String, Object>> all = new ArrayList<>();
        for (String json : messages) {
            JSONObject message = new JSONObject(json);
            Map<String, Object> fields = new TreeMap<>();
            for (Iterator<String> keys = message.keys(); keys.hasNext(); ) {
                String key = keys.next();
                fields.put(key, message.get(key));
            }
            all.add(fields);
        }
        return all;
    }
}
