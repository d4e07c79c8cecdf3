//! Each reader, and then what the game does with whatever it accepts. `./dev fuzz` runs it.

#![no_main]

use std::sync::{Arc, LazyLock};

use donut_content::check::unfairness;
use donut_content::draft::Draft;
use donut_content::level_row::{self, COLUMNS, LevelRow};
use donut_content::listen::Analysis;
use donut_content::replay_file::ReplayFile;
use donut_content::sheet::write_row;
use donut_content::song::Song;
use donut_content::source::Blob;
use donut_content::{Content, Library};
use donut_liveops::config::document;
use donut_liveops::config::resolve::{Install, Resolved};
use donut_rules::Settings;
use donut_rules::bot::Skill;
use donut_rules::chart::Chart;
use donut_rules::difficulty::wins;

type Reader = fn(&[u8]) -> Option<()>;

static SHIPPED: LazyLock<Library> = LazyLock::new(Library::shipped);
static READER: LazyLock<Reader> = LazyLock::new(|| match std::env::var("DONUT_FUZZ").as_deref() {
    Ok("chart") => chart,
    Ok("sheet") => sheet,
    Ok("config") => config,
    Ok("song") => song,
    Ok("replay") => replay,
    _ => panic!("set DONUT_FUZZ to chart, sheet, config, song or replay"),
});

libfuzzer_sys::fuzz_target!(|bytes| {
    READER(bytes);
});

fn first_level() -> Content {
    SHIPPED.contents()[0].clone()
}

fn play(content: &Content, settings: Settings) {
    unfairness(content, settings);
    wins(&content.level, settings, Skill::Novice, 1);
}

fn chart(bytes: &[u8]) -> Option<()> {
    let (chart, Content { row, song, .. }) = (Chart::parse(bytes).ok()?, first_level());
    assert!(chart.notes.is_sorted());
    play(&Content::new(row, song, Arc::new(chart)), Settings::default());
    Some(())
}

fn sheet(bytes: &[u8]) -> Option<()> {
    let row = level_row::parse(bytes).ok()?.swap_remove(0).ok()?;
    for separator in *b",\t" {
        let copied = write_row(&COLUMNS, separator) + &row.to_line(separator);
        let pasted = level_row::parse(copied.as_bytes());
        assert_eq!(pasted, Ok(vec![Ok(LevelRow { row: 2, ..row.clone() })]));
    }
    let Content { song, chart, .. } = first_level();
    play(&Content::new(row, song, chart), Settings::default());
    Some(())
}

fn config(bytes: &[u8]) -> Option<()> {
    let sheet = document::parse(bytes).ok()?;
    let resolved = Resolved::new(&sheet, &Install::here("fuzz"), &Resolved::default());
    play(&first_level(), resolved.config().settings());
    Some(())
}

fn song(bytes: &[u8]) -> Option<()> {
    let path = std::env::temp_dir().join(format!("donut-fuzz-{}", std::process::id()));
    std::fs::write(&path, bytes).expect("the temporary folder is writable");
    let heard = Song::open(Blob::File(donut_host::native::host().storage, path.clone()))
        .and_then(|song| Analysis::of(&song));
    std::fs::remove_file(path).ok();
    let draft = Draft::of(&heard.ok()?).ok()?;
    Chart::parse(&draft.to_midi()).expect("a draft is a chart");
    Some(())
}

fn replay(bytes: &[u8]) -> Option<()> {
    let levels = SHIPPED.levels();
    ReplayFile::parse(bytes).ok()?.replay(&levels).ok()?.play(levels);
    Some(())
}
