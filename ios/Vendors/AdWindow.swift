import UIKit

/// A clear window over the game, for ads. Presenting one full screen from the game's own
/// controller would take winit's view out of its window, and winit panics on a layout there.
final class AdWindow: UIWindow {
    private static let shared = AdWindow(frame: .zero)

    /// The controller to show ads from, or nil while the game has no scene.
    static var controller: UIViewController? {
        let scenes = UIApplication.shared.connectedScenes
        guard let scene = scenes.first(where: { $0.delegate is SceneDelegate }) as? UIWindowScene
        else { return nil }
        if shared.rootViewController == nil { shared.rootViewController = UIViewController() }
        if shared.windowScene !== scene {
            shared.windowScene = scene
            shared.frame = scene.coordinateSpace.bounds
        }
        shared.windowLevel = UIWindow.Level(rawValue: UIWindow.Level.normal.rawValue + 1)
        shared.isHidden = false
        return shared.rootViewController
    }

    // The game takes losing the key window for losing focus.
    override var canBecomeKey: Bool { false }

    // A touch that misses every ad belongs to the game.
    override func hitTest(_ point: CGPoint, with event: UIEvent?) -> UIView? {
        guard let hit = super.hitTest(point, with: event), let root = rootViewController
        else { return nil }
        if root.presentedViewController != nil { return hit }
        return root.view.subviews.contains(where: { hit.isDescendant(of: $0) }) ? hit : nil
    }
}
