//! What `host` and `join` do once they have a lobby.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::args::{Force, any_path, one_of, parse_replay_name};
use super::desktop;
use super::output::{Exit, Failure, Output};
use super::signals;
use super::summary::Summary;
use crate::bot::{Style, seed_for_seat};
use crate::net::{Advance, JoinCode, Lobby, NetError, Progress, Session, write_desync_report};
use crate::replay::{Author, Destination, LiveRecording, MAX_TICKS, PlayOptions, Recorder, catch_crash};
use crate::rules::Rules;
use crate::screens::destination;
use crate::sim::{Command, Input, Outcome};
use crate::storage::Disk;

/// A game hour.
const DEFAULT_MAX_TICKS: u32 = 108_000;
const FLUSH_EVERY: Duration = Duration::from_secs(1);
/// The pause before looking for packets again.
const POLL_PAUSE: Duration = Duration::from_millis(1);

#[derive(clap::Args)]
pub struct PeerArgs {
    /// Where to record the run [default: a new file in the recordings folder]
    #[arg(long, value_name = "FILE", value_parser = any_path(parse_replay_name))]
    record: Option<PathBuf>,
    /// Let the autopilot play this seat, with no window
    #[arg(long, value_name = "STYLE", value_parser = one_of(&Style::ALL, Style::name))]
    bot: Option<Style>,
    /// Leave when the run is this many ticks long [default: a game hour, for the autopilot]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_TICKS)))]
    max_ticks: Option<u32>,
    #[command(flatten)]
    force: Force,
}

impl PeerArgs {
    /// Checks that the recording can be written, before any other player is kept waiting.
    pub fn check(&self) -> Result<(), Failure> {
        self.record.as_ref().map_or(Ok(()), |path| self.force.check(path))
    }

    pub fn author(&self) -> Author {
        if self.bot.is_some() { Author::Bot } else { Author::Player }
    }

    /// A host gives its `code`, for the window to show.
    pub fn play(
        &self,
        lobby: Lobby,
        code: Option<JoinCode>,
        rules: Rules,
        output: Output,
    ) -> Result<Exit, Failure> {
        match self.bot {
            Some(style) => self.play_by_bot(lobby, style, output),
            None => self.play_in_window(lobby, code, rules, output),
        }
    }

    /// Where `--record` asks for the run to go.
    fn chosen_destination(&self) -> Result<Option<Destination>, Failure> {
        self.record.as_deref().map(|path| self.force.destination(path)).transpose()
    }

    #[cfg(feature = "sdl")]
    fn play_in_window(
        &self,
        lobby: Lobby,
        code: Option<JoinCode>,
        rules: Rules,
        output: Output,
    ) -> Result<Exit, Failure> {
        let mut app = crate::screens::App::new(crate::screens::Launch {
            rules,
            first_destination: self.chosen_destination()?,
            max_coop_ticks: self.max_ticks.unwrap_or(MAX_TICKS),
            ..super::play::launch(Default::default())?
        });
        app.wait_in(lobby, code);
        super::play::show(app, output)
    }

    #[cfg(not(feature = "sdl"))]
    fn play_in_window(&self, _: Lobby, _: Option<JoinCode>, _: Rules, _: Output) -> Result<Exit, Failure> {
        Err(Failure::new("this build has no window; give --bot STYLE to let the autopilot play"))
    }

    fn play_by_bot(&self, lobby: Lobby, style: Style, output: Output) -> Result<Exit, Failure> {
        let hold = signals::hold();
        let chosen = self.chosen_destination()?;
        let (mut session, run) = wait_for_everyone(lobby).map_err(Failure::new)?;
        let home = desktop::home();
        let place = chosen
            .unwrap_or_else(|| destination(home.recordings(), run.replay().setup(), desktop::now_utc()));
        let mut recording = LiveRecording::new(*run, Arc::new(Disk), place);
        let max_ticks = self.max_ticks.unwrap_or(DEFAULT_MAX_TICKS);
        let played = catch_crash(|| drive(style, &mut session, &mut recording, max_ticks, output));
        session.leave();
        let saved = recording.close();
        while session.is_lingering() {
            session.pump();
            sleep(POLL_PAUSE);
        }
        let exit = match played {
            Ok(Ok(())) => Exit::Ok,
            Ok(Err(error @ NetError::Desync { .. })) => {
                output.complain(error);
                let folder = home.reports();
                let report = write_desync_report(&recording.recorder, session.seat(), &Disk, &folder);
                output.complain(report.map_err(|error| Failure::writing(&folder, &error))?);
                Exit::CheckFailed
            }
            Ok(Err(error)) => {
                output.complain(format_args!("{error}; `stowaway host --resume` goes on from the recording"));
                if error == NetError::HostLeft { Exit::Ok } else { Exit::CheckFailed }
            }
            Err(_) => Exit::CheckFailed,
        };
        saved
            .map_err(|error| Failure::writing(recording.place(), &error))
            .inspect_err(|failure| signals::report_if_pending(&failure.message, output))?;
        let (file, tick) = (recording.path().unwrap_or(recording.place()), recording.recorder.sim().tick());
        signals::report_if_pending(
            format_args!("{} holds the run up to tick {tick}", file.display()),
            output,
        );
        drop(hold);
        // The summary comes from playing the recording, which proves that the file plays back.
        let replay = recording.replay();
        let verdict = replay.verify(PlayOptions::TRUSTED);
        Ok(Summary::new(recording.path(), &replay, &verdict.map_err(Failure::new)?).print(output)?.max(exit))
    }
}

fn wait_for_everyone(mut lobby: Lobby) -> Result<(Box<Session>, Box<Recorder>), NetError> {
    loop {
        match lobby.poll()? {
            Progress::Ready(session, run) => return Ok((session, run)),
            Progress::Waiting { .. } if signals::is_pending() => return Err(NetError::Left),
            Progress::Waiting { .. } => sleep(POLL_PAUSE),
        }
    }
}

/// Plays frames as fast as they come.
fn drive(
    style: Style,
    session: &mut Session,
    recording: &mut LiveRecording,
    max_ticks: u32,
    output: Output,
) -> Result<(), NetError> {
    let seat = session.seat();
    let seed = recording.replay().setup().seed_value(recording.recorder.sim().rules());
    let mut bot = style.driver(seed_for_seat(seed, seat), None);
    let mut flushed_at: Option<Instant> = None;
    while recording.recorder.sim().outcome() == Outcome::Playing
        && recording.recorder.sim().tick() < max_ticks
        && !signals::is_pending()
    {
        if flushed_at.is_none_or(|flushed_at| flushed_at.elapsed() >= FLUSH_EVERY) {
            // The run is kept in memory, and closing it reports a disk that is still failing.
            let _ = recording.flush();
            flushed_at = Some(Instant::now());
        }
        let run = &mut recording.recorder;
        match session.advance(|| Some(bot.input(|| run.sim().view(seat))))? {
            Advance::Stalled => sleep(POLL_PAUSE),
            Advance::Frozen => {}
            Advance::Tick { inputs, .. } => {
                run.step(&inputs);
                session.check(run.sim());
                announce_departures(&inputs, run.sim().tick(), output);
            }
        }
    }
    Ok(())
}

fn announce_departures(inputs: &[Input], tick: u32, output: Output) {
    for (player, _) in (1..).zip(inputs).filter(|(_, input)| input.command == Some(Command::Depart)) {
        output.complain(format_args!("player {player} has left, in tick {tick}"));
    }
}
