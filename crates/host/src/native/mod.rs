//! The host on a desktop or a phone.

mod client;
mod disk;

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

pub use client::Client;
pub use disk::Disk;
pub use futures_lite::future::block_on;

use crate::Host;
use crate::clock::{Clock, Micros};
use crate::tasks::{Pending, Tasks};

pub fn host() -> Host {
    SystemClock.monotonic();
    Host {
        storage: Arc::new(Disk),
        http: Arc::new(Client::default()),
        tasks: Arc::new(Threads),
        clock: Arc::new(SystemClock),
    }
}

struct Threads;

impl Tasks for Threads {
    fn spawn(&self, task: Pending<()>) {
        std::thread::spawn(|| block_on(task));
    }
}

pub struct SystemClock;

impl Clock for SystemClock {
    fn monotonic(&self) -> Micros {
        static LAUNCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        LAUNCH.elapsed().as_micros() as Micros
    }

    fn unix_seconds(&self) -> i64 {
        jiff::Timestamp::try_from(std::time::SystemTime::now()).map_or(0, |now| now.as_second())
    }

    fn utc_offset(&self, unix_seconds: i64) -> i64 {
        let offset = |moment| jiff::tz::TimeZone::system().to_offset(moment).seconds().into();
        jiff::Timestamp::from_second(unix_seconds).map_or(0, offset)
    }

    fn sleep(&self, time: Micros) -> Pending<()> {
        Box::pin(futures_timer::Delay::new(Duration::from_micros(time.max(0) as u64)))
    }
}
