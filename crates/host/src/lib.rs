//! All that the game asks of the machine that it runs on. The rest of the code sees only these
//! traits, none of which waits for the network, so a browser can implement each.

#[cfg(feature = "browser")]
pub mod browser;
pub mod clock;
pub mod http;
pub mod links;
pub mod memory;
#[cfg(feature = "native")]
pub mod native;
pub mod protocol;
pub mod share_link;
pub mod storage;
pub mod tasks;
pub mod text;

use std::sync::Arc;

pub use clock::Clock;
pub use http::Http;
pub use storage::Storage;
pub use tasks::{Pending, Tasks};

#[derive(Clone)]
pub struct Host {
    pub storage: Arc<dyn Storage>,
    pub http: Arc<dyn Http>,
    pub tasks: Arc<dyn Tasks>,
    pub clock: Arc<dyn Clock>,
}

/// A random UUID.
pub fn fresh_id() -> String {
    uuid::Uuid::new_v4().to_string()
}

/// From the system's entropy.
pub fn fresh_seed() -> u64 {
    let (high, low) = uuid::Uuid::new_v4().as_u64_pair();
    high ^ low
}
