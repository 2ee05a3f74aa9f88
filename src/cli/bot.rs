//! `stowaway bot`

use std::path::PathBuf;

use super::args::{Force, SetupArgs, one_of};
use super::output::{Exit, Failure, Output};
use super::signals;
use super::summary::Summary;
use crate::bot::{Driver, Style, seed_for_seat};
use crate::replay::{
    Author, Expectation, MAX_EXPECTATIONS, MAX_TICKS, PlayOptions, Recipe, Recorder, catch_crash,
};
use crate::rules::Rules;
use crate::sim::{Input, MAX_PLAYERS, Outcome, Setup};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,
    #[command(flatten)]
    autopilot: Autopilot,
    /// Where to save the replay: .stow, .txt or .png
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// A condition to store in the replay, such as 'outcome == won' or 'stats.kills >= 3 at 1:30'
    #[arg(long, value_name = "CONDITION")]
    expect: Vec<Expectation>,
    #[command(flatten)]
    force: Force,
}

#[derive(clap::Args)]
pub struct Autopilot {
    /// How the autopilot plays
    #[arg(long, value_name = "S", default_value = "fighter", value_parser = one_of(&Style::ALL, Style::name))]
    style: Style,
    /// Stop after this many ticks; the default is a game hour
    #[arg(long, value_name = "N", default_value_t = 108_000, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_TICKS)))]
    max_ticks: u32,
    /// Take a station of this kind whenever one is on offer
    #[arg(long, value_name = "KIND")]
    prefer: Option<String>,
    /// How many bots play together
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_PLAYERS)))]
    pub players: u8,
}

impl Autopilot {
    pub fn from_recipe(Recipe { style, max_ticks, prefer }: Recipe, players: u8) -> Result<Self, String> {
        Ok(Self { style: Style::named(&style)?, max_ticks, prefer, players })
    }

    fn recipe(&self) -> Recipe {
        Recipe { style: self.style.name().to_owned(), max_ticks: self.max_ticks, prefer: self.prefer.clone() }
    }

    /// A bot for each seat.
    pub fn bots(&self, seed: u64, rules: &Rules) -> Result<Vec<Driver>, Failure> {
        let kind = |id: &String| {
            rules.station_kinds().find(|&kind| *rules[kind].id == **id).ok_or_else(|| {
                let known: Vec<&str> = rules.campaign.kinds.iter().map(|kind| &*kind.id).collect();
                Failure::new(format_args!(
                    "`{id}` is not a kind of station; choose from {}",
                    known.join(", ")
                ))
            })
        };
        let preferred = self.prefer.as_ref().map(kind).transpose()?;
        Ok((0..self.players).map(|seat| self.style.driver(seed_for_seat(seed, seat), preferred)).collect())
    }

    /// It stops early once a signal is pending.
    pub fn play(
        &self,
        bots: &mut [Driver],
        recorder: &mut Recorder,
        after_each_tick: impl Fn(&mut Recorder),
    ) {
        while !signals::is_pending() && self.play_tick(bots, recorder) {
            after_each_tick(recorder);
        }
    }

    /// Returns false, and plays nothing, once the run is over or long enough.
    pub fn play_tick(&self, bots: &mut [Driver], recorder: &mut Recorder) -> bool {
        let sim = recorder.sim();
        if sim.outcome() != Outcome::Playing || sim.tick() >= self.max_ticks {
            return false;
        }
        let mut inputs = [Input::default(); MAX_PLAYERS as usize];
        for ((input, bot), seat) in inputs.iter_mut().zip(bots.iter_mut()).zip(0..) {
            *input = bot.input(|| sim.view(seat));
        }
        recorder.step(&inputs[..bots.len()]);
        true
    }
}

pub fn run(args: &Args, output: Output) -> Result<Exit, Failure> {
    if args.expect.len() > MAX_EXPECTATIONS {
        return Err(Failure::new(format_args!(
            "a replay holds {MAX_EXPECTATIONS} expectations at most; give fewer"
        )));
    }
    if let Some(path) = &args.out {
        args.force.check(path)?;
    }
    let setup = Setup { players: args.autopilot.players, ..args.setup.setup() };
    let rules = args.setup.rules()?;
    let mut bots = args.autopilot.bots(setup.seed_value(&rules), &rules)?;
    let mut recorder = Recorder::with_rules(&setup, &args.setup.title, rules).map_err(Failure::new)?;
    recorder.hand_to(Author::Bot);
    let hold = signals::hold();
    let played = catch_crash(|| args.autopilot.play(&mut bots, &mut recorder, |_| {}));
    let mut replay = recorder.replay();
    replay.expectations.clone_from(&args.expect);
    replay.store_recipe(&args.autopilot.recipe());
    let options = PlayOptions::TRUSTED;
    if let Some(path) = &args.out {
        args.force
            .write_replay(path, &replay, options)
            .inspect_err(|failure| signals::report_if_pending(&failure.message, output))?;
        signals::report_if_pending(
            format_args!("{} holds the run up to tick {}", path.display(), replay.ticks()),
            output,
        );
    }
    drop(hold);
    // The summary comes from playing the recording, which proves that the file plays back.
    let verdict = replay.verify(options).map_err(Failure::new)?;
    let exit = Summary::new(args.out.as_deref(), &replay, &verdict).print(output)?;
    Ok(if played.is_ok() { exit } else { Exit::CheckFailed })
}
