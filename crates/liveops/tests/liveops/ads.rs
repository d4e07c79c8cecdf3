use donut_host::protocol::{AdFormat, Command, Event};
use donut_liveops::ads::{AdPolicy, CLOSE_TIMEOUT, DailyCount, Permission, Reward};
use donut_liveops::config::Config;
use donut_rules::random::{Random, Stream};
use donut_rules::{MILLI, Micros, SECOND};

const PERMISSION: Option<Permission> = Some(Permission { personalised: false, child: false });

struct Rig<'a> {
    ads: AdPolicy,
    now: Micros,
    config: &'a Config,
}

impl<'a> Rig<'a> {
    fn loaded(config: &'a Config) -> Self {
        let mut rig = Self { ads: AdPolicy::default(), now: 0, config };
        rig.wait(MILLI, true);
        rig.ads.hear(&Event::AdsReady);
        rig.fill();
        rig
    }

    fn fill(&mut self) {
        [AdFormat::Rewarded, AdFormat::Interstitial]
            .into_iter()
            .for_each(|format| self.ads.hear(&Event::AdLoaded { format }));
    }

    fn wait(&mut self, time: Micros, foreground: bool) {
        let end = self.now + time;
        while self.now < end {
            self.now = end.min(self.now + SECOND);
            self.ads.tick(self.now, foreground, PERMISSION, self.config, false);
        }
    }
}

#[test]
fn in_any_order_no_reward_is_doubled_unearned_or_lost_and_nobody_is_stuck() {
    let (config, mut random) = (Config::default(), Random::new(6, Stream::Bot));
    for ordering in 0..100_000 {
        // For each ticket: whether the SDK said that it was earned, and that it failed to show.
        let (mut rig, mut tickets) = (Rig::loaded(&config), Vec::<(bool, bool)>::new());
        for _ in 0..random.below(20) {
            let ticket = 1 + random.below(3) as u32;
            match random.below(10) {
                0..2 => {
                    let was_showing = rig.ads.is_showing();
                    if rig.ads.show_rewarded(Reward::Continue { run: tickets.len() as u64 }) {
                        assert!(!was_showing, "a double tap shows one ad");
                        tickets.push((false, false));
                    }
                }
                2 => rig.ads.hear(&Event::AdOpened { ticket }),
                3 => rig.ads.hear(&Event::AdClosed { ticket }),
                4 | 5 => {
                    rig.ads.hear(&Event::AdRewarded { ticket });
                    tickets
                        .get_mut(ticket as usize - 1)
                        .into_iter()
                        .for_each(|(earned, failed)| *earned |= !*failed);
                }
                6 => {
                    rig.ads.hear(&Event::AdShowFailed { ticket, reason: String::new() });
                    tickets
                        .get_mut(ticket as usize - 1)
                        .into_iter()
                        .for_each(|(_, failed)| *failed = true);
                }
                7 => rig.fill(),
                8 => rig.ads.touched(),
                _ => rig.wait(
                    [100 * MILLI, 3 * SECOND, 7 * SECOND][random.below(3)],
                    random.below(3) > 0,
                ),
            }
        }
        rig.wait(CLOSE_TIMEOUT, true);
        assert!(!rig.ads.is_showing(), "ordering {ordering} is a dead end");
        let paid = |run| {
            rig.ads.rewards.iter().filter(|reward| **reward == Reward::Continue { run }).count()
        };
        assert!(
            (0..).zip(&tickets).all(|(run, (earned, _))| paid(run) == usize::from(*earned)),
            "ordering {ordering}"
        );
    }
}

#[test]
fn a_reward_waits_for_the_close_and_the_close_waits_briefly_for_a_reward() {
    let config = Config::default();
    for order in [
        [Event::AdRewarded { ticket: 1 }, Event::AdClosed { ticket: 1 }],
        [Event::AdClosed { ticket: 1 }, Event::AdRewarded { ticket: 1 }],
    ] {
        let mut rig = Rig::loaded(&config);
        rig.ads.show_rewarded(Reward::Continue { run: 5 });
        rig.ads.hear(&Event::AdOpened { ticket: 1 });
        rig.ads.hear(&order[0]);
        rig.wait(SECOND, true);
        assert!(rig.ads.is_showing() && rig.ads.rewards.is_empty());
        rig.ads.hear(&order[1]);
        assert!(!rig.ads.is_showing() && rig.ads.rewards == [Reward::Continue { run: 5 }]);
    }
}

#[test]
fn nothing_starts_without_permission_and_loads_back_off() {
    let (config, mut ads, mut asked) = (Config::default(), AdPolicy::default(), Vec::new());
    ads.tick(0, true, None, &config, true);
    ads.tick(0, true, PERMISSION, &Config { ads_enabled: false, ..Config::default() }, true);
    assert_eq!(ads.commands, []);
    ads.tick(0, true, PERMISSION, &config, false);
    ads.hear(&Event::AdsReady);
    for second in 0..70 {
        ads.tick(second * SECOND, true, PERMISSION, &config, false);
        if std::mem::take(&mut ads.commands)
            .contains(&Command::AdLoad { format: AdFormat::Rewarded })
        {
            asked.push(second);
            ads.hear(&Event::AdLoadFailed { format: AdFormat::Rewarded, reason: String::new() });
        }
    }
    assert_eq!(asked, [0, 2, 6, 14, 30, 62]);
}

#[test]
fn a_changed_answer_drops_the_ads_loaded_under_the_old_one() {
    let config = Config::default();
    let mut rig = Rig::loaded(&config);
    rig.ads.tick(
        rig.now,
        true,
        Some(Permission { personalised: true, child: false }),
        &config,
        false,
    );
    rig.ads.hear(&Event::AdsReady);
    assert!(!rig.ads.can_reward());
}

#[test]
fn interstitials_keep_to_every_cap() {
    // The runs, of 50 s each, after which one is shown. A rewarded ad is watched in run 9.
    let shown = |config: Config, played_before: u32| {
        let (mut rig, mut ledger) = (Rig::loaded(&config), DailyCount::default());
        let shows = |&run: &u32| {
            rig.fill();
            rig.wait(50 * SECOND, true);
            if run == 9 {
                rig.ads.show_rewarded(Reward::Gift { day: 0, fruit: 1 });
                rig.wait(6 * SECOND, true);
            }
            rig.ads.run_ended(&config, played_before + 50 * run, 0, &mut ledger);
            let is_showing = rig.ads.is_showing();
            rig.wait(6 * SECOND, true);
            is_showing
        };
        (1..=16).filter(shows).collect::<Vec<_>>()
    };
    let usual = Config::default;
    assert_eq!(shown(usual(), 0), [6, 12, 15]);
    assert_eq!(
        shown(Config { interstitial_min_runs: 1, interstitial_min_seconds: 60, ..usual() }, 999)
            [..3],
        [2, 4, 6]
    );
    assert_eq!(shown(Config { interstitial_daily_cap: 1, ..usual() }, 999), [3]);
    assert_eq!(shown(Config { interstitial_enabled: false, ..usual() }, 999), [0; 0]);
}

#[test]
fn the_daily_count_starts_again_after_a_wrong_clock_but_not_after_a_flight_west() {
    let config = Config {
        interstitial_daily_cap: 1,
        interstitial_min_runs: 1,
        interstitial_min_seconds: 30,
        ..Config::default()
    };
    let mut rig = Rig::loaded(&config);
    let mut count = DailyCount::default();
    let shown = [20_365, 20_365, 20_000, 20_000, 20_001, 20_000].map(|today| {
        rig.fill();
        rig.wait(50 * SECOND, true);
        rig.ads.run_ended(&config, 999, today, &mut count);
        let is_showing = rig.ads.is_showing();
        rig.wait(6 * SECOND, true);
        is_showing
    });
    assert_eq!(shown, [true, false, true, false, true, false]);
}
