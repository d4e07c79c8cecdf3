//! The desktop shim: clipboard, links and language.

use std::path::PathBuf;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use donut_engine::shim::{self, Command, Event, Hello, Shim};
use donut_host::Storage;
use donut_host::native::Disk;

use crate::launch::Device;

#[derive(Default)]
struct Desktop {
    /// Kept open, because on X11 copied text lasts only as long as its owner.
    clipboard: Option<arboard::Clipboard>,
    replies: Vec<Event>,
    card: PathBuf,
}

impl Desktop {
    /// A clipboard holds the words, so the picture opens in a viewer.
    fn show_card(&self, png: &[u8]) -> std::io::Result<()> {
        Disk.write(&self.card, png)?;
        open::that_detached(&self.card)
    }

    fn clipboard(&mut self) -> Option<&mut arboard::Clipboard> {
        self.clipboard = self.clipboard.take().or_else(|| arboard::Clipboard::new().ok());
        self.clipboard.as_mut()
    }
}

impl Shim for Desktop {
    fn send(&mut self, command: Command) {
        match command {
            Command::Share { text, picture } => {
                if let Some(png) = picture.and_then(|picture| STANDARD.decode(picture).ok()) {
                    self.show_card(&png)
                        .unwrap_or_else(|error| log::warn!("cannot show the card: {error}"));
                }
                self.send(Command::Copy { text });
                self.replies.push(Event::Copied);
            }
            Command::Copy { text } => {
                self.clipboard().and_then(|clipboard| clipboard.set_text(text).ok());
            }
            Command::Paste => {
                let text = self.clipboard().and_then(|clipboard| clipboard.get_text().ok());
                self.replies.push(Event::Clipboard { text: text.unwrap_or_default() });
            }
            Command::OpenLink { url } => {
                open::that_detached(&url)
                    .unwrap_or_else(|error| log::warn!("cannot open {url}: {error}"));
            }
            Command::Fatal { text } => eprintln!("{text}"),
            Command::AskTracking => self.replies.push(Event::TrackingAnswered { allowed: true }),
            _ => {}
        }
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        events.append(&mut self.replies);
    }
}

pub fn device() -> Device {
    // Ctrl-C and SIGTERM save first. A second one does not wait.
    ctrlc::set_handler(|| {
        if shim::quit() {
            std::process::exit(130)
        }
    })
    .ok();
    let folders = directories::ProjectDirs::from("", "", "hit-the-donut");
    let data_dir =
        folders.map_or_else(|| "hit-the-donut".into(), |folders| folders.data_dir().to_owned());
    let hello = Hello {
        locale: sys_locale::get_locale().unwrap_or_default(),

        device: std::env::consts::ARCH.to_owned(),
        os: std::env::consts::OS.to_owned(),
        ..Hello::default()
    };
    super::native::device(
        Box::new(Desktop { card: data_dir.join("cache/card.png"), ..Desktop::default() }),
        hello,
        data_dir,
        || {},
    )
}
