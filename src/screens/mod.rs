//! One file a screen, and how the player moves between them.

mod calibrate;
mod consent;
mod continue_offer;
mod credits;
mod gift;
mod level_map;
mod menu;
mod modes;
mod notice;
mod party;
mod pause;
mod play;
mod race;
mod records;
mod results;
mod settings;
mod shop;
mod time_attack;
mod trophies;

use bevy::ecs::system::IntoSystem;
use bevy::prelude::*;
use donut_rules::Micros;

use crate::Frame;
use crate::ads::Ads;
use crate::platform::Command;
use crate::session::{Session, Start};
use crate::stage::Stage;
use crate::ui::Ui;

pub fn plugin(app: &mut App) {
    app.init_resource::<menu::Menu>().init_resource::<party::Table>();
    app.add_systems(Update, (menu::keep_music.in_set(Frame::React), draw.in_set(Frame::Draw)));
    app.add_systems(Update, change_screen.after(Frame::Overlay).before(Frame::Finish));
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Splash,
    Menu,
    Notice,
    Gift,
    Play,
    Pause,
    Continue,
    Consent,
    Results,
    Congratulation,
    Challenge,
    Courses,
    Modes,
    Practice,
    PartySetup,
    TimeAttack,
    Shop,
    Trophies,
    Records,
    Settings,
    Calibrate,
    Privacy,
    Credits,
    /// The Content Tool, which draws its own.
    Studio,
    #[cfg(feature = "adhoc")]
    Gm,
    #[cfg(feature = "adhoc")]
    GmConfig,
}

impl Screen {
    pub fn is_in_game(self) -> bool {
        matches!(
            self,
            Self::Play
                | Self::Pause
                | Self::Continue
                | Self::Consent
                | Self::Results
                | Self::Congratulation
        )
    }

    /// The others rest between touches.
    pub fn is_animated(self) -> bool {
        matches!(
            self,
            Self::Splash
                | Self::Menu
                | Self::Play
                | Self::Continue
                | Self::Congratulation
                | Self::Calibrate
        )
    }

    /// Where Back goes, unless the screen takes it itself.
    fn parent(self) -> Option<Self> {
        match self {
            Self::Splash | Self::Menu => None,
            Self::Practice | Self::PartySetup | Self::TimeAttack => Some(Self::Modes),
            Self::Calibrate | Self::Privacy | Self::Credits => Some(Self::Settings),
            #[cfg(feature = "adhoc")]
            Self::GmConfig => Some(Self::Gm),
            _ => Some(Self::Menu),
        }
    }
}

#[derive(Resource, Default)]
pub struct Nav {
    pub screen: Screen,
    /// When it came up, on the wall clock.
    pub since: Micros,
    /// True until the screen has been drawn once.
    pub is_new: bool,
    /// Of a list that is shown a page at a time.
    pub page: usize,
    pub start: Option<Start>,
    next: Option<Screen>,
}

impl Nav {
    /// Takes effect at the end of the frame.
    pub fn go(&mut self, screen: Screen) {
        self.next = Some(screen);
    }

    /// For when the screen that is up must not be drawn again.
    pub fn go_now(&mut self, screen: Screen) {
        (self.screen, self.is_new) = (screen, true);
        self.go(screen);
    }
}

fn run<M>(world: &mut World, screen: impl IntoSystem<(), (), M> + 'static) {
    world.run_system_cached(screen).expect("every screen has what it needs");
}

fn draw(world: &mut World) {
    let (screen, camera) = (world.resource::<Nav>().screen, world.resource::<Stage>().camera());
    let covered = world.resource::<Ads>().policy.is_showing();
    let mut input = world.resource_mut::<crate::ui::Input>();
    // Nothing under an ad may be pressed; the ad's own buttons are drawn later.
    let held_back = covered.then(|| (input.clicked.take(), std::mem::take(&mut input.back)));

    if screen.is_in_game()
        || matches!(screen, Screen::Splash | Screen::Menu | Screen::Notice | Screen::Gift)
    {
        if camera < 1.0 {
            run(world, menu::draw);
        }
        if camera > 0.0 {
            run(world, play::draw);
        }
    }
    match screen {
        Screen::Splash => run(world, menu::leave_splash),
        Screen::Menu => run(world, notice::raise),
        Screen::Notice => run(world, notice::screen),
        Screen::Gift => run(world, gift::screen),
        Screen::Play => run(world, play::screen),
        Screen::Pause => run(world, pause::screen),
        Screen::Continue => run(world, continue_offer::screen),
        Screen::Consent | Screen::Privacy => run(world, consent::screen),
        Screen::Results => run(world, results::screen),
        Screen::Congratulation => run(world, results::congratulation),
        Screen::Challenge => run(world, level_map::challenge),
        Screen::Practice => run(world, level_map::practice),
        Screen::Courses => run(world, race::courses),
        Screen::Modes => run(world, modes::screen),
        Screen::PartySetup => run(world, party::setup),
        Screen::TimeAttack => run(world, time_attack::lobby),
        Screen::Shop => run(world, shop::screen),
        Screen::Trophies => run(world, trophies::screen),
        Screen::Records => run(world, records::screen),
        Screen::Settings => run(world, settings::screen),
        Screen::Calibrate => run(world, calibrate::screen),
        Screen::Credits => run(world, credits::screen),
        Screen::Studio => {}
        #[cfg(feature = "adhoc")]
        Screen::Gm => run(world, crate::gm::panel),
        #[cfg(feature = "adhoc")]
        Screen::GmConfig => run(world, crate::gm::config_page),
    }

    let mut input = world.resource_mut::<crate::ui::Input>();
    if let Some(held_back) = held_back {
        (input.clicked, input.back) = held_back;
        input.forget_controls();
    } else if input.back {
        match screen.parent() {
            Some(parent) => world.resource_mut::<Nav>().go(parent),
            None => world.resource_mut::<crate::platform::Platform>().send(Command::Leave),
        }
    }
}

fn change_screen(mut commands: Commands, mut ui: Ui, session: Option<ResMut<Session>>) {
    let next = ui.nav.next.take();
    ui.nav.is_new = next.is_some();
    let Some(next) = next else { return };
    (ui.nav.screen, ui.nav.since, ui.nav.page) = (next, ui.wall.now, 0);
    ui.input.forget_controls();
    ui.input.release_all();
    if let Some(mut session) = session.filter(|_| !next.is_in_game()) {
        session.abandon(&mut ui);
        ui.profile.earning = true;
        ui.audio.stop_song();
        ui.audio.play(crate::audio::Sound::Whoosh);
        commands.remove_resource::<Session>();
    }
}
