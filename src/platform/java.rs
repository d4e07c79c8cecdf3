//! The JNI calls to and from the Java shim's `Bridge`.

use donut_host::protocol;
use jni::errors::{Error, LogErrorAndDefault};
use jni::objects::{Global, JClass, JObject, JString};
use jni::sys::jobject;
use jni::{EnvUnowned, JavaVM, NativeMethod, jni_sig, jni_str};

use donut_engine::shim::{self, Command, Event, Hello, Shim};
use std::sync::Arc;

#[derive(Clone)]
pub struct JavaShim {
    vm: JavaVM,
    bridge: Arc<Global<JObject<'static>>>,
}

extern "system" fn event<'local>(
    mut env: EnvUnowned<'local>,
    _: JClass<'local>,
    json: JString<'local>,
) {
    env.with_env(|env| json.try_to_string(env).map(|json| shim::post_json(&json)))
        .resolve::<LogErrorAndDefault>();
}

impl JavaShim {
    /// # Safety
    /// `activity` must be a live reference that this thread may use.
    pub unsafe fn connect(vm: JavaVM, activity: jobject) -> Result<(Self, Hello), Error> {
        let (bridge, hello) = vm.attach_current_thread(|env| -> Result<_, Error> {
            // SAFETY: the caller vouches for the reference.
            let activity = unsafe { env.as_cast_raw::<JObject>(&activity)? };
            let bridge = env
                .call_method(
                    &*activity,
                    jni_str!("bridge"),
                    jni_sig!("()Lcom/hitthedonut/shim/Bridge;"),
                    &[],
                )?
                .l()?;
            // From the object, because a native thread's class loader cannot find the app's classes.
            let class = env.get_object_class(&bridge)?;
            // SAFETY: `event` takes exactly the arguments of a static method with this signature.
            unsafe {
                let method = NativeMethod::from_raw_parts(
                    jni_str!("event"),
                    jni_str!("(Ljava/lang/String;)V"),
                    event as *mut _,
                );
                env.register_native_methods(&class, &[method])?;
            }
            let hello = env
                .call_method(&bridge, jni_str!("connect"), jni_sig!("()Ljava/lang/String;"), &[])?
                .l()?;
            Ok((
                env.new_global_ref(&bridge)?,
                env.cast_local::<JString>(hello)?.try_to_string(env)?,
            ))
        })?;
        let hello = if let Ok(Event::Hello(hello)) = protocol::decode(&hello) {
            hello
        } else {
            Hello::default()
        };
        Ok((Self { vm, bridge: Arc::new(bridge) }, hello))
    }

    /// From any thread.
    pub fn command(&self, command: &Command) {
        let sent = self.vm.attach_current_thread(|env| {
            let json = env.new_string(protocol::encode(command))?;
            env.call_method(
                &*self.bridge,
                jni_str!("command"),
                jni_sig!("(Ljava/lang/String;)V"),
                &[(&json).into()],
            )
            .map(drop)
        });
        sent.unwrap_or_else(|error| log::warn!("the shim did not take a command: {error}"));
    }
}

impl Shim for JavaShim {
    fn send(&mut self, command: Command) {
        self.command(&command);
    }
}

#[test]
fn calls_cross_a_real_jvm_in_both_directions() {
    let classes = tempfile::tempdir().unwrap();
    let sources = [
        "main/java/com/hitthedonut/shim/Bridge.java",
        "testAdhoc/java/com/hitthedonut/shim/EchoHost.java",
    ];
    let compiled = std::process::Command::new("javac")
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/android/app/src"))
        .arg("-d")
        .arg(classes.path())
        .args(sources)
        .status()
        .expect("./dev test installs a JDK");
    assert!(compiled.success());
    let path = format!("-Djava.class.path={}", classes.path().display());
    let vm = JavaVM::new(
        jni::InitArgsBuilder::new().option(path).option("-Xcheck:jni").build().unwrap(),
    )
    .unwrap();
    let create = |class| {
        vm.attach_current_thread(|env| {
            env.new_object(class, jni_sig!("()V"), &[]).and_then(|it| env.new_global_ref(it))
        })
        .unwrap()
    };
    let (host, stranger) =
        (create(jni_str!("com/hitthedonut/shim/EchoHost")), create(jni_str!("java/lang/Object")));

    // SAFETY: both references are global, and live to the end of the test.
    let (missing, connected) = unsafe {
        (
            JavaShim::connect(vm.clone(), stranger.as_raw()),
            JavaShim::connect(vm.clone(), host.as_raw()),
        )
    };
    assert!(missing.is_err());
    let (shim, hello) = connected.unwrap();
    assert_eq!((hello.locale.as_str(), hello.args.join(" ")), ("pt-BR", "--smoke 1".to_owned()));
    let text = "¡ya! 🍩\0".to_owned();
    // The host throws on the first of these, and echoes the second.
    [Command::Leave, Command::Copy { text: text.clone() }]
        .iter()
        .for_each(|command| shim.command(command));
    assert_eq!(shim::take_posted(0), [Event::Back, Event::Clipboard { text }]);
}
