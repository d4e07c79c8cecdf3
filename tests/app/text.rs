//! The Fluent files.

use donut_engine::words::language_for;
use donut_liveops::config::value::FONT_EXTRAS;
use fluent_bundle::FluentResource;
use hit_the_donut::look::LANGUAGES;
use hit_the_donut::look::art::FONT_TEXT;

fn ids(text: &str) -> Vec<&str> {
    let messages = text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_lowercase()));
    messages.filter_map(|line| line.split(' ').next()).collect()
}

#[test]
fn every_language_parses_has_every_message_and_needs_no_missing_letter() {
    for language in &LANGUAGES {
        assert!(FluentResource::try_new(language.text.to_owned()).is_ok(), "{}", language.name);
        assert_eq!(ids(language.text), ids(LANGUAGES[0].text));
        for letter in
            language.text.chars().chain(FONT_EXTRAS.chars()).filter(|&letter| letter != '\n')
        {
            assert!(FONT_TEXT.glyphs.iter().any(|glyph| glyph.letter == letter), "{letter}");
        }
    }
}

#[test]
fn the_language_follows_the_system() {
    let tags = ["pt-BR", "es_MX.UTF-8", "in-ID", "id", "fr-FR", ""]
        .map(|locale| language_for(&LANGUAGES, locale).tag);
    assert_eq!(tags, ["pt", "es", "id", "id", "en", "en"]);
}
