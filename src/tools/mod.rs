//! The GM panel, smoke scenarios, the Content Tool and the playable ad. The game imports none of it.

#[cfg(feature = "adhoc")]
pub mod gm;
pub mod playable;
pub mod smoke;
#[cfg(studio)]
pub mod studio;
