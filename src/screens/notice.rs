//! What the player must be told or asked at the menu, one thing at a time.

use bevy::prelude::*;
use donut_engine::shim::Command;
use donut_liveops::config::resolve::Install;
use donut_liveops::config::value::parse_version;
use donut_progress::store::Notice as SaveNotice;

use super::MENU;
use crate::look::*;
use crate::modes::Begin;
use crate::nav::*;
use crate::player::{Change, Live, Profile};

pub const NOTICE: Screen = Screen {
    name: "notice",
    back: Back::Own,
    scenery: Scenery::Menu,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};

pub(super) fn plugin(app: &mut App) {
    app.add_screen(NOTICE, draw);
}

#[derive(Clone, Copy)]
enum Notice {
    AlreadyOpen,
    Save(SaveNotice),
    Unfinished { level: u32 },
    Update,
}

fn due(profile: &Profile, live: &Live) -> Option<Notice> {
    let config = &live.config;
    let unfinished = profile
        .save
        .unfinished
        .as_ref()
        .and_then(|run| run.plan())
        .filter(|plan| config.offers(plan.mode.kind()));
    let is_old = || {
        !config.update_min_version.is_empty()
            && parse_version(&config.update_min_version)
                .is_ok_and(|wanted| Install::here("").version < wanted)
    };
    (profile.is_second_copy.then_some(Notice::AlreadyOpen))
        .or(profile.notice.map(Notice::Save))
        .or(unfinished.map(|plan| Notice::Unfinished { level: plan.from.stage + 1 }))
        .or((!live.update_prompt_seen && is_old()).then_some(Notice::Update))
}

pub(super) fn is_due(profile: &Profile, live: &Live) -> bool {
    due(profile, live).is_some()
}

fn draw(mut ui: Ui, profile: Res<Profile>, live: Res<Live>) {
    let Some(notice) = due(&profile, &live) else { return ui.ask(Go::To(MENU)) };
    let link = &live.config.update_url;
    let (title, text, yes, no) = match notice {
        Notice::AlreadyOpen => {
            ("already-open", ui.words.get("already-open-text"), Some("close"), None)
        }
        Notice::Save(notice) => {
            let text = match notice {
                SaveNotice::Restored => "save-restored",
                SaveNotice::Unreadable => "save-unreadable",
                SaveNotice::Newer => "save-newer",
                SaveNotice::Unreachable => "save-unreachable",
                SaveNotice::Recovered => "save-recovered",
            };
            ("your-save", ui.words.get(text), Some("ok"), None)
        }
        Notice::Unfinished { level } => (
            "welcome-back",
            ui.words.with("run-unfinished", level),
            Some("resume"),
            Some("no-thanks"),
        ),
        Notice::Update => (
            "update",
            ui.words.get("update-wanted"),
            Some("update").filter(|_| !link.is_empty()),
            Some("later"),
        ),
    };
    let mut agreed = false;
    let mut dismissed = ui.input.back;
    // A tap meant for Play must take the run up, not throw it away.
    let top = if matches!(notice, Notice::Unfinished { .. }) { 300.0 } else { 210.0 };
    ui.dialog(
        ui.words.get(title),
        [top, top + if yes.is_some() { 380.0 } else { 300.0 }],
        |ui, panel| {
            ui.canvas.paragraph(
                &text,
                panel.place(Anchor::TOP, 110.0, [280.0, 150.0]),
                plain(20.0, INK),
            );
            agreed = yes.is_some_and(|id| ui.worded(id, main_button(panel), Tone::Go, None));
            // In a wide window Play is on the right, so this is on the left.
            let lesser = ui.under(panel).row(58.0);
            let lesser =
                Rect::from_center_size(lesser.center().copysign(vec2(-1.0, 1.0)), lesser.size());
            dismissed |= no.is_some_and(|id| ui.worded(id, lesser, Tone::Violet, None));
        },
    );
    if !agreed && !dismissed {
        return;
    }
    ui.ask(Go::To(MENU));
    match notice {
        Notice::AlreadyOpen => ui.ask(AppExit::error()),
        Notice::Save(_) => ui.ask(Change::SaveNoticeRead),
        Notice::Unfinished { .. } if agreed => ui.ask(Begin::Unfinished),
        Notice::Unfinished { .. } => ui.ask(Change::GiveUpUnfinished),
        Notice::Update => {
            ui.ask(Change::UpdatePromptRead);
            if agreed {
                ui.ask(ToShim(Command::OpenLink { url: link.clone() }));
            }
        }
    }
}
