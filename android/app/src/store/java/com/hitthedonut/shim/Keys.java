package com.hitthedonut.shim;

import android.content.Context;
import android.content.pm.PackageManager;

/** The vendors' keys, which the build puts in the manifest. */
final class Keys {
    private Keys() {}

    @SuppressWarnings("deprecation") // The replacement starts at API 33.
    static String get(Context context, String name) {
        try {
            return context.getPackageManager()
                    .getApplicationInfo(context.getPackageName(), PackageManager.GET_META_DATA)
                    .metaData.getString("donut." + name);
        } catch (PackageManager.NameNotFoundException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
