//! One content: its donut, its figures and the controls.

use bevy::math::Affine2;
use bevy::prelude::*;
use donut_engine::audio::Audio;

use super::player::Player;
use super::shelf::Shelf;
use super::{editor, timeline};
use crate::look::*;
use crate::stage::Stage;

pub(super) fn screen(
    mut commands: Commands,
    mut ui: Ui,
    mut audio: NonSendMut<Audio>,
    mut player: ResMut<Player>,
    mut shelf: ResMut<Shelf>,
    stage: Res<Stage>,
    mut chosen: Local<usize>,
) {
    let (view, scene) = (ui.layout.view, player.scene(&ui.layout));
    stage.draw_sky(Some(scene), &mut ui.canvas, view);
    let smaller = Affine2::from_scale_angle_translation(Vec2::splat(0.66), 0.0, vec2(0.0, 56.0));
    ui.canvas.within(smaller, |canvas| stage.draw(scene, canvas));
    heading(&mut ui, &player, shelf.entries.len());

    if ui.button("back", area(-155.0, TOP_BAR, 50.0, 52.0), Tone::Violet, art::ICON_HOME)
        || ui.input.back
    {
        audio.stop_song();
        return commands.remove_resource::<Player>();
    }
    if ui.button("refetch", area(155.0, TOP_BAR, 50.0, 52.0), Tone::Violet, art::ICON_RETRY)
        && !shelf.place.to_string().is_empty()
    {
        shelf.reload(Some(player.index));
    }
    for (id, step, icon) in [("previous", -1, art::ICON_BACK), ("next", 1, art::ICON_NEXT)] {
        if ui.button(id, area(step as f32 * 164.0, 290.0, 48.0, 60.0), Tone::Violet, icon) {
            shelf.wanted = shelf.neighbour(player.index, step);
        }
    }
    if player.is_editing {
        editor::panel(&mut ui, &mut player, &shelf.loader, &mut chosen);
    } else {
        ui.canvas.rounded(Rect::new(-191.0, 594.0, 191.0, view.max.y + 30.0), 22.0, NIGHT);
        timeline::draw(&mut ui, &mut player, &mut audio);
        findings(&mut ui, &player);
    }
    transport(&mut ui, &mut player, &mut audio);
}

fn heading(ui: &mut Ui, player: &Player, count: usize) {
    let (content, title) = (&player.loaded.content, display(21.0).within(250.0));
    ui.canvas.text(title.shorten(&content.row.song), vec2(0.0, 60.0), title);
    let (beat, speed) = (
        content.level.track.beat(player.time()),
        player.game.round().pose(player.time()).speed as f32 / 1e3,
    );
    let (bpm, length) = (60e6 / (beat.end - beat.start) as f32, player.length() as f32 / 1e6);
    ui.canvas.text(
        format_args!("{} of {count} · {length:.1} s · {bpm:.0} bpm", player.index + 1),
        vec2(0.0, 88.0),
        plain(16.0, LILAC).within(250.0),
    );
    ui.canvas.text(
        format_args!("{:.2} s", player.position() as f32 / 1e6),
        vec2(-178.0, 126.0),
        display(20.0).left(),
    );
    ui.canvas.text(format_args!("{speed:.0}°/s"), vec2(178.0, 126.0), display(20.0).right());
}

fn findings(ui: &mut Ui, player: &Player) {
    let findings = &player.loaded.findings;
    let all: Vec<_> = findings.problems.iter().chain(&findings.warnings).collect();
    // Several take turns.
    if let Some(finding) = all.get((ui.canvas.timing.seconds() / 4.0) as usize % all.len().max(1)) {
        ui.canvas.rounded(area(-108.0, 510.0, 164.0, 152.0), 16.0, CREAM);
        ui.canvas.paragraph(
            &finding.to_string(),
            area(-108.0, 510.0, 150.0, 140.0),
            plain(14.0, BERRY),
        );
    }
    ui.canvas.text(
        format_args!("{} left", player.game.round().left),
        vec2(178.0, 570.0),
        display(18.0).right(),
    );
}

fn transport(ui: &mut Ui, player: &mut Player, audio: &mut Audio) {
    let slot = |place: f32| area((place - 2.5) * 62.5, 806.0, 59.0, 52.0);
    let lit = |on: bool| if on { Tone::Gold } else { Tone::Violet };
    if ui.button(
        "play",
        slot(0.0),
        Tone::Blue,
        if player.is_playing() { art::ICON_PAUSE } else { art::ICON_PLAY },
    ) {
        player.set_playing(!player.is_playing(), audio);
    }
    let mut toggle = |id, place, on, label: &str| {
        ui.control(id, slot(place), |ui, rect| {
            ui.button_face(rect, lit(on), Face::default());
            ui.canvas.text(label, vec2(0.0, -2.0), display(16.0).within(52.0));
        })
    };
    let half = toggle("half-speed", 1.0, player.half_speed, "Half");
    let section = toggle(
        "loop",
        2.0,
        player.section.is_some(),
        if matches!(player.section, Some((_, None))) { "End" } else { "Loop" },
    );
    player.clicks ^= toggle("clicks", 3.0, player.clicks, "Click");
    let bot = toggle("bot", 4.0, player.autoplay.is_on(), "Bot");
    player.is_editing ^= toggle("edit", 5.0, player.is_editing, "Edit");
    if half {
        player.half_speed ^= true;
        player.set_playing(player.is_playing(), audio);
    }
    if bot {
        player.set_bot(!player.autoplay.is_on());
    }
    if section {
        let track = &player.loaded.content.level.track;
        let here = track.nearest_beat(player.position());
        player.section = match player.section {
            None => Some((here % player.length(), None)),
            Some((start, None)) => {
                Some((start.min(here), Some(track.beat(start.min(here)).end.max(start.max(here)))))
            }
            Some(_) => None,
        };
        if let Some((start, Some(_))) = player.section {
            player.seek(start, audio);
        }
    }
}
