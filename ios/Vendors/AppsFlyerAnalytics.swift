import AppsFlyerLib
import Foundation

final class AppsFlyerAnalytics: AnalyticsVendor {
    let field = "appsflyer"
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
        sdk.anonymizeUser = child
        sdk.setSharingFilterForPartners(child ? ["all"] : nil)
        // Every player is asked, wherever they live, and `start` follows only an accept.
        let ads = NSNumber(value: !child)
        sdk.setConsentData(
            AppsFlyerConsent(
                isUserSubjectToGDPR: true, hasConsentForDataUsage: true,
                hasConsentForAdsPersonalization: ads, hasConsentForAdStorage: ads))
        sdk.isStopped = false
        // The listener fires once each time the app comes forward, and may already have.
        if sdk.isSessionReady() { sdk.start() }
        sdk.registerSessionReadyListener { AppsFlyerLib.shared().start() }
    }

    func stop() {
        sdk.unregisterSessionReadyListener()
        sdk.isStopped = true
    }

    func track(_ name: String, values: [String: Any]) {
        sdk.logEvent(name, withValues: values)
    }

    func trackAdRevenue(_ format: AdFormat, network: String, usd: Double) {
        let revenue = AFAdRevenueData(
            monetizationNetwork: network, mediationNetwork: .ironSource,
            currencyIso4217Code: "USD", eventRevenue: NSNumber(value: usd))
        sdk.logAdRevenue(revenue, additionalParameters: ["ad_type": format.rawValue])
    }
}
