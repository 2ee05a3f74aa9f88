//! `stowaway explore`

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::{Force, ReplayArgs, SetupArgs, WorkLimit, any_path, parse_form_name};
use super::output::{Exit, Failure, Output, shell_quoted};
use super::shrink::USUAL_TRIES;
use super::signals;
use crate::explore::{Discovery, Find, Search, Terms};
use crate::jobs::run_to_end;
use crate::replay::{
    Author, Budget, Check, Condition, Effort, Expectation, PlayOptions, Recorder, Replay, Symptom,
    Vocabulary, catch_crash_quietly, clock, parse_time, shrink,
};
use crate::sim::{MAX_PLAYERS, Outcome, Setup, Sim};
use crate::storage::{Disk, Storage};
use crate::story::naming::counted;
use crate::story::score_words::grouped;

/// In counted work, which is the same on any machine. `stowaway shrink` can go on from there.
const SHRINKING_MS: u32 = 20_000;

#[derive(clap::Args)]
#[command(mut_arg("seed", |seed| seed.help("A number or any word [default: 1]")))]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    /// How many players there are
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "from", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_PLAYERS)))]
    players: u8,
    /// Start from this replay or scenario, in place of a new run
    #[arg(long, value_name = "FILE", conflicts_with_all = SetupArgs::IDS)]
    from: Option<PathBuf>,
    /// The replay's tick to start from, or a time such as 1:30 [default: the end]
    #[arg(long, value_name = "T", value_parser = parse_time, requires = "from", conflicts_with_all = SetupArgs::IDS)]
    at: Option<u32>,
    /// `crash`, or a condition, such as 'events.host_taken >= 2 and alert.level == 1'
    #[arg(long, value_name = "CONDITION", value_parser = parse_goal)]
    until: Goal,
    /// Where to save what it finds: .stow, .txt, .png or .html
    #[arg(long, value_name = "FILE", value_parser = any_path(parse_form_name))]
    out: PathBuf,
    /// Give up after playing this many ticks in all
    #[arg(long, value_name = "N", default_value_t = 2_000_000)]
    max_ticks: u64,
    /// Settle for the smallest so far after this many tries at shrinking the find
    #[arg(long, value_name = "N", default_value_t = USUAL_TRIES)]
    max_tries: u32,
    /// Another number gives another search of the same run
    #[arg(long, value_name = "N", default_value_t = 1)]
    search_seed: u64,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Let the monkey bot play from the start again and again instead, to compare
    #[arg(long)]
    monkey: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    limit: WorkLimit,
}

/// `None` is a crash.
#[derive(Clone)]
struct Goal(Option<Condition>);

fn parse_goal(text: &str) -> Result<Goal, String> {
    if text.trim().eq_ignore_ascii_case("crash") { Ok(Goal(None)) } else { text.parse().map(Some).map(Goal) }
}

impl Goal {
    fn bind(&self, sim: &Sim) -> Result<Option<Check>, Failure> {
        let bind = |condition: &Condition| {
            condition.bind(&Vocabulary::of(sim)).map_err(|why| Failure {
                exit: Exit::CheckFailed,
                ..Failure::new(format_args!("`{condition}` can never hold: {why}"))
            })
        };
        self.0.as_ref().map(bind).transpose()
    }
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    args.force.check(&args.out)?;
    let (recorder, check) = match &args.from {
        Some(file) => take_over(file, args, output)?,
        None => begin(args)?,
    };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.jobs.map_or(0, NonZeroUsize::get));
    let pool = threads.build().map_err(Failure::new)?;
    let _hold = signals::hold();
    let terms = Terms {
        most_ticks: args.max_ticks,
        seed: args.search_seed,
        is_monkey: args.monkey,
        is_cancelled: signals::is_pending,
    };
    let mut search = Search::new(recorder.sim(), check, terms);
    let bar = output.progress(args.max_ticks);
    let found = pool.install(|| {
        search.run(|search| {
            bar.set_position(search.ticks());
            bar.set_message(format!("ticks, {}", counted(search.niches(), "niche")));
        })
    });
    drop(bar);
    match found {
        Some(discovery) => save(discovery, recorder, &search, args, output),
        None => give_up(&search, output),
    }
}

fn begin(args: &Args) -> Result<(Recorder, Option<Check>), Failure> {
    // With no seed given it takes a fixed one, since the same arguments must give the same result.
    let setup = Setup { players: args.players, ..args.setup.setup_or_seed("1") };
    let recorder =
        Recorder::with_rules(&setup, &args.setup.title, args.setup.rules()?).map_err(Failure::new)?;
    let mut check = args.until.bind(recorder.sim())?;
    if let Some(check) = &mut check {
        check.observe(recorder.sim());
    }
    Ok((recorder, check))
}

fn take_over(file: &Path, args: &Args, output: Output) -> Result<(Recorder, Option<Check>), Failure> {
    let source = ReplayArgs { file: file.to_owned(), limit: args.limit };
    let (mut playback, tick) = source.open(args.at)?;
    let mut check = args.until.bind(playback.sim())?;
    source.watch(&mut playback, |playback| {
        if let Some(check) = &mut check {
            check.observe(playback.sim());
        }
        if playback.tick() == tick { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    source.warn_if_not_as_recorded(&playback, output);
    let sim = playback.sim();
    if sim.outcome() != Outcome::Playing && !check.as_ref().is_some_and(|check| check.holds(sim)) {
        let (outcome, ended) = (sim.outcome().name(), sim.ended_tick().unwrap_or(tick));
        let why =
            format_args!("its run is {outcome} in tick {ended}; give an earlier moment, such as --at 0");
        return Err(Failure::in_file(file, why));
    }
    let recorder = run_to_end(|progress| Recorder::take_over(playback.replay(), tick, progress));
    Ok((recorder.map_err(|error| Failure::in_file(file, error))?, check))
}

fn give_up(search: &Search, output: Output) -> Result<Exit, Failure> {
    let (ticks, niches, nearest) = (search.ticks(), search.niches(), search.nearest());
    let how_near = nearest.as_ref().map_or_else(String::new, |nearest| {
        format!("; at its nearest, in tick {} ({}), {}", nearest.tick, clock(nearest.tick), nearest.words)
    });
    let nearest = nearest
        .map(|nearest| json!({ "tick": nearest.tick, "unmet": nearest.gap.unmet, "found": nearest.words }));
    output.either(
        &json!({ "found": false, "file": null, "searched_ticks": ticks, "niches": niches, "nearest": nearest }),
        format_args!("nothing found in {} ticks of search, over {}{how_near}", grouped(ticks), counted(niches, "niche")),
    )?;
    Ok(Exit::CheckFailed)
}

fn save(
    discovery: Discovery,
    recorder: Recorder,
    search: &Search,
    args: &Args,
    output: Output,
) -> Result<Exit, Failure> {
    let replay = record(&discovery, recorder, args, output);
    let crash = match &discovery.find {
        Find::Met => None,
        Find::Crash(message) => Some(message.clone()),
        Find::CrashOutside(message) => Some(format!("a view or a bot of the last world panics: {message}")),
    };
    let is_what_was_asked = crash.is_some() == args.until.0.is_none();
    let file = if is_what_was_asked {
        args.force.write_replay(&args.out, &replay, PlayOptions::TRUSTED)?;
        args.out.clone()
    } else {
        let stem = format!("{}-crash", args.out.file_stem().unwrap_or_default().to_string_lossy());
        let folder = args.out.parent().unwrap_or(&args.out);
        let written = Disk.write_under_a_free_name(folder, &stem, "stow", &replay.to_bytes());
        written.map_err(|error| Failure::writing(folder, &error))?.0
    };
    let (searched, ticks, changes) = (search.ticks(), replay.ticks(), replay.input_changes());
    let what =
        crash.as_ref().map_or_else(|| "it holds".to_owned(), |message| format!("it crashes ({message})"));
    output.either(
        &json!({
            "found": is_what_was_asked, "file": file.display().to_string(), "searched_ticks": searched,
            "niches": search.niches(), "ticks": ticks, "changes": changes, "crash": crash,
        }),
        format_args!(
            "{}: {what} in tick {ticks} ({}), after {}; found in {} ticks of search",
            shell_quoted(&file),
            clock(ticks),
            counted(changes, "input change"),
            grouped(searched)
        ),
    )?;
    Ok(if is_what_was_asked { Exit::Ok } else { Exit::CheckFailed })
}

/// The find as a replay, as small as shrinking gets it.
fn record(discovery: &Discovery, mut recorder: Recorder, args: &Args, output: Output) -> Replay {
    let (kept_ticks, vocabulary) = (recorder.sim().tick(), Vocabulary::of(recorder.sim()));
    recorder.hand_to(Author::Program);
    // A crash is recorded as the end.
    _ = catch_crash_quietly(|| discovery.inputs.iter().for_each(|inputs| recorder.step(inputs)));
    let whole = recorder.replay();
    let (whole, symptom, expectation) = match (&discovery.find, &args.until.0) {
        (Find::Met, Some(condition)) => {
            let trial = Expectation::eventually(condition.clone()).bind(&vocabulary, whole.ticks());
            let symptom = Symptom::Met(trial.expect("it was bound before the search"));
            (whole, symptom, Some(Expectation::at_the_end(condition.clone())))
        }
        (Find::Crash(_), _) => (whole.crashing_in(whole.ticks()), Symptom::Crash, None),
        _ => return whole,
    };
    let effort = Effort {
        most_tries: args.max_tries,
        budget: Budget::of_ms(SHRINKING_MS),
        is_cancelled: signals::is_pending,
        kept_ticks,
    };
    let bar = output.progress(args.max_tries.into()).with_message("tries at shrinking it");
    let mut replay = shrink(&whole, symptom, &effort, |_, _| bar.inc(1)).unwrap_or(whole);
    replay.expectations = expectation.into_iter().collect();
    replay
}
