//! The Content Tool, for desktop.

#[cfg(desktop)]
fn main() -> bevy::app::AppExit {
    let arguments = clap::Parser::parse();
    let device = hit_the_donut::platform::desktop::device();
    hit_the_donut::tools::studio::run(device.surroundings, device.data_dir, arguments)
}

#[cfg(not(desktop))]
fn main() {
    unreachable!("phones and browsers start the library");
}
