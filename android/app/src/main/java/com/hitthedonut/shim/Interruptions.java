package com.hitthedonut.shim;

import android.content.BroadcastReceiver;
import android.content.Context;
import android.content.Intent;
import android.content.IntentFilter;
import android.media.AudioAttributes;
import android.media.AudioManager;
import android.media.AudioPlaybackConfiguration;
import java.util.List;

/**
 * Reports unplugged headphones, calls and alarms, for as long as the process lives. It watches
 * what plays because asking for the audio focus would stop the player's own music.
 */
final class Interruptions extends AudioManager.AudioPlaybackCallback {
    private final Events events;
    private boolean ringing;

    private Interruptions(Events events) {
        this.events = events;
    }

    static void watch(Context context, final Events events) {
        context.getSystemService(AudioManager.class).registerAudioPlaybackCallback(new Interruptions(events), null);
        context.registerReceiver(new BroadcastReceiver() {
            @Override
            public void onReceive(Context unused, Intent intent) {
                events.interrupted();
            }
        }, new IntentFilter(AudioManager.ACTION_AUDIO_BECOMING_NOISY));
    }

    @Override
    public void onPlaybackConfigChanged(List<AudioPlaybackConfiguration> playing) {
        boolean before = ringing;
        ringing = false;
        for (AudioPlaybackConfiguration sound : playing) {
            int usage = sound.getAudioAttributes().getUsage();
            ringing |= usage == AudioAttributes.USAGE_NOTIFICATION_RINGTONE
                    || usage == AudioAttributes.USAGE_VOICE_COMMUNICATION
                    || usage == AudioAttributes.USAGE_ALARM;
        }
        if (ringing && !before) {
            events.interrupted();
        }
    }
}
