//! `donutctl serve`: a folder on loopback, for trying a config or a level sheet.

use std::fs::File;
use std::path::{Path, PathBuf};

use donut_content::problem::Problem;

use tiny_http::{Header, Method, Request, Response, Server};

use crate::report::{Report, in_file};

pub fn serve(folder: &Path, port: u16, as_json: bool) -> Result<Report, Problem> {
    let root = folder
        .canonicalize()
        .ok()
        .filter(|root| root.is_dir())
        .ok_or_else(|| in_file(folder, "there is no such folder"))?;
    let server = Server::http(("127.0.0.1", port))
        .map_err(|error| Problem::in_file(format!("port {port}: {error}")))?;
    let url = format!("http://{}/", server.server_addr());
    if as_json {
        println!("{}", serde_json::json!({ "url": url }));
    } else {
        println!("Serving {} at {url}", folder.display());
    }
    for request in server.incoming_requests() {
        let root = root.clone();
        // A client that hangs up has only itself to tell.
        std::thread::spawn(move || answer(request, &root).ok());
    }
    Ok(Report::default())
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request
        .headers()
        .iter()
        .find(|header| header.field.equiv(name))
        .map(|header| header.value.as_str())
}

/// Only visible files that really lie inside the folder, so no link or `..` leads out of it.
fn file_for(request: &Request, root: &Path) -> Option<PathBuf> {
    let name = percent_encoding::percent_decode_str(request.url().split('?').next()?)
        .decode_utf8()
        .ok()?;
    let path = root.join(name.trim_start_matches('/')).canonicalize().ok()?;
    let is_visible =
        path.strip_prefix(root).ok()?.iter().all(|part| !part.to_string_lossy().starts_with('.'));
    (is_visible && path.is_file()).then_some(path)
}

fn answer(request: Request, root: &Path) -> std::io::Result<()> {
    // A web page could otherwise read the folder, by pointing its own name at this machine.
    let is_local = header(&request, "host")
        .is_some_and(|host| matches!(host.split(':').next(), Some("127.0.0.1" | "localhost")));
    let path = file_for(&request, root)
        .filter(|_| is_local && matches!(request.method(), Method::Get | Method::Head));
    let Some(file) = path.and_then(|path| File::open(path).ok()) else {
        return request.respond(Response::empty(404));
    };
    let about = file.metadata()?;
    let modified = about.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
    let etag = format!("\"{:x}-{:x}\"", about.len(), modified.as_nanos());
    if header(&request, "if-none-match") == Some(&etag) {
        return request.respond(Response::empty(304));
    }
    request.respond(
        Response::from_file(file)
            .with_header(Header::from_bytes("ETag", etag).expect("it is ASCII")),
    )
}
