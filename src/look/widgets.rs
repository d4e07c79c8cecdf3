//! Buttons, counters and bars.

use std::sync::Arc;

use bevy::prelude::*;

use super::*;

/// Where [`Widgets::choice`] puts its cards.
pub const CHOICES: Grid = Grid::list(161.0, [PAGE_WIDTH, 134.0], 12.0);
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

#[easy_ext::ext(Widgets)]
pub impl Ui<'_, '_> {
    fn button(&mut self, id: impl Into<Id>, rect: Rect, tone: Tone, face: impl Into<Face>) -> bool {
        let id = id.into();
        if tone == Tone::Go {
            self.input.primary = Some(id);
        }
        self.control(id, rect, |ui, rect| ui.button_face(rect, tone, face))
    }

    /// A button labelled with the message of the same name.
    fn worded(&mut self, id: &'static str, rect: Rect, tone: Tone, icon: Option<Art>) -> bool {
        self.button(id, rect, tone, Face { icon, label: Some(self.words.get(id)) })
    }

    /// The look of a button, without the behaviour.
    fn button_face(&mut self, rect: Rect, tone: Tone, face: impl Into<Face>) {
        let (Face { icon, label }, (art, dark)) = (face.into(), tone.look());
        let corner = (rect.height() / 74.0).min(rect.width() / 70.0).min(1.1);
        self.canvas.nine_slice(art, BUTTON_INSETS, corner, rect, WHITE);
        let middle = rect.center() - vec2(0.0, 3.5 * corner);
        let height = rect.height() * if label.is_some() { 0.5 } else { 0.62 };
        let icon_width = icon.map_or(0.0, |icon| height * icon.view.width() / icon.view.height());
        let gap = if icon.is_some() && label.is_some() { 6.0 } else { 0.0 };
        let size = (rect.height() * 0.42).max(14.0);
        let style =
            if tone == Tone::Cream { plain(size, dark) } else { display(size).outlined(dark) };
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
    fn switch(&mut self, id: &'static str, rect: Rect, icon: Art, on: bool) -> bool {
        self.control(id, rect, |ui, rect| {
            ui.button_face(rect, if on { Tone::Blue } else { Tone::Grey }, icon);
            if !on {
                ui.canvas.put(art::ICON_OFF_SLASH, vec2(0.0, -3.0)).width(46.0);
            }
        })
    }

    /// The fruit total, in the top bar's right corner, or its left if `side` is -1.
    fn fruit_counter(&mut self, side: f32, fruit: u32, bounce: f32) {
        let x = self.layout.to_side(137.0 * side);
        self.canvas.pill(area(x + 3.0, TOP_BAR, 84.0, 35.0), INK);
        self.canvas
            .put(art::FRUIT_STRAWBERRY, vec2(x - 31.0, TOP_BAR - 1.0))
            .width(42.0 * (1.0 + bounce));
        self.canvas.text(
            fruit.min(99_999),
            vec2(x + 14.0, TOP_BAR),
            plain(20.0, WHITE).within(50.0),
        );
    }

    fn bar(&mut self, rect: Rect, filled: f32, track: Colour, colour: Colour) {
        self.canvas.pill(rect, track);
        if filled > 0.0 {
            let inner = rect.inflate(-2.0);
            let end = inner.min.x + inner.height().lerp(inner.width(), filled.min(1.0));
            self.canvas.pill(Rect { max: vec2(end, inner.max.y), ..inner }, colour);
        }
    }

    fn card(&mut self, rect: Rect, open: bool) {
        let corner = (rect.height() / 69.0).min(1.0);
        self.canvas.nine_slice(
            if open { art::CARD } else { art::CARD_LOCKED },
            [24.0, 24.0, 24.0, 29.0],
            corner,
            rect,
            WHITE,
        );
    }

    /// A button that costs something. It is grey, and takes no press, until the tapping stops.
    fn deliberate_button(
        &mut self,
        id: &'static str,
        rect: Rect,
        tone: Tone,
        face: impl Into<Face>,
    ) -> bool {
        if tone == Tone::Go {
            self.input.primary = Some(id.into());
        }
        self.deliberate_control(id, rect, |ui, rect, is_waiting| {
            ui.button_face(rect, if is_waiting { Tone::Grey } else { tone }, face)
        })
    }

    /// Arrows that step through `count` pages, as a swipe does.
    fn pager(&mut self, page: &mut usize, count: usize) {
        let row = area(0.0, self.layout.to_bottom(806.0), 304.0, 48.0);
        let mut step = self.input.swipe as isize;
        for (id, anchor, icon, way) in [
            ("previous-page", Anchor::LEFT, art::ICON_BACK, -1),
            ("next-page", Anchor::RIGHT, art::ICON_NEXT, 1),
        ] {
            if count > 1
                && self.button(id, row.place(anchor, 0.0, [64.0, row.height()]), Tone::Violet, icon)
            {
                step += way;
            }
        }
        *page = (*page as isize + step).rem_euclid(count.max(1) as isize) as usize;
        if count > 1 {
            self.canvas.text(
                format_args!("{} / {count}", *page + 1),
                row.center() - 2.0 * Vec2::Y,
                display(20.0),
            );
        }
    }

    /// A named figure in a pill, as results show them.
    fn figure(&mut self, rect: Rect, icon: Art, label: &str, value: impl std::fmt::Display) {
        self.canvas.pill(rect, SAND);
        self.canvas.put(icon, rect.at(Anchor::LEFT, 23.0)).width(30.0);
        self.canvas.text(
            self.words.get(label),
            rect.at(Anchor::LEFT, 45.0),
            plain(19.0, INK).left().within(150.0),
        );
        self.canvas.text(
            value,
            rect.at(Anchor::RIGHT, 15.0),
            plain(22.0, INK).right().within(66.0),
        );
    }

    /// A wide card in a list: a picture, a title and a few words. True when it is clicked.
    fn choice(
        &mut self,
        id: Id,
        row: usize,
        picture: (Art, Colour),
        words: [Arc<str>; 2],
        open: bool,
    ) -> bool {
        let [title, about] = words;
        let (icon, colour) = if open { picture } else { (art::ICON_LOCK, INK) };
        self.control(id, self.layout.filled(CHOICES).cell(row), |ui, rect| {
            ui.card(rect, open);
            let mut inside = rect.padded(12.0, 14.0).translate(-3.0 * Vec2::Y);
            let frame = inside.cut_left(inside.height());
            ui.canvas.rounded(frame, 20.0, colour);
            ui.canvas.put(art::SUN_RAYS, frame.center()).width(104.0).alpha(if open {
                0.6
            } else {
                0.0
            });
            ui.canvas.put(icon, frame.center()).width(if open { 76.0 } else { 50.0 });
            let (strong, soft) = if open { (INK, PLUM) } else { (LILAC, LILAC) };
            inside.cut_left(13.0);
            ui.canvas.text(
                title,
                inside.cut_top(40.0).at(Anchor::LEFT, 0.0),
                plain(25.0, strong).left().within(210.0),
            );
            ui.canvas.paragraph(
                &about,
                inside.place(Anchor::LEFT, 0.0, [212.0, 68.0]),
                plain(16.0, soft).left(),
            );
        })
    }
}
