//! Stands in for an ad SDK on desktop and in ad-hoc builds. Store builds do not contain it.

use bevy::prelude::*;
use donut_services::protocol::{AdFormat, Ticket};

use crate::Frame;
use crate::gfx::colour::*;
use crate::gfx::{Type, area, art};
use crate::platform::{Command, Event};
use crate::ui::{Tone, Ui};

const BANNER_HEIGHT: f32 = 50.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<TestAd>()
        .add_systems(Update, (intercept, draw).chain().in_set(Frame::Overlay));
}

#[derive(Resource, Default)]
pub struct TestAd {
    pub showing: Option<(AdFormat, Ticket)>,
}

fn intercept(mut ui: Ui, mut ad: ResMut<TestAd>) {
    let platform = &mut *ui.platform;
    platform.commands.retain(|command| {
        platform.injected.push(match *command {
            Command::AdsStart { .. } => Event::AdsReady,
            Command::AdLoad { format } => Event::AdLoaded { format },
            Command::AdShow { format, ticket } => {
                ad.showing = Some((format, ticket));
                Event::AdOpened { ticket }
            }
            Command::Banner { shown } => Event::BannerHeight {
                pixels: u32::from(shown) * (BANNER_HEIGHT * ui.layout.density) as u32,
            },
            _ => return true,
        });
        false
    });
}

fn draw(mut ui: Ui, mut ad: ResMut<TestAd>) {
    let (view, safe) = (ui.layout.view, ui.layout.safe);
    if ui.layout.banner > 0 {
        let banner = Rect::new(view.min.x, safe.max.y, view.max.x, view.max.y);
        ui.canvas.fill(banner, NIGHT);
        ui.canvas.text(
            "Test ad",
            vec2(0.0, safe.max.y + BANNER_HEIGHT / 2.0 / ui.layout.scale),
            Type::plain(18.0, LILAC),
        );
    }
    let Some((format, ticket)) = ad.showing else { return };
    ui.input.forget_controls();
    ui.canvas.fill(view, NIGHT);
    ui.canvas.put(art::ICON_AD_BADGE, vec2(0.0, 220.0)).width(110.0);
    ui.canvas.text("Test ad", vec2(0.0, 310.0), Type::display(44.0));
    ui.canvas.text(format_args!("{format:?}"), vec2(0.0, 356.0), Type::plain(20.0, LILAC));
    let (closed, revenue) = (
        Event::AdClosed { ticket },
        Event::AdRevenue { format, network: "test".to_owned(), usd: 0.0 },
    );
    let mut answer = Vec::new();
    if ui.button("ad-complete", area(0.0, 460.0, 260.0, 66.0), Tone::Go, "Complete") {
        answer.extend((format == AdFormat::Rewarded).then_some(Event::AdRewarded { ticket }));
        answer.extend([revenue, closed.clone()]);
    }
    if ui.button("ad-cancel", area(0.0, 544.0, 260.0, 58.0), Tone::Violet, "Cancel")
        || ui.input.back
    {
        answer.push(closed);
    }
    if ui.button("ad-fail", area(0.0, 620.0, 260.0, 58.0), Tone::Pink, "Fail") {
        answer.push(Event::AdShowFailed { ticket, reason: "test".to_owned() });
    }
    ad.showing.take_if(|_| !answer.is_empty());
    ui.platform.injected.extend(answer);
}
