package com.hitthedonut.smoke;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import android.app.Instrumentation;
import android.content.Context;
import android.content.pm.PackageManager;
import android.os.ParcelFileDescriptor;
import android.os.SystemClock;
import androidx.test.platform.app.InstrumentationRegistry;
import java.util.Scanner;
import org.json.JSONObject;
import org.junit.Test;

/** Fires the Game Loop intent and judges the report, for farms that only run instrumentation. */
public final class ScenariosTest {
    private static final long TIMEOUT_MS = 180_000;

    private final Instrumentation instrumentation = InstrumentationRegistry.getInstrumentation();

    // Separate methods, since farms list, shard and retry tests by name.
    @Test
    public void scenario1() throws Exception {
        run(1);
    }

    @Test
    public void scenario2() throws Exception {
        run(2);
    }

    @Test
    public void scenario3() throws Exception {
        run(3);
    }

    @Test
    public void scenario4() throws Exception {
        run(4);
    }

    @Test
    public void scenario5() throws Exception {
        run(5);
    }

    @Test
    public void scenario6() throws Exception {
        run(6);
    }

    @Test
    public void scenario7() throws Exception {
        run(7);
    }

    private void run(int scenario) throws Exception {
        String game = game();
        String file = "/sdcard/Android/data/" + game + "/files/smoke-report.json";
        shell("rm -f " + file);
        assertEquals("An old report could not be removed", "", shell("cat " + file));
        shell("am start -S -W -a com.google.intent.action.TEST_LOOP -t application/javascript --ei scenario "
                + scenario + " -n " + game + "/com.hitthedonut.shim.GameActivity");

        long deadline = SystemClock.elapsedRealtime() + TIMEOUT_MS;
        String report = "";
        boolean running = true;
        while (report.isEmpty() && running && SystemClock.elapsedRealtime() < deadline) {
            SystemClock.sleep(500);
            // In this order, a report written just before the process ends is still seen.
            running = !shell("pidof " + game).isEmpty();
            report = shell("cat " + file);
        }
        assertTrue(running ? "No report in time" : "The game ended without a report", !report.isEmpty());
        JSONObject verdict = new JSONObject(report);
        assertEquals(report, scenario, verdict.getInt("scenario"));
        assumeFalse(report, verdict.getString("result").equals("skipped"));
        assertTrue(report, verdict.getBoolean("passed"));
    }

    @SuppressWarnings("deprecation") // The replacement starts at API 33.
    private String game() throws PackageManager.NameNotFoundException {
        Context context = instrumentation.getContext();
        return context.getPackageManager()
                .getApplicationInfo(context.getPackageName(), PackageManager.GET_META_DATA)
                .metaData.getString("game");
    }

    /** The shell user may read another app's external files; this process may not. */
    private String shell(String command) {
        ParcelFileDescriptor output = instrumentation.getUiAutomation().executeShellCommand(command);
        try (Scanner text = new Scanner(new ParcelFileDescriptor.AutoCloseInputStream(output), "UTF-8")) {
            return text.useDelimiter("\\A").hasNext() ? text.next().trim() : "";
        }
    }
}
