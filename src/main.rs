//! The game, for desktop.

#[cfg(desktop)]
fn main() -> bevy::app::AppExit {
    use clap::Parser;
    use hit_the_donut::options::Options;

    let options = Options::parse();
    #[cfg(feature = "adhoc")]
    if let Some(Err(mistake)) = options.gm.as_deref().map(hit_the_donut::tools::gm::Script::parse) {
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("--gm: {mistake}\n")).exit();
    }
    hit_the_donut::launch::run(hit_the_donut::platform::desktop::device(), options)
}

#[cfg(not(desktop))]
fn main() {
    unreachable!("phones and browsers start the library");
}
