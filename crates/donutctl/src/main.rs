//! The command line for product owners and the content team.

mod chart;
mod levels;
mod replay;
mod report;
mod song;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use report::Report;

/// Checks Hit The Donut's charts, songs, levels and replays. Exits 1 when it finds a problem.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Print JSON instead of text
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List a MIDI chart's notes and what each does
    Chart { file: PathBuf },
    /// Decode a song as the game does and describe it
    Song { file: PathBuf },
    /// Work with level sheets
    #[command(subcommand)]
    Levels(Levels),
    /// Play a recorded run through the rules and check its score
    Replay {
        file: PathBuf,
        /// The level sheet that it was played on [default: the shipped levels]
        #[arg(long, value_name = "SHEET")]
        levels: Option<String>,
    },
}

#[derive(Subcommand)]
enum Levels {
    /// Check every level's files, prove it winnable and measure how hard it is
    Check {
        /// A file, URL or share link [default: the shipped levels]
        sheet: Option<String>,
    },
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let report: Report = match arguments.command {
        Command::Chart { file } => chart::list(&file),
        Command::Song { file } => song::describe(&file),
        Command::Levels(Levels::Check { sheet }) => levels::check(sheet.as_deref()),
        Command::Replay { file, levels } => replay::check(&file, levels.as_deref()),
    };
    report.print(arguments.json)
}
