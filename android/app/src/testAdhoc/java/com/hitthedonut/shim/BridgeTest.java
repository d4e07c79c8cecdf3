package com.hitthedonut.shim;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.junit.Test;

public final class BridgeTest {
    private final Bridge bridge = new EchoHost().bridge();
    private final Inbox inbox = new Inbox();

    @Test
    public void earlyEventsWaitAndKeepTheirOrder() {
        bridge.emit("second");
        bridge.connectTo(inbox);
        bridge.emit("third");
        assertEquals(Arrays.asList("{\"v\":1,\"type\":\"back\"}", "second", "third"), inbox.messages);
    }

    @Test
    public void aThrowingHostDoesNotReachRust() {
        bridge.connectTo(inbox);
        bridge.command("{\"v\":1,\"type\":\"leave\"}");
        bridge.command("{\"v\":1,\"type\":\"copy\",\"text\":\"$1\"}");
        assertEquals("{\"v\":1,\"type\":\"clipboard\",\"text\":\"$1\"}", inbox.messages.get(1));
    }

    @Test
    public void theMethodsThatRustNamesExist() throws Exception {
        Method getter = GameActivity.class.getDeclaredMethod("bridge");
        assertEquals("com.hitthedonut.shim.Bridge", getter.getReturnType().getName());
        assertEquals(Modifier.PUBLIC, getter.getModifiers());
        assertEquals(String.class, Bridge.class.getMethod("connect").getReturnType());
        assertEquals(void.class, Bridge.class.getMethod("command", String.class).getReturnType());
        int event = Bridge.class.getDeclaredMethod("event", String.class).getModifiers();
        assertTrue(Modifier.isStatic(event) && Modifier.isNative(event));
    }
}
