//! GM orders as text: `fruit 500; no-clash on; level 12`.

use std::fmt;

use donut_content::sheet::parse_switch;
use donut_liveops::config::{Config, KEYS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    NoClash,
    Autoplay,
    HitZones,
    FrameTimes,
}

pub const SWITCHES: [(Switch, &str); 4] = [
    (Switch::NoClash, "no-clash"),
    (Switch::Autoplay, "autoplay"),
    (Switch::HitZones, "hit-zones"),
    (Switch::FrameTimes, "frame-times"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    Level(u32),
    Fruit(u32),
    Switch(Switch, bool),
    ResetSave,
    Wait(u32),
    Set(&'static str, String),
    ClearOverrides,
    Fetch,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(pub(super) Vec<Order>);

impl Script {
    pub fn parse(text: &str) -> Result<Self, String> {
        let orders = text.split([';', '\n']).map(str::trim).filter(|order| !order.is_empty());
        orders
            .map(|order| Order::parse(order).map_err(|error| format!("{order:.40}: {error}")))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl Order {
    fn parse(text: &str) -> Result<Self, String> {
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let number = || {
            rest.trim()
                .parse()
                .ok()
                .filter(|number| (1..=99_999).contains(number))
                .ok_or("give a number from 1 to 99999")
        };
        Ok(match word {
            "level" => Self::Level(number()?),
            "fruit" => Self::Fruit(number()?),
            "wait" => Self::Wait(number()?),
            "reset-save" => Self::ResetSave,
            "clear-overrides" => Self::ClearOverrides,
            "fetch" => Self::Fetch,
            "set" => {
                let (name, value) = rest.trim().split_once(' ').unwrap_or((rest, ""));
                Config::default().set(name, value, false)?;
                Self::Set(
                    KEYS.iter().find(|key| key.name == name).map_or("", |key| key.name),
                    value.to_owned(),
                )
            }
            _ => Self::Switch(
                SWITCHES.iter().find(|(_, name)| *name == word).ok_or("unknown order")?.0,
                parse_switch(rest)?,
            ),
        })
    }
}

impl fmt::Display for Order {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Level(level) => write!(out, "level {level}"),
            Self::Fruit(fruit) => write!(out, "fruit {fruit}"),
            Self::Switch(switch, on) => {
                write!(out, "{} {}", SWITCHES[*switch as usize].1, if *on { "on" } else { "off" })
            }
            Self::ResetSave => write!(out, "reset-save"),
            Self::Wait(seconds) => write!(out, "wait {seconds}"),
            Self::Set(key, value) => write!(out, "set {key} {value}"),
            Self::ClearOverrides => write!(out, "clear-overrides"),
            Self::Fetch => write!(out, "fetch"),
        }
    }
}
