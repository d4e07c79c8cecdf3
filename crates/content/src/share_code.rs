//! A Time Attack run as a short code. It holds only taps, so its score cannot be forged.

use donut_rules::fingerprint::Fingerprint;
use donut_rules::level::fingerprint;
use donut_rules::modes::time_attack::{Ghost, TICK};
use donut_rules::{Levels, Micros, Settings};

use crate::pasted::Wrapper;

const CODE: Wrapper = Wrapper { prefix: "DONUT1.", longest_paste: 16 << 10 };
/// A gap of this many ticks or more carries on into the next byte.
const CARRY: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeError {
    NotACode,
    Damaged,
    OtherRules,
    OtherLevels,
}

/// Only the settings that change a Time Attack run.
fn rules_print(settings: Settings) -> [u8; 2] {
    let print = Settings {
        challenge_first_level: 0,
        challenge_levels: 0,
        lap_speedup_per_mille: 0,
        ..settings
    }
    .fingerprint();
    ((print ^ print >> 16) as u16).to_le_bytes()
}

pub fn encode(
    taps: impl IntoIterator<Item = Micros>,
    settings: Settings,
    levels: &Levels,
) -> String {
    let mut bytes = [&rules_print(settings)[..], &fingerprint(levels).to_le_bytes()].concat();
    let mut previous = 0;
    for tick in taps.into_iter().map(|tap| tap / TICK) {
        let gap = (tick - std::mem::replace(&mut previous, tick)) as usize;
        bytes.extend(std::iter::repeat_n(CARRY, gap / usize::from(CARRY)));
        bytes.push((gap % usize::from(CARRY)) as u8);
    }
    bytes.extend(Fingerprint::of_bytes(&bytes).to_le_bytes());
    CODE.wrap(&bytes)
}

/// The taps of the code that is somewhere in `message`, which a mail program may have wrapped.
pub fn decode(
    message: &str,
    settings: Settings,
    levels: &Levels,
) -> Result<Vec<Micros>, CodeError> {
    let bytes = CODE.find(message, CodeError::NotACode, CodeError::Damaged)?;
    let checked = bytes
        .split_last_chunk()
        .filter(|(body, check)| Fingerprint::of_bytes(body).to_le_bytes() == **check);
    let (prints, gaps) =
        checked.and_then(|(body, _)| body.split_at_checked(6)).ok_or(CodeError::Damaged)?;
    if prints[..2] != rules_print(settings) {
        return Err(CodeError::OtherRules);
    } else if prints[2..] != fingerprint(levels).to_le_bytes() {
        return Err(CodeError::OtherLevels);
    }
    let mut time = 0;
    let taps = gaps.iter().filter_map(|&gap| {
        time += Micros::from(gap) * TICK;
        (gap != CARRY).then_some(time)
    });
    Some(taps.collect()).filter(|_| time <= settings.time_attack_limit).ok_or(CodeError::Damaged)
}

pub fn ghost(message: &str, settings: Settings, levels: &Levels) -> Result<Ghost, CodeError> {
    Ok(Ghost::new(decode(message, settings, levels)?, settings, levels.clone()))
}
