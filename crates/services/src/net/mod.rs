//! HTTP for config, content and analytics: HTTPS only, with limits and time-outs.

use url::{Host, Url};

use crate::problem::quoted;

/// A link that may be fetched: HTTPS, or plain HTTP to this machine.
pub fn secure_url(text: &str) -> Result<Url, String> {
    let url = Url::parse(text.trim()).map_err(|_| format!("{} is not a link", quoted(text)))?;
    match url.scheme() {
        "https" => Ok(url),
        "http" if is_loopback(&url) => Ok(url),
        _ => Err(format!("{} is not an https link", quoted(text))),
    }
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
