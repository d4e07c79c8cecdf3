//! The top ten of each mode.

use bevy::prelude::*;
use donut_progress::daily::date_of;
use donut_rules::ModeKind;

use super::MENU;
use crate::look::*;
use crate::modes;
use crate::nav::*;
use crate::player::{Live, Profile};

pub const RECORDS: Screen = Screen {
    name: "records",
    back: Back::To(&MENU),
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};
const ROWS: Grid = Grid::list(203.0, [PAGE_WIDTH, 50.0], 6.0);
const MEDALS: [Colour; 3] = [GOLD, LILAC, ORANGE];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(RECORDS), |mut commands: Commands| commands.insert_resource(Page(0)));
    app.add_screen(RECORDS, draw);
}

#[derive(Resource)]
struct Page(usize);

fn draw(mut ui: Ui, mut page: ResMut<Page>, profile: Res<Profile>, live: Res<Live>) {
    ui.page(ui.words.get("records"), profile.fruit());
    let offered = ModeKind::ALL.iter().filter(|&&mode| live.config.offers(mode));
    let boards: Vec<_> =
        offered.flat_map(|&mode| modes::of(mode).boards(mode, &ui.words)).collect();
    ui.pager(&mut page.0, boards.len());
    let Some((mode, title)) = boards.get(page.0) else { return };
    ui.canvas.text(title, ROWS.cell(0).at(Anchor::TOP, -31.0), display(28.0).coloured(GOLD));
    let table = profile.save.table(*mode);
    for place in 0..10 {
        // Down each column in turn.
        let rows = ui.layout.filled(ROWS);
        let length = 10 / rows.columns;
        let row = rows.cell(place % length * rows.columns + place / length);
        let medal = row.at(Anchor::LEFT, 28.0);
        let record = table.get(place);
        let [fill, disc, ink] = match record {
            Some(_) => [CREAM, *MEDALS.get(place).unwrap_or(&SAND), INK],
            None => [INK.with_alpha(0.6), PLUM, LILAC],
        };
        ui.canvas.rounded(row, 18.0, fill);
        ui.canvas.disc(medal, 34.0, disc);
        ui.canvas.text(place + 1, medal, plain(19.0, ink));
        let Some(record) = record else { continue };
        let (score, detail) = modes::of(mode.kind()).describe(&ui.words, record);
        ui.canvas.text(score, row.at(Anchor::LEFT, 57.0), plain(26.0, INK).left().within(96.0));
        ui.canvas.text(detail, row.at(Anchor::RIGHT, 151.0), plain(17.0, PLUM).within(96.0));
        ui.canvas.text(
            date_of(record.day),
            row.at(Anchor::RIGHT, 13.0),
            plain(14.0, COCOA).right(),
        );
    }
}
