//! The reference pages are made from the declarations. Run with `DONUT_BLESS=1` to rewrite them.

use std::fmt::Write;
use std::path::Path;

use donut_liveops::analytics::{PLAN, STANDARD_EVENTS};
use donut_liveops::config::{Config, KEYS};

fn check(name: &str, page: &str) {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference").join(name);
    if std::env::var_os("DONUT_BLESS").is_some() {
        donut_host::native::host().storage.write(&file, page.as_bytes()).unwrap();
    }
    assert_eq!(std::fs::read_to_string(file).unwrap(), page, "run again with DONUT_BLESS=1");
}

#[test]
fn the_config_keys_page_is_current() {
    let mut page = "# Config keys\n\nGenerated from `crates/liveops/src/config/keys.rs`.\n\n| Key | Default | Allowed | What it does |\n|---|---|---|---|\n".to_owned();
    for (key, (_, default)) in KEYS.iter().zip(Config::default().values()) {
        writeln!(page, "| `{}` | {default} | {} | {} |", key.name, key.kind, key.about).unwrap();
    }
    check("config-keys.md", &page);
}

#[test]
fn the_tracking_plan_is_current() {
    let mut page = "# Tracking plan\n\nGenerated from `crates/liveops/src/analytics/events.rs`. In `events.jsonl` and PostHog, every event also has \
        `platform`, `version` and an `exp_NAME` for each experiment. The vendors get `ad_revenue` through their own revenue calls.\n\n\
        | Event | Properties | When | AppsFlyer and Facebook name |\n|---|---|---|---|\n".to_owned();
    for planned in PLAN {
        let standard = STANDARD_EVENTS
            .iter()
            .find(|names| names[0] == planned.name)
            .map_or("the same".to_owned(), |names| names[1..].join(", "));
        writeln!(
            page,
            "| `{}` | {} | {} | {standard} |",
            planned.name,
            planned.properties.join(", "),
            planned.when
        )
        .unwrap();
    }
    check("tracking-plan.md", &page);
}
