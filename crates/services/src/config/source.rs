//! Where config comes from: a file, a link, or a flag service that speaks OFREP.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::document::{self, COLUMNS, LIMIT};
use super::resolve::{Install, Resolved};
use crate::content::source::Place;
use crate::net::{Client, Failure, Reply, Request};
use crate::problem::Problem;
use crate::sheet::Sheet;

const OFREP_ROUTE: &str = "/ofrep/v1/evaluate/flags";

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    File(PathBuf),
    Web(Url),
    Ofrep { url: Url, token: Option<String> },
}

#[derive(Deserialize)]
struct Evaluation {
    flags: Vec<Flag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Flag {
    key: String,
    value: Option<Value>,
    reason: Option<String>,
    variant: Option<String>,
    error_code: Option<String>,
}

impl Source {
    /// A link that ends in OFREP's bulk route is a flag service, and only that gets `token`.
    pub fn new(text: &str, token: Option<String>) -> Self {
        match Place::typed(text) {
            Place::Web(url) if url.path().trim_end_matches('/').ends_with(OFREP_ROUTE) => {
                Self::Ofrep { url, token }
            }
            Place::Web(url) => Self::Web(url),
            _ => Self::File(text.into()),
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Web(url) | Self::Ofrep { url, .. } => url.to_string(),
        }
    }

    pub fn fetch(
        &self,
        client: &Client,
        install: &Install,
        etag: Option<&str>,
    ) -> Result<Reply, Failure> {
        match self {
            Self::File(path) => LIMIT
                .read_file(path)
                .map(|bytes| Reply::Body { bytes, etag: None })
                .map_err(Failure::new),
            Self::Web(url) => client.fetch(Request { etag, ..Request::get(url, LIMIT) }),
            Self::Ofrep { url, token } => {
                let context = json!({ "targetingKey": install.id, "platform": install.platform, "version": install.version.to_string() });
                let body = json!({ "context": context }).to_string();
                let request = Request {
                    etag,
                    json: Some(body.as_bytes()),
                    token: token.as_deref(),
                    ..Request::get(url, LIMIT)
                };
                client.fetch(request).map_err(|failure| match failure.status {
                    Some(status @ (401 | 403)) => Failure {
                        reason: format!(
                            "the flag service refused DONUT_CONFIG_TOKEN (HTTP {status})"
                        ),
                        ..failure
                    },
                    _ => failure,
                })
            }
        }
    }

    pub fn resolve(
        &self,
        body: &[u8],
        install: &Install,
        last_good: &Resolved,
    ) -> Result<Resolved, Problem> {
        let Self::Ofrep { .. } = self else {
            return Ok(Resolved::new(&document::parse(body)?, install, last_good));
        };
        let Evaluation { flags } = serde_json::from_slice(body)
            .map_err(|error| Problem::in_file(format!("not an OFREP reply: {error}")))?;
        // A service may hold other apps' flags too.
        let flags = flags.into_iter().filter(|flag| document::key_for(&flag.key).is_some());
        let (failed, evaluated): (Vec<_>, Vec<_>) =
            flags.partition(|flag| flag.error_code.is_some());
        let rows = evaluated.iter().filter_map(|flag| {
            Some(vec![flag.key.clone(), document::cell_of(flag.value.as_ref()?)])
        });
        let mut resolved =
            Resolved::new(&Sheet::from_rows(&COLUMNS, rows.collect()), install, last_good);
        let splits = evaluated.into_iter().filter(|flag| flag.reason.as_deref() == Some("SPLIT"));
        resolved.experiments =
            splits.filter_map(|flag| Some((flag.key, flag.variant?))).collect::<BTreeMap<_, _>>();
        for Flag { key, error_code, .. } in failed {
            resolved.keep(&key, last_good);
            resolved.problems.push(Problem::in_file(format!(
                "{key}: the service answered {}",
                error_code.unwrap_or_default()
            )));
        }
        Ok(resolved)
    }
}
