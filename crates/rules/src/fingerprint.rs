//! FNV-1a over bytes that are spelt out here, so that every CPU gets the same answer.
//! `std::hash::Hash` would write each length at the width of a pointer.

#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Fingerprint(pub u32);

impl Default for Fingerprint {
    fn default() -> Self {
        Self(0x811C_9DC5)
    }
}

impl Fingerprint {
    pub fn of_bytes(bytes: &[u8]) -> u32 {
        Self::default().list(bytes, |print, &byte| print.bytes([byte])).0
    }

    pub(crate) fn bytes(self, bytes: impl IntoIterator<Item = u8>) -> Self {
        let add = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self(bytes.into_iter().fold(self.0, add))
    }

    pub(crate) fn i64(self, number: i64) -> Self {
        self.bytes(number.to_le_bytes())
    }

    pub(crate) fn u32(self, number: u32) -> Self {
        self.bytes(number.to_le_bytes())
    }

    /// The length in eight bytes, then each item.
    pub(crate) fn list<T>(self, items: &[T], add: impl FnMut(Self, &T) -> Self) -> Self {
        items.iter().fold(self.i64(items.len() as i64), add)
    }

    pub(crate) fn numbers(self, numbers: &[i64]) -> Self {
        self.list(numbers, |print, &number| print.i64(number))
    }
}
