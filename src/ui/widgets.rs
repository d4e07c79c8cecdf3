//! Buttons, counters and bars.

use std::sync::Arc;

use bevy::math::Affine2;
use bevy::prelude::*;

use super::input::Hotspot;
use super::{Id, TOP_BAR, Ui};
use crate::audio::Sound;
use crate::gfx::art::{self, Art};
use crate::gfx::colour::*;
use crate::gfx::{Type, area};

/// 0.12 of the screen's width.
const SMALLEST_TARGET: f32 = 47.0;
const BUTTON_INSETS: [f32; 4] = [28.0, 31.0, 28.0, 35.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// The one thing to do next, which Enter also does.
    Go,
    Violet,
    Blue,
    Gold,
    Pink,
    Cream,
    Grey,
}

impl Tone {
    fn look(self) -> (Art, Colour) {
        match self {
            Self::Go => (art::BUTTON_GREEN, rgb(0x176E2C)),
            Self::Violet => (art::BUTTON_VIOLET, rgb(0x45199F)),
            Self::Blue => (art::BUTTON_BLUE, rgb(0x0F56A3)),
            Self::Gold => (art::BUTTON_GOLD, rgb(0x8A4406)),
            Self::Pink => (art::BUTTON_PINK, BERRY),
            Self::Cream => (art::BUTTON_CREAM, INK),
            Self::Grey => (art::BUTTON_GREY, rgb(0x6E5A58)),
        }
    }
}

/// What a button shows.
#[derive(Clone, Debug, Default)]
pub struct Face {
    pub icon: Option<Art>,
    pub label: Option<Arc<str>>,
}

impl From<Art> for Face {
    fn from(icon: Art) -> Self {
        Self { icon: Some(icon), label: None }
    }
}

impl From<Arc<str>> for Face {
    fn from(label: Arc<str>) -> Self {
        Self { icon: None, label: Some(label) }
    }
}

impl From<&str> for Face {
    fn from(label: &str) -> Self {
        Arc::<str>::from(label).into()
    }
}

impl From<(Art, Arc<str>)> for Face {
    fn from((icon, label): (Art, Arc<str>)) -> Self {
        Self { icon: Some(icon), label: Some(label) }
    }
}

impl Ui<'_> {
    /// Makes `rect` a control that `draw` draws, about its own centre. True when it is clicked.
    pub fn control(
        &mut self,
        id: impl Into<Id>,
        rect: Rect,
        draw: impl FnOnce(&mut Self, Rect),
    ) -> bool {
        let (id, frame) = (id.into(), self.canvas.frame);
        let size = frame.transform_vector2(rect.size()).abs().max(Vec2::splat(SMALLEST_TARGET));
        let target = Rect::from_center_size(frame.transform_point2(rect.center()), size);
        self.input.hotspots.push(Hotspot { id, rect: target });
        if self.input.focus == Some(id) {
            self.canvas.rounded(rect.inflate(5.0), rect.height().min(66.0) * 0.48, GOLD);
        }
        let squeeze = if self.input.held(id).is_some_and(|finger| target.contains(finger)) {
            0.94
        } else {
            1.0
        };
        let frame = Affine2::from_scale_angle_translation(Vec2::splat(squeeze), 0.0, rect.center());
        self.within(frame, |ui| draw(ui, Rect::from_center_size(Vec2::ZERO, rect.size())));
        let clicked = self.input.clicked.take_if(|clicked| *clicked == id).is_some();
        if clicked {
            self.audio.play(Sound::Button);
        }
        clicked
    }

    pub fn button(
        &mut self,
        id: impl Into<Id>,
        rect: Rect,
        tone: Tone,
        face: impl Into<Face>,
    ) -> bool {
        let id = id.into();
        if tone == Tone::Go {
            self.input.primary = Some(id);
        }
        self.control(id, rect, |ui, rect| ui.sweet(rect, tone, face))
    }

    /// A button labelled with the message of the same name.
    pub fn worded(&mut self, id: &'static str, rect: Rect, tone: Tone, icon: Option<Art>) -> bool {
        self.button(id, rect, tone, Face { icon, label: Some(self.words.get(id)) })
    }

    /// The look of a button, without the behaviour.
    pub fn sweet(&mut self, rect: Rect, tone: Tone, face: impl Into<Face>) {
        let (Face { icon, label }, (art, dark)) = (face.into(), tone.look());
        let corner = (rect.height() / 74.0).min(rect.width() / 70.0).min(1.1);
        self.canvas.nine_slice(art, BUTTON_INSETS, corner, rect, WHITE);
        let middle = rect.center() - vec2(0.0, 3.5 * corner);
        let height = rect.height() * if label.is_some() { 0.5 } else { 0.62 };
        let icon_width = icon.map_or(0.0, |icon| height * icon.view.width() / icon.view.height());
        let gap = if icon.is_some() && label.is_some() { 6.0 } else { 0.0 };
        let size = (rect.height() * 0.42).max(14.0);
        let style = if tone == Tone::Cream {
            Type::plain(size, dark)
        } else {
            Type::display(size).outlined(dark)
        };
        let style = style.left().within(rect.width() - icon_width - gap - 30.0 * corner);
        let left = middle.x
            - (icon_width + gap + label.as_ref().map_or(0.0, |label| style.width_of(label))) / 2.0;
        if let Some(icon) = icon {
            self.canvas.put(icon, vec2(left + icon_width / 2.0, middle.y)).width(icon_width);
        }
        if let Some(label) = label {
            self.canvas.text(label, vec2(left + icon_width + gap, middle.y), style);
        }
    }

    /// A square button with an icon, crossed out when `on` is false. True when it is clicked.
    pub fn switch(&mut self, id: &'static str, at: Vec2, icon: Art, on: bool) -> bool {
        self.control(id, area(at.x, at.y, 60.0, 60.0), |ui, rect| {
            ui.sweet(rect, if on { Tone::Blue } else { Tone::Grey }, icon);
            if !on {
                ui.canvas.put(art::ICON_OFF_SLASH, vec2(0.0, -3.0)).width(46.0);
            }
        })
    }

    /// The fruit total, in the top bar's right corner, or its left if `x` is negative.
    pub fn fruit_counter(&mut self, x: f32, fruit: u32, bounce: f32) {
        self.canvas.pill(area(x + 3.0, TOP_BAR, 84.0, 35.0), INK);
        self.canvas
            .put(art::FRUIT_STRAWBERRY, vec2(x - 31.0, TOP_BAR - 1.0))
            .width(42.0 * (1.0 + bounce));
        self.canvas.text(
            fruit.min(99_999),
            vec2(x + 14.0, TOP_BAR),
            Type::plain(20.0, WHITE).within(50.0),
        );
    }

    pub fn bar(&mut self, rect: Rect, filled: f32, track: Colour, colour: Colour) {
        self.canvas.pill(rect, track);
        if filled > 0.0 {
            let inner = rect.inflate(-2.0);
            let end = inner.min.x + inner.height().lerp(inner.width(), filled.min(1.0));
            self.canvas.pill(Rect { max: vec2(end, inner.max.y), ..inner }, colour);
        }
    }

    pub fn card(&mut self, rect: Rect, open: bool) {
        let corner = (rect.height() / 69.0).min(1.0);
        self.canvas.nine_slice(
            if open { art::CARD } else { art::CARD_LOCKED },
            [24.0, 24.0, 24.0, 29.0],
            corner,
            rect,
            WHITE,
        );
    }

    /// Arrows and dots under a list that is shown a page at a time. Returns the items to show.
    pub fn pager(&mut self, y: f32, items: usize, per_page: usize) -> std::ops::Range<usize> {
        let pages = items.div_ceil(per_page).max(1);
        let mut step = self.input.swipe;
        if pages > 1 {
            step -= i32::from(self.button(
                "previous-page",
                area(-120.0, y, 64.0, 48.0),
                Tone::Violet,
                art::ICON_BACK,
            ));
            step += i32::from(self.button(
                "next-page",
                area(120.0, y, 64.0, 48.0),
                Tone::Violet,
                art::ICON_NEXT,
            ));
        }
        let page = (self.nav.page.min(pages - 1) as i32 + step).rem_euclid(pages as i32) as usize;
        self.nav.page = page;
        if pages > 1 {
            self.canvas.text(
                format_args!("{} / {pages}", page + 1),
                vec2(0.0, y - 2.0),
                Type::display(20.0),
            );
        }
        page * per_page..items.min((page + 1) * per_page)
    }
}
