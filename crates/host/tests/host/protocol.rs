use donut_host::protocol::{Command, Event, decode, encode};
use serde_json::Value;

#[test]
fn every_fixture_message_reads_and_writes_back_the_same() {
    let fixture: Value =
        serde_json::from_str(include_str!("../../../../tests/fixtures/protocol.json")).unwrap();
    let json = |text: String| serde_json::from_str::<Value>(&text).unwrap();
    for command in fixture["commands"].as_array().unwrap() {
        assert_eq!(&json(encode(&decode::<Command>(&command.to_string()).unwrap())), command);
    }
    for event in fixture["events"].as_array().unwrap() {
        assert_eq!(&json(encode(&decode::<Event>(&event.to_string()).unwrap())), event);
    }
}

#[test]
fn other_versions_and_nonsense_are_refused() {
    for message in
        [r#"{"v":2,"type":"back"}"#, r#"{"type":"back"}"#, r#"{"v":1,"type":"dance"}"#, ""]
    {
        assert!(decode::<Event>(message).is_err(), "{message}");
    }
}
