package com.hitthedonut.shim;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** All that crosses JNI. It has no Android imports, so that Rust's tests can load it in any JVM. */
public final class Bridge {
    /** The platform's side. Both methods are called on Rust's thread and must not block. */
    public interface Host {
        String hello();

        void command(String json);
    }

    interface Sink {
        void accept(String json);
    }

    private static final Logger LOG = Logger.getLogger("donut");

    private final Host host;
    private final List<String> waiting = new ArrayList<>();
    private Sink sink;

    public Bridge(Host host) {
        this.host = host;
    }

    /** Returns the hello event and delivers all others, starting with those that waited. */
    public String connect() {
        return connectTo(Bridge::event);
    }

    synchronized String connectTo(Sink receiver) {
        sink = receiver;
        for (String json : waiting) {
            sink.accept(json);
        }
        waiting.clear();
        return host.hello();
    }

    public void command(String json) {
        try {
            host.command(json);
        } catch (Throwable error) {
            LOG.log(Level.WARNING, "A command failed", error);
        }
    }

    /** Sends an event to Rust, from any thread. */
    public synchronized void emit(String json) {
        if (sink == null) {
            waiting.add(json);
        } else {
            sink.accept(json);
        }
    }

    // Rust binds this with RegisterNatives before it calls connect().
    private static native void event(String json);
}
