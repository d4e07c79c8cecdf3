use bevy::prelude::*;
#[derive(clap::ValueEnum, Clone, Copy, Debug)]
pub enum Fault { Panic }
pub fn plugin(_: &mut App) {}
pub fn start(_: &mut World, _: crate::options::Options, _: donut_services::content::Library) {}
