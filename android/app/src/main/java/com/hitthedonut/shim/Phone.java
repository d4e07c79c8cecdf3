package com.hitthedonut.shim;

import android.app.Activity;
import android.app.AlertDialog;
import android.content.ClipData;
import android.content.ClipboardManager;
import android.content.Intent;
import android.net.Uri;
import android.os.Build;
import android.view.HapticFeedbackConstants;
import android.view.WindowManager;
import java.io.IOException;

/** The commands that are one platform call each. */
final class Phone {
    private final Activity activity;

    Phone(Activity activity) {
        this.activity = activity;
    }

    /** Through the view, which needs no permission and obeys the player's system setting. */
    void haptic(String kind) {
        int effect = HapticFeedbackConstants.VIRTUAL_KEY;
        if (kind.equals("heavy")) {
            effect = HapticFeedbackConstants.LONG_PRESS;
        } else if (kind.equals("success") && Build.VERSION.SDK_INT >= 30) {
            effect = HapticFeedbackConstants.CONFIRM;
        }
        activity.getWindow().getDecorView().performHapticFeedback(effect);
    }

    void keepAwake(boolean on) {
        int flag = WindowManager.LayoutParams.FLAG_KEEP_SCREEN_ON;
        activity.getWindow().setFlags(on ? flag : 0, flag);
    }

    void share(String text, String picture) throws IOException {
        Intent send = new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, text);
        if (!picture.isEmpty()) {
            send.setType(CardProvider.TYPE)
                    .putExtra(Intent.EXTRA_STREAM, CardProvider.offer(activity, picture))
                    .addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION);
        }
        activity.startActivity(Intent.createChooser(send, null));
    }

    void copy(String text) {
        activity.getSystemService(ClipboardManager.class).setPrimaryClip(ClipData.newPlainText("", text));
    }

    String paste() {
        ClipData clip = activity.getSystemService(ClipboardManager.class).getPrimaryClip();
        return clip == null || clip.getItemCount() == 0 ? "" : clip.getItemAt(0).coerceToText(activity).toString();
    }

    /** Links come from remote config, which must not be able to start other kinds of intent. */
    void openLink(String url) {
        Uri link = Uri.parse(url).normalizeScheme();
        if (!"https".equals(link.getScheme())) {
            throw new IllegalArgumentException("Only https links are opened");
        }
        activity.startActivity(new Intent(Intent.ACTION_VIEW, link).addCategory(Intent.CATEGORY_BROWSABLE));
    }

    /** The system's own dialog, as the game cannot draw. */
    void fatal(String text) {
        new AlertDialog.Builder(activity)
                .setMessage(text)
                .setPositiveButton(android.R.string.ok, null)
                .setOnDismissListener(dialog -> activity.finish())
                .show();
    }

    void leave() {
        activity.moveTaskToBack(true);
    }
}
