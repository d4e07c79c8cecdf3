//! Downloads, decodes and judges contents in the background. The latest request is done first.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use async_channel::{Receiver, Sender, unbounded};
use donut_content::Content;
use donut_content::cache::{Cache, Recheck};
use donut_content::check::{Findings, Verdict};
use donut_content::level_row::LevelRow;
use donut_content::library::{self, read_rows};
use donut_content::listen::Analysis;
use donut_content::problem::Problem;
use donut_content::source::{Place, SHEET};
use donut_host::Host;
use donut_rules::Settings;

/// A content with all that is known of it.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub content: Content,
    pub analysis: Arc<Analysis>,
    pub findings: Findings,
    pub verdict: Verdict,
}

impl Loaded {
    pub fn judge(content: Content, analysis: Arc<Analysis>) -> Self {
        let settings = Settings::default();
        Self {
            findings: Findings::of(&content, &analysis, settings),
            verdict: Verdict::of(&content, settings),
            content,
            analysis,
        }
    }

    /// What the bots made of it, in a sentence.
    pub fn summary(&self) -> String {
        let verdict = &self.verdict;
        let [novice, average, skilled] =
            [verdict.win_rate_novice, verdict.win_rate, verdict.win_rate_skilled]
                .map(|rate| rate * 100.0);
        match (verdict.winnable, verdict.always_a_gap) {
            (false, _) => "NOT winnable.".to_owned(),
            (true, false) => "Too crowded: it can leave no gap.".to_owned(),
            (true, true) => format!(
                "Winnable. Bots win: novice {novice:.0}%, average {average:.0}%, skilled {skilled:.0}%."
            ),
        }
    }
}

pub enum Job {
    Sheet(Place),
    Content { index: usize, row: LevelRow, sheet: Place, refetch: bool },
    Judge { index: usize, content: Content, analysis: Arc<Analysis> },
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
    done: Receiver<Done>,
}

impl Loader {
    pub fn start(host: &Host, downloads: PathBuf) -> Self {
        let (jobs, queue) = unbounded();
        let (results, done) = unbounded();
        let worker = host.clone();
        host.tasks.spawn(Box::pin(async move {
            let mut waiting = Vec::new();
            loop {
                if waiting.is_empty() {
                    waiting.extend(queue.recv().await);
                }
                waiting.extend(std::iter::from_fn(|| queue.try_recv().ok()));
                let Some(job) = waiting.pop() else { return };
                if matches!(job, Job::Judge { .. }) {
                    waiting.retain(|older| !matches!(older, Job::Judge { .. }));
                }
                if results.try_send(work(job, &worker, &downloads, &results).await).is_err() {
                    return;
                }
            }
        }));
        Self { jobs, done }
    }

    pub fn ask(&self, job: Job) {
        self.jobs.try_send(job).ok();
    }

    pub fn next(&self) -> Option<Done> {
        self.done.try_recv().ok()
    }
}

async fn work(job: Job, host: &Host, downloads: &Path, results: &Sender<Done>) -> Done {
    let mut cache = Cache::open(host, downloads);
    match job {
        Job::Sheet(place) => {
            cache.fetch(&place, SHEET).await;
            Done::Sheet(read_rows(&place, &cache))
        }
        Job::Judge { index, content, analysis } => {
            Done::Judged { index, loaded: Loaded::judge(content, analysis).into() }
        }
        Job::Content { index, row, sheet, refetch } => {
            let results = results.clone();
            cache.recheck = if refetch { Recheck::Everything } else { Recheck::Nothing };
            cache.progress = Some(Arc::new(move |bytes, total| {
                _ = results.try_send(Done::Progress { index, bytes, total })
            }));
            cache.fetch_row(&row, &sheet).await;
            let loaded = library::Loader::new(sheet).load(&row, &cache).and_then(|content| {
                let analysis = Analysis::of(&content.song)
                    .map_err(|error| Problem::at(row.row, "audio", error))?;
                Ok(Loaded::judge(content, analysis.into()).into())
            });
            Done::Content { index, loaded }
        }
    }
}
