//! The game's flags. Phones pass the same ones as launch arguments.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

use bevy::prelude::*;
use clap::Parser;
use donut_rules::ModeKind;

/// Throw candy into a donut that spins to the music.
#[derive(Parser, Resource, Clone, Debug, Default)]
#[command(name = "hit-the-donut", version)]
pub struct Options {
    /// Keep the save, replays and downloads here
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// Make every random choice repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// The window's size, such as 360x640
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// Where remote config comes from
    #[arg(long, value_name = "URL_OR_FILE")]
    pub config: Option<String>,
    /// Go straight into endless, challenge, daily, practice, race, party or time_attack
    #[arg(long, value_name = "MODE", value_parser = mode)]
    pub play: Option<ModeKind>,
    /// Race the ghost in a friend's Time Attack code or link
    #[arg(long, value_name = "CODE")]
    pub ghost: Option<String>,
    /// Play the playable ad, which keeps nothing
    #[arg(long, conflicts_with = "smoke")]
    pub playable: bool,
    /// Let a bot play and retry; it earns nothing
    #[arg(long)]
    pub autoplay: bool,
    /// Run a smoke scenario on a scratch save, and exit 0 only if it passes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    pub smoke: Option<u8>,
    /// Write the smoke report here as JSON, and beside it as JUnit XML
    #[arg(long, value_name = "FILE", requires = "smoke")]
    pub report: Option<PathBuf>,
    /// Save a picture of each screen that a smoke scenario visits
    #[arg(long, value_name = "DIR", requires = "smoke")]
    pub shots: Option<PathBuf>,
    /// How long smoke scenario 8 goes on
    #[arg(long, value_name = "N", requires = "smoke")]
    pub seconds: Option<u32>,
    /// Break a smoke scenario on purpose, to prove that its report fails
    #[arg(long, value_name = "FAULT", requires = "smoke")]
    pub inject: Option<Fault>,
    /// Use this locale instead of the system's, such as es or pt-BR
    #[arg(long, value_name = "TAG")]
    pub locale: Option<String>,
    /// GM commands to run at launch, separated by semicolons
    #[cfg(feature = "adhoc")]
    #[arg(long, value_name = "SCRIPT")]
    pub gm: Option<String>,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Panic,
    Hang,
    Blank,
}

impl Options {
    /// A phone has nowhere to print a mistake, so it logs it and starts normally.
    pub fn from_launch(arguments: &[String]) -> Self {
        let program = std::iter::once("hit-the-donut");
        Self::try_parse_from(program.chain(arguments.iter().map(String::as_str)))
            .inspect_err(|error| log::warn!("launch arguments ignored: {error}"))
            .unwrap_or_default()
    }
}

/// The flags in a page's query. A stranger can send any link, so off this machine only those
/// that can do no harm count.
pub fn flags_in_link(link: &str) -> Vec<String> {
    const HARMLESS: [&str; 4] = ["play", "autoplay", "locale", "ghost"];
    const LOCAL: [&str; 5] = ["smoke", "seconds", "inject", "seed", "config"];
    let Ok(link) = url::Url::parse(link) else { return Vec::new() };
    let is_local = donut_host::links::is_loopback(&link);
    let flag = |(name, value): (Cow<str>, Cow<str>)| {
        let flag =
            if name == "autoplay" { "--autoplay".to_owned() } else { format!("--{name}={value}") };
        // One that is wrong must not spoil the rest.
        let is_wanted = HARMLESS.contains(&&*name) && Options::try_parse_from(["", &flag]).is_ok();
        (is_wanted || is_local && LOCAL.contains(&&*name)).then_some(flag)
    };
    link.query_pairs().collect::<BTreeMap<_, _>>().into_iter().filter_map(flag).collect()
}

pub(crate) fn size(text: &str) -> Result<UVec2, &'static str> {
    let side = |side: &str| side.parse().ok().filter(|side| (120..=4_096).contains(side));
    let size = text
        .split_once(['x', 'X'])
        .and_then(|(width, height)| Some(uvec2(side(width)?, side(height)?)));
    size.ok_or("give a width and height from 120 to 4096, such as 360x640")
}

fn mode(text: &str) -> Result<ModeKind, String> {
    let names = ModeKind::ALL.iter().map(|mode| mode.name()).collect::<Vec<_>>().join(", ");
    donut_content::sheet::plain_name(text).parse().map_err(|_| format!("the modes are {names}"))
}

#[test]
fn a_strangers_link_sets_only_harmless_flags() {
    let query = "?play=race&play=race&autoplay&config=https://a.example&smoke=1&gm=reset-save&data-dir=x&ghost=--smoke+1&utm_source=x";
    let options = |host| Options::from_launch(&flags_in_link(&format!("https://{host}/{query}")));
    for host in ["example.com", "localhost.example.com", "192.168.1.2"] {
        let Options { play, autoplay, ghost, config, smoke, data_dir, .. } = options(host);
        assert_eq!(
            (play, autoplay, ghost.as_deref()),
            (Some(ModeKind::Race), true, Some("--smoke 1"))
        );
        assert_eq!((config, smoke, data_dir), (None, None, None));
    }
    assert_eq!(options("127.0.0.1:8080").smoke, Some(1));
}
