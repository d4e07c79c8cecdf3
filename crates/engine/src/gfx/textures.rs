//! Decodes the pictures that the canvas asks for in the background, and drops the ones it stops using.

use async_channel::{Receiver, Sender};
use donut_host::Host;

use bevy::prelude::*;
use donut_host::clock::{Micros, SECOND};

use super::art::Sheet;
use super::sprite_pass::Uploaded;
use super::{Canvas, Picture};
use crate::layout::Layout;
use crate::time::WallClock;

const KEEP_UNUSED: Micros = 3 * SECOND;
/// The atlas's gutters are wide enough for this many halvings.
const SMALLEST_MIP: u32 = 2;
/// Up to this many pixels a unit, half-size pictures lose nothing.
const HALF_SIZE_UP_TO: f32 = 1.15;

/// A game's textures.
#[derive(Clone, Copy)]
pub struct Pictures {
    pub count: usize,
    /// The flag asks for half size, which is enough for this screen.
    pub decode: fn(Sheet, bool) -> Pixels,
    /// Until it has, `decode` gives a stand-in.
    pub has_arrived: fn(Sheet) -> bool,
}

pub struct Pixels {
    pub rgba: Vec<u8>,
    pub width: usize,
    pub height: usize,
    /// How many times smaller than baked, as a power of two.
    pub halvings: u32,
    /// `rgba` holds this many sizes of the picture, each half the one before.
    pub levels: u32,
}

impl Pixels {
    pub fn of(Picture { width, height, rgba }: Picture) -> Self {
        Self { rgba, width: width as usize, height: height as usize, halvings: 0, levels: 1 }
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 4] {
        self.rgba.as_chunks().0[y * self.width + x]
    }

    /// A plain average is right because colour is bled into the clear pixels.
    pub fn halved(&self) -> Self {
        let mut rgba = Vec::with_capacity(self.rgba.len() / 4);
        for rows in self.rgba.chunks_exact(self.width * 8) {
            let (upper, lower) = rows.split_at(self.width * 4);
            for (upper, lower) in upper.as_chunks::<8>().0.iter().zip(lower.as_chunks::<8>().0) {
                let sum = |c: usize| {
                    [upper[c], upper[c + 4], lower[c], lower[c + 4]]
                        .map(u16::from)
                        .iter()
                        .sum::<u16>()
                };
                rgba.extend([0, 1, 2, 3].map(|channel| ((sum(channel) + 2) / 4) as u8));
            }
        }
        Self {
            rgba,
            width: self.width / 2,
            height: self.height / 2,
            halvings: self.halvings + 1,
            levels: 1,
        }
    }

    fn with_smaller_levels(mut self) -> Self {
        let smaller = |level: &Self| (level.halvings < SMALLEST_MIP).then(|| level.halved());
        for level in std::iter::successors(smaller(&self), smaller) {
            self.rgba.extend(level.rgba);
            self.levels += 1;
        }
        self
    }
}

#[derive(Clone, Default)]
struct Slot {
    image: Option<Uploaded>,
    /// When it was last asked for: whether at half size, and whether its file had arrived.
    asked: Option<[bool; 2]>,
    last_used: Micros,
}

#[derive(Resource)]
pub struct Textures {
    slots: Vec<Slot>,
    has_arrived: fn(Sheet) -> bool,
    requests: Sender<(Sheet, bool)>,
    decoded: Receiver<(Sheet, Pixels)>,
}

impl Textures {
    /// Starts on the atlas at once, while the graphics driver is still waking.
    pub(crate) fn start(host: &Host, pictures: Pictures, pixels_per_unit: f32) -> Self {
        let (requests, queue) = async_channel::unbounded();
        let (done, decoded) = async_channel::unbounded();
        host.tasks.spawn(Box::pin(async move {
            while let Ok((sheet, half_size)) = queue.recv().await {
                done.try_send((sheet, (pictures.decode)(sheet, half_size).with_smaller_levels()))
                    .ok();
            }
        }));
        let mut textures = Self {
            slots: vec![Slot::default(); pictures.count],
            has_arrived: pictures.has_arrived,
            requests,
            decoded,
        };
        textures.want(Sheet::ATLAS, pixels_per_unit, 0);
        textures
    }

    fn want(&mut self, sheet: Sheet, pixels_per_unit: f32, now: Micros) {
        let (slot, half_size) = (&mut self.slots[sheet.0], pixels_per_unit <= HALF_SIZE_UP_TO);
        slot.last_used = now;
        let asked = [half_size, (self.has_arrived)(sheet)];
        if slot.asked.replace(asked) != Some(asked) {
            self.requests.try_send((sheet, half_size)).ok();
        }
    }

    /// What was on a graphics device that has been lost must be loaded again.
    pub(super) fn forget_uploads(&mut self) {
        self.slots
            .iter_mut()
            .filter(|slot| slot.image.is_some())
            .for_each(|slot| *slot = Slot::default());
    }

    /// One picture a frame, so that no frame pays for several.
    pub(super) fn upload_with(&mut self, upload: impl FnOnce(Pixels) -> Uploaded) {
        if let Ok((sheet, pixels)) = self.decoded.try_recv() {
            self.slots[sheet.0].image = Some(upload(pixels));
        }
    }

    pub(super) fn get(&self, sheet: Sheet) -> Option<&Uploaded> {
        self.slots[sheet.0].image.as_ref()
    }
}

pub fn load(
    mut textures: ResMut<Textures>,
    mut canvas: ResMut<Canvas>,
    layout: Res<Layout>,
    wall: Res<WallClock>,
) {
    let (textures, canvas) = (&mut *textures, &mut *canvas);
    canvas.loading.clear();
    let drawn =
        canvas.quads.iter().map(|quad| quad.art.sheet).filter(|&sheet| sheet != Sheet::ATLAS);
    for sheet in drawn.chain(canvas.wanted.iter().copied()).chain([Sheet::ATLAS]) {
        textures.want(sheet, layout.scale * layout.density, wall.now);
        canvas.loading.extend(textures.get(sheet).is_none().then_some(sheet));
    }
    for slot in textures.slots.iter_mut().filter(|slot| wall.now - slot.last_used > KEEP_UNUSED) {
        *slot = Slot::default();
    }
}
