//! The crate, through its public interface.

mod protocol;
