//! Arguments that several commands share.

use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};

use super::edition::RulesArgs;
use super::output::{Exit, Failure, Output};
use super::signals;
use super::source::read_replay;
use crate::deck::Generator;
use crate::jobs::run_to_end;
use crate::render::Size;
use crate::replay::{Destination, MAX_TEXT_BYTES, PlayOptions, Playback, Replay, catch_crash, clock};
use crate::rules::Rules;
use crate::screens::daily_seed;
use crate::share::{card_file, page_file};
use crate::sim::{Difficulty, Loadout, Mode, Setup};
use crate::storage::{Disk, Overwrite, Storage};

/// A parser for one of a few values, by name.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |given: String| all.iter().copied().find(|&value| name(value) == given).ok_or("unknown");
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).try_map(find)
}

/// A parser for a path that `check` accepts, which need not be Unicode.
pub fn any_path(check: fn(&str) -> Result<PathBuf, &'static str>) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| check(&path.to_string_lossy()).map(|_| path))
}

fn short_text(text: &str) -> Result<String, &'static str> {
    if text.len() <= MAX_TEXT_BYTES { Ok(text.to_owned()) } else { Err("it is past the limit of 4 KiB") }
}

pub fn parse_size(text: &str) -> Result<Size, String> {
    let numbers = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    let (least, most) = (Size::LEAST, Size::MOST);
    let size = numbers.map(|(width, height)| Size { width, height }).filter(|size| size.clamped() == *size);
    size.ok_or_else(|| format!("expected WIDTHxHEIGHT, from {least} to {most}"))
}

pub fn parse_seeds(text: &str) -> Result<Range<u64>, &'static str> {
    let seeds = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    seeds
        .filter(|seeds| !seeds.is_empty())
        .ok_or("expected two numbers, the second the larger, such as 0..100")
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

pub fn parse_png_name(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = has_extension(text.as_ref(), "png");
    if is_png { Ok(text.into()) } else { Err("the picture is a PNG, so its name must end in .png") }
}

pub fn parse_html_name(text: &str) -> Result<PathBuf, &'static str> {
    let is_html = has_extension(text.as_ref(), "html");
    if is_html { Ok(text.into()) } else { Err("it is a page, so its name must end in .html") }
}

/// Refuses a name that ends in .png, .txt or .html, since the file will be binary. `stowaway convert` makes those forms.
pub fn parse_replay_name(text: &str) -> Result<PathBuf, &'static str> {
    let misleads = ["png", "txt", "html"].iter().any(|extension| has_extension(text.as_ref(), extension));
    if misleads {
        Err(
            "a recording is a binary file, so give it a name that ends in .stow; `stowaway convert` makes the other forms",
        )
    } else {
        Ok(text.into())
    }
}

pub fn parse_form_name(text: &str) -> Result<PathBuf, &'static str> {
    let is_known =
        ["stow", "txt", "png", "html"].iter().any(|extension| has_extension(text.as_ref(), extension));
    if is_known {
        Ok(text.into())
    } else {
        Err("the form goes by the extension, so the name must end in .stow, .txt, .png or .html")
    }
}

/// Which deck to generate.
#[derive(clap::Args, Clone, Default)]
pub struct DeckArgs {
    /// A number or any word [default: a random number]
    #[arg(long, value_name = "S", value_parser = short_text, allow_negative_numbers = true)]
    seed: Option<String>,
    /// How the deck is laid out [default: diggers]
    #[arg(long, value_name = "G", value_parser = one_of(&Generator::ALL, Generator::name))]
    generator: Option<Generator>,
    /// The deck's edge in tiles, from 24 to 256 [default: 50]
    #[arg(long, value_name = "N")]
    size: Option<u16>,
    /// The number of droids, up to 2000 [default: to suit the deck]
    #[arg(long, value_name = "N")]
    droids: Option<u16>,
    #[command(flatten)]
    rules: RulesArgs,
}

impl DeckArgs {
    pub fn rules(&self) -> Result<Rules, Failure> {
        self.rules.rules()
    }

    pub fn setup(&self) -> Setup {
        let seed =
            self.seed.clone().unwrap_or_else(|| (RandomState::new().hash_one(()) % 1_000_000).to_string());
        Setup {
            generator: self.generator.unwrap_or_default(),
            size: self.size,
            droids: self.droids,
            ..Setup::new(seed)
        }
    }
}

/// Which run to start.
#[derive(clap::Args, Clone, Default)]
pub struct SetupArgs {
    #[command(flatten)]
    deck: DeckArgs,
    /// The kind of run [default: campaign, or skirmish if its deck is described]
    #[arg(long, value_name = "M", value_parser = one_of(&Mode::OFFERED, Mode::name))]
    pub mode: Option<Mode>,
    /// How hard the run is [default: normal]
    #[arg(long, value_name = "D", value_parser = one_of(&Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// Play today's campaign, whose seed is the date in UTC
    #[arg(long, conflicts_with_all = ["seed", "mode", "generator", "size", "droids", "traits", "skills", "item"])]
    pub daily: bool,
    /// A firmware trait to start with; give it again for another [default: random]
    #[arg(long = "trait", value_name = "ID")]
    traits: Vec<String>,
    /// Levels of gunnery, hacking, stealth and tinkering, such as 2,2,1,1 [default: the traits']
    #[arg(long, value_name = "G,H,S,T", value_parser = parse_skills)]
    skills: Option<[u8; 4]>,
    /// Equipment to start with [default: cell]
    #[arg(long, value_name = "ID")]
    item: Option<String>,
    /// A title to store in the replay
    #[arg(long, value_name = "TEXT", value_parser = short_text, default_value = "", hide_default_value = true)]
    pub title: String,
}

impl SetupArgs {
    /// For a flag that takes the place of them all. Clap makes no group of arguments that flatten others.
    pub const IDS: [&str; 13] = [
        "seed",
        "generator",
        "size",
        "droids",
        "edition",
        "rules",
        "mode",
        "difficulty",
        "daily",
        "traits",
        "skills",
        "item",
        "title",
    ];

    pub fn rules(&self) -> Result<Rules, Failure> {
        self.deck.rules()
    }

    /// As [`Self::setup`], with this seed in place of a random one.
    pub fn setup_or_seed(&self, seed: &str) -> Setup {
        let setup = self.setup();
        if self.deck.seed.is_some() || self.daily { setup } else { Setup { seed: seed.to_owned(), ..setup } }
    }

    pub fn setup(&self) -> Setup {
        let DeckArgs { generator, size, droids, .. } = self.deck;
        let implied =
            if (generator, size, droids) == (None, None, None) { Mode::Campaign } else { Mode::Skirmish };
        let loadout = Loadout { traits: self.traits.clone(), skills: self.skills, item: self.item.clone() };
        let deck = self.deck.setup();
        Setup {
            seed: if self.daily { daily_seed(super::desktop::now_utc()) } else { deck.seed },
            mode: self.mode.unwrap_or(implied),
            difficulty: self.difficulty.unwrap_or_default(),
            loadouts: if loadout == Loadout::default() { Vec::new() } else { vec![loadout] },
            ..deck
        }
    }
}

fn parse_skills(text: &str) -> Result<[u8; 4], &'static str> {
    let levels: Option<Vec<u8>> = text.split(',').map(|level| level.trim().parse().ok()).collect();
    levels.and_then(|levels| levels.try_into().ok()).ok_or("expected four numbers, such as 2,2,1,1")
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Force {
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn overwrite(self) -> Overwrite {
        if self.force { Overwrite::Allowed } else { Overwrite::Never }
    }

    /// Fails now if `path` could not be written later, before any work is spent on it.
    pub fn check(self, path: &Path) -> Result<(), Failure> {
        if has_extension(path, "html") {
            super::desktop::template().map_err(Failure::new)?;
        }
        Disk.check_writable(path, self.overwrite()).map_err(|error| Failure::writing(path, &error))
    }

    /// As [`Self::check`], and holds the file against other games from now on.
    pub fn destination(self, path: &Path) -> Result<Destination, Failure> {
        self.check(path)?;
        let hold = Disk.hold(path).map_err(|refusal| Failure::writing(path, &refusal.into()))?;
        Ok(Destination::File(hold, self.overwrite()))
    }

    /// Writes the replay in the form that the name's extension asks for.
    pub fn write_replay(self, path: &Path, replay: &Replay, options: PlayOptions) -> Result<(), Failure> {
        let bytes = if has_extension(path, "png") {
            run_to_end(|progress| card_file(replay, options, progress))
                .map_err(|error| Failure::in_file(path, error))?
        } else if has_extension(path, "html") {
            let template = super::desktop::template().map_err(Failure::new)?;
            run_to_end(|progress| page_file(&template, replay, options, progress))
                .map_err(|error| Failure::in_file(path, error))?
        } else if has_extension(path, "txt") {
            replay.to_text().into_bytes()
        } else {
            replay.to_bytes()
        };
        self.write(path, &bytes)
    }

    pub fn write(self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        let _hold = signals::hold();
        Disk.write(path, bytes, self.overwrite()).map(drop).map_err(|error| Failure::writing(path, &error))
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct WorkLimit {
    /// Play a replay even if that takes more than about a minute of CPU
    #[arg(long)]
    no_work_limit: bool,
    /// Another limit on the counted work, which lets a test or a calibration reach it quickly
    #[arg(long, value_name = "MS", hide = true)]
    work_limit_ms: Option<u32>,
}

impl WorkLimit {
    pub fn options(self) -> PlayOptions {
        PlayOptions {
            no_work_limit: self.no_work_limit,
            work_limit_ms: self.work_limit_ms,
            ..PlayOptions::default()
        }
    }
}

/// One replay to play.
#[derive(clap::Args, Clone)]
pub struct ReplayArgs {
    /// The replay, or - for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub limit: WorkLimit,
}

impl ReplayArgs {
    pub fn read(&self) -> Result<Replay, Failure> {
        read_replay(&self.file)
    }

    /// Opens the replay, and checks that it reaches `tick`. Returns that tick, or else its last.
    pub fn open(&self, tick: Option<u32>) -> Result<(Playback, u32), Failure> {
        let replay = self.read()?;
        let length = replay.ticks();
        if let Some(tick) = tick.filter(|&tick| tick > length) {
            let cause = format!(
                "it ends at tick {length} ({}), before tick {tick}; give an earlier time",
                clock(length)
            );
            return Err(Failure::in_file(&self.file, cause));
        }
        let playback = Playback::new(replay, self.limit.options())
            .map_err(|error| Failure::in_file(&self.file, error))?;
        Ok((playback, tick.unwrap_or(length)))
    }

    /// Runs something that steps the playback, and reports a crash as this file's.
    pub fn play<T>(&self, play: impl FnOnce() -> T) -> Result<T, Failure> {
        catch_crash(play).map_err(|message| Failure::crash(&self.file, &message))
    }

    /// Fails if the work limit has stopped the playback short.
    pub fn check_work(&self, playback: &Playback) -> Result<(), Failure> {
        playback.check_work().map_err(|error| Failure::in_file(&self.file, error))
    }

    /// As [`Playback::watch`], with a crash or the work limit as this file's failure.
    pub fn watch<T>(
        &self,
        playback: &mut Playback,
        look: impl FnMut(&Playback) -> ControlFlow<T>,
    ) -> Result<Option<T>, Failure> {
        self.play(|| playback.watch(look))?.map_err(|error| Failure::in_file(&self.file, error))
    }

    /// Plays on to `tick`.
    pub fn play_to(&self, playback: &mut Playback, tick: u32) -> Result<(), Failure> {
        self.play(|| while playback.tick() < tick && playback.step() {})?;
        self.check_work(playback)
    }

    /// A warning, if what was played is not the whole run as it was recorded.
    pub fn doubt_about(&self, playback: &Playback) -> Option<String> {
        let doubt = match playback.desync() {
            Some(desync) => format!("this is not the run that was recorded: it {desync}"),
            None if !playback.replay().is_finished() => crate::replay::unfinished(playback.replay().ticks()),
            None => return None,
        };
        Some(format!("{}: {doubt}", self.file.display()))
    }

    /// Gives any such warning, and then a failing exit status.
    pub fn warn_if_not_as_recorded(&self, playback: &Playback, output: Output) -> Exit {
        let Some(doubt) = self.doubt_about(playback) else { return Exit::Ok };
        output.complain(doubt);
        Exit::CheckFailed
    }
}
