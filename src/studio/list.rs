//! The sheet's contents, a page at a time.

use bevy::prelude::*;

use super::shelf::{Entry, Shelf, State};
use crate::gfx::colour::*;
use crate::gfx::{Type, area, art};
use crate::platform::Command;
use crate::ui::{Id, Tone, Ui};

const PER_PAGE: usize = 6;

pub(super) fn screen(mut ui: Ui, mut shelf: ResMut<Shelf>) {
    ui.awning("Donut Studio".into(), 0.0);
    if ui.input.back {
        ui.platform.send(Command::Leave);
    }
    let (name, style) = (shelf.place.to_string(), Type::plain(14.0, LILAC).within(356.0));
    // The end of a long path or link says the most.
    let tail: String = name.chars().skip(name.chars().count().saturating_sub(44)).collect();
    ui.canvas.text(style.shorten(&tail), vec2(0.0, 150.0), style);
    if ui.button("paste", area(-92.0, 190.0, 176.0, 50.0), Tone::Blue, "Paste a link") {
        ui.platform.send(Command::Paste);
    }
    if ui.button(
        "refetch",
        area(92.0, 190.0, 176.0, 50.0),
        Tone::Violet,
        (art::ICON_RETRY, "Refetch".into()),
    ) && !name.is_empty()
    {
        shelf.reload(None);
    }
    if shelf.is_opening || shelf.problem.is_some() {
        let words =
            shelf.problem.as_ref().map_or("Opening the sheet…".to_owned(), ToString::to_string);
        return ui.canvas.paragraph(
            &words,
            area(0.0, 440.0, 340.0, 300.0),
            Type::plain(19.0, GOLD),
        );
    }
    // Backwards, because the loader takes the latest request first.
    let shown = ui.pager(806.0, shelf.entries.len(), PER_PAGE);
    shown.clone().rev().for_each(|index| shelf.freshen(index));
    for index in shown {
        let rect = area(0.0, 268.0 + 92.0 * (index % PER_PAGE) as f32, 362.0, 88.0);
        if ui.control(Id("content", index), rect, |ui, rect| {
            card(ui, rect, index, &shelf.entries[index])
        }) {
            shelf.wanted = Some(index);
        }
    }
}

fn card(ui: &mut Ui, rect: Rect, index: usize, entry: &Entry) {
    ui.card(rect, true);
    let (title, detail) =
        (Type::plain(18.0, INK).left().within(290.0), area(0.0, 10.0, 334.0, 50.0));
    let name = entry.row.as_ref().map_or("This row cannot be read", |row| &row.song);
    ui.canvas.text(title.shorten(&format!("{}. {name}", index + 1)), vec2(-167.0, -26.0), title);
    let (icon, words, colour) = match &entry.state {
        State::Bad(problem) => (art::ICON_OFF_SLASH, problem.to_string(), BERRY),
        State::Ready(loaded) => {
            match loaded.findings.problems.first().or(loaded.findings.warnings.first()) {
                Some(finding) => (art::ICON_WARNING, finding.to_string(), COCOA),
                None => (art::ICON_TICK, super::viewer::verdict(loaded), PLUM),
            }
        }
        &State::Loading { bytes, total: Some(total) } => {
            return ui.bar(area(0.0, 10.0, 330.0, 18.0), bytes as f32 / total as f32, SAND, VIOLET);
        }
        &State::Loading { bytes: bytes @ 1.., .. } => {
            (art::ICON_TIMER, format!("{} KB so far", bytes / 1_024), PLUM)
        }
        State::Loading { .. } | State::Unasked => (art::ICON_TIMER, "Loading…".to_owned(), PLUM),
    };
    ui.canvas.put(icon, vec2(154.0, -25.0)).width(26.0);
    ui.canvas.paragraph(&words, detail, Type::plain(14.5, colour).left());
}
