package com.hitthedonut.shim;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The host that Rust's JNI test talks to. It may use only the JDK. */
public final class EchoHost implements Bridge.Host {
    private static final Pattern TYPE = Pattern.compile("\"type\"\\s*:\\s*\"(\\w+)\"");

    private final Bridge bridge = new Bridge(this);

    public EchoHost() {
        bridge.emit("{\"v\":1,\"type\":\"back\"}");
    }

    public Bridge bridge() {
        return bridge;
    }

    @Override
    public String hello() {
        return "{\"v\":1,\"type\":\"hello\",\"locale\":\"pt-BR\",\"args\":[\"--smoke\",\"1\"],"
                + "\"device\":\"Maker Model\",\"os\":\"Android 14\"}";
    }

    @Override
    public void command(String json) {
        Matcher type = TYPE.matcher(json);
        String name = type.find() ? type.group(1) : "";
        if (name.equals("copy")) {
            // The two messages differ only in their type.
            bridge.emit(type.replaceFirst("\"type\":\"clipboard\""));
        } else if (name.equals("leave")) {
            throw new RuntimeException("EchoHost throws on leave");
        }
    }
}
