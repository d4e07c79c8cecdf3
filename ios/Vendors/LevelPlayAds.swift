import IronSource
import UIKit

final class LevelPlayAds: AdVendor {
    private enum State { case off, starting, ready, stopped }

    private var state = State.off
    private var personalised = false
    private var unshown: [AdFormat: FullScreenAd] = [:]
    /// The SDK does not keep delegates alive, and a reward can come long after the close.
    private var shown: [FullScreenAd] = []
    private let banner = Banner()

    func start(personalised: Bool, child: Bool) {
        LPMPrivacySettings.setGDPRConsent(personalised)
        LPMPrivacySettings.setCCPA(!personalised)
        if self.personalised && !personalised {
            // These were chosen under the old answer.
            for format in unshown.keys { loadFailed(format, "consent withdrawn") }
            unshown = [:]
            banner.discard()
        }
        self.personalised = personalised
        if state == .ready { emit("ads_ready") }
        guard state == .off else { return }
        state = .starting
        LPMPrivacySettings.setCOPPA(child)
        let request = LPMInitRequestBuilder(appKey: buildSetting("DonutLevelPlayAppKey")).build()
        LevelPlay.initWith(request) { _, error in
            DispatchQueue.main.async {
                guard self.state == .starting else { return }
                if let error = error {
                    self.state = .off
                    emit("ads_failed", ["reason": error.localizedDescription])
                } else {
                    self.state = .ready
                    emit("ads_ready")
                }
            }
        }
    }

    func load(_ format: AdFormat) {
        guard state == .ready else { return loadFailed(format, "not started") }
        if format == .banner { return banner.loadAd() }
        let ad = unshown[format] ?? FullScreenAd(format)
        unshown[format] = ad
        if ad.isReady { ad.loaded() } else { ad.loadAd() }
    }

    func show(_ format: AdFormat, ticket: Int) {
        guard let ad = unshown[format], ad.isReady, let controller = AdWindow.controller
        else { return emit("ad_show_failed", ["ticket": ticket, "reason": "not ready"]) }
        unshown[format] = nil
        shown = Array(shown.suffix(7)) + [ad]
        ad.show(from: controller, ticket: ticket)
    }

    func showBanner(_ shown: Bool) { banner.wanted = shown }

    func stop() {
        state = .stopped
        unshown = [:]
        banner.discard()
    }
}

private func loadFailed(_ format: AdFormat, _ reason: String) {
    emit("ad_load_failed", ["format": format.rawValue, "reason": reason])
}

/// The callbacks that every format has.
private class AdListener: NSObject, LPMImpressionDataDelegate {
    let format: AdFormat

    init(_ format: AdFormat) {
        self.format = format
        super.init()
    }

    func loaded() { emit("ad_loaded", ["format": format.rawValue]) }

    func clicked() { emit("ad_clicked", ["format": format.rawValue]) }

    func impressionDataDidSucceed(_ impressionData: LPMImpressionData!) {
        guard let data = impressionData, let usd = data.revenue?.doubleValue else { return }
        let network = data.adNetwork ?? "unknown"
        emit("ad_revenue", ["format": format.rawValue, "network": network, "usd": usd])
    }
}

/// One SDK object for one showing, so that a callback can never take a later showing's ticket.
private final class FullScreenAd: AdListener, LPMRewardedAdDelegate, LPMInterstitialAdDelegate {
    private var rewarded: LPMRewardedAd?
    private var interstitial: LPMInterstitialAd?
    private var ticket = 0

    override init(_ format: AdFormat) {
        super.init(format)
        if format == .rewarded {
            rewarded = LPMRewardedAd(adUnitId: buildSetting("DonutLevelPlayRewarded"))
            rewarded?.setDelegate(self)
            rewarded?.setImpressionDataDelegate(self)
        } else {
            interstitial = LPMInterstitialAd(adUnitId: buildSetting("DonutLevelPlayInterstitial"))
            interstitial?.setDelegate(self)
            interstitial?.setImpressionDataDelegate(self)
        }
    }

    var isReady: Bool { rewarded?.isAdReady() ?? interstitial?.isAdReady() ?? false }

    func loadAd() {
        rewarded?.loadAd()
        interstitial?.loadAd()
    }

    func show(from controller: UIViewController, ticket: Int) {
        self.ticket = ticket
        rewarded?.showAd(viewController: controller, placementName: nil)
        interstitial?.showAd(viewController: controller, placementName: nil)
    }

    func didLoadAd(with adInfo: LPMAdInfo) { loaded() }

    func didFailToLoadAd(withAdUnitId adUnitId: String, error: Error) {
        loadFailed(format, error.localizedDescription)
    }

    func didDisplayAd(with adInfo: LPMAdInfo) { emit("ad_opened", ["ticket": ticket]) }

    func didFailToDisplayAd(with adInfo: LPMAdInfo, error: Error) {
        emit("ad_show_failed", ["ticket": ticket, "reason": error.localizedDescription])
    }

    func didClickAd(with adInfo: LPMAdInfo) { clicked() }

    func didRewardAd(with adInfo: LPMAdInfo, reward: LPMReward) {
        emit("ad_rewarded", ["ticket": ticket])
    }

    func didCloseAd(with adInfo: LPMAdInfo) { emit("ad_closed", ["ticket": ticket]) }
}

private final class Banner: AdListener, LPMBannerAdViewDelegate {
    var wanted = false { didSet { update() } }
    private var filled = false
    private var view: LPMBannerAdView?
    private let size = CGSize(width: 320, height: 50)  // LPMAdSize.banner()

    init() { super.init(.banner) }

    func loadAd() {
        guard let controller = AdWindow.controller else { return loadFailed(format, "no window") }
        // Once filled, it refreshes itself.
        if filled { return loaded() }
        if view == nil { view = makeView(in: controller.view) }
        view?.loadAd(with: controller)
    }

    func discard() {
        view?.destroy()
        view?.removeFromSuperview()
        view = nil
        filled = false
        update()
    }

    private func makeView(in parent: UIView) -> LPMBannerAdView {
        let config = LPMBannerAdViewConfigBuilder().set(adSize: .banner()).build()
        let view = LPMBannerAdView(adUnitId: buildSetting("DonutLevelPlayBanner"), config: config)
        view.setDelegate(self)
        view.setImpressionDataDelegate(self)
        view.isHidden = true
        view.translatesAutoresizingMaskIntoConstraints = false
        parent.addSubview(view)
        NSLayoutConstraint.activate([
            view.centerXAnchor.constraint(equalTo: parent.centerXAnchor),
            view.bottomAnchor.constraint(equalTo: parent.safeAreaLayoutGuide.bottomAnchor),
            view.widthAnchor.constraint(equalToConstant: size.width),
            view.heightAnchor.constraint(equalToConstant: size.height),
        ])
        return view
    }

    private func update() {
        var pixels = 0
        if let view = view, filled {
            view.isHidden = !wanted
            if wanted {
                view.resumeAutoRefresh()
                pixels = Int((size.height * view.traitCollection.displayScale).rounded(.up))
            } else {
                view.pauseAutoRefresh()
            }
        }
        emit("banner_height", ["pixels": pixels])
    }

    func didLoadAd(with adInfo: LPMAdInfo) {
        loaded()
        DispatchQueue.main.async {
            guard !self.filled else { return }
            self.filled = true
            self.update()
        }
    }

    func didFailToLoadAd(withAdUnitId adUnitId: String, error: Error) {
        loadFailed(format, error.localizedDescription)
    }

    func didClickAd(with adInfo: LPMAdInfo) { clicked() }
}
