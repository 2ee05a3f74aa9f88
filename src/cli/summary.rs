//! The summary that `bot`, `verify`, `info` and `bless` share.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::output::{Exit, Failure, Output, shell_quoted};
use super::source::read_replay;
use crate::replay::{Author, Desync, PlayOptions, Replay, Status, Verdict, clock};
use crate::rules::Rules;
use crate::sim::{Loadout, Mode, Outcome, Stats};

/// New keys go last, since scripts match the released ones as text.
#[derive(Serialize)]
pub struct Summary<'a> {
    /// Null for a bot's run that was not saved.
    file: Option<String>,
    status: &'static str,
    seed: &'a str,
    mode: &'static str,
    edition: u32,
    /// It differs from `edition` only under `--rules`.
    played_edition: u32,
    players: u8,
    title: &'a str,
    ticks: u32,
    outcome: Outcome,
    hash: String,
    stats: Stats,
    difficulty: &'static str,
    /// Null outside a skirmish.
    generator: Option<&'static str>,
    modded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    desync: Option<&'a Desync>,
    /// What is wrong, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<String>,
    /// The command to run next.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<String>,
    /// The tick at which someone took over from another replay.
    branch: Option<u32>,
    /// The folder that `verify --rules DIR` played it under.
    played_mod: Option<String>,
    ended_tick: Option<u32>,
    cause: Option<&'a str>,
    size: Option<u16>,
    droids: Option<u16>,
    loadouts: Vec<Value>,
    daily: Option<String>,
    by: Option<&'static str>,
    version: &'a str,
    expectations: Vec<String>,
    notes: Vec<Value>,
    /// Null in edition 1.
    score: Option<u64>,
    conducts: &'a [&'static str],
    /// The expectations that failed in some tick, the earliest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unmet: Vec<Unmet<'a>>,
    /// Only from `bless`: what the file's end record said, or null if it had none.
    #[serde(skip_serializing_if = "Option::is_none")]
    before: Option<Value>,
    #[serde(skip)]
    outcome_and_time: String,
    #[serde(skip)]
    circumstances: Vec<String>,
}

#[derive(Serialize)]
struct Unmet<'a> {
    expectation: &'a str,
    tick: u32,
    /// The `left` and `right` of each comparison that decided it.
    found: Vec<Value>,
    /// The command that opens that moment.
    watch: Option<String>,
}

/// Such as `lost at 0:23`. A run that is undecided has the time at which it was left.
pub fn outcome_and_time(verdict: &Verdict) -> String {
    format!("{} at {}", verdict.outcome.name(), clock(verdict.last_live_tick()))
}

impl<'a> Summary<'a> {
    pub fn new(file: Option<&Path>, replay: &'a Replay, verdict: &'a Verdict) -> Self {
        let setup = replay.setup();
        let loadout = |Loadout { traits, skills, item }: &Loadout| json!({ "traits": traits, "skills": skills, "item": item });
        let watch = |tick: u32| file.map(|file| format!("stowaway watch {} --at {tick}", shell_quoted(file)));
        let unmet = verdict.unmet.iter().map(|(expectation, unmet)| Unmet {
            expectation,
            tick: unmet.tick,
            found: unmet
                .found
                .iter()
                .map(|sides| json!({ "left": sides.left, "right": sides.right }))
                .collect(),
            watch: watch(unmet.tick),
        });
        Self {
            file: file.map(|path| path.display().to_string()),
            status: verdict.status.name(),
            seed: &setup.seed,
            mode: setup.mode.name(),
            edition: replay.edition(),
            played_edition: verdict.played_edition,
            played_mod: None,
            players: setup.players,
            title: replay.title(),
            ticks: verdict.ticks,
            outcome: verdict.outcome,
            ended_tick: verdict.ended_tick,
            cause: verdict.cause.as_deref(),
            hash: format!("{:016x}", verdict.hash),
            stats: verdict.stats,
            score: verdict.score,
            conducts: &verdict.conducts,
            difficulty: setup.difficulty.name(),
            generator: (setup.mode == Mode::Skirmish).then(|| setup.generator.name()),
            size: setup.size,
            droids: setup.droids,
            loadouts: setup.loadouts.iter().map(loadout).collect(),
            modded: replay.is_modded(),
            daily: replay.daily(),
            by: replay.author().map(Author::name),
            version: replay.game_version(),
            expectations: replay.expectations.iter().map(ToString::to_string).collect(),
            notes: replay
                .bookmarks
                .iter()
                .map(|mark| json!({ "tick": mark.tick, "text": mark.note }))
                .collect(),
            unmet: unmet.collect(),
            before: None,
            outcome_and_time: outcome_and_time(verdict),
            circumstances: replay.circumstances(),
            desync: verdict.desync.as_ref(),
            problems: verdict.problems(replay),
            branch: replay.branch_tick(),
            next: file.and_then(|file| match verdict.status {
                Status::Desync => {
                    Some(format!("stowaway diff {} --against PROGRAM_THAT_RECORDED_IT", shell_quoted(file)))
                }
                Status::Crash => {
                    let out = format!("{}-shrunk.txt", file.file_stem()?.display());
                    Some(format!(
                        "stowaway shrink {} --while crash --out {}",
                        shell_quoted(file),
                        shell_quoted(Path::new(&out))
                    ))
                }
                _ => watch(verdict.unmet.first()?.1.tick),
            }),
        }
    }

    pub fn played_under(self, folder: Option<&Path>) -> Self {
        Self { played_mod: folder.map(|folder| folder.display().to_string()), ..self }
    }

    pub fn with_before(self, before: Value) -> Self {
        Self { before: Some(before), ..self }
    }

    /// Each problem, and what to do next.
    pub fn remarks(&self) -> Vec<String> {
        let mut commands: Vec<_> =
            self.next.iter().chain(self.unmet.iter().flat_map(|unmet| &unmet.watch)).collect();
        commands.dedup();
        self.problems.iter().cloned().chain(commands.iter().map(|next| format!("next: {next}"))).collect()
    }

    /// A line, with another for each problem.
    pub fn print(&self, output: Output) -> Result<Exit, Failure> {
        let Self { status, seed, mode, outcome_and_time, hash, .. } = self;
        let file = self.file.as_ref().map_or_else(String::new, |file| format!("{file}: "));
        let circumstances: String = self.circumstances.iter().map(|words| format!(", {words}")).collect();
        let cause = self.cause.map_or_else(String::new, |cause| format!(", cause {cause}"));
        let kills = self.stats.kills;
        let score = self.score.map_or_else(String::new, |score| format!(", score {score}"));
        let moved = match &self.played_mod {
            Some(folder) => format!(", played under the rules in {folder}"),
            None if self.played_edition == self.edition => String::new(),
            None => format!(", played under edition {}", self.played_edition),
        };
        output.either(
            self,
            format_args!(
                "{file}{status} ({mode}, seed {seed}{circumstances}, {outcome_and_time}{cause}, kills {kills}\
                 {score}, hash {hash}{moved})"
            ),
        )?;
        if !output.json {
            for problem in self.remarks() {
                output.line(format_args!("  {problem}"))?;
            }
        }
        Ok(if self.status == Status::Ok.name() { Exit::Ok } else { Exit::CheckFailed })
    }
}

/// Any `rules` stand in for the replay's own.
pub fn read_and_verify(
    path: &Path,
    options: PlayOptions,
    rules: Option<&Rules>,
) -> Result<(Replay, Verdict), Failure> {
    let replay = read_replay(path)?;
    let moved = rules.map(|rules| replay.moved_to(rules));
    let verdict =
        moved.as_ref().unwrap_or(&replay).verify(options).map_err(|error| Failure::in_file(path, error))?;
    Ok((replay, verdict))
}

/// Prints what became of a file that could not be played, so that the rest can go on.
pub fn report_failure(path: &Path, failure: &Failure, output: Output) -> Result<Exit, Failure> {
    output.complain(&failure.message);
    if output.json {
        let status = if failure.exit == Exit::Unusable { "unreadable" } else { Status::Crash.name() };
        output.object(
            &json!({ "file": path.display().to_string(), "status": status, "problems": [failure.message] }),
        )?;
    }
    Ok(failure.exit)
}
