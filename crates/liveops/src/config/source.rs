//! Where config comes from: a file, a link, or a flag service that speaks OFREP.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::document::{self, COLUMNS, LIMIT};
use super::resolve::{Install, Resolved};
use donut_content::problem::Problem;
use donut_content::sheet::Sheet;
use donut_content::source::Place;
use donut_host::Host;
use donut_host::http::{Body, END_UNKNOWN, Failure, Reply, Request, Validator};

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

    /// Reading a file is quick enough to wait for; none for a source that is not one.
    pub fn read_file(&self, host: &Host) -> Option<Result<Reply, Failure>> {
        let Self::File(path) = self else { return None };
        let read = host.storage.read(path, LIMIT).map_err(Failure::new);
        Some(read.map(|bytes| Reply::Body(Body { bytes, ..Body::default() })))
    }

    pub async fn fetch(
        &self,
        host: &Host,
        install: &Install,
        etag: Option<String>,
    ) -> Result<Reply, Failure> {
        let get = |url: &Url| Request {
            have: Validator { etag, last_modified: None },
            ..Request::get(url.clone(), LIMIT)
        };
        match self {
            Self::File(_) => self.read_file(host).expect("it is a file"),
            Self::Web(url) => match host.http.fetch(get(url)).await? {
                Reply::Body(body) if body.may_be_cut && !document::is_json(&body.bytes) => {
                    Err(Failure::new(END_UNKNOWN))
                }
                reply => Ok(reply),
            },
            Self::Ofrep { url, token } => {
                let context = json!({ "targetingKey": install.id, "platform": install.platform, "version": install.version.to_string() });
                let request = Request {
                    json: Some(json!({ "context": context }).to_string()),
                    token: token.clone(),
                    ..get(url)
                };
                host.http.fetch(request).await.map_err(|failure| match failure.status {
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
            let sheet = document::parse(body)?;
            let mut resolved = Resolved::new(&sheet, install, last_good);
            // A sheet with no rows may have been cleared by mistake.
            if sheet.rows().next().is_none() {
                resolved.switch_off_as(last_good);
            }
            return Ok(resolved);
        };
        let Evaluation { flags } = serde_json::from_slice(body)
            .map_err(|error| Problem::in_file(format!("not an OFREP reply: {error}")))?;
        // A service may hold other apps' flags too.
        let flags = flags.into_iter().filter(|flag| document::key_for(&flag.key).is_some());
        let (failed, evaluated): (Vec<_>, Vec<_>) =
            flags.partition(|flag| flag.error_code.is_some());
        if failed.is_empty() && evaluated.is_empty() {
            return Err(Problem::in_file(document::EMPTY));
        }
        // A disabled flag may carry a placeholder. Its key gets the default.
        let enabled = evaluated.iter().filter(|flag| flag.reason.as_deref() != Some("DISABLED"));
        let rows = enabled.filter_map(|flag| {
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
