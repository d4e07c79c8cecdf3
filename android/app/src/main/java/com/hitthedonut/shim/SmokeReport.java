package com.hitthedonut.shim;

import android.app.Activity;
import android.content.ContentResolver;
import android.content.Intent;
import android.net.Uri;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;

/** Leaves a smoke test's report where device farms look for it. */
final class SmokeReport {
    private static final String JSON = "smoke-report.json";
    private static final String JUNIT = "smoke-report.xml";

    private final Activity activity;

    SmokeReport(Activity activity) {
        this.activity = activity;
    }

    /** A run that is killed must not leave an earlier run's report behind. */
    void clear() throws IOException {
        File folder = activity.getExternalFilesDir(null);
        if (folder != null) {
            Files.deleteIfExists(new File(folder, JUNIT).toPath());
            Files.deleteIfExists(new File(folder, JSON).toPath());
        }
    }

    /** Each step runs even if the one before failed, since a farm waits for the activity to end. */
    void finish(String json, String junit) throws IOException {
        try {
            try {
                save(JUNIT, junit);
                save(JSON, json);
            } finally {
                answerGameLoop(json);
            }
        } finally {
            activity.finish();
        }
    }

    /** Renamed into place, because the instrumentation test polls for it. */
    private void save(String name, String text) throws IOException {
        File folder = activity.getExternalFilesDir(null);
        if (folder == null) {
            throw new IOException("No external storage");
        }
        File partial = new File(folder, name + ".part");
        write(new FileOutputStream(partial), text);
        if (!partial.renameTo(new File(folder, name))) {
            throw new IOException("Could not write " + name);
        }
    }

    private void answerGameLoop(String json) throws IOException {
        Intent intent = activity.getIntent();
        Uri result = LaunchArgs.isGameLoop(intent) ? intent.getData() : null;
        // Any app can send this intent, and a file: URI could name the player's save.
        if (result != null && ContentResolver.SCHEME_CONTENT.equals(result.getScheme())) {
            write(activity.getContentResolver().openOutputStream(result, "w"), json);
        }
    }

    private static void write(OutputStream stream, String text) throws IOException {
        try (OutputStream out = stream) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }
}
