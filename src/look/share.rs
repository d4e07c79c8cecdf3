//! Sharing a result: a picture card, a few words and, where the game has an address, a link.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bevy::prelude::*;
use donut_engine::gfx::render::{Snapshot, Subject};
use donut_engine::presence::Presence;
use donut_engine::shim::{Command, Event, Platform};
use donut_engine::words::Words;
use donut_rules::{Micros, SECOND};
use url::Url;

use super::sky::Sky;
use super::*;

/// The shape that chats and feeds show whole.
const CARD: Rect = Rect { min: vec2(-400.0, -210.0), max: vec2(400.0, 210.0) };
const CARD_PIXELS: UVec2 = uvec2(1_200, 630);
/// After this the words go without their picture.
const PATIENCE: Micros = 3 * SECOND;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Share>().add_systems(Update, share.in_set(Frame::Act));
}

#[derive(Message, Clone)]
pub struct Share {
    pub mode: &'static str,
    pub result: Arc<str>,
    pub flavour: &'static str,
    pub candy: &'static str,
    /// A share code.
    pub ghost: Option<String>,
}

impl Share {
    fn link(&self, address: &str) -> Option<Url> {
        let mut link =
            Url::parse(address).ok().filter(|link| matches!(link.scheme(), "https" | "http"))?;
        link.set_fragment(None);
        // The code comes first, as chats leave a closing full stop out of a link.
        link.query_pairs_mut()
            .clear()
            .extend_pairs(self.ghost.iter().map(|code| ("ghost", code)))
            .append_pair("play", self.mode);
        Some(link)
    }

    fn text(&self, words: &Words, address: Option<&str>) -> String {
        let boast = words
            .with("share-result", format!("{}: {}", words.name("mode", self.mode), self.result));
        match (address.and_then(|address| self.link(address)), &self.ghost) {
            (Some(link), Some(_)) => format!("{}\n{link}", words.with("share-link", &*self.result)),
            (Some(link), None) => format!("{boast}\n{link}"),
            (None, Some(code)) => format!("{}\n{code}", words.with("share-message", &*self.result)),
            (None, None) => boast.to_string(),
        }
    }

    fn draw_card(&self, canvas: &mut Canvas, words: &Words) {
        let donut = vec2(-205.0, 0.0);
        Sky::for_play("", None).draw_base(canvas, CARD, CARD.max.y, donut, 0.0, 0.3);
        for angle in [-2.3, -0.9, 0.5, 2.4] {
            canvas.place(art::candy(self.candy), donut + heading(angle) * 92.0).turn(angle);
        }
        for part in [art::DONUT_SHADOW, art::donut(self.flavour), art::DONUT_LIGHT] {
            canvas.place(part, donut).scale(1.2);
        }
        let mut rows = Column::new(0.0, 350.0, 0.0).moved(vec2(195.0, -195.0));
        canvas.put(art::LOGO, rows.row(165.0).center()).width(280.0);
        canvas.text(
            words.name("mode", self.mode),
            rows.row(44.0).center(),
            display(30.0).within(350.0),
        );
        canvas.text(
            &self.result,
            rows.row(110.0).center(),
            display(92.0).coloured(GOLD).within(350.0),
        );
        canvas.text(
            words.get("beat-me"),
            rows.row(44.0).center(),
            plain(26.0, WHITE).within(350.0),
        );
    }
}

fn share(
    mut ui: Ui,
    mut asked: MessageReader<Share>,
    mut snapshot: Option<ResMut<Snapshot>>,
    mut presence: ResMut<Presence>,
    platform: Res<Platform>,
    mut waiting: Local<Option<(Share, Micros)>>,
) {
    if platform.events.contains(&Event::Copied) {
        ui.ask(Toast::new(art::ICON_TICK, ui.words.get("copied")));
    }
    let now = ui.canvas.timing.now;
    if let Some(share) = asked.read().last().filter(|_| waiting.is_none()) {
        *waiting = Some((share.clone(), now));
    }
    let Some((share, since)) = &*waiting else { return };
    let picture = snapshot.as_mut().and_then(|snapshot| snapshot.picture.take());
    if let Some(snapshot) =
        snapshot.as_mut().filter(|_| picture.is_none() && now - since < PATIENCE)
    {
        presence.busy = true;
        ui.canvas.preload(art::donut(share.flavour).sheet);
        if now > *since && !ui.canvas.is_loading() && snapshot.wanted.is_none() {
            let mut card = ui.canvas.blank();
            share.draw_card(&mut card, &ui.words);
            snapshot.wanted = Some(Subject::Aside(card.into(), CARD, CARD_PIXELS));
        }
        return;
    }
    snapshot.iter_mut().for_each(|snapshot| snapshot.wanted = None);
    let address = option_env!("DONUT_WEB_URL")
        .filter(|address| !address.is_empty())
        .or(platform.hello.address.as_deref());
    let text = share.text(&ui.words, address);
    ui.ask(ToShim(Command::Share {
        text,
        picture: picture.map(|picture| STANDARD.encode(picture.to_png())),
    }));
    *waiting = None;
}
