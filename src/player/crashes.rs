//! Leaves word of a panic for the next launch.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use donut_host::Host;
use donut_host::tasks::lock;
use donut_liveops::config::crashes::Crashes;

/// The count for the config in use, if there is one.
pub(super) static CONFIG_CRASHES: Mutex<Option<Crashes>> = Mutex::new(None);

fn panic_file(folder: &Path) -> PathBuf {
    folder.join("device/panic.txt")
}

/// Keeps only where a panic happened: its message could hold a path or a player's text.
pub fn record_panics(host: &Host, folder: &Path) {
    let storage = host.storage.clone();
    let file = panic_file(folder);
    let print = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        lock(&CONFIG_CRASHES).iter().for_each(Crashes::note_crash);
        if let Some(place) = panic.location() {
            let names: Vec<_> = place.file().rsplit(['/', '\\']).take(2).collect();
            let place = format!("{}/{}:{}", names.get(1).unwrap_or(&""), names[0], place.line());
            storage.write(&file, place.as_bytes()).ok();
        }
        print(panic);
    }));
}

pub(super) fn take_last_panic(host: &Host, folder: &Path) -> Option<String> {
    let place = host.storage.read_own(&panic_file(folder)).ok()?;
    host.storage.remove(&panic_file(folder)).ok();
    String::from_utf8(place).ok()
}
