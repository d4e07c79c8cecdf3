//! The shop, where fruit buys candies.

use bevy::prelude::*;
use donut_services::analytics::Tracked;
use donut_services::progress::catalogue::{CANDIES, Unlock};
use donut_services::progress::shop::price;
use donut_services::progress::trophies::TROPHIES;

use crate::audio::Sound;
use crate::gfx::colour::*;
use crate::gfx::{Type, area, art};
use crate::ui::{Face, Id, Tone, Ui};

const BACKGROUNDS: [Colour; 6] =
    [rgb(0xFFE28A), rgb(0x86DCFA), rgb(0xFFC2DC), rgb(0xC0A8FF), rgb(0x9CEBC4), rgb(0xFFCBA4)];

pub(super) fn screen(mut ui: Ui, mut explained: Local<Option<usize>>) {
    if ui.nav.is_new {
        *explained = None;
    }
    ui.page(ui.words.get("shop"));
    // Card 0 is "Surprise me".
    for number in ui.pager(806.0, CANDIES.len() + 1, 9) {
        let rect = area(
            (number % 3) as f32 * 122.0 - 122.0,
            232.0 + (number % 9 / 3) as f32 * 182.0,
            114.0,
            172.0,
        );
        let candy = number.checked_sub(1).map(|place| CANDIES[place]);
        if ui.control(Id("candy", number), rect, |ui, rect| {
            card(ui, rect, candy, BACKGROUNDS[number % 6])
        }) {
            *explained = (!choose(&mut ui, candy)).then(|| number - 1);
        }
    }
    explain(&mut ui, explained.map(|place| CANDIES[place]));
}

/// False if the candy cannot be had yet.
fn choose(ui: &mut Ui, candy: Option<(&'static str, Unlock)>) -> bool {
    let id = candy.map(|(id, _)| id);
    if id.is_none_or(|id| ui.profile.save.owns(id)) {
        ui.profile.edit().equipped = id.map(str::to_owned);
    } else if let Some((item, amount)) =
        id.and_then(|id| Some((id, ui.profile.edit().buy(id, &ui.live.config)?)))
    {
        ui.audio.play(Sound::Buy);
        ui.track(Tracked::FruitSpent { amount, item });
    } else {
        ui.audio.play(Sound::Denied);
        return false;
    }
    true
}

fn card(ui: &mut Ui, rect: Rect, candy: Option<(&'static str, Unlock)>, background: Colour) {
    let (id, save) = (candy.map(|(id, _)| id), &ui.profile.save);
    let (equipped, owned, fruit) =
        (save.equipped.as_deref() == id, id.is_none_or(|id| save.owns(id)), save.fruit);
    let cost = candy.and_then(|(_, unlock)| price(unlock, &ui.live.config)).filter(|_| !owned);
    let open = owned || cost.is_some();
    if equipped {
        ui.canvas.rounded(rect.inflate(4.0), 26.0, GREEN);
    }
    ui.card(rect, open);
    let picture = vec2(0.0, -29.0);
    ui.canvas.rounded(
        area(0.0, picture.y, 100.0, 100.0),
        17.0,
        if open { background } else { rgb(0x3B1D80) },
    );
    ui.canvas.put(art::GLOW, picture).width(100.0).alpha(if open { 0.7 } else { 0.0 });
    match id {
        Some(id) => ui.canvas.put(art::candy(id), picture).scale(0.92).turn(0.55).tint(if open {
            WHITE
        } else {
            NIGHT
        }),
        None => ui.canvas.put(art::ICON_QUESTION, picture).width(70.0),
    };
    let name = id.map_or_else(|| ui.words.get("surprise-me"), |id| ui.words.name("candy", id));
    ui.canvas.text(
        name,
        vec2(0.0, 35.0),
        Type::plain(15.0, if open { INK } else { LILAC }).within(106.0),
    );

    let tag = area(0.0, 61.0, 96.0, 27.0);
    let (words, fill, ink) = match (cost, candy) {
        (Some(cost), _) => {
            ui.sweet(
                tag.inflate(2.0),
                if fruit >= cost { Tone::Gold } else { Tone::Grey },
                Face::default(),
            );
            ui.canvas.put(art::FRUIT_STRAWBERRY, tag.center() - vec2(26.0, 2.0)).width(26.0);
            return ui.canvas.text(
                cost,
                tag.center() + vec2(12.0, -1.0),
                Type::plain(18.0, INK).within(48.0),
            );
        }
        _ if equipped => ("equipped", LEAF, WHITE),
        _ if owned => ("owned", LILAC, PLUM),
        (_, Some((_, Unlock::Boss(_)))) => ("boss-prize", NIGHT, LILAC),
        _ => ("trophy-prize", NIGHT, LILAC),
    };
    ui.canvas.pill(tag, fill);
    ui.canvas.text(ui.words.get(words), tag.center(), Type::plain(14.0, ink).within(88.0));
    if equipped || !open {
        ui.canvas
            .put(
                if open { art::ICON_TICK } else { art::ICON_LOCK },
                if open { vec2(46.0, -76.0) } else { vec2(33.0, 2.0) },
            )
            .width(30.0);
    }
}

/// How to get the candy that was just pressed.
fn explain(ui: &mut Ui, candy: Option<(&'static str, Unlock)>) {
    let words = match candy.map(|(_, unlock)| unlock) {
        Some(Unlock::Boss(boss)) => ui.words.with("beat-boss", &*ui.words.name("boss", boss)),
        Some(Unlock::Trophy(id)) => TROPHIES
            .iter()
            .find(|trophy| trophy.id == id)
            .map_or_else(default, |trophy| super::trophies::goal(ui, trophy)),
        Some(unlock) => ui.words.with(
            "more-fruit",
            price(unlock, &ui.live.config).unwrap_or(0).saturating_sub(ui.profile.save.fruit),
        ),
        None => ui.words.get("looks-only"),
    };
    let banner = area(0.0, 732.0, 358.0, 74.0);
    ui.canvas.rounded(banner, 20.0, if candy.is_some() { GOLD } else { PLUM });
    ui.canvas.rounded(banner.inflate(-3.0), 17.0, rgb(0x3B1D80));
    ui.canvas
        .put(art::candy(candy.map_or("star_wand", |(id, _)| id)), vec2(-138.0, 732.0))
        .scale(0.62)
        .turn(0.55);
    ui.canvas.paragraph(&words, area(32.0, 732.0, 268.0, 60.0), Type::plain(18.0, WHITE).left());
}
