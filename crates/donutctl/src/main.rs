//! The command line for product owners and the content team.

mod chart;
mod config;
mod events;
mod levels;
mod replay;
mod report;
mod serve;
mod song;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use donut_content::cache::Cache;
use donut_content::library::read_rows;
use donut_content::source::{Place, SHEET};
use report::Report;

/// Checks Hit The Donut's charts, songs, levels, replays and config. Exits 1 when it finds a problem.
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
    #[command(args_conflicts_with_subcommands = true, arg_required_else_help = true)]
    Chart {
        file: Option<PathBuf>,
        #[command(subcommand)]
        draft: Option<Chart>,
    },
    /// Work with remote config
    #[command(subcommand)]
    Config(Config),
    /// Host a folder on this machine, to try a config or a level sheet
    Serve {
        dir: PathBuf,
        /// 0 takes any free port
        #[arg(long, default_value_t = 8080)]
        port: u16,
    },
    /// Sum an events.jsonl: the level funnel, continue rate and ads per run, by experiment
    Report { events: PathBuf },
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

#[derive(Subcommand)]
enum Chart {
    /// Find a song's tempo, beats and energy, and write a first chart for it
    Draft {
        song: PathBuf,
        #[arg(short, long, value_name = "CHART.mid")]
        output: PathBuf,
        /// Replace the chart if it exists
        #[arg(long)]
        force: bool,
    },
}

#[derive(Subcommand)]
enum Config {
    /// Show what one install would get, and name every mistake
    Check {
        #[arg(value_name = "URL_OR_FILE")]
        source: String,
        #[command(flatten)]
        audience: config::Audience,
    },
    /// Write a starter sheet with every key at its default
    Template {
        /// [default: print it]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// List what changes, and what bots say it does to win rate and run length
    Diff {
        old: String,
        new: String,
        #[command(flatten)]
        audience: config::Audience,
    },
}

/// Always asks the server, so that a check never passes on an old copy.
fn downloads() -> Cache {
    let folders = directories::ProjectDirs::from("", "", "donutctl");
    Cache::open(
        &donut_host::native::host(),
        &folders.map_or_else(|| ".donutctl".into(), |folders| folders.cache_dir().to_owned()),
    )
}

/// Downloads the sheet at `place` and every file that it names.
fn fetched(place: &Place) -> Cache {
    let mut cache = downloads();
    donut_host::native::block_on(async {
        cache.fetch(place, SHEET).await;
        for row in read_rows(place, &cache).unwrap_or_default().iter().flatten() {
            cache.fetch_row(row, place).await;
        }
    });
    cache
}

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // Left to itself, clap exits 0 even when the help could not be written.
        Err(message) => {
            return match message.print() {
                Ok(()) => ExitCode::from(message.exit_code() as u8),
                Err(error) => {
                    eprintln!("cannot write the output: {error}");
                    ExitCode::FAILURE
                }
            };
        }
    };
    let report = match arguments.command {
        Command::Chart { draft: Some(Chart::Draft { song, output, force }), .. } => {
            song::draft(&song, &output, force)
        }
        Command::Chart { file, .. } => Ok(chart::list(&file.unwrap_or_default())),
        Command::Song { file } => song::describe(&file),
        Command::Levels(Levels::Check { sheet }) => Ok(levels::check(sheet.as_deref())),
        Command::Replay { file, levels } => Ok(replay::check(&file, levels.as_deref())),
        Command::Config(Config::Check { source, audience }) => {
            Ok(config::check(&source, &audience))
        }
        Command::Config(Config::Template { output }) => config::template(output.as_deref()),
        Command::Config(Config::Diff { old, new, audience }) => config::diff(&old, &new, &audience),
        Command::Serve { dir, port } => serve::serve(&dir, port, arguments.json),
        Command::Report { events } => events::summarise(&events),
    };
    report.unwrap_or_else(|problem| Report::default().failing(problem)).print(arguments.json)
}
