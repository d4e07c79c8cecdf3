//! Times the rules and the mixer on their own, for `./dev bench`.

use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use donut_rules::bot::{Bot, Skill};
use donut_rules::{Mode, Plan, Run, Settings};
use donut_services::content::Library;
use hit_the_donut::audio::device::{News, Output};
use hit_the_donut::audio::{Audio, Sound, mixer};
use hit_the_donut::wall::monotonic;

fn main() {
    let library = Library::shipped();
    let (mut bot, began, mut throws) = (Bot::new(Skill::Average, 1), Instant::now(), 0);
    while throws < 3_000_000 {
        let mut run =
            Run::new(Plan::new(Mode::Endless, 0, 0), Settings::default(), library.levels());
        bot.play(&mut run, 300);
        throws += run.inputs().len();
    }
    println!(
        "Rules: {:.1} million bot throws a second",
        throws as f64 / 1e6 / began.elapsed().as_secs_f64()
    );

    // A simulated device takes 10 ms at 48 kHz at a time, with the music and six sounds a second.
    let ((news, queue), (mixer, mut speaker)) = (channel(), mixer::connect(48_000));
    let (mut audio, mut mixing) =
        (Audio::new(Output { news: queue, ..Output::none() }), Duration::ZERO);
    news.send(News::Opened(mixer.into())).expect("the queue is open");
    audio.play_song(&library.contents()[0].song, 0, 0);
    for buffer in 0..500 {
        audio.tick(monotonic(), &Default::default());
        if buffer % 16 == 0 {
            audio.play(Sound::Stick);
        }
        let began = Instant::now();
        speaker.fill(&mut [0.0; 960], 2, monotonic());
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
