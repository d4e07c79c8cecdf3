//! Moving progress to another device, as a code.

use donut_content::pasted::Wrapper;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use crate::economy::Economy;
use crate::save::{Gift, Save, SaveError};

const CODE: Wrapper = Wrapper { prefix: "DONUTSAVE1.", longest_paste: LARGEST };
/// In bytes, pasted or unpacked. A real save is a hundredth of this.
const LARGEST: usize = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransferError {
    NotACode,
    Damaged,
    Newer,
}

impl Save {
    pub fn to_code(&self) -> String {
        CODE.wrap(&compress_to_vec_zlib(&self.to_bytes(), 9))
    }

    /// The save in the code that is somewhere in `message`, which a mail program may have wrapped.
    pub fn from_code(message: &str) -> Result<Self, TransferError> {
        let packed = CODE.find(message, TransferError::NotACode, TransferError::Damaged)?;
        let bytes = decompress_to_vec_zlib_with_limit(&packed, LARGEST)
            .map_err(|_| TransferError::Damaged)?;
        Self::parse(&bytes).map_err(|error| match error {
            SaveError::Newer(_) => TransferError::Newer,
            SaveError::Damaged(_) => TransferError::Damaged,
        })
    }

    /// Keeps the best of both, so that taking a code twice, or an old one, gains and loses nothing.
    /// This device's settings and unfinished run stay.
    pub fn take_best_of(&mut self, other: &Self, economy: &Economy, today: i64) {
        // All that the two share, as if they had parted there.
        let mut shared = Self { gift: Gift::default(), challenge: self.challenge, ..other.clone() };
        shared
            .stats
            .iter_mut()
            .for_each(|(key, value)| *value = self.stats.get(key).map_or(0, |own| *own.min(value)));
        for (key, table) in &mut shared.records {
            table.retain(|record| self.records.get(key).is_some_and(|own| own.contains(record)));
        }
        // Its own old code would give back what has been spent on continues since.
        if !self.descends_from(other) {
            self.wallet.take_best_of(&other.wallet, economy);
        }
        if self.stats.is_empty() {
            self.equipped.clone_from(&other.equipped);
        }
        self.merge(&shared, other, today);
        self.gift.closed = self.gift.closed.or(other.gift.closed);

        *self = std::mem::take(self).within_range();
    }
}
