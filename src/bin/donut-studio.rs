//! The Content Tool, for desktop.

fn main() -> bevy::app::AppExit {
    #[cfg(desktop)]
    return hit_the_donut::studio::run(
        hit_the_donut::platform::desktop::host(),
        clap::Parser::parse(),
    );
    #[cfg(not(desktop))]
    unreachable!("phones start the library");
}
