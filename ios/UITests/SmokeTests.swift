import XCTest

/// Launches the shipped app on each scenario. The game plays itself and shows its verdict.
final class SmokeTests: XCTestCase {
    func testScenario1() { play(1) }
    func testScenario2() { play(2) }
    func testScenario3() { play(3) }
    func testScenario4() { play(4) }
    func testScenario5() { play(5) }
    #if !DONUT_VENDORS
    // It needs the test ad, which a store build lacks.
    func testScenario6() { play(6) }
    #endif
    func testScenario7() { play(7) }

    private func play(_ scenario: Int) {
        let app = XCUIApplication()
        app.launchArguments = ["--smoke", String(scenario)]
        app.launch()
        defer { app.terminate() }

        // A scenario takes under 45 s; the rest is for a cold simulator.
        let deadline = Date(timeIntervalSinceNow: 180)
        let verdict = app.descendants(matching: .any)["smoke-verdict"].firstMatch
        while !verdict.waitForExistence(timeout: 5) {
            if app.state == .notRunning { return XCTFail("The app died in scenario \(scenario)") }
            if Date() > deadline { return XCTFail("Scenario \(scenario) gave no verdict") }
        }

        let report = verdict.value as? String ?? ""
        let attachment = XCTAttachment(string: report)
        attachment.name = "scenario-\(scenario).json"
        attachment.lifetime = .keepAlways
        add(attachment)
        XCTAssertEqual(verdict.label, "passed", report)
    }
}
