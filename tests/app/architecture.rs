//! The rules of `docs/architecture.md` that the compiler cannot hold by itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// Each may use only those after it.
const APP_LAYERS: [&str; 11] = [
    "platform", "launch", "tools", "screens", "modes", "stage", "session", "player", "look",
    "options", "nav",
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// The names that follow `crate::`, or as many `super::` as lead to the crate's root.
fn names_from_root(tokens: TokenStream, depth: usize, found: &mut BTreeSet<String>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is =
        |place: usize, word: &str| tokens.get(place).is_some_and(|token| token.to_string() == word);
    for (place, token) in tokens.iter().enumerate() {
        let TokenTree::Ident(_) = token else {
            if let TokenTree::Group(group) = token {
                names_from_root(group.stream(), depth, found);
            }
            continue;
        };
        let steps = if is(place, "crate") {
            1
        } else {
            depth * usize::from((0..depth).all(|step| is(place + 3 * step, "super")))
        };
        match tokens.get(place + 3 * steps).filter(|_| steps > 0 && is(place + 1, ":")) {
            Some(TokenTree::Group(list)) => {
                let list: Vec<_> =
                    list.stream().into_iter().map(|token| token.to_string()).collect();
                found.extend(
                    list.split(|token| token == ",").filter_map(|path| path.first().cloned()),
                );
            }
            name => found.extend(name.map(ToString::to_string)),
        }
    }
}

type Imports = BTreeMap<String, BTreeSet<String>>;

/// What each top-level module uses of the others, also through the root's re-exports.
fn imports(src: &Path) -> Imports {
    let library = std::fs::read_to_string(src.join("lib.rs")).unwrap_or_default();
    let mut home_of = BTreeMap::new();
    for export in library.split("pub use ").skip(1) {
        let mut words =
            export.split(';').next().unwrap().split(|c: char| !c.is_alphanumeric() && c != '_');
        let home = words.next().unwrap();
        home_of.extend(words.map(|name| (name, home)));
    }
    let mut imports = Imports::new();
    for file in sources(src) {
        let path = file.strip_prefix(src).unwrap().with_extension("");
        let module = path.iter().next().unwrap().to_str().unwrap();
        if file.extension().unwrap() == "rs" && !["lib", "main", "bin"].contains(&module) {
            let depth = path.iter().count() - usize::from(path.ends_with("mod"));
            let mut names = BTreeSet::new();
            names_from_root(
                std::fs::read_to_string(&file).unwrap().parse().unwrap(),
                depth,
                &mut names,
            );
            let used = names.iter().map(|name| home_of.get(&**name).copied().unwrap_or(name));
            imports
                .entry(module.to_owned())
                .or_default()
                .extend(used.filter(|used| *used != module).map(str::to_owned));
        }
    }
    imports
}

/// The modules that are in a circle, or that lead to one.
fn circles(mut imports: Imports) -> Vec<String> {
    while let Some(leaf) =
        imports.iter().find(|(_, used)| used.iter().all(|used| !imports.contains_key(used)))
    {
        let leaf = leaf.0.clone();
        imports.remove(&leaf);
    }
    imports.into_keys().collect()
}

#[test]
fn no_crates_modules_import_each_other_in_a_circle() {
    let crates = root().join("crates").read_dir().unwrap().map(|entry| entry.unwrap().path());
    for folder in crates.chain([root().to_owned()]) {
        assert_eq!(circles(imports(&folder.join("src"))), [""; 0], "{}", folder.display());
    }
}

#[test]
fn a_circle_is_found_however_it_is_spelt() {
    let src = tempfile::tempdir().unwrap();
    std::fs::create_dir(src.path().join("c")).unwrap();
    for (file, text) in [
        ("lib.rs", "pub use a::{A, Other};"),
        ("a.rs", "use crate::{b::B, leaf};"),
        ("b.rs", "fn f() { super::c::g() }"),
        ("c/inner.rs", "use super::super::A;"),
        ("leaf.rs", "// crate::a\npub(crate) fn f() {}"),
    ] {
        std::fs::write(src.path().join(file), text).unwrap();
    }
    assert_eq!(circles(imports(src.path())), ["a", "b", "c"]);
}

#[test]
fn the_apps_modules_use_only_those_below_them() {
    let layer = |module: &str| APP_LAYERS.iter().position(|&layer| layer == module).expect(module);
    for (module, used) in imports(&root().join("src")) {
        assert!(used.iter().all(|used| layer(used) > layer(&module)), "{module} uses {used:?}");
    }
}

#[track_caller]
fn none_says(folders: &[&str], words: &[&str]) {
    for file in folders.iter().flat_map(|folder| sources(&root().join(folder))) {
        let text = std::fs::read_to_string(&file).unwrap();
        assert_eq!(words.iter().find(|word| text.contains(*word)), None, "{}", file.display());
    }
}

#[test]
fn each_part_knows_only_what_it_needs() {
    // Drawing never changes the save.
    none_says(
        &["src/screens", "src/modes", "src/stage", "src/look"],
        &["ResMut<Profile>", "ResMut<'w, Profile>", ".edit()"],
    );
    // The session does not draw, and the engine does not know the game.
    none_says(&["src/session"], &["crate::look", "gfx", "Ui"]);
    none_says(&["crates/engine/Cargo.toml"], &["donut-rules", "donut-progress", "donut-liveops"]);
    // Only a mode's own file names it.
    none_says(
        &["src/screens", "src/session", "src/stage", "src/player", "src/look"],
        &["Mode::", "modes::race", "modes::party", "Race(", "Party("],
    );
    // Only the host touches files, sockets, threads and clocks.
    let portable = [
        "crates/rules/src",
        "crates/content/src",
        "crates/progress/src",
        "crates/liveops/src",
        "src/screens",
        "src/modes",
        "src/stage",
        "src/session",
        "src/player",
        "src/look",
    ];
    none_says(&portable, &["std::fs", "std::net", "std::thread", "Instant", "SystemTime"]);
}
