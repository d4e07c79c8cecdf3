//! The sheet's contents.

use bevy::prelude::*;
use donut_engine::shim::Command;

use super::shelf::{Entry, Shelf, State};
use crate::look::*;

const CARDS: Grid = Grid::list(224.0, [PAGE_WIDTH, 88.0], 4.0);

pub(super) fn screen(mut ui: Ui, mut shelf: ResMut<Shelf>) {
    ui.page_backdrop();
    ui.awning("Donut Studio".into(), 0.0);
    if ui.input.back {
        ui.ask(ToShim(Command::Leave));
    }
    let mut rows = Column::new(140.0, 360.0, 5.0);
    let name = shelf.place.to_string();
    let style = plain(14.0, LILAC).within(356.0);
    // The end of a long path or link says the most.
    let tail: String = name.chars().skip(name.chars().count().saturating_sub(44)).collect();
    ui.canvas.text(style.shorten(&tail), rows.row(20.0).center(), style);
    let [paste, refetch] = rows.row(50.0).columns(8.0);
    if ui.button("paste", paste, Tone::Blue, "Paste a link") {
        ui.ask(ToShim(Command::Paste));
    }
    if ui.button("refetch", refetch, Tone::Violet, (art::ICON_RETRY, "Refetch".into()))
        && !name.is_empty()
    {
        shelf.reload(None);
    }
    if shelf.is_opening || shelf.problem.is_some() {
        let words =
            shelf.problem.as_ref().map_or("Opening the sheet…".to_owned(), ToString::to_string);
        return ui.canvas.paragraph(
            &words,
            rows.skip(70.0).sized([340.0, 300.0]),
            plain(19.0, GOLD),
        );
    }
    let count = shelf.entries.len();
    ui.list([CARDS.top - 4.0, PAGE_BOTTOM], [0.0; 2], CARDS.bottom(count), |ui, in_view| {
        // Not those that only fly past. Backwards, because the loader takes the latest request first.
        if !ui.input.scroll.is_moving() {
            CARDS.within(in_view, count).rev().for_each(|index| shelf.freshen(index));
        }
        // One more each way, for the focus to move to.
        for index in CARDS.within(in_view.inflate(CARDS.cell[1]), count) {
            if ui.control(Id("content", index), CARDS.cell(index), |ui, rect| {
                card(ui, rect, index, &shelf.entries[index])
            }) {
                shelf.wanted = Some(index);
            }
        }
    });
}

fn card(ui: &mut Ui, rect: Rect, index: usize, entry: &Entry) {
    ui.card(rect, true);
    let title = plain(18.0, INK).left().within(290.0);
    let mut detail = rect.padded(14.0, 8.0);
    let heading = detail.cut_top(21.0);
    let name = entry.row.as_ref().map_or("This row cannot be read", |row| &row.song);
    ui.canvas.text(
        title.shorten(&format!("{}. {name}", index + 1)),
        heading.at(Anchor::LEFT, 0.0),
        title,
    );
    let (icon, words, colour) = match &entry.state {
        State::Bad(problem) => (art::ICON_OFF_SLASH, problem.to_string(), BERRY),
        State::Ready(loaded) => {
            match loaded.findings.problems.first().or(loaded.findings.warnings.first()) {
                Some(finding) => (art::ICON_WARNING, finding.to_string(), COCOA),
                None => (art::ICON_TICK, loaded.summary(), PLUM),
            }
        }
        &State::Loading { bytes, total: Some(total) } => {
            return ui.bar(detail.padded(0.0, 16.0), bytes as f32 / total as f32, SAND, VIOLET);
        }
        &State::Loading { bytes: bytes @ 1.., .. } => {
            (art::ICON_TIMER, format!("{} KB so far", bytes / 1_024), PLUM)
        }
        State::Loading { .. } | State::Unasked => (art::ICON_TIMER, "Loading…".to_owned(), PLUM),
    };
    ui.canvas.put(icon, heading.at(Anchor::RIGHT, 13.0)).width(26.0);
    ui.canvas.paragraph(&words, detail, plain(14.5, colour).left());
}
