use donut_rules::chart::{ChartError, MAX_CHART_BYTES};
use proptest::prelude::*;

use super::*;

/// 96 ticks a beat: a note, a beat at 120 bpm, then 60 bpm and a note a beat later.
fn tempo_change() -> Vec<u8> {
    let events =
        b"\0\x90\x3c\x40\x60\xff\x51\x03\x0f\x42\x40\x60\x90\x4d\x40\0\x90\x4d\0\0\xff\x2f\0";
    [b"MThd\0\0\0\x06\0\0\0\x01\0\x60MTrk\0\0\0", &[events.len() as u8][..], events].concat()
}

#[test]
fn tempo_changes_move_notes_and_beats() {
    let chart = Chart::parse(&tempo_change()).unwrap();
    assert_eq!(chart.notes, [Note { time: 0, pitch: 60 }, Note { time: 1_500_000, pitch: 77 }]);
    assert_eq!([1, 2, 3].map(|beat| chart.tempo.time_of(beat)), [500_000, 1_500_000, 2_500_000]);
}

#[test]
fn bad_files_are_named() {
    assert_eq!(Chart::parse(b"PK\x03\x04"), Err(ChartError::NotMidi));
    assert_eq!(Chart::parse(&vec![0; MAX_CHART_BYTES + 1]), Err(ChartError::TooBig));
    assert!(matches!(Chart::parse(&tempo_change()[..30]), Err(ChartError::Damaged(_))));
    for division in [[0, 0], [0x80, 4], [0xE7, 0]] {
        let mut file = tempo_change();
        file[12..14].copy_from_slice(&division);
        assert!(matches!(Chart::parse(&file), Err(ChartError::Damaged(_))), "{division:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 5_000, ..seeded() })]

    #[test]
    fn a_mangled_chart_is_refused_or_playable(edits in proptest::collection::vec((0..45_usize, any::<u8>()), 1..5)) {
        let mut file = tempo_change();
        for (place, byte) in edits {
            file[place] = byte;
        }
        if let Ok(chart) = Chart::parse(&file) {
            let beat = Track::new(&chart, 3 * SECOND, [1, 2, 3]).beat(4 * SECOND);
            prop_assert!(chart.notes.is_sorted() && beat.start <= 4 * SECOND && 4 * SECOND < beat.end);
        }
    }
}
