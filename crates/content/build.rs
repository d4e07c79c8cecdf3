//! Lists the shipped songs, charts and sounds, with each recording's length.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// An Ogg Vorbis file's sample rate is in its first page, and its length in its last.
fn measure(ogg: &[u8]) -> (u32, u64) {
    let last_page = ogg.windows(6).rposition(|start| start == b"OggS\0\x04").unwrap();
    let rate = u32::from_le_bytes(*ogg[40..].first_chunk().unwrap());
    (rate, u64::from_le_bytes(*ogg[last_page + 6..].first_chunk().unwrap()))
}

fn main() {
    let assets = Path::new(&env::var("CARGO_MANIFEST_DIR").unwrap()).join("../../assets");
    let is_for_browser = env::var("CARGO_CFG_TARGET_FAMILY").unwrap() == "wasm";
    let mut names = vec!["levels.csv".to_owned()];
    for folder in ["songs", "sounds"] {
        println!("cargo::rerun-if-changed=../../assets/{folder}");
        let files = fs::read_dir(assets.join(folder)).unwrap();
        names.extend(files.map(|file| format!("{folder}/{}", file.unwrap().file_name().display())));
    }
    names.sort();
    let mut code = format!("static FILES: [Shipped; {}] = [", names.len());
    for name in names {
        let file = assets.join(&name);
        let length = name.ends_with(".ogg").then(|| measure(&fs::read(&file).unwrap()));
        let bytes = if is_for_browser && length.is_some() {
            "None".to_owned()
        } else {
            format!("Some(include_bytes!({file:?}))")
        };
        writeln!(code, "Shipped::new({name:?}, {length:?}, {bytes}),").unwrap();
    }
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("files.rs"), code + "];").unwrap();
}
