//! The game's text, from Fluent files, in the player's language.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};

use crate::Frame;
use crate::platform::Platform;
use crate::profile::Profile;

pub struct Language {
    pub tag: &'static str,
    pub name: &'static str,
    pub text: &'static str,
}

pub const LANGUAGES: [Language; 4] = [
    Language { tag: "en", name: "English", text: include_str!("../../assets/text/en.ftl") },
    Language { tag: "es", name: "Español", text: include_str!("../../assets/text/es.ftl") },
    Language { tag: "pt", name: "Português", text: include_str!("../../assets/text/pt.ftl") },
    Language { tag: "id", name: "Indonesia", text: include_str!("../../assets/text/id.ftl") },
];

pub fn plugin(app: &mut App) {
    app.insert_non_send(Words::new(&LANGUAGES[0]))
        .add_systems(Update, follow_language.in_set(Frame::Clock));
}

/// The language for a locale such as `pt-BR` or `es_MX.UTF-8`; English if there is none.
pub fn language_for(locale: &str) -> &'static Language {
    let tag = locale.split(['-', '_', '.']).next().unwrap_or_default();
    // Older Android still calls Indonesian `in`.
    let tag = if tag == "in" { "id" } else { tag };
    LANGUAGES
        .iter()
        .find(|language| language.tag.eq_ignore_ascii_case(tag))
        .unwrap_or(&LANGUAGES[0])
}

pub struct Words {
    pub language: &'static Language,
    bundle: FluentBundle<FluentResource>,
    /// Messages without arguments, so that a frame does not format them again.
    plain: RefCell<HashMap<Box<str>, Arc<str>>>,
}

impl Words {
    fn new(language: &'static Language) -> Self {
        let mut bundle = FluentBundle::new(language.tag.parse().into_iter().collect());
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(
            FluentResource::try_new(language.text.to_owned())
                .unwrap_or_else(|(partial, _)| partial),
        );
        Self { language, bundle, plain: default() }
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

fn follow_language(mut words: NonSendMut<Words>, profile: Res<Profile>, platform: Res<Platform>) {
    let language =
        language_for(profile.save.preferences.language.as_ref().unwrap_or(&platform.hello.locale));
    if language.tag != words.language.tag {
        *words = Words::new(language);
    }
}
