import UIKit

/// winit 0.30 knows nothing of scenes, and a window without one never reaches the screen.
@objc(DonutSceneDelegate)
final class SceneDelegate: UIResponder, UIWindowSceneDelegate {
    var window: UIWindow?

    func scene(
        _ scene: UIScene, willConnectTo session: UISceneSession,
        options connectionOptions: UIScene.ConnectionOptions
    ) {
        self.scene(scene, openURLContexts: connectionOptions.urlContexts)
        if let scene = scene as? UIWindowScene { attachWindow(to: scene) }
    }

    // Any app or web page can open this link, so the game decides whether to obey it.
    func scene(_ scene: UIScene, openURLContexts contexts: Set<UIOpenURLContext>) {
        for context in contexts where context.url.scheme == "firebase-game-loop" {
            let query = URLComponents(url: context.url, resolvingAgainstBaseURL: false)?.queryItems
            let scenario = query?.first(where: { $0.name == "scenario" })?.value ?? "1"
            emit("launch", ["args": ["--smoke", scenario]])
        }
    }

    #if DONUT_VENDORS
    // Not in main.swift, which iOS may run ahead of time, while the phone is locked.
    func sceneDidBecomeActive(_ scene: UIScene) { Attribution.registerInstall() }
    #endif

    private func attachWindow(to scene: UIWindowScene) {
        let view = donut_view().map { Unmanaged<UIView>.fromOpaque($0).takeUnretainedValue() }
        guard let game = view?.window else {
            // Bevy makes its window when the app becomes active, which is after the scene connects.
            DispatchQueue.main.asyncAfter(deadline: .now() + 0.02) { [weak self, weak scene] in
                if let scene = scene { self?.attachWindow(to: scene) }
            }
            return
        }
        window = game
        game.backgroundColor = UIColor(named: "Backdrop")
        game.windowScene = scene
        game.frame = scene.coordinateSpace.bounds
        game.makeKeyAndVisible()
    }
}
