//! Setting the audio delay, by hand or by tapping along with a click.

use bevy::prelude::*;
use donut_rules::{MILLI, Micros};
use donut_services::progress::calibration::{CLICK_PERIOD, DELAY_MS, TAPS_NEEDED, delay_from};

use crate::gfx::colour::*;
use crate::gfx::motion::seconds;
use crate::gfx::{Type, area, art};
use crate::ui::{Tone, Ui};

/// Clicks go to the mixer this far ahead, so that no frame can make one late.
const LOOK_AHEAD: Micros = 400 * MILLI;
const STEP_MS: i32 = 10;

#[derive(Default)]
pub(super) struct Sample {
    next_click: Micros,
    taps: Vec<Micros>,
    tapped_at: Micros,
    verdict: Option<&'static str>,
}

pub(super) fn screen(mut ui: Ui, mut sample: Local<Sample>) {
    // The clock as the device reports it, without the delay that is being measured.
    let now = ui.audio.now() + ui.audio.delay();
    if ui.nav.is_new {
        *sample = Sample::default();
        ui.audio.stop_song();
    }
    sample.next_click = sample.next_click.max((now.div_euclid(CLICK_PERIOD) + 1) * CLICK_PERIOD);
    if sample.next_click < now + LOOK_AHEAD {
        ui.audio.click_at(sample.next_click);
        sample.next_click += CLICK_PERIOD;
    }
    let mut delay = ui.profile.save.preferences.audio_delay_ms;
    if let Some(tap) = ui.input.taps.first() {
        (sample.tapped_at, sample.verdict) = (ui.wall.now, None);
        sample.taps.push(now - tap.age.unwrap_or(0));
    }
    if sample.taps.len() >= TAPS_NEEDED {
        let measured = delay_from(&std::mem::take(&mut sample.taps));
        sample.verdict = Some(if measured.is_some() { "calibrated" } else { "calibration-sloppy" });
        delay = measured.unwrap_or(delay);
    }

    ui.page(ui.words.get("audio-delay"));
    let words = ui.words.get(sample.verdict.unwrap_or("calibrate-how"));
    ui.canvas.paragraph(
        &words,
        area(0.0, 206.0, 330.0, 110.0),
        Type::plain(20.0, if sample.verdict.is_some() { GOLD } else { WHITE }),
    );
    // It answers taps and never the click, or the player would tap to what they see.
    let squash = 1.0 - 0.08 * (-12.0 * seconds(ui.wall.now - sample.tapped_at)).exp();
    for part in [art::DONUT_SHADOW, art::donut("strawberry"), art::DONUT_LIGHT] {
        ui.canvas.place(part, vec2(0.0, 410.0)).scale(1.2 * squash);
    }
    for tap in 0..TAPS_NEEDED {
        ui.canvas.disc(
            vec2((tap as f32 - 3.5) * 32.0, 584.0),
            20.0,
            if tap < sample.taps.len() { GOLD } else { INK },
        );
    }
    ui.canvas.text(format_args!("{delay} ms"), vec2(0.0, 668.0), Type::display(34.0).within(160.0));
    delay -= STEP_MS
        * i32::from(ui.button(
            "less",
            area(-130.0, 670.0, 68.0, 62.0),
            Tone::Blue,
            art::ICON_MINUS,
        ));
    delay += STEP_MS
        * i32::from(ui.button("more", area(130.0, 670.0, 68.0, 62.0), Tone::Blue, art::ICON_PLUS));
    if ui.worded("reset", area(0.0, 760.0, 200.0, 54.0), Tone::Violet, None) {
        delay = 0;
    }
    if delay != ui.profile.save.preferences.audio_delay_ms {
        ui.profile.edit().preferences.audio_delay_ms =
            delay.clamp(*DELAY_MS.start(), *DELAY_MS.end());
    }
}
