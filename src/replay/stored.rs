//! The types that a `.stow` file holds, apart from the simulation's own so that those can change.
//!
//! Postcard goes by position: never reorder or remove a field or a variant. Variants may be appended.

use serde::{Deserialize, Serialize};

use super::model;
use super::track::{Held, Track};
use crate::deck::Generator;
use crate::rules::ModFile;
use crate::sim::{self, Axis, Bearing, Checkpoint, Id, Input, Setup};

/// Declares a stored enum of plain variants, with its conversions.
macro_rules! mirror {
    ($stored:ident = $live:ty { $($variant:ident),* }) => {
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        enum $stored { $($variant),* }

        impl From<$live> for $stored {
            fn from(live: $live) -> Self {
                match live { $(<$live>::$variant => Self::$variant),* }
            }
        }

        impl From<$stored> for $live {
            fn from(stored: $stored) -> Self {
                match stored { $($stored::$variant => Self::$variant),* }
            }
        }
    };
}

mirror!(Layout = Generator { Diggers, Scatter, Frontier, Prefab });
mirror!(Difficulty = sim::Difficulty { Easy, Normal, Hard });
mirror!(Outcome = sim::Outcome { Playing, Won, Lost });
mirror!(Gait = sim::Gait { Walk, Creep, Sprint });

/// The start of every set-up chunk in every format, so that any build can say which version a file needs.
#[derive(Serialize, Deserialize)]
pub struct Origin {
    pub game_version: String,
    pub edition: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Header {
    origin: Origin,
    rules: Rules,
    seed: String,
    mode: Mode,
    difficulty: Difficulty,
    players: u8,
    title: String,
}

#[derive(Serialize, Deserialize)]
enum Rules {
    Edition {
        hash: [u8; 8],
    },
    /// Each file that replaces one of the edition's, as its name and its text.
    Modded {
        hash: [u8; 8],
        files: Vec<(String, String)>,
    },
}

#[derive(Serialize, Deserialize)]
enum Mode {
    Skirmish { layout: Layout, size: Option<u16>, droids: Option<u16> },
    Campaign { loadouts: Vec<Loadout> },
    Endless { loadouts: Vec<Loadout> },
}

#[derive(Serialize, Deserialize)]
struct Loadout {
    traits: Vec<String>,
    skills: Option<[u8; 4]>,
    item: Option<String>,
}

impl From<sim::Loadout> for Loadout {
    fn from(sim::Loadout { traits, skills, item }: sim::Loadout) -> Self {
        Self { traits, skills, item }
    }
}

impl From<Loadout> for sim::Loadout {
    fn from(Loadout { traits, skills, item }: Loadout) -> Self {
        Self { traits, skills, item }
    }
}

impl From<&model::Header> for Header {
    fn from(header: &model::Header) -> Self {
        let Setup { ref seed, mode, difficulty, players, generator, size, droids, ref loadouts } =
            header.setup;
        let files: Vec<_> =
            header.mod_files.iter().map(|file| (file.name.clone(), file.text.clone())).collect();
        let hash = header.rules_hash.to_le_bytes();
        let loadouts = loadouts.iter().cloned().map(Loadout::from).collect();
        Self {
            origin: Origin { game_version: header.game_version.clone(), edition: header.edition },
            rules: if files.is_empty() { Rules::Edition { hash } } else { Rules::Modded { hash, files } },
            seed: seed.clone(),
            mode: match mode {
                sim::Mode::Skirmish => Mode::Skirmish { layout: generator.into(), size, droids },
                sim::Mode::Campaign => Mode::Campaign { loadouts },
                sim::Mode::Endless => Mode::Endless { loadouts },
            },
            difficulty: difficulty.into(),
            players,
            title: header.title.clone(),
        }
    }
}

impl From<Header> for model::Header {
    fn from(header: Header) -> Self {
        let Header { origin, rules, seed, mode, difficulty, players, title } = header;
        let (hash, files) = match rules {
            Rules::Edition { hash } => (hash, Vec::new()),
            Rules::Modded { hash, files } => (hash, files),
        };
        let plain = Setup { difficulty: difficulty.into(), players, ..Setup::new(seed) };
        let live = |loadouts: Vec<Loadout>| loadouts.into_iter().map(sim::Loadout::from).collect();
        let setup = match mode {
            Mode::Skirmish { layout, size, droids } => {
                Setup { generator: layout.into(), size, droids, ..plain }
            }
            Mode::Campaign { loadouts } => {
                Setup { mode: sim::Mode::Campaign, loadouts: live(loadouts), ..plain }
            }
            Mode::Endless { loadouts } => {
                Setup { mode: sim::Mode::Endless, loadouts: live(loadouts), ..plain }
            }
        };
        Self {
            edition: origin.edition,
            rules_hash: u64::from_le_bytes(hash),
            mod_files: files.into_iter().map(|(name, text)| ModFile { name, text }).collect(),
            game_version: origin.game_version,
            title,
            setup,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct End {
    pub ticks: u32,
    how: Ending,
}

#[derive(Serialize, Deserialize)]
enum Ending {
    Closed { outcome: Outcome, hash: [u8; 8], checkpoint: [u8; 6] },
    Crashed,
}

impl End {
    pub fn new(ticks: u32, end: model::End) -> Self {
        let how = match end {
            model::End::Closed { outcome, hash, checkpoint } => {
                Ending::Closed { outcome: outcome.into(), hash: hash.to_le_bytes(), checkpoint: checkpoint.0 }
            }
            model::End::Crashed => Ending::Crashed,
        };
        Self { ticks, how }
    }
}

impl From<End> for model::End {
    fn from(end: End) -> Self {
        match end.how {
            Ending::Closed { outcome, hash, checkpoint } => Self::Closed {
                outcome: outcome.into(),
                hash: u64::from_le_bytes(hash),
                checkpoint: Checkpoint(checkpoint),
            },
            Ending::Crashed => Self::Crashed,
        }
    }
}

/// A stretch of ticks. It starts from idle inputs, so it needs no earlier chunk to be read.
#[derive(Default, Serialize, Deserialize)]
pub struct Ticks {
    steps: Vec<Step>,
    pub checkpoints: Vec<[u8; 6]>,
    #[serde(skip)]
    held: Held,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Step {
    /// This many ticks pass. A command lasts for the first of them, and the rest is held.
    Run(u32),
    /// The steps up to the next `Run` are this player's, not the first's.
    Player(u8),
    /// Forward and strafe, as the two digits of a number in base 9.
    Move(u8),
    Turn(i8),
    Fire(u16),
    CeaseFire,
    Command(Command),
    Gait(Gait),
}

/// Declares the stored commands, with their conversions. A field's type is the stored one.
macro_rules! commands {
    ($($variant:ident $(($($field:ident: $type:ty),*))?,)*) => {
        #[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
        enum Command { $($variant $(($($type),*))?),* }

        impl From<sim::Command> for Command {
            fn from(live: sim::Command) -> Self {
                match live { $(sim::Command::$variant $(($($field),*))? => Self::$variant $(($($field.into()),*))?),* }
            }
        }

        impl From<Command> for sim::Command {
            fn from(stored: Command) -> Self {
                match stored { $(Command::$variant $(($($field),*))? => Self::$variant $(($($field.into()),*))?),* }
            }
        }
    };
}

commands! {
    Attack(target: Number),
    CancelAttack,
    Use,
    NextWeapon,
    Switch(slot: u8),
    Unequip(slot: u8),
    Equip(slot: u8),
    Drop(slot: u8),
    Take(store: Number, slot: u8),
    Put(store: Number, slot: u8),
    Hack(droid: Number),
    Play(slot: u8),
    Disconnect,
    MoveIn,
    Recruit,
    Leave,
    Order(recruit: Number),
    Deploy(slot: u8, bearing: Aim),
    Operate(thing: Number),
    Warp(station: u8, card: u8),
    Tech,
    Merge(slot: u8),
    Scrap(slot: u8),
}

/// A thing's id.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Number(u32);

impl From<Id> for Number {
    fn from(id: Id) -> Self {
        Self(id.0)
    }
}

impl From<Number> for Id {
    fn from(number: Number) -> Self {
        Self(number.0)
    }
}

/// A bearing's steps. One past a full turn wraps round.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Aim(u16);

impl From<Bearing> for Aim {
    fn from(bearing: Bearing) -> Self {
        Self(bearing.steps())
    }
}

impl From<Aim> for Bearing {
    fn from(aim: Aim) -> Self {
        Self::new(aim.0)
    }
}

const AXIS_POSITIONS: u8 = 2 * Axis::STEPS as u8 + 1;

impl Ticks {
    /// Adds one tick.
    pub fn push(&mut self, inputs: &[Input]) {
        for ((input, held), player) in inputs.iter().zip(&mut self.held).zip(0..) {
            let digit = |axis: Axis| (axis.steps() + Axis::STEPS) as u8;
            let has_moved = (input.forward, input.strafe) != (held.forward, held.strafe);
            let steps = [
                (player > 0 && input != held).then_some(Step::Player(player)),
                has_moved.then_some(Step::Move(digit(input.forward) * AXIS_POSITIONS + digit(input.strafe))),
                (input.turn != held.turn).then_some(Step::Turn(input.turn.steps())),
                (input.gait != held.gait).then_some(Step::Gait(input.gait.into())),
                (input.fire != held.fire)
                    .then_some(input.fire.map_or(Step::CeaseFire, |aim| Step::Fire(aim.steps()))),
                input.command.map(|command| Step::Command(command.into())),
            ];
            self.steps.extend(steps.into_iter().flatten());
            *held = Input { command: None, ..*input };
        }
        match self.steps.last_mut() {
            Some(Step::Run(ticks)) => *ticks += 1,
            _ => self.steps.push(Step::Run(1)),
        }
    }

    pub fn length(&self) -> u64 {
        self.steps.iter().map(|step| if let Step::Run(ticks) = *step { ticks.into() } else { 0 }).sum()
    }

    /// Appends the ticks to `track`; `None` if a value is one that no game writes.
    pub fn unpack(&self, players: u8, track: &mut Track) -> Option<()> {
        let (mut held, mut player) = (Held::default(), 0);
        let axis = |steps: i8| Some(Axis::new(steps.into())).filter(|axis| axis.steps() == steps);
        for &step in &self.steps {
            let input = &mut held[usize::from(player)];
            match step {
                Step::Run(ticks) => {
                    let rest = ticks.checked_sub(1)?;
                    track.push(&held, 1);
                    (held, player) = (held.map(|input| Input { command: None, ..input }), 0);
                    if rest > 0 {
                        track.push(&held, rest);
                    }
                }
                Step::Player(next) => player = Some(next).filter(|&next| next < players)?,
                Step::Move(digits) => {
                    input.forward = axis((digits / AXIS_POSITIONS) as i8 - Axis::STEPS)?;
                    input.strafe = axis((digits % AXIS_POSITIONS) as i8 - Axis::STEPS)?;
                }
                Step::Turn(steps) => input.turn = axis(steps)?,
                Step::Fire(steps) => {
                    input.fire = Some((steps < Bearing::STEPS).then_some(Bearing::new(steps))?)
                }
                Step::Gait(gait) => input.gait = gait.into(),
                Step::CeaseFire => input.fire = None,
                Step::Command(command) => input.command = Some(command.into()),
            }
        }
        Some(())
    }
}
