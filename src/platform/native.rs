//! What desktops and phones have in common.

use std::path::PathBuf;

use donut_engine::app::Surroundings;
use donut_engine::audio::device::Output;
use donut_engine::shim::{Hello, Shim};

use crate::launch::Device;

/// `prepare_audio` is called before each audio stream is opened.
pub fn device(shim: Box<dyn Shim>, hello: Hello, data_dir: PathBuf, prepare_audio: fn()) -> Device {
    let host = donut_host::native::host();
    let output = Output::system(&host, prepare_audio);
    Device { surroundings: Surroundings { host, shim, hello, output }, data_dir }
}
