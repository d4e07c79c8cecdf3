//! The shop. A tap on a card only chooses it; fruit is spent by the button below.

use bevy::prelude::*;
use donut_progress::catalogue::{CANDIES, Unlock};
use donut_progress::trophies::TROPHIES;
use donut_progress::{Economy, Save};

use super::{MENU, trophies};
use crate::look::*;
use crate::nav::*;
use crate::player::{Change, Live, Profile};

pub const SHOP: Screen = Screen {
    name: "shop",
    back: Back::To(&MENU),
    scenery: Scenery::None,
    animates: false,
    allows_banner: true,
    allows_config_change: true,
};
const BACKGROUNDS: [Colour; 6] =
    [rgb(0xFFE28A), rgb(0x86DCFA), rgb(0xFFC2DC), rgb(0xC0A8FF), rgb(0x9CEBC4), rgb(0xFFCBA4)];
const CARDS: Grid = Grid { top: 146.0, columns: 3, cell: [114.0, 172.0], gap: [8.0, 10.0] };
/// The cards scroll above the counter.
const COUNTER_TOP: f32 = 748.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(SHOP), |mut commands: Commands| commands.insert_resource(Chosen(None)));
    app.add_screen(SHOP, draw);
}

type Candy = (&'static str, Unlock);

/// The candy on the counter, which the player does not have yet.
#[derive(Resource)]
struct Chosen(Option<Candy>);

fn draw(mut ui: Ui, mut chosen: ResMut<Chosen>, profile: Res<Profile>, live: Res<Live>) {
    let save = &profile.save;
    let economy = live.config.economy();
    chosen.0.take_if(|(id, _)| save.wallet.owns(id));
    let cards = ui.layout.filled(CARDS);
    // The first card is "Surprise me".
    let candies = std::iter::once(None).chain(CANDIES.map(Some));
    ui.list_page(
        ui.words.get("shop"),
        profile.fruit(),
        COUNTER_TOP,
        cards.bottom(CANDIES.len() + 1),
        |ui, in_view| {
            let shown = cards.within(in_view, usize::MAX);
            for (number, candy) in candies.enumerate() {
                let is_pressed = ui.control(Id("candy", number), cards.cell(number), |ui, rect| {
                    if candy.is_some() && candy == chosen.0 {
                        ui.canvas.rounded(rect.inflate(4.0), 26.0, GOLD);
                    }
                    if shown.contains(&number) {
                        card(
                            ui,
                            rect,
                            candy,
                            BACKGROUNDS[number % BACKGROUNDS.len()],
                            save,
                            &economy,
                        );
                    }
                });
                if !is_pressed {
                    continue;
                }
                chosen.0 = candy.filter(|(id, _)| !save.wallet.owns(id));
                match chosen.0.map(|(_, unlock)| economy.price(unlock)) {
                    None => ui.ask(Change::Equip(candy.map(|(id, _)| id))),
                    // Keys and pads go straight to the button.
                    Some(Some(price)) if price <= save.wallet.fruit() => {
                        ui.input.focus = ui.input.focus.and(Some("buy".into()))
                    }
                    Some(_) => ui.ask(Sound::Denied),
                }
            }
        },
    );
    counter(&mut ui, chosen.0, save, &economy);
}

fn card(
    ui: &mut Ui,
    rect: Rect,
    candy: Option<Candy>,
    background: Colour,
    save: &Save,
    economy: &Economy,
) {
    let id = candy.map(|(id, _)| id);
    let is_equipped = save.equipped.as_deref() == id;
    let is_owned = id.is_none_or(|id| save.wallet.owns(id));
    let cost = candy.and_then(|(_, unlock)| economy.price(unlock)).filter(|_| !is_owned);
    let is_open = is_owned || cost.is_some();
    if is_equipped {
        ui.canvas.rounded(rect.inflate(4.0), 26.0, GREEN);
    }
    ui.card(rect, is_open);
    let picture = rect.place(Anchor::TOP, 7.0, [100.0; 2]);
    ui.canvas.rounded(picture, 17.0, if is_open { background } else { DUSK });
    ui.canvas.put(art::GLOW, picture.center()).width(picture.width()).alpha(if is_open {
        0.7
    } else {
        0.0
    });
    match id {
        Some(id) => ui
            .canvas
            .put(art::candy(id), picture.center())
            .scale(0.92)
            .turn(0.55)
            .tint(if is_open { WHITE } else { NIGHT }),
        None => ui.canvas.put(art::ICON_QUESTION, picture.center()).width(70.0),
    };
    let name = id.map_or_else(|| ui.words.get("surprise-me"), |id| ui.words.name("candy", id));
    ui.canvas.text(
        name,
        picture.at(Anchor::BOTTOM, -14.0),
        plain(15.0, if is_open { INK } else { LILAC }).within(106.0),
    );

    let tag = rect.place(Anchor::BOTTOM, 11.5, [96.0, 27.0]);
    let (words, fill, ink) = match (cost, candy) {
        (Some(cost), _) => {
            ui.button_face(
                tag.inflate(2.0),
                if save.wallet.fruit() >= cost { Tone::Gold } else { Tone::Grey },
                Face::default(),
            );
            ui.canvas
                .put(art::FRUIT_STRAWBERRY, tag.at(Anchor::LEFT, 22.0) - 2.0 * Vec2::Y)
                .width(26.0);
            return ui.canvas.text(
                cost,
                tag.at(Anchor::RIGHT, 36.0) - Vec2::Y,
                plain(18.0, INK).within(48.0),
            );
        }
        _ if is_equipped => ("equipped", LEAF, WHITE),
        _ if is_owned => ("owned", LILAC, PLUM),
        (_, Some((_, Unlock::Boss(_)))) => ("boss-prize", NIGHT, LILAC),
        _ => ("trophy-prize", NIGHT, LILAC),
    };
    ui.canvas.pill(tag, fill);
    ui.canvas.text(ui.words.get(words), tag.center(), plain(14.0, ink).within(88.0));
    if is_equipped {
        ui.canvas.put(art::ICON_TICK, rect.at(Anchor::TOP_RIGHT, 10.0)).width(30.0);
    } else if !is_open {
        ui.canvas.put(art::ICON_LOCK, picture.at(Anchor::BOTTOM_RIGHT, 18.0)).width(30.0);
    }
}

/// Sells the chosen candy, or says how to get it.
fn counter(ui: &mut Ui, chosen: Option<Candy>, save: &Save, economy: &Economy) {
    let mut counter =
        Column::new(ui.layout.to_bottom(COUNTER_TOP) + 8.0, PAGE_WIDTH, 0.0).row(74.0);
    ui.canvas.rounded(counter, 20.0, if chosen.is_some() { GOLD } else { PLUM });
    ui.canvas.rounded(counter.inflate(-3.0), 17.0, DUSK);
    ui.canvas
        .put(art::candy(chosen.map_or("star_wand", |(id, _)| id)), counter.cut_left(77.0).center())
        .scale(0.62)
        .turn(0.55);
    counter.cut_right(9.0);
    let words = match chosen {
        None => ui.words.get("looks-only"),
        Some((_, Unlock::Boss(boss))) => ui.words.with("beat-boss", &*ui.words.name("boss", boss)),
        Some((_, Unlock::Trophy(id))) => TROPHIES
            .iter()
            .find(|trophy| trophy.id == id)
            .map_or_else(default, |trophy| trophies::goal(ui, trophy)),
        Some((id, unlock)) => match economy.price(unlock).unwrap_or(0) {
            price if price > save.wallet.fruit() => {
                ui.words.with("more-fruit", price - save.wallet.fruit())
            }
            price => {
                let face = (art::FRUIT_STRAWBERRY, ui.words.with("buy-for", price));
                if ui.button("buy", counter.cut_right(168.0).padded(0.0, 10.0), Tone::Gold, face) {
                    ui.ask(Change::Buy(id));
                }
                ui.words.name("candy", id)
            }
        },
    };
    ui.canvas.paragraph(&words, counter.padded(2.0, 7.0), plain(18.0, WHITE).left());
}
