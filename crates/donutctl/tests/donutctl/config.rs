use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::tempdir;

use crate::donutctl;
use crate::samples::samples;

fn three(json: &Value) -> Value {
    json!([
        json["values"]["ads.enabled"],
        json["values"]["continue.countdown_seconds"],
        json["values"]["spin.speed_scale"]
    ])
}

#[test]
#[ignore = "needs ../shared/samples"]
fn every_sample_config_gives_its_answer() {
    let folder = samples("config");
    for name in ["clean.csv", "clean.json", "excel-semicolons.csv", "title-and-gaps.csv"] {
        let (status, json) = donutctl("config check", folder.join(name));
        assert_eq!((status, three(&json)), (0, json!([false, 8, 1.25])), "{name}");
    }
    let (status, json) = donutctl("config check", folder.join("mistakes.csv"));
    let rows: Vec<_> =
        json["problems"].as_array().unwrap().iter().map(|problem| &problem["row"]).collect();
    assert_eq!(
        (status, json!(rows), three(&json), &json["values"]["continue.enabled"]),
        (1, json!([2, 3, 4]), json!([true, 5, 1.0]), &json!(false))
    );
    assert_eq!(donutctl("config check", folder.join("sign-in-page.html")).0, 1);

    let rollout = |id: usize, platform| {
        three(
            &donutctl(
                &format!("config check --platform {platform} --install-id {id}"),
                folder.join("rollout.csv"),
            )
            .1,
        )
    };
    assert_eq!(
        (rollout(0, "ios")[0].as_bool(), rollout(0, "android")[0].as_bool()),
        (Some(false), Some(true))
    );
    let speeds: Vec<_> = (0..100).map(|id| rollout(id, "android")[2].as_f64().unwrap()).collect();
    assert!(
        speeds.iter().all(|speed| [1.1, 1.25].contains(speed))
            && (10..=30).contains(&speeds.iter().filter(|&&speed| speed == 1.25).count())
    );
}

#[test]
fn the_template_is_the_defaults_and_a_faster_spin_shortens_runs() {
    let folder = tempdir().unwrap();
    let (old, new) = (folder.path().join("old.csv"), folder.path().join("new.json"));
    assert_eq!(
        [0, 1].map(|_| donutctl("config template -o", &old).0),
        [0, 1],
        "it never overwrites"
    );
    std::fs::write(&new, r#"{"spin.speed_scale": 1.5}"#).unwrap();
    let (status, json) = donutctl(&format!("config diff {}", old.display()), &new);
    assert_eq!(
        (status, &json["changes"], &json["warnings"]),
        (0, &json!([{ "key": "spin.speed_scale", "old": 1.0, "new": 1.5 }]), &json!([]))
    );
    let average = &json["bots"]["average"];
    assert!(
        ["win_rate", "seconds"]
            .iter()
            .all(|figure| average["new"][figure].as_f64() < average["old"][figure].as_f64())
    );
}

#[test]
fn serve_hosts_its_folder_and_nothing_else() {
    let outer = tempdir().unwrap();
    let folder = outer.path().join("public");
    std::fs::create_dir(&folder).unwrap();
    for file in
        [folder.join("my config.csv"), folder.join(".hidden"), outer.path().join("private.csv")]
    {
        std::fs::write(file, "key,value\nads.enabled,no\n").unwrap();
    }
    let mut server = Command::new(env!("CARGO_BIN_EXE_donutctl"))
        .args(["--json", "serve", "--port", "0"])
        .arg(&folder)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let started: Value = serde_json::from_str(
        &BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap(),
    )
    .unwrap();
    let url = started["url"].as_str().unwrap();
    let status = |path: &str, host: &str| {
        let (mut stream, mut reply) =
            (std::net::TcpStream::connect(&url[7..url.len() - 1]).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply[9..12].to_owned()
    };
    let refused = [
        ("/../private.csv", "localhost"),
        ("/%2e%2e/private.csv", "localhost"),
        ("/.hidden", "localhost"),
        ("/my%20config.csv", "other.example"),
    ];
    let (statuses, checked) = (
        refused.map(|(path, host)| status(path, host)),
        donutctl("config check", format!("{url}my config.csv")),
    );
    server.kill().and_then(|()| server.wait()).unwrap();
    assert_eq!(
        (statuses, checked.0, three(&checked.1)),
        (["404"; 4].map(String::from), 0, json!([false, 5, 1.0]))
    );
}

#[test]
fn the_report_splits_by_experiment_and_counts_a_repeated_event_once() {
    let events = [
        (1, "run_start", "a"),
        (1, "run_start", "a"),
        (2, "run_start", "control"),
        (3, "level_start", "a"),
        (4, "level_fail", "a"),
        (5, "continue_offered", "a"),
        (6, "continue_offered", "control"),
        (7, "continue_taken", "a"),
        (8, "ad_step", "a"),
    ];
    let lines = events.map(|(id, event, group)| {
        let properties = json!({ "exp_spin": group, "mode": "endless", "level": 2, "step": "opened" });
        json!({ "uuid": id.to_string(), "event": event, "timestamp": "", "distinct_id": "", "properties": properties }).to_string()
    });
    let folder = tempdir().unwrap();
    std::fs::write(folder.path().join("events.jsonl"), lines.join("\r\n") + "\n\n{\"torn").unwrap();
    let (status, json) = donutctl("report", folder.path().join("events.jsonl"));
    let rates = |group: &str| {
        json!([json["groups"][group]["continue_rate"], json["groups"][group]["ads_per_run"]])
    };
    assert_eq!(
        (status, rates("all"), rates("spin=a"), rates("spin=control")),
        (0, json!([0.5, 0.5]), json!([1.0, 1.0]), json!([0.0, 0.0]))
    );
    assert_eq!(
        json["groups"]["all"]["funnel"]["endless"]["2"],
        json!({ "started": 1, "cleared": 0, "failed": 1 })
    );
}

#[test]
fn a_reply_with_nothing_in_it_fails_the_check() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("config.json");
    for text in ["", "{}", "[]", r#"{"flags":[]}"#] {
        std::fs::write(&file, text).unwrap();
        assert_eq!(donutctl("config check", &file).0, 1, "{text}");
    }
}

#[test]
fn a_host_without_cors_is_a_warning_and_for_the_web_a_failure() {
    for (allowed, works) in [("*", true), ("https://other.example", false)] {
        let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
        let url = format!("http://{}/config.csv", server.server_addr());
        std::thread::spawn(move || {
            for request in server.incoming_requests() {
                let header =
                    tiny_http::Header::from_bytes("Access-Control-Allow-Origin", allowed).unwrap();
                request
                    .respond(
                        tiny_http::Response::from_string("key,value\ngift.fruit,9\n")
                            .with_header(header),
                    )
                    .ok();
            }
        });
        let (status, json) = donutctl("config check", &url);
        assert_eq!(
            (status, json["warnings"].to_string().contains("would not work from a browser")),
            (0, !works)
        );
        assert_eq!(donutctl("config check --platform web", &url).0, i32::from(!works));
    }
}
