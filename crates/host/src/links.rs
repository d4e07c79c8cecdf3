//! Which links may be fetched, and how often.

use url::{Host, Url};

use crate::text::quoted;

/// A link that may be fetched: HTTPS, or plain HTTP to this machine.
pub fn secure_url(text: &str) -> Result<Url, String> {
    let url = Url::parse(text.trim()).map_err(|_| format!("{} is not a link", quoted(text)))?;
    match url.scheme() {
        "https" => Ok(url),
        "http" if is_loopback(&url) => Ok(url),
        _ => Err(format!("{} is not an https link", quoted(text))),
    }
}

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// Whether something served from `from` may send the game to `to`. The web may not point it at
/// the player's own machine.
pub fn may_lead_to(from: &Url, to: &Url) -> bool {
    is_loopback(from) || !is_loopback(to)
}

/// How long to leave a server alone after this many failures in a row.
pub fn back_off(failures: u32, first_seconds: i64, most_seconds: i64) -> i64 {
    (first_seconds << failures.saturating_sub(1).min(20)).min(most_seconds)
}
