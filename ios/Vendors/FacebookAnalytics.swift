import AppTrackingTransparency
import FBSDKCoreKit
import UIKit

/// Automatic logging stays off in Info.plist, so this reports app launches itself.
final class FacebookAnalytics: AnalyticsVendor {
    let field = "facebook"
    private var activation: NSObjectProtocol?

    func start(child: Bool) {
        ApplicationDelegate.shared.initializeSDK()
        Settings.shared.isAdvertiserIDCollectionEnabled = !child
        Settings.shared.isEventDataUsageLimited = child
        AppEvents.shared.flushBehavior = .auto
        let activate = {
            // From iOS 17 the SDK reads the answer itself.
            if #unavailable(iOS 17) {
                Settings.shared.isAdvertiserTrackingEnabled =
                    !child && ATTrackingManager.trackingAuthorizationStatus == .authorized
            }
            AppEvents.shared.activateApp()
        }
        if UIApplication.shared.applicationState == .active { activate() }
        activation = NotificationCenter.default.addObserver(
            forName: UIApplication.didBecomeActiveNotification, object: nil, queue: .main
        ) { _ in activate() }
    }

    // The SDK cannot be shut down, so stop its uploads; the next launch does not start it.
    func stop() {
        if let activation = activation { NotificationCenter.default.removeObserver(activation) }
        activation = nil
        Settings.shared.isAdvertiserIDCollectionEnabled = false
        AppEvents.shared.flushBehavior = .explicitOnly
    }

    func track(_ name: String, values: [String: Any]) {
        var parameters: [AppEvents.ParameterName: Any] = [:]
        for (key, value) in values { parameters[AppEvents.ParameterName(rawValue: key)] = value }
        AppEvents.shared.logEvent(AppEvents.Name(rawValue: name), parameters: parameters)
    }

    func trackAdRevenue(_ format: AdFormat, network: String, usd: Double) {
        AppEvents.shared.logEvent(
            .adImpression, valueToSum: usd,
            parameters: [.adType: format.rawValue, .currency: "USD"])
    }
}
