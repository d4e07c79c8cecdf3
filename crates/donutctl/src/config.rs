//! `donutctl config`

use std::collections::BTreeMap;
use std::path::Path;

use donut_content::Library;
use donut_content::problem::Problem;
use donut_content::sheet::write_row;
use donut_content::source::{Place, ShippedOnly};
use donut_host::http::{Reply, Request};
use donut_host::native::{Client, block_on};
use donut_liveops::config::document::{COLUMNS, LIMIT};
use donut_liveops::config::levels::verified_levels;
use donut_liveops::config::resolve::{Install, PLATFORMS, Resolved};
use donut_liveops::config::source::Source;
use donut_liveops::config::value::parse_version;
use donut_liveops::config::{Config, KEYS};
use donut_rules::bot::{Bot, Skill};
use donut_rules::{ModeKind, Plan};
use serde::Serialize;
use serde_json::json;
use url::Url;

use donut_host::native::host;

use crate::report::{Report, in_file};

const BOT_RUNS: u32 = 2_000;
/// A bot that never loses stops here.
const LONGEST_RUN: u32 = 300;

/// Which install to answer for.
#[derive(clap::Args)]
pub struct Audience {
    #[arg(long, default_value = "android", value_parser = PLATFORMS, ignore_case = true)]
    platform: String,
    /// Decides which rollouts and experiments apply; the GM panel shows a device's own
    #[arg(long, value_name = "ID", default_value = "example")]
    install_id: String,
    /// The game's version [default: this one]
    #[arg(long, value_name = "VERSION", value_parser = |text: &str| parse_version(text).map(|version| version.to_string()))]
    app_version: Option<String>,
}

/// What a fresh install would end up with.
fn load(source: &str, audience: &Audience) -> Result<(Resolved, Library), Problem> {
    let mut install = Install::here(&audience.install_id);
    install.platform = PLATFORMS
        .into_iter()
        .find(|name| name.eq_ignore_ascii_case(&audience.platform))
        .unwrap_or(install.platform);
    install.version = audience
        .app_version
        .as_deref()
        .and_then(|text| parse_version(text).ok())
        .unwrap_or(install.version);
    let (name, source) =
        (Path::new(source), Source::new(source, std::env::var("DONUT_CONFIG_TOKEN").ok()));
    let Reply::Body(body) = block_on(source.fetch(&host(), &install, None))
        .map_err(|failure| in_file(name, failure))?
    else {
        unreachable!("no ETag was sent");
    };
    let (mut resolved, mut library) =
        (source.resolve(&body.bytes, &install, &Resolved::default())?, Library::shipped());
    let config = resolved.config();
    if let place @ Place::Web(_) = Place::typed(&config.levels_url) {
        match block_on(verified_levels(&place, &mut crate::downloads(), config.settings(), None))
            .map_err(|refusal| refusal.problem)
        {
            Ok(levels) => library = levels,
            Err(problem) => resolved.problems.push(Problem::in_file(format!(
                "levels.url: the level sheet is refused: {problem}"
            ))),
        }
    }
    resolved.refuse_unplayable(&library, &Resolved::default());
    Ok((resolved, library))
}

/// The links that a browser would be refused, with the first reason for each host.
fn browser_obstacles(source: &str, config: &Config, library: &Library) -> Vec<Problem> {
    let page = std::env::var("DONUT_WEB_URL").ok().and_then(|page| Url::parse(&page).ok());
    let origin =
        page.map_or("https://example.com".to_owned(), |page| page.origin().ascii_serialization());
    let mut requests = match Source::new(source, std::env::var("DONUT_CONFIG_TOKEN").ok()) {
        Source::File(_) => Vec::new(),
        Source::Web(url) => vec![Request::get(url, LIMIT)],
        Source::Ofrep { url, token } => {
            vec![Request { json: Some(String::new()), token, ..Request::get(url, LIMIT) }]
        }
    };
    if let sheet @ Place::Web(_) = Place::typed(&config.levels_url) {
        let names =
            library.contents().iter().flat_map(|content| [&content.row.chart, &content.row.audio]);
        let files = names.filter_map(|name| sheet.beside(name, &ShippedOnly).ok());
        for place in std::iter::once(sheet.clone()).chain(files) {
            if let Place::Web(url) = place
                && requests
                    .iter()
                    .all(|asked| asked.json.is_some() || asked.url.origin() != url.origin())
            {
                requests.push(Request::get(url, LIMIT));
            }
        }
    }
    let obstacle = |request: &Request| {
        let why = Client::default().browser_obstacle(request, &origin).err()?;
        Some(Problem::in_file(format!("{} would not work from a browser: {why}", request.url)))
    };
    requests.iter().filter_map(obstacle).collect()
}

pub fn check(source: &str, audience: &Audience) -> Report {
    let (mut resolved, mut obstacles) = match load(source, audience) {
        Ok((resolved, library)) => {
            let obstacles = browser_obstacles(source, &resolved.config(), &library);
            (resolved, obstacles)
        }
        Err(problem) => (Resolved { problems: vec![problem], ..Resolved::default() }, Vec::new()),
    };
    if audience.platform.eq_ignore_ascii_case("web") {
        resolved.problems.append(&mut obstacles);
    }
    let values = resolved.config().values();
    let mut report = Report::new(
        json!({ "values": values.iter().cloned().collect::<BTreeMap<_, _>>(), "experiments": resolved.experiments }),
    );
    for (key, value) in values {
        let origin = resolved
            .values
            .get(key)
            .and_then(|setting| setting.row)
            .map_or("default".to_owned(), |row| format!("row {row}"));
        report.say(format!("{key:30} {origin:9} {value}").trim_end());
    }
    for (experiment, group) in &resolved.experiments {
        report.say(format!("experiment {experiment}: group {group}"));
    }
    report.problems = resolved.problems;
    report.warnings = obstacles;
    report
}

pub fn template(output: Option<&Path>) -> Result<Report, Problem> {
    let header: Vec<_> = COLUMNS.into_iter().chain(["allowed", "note"]).collect();
    let rows = KEYS.iter().zip(Config::default().values()).map(|(key, (_, value))| {
        write_row(
            &[key.name, &value.to_string(), "", "", "", "", &key.kind.to_string(), key.about],
            b',',
        )
    });
    let sheet = write_row(&header, b',') + &rows.collect::<String>();
    let mut report = Report::new(json!({ "sheet": sheet }));
    match output {
        Some(file) if file.exists() => {
            return Err(in_file(file, "it already exists; give another name"));
        }
        Some(file) => {
            host().storage.write(file, sheet.as_bytes()).map_err(|error| in_file(file, error))?;
            report.say(format!("wrote {}", file.display()));
        }
        None => report.text.extend(sheet.lines().map(str::to_owned)),
    }
    Ok(report)
}

/// Endless, as one kind of bot plays it.
#[derive(Serialize)]
struct Outlook {
    /// Of the levels it starts.
    win_rate: f64,
    levels: f64,
    seconds: f64,
    score: f64,
}

impl Outlook {
    fn of(config: &Config, library: &Library, skill: Skill) -> Self {
        let (mut bot, mut cleared, mut lost, mut time, mut score) =
            (Bot::new(skill, 1), 0, 0, 0, 0);
        for _ in 0..BOT_RUNS {
            let mut run =
                Plan::new(ModeKind::Endless, 0, 0).run(config.settings(), library.levels());
            cleared += bot.play(&mut run, LONGEST_RUN);
            lost += u32::from(run.ended().is_some());
            time += run.now().max(0);
            score += u64::from(run.score());
        }
        let runs = f64::from(BOT_RUNS);
        Self {
            win_rate: f64::from(cleared) / f64::from(cleared + lost),
            levels: f64::from(cleared) / runs,
            seconds: time as f64 / 1e6 / runs,
            score: score as f64 / runs,
        }
    }
}

pub fn diff(old: &str, new: &str, audience: &Audience) -> Result<Report, Problem> {
    let (old, new) = (load(old, audience)?, load(new, audience)?);
    let mut report = Report::new(json!({ "changes": [], "bots": {} }));
    let pairs = old.0.config().values().into_iter().zip(new.0.config().values());
    let changes: Vec<_> = pairs
        .filter(|(old, new)| old != new)
        .map(|((key, old), (_, new))| (key, old, new))
        .collect();
    report.text.extend(changes.iter().map(|(key, old, new)| format!("{key}: {old} -> {new}")));
    report.text.extend(changes.is_empty().then(|| {
        "no value changes for this install; for targeted rows, try --platform and --install-id"
            .to_owned()
    }));
    report.json["changes"] = changes
        .iter()
        .map(|(key, old, new)| json!({ "key": key, "old": old, "new": new }))
        .collect();
    report.say(format!("Endless, {BOT_RUNS} bot runs each, old -> new:"));
    for (name, skill) in
        [("novice", Skill::Novice), ("average", Skill::Average), ("skilled", Skill::Skilled)]
    {
        let [a, b] =
            [&old, &new].map(|(resolved, library)| Outlook::of(&resolved.config(), library, skill));
        report.say(format!(
            "{name:8} wins {:.1}% -> {:.1}% of levels; a run clears {:.1} -> {:.1}, lasts {:.0} -> {:.0} s and scores {:.0} -> {:.0}",
            a.win_rate * 100.0, b.win_rate * 100.0, a.levels, b.levels, a.seconds, b.seconds, a.score, b.score,
        ));
        report.json["bots"][name] = json!({ "old": a, "new": b });
    }
    (report.warnings, report.problems) = (old.0.problems, new.0.problems);
    report.warnings.iter_mut().for_each(|problem| problem.message += " (in the old config)");
    Ok(report)
}
