//! Turns the baked atlas into Rust constants, so that a missing sprite is a compile error and
//! nothing is parsed at launch. Also names the build's kind for `cfg`.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use serde_json::Value;

fn main() {
    println!("cargo::rerun-if-changed=assets/baked");
    let phone = matches!(env::var("CARGO_CFG_TARGET_OS").unwrap().as_str(), "android" | "ios");
    let web = env::var("CARGO_CFG_TARGET_FAMILY").unwrap() == "wasm";
    let desktop = !phone && !web;
    let feature = |name| env::var_os(format!("CARGO_FEATURE_{name}")).is_some();
    for (name, on) in [
        ("desktop", desktop),
        ("phone", phone),
        ("web", web),
        ("test_ad", desktop || phone && feature("ADHOC")),
        ("studio", desktop || feature("STUDIO")),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if on {
            println!("cargo::rustc-cfg={name}");
        }
    }

    let baked = Path::new(&env::var("CARGO_MANIFEST_DIR").unwrap()).join("assets/baked");
    let atlas: Value =
        serde_json::from_slice(&fs::read(baked.join("atlas.json")).unwrap()).unwrap();
    let code = sprites(&atlas) + &fonts(&atlas) + &pictures(&baked, web);
    fs::write(Path::new(&env::var("OUT_DIR").unwrap()).join("baked.rs"), code).unwrap();
}

fn number(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}

fn art(sprite: &Value) -> String {
    let rect = |key| sprite[key].as_array().unwrap().iter().map(number).collect::<Vec<_>>();
    format!("Art::new(Sheet::ATLAS, {:?}, {:?})", rect("px"), rect("view"))
}

fn sprites(atlas: &Value) -> String {
    let (mut code, mut candies) = (String::new(), String::new());
    for (name, sprite) in atlas["sprites"].as_object().unwrap() {
        let constant =
            name.trim_start_matches("ui/").replace("ies/", "y_").replace("s/", "_").to_uppercase();
        writeln!(code, "pub const {constant}: Art = {};", art(sprite)).unwrap();
        if let Some(id) = name.strip_prefix("candies/") {
            write!(candies, "({id:?}, {constant}),").unwrap();
        }
    }
    code + &format!("pub static CANDIES: &[(&str, Art)] = &[{candies}];\n")
}

fn fonts(atlas: &Value) -> String {
    let mut code = String::new();
    for (name, font) in atlas["fonts"].as_object().unwrap() {
        let mut glyphs: Vec<_> = font["glyphs"].as_object().unwrap().iter().collect();
        glyphs.sort_by_key(|&(letter, _)| letter);
        write!(code, "pub static FONT_{}: Font = Font {{ glyphs: &[", name.to_uppercase()).unwrap();
        for (letter, glyph) in glyphs {
            let letter = letter.chars().next().unwrap();
            let shapes = glyph.get("fill").map_or("None".to_owned(), |fill| {
                format!("Some([{}, {}])", art(&glyph["outline"]), art(fill))
            });
            let pairs = font["kerning"].as_object().unwrap().iter();
            let mut kerning: Vec<_> = pairs
                .filter_map(|(pair, shift)| {
                    Some((pair.strip_prefix(letter)?.chars().next()?, number(shift)))
                })
                .collect();
            kerning.sort_by_key(|&(next, _)| next);
            let advance = number(&glyph["advance"]);
            writeln!(code, "Glyph {{ letter: {letter:?}, advance: {advance:?}, shapes: {shapes}, kerning: &{kerning:?} }},").unwrap();
        }
        writeln!(code, "], cap_height: {:?} }};", number(&font["cap_height"])).unwrap();
    }
    code
}

/// A browser downloads its pictures separately.
fn pictures(baked: &Path, web: bool) -> String {
    let mut files = vec![("", baked.join("atlas.png"))];
    for folder in ["donuts", "faces"] {
        files.extend(
            fs::read_dir(baked.join(folder)).unwrap().map(|file| (folder, file.unwrap().path())),
        );
    }
    files.sort();
    let mut code = format!("pub static PICTURES: [(&str, &str, &[u8]); {}] = [", files.len());
    for (folder, file) in files {
        let bytes = if web { "&[]".to_owned() } else { format!("include_bytes!({file:?})") };
        writeln!(code, "({folder:?}, {:?}, {bytes}),", file.file_stem().unwrap()).unwrap();
    }
    code + "];\n"
}
