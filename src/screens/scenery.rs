//! What stands behind the screens: the menu with its music, and the run in progress.

use bevy::prelude::*;
use donut_content::library::menu_theme;
use donut_content::song::Song;
use donut_engine::audio::Audio;
use donut_rules::track::Track;
use donut_rules::{MILLI, Micros};

use super::{CALIBRATE, SPLASH};
use crate::look::sky::Sky;
use crate::look::*;
use crate::modes;
use crate::nav::*;
use crate::player::{Change, Profile};
use crate::session::{RunBegan, Session};
use crate::stage::Stage;
use crate::stage::hud::Hud;
use crate::stage::menu_scene::MenuScene;

pub(super) fn plugin(app: &mut App) {
    let (song, track) = menu_theme();
    let scene =
        MenuScene { sky: Sky::for_menu(""), candy: "swirl_pop", pulse: default(), arrived: 0.0 };
    app.insert_resource(Stage::new(0)).insert_resource(Menu {
        song,
        track,
        began: 0,
        opened: 0,
        scene,
    });
    app.add_systems(OnEnter(SPLASH), |mut changes: MessageWriter<Change>| {
        _ = changes.write(Change::PickMenuSky)
    });
    app.add_systems(Update, (follow_run, keep_menu).chain().in_set(Frame::React));
    app.add_systems(Update, draw.in_set(Frame::Scenery));
}

#[derive(Resource)]
pub(super) struct Menu {
    song: Song,
    track: Track,
    /// When the song began, on the song clock.
    began: Micros,
    /// When the splash ended, on the wall clock.
    opened: Micros,
    pub scene: MenuScene,
}

/// The theme plays under every screen outside a run, and each return gets a new sky.
fn keep_menu(
    mut ui: Ui,
    mut menu: ResMut<Menu>,
    mut audio: NonSendMut<Audio>,
    profile: Res<Profile>,
    screen: Res<State<Screen>>,
    mut was_in_run: Local<bool>,
) {
    let is_in_run = screen.scenery == Scenery::Run;
    if std::mem::replace(&mut *was_in_run, is_in_run) && !is_in_run {
        ui.ask(Change::PickMenuSky);
        ui.ask(Sound::Whoosh);
    }
    if !is_in_run {
        match profile.candy() {
            Some(candy) => menu.scene.candy = candy,
            None => ui.ask(Change::PickCandy),
        }
        if **screen != CALIBRATE && !audio.is_playing(&menu.song) {
            menu.began = audio.now() + audio.delay.max(0) + 200 * MILLI;
            audio.play_song(&menu.song, menu.began, menu.began);
        }
    }
    let now = ui.canvas.timing.now;
    if **screen == SPLASH {
        menu.opened = now;
    }
    menu.scene.sky =
        Sky::for_menu(profile.save.picks.menu_colour.last().map_or("", String::as_str));
    menu.scene.pulse = Pulse::of(&menu.track, audio.now() - menu.began);
    menu.scene.arrived = match ui.reduced_motion() {
        _ if **screen == SPLASH => 0.0,
        true => 1.0,
        false => pop(seconds(now - menu.opened), 0.35),
    };
}

fn follow_run(
    mut ui: Ui,
    mut stage: ResMut<Stage>,
    session: Option<Res<Session>>,
    mut began: MessageReader<RunBegan>,
) {
    let scene = session.as_ref().map(|session| modes::scene(session, &ui));
    if let Some(scene) = scene.filter(|_| began.read().count() > 0) {
        stage.reset(scene.sky, ui.canvas.timing.now as u64);
        ui.ask(Sound::Whoosh);
    }
    stage.move_camera(session.is_some(), &ui.canvas);
    let Some((session, scene)) = session.as_ref().zip(scene) else { return };
    session.happenings.iter().for_each(|happening| stage.react(scene, happening, &mut ui));
    // Capped, so that a stall cannot skip the moment of a clash.
    let delta = if session.is_paused() { 0.0 } else { seconds(ui.canvas.timing.delta).min(0.05) };
    stage.animate(scene, delta, &mut ui);
}

fn draw(
    mut ui: Ui,
    screen: Res<State<Screen>>,
    stage: Res<Stage>,
    menu: Res<Menu>,
    session: Option<Res<Session>>,
    profile: Res<Profile>,
    controls: super::menu::Controls,
) {
    if screen.scenery == Scenery::None {
        return;
    }
    if stage.camera() < 1.0 {
        ui.within(stage.menu_frame(&ui.layout), |ui| {
            menu.scene.draw(ui);
            // They slide with the menu, and show under its dialogs.
            controls.draw(ui, menu.scene);
        });
    }
    if session.is_some() {
        ui.input.forget_controls();
    }
    if stage.camera() > 0.0 {
        let view = ui.layout.view;
        let scene = session.as_ref().map(|session| modes::scene(session, &ui));
        ui.within(stage.play_frame(&ui.layout), |ui| {
            stage.draw_sky(scene, &mut ui.canvas, view);
            let Some((session, scene)) = session.as_deref().zip(scene) else { return };
            let mode = modes::of(session.mode());
            mode.hud(ui, Hud { session, stage: &stage, fruit: profile.fruit() });
            stage.draw(scene, &mut ui.canvas);
            mode.caption(ui, session);
        });
    }
}
