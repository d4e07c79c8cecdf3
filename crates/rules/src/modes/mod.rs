//! The modes. Each has a file, with a type of its own that implements [`Rules`].

use crate::level::Levels;
use crate::play::Play;
use crate::run::{Checkpoint, Run};
use crate::series::Series;
use crate::settings::Settings;

macro_rules! modes {
    ($($variant:ident($module:ident::$payload:ident),)*) => {
        $(pub mod $module;)*

        /// A mode, with whatever was chosen for it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Mode { $($variant($module::$payload),)* }

        /// A mode by name alone.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[derive(strum::EnumString, strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub enum ModeKind { $($variant,)* }

        impl Mode {
            pub fn kind(self) -> ModeKind {
                match self { $(Self::$variant(_) => ModeKind::$variant,)* }
            }

            pub fn rules(&self) -> &dyn Rules {
                match self { $(Self::$variant(rules) => rules,)* }
            }
        }

        impl From<ModeKind> for Mode {
            fn from(kind: ModeKind) -> Self {
                match kind { $(ModeKind::$variant => Self::$variant(Default::default()),)* }
            }
        }
    };
}

modes! {
    Endless(endless::Endless),
    Challenge(challenge::Challenge),
    Daily(daily::Daily),
    Practice(practice::Practice),
    Race(race::Course),
    Party(party::Seats),
    TimeAttack(time_attack::TimeAttack),
}

pub trait Rules {
    /// Changes what the mode does differently from [`Series::new`].
    fn series(&self, seed: u64, usual: Series) -> Series;

    fn start(&self, _seed: u64, series: Series, from: Checkpoint) -> Box<dyn Play> {
        Box::new(Run::new(series, from))
    }
}

impl ModeKind {
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// As flags, files, config keys and analytics spell it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// All that a game needs besides its settings, levels and inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub mode: Mode,
    pub seed: u64,
    pub from: Checkpoint,
}

impl Plan {
    pub fn new(mode: impl Into<Mode>, seed: u64, stage: u32) -> Self {
        Self { mode: mode.into(), seed, from: Checkpoint { stage, ..Checkpoint::default() } }
    }

    pub fn series(&self, settings: Settings, levels: Levels) -> Series {
        self.mode.rules().series(self.seed, Series::new(settings, levels))
    }

    /// The player's own run, without any rivals.
    pub fn run(&self, settings: Settings, levels: Levels) -> Run {
        Run::new(self.series(settings, levels), self.from)
    }
}
