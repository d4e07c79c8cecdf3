package com.hitthedonut.shim;

import android.app.Activity;
import android.app.NativeActivity;
import android.os.Bundle;
import org.robolectric.annotation.Implementation;
import org.robolectric.annotation.Implements;
import org.robolectric.annotation.RealObject;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowActivity;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

/** Skips loading the game's library, and connects at the moment when Rust first could. */
@Implements(NativeActivity.class)
public class ShadowNativeActivity extends ShadowActivity {
    final Inbox inbox = new Inbox();
    String hello;

    @RealObject private NativeActivity activity;

    @Implementation
    protected void onCreate(Bundle state) {
        activity.getWindow().takeInputQueue(activity);
        hello = ((GameActivity) activity).bridge().connectTo(inbox);
        Shadow.<Void, Activity>directlyOn(activity, Activity.class, "onCreate", ClassParameter.from(Bundle.class, state));
    }
}
