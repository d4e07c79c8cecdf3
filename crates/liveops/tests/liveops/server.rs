//! A loopback HTTP server that says exactly what a test tells it to, wrong or right.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Seen {
    /// The request line and headers, in lower case.
    pub head: String,
    pub body: String,
}

#[derive(Default)]
struct Script {
    /// An empty reply stalls.
    replies: HashMap<String, Vec<u8>>,
    seen: Vec<Seen>,
}

#[derive(Clone)]
pub struct Server {
    base: String,
    script: Arc<Mutex<Script>>,
}

pub fn reply(status: u16, headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let length = body.as_ref().len();
    [
        format!(
            "HTTP/1.1 {status} X\r\nConnection: close\r\n{headers}Content-Length: {length}\r\n\r\n"
        )
        .as_bytes(),
        body.as_ref(),
    ]
    .concat()
}

impl Server {
    pub fn start() -> Self {
        Self::serve(None)
    }

    /// With the certificate that it presents.
    pub fn start_tls() -> (Self, Vec<u8>) {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = rustls::pki_types::PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into());
        #[allow(deprecated, reason = "the game uses ring too")]
        let provider = rustls::crypto::ring::default_provider().into();
        let config = rustls::ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![made.cert.der().clone()], key);
        (Self::serve(Some(config.unwrap().into())), made.cert.der().to_vec())
    }

    fn serve(tls: Option<Arc<rustls::ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let base = format!(
            "{}://{}",
            if tls.is_some() { "https" } else { "http" },
            listener.local_addr().unwrap()
        );
        let server = Self { base, script: Arc::default() };
        let theirs = server.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (server, tls) = (theirs.clone(), tls.clone());
                std::thread::spawn(move || match tls {
                    Some(tls) => server.answer(rustls::StreamOwned::new(
                        rustls::ServerConnection::new(tls).unwrap(),
                        stream,
                    )),
                    None => server.answer(stream),
                });
            }
        });
        server
    }

    fn answer(&self, stream: impl Read + Write) -> Option<()> {
        let (mut stream, mut head) = (BufReader::new(stream), String::new());
        while stream.read_line(&mut head).ok()? > 2 {}
        let head = head.to_lowercase();
        let mut body = vec![
            0;
            head.lines()
                .find_map(|line| line.strip_prefix("content-length: ")?.parse().ok())
                .unwrap_or(0)
        ];
        stream.read_exact(&mut body).ok()?;
        let answer = {
            let mut script = self.script.lock().unwrap();
            let answer = script.replies.get(head.split(' ').nth(1)?).cloned();
            script.seen.push(Seen { head, body: String::from_utf8(body).ok()? });
            answer.unwrap_or_else(|| reply(404, "", ""))
        };
        std::thread::sleep(Duration::from_secs(if answer.is_empty() { 5 } else { 0 }));
        stream.get_mut().write_all(&answer).and_then(|()| stream.get_mut().flush()).ok()
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    pub fn set(&self, path: &str, reply: Vec<u8>) {
        self.script.lock().unwrap().replies.insert(path.to_owned(), reply);
    }

    pub fn put(&self, path: &str, body: impl AsRef<[u8]>) {
        self.set(path, reply(200, "", body));
    }

    /// The requests since the last call.
    pub fn take_seen(&self) -> Vec<Seen> {
        std::mem::take(&mut self.script.lock().unwrap().seen)
    }
}
