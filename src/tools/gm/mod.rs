//! The GM panel, for testers. It is compiled only into ad-hoc builds, and is in English only.

mod config_page;
mod orders;
mod overlay;
mod panel;
mod script;

use bevy::prelude::*;
use donut_engine::layout::Layout;

use crate::nav::Screen;

pub use config_page::GM_CONFIG;
pub use panel::GM;
pub use script::Script;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((orders::plugin, overlay::plugin, panel::plugin, config_page::plugin));
    app.add_systems(Update, keep_to_column);
}

fn keep_to_column(mut layout: ResMut<Layout>, screen: Res<State<Screen>>) {
    layout.keeps_to_column = [GM, GM_CONFIG].contains(&screen);
}
