import AdAttributionKit
import Foundation
import StoreKit

/// Apple credits an install to an ad only once the app sets a conversion value. This needs no
/// vendor SDK and no identifier, so it does not wait for consent.
enum Attribution {
    private static let registered = "DonutInstallRegistered"

    static func registerInstall() {
        guard buildSetting("DonutChildDirected") != "1" else { return }
        // Once, or it would undo the values that AppsFlyer sets later.
        guard !UserDefaults.standard.bool(forKey: registered) else { return }
        UserDefaults.standard.set(true, forKey: registered)

        if #available(iOS 15.4, *) {
            SKAdNetwork.updatePostbackConversionValue(0, completionHandler: nil)
        } else {
            SKAdNetwork.registerAppForAdNetworkAttribution()
        }
        if #available(iOS 17.4, *) {
            Task { try? await Postback.updateConversionValue(0, lockPostback: false) }
        }
    }
}
