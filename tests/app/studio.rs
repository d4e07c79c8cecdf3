//! The real Content Tool, headless.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;

use donut_content::source::{Blob, SONG};
use donut_rules::chart::{Action, write_chart};
use hit_the_donut::tools::studio::player::Player;
use hit_the_donut::tools::studio::shelf::{Shelf, State};
use hit_the_donut::tools::studio::{self, Arguments};

use super::*;

const HEADER: &str = "level,song,audio,chart,candies,speed_low,speed_medium,speed_high\n";

fn write_chart_with(folder: &Path, hops: usize) {
    let actions: Vec<_> = (0..hops).map(|beat| (beat, Action::Hop)).collect();
    std::fs::write(folder.join("a.bin"), write_chart(&[0, 500_000], &actions)).unwrap();
}

fn content_folder(rows: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("a.ogg"),
        Blob::shipped("songs/menu.ogg").unwrap().read(SONG).unwrap(),
    )
    .unwrap();
    std::fs::write(folder.path().join("sheet.csv"), format!("{HEADER}{rows}")).unwrap();
    write_chart_with(folder.path(), 2);
    folder
}

/// Gives the sheet's URL.
fn serve(folder: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/sheet.csv", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let head: Vec<_> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|line| !line.is_empty())
                .collect();
            let (status, body) =
                std::fs::read(folder.join(&head[0].split(' ').nth(1).unwrap()[1..]))
                    .map_or((404, Vec::new()), |body| (200, body));
            write!(
                stream,
                "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            )
            .and_then(|()| stream.write_all(&body))
            .ok();
        }
    });
    url
}

/// Returns what it sent to the shim.
fn in_studio(
    sheet: Option<String>,
    folder: &Path,
    script: impl AsyncFnOnce(&Pilot) -> Step + 'static,
) -> Vec<Command> {
    let (shim, log, data) = (Recorder::default(), Log::default(), folder.join("data"));
    let Device { surroundings, data_dir } = device(shim.clone(), Output::none(), &data);
    let mut app = studio::headless(surroundings, data_dir, Arguments { sheet, ..default() }, CLOCK);
    app.add_systems(PreUpdate, pilot::fly.in_set(donut_engine::Frame::Pilot));
    let setup =
        Setup { folder: folder.to_owned(), config: String::new(), library: Library::shipped() };
    Pilot::new(setup, log.clone(), None).fly_only(app.world_mut(), script);
    finish(&mut app, &log);
    assert!(
        std::fs::read_dir(data)
            .into_iter()
            .flatten()
            .all(|file| file.unwrap().file_name() == "cache"),
        "it saves nothing"
    );
    shim.0.take()
}

async fn until_showing(pilot: &Pilot, what: &str, is_so: impl Fn(&Player) -> bool) -> Step {
    pilot.until(what, || pilot.world().get_resource::<Player>().is_some_and(&is_so)).await?;
    pilot.frames(2).await;
    assert_eq!(pilot.fault_on_screen(), None);
    Ok(())
}

#[test]
fn a_served_sheet_with_good_and_bad_rows_is_listed_played_edited_and_refetched() {
    let folder = content_folder(
        "1,One,a.ogg,a.bin,5,80,120,160\n2,Typo,a.ogg,a.bin,x,80,120,160\n3,Dead,gone.mp3,a.bin,5,80,120,160\n4,=Four,a.ogg,a.bin,6,80,120,160\n",
    );
    let url = serve(folder.path().to_owned());
    let sent = in_studio(None, folder.path(), async move |pilot| {
        pilot.shim_says(Event::Clipboard { text: format!(" {url}\n") }).await;
        let states = || {
            pilot
                .get::<Shelf>()
                .entries
                .iter()
                .map(|entry| match &entry.state {
                    State::Ready(_) => "ready".to_owned(),
                    State::Bad(problem) => problem.to_string(),
                    _ => String::new(),
                })
                .collect::<Vec<_>>()
        };
        let expected = [
            "ready",
            "row 3, column candies: \"x\" is not a number",
            "row 4, column audio: gone.mp3: there is no such file (HTTP 404)",
            "ready",
        ];
        pilot.until("every row is settled", || states() == expected).await?;
        assert_eq!(pilot.fault_on_screen(), None);
        pilot.press(Id("content", 0)).await?;
        pilot.press("next").await?;
        until_showing(pilot, "it steps over the bad rows", |player| player.index == 3).await?;

        pilot.tap(pilot.find("scrub").unwrap().center()).await;
        let (position, length) = {
            let player = pilot.get::<Player>();
            (player.position(), player.length())
        };
        assert!((position - length / 2).abs() < 100 * MILLI);
        pilot.press("half-speed").await?;
        let before = pilot.get::<Player>().time();
        pilot.wait(2 * SECOND).await;
        assert!((pilot.get::<Player>().time() - before - SECOND).abs() < 20 * MILLI);
        pilot.tap(vec2(0.0, 400.0)).await;
        until_showing(pilot, "a candy sticks", |player| player.game.round().left == 5).await?;
        pilot.press("loop").await?;
        pilot.wait(3 * SECOND).await;
        pilot.press("loop").await?;
        pilot.wait(20 * SECOND).await;
        assert!(
            matches!(&*pilot.get::<Player>(), player @ Player { section: Some((start, Some(end))), .. } if (*start..*end).contains(&player.position()))
        );

        write_chart_with(&pilot.setup.folder, 5);
        pilot.press("refetch").await?;
        until_showing(pilot, "the new chart arrives", |player| {
            player.loaded.content.chart.notes.len() == 5 && player.section.is_some()
        })
        .await?;
        for button in [Id("edit", 0), Id("more", 0), Id("less", 3), Id("more", 4), Id("more", 7)] {
            pilot.press(button).await?;
        }
        until_showing(pilot, "the edit is judged", |player| {
            player.is_judged && player.game.round().left == 7
        })
        .await?;
        pilot.press("copy").await
    });
    assert!(
        sent.contains(&Command::Copy {
            text: "4\t'=Four\ta.ogg\ta.bin\t7\t80\t120\t155\t5\t\tno\t\n".to_owned()
        }),
        "{sent:?}"
    );
}

#[test]
fn dropped_files_play_and_a_changed_one_reloads_at_the_same_position() {
    let folder = content_folder("");
    in_studio(None, folder.path(), async |pilot| {
        for name in ["a.bin", "a.ogg"] {
            pilot.send(FileDragAndDrop::DroppedFile {
                window: Entity::PLACEHOLDER,
                path_buf: pilot.setup.folder.join(name),
            });
        }
        until_showing(pilot, "it plays", |player| player.position() > 3 * SECOND).await?;
        pilot.press("play").await?;
        let position = pilot.get::<Player>().position();
        write_chart_with(&pilot.setup.folder, 4);
        until_showing(pilot, "it reloads", |player| player.loaded.content.chart.notes.len() == 4)
            .await?;
        assert_eq!(pilot.get::<Player>().position(), position);
        Ok(())
    });
}

#[test]
fn a_long_sheet_loads_only_the_rows_in_view() {
    let folder = content_folder(
        &(1..=300)
            .map(|level| format!("{level},Song,a.ogg,a.bin,5,80,120,160\n"))
            .collect::<String>(),
    );
    in_studio(
        folder.path().join("sheet.csv").to_str().map(str::to_owned),
        folder.path(),
        async |pilot| {
            pilot.until("the sheet opens", || pilot.find(Id("content", 0)).is_some()).await?;
            assert_eq!(
                pilot
                    .get::<Shelf>()
                    .entries
                    .iter()
                    .filter(|entry| matches!(entry.state, State::Unasked))
                    .count(),
                293
            );
            Ok(())
        },
    );
}
