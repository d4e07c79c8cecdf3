use std::collections::HashSet;

use donut_content::Library;
use donut_content::bosses::BOSSES;
use donut_content::level_row::{LevelRow, parse};
use donut_content::library::menu_theme;
use donut_content::replay_file::ReplayFile;
use donut_content::source::Place;
use donut_rules::bot::{Bot, Skill};
use donut_rules::chart::Action;
use donut_rules::{DEGREE, Game, ModeKind, Plan, SECOND, Settings};
use proptest::prelude::*;

const HEADER: &str = "level,song,audio,chart,candies,speed_low,speed_medium,speed_high,stuck_angles,fruit_angles,fruit_spin,boss";
const ROW: &str = "5,Crème,a.ogg,a.mid,7,80.5,120,200,0 90,-45,yes,king_mint";

fn only_row(sheet: impl AsRef<[u8]>) -> Result<LevelRow, String> {
    let mut rows = parse(sheet.as_ref()).map_err(|problem| problem.to_string())?;
    rows.pop().unwrap().map_err(|problem| problem.to_string())
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let clean = format!("{HEADER}\n{ROW}\n");
    let expected = only_row(&clean).unwrap();
    assert_eq!((expected.speeds[0], &expected.fruits[..]), (80_500, &[315 * DEGREE][..]));
    let utf16 = [0xFEFF]
        .into_iter()
        .chain(clean.replace(',', "\t").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    let saved = [
        (
            format!(
                "\u{feff}sep=;\r\n{}",
                clean.replace(',', ";").replace("80.5", "80,5").replace('\n', "\r\n")
            )
            .into_bytes(),
            3,
        ),
        (
            format!(
                "Spring levels,,\n\n,,\n{}\n\n,,,\n{ROW}",
                HEADER.to_uppercase().replace('_', " ")
            )
            .into_bytes(),
            7,
        ),
        (
            format!(
                "note,{HEADER}\r\r\"a,\nb\",{}",
                ROW.replace("yes", "TRUE").replace("king_mint", "King Mint")
            )
            .into_bytes(),
            3,
        ),
        (clean.replace(',', " , ").replace("0 90", "0°  90°").into_bytes(), 2),
        (utf16, 2),
        (format!("{HEADER}\r\n\r\n{}", expected.to_line(b',')).into_bytes(), 3),
    ];
    for (sheet, row) in saved {
        assert_eq!(
            only_row(&sheet),
            Ok(LevelRow { row, ..expected.clone() }),
            "{}",
            String::from_utf8_lossy(&sheet)
        );
    }
}

#[test]
fn mistakes_are_named_with_their_place() {
    for (from, to, expected) in [
        (",7,", ",many,", "row 2, column candies: \"many\" is not a number"),
        (",7,", ",0,", "row 2, column candies: 0 is not between 1 and 40"),
        ("80.5", "NaN", "row 2, column speed_low: \"NaN\" is not a number"),
        ("0 90", "\"0,90\"", "row 2, column stuck_angles: \"0,90\" could be one angle or several"),
        (
            "king_mint",
            "king_mnit",
            "row 2, column boss: \"king_mnit\" is not a boss; did you mean king_mint?",
        ),
        ("80.5", "80,5", "row 2: \"king_mint\" is past the last column"),
        ("a.ogg", "", "row 2, column audio: this cell is empty"),
        ("candies", "sweets", "no header row has the columns candies"),
        (
            "fruit_angles",
            "fruit_angels",
            "row 1, column fruit_angels: unknown column; did you mean fruit_angles?",
        ),
        ("Crème", "\"Crème", "the file is cut short"),
        ("level,", "<html>", "this is a web page"),
    ] {
        let error = only_row(format!("{HEADER}\n{ROW}\n").replace(from, to)).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    assert_eq!(
        only_row(format!("{HEADER}\n{ROW}\n{ROW}")).unwrap_err(),
        "row 3, column level: level 5 appears twice"
    );
    assert!(
        only_row(format!("{HEADER}\n{}", format!("{ROW}\n").repeat(2_001)))
            .unwrap_err()
            .contains("2,000 rows")
    );
}

#[test]
fn a_copied_row_holds_no_formula_and_reads_back() {
    let row = LevelRow { song: "=1+1".to_owned(), ..only_row(format!("{HEADER}\n{ROW}")).unwrap() };
    assert!(row.to_line(b'\t').starts_with("5\t'=1+1\t"));
    assert_eq!(only_row(format!("{HEADER}\n{}", row.to_line(b','))), Ok(row));
}

#[test]
fn a_sheet_on_the_web_never_names_a_local_file() {
    let sheet = Place::typed("https://example.com/levels/sheet.csv");
    for name in [
        "file:///etc/passwd",
        "/etc/passwd",
        "../../x.ogg",
        "C:\\songs\\x.ogg",
        "songs/../../save.json",
    ] {
        assert!(
            matches!(
                sheet.beside(name, &donut_content::source::ShippedOnly),
                Err(_) | Ok(Place::Web(_))
            ),
            "{name}"
        );
    }
    assert_eq!(
        sheet.beside("songs/menu.ogg", &donut_content::source::ShippedOnly),
        Ok(Place::Shipped("songs/menu.ogg".to_owned()))
    );
}

#[test]
fn thirty_songs_ship_with_a_boss_every_fifth_and_an_early_change_of_spin() {
    let library = Library::shipped();
    let contents = library.contents();
    assert_eq!(contents.iter().map(|content| &content.row.audio).collect::<HashSet<_>>().len(), 30);
    for (number, content) in (1..).zip(contents) {
        assert_eq!(content.row.boss, (number % 5 == 0).then(|| BOSSES[number / 5 - 1]));
        let mut early =
            content.chart.notes.iter().filter(|note| (1..=3 * SECOND).contains(&note.time));
        assert!(early.any(|note| note.action() != Some(Action::Hop)), "level {number}");
    }
    assert!(menu_theme().0.length() >= 15 * SECOND);
}

#[test]
fn skipping_into_a_song_lands_on_the_same_samples() {
    let song = menu_theme().0;
    let mut whole = Vec::new();
    song.scan(|block| whole.extend_from_slice(block)).unwrap();
    let (mut decoder, mut rest) = (song.decoder().unwrap(), Vec::new());
    decoder.skip(300_001);
    while let Some(block) = decoder.next_block().unwrap() {
        rest.extend_from_slice(block);
    }
    assert!(whole.len() as u64 == song.frames && rest == whole[300_001..]);
}

#[test]
fn a_stored_replay_plays_back_on_its_own_levels_only() {
    let levels = Library::shipped().levels();
    let mut run =
        Game::new(Plan::new(ModeKind::Daily, 20_820, 0), Settings::default(), levels.clone());
    Bot::new(Skill::Skilled, 1).play_game(&mut run, 600 * SECOND);
    let stored = ReplayFile::parse(&ReplayFile::new(&run).to_bytes()).unwrap();
    assert_eq!(stored.replay(&levels).unwrap().play(levels.clone()).points(), run.points());
    assert_eq!(stored.replay(&levels[1..]).unwrap_err(), "it was played on other levels");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3_000, ..crate::seeded() })]

    #[test]
    fn a_mangled_sheet_is_refused_or_within_limits(
        edits in proptest::collection::vec((0..160_usize, proptest::sample::select(b",;\"\r\n\t-.0 9e\xff".to_vec())), 1..5),
    ) {
        let mut sheet = format!("{HEADER}\n{ROW}\n").into_bytes();
        for (place, byte) in edits {
            sheet[place] = byte;
        }
        for row in parse(&sheet).into_iter().flatten().flatten() {
            prop_assert!(row.candies >= 1 && row.speeds.iter().all(|speed| (20_000..=720_000).contains(speed)));
            prop_assert!(row.stuck.iter().chain(&row.fruits).all(|angle| (0..360 * DEGREE).contains(angle)));
        }
    }
}

#[test]
fn each_shipped_recording_is_as_long_as_the_build_measured() {
    use donut_content::shipped::Shipped;
    use donut_content::song::Song;
    use donut_host::Storage;

    let storage = std::sync::Arc::new(donut_host::memory::Memory::default());
    let recordings: Vec<_> = Shipped::all().iter().filter(|file| file.length.is_some()).collect();
    assert!(recordings.len() > 30);
    for file in recordings {
        storage.write("a.ogg".as_ref(), file.bytes().unwrap()).unwrap();
        let song =
            Song::open(donut_content::source::Blob::File(storage.clone(), "a.ogg".into())).unwrap();
        assert_eq!(file.length, Some((song.sample_rate, song.frames)), "{}", file.name);
    }
}
