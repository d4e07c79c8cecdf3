//! The host in a browser. `web/src` does the parts that only JavaScript can.

use std::cell::OnceCell;
use std::io;
use std::path::Path;
use std::sync::Arc;

use js_sys::{Date, Function, Map, Uint8Array};
use serde_json::json;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::Host;
use crate::clock::{Clock, Micros};
use crate::http::{Body, Failure, Http, Reply, Request, Validator};
use crate::links::secure_url;
use crate::memory::Memory;
use crate::share_link::direct_link;
use crate::storage::{About, Lock, Reader, Storage};
use crate::tasks::{Pending, Tasks};

#[wasm_bindgen]
extern "C" {
    /// `Services` in `web/src/types.d.ts`.
    #[derive(Clone)]
    pub type Services;
    #[wasm_bindgen(method, getter)]
    fn files(this: &Services) -> Map;
    #[wasm_bindgen(method, catch)]
    fn write(this: &Services, path: &str, bytes: Uint8Array) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(method, catch)]
    fn rename(this: &Services, from: &str, to: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(method, catch)]
    fn remove(this: &Services, path: &str) -> Result<(), js_sys::Error>;
    #[wasm_bindgen(method, catch)]
    async fn fetch(this: &Services, request: &str) -> Result<JsValue, JsValue>;

    type Answer;
    #[wasm_bindgen(method, getter)]
    fn status(this: &Answer) -> u16;
    #[wasm_bindgen(method, getter, js_name = retryAfter)]
    fn retry_after(this: &Answer) -> Option<i32>;
    #[wasm_bindgen(method, getter)]
    fn version(this: &Answer) -> Option<String>;
    /// None if it was over the limit.
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &Answer) -> Option<Vec<u8>>;

    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(then: &Function, milliseconds: f64);
}

thread_local! {
    /// JavaScript's values cannot be shared as the traits ask, but there is only one thread.
    static SERVICES: OnceCell<Services> = const { OnceCell::new() };
}

fn services() -> Services {
    SERVICES.with(|services| services.get().cloned()).expect("host() has been called")
}

pub fn host(services: Services) -> Host {
    let files = Memory::default();
    services.files().for_each(&mut |bytes, path| {
        files
            .write(
                path.as_string().unwrap_or_default().as_ref(),
                &bytes.unchecked_into::<Uint8Array>().to_vec(),
            )
            .ok();
    });
    SERVICES.with(|cell| cell.set(services).ok());
    Host {
        storage: Arc::new(Mirror(files)),
        http: Arc::new(Browser),
        tasks: Arc::new(Browser),
        clock: Arc::new(Browser),
    }
}

/// Files are read from memory, and change there only once the browser has taken the change.
struct Mirror(Memory);

fn refusal(error: js_sys::Error) -> io::Error {
    io::Error::other(String::from(error.message()))
}

impl Storage for Mirror {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Reader>> {
        self.0.open(path)
    }

    fn about(&self, path: &Path) -> io::Result<About> {
        self.0.about(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.0.list(folder)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        services().write(&path.to_string_lossy(), bytes.into()).map_err(refusal)?;
        self.0.write(path, bytes)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let before = (self as &dyn Storage).read_own(path).unwrap_or_default();
        self.write(path, &[&before, bytes].concat())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.about(from)?;
        services().rename(&from.to_string_lossy(), &to.to_string_lossy()).map_err(refusal)?;
        self.0.rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.about(path)?;
        services().remove(&path.to_string_lossy()).map_err(refusal)?;
        self.0.remove(path)
    }

    /// The page sees to it that only the newest tab writes.
    fn lock(&self, path: &Path) -> io::Result<Lock> {
        self.0.lock(path)
    }
}

struct Browser;

impl Tasks for Browser {
    fn spawn(&self, task: Pending<()>) {
        spawn_local(task);
    }
}

impl Clock for Browser {
    /// On the clock of events' and the audio device's timestamps.
    fn monotonic(&self) -> Micros {
        (now() * 1e3) as Micros
    }

    fn unix_seconds(&self) -> i64 {
        (Date::now() / 1e3) as i64
    }

    fn utc_offset(&self, unix_seconds: i64) -> i64 {
        -60 * Date::new(&(unix_seconds as f64 * 1e3).into()).get_timezone_offset() as i64
    }

    fn sleep(&self, time: Micros) -> Pending<()> {
        let (ring, rung) = async_channel::bounded::<()>(1);
        set_timeout(Closure::once_into_js(move || drop(ring)).unchecked_ref(), time as f64 / 1e3);
        Box::pin(async move { _ = rung.recv().await })
    }
}

impl Http for Browser {
    fn fetch(&self, request: Request) -> Pending<Result<Reply, Failure>> {
        let (answer, answered) = async_channel::bounded(1);
        spawn_local(async move { _ = answer.try_send(fetch(request).await) });
        Box::pin(async move { answered.recv().await.map_err(Failure::new)? })
    }
}

/// The browser's own cache asks whether a file has changed. Asking here would need a preflight.
async fn fetch(request: Request) -> Result<Reply, Failure> {
    let url = direct_link(&secure_url(request.url.as_str()).map_err(Failure::new)?);
    let asked = json!({ "url": url, "limit": request.limit.bytes, "json": request.json, "token": request.token });
    let answer: Answer = services()
        .fetch(&asked.to_string())
        .await
        .map_err(|_| {
            Failure::new(
                "the browser could not fetch it: it is offline, or the host does not allow CORS",
            )
        })?
        .unchecked_into();
    let validator = Validator { etag: answer.version(), last_modified: None };
    match answer.status() {
        200..=204 if validator.is_known() && validator == request.have => Ok(Reply::Unchanged),
        200..=204 => Ok(Reply::Body(Body {
            bytes: answer.bytes().ok_or(Failure::too_big(request.limit))?,
            validator,
            may_be_cut: false,
        })),
        status => Err(Failure::refused(status, answer.retry_after().map(i64::from))),
    }
}
