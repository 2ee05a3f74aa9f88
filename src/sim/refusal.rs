//! What a player tried, and why it did nothing.

use serde::{Deserialize, Serialize};

use super::{Command, spelling};

/// What a player was trying to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attempt {
    /// The command at this place in [`spelling::COMMANDS`].
    Command(u8),
    Fire,
}

impl Attempt {
    pub fn of(command: Command) -> Self {
        Self::Command(spelling::spell(command).0 as u8)
    }

    /// Its word in the text form.
    pub fn name(self) -> &'static str {
        match self {
            Self::Command(place) => spelling::COMMANDS[usize::from(place)].0,
            Self::Fire => "fire",
        }
    }
}

/// Why a command did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    EmptySlot,
    OwnBrain,
    NoFreeSlot,
    TooHeavy,
    CargoFull,
    NoWeapon,
    NoTarget,
    NothingInReach,
    OutOfArc,
    OutOfReach,
    Locked,
    ContainerFull,
    TooManyCards,
    ChargeFull,
    NeedsCard,
    NeedsTerminal,
    NeedsMapper,
    NothingToUnlock,
    NoLink,
    LinkBlocked,
    InDuel,
    NotYourTurn,
    NoHost,
    Stunned,
    TooBig,
    ObjectiveOpen,
    NoDestination,
    Guarded,
    NoTech,
    NeedsCharge,
    NoTwin,
    NotAModule,
    NoTorch,
    NoRoom,
    TheirCargoFull,
    NoInjector,
    NobodyFallen,
    NoAction,
    Recharging,
    NoWreck,
    NoGuard,
    Outranked,
    Raised,
    NotWired,
    NoUpgrade,
    TooFewCards,
    NeedsScrap,
    /// In a collapse, Recall gets no nearer to the pad than the player already is.
    Jammed,
    NoStarMap,
    CourseSet,
    NoStop,
    DealMade,
    WrongBody,
    CannotPay,
    AlreadyYours,
}
