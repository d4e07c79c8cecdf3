//! What the player must be told or asked at the menu, one thing at a time.

use donut_rules::Plan;
use donut_services::config::resolve::Install;
use donut_services::config::value::parse_version;
use donut_services::save::Unfinished;
use donut_services::save::store::Notice as SaveNotice;

use super::Screen;
use crate::gfx::colour::INK;
use crate::gfx::{Type, area};
use crate::platform::Command;
use crate::session::Start;
use crate::ui::{Tone, Ui};

enum Notice {
    Save(SaveNotice),
    Unfinished(Plan),
    Update,
}

fn due(ui: &Ui) -> Option<Notice> {
    let (config, unfinished) =
        (&ui.live.config, ui.profile.save.unfinished.as_ref().and_then(Unfinished::plan));
    let is_old = || {
        !config.update_min_version.is_empty()
            && parse_version(&config.update_min_version)
                .is_ok_and(|wanted| Install::here("").version < wanted)
    };
    (ui.profile.notice.map(Notice::Save))
        .or(unfinished.filter(|plan| config.offers(plan.mode)).map(Notice::Unfinished))
        .or((!ui.live.update_prompt_seen && is_old()).then_some(Notice::Update))
}

pub(super) fn raise(mut ui: Ui) {
    if ui.nav.start.is_none() && due(&ui).is_some() {
        ui.nav.go(Screen::Notice);
    }
}

pub(super) fn screen(mut ui: Ui) {
    let Some(notice) = due(&ui) else { return ui.nav.go(Screen::Menu) };
    let (title, text, yes, no) = match notice {
        Notice::Save(SaveNotice::Restored) => {
            ("your-save", ui.words.get("save-restored"), Some("ok"), None)
        }
        Notice::Save(SaveNotice::Unreadable) => {
            ("your-save", ui.words.get("save-unreadable"), Some("ok"), None)
        }
        Notice::Save(SaveNotice::Newer) => {
            ("your-save", ui.words.get("save-newer"), Some("ok"), None)
        }
        Notice::Unfinished(plan) => (
            "welcome-back",
            ui.words.with("run-unfinished", plan.stage + 1),
            Some("resume"),
            Some("no-thanks"),
        ),
        Notice::Update => (
            "update",
            ui.words.get("update-wanted"),
            Some("update").filter(|_| !ui.live.config.update_url.is_empty()),
            Some("later"),
        ),
    };
    let (mut agreed, mut dismissed) = (false, std::mem::take(&mut ui.input.back));
    // A tap meant for Play must take the run up, not throw it away.
    let top = if matches!(notice, Notice::Unfinished(_)) { 300.0 } else { 210.0 };
    ui.dialog(ui.words.get(title), [top, top + if yes.is_some() { 380.0 } else { 300.0 }], |ui| {
        ui.canvas.paragraph(&text, area(0.0, top + 186.0, 280.0, 150.0), Type::plain(20.0, INK));
        agreed = yes
            .is_some_and(|id| ui.worded(id, area(0.0, top + 312.0, 280.0, 70.0), Tone::Go, None));
        dismissed |= no.is_some_and(|id| {
            ui.worded(id, area(0.0, top + 430.0, 220.0, 58.0), Tone::Violet, None)
        });
    });
    if !agreed && !dismissed {
        return;
    }
    ui.nav.go(Screen::Menu);
    match notice {
        Notice::Save(_) => ui.profile.notice = None,
        Notice::Unfinished(plan) if agreed => {
            let resumed = ui.profile.save.unfinished.clone();
            ui.nav.start = Some(Start { resumed, ..plan.into() });
        }
        Notice::Unfinished(_) => ui.profile.edit().give_up_unfinished(ui.wall.today()),
        Notice::Update => {
            ui.live.update_prompt_seen = true;
            if agreed {
                ui.platform
                    .commands
                    .push(Command::OpenLink { url: ui.live.config.update_url.clone() });
            }
        }
    }
}
