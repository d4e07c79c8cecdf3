//! Times the rules and the mixer on their own, for `./dev bench`.

use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use donut_content::Library;
use donut_engine::app::{self, Surroundings};
use donut_engine::audio::device::{News, Output};
use donut_engine::audio::{Audio, mixer};
use donut_engine::shim::{Hello, NoShim};
use donut_engine::time::Simulated;
use donut_rules::bot::{Bot, Skill};
use donut_rules::{MILLI, ModeKind, Plan, Settings};
use hit_the_donut::look::{self, Sound};

fn main() {
    let library = Library::shipped();
    let (mut bot, began, mut throws) = (Bot::new(Skill::Average, 1), Instant::now(), 0);
    while throws < 3_000_000 {
        let mut run = Plan::new(ModeKind::Endless, 0, 0).run(Settings::default(), library.levels());
        bot.play(&mut run, 300);
        throws += run.inputs().len();
    }
    println!(
        "Rules: {:.1} million bot throws a second",
        throws as f64 / 1e6 / began.elapsed().as_secs_f64()
    );

    // A simulated device takes 10 ms at 48 kHz at a time, with the music and six sounds a second.
    let ((news, queue), (mixer, mut speaker)) = (channel(), mixer::connect(48_000));
    let output = Output { news: queue, ..Output::none() };
    let surroundings = Surroundings {
        host: donut_host::native::host(),
        shim: Box::new(NoShim),
        hello: Hello::default(),
        output,
    };
    let mut app = app::headless(
        None,
        look::assets(),
        surroundings,
        Simulated { step: 10 * MILLI, unix_at_launch: 0 },
    );
    let mut mixing = Duration::ZERO;
    news.send(News::Opened(mixer.into())).expect("the queue is open");
    app.world_mut().non_send_mut::<Audio>().play_song(&library.contents()[0].song, 0, 0);
    for buffer in 0..500 {
        app.update();
        if buffer % 16 == 0 {
            app.world_mut().non_send_mut::<Audio>().play(Sound::Stick as usize, 0.0, 0);
        }
        let began = Instant::now();
        speaker.fill(&mut [0.0; 960], 2, buffer * 10 * MILLI);
        mixing += began.elapsed();
        std::thread::sleep(Duration::from_millis(10));
    }
    let (song, began) = (&library.contents()[0].song, Instant::now());
    song.scan(|_| {}).expect("shipped songs decode");
    let decoding = began.elapsed().as_secs_f64() * 1e8 / song.length() as f64;
    println!(
        "Mixer: {:.2}% of a core, and {decoding:.2}% to decode the song",
        mixing.as_secs_f64() / 5.0 * 100.0
    );
}
