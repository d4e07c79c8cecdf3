//! Runs a [`Fetcher`] on a thread, so that the game never waits for the network.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use super::crashes::CrashMark;
use super::fetcher::{Fetcher, Update};

enum Job {
    Refresh { now: i64, force: bool },
    RunEnded { edition: u32 },
}

/// The default has no source, and does nothing.
#[derive(Default)]
pub struct Remote(Option<(Sender<Job>, Mutex<Receiver<Update>>, CrashMark)>);

impl Remote {
    pub fn start(mut fetcher: Fetcher) -> Self {
        let ((jobs, queue), (deliver, updates), mark) =
            (channel(), channel(), fetcher.crash_mark());
        std::thread::spawn(move || {
            for job in queue {
                match job {
                    Job::Refresh { now, force } => {
                        fetcher.refresh(now, force, |update| drop(deliver.send(update)))
                    }
                    Job::RunEnded { edition } => fetcher.note_run(edition),
                }
            }
        });
        Self(Some((jobs, Mutex::new(updates), mark)))
    }

    fn ask(&self, job: Job) {
        self.0.as_ref().and_then(|(jobs, ..)| jobs.send(job).ok());
    }

    /// Unless `force`d, it does nothing within the minimum interval or a back-off.
    pub fn refresh(&self, now: i64, force: bool) {
        self.ask(Job::Refresh { now, force });
    }

    pub fn note_run(&self, edition: u32) {
        self.ask(Job::RunEnded { edition });
    }

    /// The game is closing or going to the background; being killed now is no crash.
    pub fn note_clean_stop(&self) {
        self.0.iter().for_each(|(.., mark)| mark.clear());
    }

    pub fn note_return(&self) {
        self.0.iter().for_each(|(.., mark)| mark.set());
    }

    pub fn latest(&self) -> Option<Update> {
        self.0.as_ref()?.1.lock().ok()?.try_iter().last()
    }
}
