//! Where a sheet's pixels come from: the program itself or, in a browser, a download.

use donut_engine::gfx::{Picture, Sheet};

use super::art::PICTURES;
#[cfg(web)]
pub use downloaded::*;

#[cfg(not(web))]
pub(super) fn whole(sheet: Sheet) -> Picture {
    Picture::from_png(PICTURES[sheet.0].2).expect("tests decode the baked pictures")
}

#[cfg(not(web))]
pub(super) fn has_arrived(_: Sheet) -> bool {
    true
}

#[cfg(web)]
mod downloaded {
    use std::sync::OnceLock;

    use super::*;
    use crate::look::art;

    static ARRIVED: [OnceLock<Vec<u8>>; PICTURES.len()] =
        [const { OnceLock::new() }; PICTURES.len()];

    /// `name` is as in `art/donuts/lemon.webp`.
    pub fn supply(name: &str, bytes: Vec<u8>) {
        let is_named = |(folder, stem, _): &(&str, &str, _)| {
            name == format!("art/{folder}/{stem}.webp").replace("//", "/")
        };
        PICTURES.iter().position(is_named).map(|place| ARRIVED[place].set(bytes).ok());
    }

    pub fn has_arrived(sheet: Sheet) -> bool {
        ARRIVED[sheet.0].get().is_some()
    }

    /// A donut must be seen, so the mascot's stands in for one that is late. A face is left clear.
    pub fn whole(sheet: Sheet) -> Picture {
        let decode = |sheet: Sheet| Picture::from_webp(ARRIVED[sheet.0].get()?);
        let stand_in =
            || decode(art::donut("mascot").sheet).filter(|_| PICTURES[sheet.0].0 == "donuts");
        decode(sheet).or_else(stand_in).unwrap_or(Picture {
            width: 16,
            height: 16,
            rgba: vec![0; 4 * 16 * 16],
        })
    }
}
