//! The candies, flavours and bosses. An id names the art, the text and the entry in a save.

pub use donut_content::bosses::BOSSES;

pub const FLAVOURS: [&str; 10] = [
    "strawberry",
    "chocolate",
    "matcha",
    "blueberry",
    "lemon",
    "cookies",
    "rainbow",
    "galaxy",
    "caramel",
    "cinnamon",
];

/// The backdrops in play, and behind the menu.
pub const PLAY_SKIES: [&str; 6] = ["grape", "ocean", "berry", "lagoon", "indigo", "dusk"];
pub const MENU_SKIES: [&str; 5] = ["sky", "lilac", "mint", "cornflower", "sunrise"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unlock {
    Free,
    /// The price in fruit, before remote config scales it.
    Fruit(u32),
    Boss(&'static str),
    Trophy(&'static str),
}

/// In shop order. Candies differ in looks only.
pub const CANDIES: [(&str, Unlock); 24] = [
    ("swirl_pop", Unlock::Free),
    ("heart_pop", Unlock::Free),
    ("fork", Unlock::Free),
    ("candy_cane", Unlock::Free),
    ("ice_lolly", Unlock::Free),
    ("cake_pop", Unlock::Fruit(30)),
    ("mallows", Unlock::Fruit(60)),
    ("choc_stick", Unlock::Fruit(90)),
    ("dango", Unlock::Fruit(120)),
    ("melon_pop", Unlock::Fruit(160)),
    ("toffee_apple", Unlock::Fruit(200)),
    ("gummy_bear", Unlock::Fruit(250)),
    ("cotton_candy", Unlock::Fruit(300)),
    ("cupcake", Unlock::Fruit(400)),
    ("donut_pop", Unlock::Fruit(500)),
    ("mint_sceptre", Unlock::Boss(BOSSES[0])),
    ("chilli_pop", Unlock::Boss(BOSSES[1])),
    ("bubble_anchor", Unlock::Boss(BOSSES[2])),
    ("witch_broom", Unlock::Boss(BOSSES[3])),
    ("vinyl_pop", Unlock::Boss(BOSSES[4])),
    ("honey_dipper", Unlock::Boss(BOSSES[5])),
    ("spoon", Unlock::Trophy("level_15")),
    ("rock_candy", Unlock::Trophy("perfects_250")),
    ("star_wand", Unlock::Trophy("bosses_10")),
];
