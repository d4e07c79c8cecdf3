//! Carries out a [`Fetcher`]'s effects on the host, so that the game never waits for the network.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use async_channel::{Receiver, Sender};
use donut_content::Library;
use donut_host::http::{Failure, Reply};
use donut_host::storage::is_missing;
use donut_host::{Host, Pending};

use super::crashes::Crashes;
use super::fetcher::{Effect, Fetcher, Input, Stored, Update};
use super::resolve::Install;
use super::source::Source;

const STORED: &str = "config.json";
/// Where that file is moved when a newer one cannot be written. A full disk can still rename.
const OUTDATED: &str = "config.outdated.json";

pub struct Driver {
    host: Host,
    folder: PathBuf,
    fetcher: Fetcher,
    pub crashes: Crashes,
    /// Requests that have yet to be started.
    jobs: VecDeque<Pending<Input>>,
    updates: Vec<Update>,
    /// The config that this launch last managed to write.
    on_disk: super::Config,
}

fn read_stored(host: &Host, folder: &Path) -> Stored {
    let read = |name| host.storage.read_json::<Stored>(&folder.join(name));
    let mut doubtful = match read(STORED) {
        Ok(stored) => return stored,
        Err(error) if is_missing(&error) => match read(OUTDATED) {
            Err(error) if is_missing(&error) => return Stored::default(),
            outdated => outdated.unwrap_or_default(),
        },
        Err(_) => Stored::default(),
    };
    doubtful.switch_all_off();
    doubtful
}

impl Driver {
    /// Loads what was stored in `folder`. It never touches the network.
    pub fn open(
        host: &Host,
        folder: &Path,
        source: Source,
        install: Install,
        shipped: Library,
    ) -> Self {
        let crashes = Crashes::new(host.storage.clone(), folder, &install.version);
        let fetcher = Fetcher::new(
            source,
            install,
            read_stored(host, folder),
            crashes.has_crashed_in_play(),
            shipped,
        );

        let mut driver = Self {
            host: host.clone(),
            folder: folder.to_owned(),
            fetcher,
            crashes,
            jobs: VecDeque::new(),
            updates: Vec::new(),
            on_disk: Default::default(),
        };
        driver.carry_out();
        driver
    }

    /// Loads the stored levels, and a source that is a file. It is a step of its own
    /// because the panic hook must be able to count a crash in it.
    pub fn load(&mut self, now: i64) {
        self.fetcher.load_levels(|levels| levels.load(&self.host.storage, &self.folder).ok());
        if let Some(reply) = self.fetcher.source.read_file(&self.host) {
            self.hear(Input::Values { now, reply });
        }
    }

    pub fn current(&self) -> Update {
        self.fetcher.current()
    }

    fn hear(&mut self, input: Input) {
        match input {
            Input::Values { now, reply: Ok(Reply::Body(body)) } => {
                let subject = body.bytes.clone();
                let hear =
                    |fetcher: &mut Fetcher, reply| fetcher.hear(Input::Values { now, reply });
                if let Err(why) = self
                    .crashes
                    .reading(&subject, || hear(&mut self.fetcher, Ok(Reply::Body(body))))
                {
                    hear(&mut self.fetcher, Err(Failure::new(why)));
                }
            }
            input => self.fetcher.hear(input),
        }
        self.carry_out();
    }

    fn carry_out(&mut self) {
        for effect in std::mem::take(&mut self.fetcher.effects) {
            let host = self.host.clone();
            match effect {
                Effect::FetchValues { now, etag } => {
                    let (source, install) =
                        (self.fetcher.source.clone(), self.fetcher.install.clone());
                    self.jobs.push_back(Box::pin(async move {
                        Input::Values { now, reply: source.fetch(&host, &install, etag).await }
                    }));
                }
                Effect::FetchLevels(order) => {
                    let (folder, crashes) = (self.folder.clone(), self.crashes.clone());
                    self.jobs.push_back(Box::pin(async move {
                        Input::Levels {
                            result: order.clone().fetch(&host, &folder, &crashes).await,
                            order,
                        }
                    }));
                }
                Effect::ForgetCrashes => self.crashes.forget_play(),
                Effect::Store => self.store(),
                Effect::Deliver => self.updates.push(self.fetcher.current()),
            }
        }
    }

    fn store(&mut self) {
        let storage = &self.host.storage;
        let (stored, outdated) = (self.folder.join(STORED), self.folder.join(OUTDATED));
        let config = self.current().resolved.config();
        if let Err(error) = storage.write_json(&stored, &self.fetcher.stored) {
            log::warn!("cannot keep the config: {error}");
            if super::OFF_SWITCHES.iter().any(|key| config.is_off(key) && !self.on_disk.is_off(key))
            {
                storage.rename(&stored, &outdated).or_else(|_| storage.append(&outdated, &[])).ok();
            }
        } else {
            storage.remove(&outdated).ok();
            self.on_disk = config;
        }
    }

    /// Deals with `input` and all that follows from it, one request at a time.
    pub async fn settle(&mut self, input: Input, mut deliver: impl FnMut(Update)) {
        self.hear(input);
        loop {
            self.updates.drain(..).for_each(&mut deliver);
            let Some(job) = self.jobs.pop_front() else { return };
            self.hear(job.await);
        }
    }

    /// Carries on in the background, with each request in a task of its own.
    pub fn start(mut self) -> Remote {
        let (inputs, heard) = async_channel::unbounded();
        let (delivered, updates) = async_channel::unbounded();
        // Weak, so that dropping the game's end stops this.
        let answers = inputs.downgrade();
        self.updates.clear();
        self.host.tasks.clone().spawn(Box::pin(async move {
            loop {
                self.updates.drain(..).for_each(|update| _ = delivered.try_send(update));
                for job in self.jobs.drain(..) {
                    let answers = answers.clone();
                    self.host.tasks.spawn(Box::pin(async move {
                        let answer = job.await;
                        answers.upgrade().map(|answers| answers.try_send(answer).ok());
                    }));
                }
                match heard.recv().await {
                    Ok(input) if !heard.is_closed() => self.hear(input),
                    _ => return,
                }
            }
        }));
        Remote(Some((inputs, updates)))
    }
}

/// The game's end. The default has no source, and does nothing.
#[derive(Default)]
pub struct Remote(Option<(Sender<Input>, Receiver<Update>)>);

impl Remote {
    pub fn tell(&self, input: Input) {
        self.0.as_ref().map(|(inputs, _)| inputs.try_send(input).ok());
    }

    pub fn refresh(&self, now: i64, force: bool) {
        self.tell(Input::Refresh { now, force });
    }

    pub fn latest(&self) -> Option<Update> {
        let (_, updates) = self.0.as_ref()?;
        std::iter::from_fn(|| updates.try_recv().ok()).last()
    }
}
