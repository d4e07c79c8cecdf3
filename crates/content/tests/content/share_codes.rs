use donut_content::Library;
use donut_content::share_code::{CodeError, decode, encode};
use donut_rules::Settings;
use donut_rules::modes::time_attack::TICK;
use proptest::prelude::*;

#[test]
fn a_code_from_elsewhere_says_why_it_cannot_be_raced() {
    let (settings, levels) = (Settings::default(), Library::shipped().levels());
    let code = encode([0, 4_000], settings, &levels);
    assert_eq!(decode("hello", settings, &levels), Err(CodeError::NotACode));
    assert_eq!(
        decode(&code, Settings { flight: 1, ..settings }, &levels),
        Err(CodeError::OtherRules)
    );
    assert_eq!(decode(&code, settings, &levels[1..].into()), Err(CodeError::OtherLevels));
    assert!(decode(&code, Settings { challenge_levels: 3, ..settings }, &levels).is_ok());
}

#[test]
fn a_code_survives_a_message_and_any_damage_is_noticed() {
    let (settings, levels) = (Settings::default(), Library::shipped().levels());
    proptest!(crate::seeded(), |(mut ticks in proptest::collection::vec(0..15_000_i64, 0..90), place: proptest::sample::Index)| {
        ticks.sort_unstable();
        let taps: Vec<_> = ticks.iter().map(|tick| tick * TICK).collect();
        let code = encode(taps.clone(), settings, &levels);
        prop_assert!(code.len() < 230);
        let (before, after) = code.split_at(7 + place.index(code.len() - 8));
        prop_assert_eq!(decode(&format!("Beat this! {before}\r\n {after} Sent from my phone"), settings, &levels), Ok(taps));
        let wrong = if after.starts_with('A') { 'Q' } else { 'A' };
        prop_assert_eq!(decode(&format!("{before}{wrong}{}", &after[1..]), settings, &levels), Err(CodeError::Damaged));
        prop_assert_eq!(decode(before, settings, &levels), Err(CodeError::Damaged));
    });
}
