//! The command line, a file to each command. Outside scripts rely on its names, flags, JSON keys
//! and exit statuses, so they may be added to but never changed.

mod args;
mod batch;
mod bless;
mod board;
mod bot;
mod child;
mod completions;
mod convert;
mod coop;
mod coverage;
mod credits;
mod desktop;
mod diff;
mod drive;
mod edition;
mod events;
mod explore;
mod export;
mod find;
mod host;
mod info;
mod join;
mod junit;
mod keeper;
mod log;
mod map;
mod mod_folder;
mod output;
#[cfg(feature = "sdl")]
mod play;
mod report;
mod rerecord;
mod rules;
mod seat;
mod shot;
mod shrink;
mod signals;
mod soak;
mod source;
mod state;
mod summary;
#[cfg(feature = "sdl")]
mod timedemo;
mod trace;
mod verify;
#[cfg(feature = "sdl")]
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use self::desktop::platform as desktop_platform;
pub(crate) use self::edition::RulesArgs;
use self::output::{Exit, Failure, Output};

/// Stowaway: a 360° roguelike in which every run is a replay.
///
/// With no command it shows the title screen, and with a replay's name it plays that.
#[derive(Parser)]
#[command(name = "stowaway", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print results as JSON, one object a line
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play a run
    #[cfg(feature = "sdl")]
    Play(play::Args),
    /// Watch a replay
    #[cfg(feature = "sdl")]
    Watch(watch::Args),
    /// Host a run for two to four players
    Host(host::Args),
    /// Join a run that someone is hosting
    Join(join::Args),
    /// Play replays again, and check that they come out as recorded
    Verify(verify::Args),
    /// Print the summary of a replay
    Info(info::Args),
    /// Print a replay's world as JSON
    State(state::Args),
    /// Print a replay's teletype lines
    Log(log::Args),
    /// Print what happened in replays, as typed events
    Events(events::Args),
    /// Find the first tick of each replay in which a condition holds
    Find(find::Args),
    /// Say which droids, cards, commands and events the replays use, and which they miss
    Coverage(coverage::Args),
    /// Draw one frame of a replay
    Shot(shot::Args),
    /// Write a replay in another form: .stow, .txt, .png or .html
    Convert(convert::Args),
    /// Rank replays of one seed by the score that playing them gives
    Board(board::Args),
    /// Write one page on many runs: their failures, outcomes, coverage and maps
    Report(report::Args),
    /// Write part of a replay as a GIF, a WAV or a video
    Export(export::Args),
    /// Say where two replays, or two builds on one replay, first part
    Diff(diff::Args),
    /// Find a small replay that still crashes, or for which a condition still holds
    Shrink(shrink::Args),
    /// Search for inputs that make a condition hold, or that crash the simulation
    Explore(explore::Args),
    /// Print the hash of a replay's world at every tick
    Trace(trace::Args),
    /// Let the autopilot play
    Bot(bot::Args),
    /// Let another program play, by lines on standard input and JSON on standard output
    Drive(drive::Args),
    /// Let the autopilot play many seeds, checking the world's invariants at every tick
    Soak(soak::Args),
    /// Print or draw a populated deck, or a scenario's
    Map(map::Args),
    /// Write the built-in rule files to a folder, to start a mod from
    Rules(rules::Args),
    /// Rewrite replays' checkpoints, or record bots' runs again, after a deliberate change of rules
    Bless(bless::Args),
    /// Time the drawing of a replay in the real window
    #[cfg(feature = "sdl")]
    Timedemo(timedemo::Args),
    /// Print a script that completes these commands in a shell
    Completions(completions::Args),
    /// Print the font's credit and licence
    Credits,
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}

/// Runs the `stowaway` program on this process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let output = Output { json: cli.json };
    let exit = dispatch(cli.command, output).unwrap_or_else(|failure| {
        output.complain(&failure.message);
        failure.exit
    });
    ExitCode::from(exit as u8)
}

fn dispatch(command: Option<Command>, output: Output) -> Result<Exit, Failure> {
    match command {
        Some(Command::Host(args)) => host::run(&args, output),
        Some(Command::Join(args)) => join::run(&args, output),
        Some(Command::Verify(args)) => verify::run(&args, output),
        Some(Command::Info(args)) => info::run(&args, output),
        Some(Command::State(args)) => state::run(&args, output),
        Some(Command::Log(args)) => log::run(&args, output),
        Some(Command::Events(args)) => events::run(&args, output),
        Some(Command::Find(args)) => find::run(&args, output),
        Some(Command::Coverage(args)) => coverage::run(&args, output),
        Some(Command::Shot(args)) => shot::run(&args, output),
        Some(Command::Convert(args)) => convert::run(&args, output),
        Some(Command::Board(args)) => board::run(&args, output),
        Some(Command::Report(args)) => report::run(&args, output),
        Some(Command::Explore(args)) => explore::run(&args, output),
        Some(Command::Export(args)) => export::run(&args, output),
        Some(Command::Diff(args)) => diff::run(&args, output),
        Some(Command::Shrink(args)) => shrink::run(&args, output),
        Some(Command::Trace(args)) => trace::run(&args, output),
        Some(Command::Bot(args)) => bot::run(&args, output),
        Some(Command::Drive(args)) => drive::run(&args, output),
        Some(Command::Soak(args)) => soak::run(&args, output),
        Some(Command::Map(args)) => map::run(&args, output),
        Some(Command::Rules(args)) => rules::run(&args, output),
        Some(Command::Bless(args)) => bless::run(&args, output),
        Some(Command::Completions(args)) => completions::run(&args, Cli::command(), output),
        Some(Command::Credits) => credits::run(output),
        #[cfg(feature = "sdl")]
        Some(Command::Play(args)) => play::run(&args, output),
        #[cfg(feature = "sdl")]
        Some(Command::Watch(args)) => watch::run(&args, output),
        #[cfg(feature = "sdl")]
        Some(Command::Timedemo(args)) => timedemo::run(&args, output),
        #[cfg(feature = "sdl")]
        Some(Command::Other(words)) => watch::run_bare(words, output),
        #[cfg(feature = "sdl")]
        None => play::run(&play::Args::default(), output),
        #[cfg(not(feature = "sdl"))]
        Some(Command::Other(_)) | None => Err(Failure::new(
            "this build has no window, so it cannot play, watch or timedemo; \
             `stowaway --help` lists what it can do, and the default features add the rest",
        )),
    }
}
