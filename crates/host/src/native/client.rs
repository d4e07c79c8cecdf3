//! One request, with every redirect checked and the body limited after unpacking.

use std::io::Read;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use ureq::http::Response;
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, Body};
use url::Url;

use crate::http::{self, Failure, Http, Progress, Reply, Request, Validator};
use crate::links::{is_loopback, may_lead_to, secure_url};
use crate::share_link::direct_link;
use crate::tasks::Pending;

const MOST_REDIRECTS: usize = 8;

/// A body gets longer than the time-out if it could be this slow, in bytes a second.
const SLOWEST_DOWNLOAD: u64 = 100_000;

#[derive(Clone)]
pub struct Client {
    agent: Agent,
    timeout: Duration,
}

impl Default for Client {
    fn default() -> Self {
        Self::new(Duration::from_secs(10), None)
    }
}

impl Http for Client {
    fn fetch(&self, request: Request) -> Pending<Result<Reply, Failure>> {
        let client = self.clone();
        // Each task has a thread to itself, so this holds nothing else up.
        Box::pin(async move { client.follow(&request) })
    }
}

struct Counting<'a, R> {
    source: R,
    so_far: u64,
    total: Option<u64>,
    progress: Option<&'a Progress>,
}

impl<R: Read> Read for Counting<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let read = self.source.read(buffer)?;
        self.so_far += read as u64;
        self.progress.inspect(|progress| progress(self.so_far, self.total));
        Ok(read)
    }
}

fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}

/// Where a redirect leads, if it may be followed.
fn redirect(from: &Url, location: &str) -> Result<Url, &'static str> {
    let next = from.join(location).ok().and_then(|next| secure_url(next.as_str()).ok());
    next.filter(|next| may_lead_to(from, next)).ok_or("it redirects to a link that is not https")
}

impl Client {
    /// `root` is a certificate, in DER, to trust instead of the public ones.
    pub fn new(timeout: Duration, root: Option<&[u8]>) -> Self {
        let roots =
            root.map_or(RootCerts::WebPki, |root| [Certificate::from_der(root).to_owned()].into());
        #[allow(
            deprecated,
            reason = "ring lacks only post-quantum key exchange, and builds without a C sysroot"
        )]
        let crypto = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(crypto)
            .root_certs(roots)
            .build();
        let config =
            Agent::config_builder().tls_config(tls).max_redirects(0).http_status_as_error(false);
        Self {
            agent: config
                .user_agent(concat!("hit-the-donut/", env!("CARGO_PKG_VERSION")))
                .build()
                .into(),
            timeout,
        }
    }

    /// Why a page at `origin` could not read the reply to `request`, by the rules of CORS.
    pub fn browser_obstacle(&self, request: &Request, origin: &str) -> Result<(), String> {
        let is_post = request.json.is_some();
        let mut url = direct_link(&secure_url(request.url.as_str())?);
        for _ in 0..MOST_REDIRECTS {
            let mut http = ureq::http::Request::builder()
                .uri(url.as_str().split('#').next().unwrap_or_default())
                .header("origin", origin);
            if is_post {
                http = http
                    .method("OPTIONS")
                    .header("access-control-request-method", "POST")
                    .header("access-control-request-headers", "authorization,content-type");
            }
            let config = self
                .agent
                .configure_request(http.body("").map_err(|error| error.to_string())?)
                .timeout_global(Some(self.timeout));
            let response = self
                .agent
                .run(if is_loopback(&url) { config.proxy(None) } else { config }.build())
                .map_err(|error| error.to_string())?;
            let host = url.host_str().unwrap_or_default();
            if !header(&response, "access-control-allow-origin")
                .is_some_and(|allowed| allowed == "*" || allowed == origin)
                && url.origin().ascii_serialization() != origin
            {
                return Err(format!("{host} sends no Access-Control-Allow-Origin for {origin}"));
            }
            let allowed = header(&response, "access-control-allow-headers")
                .unwrap_or_default()
                .to_lowercase();
            let is_allowed = (allowed.contains("content-type") || allowed == "*")
                && (request.token.is_none() || allowed.contains("authorization"));
            match header(&response, "location").filter(|_| response.status().is_redirection()) {
                _ if is_post && !(response.status().is_success() && is_allowed) => {
                    return Err(format!("{host} refuses the preflight request"));
                }
                Some(location) => {
                    url = redirect(&url, location)?;
                }
                None => return Ok(()),
            }
        }
        Err("it redirects too many times".to_owned())
    }

    fn follow(&self, request: &Request) -> Result<Reply, Failure> {
        let mut url = direct_link(&secure_url(request.url.as_str()).map_err(Failure::new)?);
        for _ in 0..MOST_REDIRECTS {
            let response = self.send(&url, request).map_err(Failure::new)?;
            match (response.status().as_u16(), header(&response, "location")) {
                (304, _) if request.have.is_known() => return Ok(Reply::Unchanged),
                (301 | 302 | 303 | 307 | 308, Some(location)) => {
                    url = redirect(&url, location).map_err(Failure::new)?;
                    if request.json.is_some() && url.origin() != request.url.origin() {
                        return Err(Failure::new(
                            "it redirects to another host, which is not sent the player's data",
                        ));
                    }
                }
                (200..=204, _) => return read(response, request),
                (status, _) => return Err(refusal(status, header(&response, "retry-after"))),
            }
        }
        Err(Failure::new("it redirects too many times"))
    }

    fn send(&self, url: &Url, request: &Request) -> Result<Response<Body>, ureq::Error> {
        let method = if request.json.is_some() { "POST" } else { "GET" };
        let mut http = ureq::http::Request::builder()
            .method(method)
            .uri(url.as_str().split('#').next().unwrap_or_default());
        let token = request
            .token
            .as_ref()
            .filter(|_| url.origin() == request.url.origin())
            .map(|token| format!("Bearer {token}"));
        let json = request.json.as_ref().map(|_| "application/json");
        for (name, value) in [
            ("accept-encoding", Some("gzip")),
            ("if-none-match", request.have.etag.as_deref()),
            ("if-modified-since", request.have.last_modified.as_deref()),
            ("authorization", token.as_deref()),
            ("content-type", json),
        ] {
            if let Some(value) = value {
                http = http.header(name, value);
            }
        }
        let for_body = self.timeout + Duration::from_secs(request.limit.bytes / SLOWEST_DOWNLOAD);
        let config =
            self.agent.configure_request(http.body(request.json.as_deref().unwrap_or_default())?);
        let config = config
            .timeout_connect(Some(self.timeout))
            .timeout_send_request(Some(self.timeout))
            .timeout_per_read(Some(self.timeout))
            .timeout_global(Some(for_body));
        self.agent.run(if is_loopback(url) { config.proxy(None) } else { config }.build())
    }
}

fn read(response: Response<Body>, request: &Request) -> Result<Reply, Failure> {
    let owned = |name| header(&response, name).map(str::to_owned);
    let etag = owned("etag");
    // A file that was changed within this second could change again under the same date.
    let last_modified = owned("last-modified")
        .filter(|date| etag.is_none() && Some(date) != owned("date").as_ref());
    let validator = Validator { etag, last_modified };
    // Some hosts give the date but ignore it in a request.
    if validator.last_modified.is_some() && validator == request.have {
        return Ok(Reply::Unchanged);
    }
    let too_big = || Failure::too_big(request.limit);
    let total = response.body().content_length();
    if total.is_some_and(|total| total > request.limit.bytes) {
        return Err(too_big());
    }
    let says = |name, word| owned(name).is_some_and(|value| value.to_lowercase().contains(word));
    let is_packed = says("content-encoding", "gzip");
    let may_be_cut =
        owned("content-length").is_none() && !is_packed && !says("transfer-encoding", "chunked");
    let body = Counting {
        source: response.into_body().into_reader(),
        so_far: 0,
        total,
        progress: request.progress.as_ref(),
    };
    let bytes = if is_packed {
        request.limit.read(flate2::read::MultiGzDecoder::new(body))
    } else {
        request.limit.read(body)
    };
    match bytes {
        Ok(bytes) => Ok(Reply::Body(http::Body { bytes, validator, may_be_cut })),
        Err(error) if error.kind() == std::io::ErrorKind::FileTooLarge => Err(too_big()),
        Err(error) => Err(Failure::new(format!("the reply was cut short: {error}"))),
    }
}

fn refusal(status: u16, retry_after: Option<&str>) -> Failure {
    // Seconds, an HTTP date, or the ISO date that OFREP's own example uses.
    let seconds = retry_after.and_then(|text| {
        let iso = || {
            Some(
                SystemTime::UNIX_EPOCH
                    + Duration::from_secs(
                        text.parse::<jiff::Timestamp>().ok()?.as_second().try_into().ok()?,
                    ),
            )
        };
        let date = httpdate::parse_http_date(text).ok().or_else(iso);
        text.trim()
            .parse()
            .ok()
            .or_else(|| Some(date?.duration_since(SystemTime::now()).ok()?.as_secs() as i64))
    });
    Failure::refused(status, seconds)
}
