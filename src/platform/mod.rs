//! Each platform's entry point and shim.

#[cfg(target_os = "android")]
mod android;
#[cfg(web)]
mod browser;
#[cfg(desktop)]
pub mod desktop;
#[cfg(target_os = "ios")]
mod ios;
#[cfg(any(target_os = "android", test))]
pub mod java;
#[cfg(not(web))]
mod native;
