//! The bosses that a level sheet can name. An id also names the art and the text.

pub const BOSSES: [&str; 6] =
    ["king_mint", "chilli_fang", "captain_bubblegum", "grape_witch", "dj_liquorice", "queen_honey"];
