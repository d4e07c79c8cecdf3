//! Ad policy: when to load and show, and paying each reward exactly once whatever the SDK does.

use donut_rules::{Micros, SECOND};
use serde::{Deserialize, Serialize};

use crate::config::Config;
use donut_host::links::back_off;
use donut_host::protocol::{AdFormat, Command, Event, Ticket};

const ANSWER_TIMEOUT: Micros = 60 * SECOND;
const OPEN_TIMEOUT: Micros = 5 * SECOND;
/// Time in the foreground after which an ad that never said it closed is taken as closed. On iOS
/// an ad leaves the game in the foreground, so this is far longer than any ad; a touch is quicker.
pub const CLOSE_TIMEOUT: Micros = 600 * SECOND;
/// SDKs may report the reward just after the close.
const REWARD_GRACE: Micros = 2 * SECOND;
/// A touch this soon after asking for an ad is a double tap, not a sign that the ad has gone.
const DOUBLE_TAP: Micros = 2 * SECOND;
const MOST_OWED: usize = 16;
const FORMATS: [AdFormat; 3] = [AdFormat::Rewarded, AdFormat::Interstitial, AdFormat::Banner];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// For the run with this id.
    Continue { run: u64 },
    /// That day's gift over again.
    Gift { day: i64, fruit: u32 },
}

/// What must outlast a launch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DailyCount {
    day: i64,
    interstitials_today: u32,
}

/// How the player's answer lets the SDK run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permission {
    pub personalised: bool,
    pub child: bool,
}

/// Something that is asked for, and asked for again after a failure or a silence.
#[derive(Clone, Copy, Debug, Default)]
struct Retried {
    done: bool,
    ask_at: Micros,
    failures: u32,
}

impl Retried {
    fn is_due(&mut self, now: Micros) -> bool {
        let due = !self.done && now >= self.ask_at;
        if due {
            self.ask_at = now + ANSWER_TIMEOUT;
        }
        due
    }

    fn failed(&mut self, now: Micros) {
        let failures = self.failures + 1;
        *self = Self { done: false, ask_at: now + back_off(failures, 2, 128) * SECOND, failures };
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Asked,
    Open,
    Closed,
}

#[derive(Clone, Copy, Debug)]
struct Showing {
    ticket: Ticket,
    format: AdFormat,
    phase: Phase,
    /// Time in this phase with the game in the foreground.
    waited: Micros,
    earned: Option<Reward>,
}

#[derive(Debug, Default)]
pub struct AdPolicy {
    /// For the shim; the caller takes them.
    pub commands: Vec<Command>,
    /// Earned and not yet paid; the caller takes them.
    pub rewards: Vec<Reward>,
    now: Micros,
    permission: Option<Permission>,
    sdk: Retried,
    loads: [Retried; 3],
    enabled: [bool; 3],
    banner_shown: bool,
    showing: Option<Showing>,
    /// Rewarded ads that have been shown and have not paid.
    owed: Vec<(Ticket, Reward)>,
    tickets: Ticket,
    /// An ad that was given up on before it opened, in case it opens after all.
    overdue: Option<Showing>,
    last_full_screen: Option<Micros>,
    runs_since_interstitial: u32,
}

impl AdPolicy {
    /// Call once a frame. With no `permission`, nothing starts.
    pub fn tick(
        &mut self,
        now: Micros,
        foreground: bool,
        permission: Option<Permission>,
        config: &Config,
        wants_banner: bool,
    ) {
        // The first frame after a suspension is long, and the ad's callbacks are still to come.
        let elapsed = (now - std::mem::replace(&mut self.now, now)).min(SECOND);
        let permission = permission.filter(|_| config.ads_enabled);
        if permission.is_some() && std::mem::replace(&mut self.permission, permission) != permission
        {
            // An ad loaded under the old answer must not be shown under the new one.
            (self.sdk, self.loads) = Default::default();
        }
        self.enabled =
            [config.rewarded_enabled, config.interstitial_enabled, config.banner_enabled]
                .map(|on| on && permission.is_some());
        if let Some(Permission { personalised, child }) =
            permission.filter(|_| self.sdk.is_due(now))
        {
            self.commands.push(Command::AdsStart { personalised, child });
        }
        for format in FORMATS {
            if self.sdk.done
                && self.enabled[format as usize]
                && self.showing.is_none()
                && self.loads[format as usize].is_due(now)
            {
                self.commands.push(Command::AdLoad { format });
            }
        }
        let shown = wants_banner && self.is_loaded(AdFormat::Banner);
        if std::mem::replace(&mut self.banner_shown, shown) != shown {
            self.commands.push(Command::Banner { shown });
        }
        let Some(showing) = self.showing.as_mut().filter(|_| foreground) else { return };
        showing.waited += elapsed;
        let patience = match showing.phase {
            Phase::Asked => OPEN_TIMEOUT,
            Phase::Open => CLOSE_TIMEOUT,
            Phase::Closed => REWARD_GRACE,
        };
        if showing.waited >= patience {
            self.finish();
        }
    }

    fn is_loaded(&self, format: AdFormat) -> bool {
        self.sdk.done && self.enabled[format as usize] && self.loads[format as usize].done
    }

    pub fn can_reward(&self) -> bool {
        self.showing.is_none() && self.is_loaded(AdFormat::Rewarded)
    }

    /// While true, the game is silent and waits.
    pub fn is_showing(&self) -> bool {
        self.showing.is_some()
    }

    /// The format of the ad that is showing under `ticket`.
    pub fn format_of(&self, ticket: Ticket) -> Option<AdFormat> {
        self.showing
            .or(self.overdue)
            .filter(|showing| showing.ticket == ticket)
            .map(|showing| showing.format)
    }

    /// Does nothing, and says so, if no ad is loaded or one is already showing.
    pub fn show_rewarded(&mut self, reward: Reward) -> bool {
        if !self.can_reward() {
            return false;
        }
        self.show(AdFormat::Rewarded);
        self.owed.push((self.tickets, reward));
        self.owed.drain(..self.owed.len().saturating_sub(MOST_OWED));
        true
    }

    /// The only way to an interstitial. Call it as a run ends, never after Play or Retry.
    pub fn run_ended(
        &mut self,
        config: &Config,
        seconds_played: u32,
        today: i64,
        count: &mut DailyCount,
    ) {
        self.runs_since_interstitial += 1;
        // Yesterday can be a flight west. Any earlier day means that the clock was wrong.
        if today > count.day || today < count.day - 1 {
            *count = DailyCount { day: today, interstitials_today: 0 };
        }
        // Launch counts as an ad, so that none comes straight after it.
        let quiet = self.now - self.last_full_screen.unwrap_or(0);
        if self.showing.is_none()
            && self.is_loaded(AdFormat::Interstitial)
            && seconds_played >= config.ads_grace_minutes * 60
            && quiet >= Micros::from(config.interstitial_min_seconds) * SECOND
            && self.runs_since_interstitial >= config.interstitial_min_runs
            && count.interstitials_today < config.interstitial_daily_cap
        {
            count.interstitials_today += 1;
            self.runs_since_interstitial = 0;
            self.show(AdFormat::Interstitial);
        }
    }

    fn show(&mut self, format: AdFormat) {
        self.tickets += 1;
        self.loads[format as usize] = Retried::default();
        self.showing = Some(Showing {
            ticket: self.tickets,
            format,
            phase: Phase::Asked,
            waited: 0,
            earned: None,
        });
        self.commands.push(Command::AdShow { format, ticket: self.tickets });
    }

    /// A touch reached the game, so no ad is covering it.
    pub fn touched(&mut self) {
        if self.showing.is_some_and(|showing| showing.waited >= DOUBLE_TAP) {
            self.finish();
        }
    }

    fn finish(&mut self) {
        let Some(showing) = self.showing.take() else { return };
        self.rewards.extend(showing.earned);
        self.overdue =
            (showing.phase == Phase::Asked).then_some(Showing { earned: None, ..showing });
        self.last_full_screen = Some(self.now);
    }

    pub fn hear(&mut self, event: &Event) {
        let current = |ticket: Ticket| move |showing: &&mut Showing| showing.ticket == ticket;
        match *event {
            Event::AdsReady => self.sdk = Retried { done: true, ..Retried::default() },
            Event::AdsFailed { .. } => self.sdk.failed(self.now),
            Event::AdLoaded { format } => {
                self.loads[format as usize] = Retried { done: true, ..Retried::default() }
            }
            Event::AdLoadFailed { format, .. } => self.loads[format as usize].failed(self.now),
            Event::AdOpened { ticket } => {
                self.showing =
                    self.showing.or(self.overdue.take_if(|overdue| overdue.ticket == ticket));
                if let Some(showing) = self
                    .showing
                    .as_mut()
                    .filter(current(ticket))
                    .filter(|showing| showing.phase == Phase::Asked)
                {
                    (showing.phase, showing.waited) = (Phase::Open, 0);
                }
            }
            Event::AdRewarded { ticket } => {
                let reward = self
                    .owed
                    .extract_if(.., |(owed, _)| *owed == ticket)
                    .next()
                    .map(|(_, reward)| reward);
                // A run cannot go on under an ad, but fruit is safer paid at once.
                let must_wait = matches!(reward, Some(Reward::Continue { .. }));
                match self.showing.as_mut().filter(current(ticket)).filter(|_| must_wait) {
                    Some(showing) => showing.earned = showing.earned.or(reward),
                    None => self.rewards.extend(reward),
                }
            }
            Event::AdClosed { ticket } | Event::AdShowFailed { ticket, .. } => {
                if matches!(event, Event::AdShowFailed { .. }) {
                    self.owed.retain(|(owed, _)| *owed != ticket);
                }
                self.overdue.take_if(|overdue| overdue.ticket == ticket);
                if let Some(showing) = self
                    .showing
                    .as_mut()
                    .filter(current(ticket))
                    .filter(|showing| showing.phase != Phase::Closed)
                {
                    (showing.phase, showing.waited) = (Phase::Closed, 0);
                }
            }
            _ => {}
        }
        let settled = |showing: Showing| {
            showing.phase == Phase::Closed
                && self.owed.iter().all(|(owed, _)| *owed != showing.ticket)
        };
        if self.showing.is_some_and(settled) {
            self.finish();
        }
    }
}
