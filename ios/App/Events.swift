import Foundation

let protocolVersion = 1

/// Sends an event to the game, from any thread.
func emit(_ type: String, _ fields: [String: Any] = [:]) {
    var message = fields
    message["v"] = protocolVersion
    message["type"] = type
    // Asked first, because a NaN raises an exception that Swift cannot catch.
    guard JSONSerialization.isValidJSONObject(message),
        let data = try? JSONSerialization.data(withJSONObject: message)
    else { return NSLog("Cannot encode the event %@", type) }
    donut_event(String(decoding: data, as: UTF8.self))
}
