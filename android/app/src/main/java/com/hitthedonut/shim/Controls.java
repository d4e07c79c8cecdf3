package com.hitthedonut.shim;

import android.os.SystemClock;
import android.view.InputEvent;
import android.view.KeyEvent;
import android.view.MotionEvent;

/** Passes on touches and keys, each with how long ago the system saw it. */
final class Controls {
    private final Events events;

    Controls(Events events) {
        this.events = events;
    }

    void touch(MotionEvent event) {
        switch (event.getActionMasked()) {
            case MotionEvent.ACTION_DOWN:
            case MotionEvent.ACTION_POINTER_DOWN:
                finger(event, event.getActionIndex(), "down");
                break;
            case MotionEvent.ACTION_UP:
            case MotionEvent.ACTION_POINTER_UP:
                finger(event, event.getActionIndex(), "up");
                break;
            case MotionEvent.ACTION_MOVE:
                everyFinger(event, "move");
                break;
            case MotionEvent.ACTION_CANCEL:
                everyFinger(event, "cancel");
                break;
            default:
                break;
        }
    }

    /** Says whether the key is the game's. Back and the volume keys are left to the system. */
    boolean key(KeyEvent event) {
        String code = codeOf(event.getKeyCode());
        if (code != null && event.getAction() == KeyEvent.ACTION_DOWN && event.getRepeatCount() == 0) {
            events.key(code, age(event));
        }
        return code != null;
    }

    private void everyFinger(MotionEvent event, String phase) {
        for (int index = 0; index < event.getPointerCount(); index++) {
            finger(event, index, phase);
        }
    }

    private void finger(MotionEvent event, int index, String phase) {
        events.touch(event.getPointerId(index), phase, event.getX(index), event.getY(index), age(event));
    }

    private static long age(InputEvent event) {
        return Math.max(0, SystemClock.uptimeMillis() - event.getEventTime()) * 1000;
    }

    /** The key's name in the W3C's list of codes. */
    private static String codeOf(int key) {
        if (key >= KeyEvent.KEYCODE_A && key <= KeyEvent.KEYCODE_Z) {
            return "Key" + (char) ('A' + key - KeyEvent.KEYCODE_A);
        }
        switch (key) {
            case KeyEvent.KEYCODE_SPACE:
            case KeyEvent.KEYCODE_BUTTON_A:
                return "Space";
            case KeyEvent.KEYCODE_ENTER:
            case KeyEvent.KEYCODE_NUMPAD_ENTER:
            case KeyEvent.KEYCODE_DPAD_CENTER:
                return "Enter";
            case KeyEvent.KEYCODE_ESCAPE:
            case KeyEvent.KEYCODE_BUTTON_B:
            case KeyEvent.KEYCODE_BUTTON_START:
                return "Escape";
            case KeyEvent.KEYCODE_TAB:
                return "Tab";
            case KeyEvent.KEYCODE_DPAD_UP:
                return "ArrowUp";
            case KeyEvent.KEYCODE_DPAD_DOWN:
                return "ArrowDown";
            case KeyEvent.KEYCODE_DPAD_LEFT:
                return "ArrowLeft";
            case KeyEvent.KEYCODE_DPAD_RIGHT:
                return "ArrowRight";
            default:
                return null;
        }
    }
}
