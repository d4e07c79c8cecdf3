//! Songs made or altered with ffmpeg and LAME, which `./dev test` installs.

use std::path::{Path, PathBuf};
use std::process::Command;

use donut_content::Library;
use donut_content::draft::Draft;
use donut_content::listen::Analysis;
use donut_content::song::Song;
use donut_content::source::Blob;
use donut_rules::MILLI;
use donut_rules::chart::Chart;
use tempfile::tempdir;

use crate::donutctl;

fn shipped(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/songs").join(name)
}

fn make(folder: &Path, command: &str) {
    let mut words = command.split(' ');
    let output =
        Command::new(words.next().unwrap()).args(words).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

#[test]
fn a_click_starts_within_a_millisecond_in_all_three_formats() {
    let folder = tempdir().unwrap();
    make(
        folder.path(),
        "ffmpeg -f lavfi -i aevalsrc='between(t,0.5,0.51)*0.8*cos(12566*t)':d=2:s=44100 click.wav",
    );
    make(folder.path(), "ffmpeg -i click.wav -c:a libvorbis click.ogg");
    make(folder.path(), "lame click.wav click.mp3");
    for name in ["click.wav", "click.ogg", "click.mp3"] {
        let (song, mut frames) = (
            Song::open(Blob::File(donut_host::native::host().storage, folder.path().join(name)))
                .unwrap(),
            Vec::new(),
        );
        song.scan(|block| frames.extend_from_slice(block)).unwrap();
        let start = frames.iter().position(|frame| frame[0].abs() > 0.3).unwrap();
        assert!(
            start.abs_diff(22_050) < 44 && frames.len() == 88_200,
            "{name} starts at {start} of {}",
            frames.len()
        );
    }
}

#[test]
fn each_fault_of_a_song_or_chart_is_named_on_its_row() {
    let folder = tempdir().unwrap();
    std::fs::copy(shipped("01_sugar_sunrise.ogg"), folder.path().join("good.ogg")).unwrap();
    std::fs::copy(shipped("01_sugar_sunrise.mid"), folder.path().join("good.bin")).unwrap();
    std::fs::write(folder.path().join("secret.bin"), [0x9C; 400]).unwrap();
    std::fs::write(
        folder.path().join("none.mid"),
        donut_rules::chart::write_chart(&[0, 500_000], &[]),
    )
    .unwrap();
    std::fs::File::create(folder.path().join("huge.wav")).unwrap().set_len(31 << 20).unwrap();
    for command in [
        "ffmpeg -i good.ogg -af adelay=60:all=1 delayed.wav",
        "ffmpeg -i good.ogg -af volume=20dB loud.wav",
        "ffmpeg -i good.ogg -t 4 short.wav",
        "ffmpeg -f lavfi -i aevalsrc=0.8*t/30:d=30:s=8000 ramp.wav",
        "ffmpeg -f lavfi -i anullsrc=r=8000:cl=mono:d=901 -c:a pcm_u8 long.wav",
        "lame -t short.wav untagged.mp3",
    ] {
        make(folder.path(), command);
    }
    let cases = [
        ("delayed.wav,good.bin", "ms early"),
        ("loud.wav,good.bin", "clips"),
        ("short.wav,good.bin", "longer than its song"),
        ("ramp.wav,good.bin", "loop seam"),
        ("long.wav,good.bin", "15 minutes"),
        ("huge.wav,good.bin", "30 MB"),
        ("untagged.mp3,good.bin", "LAME tag"),
        ("good.ogg,secret.bin", "not a MIDI file"),
        ("good.ogg,none.mid", "no usable notes"),
        ("good.bin,good.bin", "not an MP3"),
        ("good.ogg,good.bin", ""),
    ];
    let rows = cases
        .iter()
        .enumerate()
        .map(|(level, (files, _))| format!("{level},Song,{files},5,80,120,160\n"));
    let sheet = folder.path().join("sheet.csv");
    std::fs::write(
        &sheet,
        "level,song,audio,chart,candies,speed_low,speed_medium,speed_high\n".to_owned()
            + &rows.collect::<String>(),
    )
    .unwrap();
    let (status, json) = donutctl("levels check", &sheet);
    for (row, (_, fault)) in (2..).zip(cases) {
        let findings =
            ["problems", "warnings"].iter().flat_map(|list| json[list].as_array().unwrap());
        let said: String = findings
            .filter(|finding| finding["row"] == row)
            .map(|finding| finding["message"].to_string())
            .collect();
        assert!(
            status == 1 && said.contains(fault) && said.is_empty() == fault.is_empty(),
            "row {row}: {said}"
        );
    }
}

/// None of the method's constants were fitted to these songs.
#[test]
fn drafted_notes_fall_on_true_beats() {
    let (mut hits, mut total) = (0, 0);
    for content in Library::shipped().contents() {
        let draft = Draft::of(&Analysis::of(&content.song).unwrap()).unwrap();
        let notes = Chart::parse(&draft.to_midi()).unwrap().notes;
        let error = |time| (content.level.track.nearest_beat(time) - time).abs();
        hits += notes.iter().filter(|note| error(note.time) <= 30 * MILLI).count();
        total += notes.len();
    }
    println!("{hits} of {total} notes are on a beat");
    assert!(hits * 10 >= total * 9);
}

#[test]
fn a_draft_is_playable_and_never_replaces_a_chart_unasked() {
    let folder = tempdir().unwrap();
    std::fs::copy(shipped("menu.ogg"), folder.path().join("song.ogg")).unwrap();
    make(
        folder.path(),
        "ffmpeg -i song.ogg -af adelay=170:all=1,areverse,afade=d=0.1,areverse song.wav",
    );
    let draft = || {
        donutctl(
            &format!("chart draft {} -o", folder.path().join("song.wav").display()),
            folder.path().join("chart.mid"),
        )
        .0
    };
    assert_eq!([draft(), draft()], [0, 1]);
    let sheet = folder.path().join("sheet.csv");
    std::fs::write(&sheet, "level,song,audio,chart,candies,speed_low,speed_medium,speed_high\n1,A,song.wav,chart.mid,8,80,120,160").unwrap();
    let (status, json) = donutctl("levels check", &sheet);
    assert_eq!((status, json["levels"][0]["winnable"].as_bool()), (0, Some(true)), "{json}");
}
