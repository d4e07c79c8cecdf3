//! The game's flags. Phones pass the same ones as launch arguments.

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
