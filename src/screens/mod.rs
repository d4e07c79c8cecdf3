//! A plugin a screen. Each draws itself, and asks for everything else with messages.

mod scenery;
#[cfg(test_ad)]
pub mod test_ad;

use bevy::prelude::*;

macro_rules! screens {
    ($($module:ident::$screen:ident,)*) => {
        $(mod $module; pub use $module::$screen;)*

        fn add_screens(app: &mut App) {
            $(app.add_plugins($module::plugin);)*
        }
    };
}

screens! {
    calibrate::CALIBRATE,
    consent::CONSENT,
    continue_offer::CONTINUE,
    credits::CREDITS,
    gift::GIFT,
    menu::MENU,
    more_modes::MORE_MODES,
    notice::NOTICE,
    pause::PAUSE,
    play::PLAY,
    privacy::PRIVACY,
    records::RECORDS,
    results::RESULTS,
    settings::SETTINGS,
    shop::SHOP,
    splash::SPLASH,
    transfer::TRANSFER,
    trophies::TROPHIES,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((crate::nav::plugin(SPLASH, MENU), scenery::plugin, add_screens));
    #[cfg(test_ad)]
    app.add_plugins(test_ad::plugin);
}
