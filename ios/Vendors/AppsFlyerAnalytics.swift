import AppsFlyerLib
import Foundation

final class AppsFlyerAnalytics: AnalyticsVendor {
    private enum State { case off, starting, running }

    let field = "appsflyer"
    /// Room for the events that waited for consent, which all come at once.
    private let maxHeld = 1000
    private var held: [() -> Void] = []
    private var state = State.off
    private var initialised = false
    // Computed, so that the SDK's singleton is not made before `start`.
    private var sdk: AppsFlyerLib { AppsFlyerLib.shared() }

    func start(child: Bool) {
        if !initialised {
            initialised = true
            sdk.initialize(
                devKey: buildSetting("DonutAppsFlyerKey"), appId: buildSetting("DonutAppleAppID"))
        }
        sdk.disableAdvertisingIdentifier = child
        sdk.disableIDFVCollection = child
        sdk.disableSKAdNetwork = child
        sdk.anonymizeUser = child
        sdk.setSharingFilterForPartners(child ? ["all"] : nil)
        // Every player is asked, wherever they live, and `start` follows only an accept.
        let ads = NSNumber(value: !child)
        sdk.setConsentData(
            AppsFlyerConsent(
                isUserSubjectToGDPR: true, hasConsentForDataUsage: true,
                hasConsentForAdsPersonalization: ads, hasConsentForAdStorage: ads))
        sdk.isStopped = false
        state = .starting
        // The listener fires once each time the app comes forward, and may already have.
        if sdk.isSessionReady() { startSession() }
        sdk.registerSessionReadyListener { self.startSession() }
    }

    func stop() {
        state = .off
        held = []
        sdk.unregisterSessionReadyListener()
        sdk.isStopped = true
    }

    func track(_ name: String, values: [String: Any]) {
        whenStarted { self.sdk.logEvent(name, withValues: values) }
    }

    func trackAdRevenue(_ format: AdFormat, network: String, usd: Double) {
        let revenue = AFAdRevenueData(
            monetizationNetwork: network, mediationNetwork: .ironSource,
            currencyIso4217Code: "USD", eventRevenue: NSNumber(value: usd))
        whenStarted {
            self.sdk.logAdRevenue(revenue, additionalParameters: ["ad_type": format.rawValue])
        }
    }

    private func startSession() {
        // The listener may already have been queued when `stop` came.
        guard state != .off else { return }
        sdk.start()
        state = .running
        for send in held { send() }
        held = []
    }

    private func whenStarted(_ send: @escaping () -> Void) {
        if state == .running {
            send()
        } else if state == .starting && held.count < maxHeld {
            held.append(send)
        }
    }
}
