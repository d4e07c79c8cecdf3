//! The iOS shim. UIKit is called from here; the scene delegate and the vendor SDKs are Swift,
//! in `ios/`, and reach this file through the functions in `ios/App/donut.h`.

mod touches;

use std::ffi::{CStr, CString, c_char, c_void};
use std::path::{Path, PathBuf};
use std::ptr::NonNull;
use std::sync::OnceLock;
use std::{env, fs, io, mem, ptr};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bevy::winit::WINIT_WINDOWS;
use block2::RcBlock;
use donut_host::protocol::{self, Command, Event, Haptic, Hello, Insets, Visibility};
use objc2::MainThreadMarker;
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2_avf_audio::{
    AVAudioSession, AVAudioSessionCategoryAmbient, AVAudioSessionInterruptionNotification,
    AVAudioSessionInterruptionType, AVAudioSessionInterruptionTypeKey,
    AVAudioSessionMediaServicesWereResetNotification, AVAudioSessionRouteChangeNotification,
    AVAudioSessionRouteChangeReason, AVAudioSessionRouteChangeReasonKey,
};
use objc2_core_foundation::{CGPoint, CGRect, CGSize};
use objc2_foundation::{
    NSArray, NSDictionary, NSHomeDirectory, NSLocale, NSNotification, NSNotificationCenter,
    NSNumber, NSString, NSURL, NSURLIsExcludedFromBackupKey,
};
use objc2_ui_kit::{
    NSObjectUIAccessibility, UIAccessibilityIdentification, UIActivityViewController,
    UIAlertController, UIAlertControllerStyle, UIApplication,
    UIApplicationDidBecomeActiveNotification, UIApplicationDidEnterBackgroundNotification,
    UIApplicationWillResignActiveNotification, UIDevice, UIImpactFeedbackGenerator,
    UIImpactFeedbackStyle, UINotificationFeedbackGenerator, UINotificationFeedbackType,
    UIPasteboard, UIPopoverArrowDirection, UIView,
};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};

use donut_engine::shim::{Shim, post, post_json};

/// The accessibility identifier that `ios/UITests` waits for.
const VERDICT_ID: &str = "smoke-verdict";

/// Takes one JSON command, which is valid only during the call.
type VendorHandler = extern "C" fn(*const c_char);

static VENDORS: OnceLock<VendorHandler> = OnceLock::new();

/// Runs the game. winit calls `UIApplicationMain`, so nothing may have called it before.
#[unsafe(no_mangle)]
extern "C" fn donut_main() {
    let main = MainThreadMarker::new().expect("donut_main runs on the main thread");
    use_ambient_audio();
    watch_audio();
    watch_presence();
    let shim = Ios { main, haptics: None, insets: None };
    crate::launch::run_on_phone(super::native::device(
        Box::new(shim),
        hello(main),
        data_dir(),
        use_ambient_audio,
    ));
}

/// Takes one JSON event, from any thread.
///
/// # Safety
/// `json` is null or a NUL-terminated string that outlives the call.
#[unsafe(no_mangle)]
unsafe extern "C" fn donut_event(json: *const c_char) {
    if !json.is_null() {
        // SAFETY: not null, and the caller promises the rest.
        post_json(&unsafe { CStr::from_ptr(json) }.to_string_lossy());
    }
}

/// Only the store flavour calls this.
#[unsafe(no_mangle)]
extern "C" fn donut_set_vendor_handler(handler: VendorHandler) {
    if VENDORS.set(handler).is_err() {
        log::warn!("a vendor handler is already registered");
    }
}

/// winit's `UIView`, unretained, or null before it exists. UIKit does not list a window that has
/// no scene, so the scene delegate finds it through this.
#[unsafe(no_mangle)]
extern "C" fn donut_view() -> *mut c_void {
    view_pointer().map_or(ptr::null_mut(), NonNull::as_ptr)
}

fn view_pointer() -> Option<NonNull<c_void>> {
    WINIT_WINDOWS.with(|windows| {
        let windows = windows.try_borrow().ok()?;
        match windows.windows.values().next()?.window_handle().ok()?.as_raw() {
            RawWindowHandle::UiKit(handle) => Some(handle.ui_view),
            _ => None,
        }
    })
}

fn game_view(_main: MainThreadMarker) -> Option<Retained<UIView>> {
    // SAFETY: the handle is the UIView of a live window, and this is the main thread.
    unsafe { Retained::retain(view_pointer()?.as_ptr().cast()) }
}

struct Ios {
    main: MainThreadMarker,
    /// Made on first use, since the shim is older than the UIApplication.
    haptics: Option<Haptics>,
    insets: Option<Insets>,
}

impl Shim for Ios {
    fn send(&mut self, command: Command) {
        let main = self.main;
        match command {
            Command::Haptic { kind } => {
                self.haptics.get_or_insert_with(|| Haptics::new(main)).play(kind);
            }
            Command::KeepAwake { on } => {
                UIApplication::sharedApplication(main).setIdleTimerDisabled(on);
            }
            Command::Share { text, picture } => {
                if share(main, &text, picture).is_none() {
                    log::warn!("nothing to show the share sheet on");
                }
            }
            Command::Copy { text } => {
                let text = NSString::from_str(&text);
                // SAFETY: the property is not atomic, and only the main thread uses it.
                unsafe { UIPasteboard::generalPasteboard().setString(Some(&text)) };
            }
            Command::Paste => {
                // SAFETY: as for Copy.
                let text = unsafe { UIPasteboard::generalPasteboard().string() };
                post(Event::Clipboard { text: text.map(|t| t.to_string()).unwrap_or_default() });
            }
            Command::OpenLink { url } if url.starts_with("https://") => open(main, &url),
            Command::OpenLink { url } => log::warn!("not an https link: {url}"),
            // An iOS app may not send itself to the background.
            Command::Leave | Command::PutAway => {}
            Command::Fatal { text } => _ = show_fatal(main, &text),
            Command::SmokeDone { passed, json, .. } => {
                show_verdict(main, passed, &json);
                open(main, "firebase-game-loop-complete://");
            }
            Command::AdsStart { .. }
            | Command::AdLoad { .. }
            | Command::AdShow { .. }
            | Command::Banner { .. }
            | Command::AnalyticsStart { .. }
            | Command::AnalyticsStop
            | Command::Track { .. }
            | Command::TrackAdRevenue { .. }
            | Command::SmokeStart
            | Command::AskTracking => send_to_vendors(&command),
        }
    }

    fn poll(&mut self, events: &mut Vec<Event>) {
        let Some(view) = game_view(self.main) else { return };
        let (points, scale) = (view.safeAreaInsets(), view.contentScaleFactor());
        let pixels = |length: f64| (length * scale).ceil() as u32;
        let insets = Insets {
            top: pixels(points.top),
            bottom: pixels(points.bottom),
            left: pixels(points.left),
            right: pixels(points.right),
        };
        if self.insets.is_none() {
            touches::watch(self.main, &view);
        }
        if self.insets.replace(insets) != Some(insets) {
            events.push(Event::Insets(insets));
        }
    }
}

fn send_to_vendors(command: &Command) {
    match (VENDORS.get(), command) {
        (Some(handler), _) => {
            let json = CString::new(protocol::encode(command)).expect("JSON escapes NUL");
            handler(json.as_ptr());
        }
        (None, Command::AskTracking) => post(Event::TrackingAnswered { allowed: false }),
        (None, Command::AdsStart { .. }) => {
            post(Event::AdsFailed { reason: "no ad SDK in this build".into() });
        }
        (None, _) => {}
    }
}

struct Haptics {
    light: Retained<UIImpactFeedbackGenerator>,
    heavy: Retained<UIImpactFeedbackGenerator>,
    notice: Retained<UINotificationFeedbackGenerator>,
}

impl Haptics {
    #[allow(deprecated, reason = "the replacement needs iOS 17.5")]
    fn new(main: MainThreadMarker) -> Self {
        let impact = |style| UIImpactFeedbackGenerator::initWithStyle(main.alloc(), style);
        Self {
            light: impact(UIImpactFeedbackStyle::Light),
            heavy: impact(UIImpactFeedbackStyle::Heavy),
            notice: UINotificationFeedbackGenerator::new(main),
        }
    }

    fn play(&self, kind: Haptic) {
        match kind {
            Haptic::Light => self.light.impactOccurred(),
            Haptic::Heavy => self.heavy.impactOccurred(),
            Haptic::Success => {
                self.notice.notificationOccurred(UINotificationFeedbackType::Success);
            }
        }
        // Keeps the engine awake, so that the next hit is felt on time.
        self.light.prepare();
    }
}

fn share(main: MainThreadMarker, text: &str, picture: Option<String>) -> Option<()> {
    let view = game_view(main)?;
    let root = view.window()?.rootViewController()?;
    if root.presentedViewController().is_some() {
        return None;
    }
    let text = NSString::from_str(text);
    let png = picture.and_then(|picture| STANDARD.decode(picture).ok());
    let card = png.and_then(|png| {
        objc2_ui_kit::UIImage::imageWithData(&objc2_foundation::NSData::with_bytes(&png))
    });
    let mut items: Vec<&AnyObject> = vec![&text];
    if let Some(card) = &card {
        items.push(card);
    }
    let items = NSArray::from_slice(&items);
    // SAFETY: strings and images are valid activity items.
    let sheet = unsafe {
        UIActivityViewController::initWithActivityItems_applicationActivities(
            main.alloc(),
            &items,
            None,
        )
    };
    // An iPad shows a popover, and throws if it has no anchor.
    if let Some(popover) = sheet.popoverPresentationController() {
        let size = view.bounds().size;
        let centre = CGPoint::new(size.width / 2.0, size.height / 2.0);
        popover.setSourceView(Some(&view));
        popover.setSourceRect(CGRect::new(centre, CGSize::ZERO));
        popover.setPermittedArrowDirections(UIPopoverArrowDirection::empty());
    }
    root.presentViewController_animated_completion(&sheet, true, None);
    Some(())
}

/// It has no button, as an iOS app may not quit.
fn show_fatal(main: MainThreadMarker, text: &str) -> Option<()> {
    let root = game_view(main)?.window()?.rootViewController()?;
    let alert = UIAlertController::alertControllerWithTitle_message_preferredStyle(
        None,
        Some(&NSString::from_str(text)),
        UIAlertControllerStyle::Alert,
        main,
    );
    root.presentViewController_animated_completion(&alert, true, None);
    Some(())
}

/// winit calls it a suspension when Control Centre comes down; these tell the two apart.
fn watch_presence() {
    // SAFETY: these are UIKit's constants, which never change.
    let changes = unsafe {
        [
            (UIApplicationDidBecomeActiveNotification, Visibility::Active),
            (UIApplicationWillResignActiveNotification, Visibility::Covered),
            (UIApplicationDidEnterBackgroundNotification, Visibility::Background),
        ]
    };
    for (name, state) in changes {
        observe(Some(name), move |_| post(Event::Presence { state }));
    }
}

fn open(main: MainThreadMarker, link: &str) {
    let Some(url) = NSURL::URLWithString(&NSString::from_str(link)) else {
        log::warn!("not a link: {link}");
        return;
    };
    let app = UIApplication::sharedApplication(main);
    // SAFETY: an empty dictionary holds no option of the wrong type.
    unsafe { app.openURL_options_completionHandler(&url, &NSDictionary::new(), None) };
}

/// A UI test cannot read the app's files, but it can read the accessibility tree.
fn show_verdict(main: MainThreadMarker, passed: bool, json: &str) {
    let Some(window) = game_view(main).and_then(|view| view.window()) else { return };
    let label = NSString::from_str(if passed { "passed" } else { "failed" });
    let verdict = UIView::initWithFrame(main.alloc(), window.bounds());
    verdict.setUserInteractionEnabled(false);
    verdict.setIsAccessibilityElement(true, main);
    verdict.setAccessibilityIdentifier(Some(&NSString::from_str(VERDICT_ID)));
    verdict.setAccessibilityLabel(Some(&label), main);
    verdict.setAccessibilityValue(Some(&NSString::from_str(json)), main);
    window.addSubview(&verdict);
}

fn hello(main: MainThreadMarker) -> Hello {
    let device = UIDevice::currentDevice(main);
    let language = NSLocale::preferredLanguages().firstObject();
    Hello {
        locale: language.map(|tag| tag.to_string()).unwrap_or_default(),
        args: arguments(),
        device: format!("Apple {}", machine().unwrap_or_else(|| device.model().to_string())),
        os: format!("{} {}", device.systemName(), device.systemVersion()),
        ..Hello::default()
    }
}

/// Leaves out the `-AppleLanguages (en)` pairs that Xcode adds for Foundation.
fn arguments() -> Vec<String> {
    let mut all = env::args_os().skip(1).map(|arg| arg.to_string_lossy().into_owned());
    let mut ours = Vec::new();
    while let Some(arg) = all.next() {
        if arg.strip_prefix('-').is_some_and(|name| name.starts_with(char::is_uppercase)) {
            all.next();
        } else {
            ours.push(arg);
        }
    }
    ours
}

/// Such as `iPhone16,2`, where UIDevice says only "iPhone".
fn machine() -> Option<String> {
    // SAFETY: utsname is arrays of bytes; uname fills them with NUL-terminated strings.
    unsafe {
        let mut names: libc::utsname = mem::zeroed();
        (libc::uname(&mut names) == 0)
            .then(|| CStr::from_ptr(names.machine.as_ptr()).to_string_lossy().into_owned())
    }
}

fn home() -> PathBuf {
    NSHomeDirectory().to_string().into()
}

/// Progress follows the player to a new phone; caches and the install id do not.
fn data_dir() -> PathBuf {
    let folder = home().join("Library/Application Support");
    for name in ["cache", "device"] {
        if let Err(error) = create_without_backup(&folder.join(name)) {
            log::warn!("cannot keep {name} out of backups: {error}");
        }
    }
    folder
}

fn create_without_backup(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let path = NSString::from_str(&folder.to_string_lossy());
    let url = NSURL::fileURLWithPath_isDirectory(&path, true);
    let yes = NSNumber::new_bool(true);
    // SAFETY: the key is Foundation's constant, and takes a boolean NSNumber.
    unsafe { url.setResourceValue_forKey_error(Some(&yes), NSURLIsExcludedFromBackupKey) }
        .map_err(|error| io::Error::other(error.to_string()))
}

/// Ambient mixes with the player's own music and obeys the silent switch.
fn use_ambient_audio() {
    // SAFETY: the session may be used from any thread, and the category is AVFAudio's constant.
    let result = unsafe {
        let Some(ambient) = AVAudioSessionCategoryAmbient else { return };
        let session = AVAudioSession::sharedInstance();
        // Setting it invalidates the stream, which would be opened again for ever.
        let set = if *session.category() == *ambient {
            Ok(())
        } else {
            session.setCategory_error(ambient)
        };
        set.and_then(|()| session.setActive_error(true))
    };
    if let Err(error) = result {
        log::warn!("cannot set up the audio session: {error}");
    }
}

fn watch_audio() {
    // SAFETY: these are AVFAudio's constants, which never change.
    let (interruption, kind, route_change, reason, reset) = unsafe {
        (
            AVAudioSessionInterruptionNotification,
            AVAudioSessionInterruptionTypeKey,
            AVAudioSessionRouteChangeNotification,
            AVAudioSessionRouteChangeReasonKey,
            AVAudioSessionMediaServicesWereResetNotification,
        )
    };
    let (kind, reason) = (kind.map(NSString::to_string), reason.map(NSString::to_string));
    observe(interruption, move |note| {
        if number(note, kind.as_deref()) == Some(AVAudioSessionInterruptionType::Began.0) {
            post(Event::Interrupted);
        }
    });
    // Only a lost device: the route also "changes" whenever anyone sets the category.
    observe(route_change, move |note| {
        let unplugged = AVAudioSessionRouteChangeReason::OldDeviceUnavailable;
        if number(note, reason.as_deref()) == Some(unplugged.0) {
            post(Event::Interrupted);
        }
    });
    // A restart of the audio server forgets the category.
    observe(reset, |_| {
        use_ambient_audio();
        post(Event::Interrupted);
    });
}

/// For the life of the process, on whichever thread posts the notification.
fn observe(name: Option<&NSString>, handler: impl Fn(&NSNotification) + Send + Sync + 'static) {
    // No name would mean every notification.
    let Some(name) = name else { return };
    let block = RcBlock::new(move |note: NonNull<NSNotification>| {
        // SAFETY: the centre keeps the notification alive during the call.
        handler(unsafe { note.as_ref() });
    });
    let centre = NSNotificationCenter::defaultCenter();
    // SAFETY: there is no object or queue to get wrong, and the handler is Send and Sync.
    let observer = unsafe {
        centre.addObserverForName_object_queue_usingBlock(Some(name), None, None, &block)
    };
    mem::forget(observer);
}

fn number(note: &NSNotification, key: Option<&str>) -> Option<usize> {
    let value = note.userInfo()?.objectForKey(&NSString::from_str(key?))?;
    Some(value.downcast::<NSNumber>().ok()?.unsignedIntegerValue())
}
