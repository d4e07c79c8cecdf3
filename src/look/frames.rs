//! The two frames that screens stand in: a full page under an awning, and a glazed dialog.

use std::sync::Arc;

use bevy::math::Affine2;
use bevy::prelude::*;

use super::*;

const DIALOG_WIDTH: f32 = 326.0;
/// Of a page's cards.
pub const PAGE_WIDTH: f32 = 358.0;
/// Where a page's content ends.
pub const PAGE_BOTTOM: f32 = 836.0;
/// A list is touched below the awning, and seen sliding under it.
const LIST_TOP: f32 = 140.0;
const UNDER_AWNING: f32 = 40.0;

/// Where a dialog has the one thing to do next.
pub fn main_button(panel: Rect) -> Rect {
    panel.place(Anchor::BOTTOM, 32.0, [282.0, 72.0])
}

#[easy_ext::ext(Frames)]
pub impl Ui<'_, '_> {
    /// For the lesser buttons, which stand under a dialog, or beside it in a wide window.
    fn under(&self, panel: Rect) -> Column {
        let rows = Column::new(panel.max.y + 21.0, 220.0, 12.0);
        self.layout.either(rows, rows.moved(vec2(284.0 * self.hand(), panel.max.y - 168.0)))
    }

    fn page_backdrop(&mut self) {
        self.canvas.background = rgb(0x4A1FAE);
        self.canvas.fade(self.layout.sides(), self.layout.view.max.y, 300.0, rgb(0x30137A));
    }

    /// Content goes below y = 145.
    fn awning(&mut self, title: Arc<str>, title_x: f32) {
        let view = self.layout.view;
        let sides = self.layout.sides();
        // The awning's stripes carry on up behind a notch.
        let (width, stripes) =
            (art::AWNING.view.width(), art::AWNING.part(vec2(0.0, 0.02), vec2(1.0, 0.03)));
        let above = Art { view: Rect::new(0.0, view.min.y.min(-1.0), width, 1.0), ..stripes };
        self.canvas.strip(above, above.view.min.y, sides, WHITE);
        self.canvas.strip(art::AWNING, 0.0, sides, WHITE);
        self.canvas.text(title, vec2(title_x, TOP_BAR), display(32.0).within(186.0));
    }

    /// A scrolling list that is touched between two heights, with a bar that shows where it is.
    fn list(
        &mut self,
        span: [f32; 2],
        overhang: [f32; 2],
        end: f32,
        draw: impl FnOnce(&mut Self, Rect),
    ) {
        self.scroll(span, overhang, end, draw);
        if let Some((above, shown)) = self.scrolled() {
            let track = Rect::new(
                self.layout.to_side(185.0),
                span[0] + 8.0,
                self.layout.to_side(190.0),
                span[1] - 8.0,
            );
            let length = (shown * track.height()).max(28.0);
            let top = (track.height() - length) * above / (1.0 - shown);
            self.canvas.pill(
                track.place(Anchor::TOP, top, [track.width(), length]),
                LILAC.with_alpha(0.55),
            );
        }
    }

    /// A page whose content, which ends at `end`, scrolls between the awning and `bottom`.
    fn list_page(
        &mut self,
        title: Arc<str>,
        fruit: u32,
        bottom: f32,
        end: f32,
        draw: impl FnOnce(&mut Self, Rect),
    ) {
        self.page_backdrop();
        let is_to_the_end = bottom >= PAGE_BOTTOM;
        let bottom = self.layout.to_bottom(bottom);
        let below = if is_to_the_end { self.layout.view.max.y - bottom } else { 0.0 };
        self.list([LIST_TOP, bottom], [UNDER_AWNING, below], end, draw);
        self.page_top(title, fruit);
    }

    fn page(&mut self, title: Arc<str>, fruit: u32) {
        self.page_backdrop();
        self.page_top(title, fruit);
    }

    /// An awning with the fruit total and a way back.
    fn page_top(&mut self, title: Arc<str>, fruit: u32) {
        self.awning(title, self.layout.either(-14.0, 0.0));
        self.fruit_counter(1.0, fruit, 0.0);
        if self.button(
            "back",
            area(self.layout.to_side(-155.0), TOP_BAR, 50.0, 52.0),
            Tone::Violet,
            art::ICON_BACK,
        ) {
            self.input.back = true;
        }
    }

    fn dim(&mut self, strength: f32) {
        self.input.forget_controls();
        self.canvas.fill(self.layout.view, rgb(0x1C0850).with_alpha(0.95 * strength.min(1.0)));
    }

    /// Dims the scene and draws a panel from `top` to `bottom`; its content starts 110 below `top`.
    fn dialog(&mut self, title: Arc<str>, span: [f32; 2], content: impl FnOnce(&mut Self, Rect)) {
        let [top, bottom] = span;
        self.dim(0.3 + self.age() * 6.0);
        // Small enough a move that its buttons can be pressed from the first frame.
        let rise = if self.reduced_motion() { 0.0 } else { 20.0 * (1.0 - pop(self.age(), 0.25)) };
        let centring = self.layout.either(0.0, self.layout.middle().y - top.midpoint(bottom));
        self.within(Affine2::from_translation(vec2(0.0, rise + centring)), |ui| {
            let panel = Rect::new(-DIALOG_WIDTH / 2.0, top + 1.0, DIALOG_WIDTH / 2.0, bottom);
            ui.canvas.nine_slice(art::PANEL, [38.0, 38.0, 38.0, 47.0], 1.0, panel, WHITE);
            ui.canvas.place(art::DRIP_HEADER, vec2(panel.min.x, top));
            ui.canvas.text(
                title,
                vec2(0.0, top + 44.0),
                display(34.0).outlined(BERRY).within(256.0),
            );
            content(ui, panel);
        });
    }
}
