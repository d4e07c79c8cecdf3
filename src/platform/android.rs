//! Android's entry point.

use bevy::android::ANDROID_APP;
use bevy::android::android_activity::AndroidApp;
use jni::JavaVM;

use super::java::JavaShim;
use donut_engine::shim::{FROM_ANY_THREAD, Hello, NoShim, Shim};

#[unsafe(no_mangle)]
fn android_main(app: AndroidApp) {
    // SAFETY: the activity keeps both pointers valid for as long as `app` lives.
    let connected = unsafe {
        JavaShim::connect(JavaVM::from_raw(app.vm_as_ptr().cast()), app.activity_as_ptr().cast())
    };
    let (shim, hello): (Box<dyn Shim>, _) = match connected {
        Ok((shim, hello)) => {
            let spare = shim.clone();
            FROM_ANY_THREAD.set(Box::new(move |command| spare.command(&command))).ok();
            (Box::new(shim), hello)
        }
        Err(error) => {
            eprintln!("playing without the Java shim: {error}");
            (Box::new(NoShim), Hello::default())
        }
    };
    let data_dir = app.internal_data_path().unwrap_or_default();
    ANDROID_APP.set(app).ok();
    crate::launch::run_on_phone(super::native::device(shim, hello, data_dir, || {}));
}
