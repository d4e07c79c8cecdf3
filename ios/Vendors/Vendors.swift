import AppTrackingTransparency
import UIKit

enum AdFormat: String {
    case rewarded, interstitial, banner
}

/// An ad SDK. It answers with `emit`, and touches the SDK only from `start` on.
protocol AdVendor {
    func start(personalised: Bool, child: Bool)
    func load(_ format: AdFormat)
    func show(_ format: AdFormat, ticket: Int)
    func showBanner(_ shown: Bool)
    /// For good: it gets no more calls.
    func stop()
}

/// Takes the ad SDK's place during smoke scenarios.
private struct NoAds: AdVendor {
    private let reason = "smoke scenario"

    func start(personalised: Bool, child: Bool) { emit("ads_failed", ["reason": reason]) }

    func load(_ format: AdFormat) {
        emit("ad_load_failed", ["format": format.rawValue, "reason": reason])
    }

    func show(_ format: AdFormat, ticket: Int) {
        emit("ad_show_failed", ["ticket": ticket, "reason": reason])
    }

    func showBanner(_ shown: Bool) {}

    func stop() {}
}

/// An analytics SDK. It is called only between `start` and `stop`.
protocol AnalyticsVendor {
    /// The field of a `track` command that holds the event under this vendor's names.
    var field: String { get }
    func start(child: Bool)
    func stop()
    func track(_ name: String, values: [String: Any])
    func trackAdRevenue(_ format: AdFormat, network: String, usd: Double)
}

/// A key that the build put in Info.plist.
func buildSetting(_ key: String) -> String {
    Bundle.main.object(forInfoDictionaryKey: key) as? String ?? ""
}

/// Hands the game's commands to the adapters. To swap a vendor, change its line here.
enum Vendors {
    private static var ads: AdVendor = LevelPlayAds()
    private static let analytics: [AnalyticsVendor] = [AppsFlyerAnalytics(), FacebookAnalytics()]
    private static var started: [AnalyticsVendor] = []
    private static var connected = true

    static func receive(_ json: String) {
        guard let object = try? JSONSerialization.jsonObject(with: Data(json.utf8)),
            let command = object as? [String: Any], command["v"] as? Int == protocolVersion
        else { return NSLog("Cannot read the command %@", json) }
        // After the frame, so that an SDK never runs inside winit's callback.
        DispatchQueue.main.async { run(command) }
    }

    private static func run(_ command: [String: Any]) {
        let type = command["type"] as? String ?? ""
        let format = AdFormat(rawValue: command["format"] as? String ?? "")
        let child = command["child"] as? Bool ?? true
        switch type {
        case "ads_start":
            ads.start(personalised: command["personalised"] as? Bool ?? false, child: child)
        case "ad_load":
            if let format = format { ads.load(format) }
        case "ad_show":
            if let format = format, let ticket = command["ticket"] as? Int {
                ads.show(format, ticket: ticket)
            }
        case "banner":
            ads.showBanner(command["shown"] as? Bool ?? false)
        case "analytics_start":
            guard connected, started.isEmpty else { return }
            started = analytics
            for vendor in started { vendor.start(child: child) }
        case "analytics_stop":
            stopAnalytics()
        case "track":
            for vendor in started {
                guard let event = command[vendor.field] as? [String: Any],
                    let name = event["name"] as? String
                else { continue }
                vendor.track(name, values: event["values"] as? [String: Any] ?? [:])
            }
        case "track_ad_revenue":
            guard let format = format, let network = command["network"] as? String,
                let usd = command["usd"] as? Double
            else { return }
            for vendor in started { vendor.trackAdRevenue(format, network: network, usd: usd) }
        case "ask_tracking":
            askTracking()
        case "smoke_start":
            // A scenario's play must never count as a player's.
            connected = false
            stopAnalytics()
            ads.stop()
            ads = NoAds()
        default:
            NSLog("Unknown command %@", type)
        }
    }

    private static func stopAnalytics() {
        for vendor in started { vendor.stop() }
        started = []
    }

    private static func askTracking() {
        guard connected else { return emit("tracking_answered", ["allowed": false]) }
        // iOS shows the prompt only to an active app.
        guard UIApplication.shared.applicationState == .active else {
            DispatchQueue.main.asyncAfter(deadline: .now() + 0.5) { askTracking() }
            return
        }
        ATTrackingManager.requestTrackingAuthorization { status in
            emit("tracking_answered", ["allowed": status == .authorized])
        }
    }
}
