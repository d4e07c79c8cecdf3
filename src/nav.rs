//! What a screen is, and how the player moves between screens.

use std::fmt;
use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use donut_engine::Frame;
use donut_engine::gfx::Canvas;
use donut_engine::input::Input;
use donut_engine::presence::Presence;
use donut_engine::shim::{Command, ToShim};

/// Each screen declares one of these in its own file. There are no defaults.
#[derive(States, Clone, Copy)]
pub struct Screen {
    pub name: &'static str,
    pub back: Back,
    pub scenery: Scenery,
    /// If not, it rests between touches.
    pub animates: bool,
    pub allows_banner: bool,
    /// Whether new config may come into use while it is up. Off switches always do.
    pub allows_config_change: bool,
}

/// Where Back goes.
#[derive(Clone, Copy)]
pub enum Back {
    To(&'static Screen),
    /// The screen that it was opened from.
    Opener,
    Home,
    /// Out of the app.
    Leave,
    /// The screen acts on it itself.
    Own,
}

/// What stands behind a screen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scenery {
    None,
    Menu,
    /// The run in progress. Any other screen ends it.
    Run,
}

impl PartialEq for Screen {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Screen {}

impl Hash for Screen {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.name.hash(hasher);
    }
}

impl fmt::Debug for Screen {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)
    }
}

/// Takes effect before the next frame is drawn. The last one wins.
#[derive(Message, Clone, Copy)]
pub enum Go {
    To(Screen),
    Home,
}

/// The steps of [`Frame::Start`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Starting {
    /// A mode works out the run that was asked for.
    Plan,
    Begin,
    /// The screen follows the run.
    Follow,
    Navigate,
}

#[derive(Resource)]
struct Route {
    first: Screen,
    home: Screen,
    opener: Screen,
}

pub fn plugin(first: Screen, home: Screen) -> impl Plugin {
    move |app: &mut App| {
        use Starting::*;
        app.insert_state(first)
            .insert_resource(Route { first, home, opener: home })
            .add_message::<Go>();
        app.configure_sets(PreUpdate, (Plan, Begin, Follow, Navigate).chain().in_set(Frame::Start));
        app.add_systems(PreUpdate, navigate.in_set(Navigate));
        app.add_systems(Update, go_back.in_set(Frame::Act));
    }
}

#[easy_ext::ext(AddScreen)]
pub impl App {
    /// `draw` runs in each frame that `screen` is up.
    fn add_screen<M>(&mut self, screen: Screen, draw: impl IntoSystem<(), (), M>) -> &mut Self {
        self.add_systems(
            Update,
            IntoSystem::into_system(draw).in_set(Frame::Draw).run_if(in_state(screen)),
        )
    }
}

fn navigate(
    mut asked: MessageReader<Go>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
    mut route: ResMut<Route>,
    mut input: ResMut<Input>,
    mut canvas: ResMut<Canvas>,
) {
    let Some(&go) = asked.read().last() else { return };
    next.set(if let Go::To(screen) = go { screen } else { route.home });
    // A link can lead straight from the first screen, which is nowhere to go back to.
    route.opener = if **screen == route.first { route.home } else { **screen };
    canvas.timing.screen_since = canvas.timing.now;
    input.start_afresh();
}

fn go_back(
    screen: Res<State<Screen>>,
    route: Res<Route>,
    input: Res<Input>,
    mut presence: ResMut<Presence>,
    mut commands: Commands,
) {
    presence.busy |= screen.animates && presence.is_in_view();
    match screen.back {
        _ if !input.back => {}
        Back::To(&parent) => _ = commands.write_message(Go::To(parent)),
        Back::Opener => _ = commands.write_message(Go::To(route.opener)),
        Back::Home => _ = commands.write_message(Go::Home),
        Back::Leave => _ = commands.write_message(ToShim(Command::Leave)),
        Back::Own => {}
    }
}
