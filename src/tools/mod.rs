//! For the team: the GM panel, smoke scenarios and the Content Tool. The game imports none of it.

#[cfg(feature = "adhoc")]
pub mod gm;
pub mod smoke;
#[cfg(studio)]
pub mod studio;
