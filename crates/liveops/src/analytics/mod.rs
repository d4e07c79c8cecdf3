//! Analytics: nothing is stored or sent without the player's consent.

mod events;
pub mod funnel;
pub mod posthog;
mod sinks;

pub use events::{Entry, PLAN, Properties, STANDARD_EVENTS, Tracked};
pub use sinks::Sinks;

use donut_host::fresh_id;
use donut_host::protocol::Command;

/// Events made before the player has answered wait in memory, up to this many.
const MOST_HELD: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub enum Consent {
    Unanswered,
    /// Also erases the log, which has the id in it.
    Declined,
    /// In the config.
    SwitchedOff,
    /// A child-directed build has no id, so its events cannot be tied together.
    Given {
        id: Option<String>,
    },
}

pub struct Analytics {
    sinks: Sinks,
    consent: Consent,
    held: Vec<(Tracked, i64)>,
    /// Added to every event for our own sinks: platform, version and experiments.
    pub context: Properties,
    /// For the vendors' shims; the caller takes them.
    pub commands: Vec<Command>,
}

impl Analytics {
    pub fn new(sinks: Sinks) -> Self {
        Self {
            sinks,
            consent: Consent::Unanswered,
            held: Vec::new(),
            context: Properties::new(),
            commands: Vec::new(),
        }
    }

    pub fn set_consent(&mut self, consent: Consent) {
        match (std::mem::replace(&mut self.consent, consent), &self.consent) {
            (old, new) if old == *new => {}
            (_, Consent::Given { id }) => {
                self.commands.push(Command::AnalyticsStart { child: id.is_none() });
                self.sinks.allow();
                std::mem::take(&mut self.held)
                    .into_iter()
                    .for_each(|(event, time)| self.track(event, time));
            }
            (old, _) => {
                self.held.clear();
                self.commands.retain(|command| *command == Command::AnalyticsStop);
                self.commands
                    .extend(matches!(old, Consent::Given { .. }).then_some(Command::AnalyticsStop));
                self.sinks.withdraw(self.consent == Consent::Declined);
            }
        }
    }

    pub fn track(&mut self, event: Tracked, unix_seconds: i64) {
        let id = match &self.consent {
            Consent::Given { id } => id,
            Consent::Unanswered if self.held.len() < MOST_HELD => {
                return self.held.push((event, unix_seconds));
            }
            _ => return,
        };
        let (name, mut properties) = event.describe();
        self.commands.push(match event {
            Tracked::AdRevenue { format, network, usd } => {
                Command::TrackAdRevenue { format, network, usd }
            }
            _ => events::vendor_command(name, &properties),
        });
        properties.extend(self.context.clone());
        let (uuid, timestamp) = (
            fresh_id(),
            jiff::Timestamp::from_second(unix_seconds).unwrap_or_default().to_string(),
        );
        self.sinks.add(Entry {
            distinct_id: id.as_deref().unwrap_or(&uuid).to_owned(),
            uuid,
            event: name.to_owned(),
            timestamp,
            properties,
        });
    }

    /// Returns once every event is on disk, and starts sending them.
    pub fn flush(&self) {
        self.sinks.flush();
    }
}
