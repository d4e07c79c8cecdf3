//! Stands in for an ad SDK on desktop and in ad-hoc builds. Store builds do not contain it.

use bevy::prelude::*;
use donut_engine::input::Input;
use donut_engine::layout::Layout;
use donut_engine::shim::Command;
use donut_engine::shim::{Event, Platform};
use donut_host::protocol::{AdFormat, Ticket};

use crate::look::*;
use crate::player::Upkeep;

const BANNER_HEIGHT: f32 = 50.0;
const BUTTONS: [(&str, Tone, &str); 3] = [
    ("ad-complete", Tone::Go, "Complete"),
    ("ad-cancel", Tone::Violet, "Cancel"),
    ("ad-fail", Tone::Pink, "Fail"),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TestAd>();
    // Before presses are kept from the game underneath.
    app.add_systems(PreUpdate, answer.in_set(Frame::Lifecycle).before(Upkeep::Ads));
    app.add_systems(
        Update,
        (
            draw.in_set(Frame::Overlay),
            intercept.in_set(Frame::Gather).after(donut_engine::shim::gather),
        ),
    );
}

#[derive(Resource, Default)]
pub struct TestAd {
    pub showing: Option<(AdFormat, Ticket)>,
}

pub fn intercept(mut platform: ResMut<Platform>, mut ad: ResMut<TestAd>, layout: Res<Layout>) {
    let Platform { commands, injected, .. } = &mut *platform;
    commands.retain(|command| {
        injected.push(match *command {
            Command::AdsStart { .. } => Event::AdsReady,
            Command::AdLoad { format } => Event::AdLoaded { format },
            Command::AdShow { format, ticket } => {
                ad.showing = Some((format, ticket));
                Event::AdOpened { ticket }
            }
            Command::Banner { shown } => Event::BannerHeight {
                pixels: u32::from(shown) * (BANNER_HEIGHT * layout.density) as u32,
            },
            _ => return true,
        });
        false
    });
}

fn answer(mut platform: ResMut<Platform>, mut ad: ResMut<TestAd>, input: Res<Input>) {
    let Some((format, ticket)) = ad.showing else { return };
    let events = &mut platform.injected;
    match input.clicked.map(|id| id.0).or(input.back.then_some("ad-cancel")) {
        Some("ad-complete") => {
            events.extend((format == AdFormat::Rewarded).then_some(Event::AdRewarded { ticket }));
            events.extend([
                Event::AdRevenue { format, network: "test".to_owned(), usd: 0.0 },
                Event::AdClosed { ticket },
            ]);
        }
        Some("ad-cancel") => events.push(Event::AdClosed { ticket }),
        Some("ad-fail") => events.push(Event::AdShowFailed { ticket, reason: "test".to_owned() }),
        _ => return,
    }
    ad.showing = None;
}

fn draw(mut ui: Ui, ad: Res<TestAd>) {
    let Layout { view, safe, scale, banner, .. } = *ui.layout;
    if banner > 0 {
        let banner = Rect::new(view.min.x, safe.max.y, view.max.x, view.max.y);
        ui.canvas.fill(banner, NIGHT);
        ui.canvas.text(
            "Test ad",
            banner.at(Anchor::TOP, BANNER_HEIGHT / 2.0 / scale),
            plain(18.0, LILAC),
        );
    }
    let Some((format, _)) = ad.showing else { return };
    ui.input.forget_controls();
    ui.canvas.fill(view, NIGHT);
    let mut rows = ui.layout.pane(-1.0, 190.0, Column::new(165.0, 260.0, 18.0));
    ui.canvas.put(art::ICON_AD_BADGE, rows.row(110.0).center()).width(110.0);
    ui.canvas.text("Test ad", rows.row(34.0).center(), display(44.0));
    ui.canvas.text(format_args!("{format:?}"), rows.row(22.0).center(), plain(20.0, LILAC));
    rows.skip(46.0);
    rows = ui.layout.pane(1.0, 190.0, rows);
    for (id, tone, label) in BUTTONS {
        ui.button(id, rows.row(60.0), tone, label);
    }
}
