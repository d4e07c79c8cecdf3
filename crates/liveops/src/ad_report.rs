//! The link that reports an ad. It names the last few, and never the player.

use url::Url;

use donut_host::protocol::AdFormat;

const KEPT_OF_EACH_FORMAT: usize = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    pub format: AdFormat,
    pub network: String,
    pub unix_seconds: i64,
}

/// By format, so that a banner's refreshes cannot push out a full-screen ad.
pub fn remember(seen: &mut Vec<Seen>, ad: Seen) {
    let alike = |other: &Seen| other.format == ad.format;
    if seen.iter().filter(|other| alike(other)).count() >= KEPT_OF_EACH_FORMAT
        && let Some(oldest) = seen.iter().position(alike)
    {
        seen.remove(oldest);
    }
    seen.push(ad);
}

pub fn link(page: &str, seen: &[Seen]) -> Option<String> {
    let ads = seen.iter().rev().map(|ad| {
        let time = jiff::Timestamp::from_second(ad.unix_seconds).unwrap_or_default();
        ("ad", format!("{:?} {:.40} {time}", ad.format, ad.network))
    });
    Url::parse_with_params(page, [("report", "ad".to_owned())].into_iter().chain(ads))
        .ok()
        .map(Url::into)
}
