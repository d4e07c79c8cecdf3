//! Setting the audio delay, by hand or by tapping along with a click.

use bevy::prelude::*;
use donut_engine::audio::Audio;
use donut_progress::calibration::{CLICK_PERIOD, DELAY_MS, TAPS_NEEDED, delay_from};
use donut_progress::save::Preferences;
use donut_rules::{MILLI, Micros};

use super::SETTINGS;
use crate::look::*;
use crate::nav::*;
use crate::player::{Change, Profile};

pub const CALIBRATE: Screen = Screen {
    name: "calibrate",
    back: Back::To(&SETTINGS),
    scenery: Scenery::None,
    animates: true,
    allows_banner: false,
    allows_config_change: true,
};
/// Clicks go to the mixer this far ahead, so that no frame can make one late.
const LOOK_AHEAD: Micros = 400 * MILLI;
const STEP_MS: i32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CALIBRATE), begin).add_screen(CALIBRATE, draw);
}

#[derive(Resource, Default)]
struct Sample {
    next_click: Micros,
    taps: Vec<Micros>,
    tapped_at: Micros,
    verdict: Option<&'static str>,
}

fn begin(mut commands: Commands, mut audio: NonSendMut<Audio>) {
    commands.insert_resource(Sample::default());
    audio.stop_song();
}

impl Sample {
    /// Sounds the clicks and takes the taps. Gives a delay once they agree on one.
    fn listen(&mut self, ui: &Ui, audio: &mut Audio) -> Option<i32> {
        // The clock as the device reports it, without the delay that is being measured.
        let now = audio.now() + audio.delay;
        self.next_click = self.next_click.max((now.div_euclid(CLICK_PERIOD) + 1) * CLICK_PERIOD);
        if self.next_click < now + LOOK_AHEAD {
            // Even with sound off, as it has to be heard.
            audio.play(Sound::Click as usize, 0.0, self.next_click);
            self.next_click += CLICK_PERIOD;
        }
        let tap = ui.input.taps.first()?;
        self.tapped_at = ui.canvas.timing.now;
        self.verdict = None;
        self.taps.push(now - tap.age.unwrap_or(0));
        if self.taps.len() < TAPS_NEEDED {
            return None;
        }
        let measured = delay_from(&std::mem::take(&mut self.taps));
        self.verdict = Some(if measured.is_some() { "calibrated" } else { "calibration-sloppy" });
        measured
    }
}

fn draw(
    mut ui: Ui,
    mut sample: ResMut<Sample>,
    mut audio: NonSendMut<Audio>,
    profile: Res<Profile>,
) {
    let preferences = &profile.save.preferences;
    let mut delay = sample.listen(&ui, &mut audio).unwrap_or(preferences.audio_delay_ms);
    ui.page(ui.words.get("audio-delay"), profile.fruit());
    let mut rows = ui.layout.pane(-1.0, 151.0, Column::new(151.0, 328.0, 29.0));
    let words = ui.words.get(sample.verdict.unwrap_or("calibrate-how"));
    ui.canvas.paragraph(
        &words,
        rows.row(110.0),
        plain(20.0, if sample.verdict.is_some() { GOLD } else { WHITE }),
    );
    // It answers taps and never the click, or the player would tap to what they see.
    let squash = 1.0 - 0.08 * (-12.0 * seconds(ui.canvas.timing.now - sample.tapped_at)).exp();
    let centre = rows.row(240.0).center();
    for part in [art::DONUT_SHADOW, art::donut("strawberry"), art::DONUT_LIGHT] {
        ui.canvas.place(part, centre).scale(1.2 * squash);
    }
    rows = ui.layout.pane(1.0, 220.0, rows);
    for (tap, at) in rows.row(50.0).spread(TAPS_NEEDED, 32.0).enumerate() {
        ui.canvas.disc(at, 20.0, if tap < sample.taps.len() { GOLD } else { INK });
    }
    let mut stepper = rows.row(62.0);
    for (id, rect, icon, step) in [
        ("less", stepper.cut_left(68.0), art::ICON_MINUS, -STEP_MS),
        ("more", stepper.cut_right(68.0), art::ICON_PLUS, STEP_MS),
    ] {
        delay += step * i32::from(ui.button(id, rect, Tone::Blue, icon));
    }
    if ui.worded("reset", rows.sized([200.0, 54.0]), Tone::Violet, None) {
        delay = 0;
    }
    let audio_delay_ms = delay.clamp(*DELAY_MS.start(), *DELAY_MS.end());
    ui.canvas.text(
        format_args!("{audio_delay_ms} ms"),
        stepper.center(),
        display(34.0).within(160.0),
    );
    if audio_delay_ms != preferences.audio_delay_ms {
        ui.ask(Change::Preferences(Preferences { audio_delay_ms, ..preferences.clone() }));
    }
}
