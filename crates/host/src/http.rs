//! One request for config, content or analytics.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::storage::Limit;
use crate::tasks::Pending;

/// Only HTTPS is fetched, or plain HTTP on this machine. Share links and redirects are followed,
/// but a body or a token goes only to the origin that was asked.
pub trait Http: Send + Sync {
    fn fetch(&self, request: Request) -> Pending<Result<Reply, Failure>>;
}

/// Told the bytes so far, and the total if it is known.
pub type Progress = Arc<dyn Fn(u64, Option<u64>) + Send + Sync>;

/// How a server tells one version of a file from the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Validator {
    pub etag: Option<String>,
    pub last_modified: Option<String>,
}

impl Validator {
    pub fn is_known(&self) -> bool {
        *self != Self::default()
    }
}

#[derive(Clone)]
pub struct Request {
    pub url: Url,
    pub limit: Limit,
    /// The version that is already here.
    pub have: Validator,
    /// Makes it a POST.
    pub json: Option<String>,
    pub token: Option<String>,
    pub progress: Option<Progress>,
}

impl Request {
    pub fn get(url: Url, limit: Limit) -> Self {
        Self { url, limit, have: Validator::default(), json: None, token: None, progress: None }
    }
}

#[derive(Clone, Debug)]
pub enum Reply {
    Body(Body),
    Unchanged,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub bytes: Vec<u8>,
    pub validator: Validator,
    /// It had no length, chunks or compression, so a dropped connection would look like its end.
    pub may_be_cut: bool,
}

pub const END_UNKNOWN: &str =
    "the server gives no Content-Length, so the reply may have been cut short";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Failure {
    pub reason: String,
    pub status: Option<u16>,
    /// Seconds that the server asked to be left alone for.
    pub retry_after: Option<i64>,
    /// The body was over the request's limit.
    pub is_too_big: bool,
}

impl Failure {
    pub fn new(reason: impl ToString) -> Self {
        Self { reason: reason.to_string(), status: None, retry_after: None, is_too_big: false }
    }

    pub fn too_big(limit: Limit) -> Self {
        Self { is_too_big: true, ..Self::new(limit.error()) }
    }

    pub fn refused(status: u16, retry_after: Option<i64>) -> Self {
        const LONGEST_RETRY_AFTER: i64 = 24 * 3_600;
        let meaning = match status {
            401 | 403 => "not allowed: share it with anyone who has the link",
            404 | 410 => "there is no such file",
            429 => "too many requests",
            500.. => "the server has a fault",
            _ => "refused",
        };
        let retry_after = retry_after.map(|seconds| seconds.clamp(0, LONGEST_RETRY_AFTER));
        Self {
            status: Some(status),
            retry_after,
            ..Self::new(format!("{meaning} (HTTP {status})"))
        }
    }
}
