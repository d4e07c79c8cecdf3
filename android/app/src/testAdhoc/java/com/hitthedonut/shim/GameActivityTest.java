package com.hitthedonut.shim;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import android.content.Intent;
import android.content.res.Configuration;
import android.graphics.Insets;
import android.graphics.SurfaceTexture;
import android.media.AudioAttributes;
import android.media.AudioManager;
import android.net.Uri;
import android.os.Build;
import android.os.Process;
import android.os.SystemClock;
import android.view.Display;
import android.view.KeyEvent;
import android.view.MotionEvent;
import android.view.Surface;
import android.view.View;
import android.view.WindowInsets;
import android.view.WindowManager;
import androidx.test.core.view.MotionEventBuilder;
import androidx.test.platform.app.InstrumentationRegistry;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.json.JSONObject;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.robolectric.Robolectric;
import org.robolectric.RobolectricTestRunner;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.annotation.Config;
import org.robolectric.shadow.api.Shadow;
import org.robolectric.shadows.ShadowAlertDialog;
import org.robolectric.shadows.ShadowAudioManager;
import org.robolectric.shadows.ShadowContentResolver;
import org.robolectric.shadows.ShadowLooper;
import org.robolectric.shadows.ShadowProcess;
import org.robolectric.util.ReflectionHelpers;
import org.robolectric.util.ReflectionHelpers.ClassParameter;

@RunWith(RobolectricTestRunner.class)
@Config(sdk = {27, 34}, shadows = ShadowNativeActivity.class)
public final class GameActivityTest {
    private ActivityController<GameActivity> controller;
    private GameActivity activity;
    private ShadowNativeActivity shadow;

    @Test
    public void helloIsReadyWhenNativeCodeStarts() throws Exception {
        launch(gameLoop(3));
        JSONObject hello = new JSONObject(shadow.hello);
        assertEquals("[\"--smoke\",\"3\"]", hello.getJSONArray("args").toString());
        assertEquals("en-US", hello.getString("locale"));
        assertTrue(hello.getString("os").startsWith("Android "));
    }

    @Test
    public void eachFlavourTakesOnlyItsOwnArguments() {
        assertTrue(LaunchArgs.of(new Intent().putExtra("args", "--smoke 1"), true, false).isEmpty());
        assertTrue(LaunchArgs.of(gameLoop(1), false, true).isEmpty());
        assertTrue(LaunchArgs.of(gameLoop(1).addFlags(Intent.FLAG_ACTIVITY_LAUNCHED_FROM_HISTORY), true, true).isEmpty());
    }

    @Test
    public void noIntentReachesAGameThatIsRunning() throws Exception {
        launch(new Intent());
        int before = shadow.inbox.messages.size();
        InstrumentationRegistry.getInstrumentation().callActivityOnNewIntent(activity, gameLoop(1));
        assertEquals(before, shadow.inbox.messages.size());
        assertFalse(LaunchArgs.isGameLoop(activity.getIntent()));
    }

    @Test
    public void argumentsAreSplitAtSpaces() {
        assertEquals(Arrays.asList("--smoke", "2"), LaunchArgs.of(new Intent().putExtra("args", " --smoke  2"), true, true));
    }

    @Test
    public void eachFingerArrivesWithItsAge() throws Exception {
        launch(new Intent());
        long now = SystemClock.uptimeMillis();
        activity.dispatchTouchEvent(MotionEventBuilder.newBuilder()
                .setAction(MotionEvent.ACTION_POINTER_DOWN).setActionIndex(1).setEventTime(now - 23)
                .setPointer(10, 20).setPointer(300, 400).build());
        JSONObject touch = shadow.inbox.last("touch");
        assertEquals(1, shadow.inbox.all("touch").size());
        assertEquals("down", touch.getString("phase"));
        assertEquals(Arrays.asList(1, 300, 400, 23_000),
                Arrays.asList(touch.getInt("id"), touch.getInt("x"), touch.getInt("y"), touch.getInt("age")));
    }

    @Test
    public void inputIsNotHandedToNativeCode() {
        launch(new Intent());
        assertNull(ReflectionHelpers.getField(activity.getWindow(), "mTakeInputQueueCallback"));
    }

    @Test
    public void keysAreNamedAndVolumeIsLeftAlone() throws Exception {
        launch(new Intent());
        for (int key : new int[] {KeyEvent.KEYCODE_Q, KeyEvent.KEYCODE_VOLUME_UP}) {
            activity.dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_DOWN, key));
            activity.dispatchKeyEvent(new KeyEvent(KeyEvent.ACTION_UP, key));
        }
        assertEquals(1, shadow.inbox.all("key").size());
        assertEquals("KeyQ", shadow.inbox.last("key").getString("code"));
    }

    @Test
    public void aPauseWaitsUntilTheGameHasSaved() throws Exception {
        launch(new Intent());
        String answer = "{\"v\":1,\"type\":\"put_away\"}";
        AtomicBoolean saved = new AtomicBoolean();
        activity.bridge().connectTo(json -> {
            if (json.contains("covered")) {
                new Thread(() -> {
                    LockSupport.parkNanos(50_000_000);
                    saved.set(true);
                    activity.bridge().command(answer);
                }).start();
            }
        });
        controller.pause();
        assertTrue(saved.get());
    }

    @Test
    @Config(sdk = 34)
    public void theHighestRateThatKeepsTheResolutionIsAskedFor() {
        Display.Mode usual = mode(1080, 60);
        assertEquals(120, RefreshRate.highest(usual, usual, mode(1080, 120), mode(720, 144)), 0);
        launch(new Intent());
        RefreshRate.askForHighest(activity.getWindow(), new Surface(new SurfaceTexture(0)));
        assertEquals(60, activity.getWindow().getAttributes().preferredRefreshRate, 0);
    }

    @Test
    public void aFatalFaultIsShownAndThenEndsTheGame() throws Exception {
        launch(new Intent());
        send(Fixtures.command("fatal"));
        assertFalse(activity.isFinishing());
        ShadowAlertDialog.getLatestAlertDialog().dismiss();
        ShadowLooper.idleMainLooper();
        assertTrue(activity.isFinishing());
    }

    @Test
    public void everyFixtureCommandCrossesTheBridge() throws Exception {
        launch(new Intent());
        for (String json : Fixtures.all("commands")) {
            activity.bridge().command(json);
        }
        assertTrue("Commands wait for the UI thread", shadow.inbox.all("clipboard").isEmpty());
        ShadowLooper.idleMainLooper();
        assertEquals("line one\nline two", shadow.inbox.last("clipboard").getString("text"));
        assertEquals(7, shadow.inbox.last("ad_show_failed").getInt("ticket"));
        assertTrue((activity.getWindow().getAttributes().flags & WindowManager.LayoutParams.FLAG_KEEP_SCREEN_ON) != 0);
        assertTrue(shadow.isTaskMovedToBack());
    }

    @Test
    public void onlyHttpsLinksOpen() throws Exception {
        launch(new Intent());
        send("{\"v\":1,\"type\":\"open_link\",\"url\":\"tel:123\"}");
        assertNull(shadow.getNextStartedActivity());
        send(Fixtures.command("open_link"));
        assertEquals("https://example.com/update", shadow.getNextStartedActivity().getDataString());
    }

    @Test
    public void theReportReachesTheFarmAndEndsTheActivity() throws Exception {
        Uri result = Uri.parse("content://farm/result");
        launch(gameLoop(1).setData(result));
        ByteArrayOutputStream farm = new ByteArrayOutputStream();
        Shadow.<ShadowContentResolver>extract(activity.getContentResolver()).registerOutputStream(result, farm);
        JSONObject done = new JSONObject(Fixtures.command("smoke_done"));
        send(done.toString());
        assertEquals(done.getString("json"), farm.toString("UTF-8"));
        assertEquals(done.getString("json"), external("smoke-report.json"));
        assertEquals(done.getString("junit"), external("smoke-report.xml"));
        assertTrue(activity.isFinishing());
    }

    @Test
    public void aScenarioThatStartsClearsTheLastReport() throws Exception {
        launch(gameLoop(1));
        File report = new File(activity.getExternalFilesDir(null), "smoke-report.json");
        assertTrue(report.createNewFile());
        send(Fixtures.command("smoke_start"));
        assertFalse(report.exists());
    }

    @Test
    @SuppressWarnings("deprecation") // The replacement starts at API 33.
    public void aSharedCardCanBeReadByTheChosenApp() throws Exception {
        launch(new Intent());
        send(new JSONObject(Fixtures.command("share")).put("picture", "cG5n").toString());
        Intent chooser = Shadow.<org.robolectric.shadows.ShadowActivity>extract(activity).getNextStartedActivity();
        Intent shared = (Intent) chooser.getExtras().get(Intent.EXTRA_INTENT);
        assertEquals("image/png", shared.getType());
        assertTrue((shared.getFlags() & Intent.FLAG_GRANT_READ_URI_PERMISSION) != 0);
        assertEquals(3, new File(activity.getCacheDir(), "hit-the-donut.png").length());
    }

    @Test
    public void theReportCannotBeAimedAtTheSave() throws Exception {
        File save = new File(RuntimeEnvironment.getApplication().getFilesDir(), "save.json");
        launch(gameLoop(1).setData(Uri.fromFile(save)));
        send(Fixtures.command("smoke_done"));
        assertFalse(save.exists());
        assertTrue(activity.isFinishing());
    }

    @Test
    @Config(sdk = {27, 36})
    public void backReachesTheGameOnce() throws Exception {
        if (Build.VERSION.SDK_INT >= 33) {
            // As the manifest does, which these tests run without.
            ReflectionHelpers.callInstanceMethod(RuntimeEnvironment.getApplication().getApplicationInfo(),
                    "setEnableOnBackInvokedCallback", ClassParameter.from(boolean.class, true));
        }
        launch(new Intent());
        // Android 16 does both of these for one press.
        if (Build.VERSION.SDK_INT >= 33) {
            Object dispatcher = ReflectionHelpers.getField(activity.getOnBackInvokedDispatcher(), "mActualDispatcher");
            ReflectionHelpers.<BackCallback>callInstanceMethod(dispatcher, "getTopCallback").onBackInvoked();
        }
        activity.onBackPressed();
        assertEquals(1, shadow.inbox.all("back").size());
        assertFalse(activity.isFinishing());
    }

    @Test
    public void aNewLanguageIsReportedOnce() throws Exception {
        launch(new Intent());
        Configuration spanish = new Configuration(activity.getResources().getConfiguration());
        spanish.setLocale(Locale.forLanguageTag("es-MX"));
        activity.onConfigurationChanged(spanish);
        activity.onConfigurationChanged(spanish);
        assertEquals(1, shadow.inbox.all("locale").size());
        assertEquals("es-MX", shadow.inbox.last("locale").getString("tag"));
    }

    @Test
    public void unpluggingAndRingingInterruptButMusicDoesNot() throws Exception {
        launch(new Intent());
        play(AudioAttributes.USAGE_MEDIA);
        assertEquals(0, shadow.inbox.all("interrupted").size());
        play(AudioAttributes.USAGE_NOTIFICATION_RINGTONE);
        play(AudioAttributes.USAGE_NOTIFICATION_RINGTONE);
        assertEquals(1, shadow.inbox.all("interrupted").size());
        activity.sendBroadcast(new Intent(AudioManager.ACTION_AUDIO_BECOMING_NOISY));
        ShadowLooper.idleMainLooper();
        assertEquals(2, shadow.inbox.all("interrupted").size());
    }

    @Test
    @Config(sdk = 34)
    public void insetsCoverBarsAndCutouts() throws Exception {
        launch(new Intent());
        activity.getWindow().getDecorView().dispatchApplyWindowInsets(new WindowInsets.Builder()
                .setInsets(WindowInsets.Type.navigationBars(), Insets.of(0, 0, 0, 48))
                .setInsets(WindowInsets.Type.displayCutout(), Insets.of(0, 96, 0, 0))
                .build());
        assertEquals(96, shadow.inbox.last("insets").getInt("top"));
        assertEquals(48, shadow.inbox.last("insets").getInt("bottom"));
    }

    @Test
    @Config(qualifiers = "xxhdpi")
    public void aBannerTakesSpaceOnlyWhileShown() throws Exception {
        launch(new Intent());
        Inbox inbox = new Inbox();
        BannerWindow banner = new BannerWindow(activity, inbox.events());
        banner.hold(new View(activity), 320, 50);
        assertTrue(inbox.messages.isEmpty());
        banner.show(true);
        banner.standOn(48);
        assertEquals(150, inbox.last("banner_height").getInt("pixels"));
        banner.show(false);
        assertEquals(0, inbox.last("banner_height").getInt("pixels"));
    }

    @Test
    public void destroyingTheActivityEndsTheProcess() {
        launch(new Intent());
        controller.pause().stop().destroy();
        assertTrue(ShadowProcess.wasKilled(Process.myPid()));
    }

    private static Display.Mode mode(int width, float rate) {
        return ReflectionHelpers.callConstructor(Display.Mode.class, ClassParameter.from(int.class, width),
                ClassParameter.from(int.class, 2 * width), ClassParameter.from(float.class, rate));
    }

    private static Intent gameLoop(int scenario) {
        return new Intent(LaunchArgs.GAME_LOOP).putExtra("scenario", scenario);
    }

    private void launch(Intent intent) {
        controller = Robolectric.buildActivity(GameActivity.class, intent).setup();
        activity = controller.get();
        shadow = Shadow.extract(activity);
    }

    private void send(String json) {
        activity.bridge().command(json);
        ShadowLooper.idleMainLooper();
    }

    private void play(int usage) {
        ShadowAudioManager audio = Shadow.extract(activity.getApplicationContext().getSystemService(AudioManager.class));
        audio.setActivePlaybackConfigurationsFor(
                Collections.singletonList(new AudioAttributes.Builder().setUsage(usage).build()), true);
    }

    private String external(String name) throws Exception {
        return new String(Files.readAllBytes(new File(activity.getExternalFilesDir(null), name).toPath()),
                StandardCharsets.UTF_8);
    }
}
