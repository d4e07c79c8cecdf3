//! Downloads, decodes and judges contents on a thread. The latest request is done first.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};

use donut_rules::Settings;
use donut_services::content::check::{Findings, Verdict};
use donut_services::content::level_row::LevelRow;
use donut_services::content::listen::Heard;
use donut_services::content::source::Place;
use donut_services::content::{Content, read_rows};
use donut_services::net::cache::{Cache, Recheck};
use donut_services::problem::Problem;

/// A content with all that is known of it.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub content: Content,
    pub heard: Arc<Heard>,
    pub findings: Findings,
    pub verdict: Verdict,
}

impl Loaded {
    pub fn judge(content: Content, heard: Arc<Heard>) -> Self {
        let settings = Settings::default();
        Self {
            findings: Findings::of(&content, &heard, settings),
            verdict: Verdict::of(&content, settings),
            content,
            heard,
        }
    }
}

pub enum Job {
    Sheet(Place),
    Content { index: usize, row: LevelRow, sheet: Place, refetch: bool },
    Judge { index: usize, content: Content, heard: Arc<Heard> },
}

pub enum Done {
    Sheet(Result<Vec<Result<LevelRow, Problem>>, Problem>),
    Progress { index: usize, bytes: u64, total: Option<u64> },
    Content { index: usize, loaded: Result<Box<Loaded>, Problem> },
    Judged { index: usize, loaded: Box<Loaded> },
}

/// Dropping it abandons whatever it was asked for.
pub struct Loader {
    jobs: Sender<Job>,
    done: Mutex<Receiver<Done>>,
}

impl Loader {
    pub fn start(downloads: PathBuf) -> Self {
        let ((jobs, queue), (results, done)) = (channel(), channel());
        std::thread::spawn(move || {
            let mut waiting = Vec::new();
            loop {
                waiting.extend(queue.try_iter());
                let Some(job) = waiting.pop().or_else(|| queue.recv().ok()) else { return };
                if matches!(job, Job::Judge { .. }) {
                    waiting.retain(|older| !matches!(older, Job::Judge { .. }));
                }
                if results.send(work(job, &downloads, &results)).is_err() {
                    return;
                }
            }
        });
        Self { jobs, done: Mutex::new(done) }
    }

    pub fn ask(&self, job: Job) {
        self.jobs.send(job).ok();
    }

    pub fn next(&self) -> Option<Done> {
        self.done.lock().ok()?.try_recv().ok()
    }
}

fn work(job: Job, downloads: &Path, results: &Sender<Done>) -> Done {
    let mut cache = Cache::open(downloads, Default::default());
    match job {
        Job::Sheet(place) => Done::Sheet(read_rows(&place, &cache)),
        Job::Judge { index, content, heard } => {
            Done::Judged { index, loaded: Loaded::judge(content, heard).into() }
        }
        Job::Content { index, row, sheet, refetch } => {
            let results = results.clone();
            cache.recheck = if refetch { Recheck::Everything } else { Recheck::Nothing };
            cache.progress = Box::new(move |bytes, total| {
                drop(results.send(Done::Progress { index, bytes, total }))
            });
            let loaded = Content::load(&row, &sheet, &cache).and_then(|content| {
                let heard = Heard::of(&content.song)
                    .map_err(|error| Problem::at(row.row, "audio", error))?;
                Ok(Loaded::judge(content, heard.into()).into())
            });
            Done::Content { index, loaded }
        }
    }
}
