//! The two frames that screens stand in: a full page under an awning, and a glazed dialog.

use std::sync::Arc;

use bevy::math::Affine2;
use bevy::prelude::*;

use super::{TOP_BAR, Tone, Ui};
use crate::gfx::colour::*;
use crate::gfx::motion::pop;
use crate::gfx::{Type, area, art};

const DIALOG_WIDTH: f32 = 326.0;

impl Ui<'_> {
    /// Content goes below y = 145.
    pub fn awning(&mut self, title: Arc<str>, title_x: f32) {
        let (view, sides) = (self.layout.view, self.layout.sides());
        self.canvas.background = rgb(0x4A1FAE);
        self.canvas.fade(sides, view.max.y, 300.0, rgb(0x30137A));
        // The awning's stripes carry on up behind a notch.
        let (width, stripes) =
            (art::AWNING.view.width(), art::AWNING.part(vec2(0.0, 0.02), vec2(1.0, 0.03)));
        let above = art::Art { view: Rect::new(0.0, view.min.y.min(-1.0), width, 1.0), ..stripes };
        self.canvas.strip(above, above.view.min.y, sides, WHITE);
        self.canvas.strip(art::AWNING, 0.0, sides, WHITE);
        self.canvas.text(title, vec2(title_x, TOP_BAR), Type::display(32.0).within(186.0));
    }

    /// An awning with the fruit total and a way back.
    pub fn page(&mut self, title: Arc<str>) {
        self.awning(title, -14.0);
        self.fruit_counter(137.0, self.profile.save.fruit, 0.0);
        if self.button("back", area(-155.0, TOP_BAR, 50.0, 52.0), Tone::Violet, art::ICON_BACK) {
            self.input.back = true;
        }
    }

    pub fn dim(&mut self, strength: f32) {
        self.input.forget_controls();
        self.canvas.fill(self.layout.view, rgb(0x1C0850).with_alpha(0.95 * strength.min(1.0)));
    }

    /// Dims the scene and draws a panel from `top` to `bottom`; its content starts 110 below `top`.
    pub fn dialog(
        &mut self,
        title: Arc<str>,
        [top, bottom]: [f32; 2],
        content: impl FnOnce(&mut Self),
    ) {
        self.dim(0.3 + self.age() * 6.0);
        // Small enough a move that its buttons can be pressed from the first frame.
        let rise = if self.calm() { 0.0 } else { 20.0 * (1.0 - pop(self.age(), 0.25)) };
        self.within(Affine2::from_translation(vec2(0.0, rise)), |ui| {
            let panel = Rect::new(-DIALOG_WIDTH / 2.0, top + 1.0, DIALOG_WIDTH / 2.0, bottom);
            ui.canvas.nine_slice(art::PANEL, [38.0, 38.0, 38.0, 47.0], 1.0, panel, WHITE);
            ui.canvas.place(art::DRIP_HEADER, vec2(panel.min.x, top));
            ui.canvas.text(
                title,
                vec2(0.0, top + 44.0),
                Type::display(34.0).outlined(BERRY).within(256.0),
            );
            content(ui);
        });
    }
}
