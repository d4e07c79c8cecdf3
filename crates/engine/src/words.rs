//! Text, from Fluent files, in the player's language.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use unic_langid::LanguageIdentifier;

use crate::frame::Frame;
use crate::shim::Platform;

pub struct Language {
    pub tag: &'static str,
    pub name: &'static str,
    pub text: &'static str,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, follow_language.in_set(Frame::Clock));
}

/// The one of `languages` for a locale such as `pt-BR` or `es_MX.UTF-8`; the first if none fits.
pub fn language_for(languages: &'static [Language], locale: &str) -> &'static Language {
    let parse = |tag: &str| tag.parse::<LanguageIdentifier>().unwrap_or_default();
    let mut wanted = parse(locale.split(['.', '@']).next().unwrap_or_default());
    // Older Android still calls Indonesian `in`.
    if wanted.language == "in" {
        wanted = parse("id");
    }
    let offered: Vec<_> = languages.iter().map(|language| parse(language.tag)).collect();
    let best =
        negotiate_languages(&[wanted], &offered, offered.first(), NegotiationStrategy::Lookup);
    &languages[offered.iter().position(|language| best.first() == Some(&language)).unwrap_or(0)]
}

pub struct Words {
    pub language: &'static Language,
    /// The player's choice. None follows the system.
    pub chosen: Option<String>,
    languages: &'static [Language],
    /// What `language` was chosen for.
    locale: String,
    bundle: FluentBundle<FluentResource>,
    /// Messages without arguments, so that a frame does not format them again.
    plain: RefCell<HashMap<Box<str>, Arc<str>>>,
}

fn bundle_for(language: &Language) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(language.tag.parse().into_iter().collect());
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(
        FluentResource::try_new(language.text.to_owned()).unwrap_or_else(|(partial, _)| partial),
    );
    bundle
}

impl Words {
    pub(crate) fn new(languages: &'static [Language]) -> Self {
        let language = &languages[0];
        Self {
            language,
            chosen: None,
            languages,
            locale: String::new(),
            bundle: bundle_for(language),
            plain: default(),
        }
    }

    pub fn get(&self, id: &str) -> Arc<str> {
        let known = self.plain.borrow().get(id).cloned();
        known.unwrap_or_else(|| {
            self.plain.borrow_mut().entry(id.into()).or_insert(self.format(id, None)).clone()
        })
    }

    /// The name of one of a kind of thing: `candy-fork`, `mode-race`.
    pub fn name(&self, kind: &str, id: &str) -> Arc<str> {
        self.get(&format!("{kind}-{id}"))
    }

    /// A message with one argument, `$n`.
    pub fn with<'a>(&self, id: &str, n: impl Into<FluentValue<'a>>) -> Arc<str> {
        self.format(id, Some(&FluentArgs::from_iter([("n", n.into())])))
    }

    fn format(&self, id: &str, arguments: Option<&FluentArgs>) -> Arc<str> {
        match self.bundle.get_message(id).and_then(|message| message.value()) {
            Some(pattern) => self.bundle.format_pattern(pattern, arguments, &mut Vec::new()).into(),
            // The font lacks this mark, so the check for unreadable text finds a missing message.
            None => format!("{}{id}", char::REPLACEMENT_CHARACTER).into(),
        }
    }
}

fn follow_language(mut words: NonSendMut<Words>, platform: Res<Platform>) {
    let words = &mut *words;
    let locale = words.chosen.as_ref().unwrap_or(&platform.hello.locale);
    if *locale == words.locale {
        return;
    }
    words.locale.clone_from(locale);
    let language = language_for(words.languages, locale);
    if language.tag != words.language.tag {
        words.language = language;
        words.bundle = bundle_for(language);
        words.plain.take();
    }
}
