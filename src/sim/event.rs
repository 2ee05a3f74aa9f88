//! What happened in a tick. The log, the sound and the typed events all come from these. No hash covers them,
//! but firmware answers some, so a released edition must go on giving those as it did.

use serde::{Deserialize, Serialize};

use super::ending::LossCause;
use super::{
    AlertCause, Attempt, Blame, ChoreKind, Conduct, DuelResult, Exchange, Footprint, Giveaway, Id, Item,
    Kind, Outcome, Passage, Refusal, Routine, Side,
};
use crate::math::{Angle, Fx, Vec2};
use crate::rules::{
    CardKind, DroidKind, FieldKind, FirmwareKind, FixtureKind, GuardianKind, ModuleKind, Skill, StationKind,
    StopKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Who did it or suffered it; [`Id::NOBODY`] for the deck itself.
    pub subject: Id,
    pub kind: Kind,
    pub at: Vec2,
    pub what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Happening {
    Fired {
        weapon: ModuleKind,
        direction: Angle,
    },
    /// The subject's contact attack failed its roll.
    Missed {
        victim: Id,
    },
    /// The subject's shot ended here.
    Impact {
        weapon: ModuleKind,
        origin: Vec2,
    },
    /// `towards` points at where the blow came from.
    Hit {
        blame: Blame,
        towards: Angle,
        damage: u16,
    },
    ModuleDamaged {
        module: ModuleKind,
        integrity_pct: u8,
    },
    /// With no `blame`, it wasted away for want of Charge.
    Destroyed {
        blame: Option<Blame>,
        was_crew: bool,
    },
    Exploded {
        blame: Blame,
        radius: Fx,
    },
    DoorMoved {
        opening: bool,
    },

    GaveChase {
        intruder: Id,
        why: Giveaway,
    },
    /// The subject sets off to look into a noise.
    Drawn {
        intruder: Id,
    },
    /// The subject has looked at an intruder and taken it for crew.
    Fooled {
        intruder: Id,
    },
    FoundWreck,
    /// `level` counts from zero.
    AlertChanged {
        level: u8,
        cause: AlertCause,
        rose: bool,
    },
    /// The subject has come by lift.
    Reinforced,
    Stunned,
    LampWoke,
    LinkOpened {
        opponent: Id,
        with: DroidKind,
        by_player: bool,
    },
    CardsMet(Exchange),
    /// A link that breaks after a win, before the beaten droid is claimed, ends again with `was_won`.
    DuelEnded {
        opponent: Id,
        with: DroidKind,
        result: DuelResult,
        is_silenced: bool,
        was_won: bool,
    },
    /// `is_new` unless a player has been in it before.
    TookHost {
        id: Id,
        host: DroidKind,
        is_new: bool,
    },
    /// The host had `id` when it was taken, and has `new_id` if it still stands.
    LeftHost {
        id: Id,
        new_id: Option<Id>,
        host: DroidKind,
        how: HostExit,
    },
    Recruited,
    Ordered {
        holds: bool,
    },
    Deployed {
        card: CardKind,
    },
    /// The subject, a card, has done its work here.
    Spread {
        radius: Fx,
    },
    Unlocked(Opener),
    Drained,
    Charged {
        kj: u16,
    },
    /// With no Charge, the chassis has lost a point.
    Wasted,
    PhantomFaded,
    LostTrack {
        intruder: Id,
    },
    TurnedHostile,
    RaisedAlarm,
    /// The subject began a job at a machine.
    Worked,

    Locked {
        target: Kind,
    },
    LockEnded(LockEnd),
    Switched {
        module: ModuleKind,
        on: bool,
    },
    Armed {
        weapon: ModuleKind,
    },
    Unequipped {
        module: ModuleKind,
    },
    Equipped {
        module: ModuleKind,
    },
    Took(Item),
    Stored(Item),
    Dropped(Item),
    Refused(Refusal, Attempt),
    ChargeSpent,
    /// Self-repair has taken this module as far as it can.
    Repaired {
        module: ModuleKind,
    },

    LastFewRevealed,
    /// The subject has begun a chore, or has been at it for another second.
    AtChore {
        kind: ChoreKind,
        has_just_begun: bool,
    },
    ChoreBroken,
    PinSet {
        pins_left: u8,
    },
    PinSlipped,
    /// The subject, a barrier, has been cleared by hand.
    Cleared,
    Merged {
        module: ModuleKind,
    },
    Scrapped {
        module: ModuleKind,
    },
    /// The subject is a door that is now welded, or a new barricade.
    Welded,
    PickedUp(FixtureKind),
    TechFired {
        module: ModuleKind,
    },
    SkillRose {
        skill: Skill,
        level: u8,
    },
    Paid {
        kj: u16,
        chassis: u16,
    },
    Arrived {
        by: Passage,
        is_first: bool,
    },
    /// The subject has come after a player from another deck.
    Followed,
    /// `is_waived` if it was not done, and the players may leave all the same.
    ObjectiveMet {
        is_waived: bool,
    },
    ObjectiveRuined,
    /// The time that is left before the meltdown.
    Countdown {
        seconds: u16,
    },
    PurgeBegan,
    /// The purge has passed over the subject, and spared it.
    Spared,
    NanitesGone,

    /// The event's place is the spot pointed out, and not the subject's.
    Pinged {
        on: Option<Kind>,
    },
    Gave {
        to: Id,
        item: Item,
    },
    Rebooted {
        by: Id,
    },
    /// For the station of this callsign. A lone player's warp gives no such event.
    Voted {
        callsign: u32,
    },
    Departed,
    Returned,
    Ended(Outcome, Option<LossCause>),

    /// The players are aboard a station, as they are at the start of any run. A skirmish's is of no kind.
    Boarded {
        number: u32,
        kind: Option<StationKind>,
    },
    /// The subject leaves this host for another. The ids are as for `LeftHost`.
    SwappedHost {
        id: Id,
        new_id: Id,
        host: DroidKind,
    },
    /// The last objective is met.
    TookCommand,
    /// The subject is at this stop, on the way to the station of this callsign.
    CourseSet {
        callsign: u32,
        stop: StopKind,
    },
    /// `deal` is a place among the stop's, and `kj` the Charge that it took.
    Dealt {
        stop: StopKind,
        deal: u8,
        kj: u16,
    },
    /// The subject gets the station's prize.
    PrizeWon,
    /// The subject has used its body's action, on this thing if it is for one.
    Acted {
        side: Side,
        footprint: Footprint,
        on: Option<(Id, Kind)>,
    },
    /// The subject has begun to wind up this weapon, or else its action.
    WoundUp {
        weapon: Option<ModuleKind>,
        ticks: u16,
    },
    /// The subject, in a dash, has met something or come down. This is what its blow covers.
    DashEnded(Footprint),
    KnockedBack,
    /// The subject has sent a shot back.
    Reflected,
    /// The subject is not sure of what it has seen, and comes to check.
    Doubted {
        intruder: Id,
    },
    /// The droid was so far below the subject that it fell with no duel.
    Overpowered {
        opponent: Id,
        with: DroidKind,
    },
    /// The subject, a recruit, has been let go to make room for another.
    Dismissed,
    /// The clock of the subject, a recruit, has run out.
    BurntOut,
    /// The subject has come by lift, because the deck had no body left for a bare core.
    ReliefCame,
    /// The subject has come by lift, because the players have been aboard for too long.
    PursuerCame,
    ConductBroken(Conduct),

    /// The subject of this and the next is that field, on its tile.
    Spilled {
        field: FieldKind,
    },
    /// It has reached fuel.
    Caught {
        field: FieldKind,
    },
    /// The subject, a field, has put this one out.
    Quenched {
        field: FieldKind,
    },
    /// A shock has gone through the subject, a pool.
    Conducted,
    Slipped {
        field: FieldKind,
    },
    /// The subject is being dragged to a breach. It is told at each bite.
    Dragged,
    /// The subject, a field that drags, has ended at its source.
    Shuttered,
    /// The subject has cleared one patch away.
    Mopped {
        field: FieldKind,
    },
    /// The subject, a sensor, has set a device off.
    Tripped {
        by: Id,
    },
    /// The subject, a device, does its work: for a player, or else for the station.
    Actuated {
        side: Side,
        footprint: Footprint,
    },
    WireCut,
    /// The subject, a terminal with wires, now gives its menu.
    TerminalHacked,

    /// The clause at this place on a card has done something beyond the subject's duel.
    ReachedOut {
        card: CardKind,
        clause: u8,
    },
    /// The card is as it has become.
    CardUpgraded {
        card: CardKind,
    },
    CardRemoved {
        card: CardKind,
    },
    /// The objective is met, and the station gives so long to reach the pad.
    EscapeBegan {
        seconds: u16,
    },
    /// The subject is a door of the way in.
    Sealed,
    /// The subject, a wall or a window, has been blown out to make the way.
    BlewOut,
    /// The subject has come to chase the players to the pad.
    DroppedIn,
    /// The subject, a field or a guardian's blow, will come here in so many ticks.
    Rumbled {
        ticks: u16,
    },
    /// A guardian's blow has landed.
    Bombarded(Footprint),
    /// `phase` counts from zero.
    PhaseBegan {
        guardian: GuardianKind,
        phase: u8,
    },
    /// A blow has done nothing to the subject, a guardian whose shield is up.
    Shielded,
    GuardianBeaten(GuardianKind),
    Installed {
        piece: FirmwareKind,
    },
    /// A piece or a trait of the subject's has changed what happens.
    FirmwareActed {
        routine: Routine,
    },
}

/// What opened a lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opener {
    Card,
    Force,
    Pick,
    Torch,
    Terminal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LockEnd {
    Destroyed,
    Lost,
    Cancelled,
    Unarmed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HostExit {
    AtWill,
    /// The host was destroyed.
    ThrownClear,
    /// Coherence ran out, and the host woke.
    Ejected,
    /// The host's clock ran out.
    BurntOut,
}
