//! Android's entry point.

use std::sync::Arc;

use bevy::android::ANDROID_APP;
use bevy::android::android_activity::AndroidApp;
use jni::JavaVM;

use super::java::JavaShim;
use super::{Hello, Host, LAST_WORDS, NoShim, Shim};

#[unsafe(no_mangle)]
fn android_main(app: AndroidApp) {
    // SAFETY: the activity keeps both pointers valid for as long as `app` lives.
    let connected = unsafe {
        JavaShim::connect(JavaVM::from_raw(app.vm_as_ptr().cast()), app.activity_as_ptr().cast())
    };
    let (shim, hello): (Box<dyn Shim>, _) = match connected {
        Ok((shim, hello)) => {
            let shim = Arc::new(shim);
            let spare = shim.clone();
            LAST_WORDS.set(Box::new(move |command| spare.command(&command))).ok();
            (Box::new(shim), hello)
        }
        Err(error) => {
            eprintln!("playing without the Java shim: {error}");
            (Box::new(NoShim), Hello::default())
        }
    };
    let data_dir = app.internal_data_path().unwrap_or_default();
    ANDROID_APP.set(app).ok();
    crate::run_on_phone(Host { shim, hello, data_dir });
}
