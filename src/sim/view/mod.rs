//! What one player perceives. A view is built on demand, so verifying pays nothing for it.

mod climax;
mod company;
mod contact;
mod cue;
mod gathering;
mod hearing;
mod host;
mod noticing;
mod overview;
mod scenery;
mod station;
mod warnings;

use std::sync::Arc;

pub use self::climax::EscapeView;
pub use self::company::Teammate;
pub use self::contact::{Allegiance, Contact};
pub use self::hearing::Heard;
pub use self::host::{RecruitClock, Stay, Trail};
pub use self::overview::Spot;
pub use self::scenery::Scenery;
pub use self::station::Remote;
pub use self::warnings::{Sight, Warning};
use super::{
    AlertCause, Board, Body, Cards, Chart, Chore, Event, Fatigue, Figure, Firmware, Footprint, Giveaway, Id,
    Item, LastChance, LiveDeck, Outcome, Patch, Pilot, Ping, Rig, Space, Stats, Strain, Usable, VoyageStatus,
    Wire,
};
use crate::math::{Cell, Fx, Vec2};
use crate::rules::{Aim, Area, CardKind, Encounter, Exercise, ModuleKind, PieceKind, Rules, Sense, Suit};

/// All that a player knows of the world, and so all that a bot may.
#[derive(Clone, Debug)]
pub struct View {
    pub rules: Rules,
    pub tick: u32,
    pub outcome: Outcome,
    /// The tick in which the outcome was decided.
    pub ended_tick: Option<u32>,
    pub stats: Stats,
    /// `None` under rules with no score.
    pub score: Option<super::Score>,
    /// What wins a run that is no voyage, if anything does.
    pub deck_aim: Option<Aim>,
    pub crew_in_all: u16,
    pub crew_left: u16,
    /// From zero.
    pub alert_level: u8,
    pub alert_cause: AlertCause,
    pub id: Id,
    pub body: Body,
    pub rig: Rig,
    /// The chassis of the core, while it is inside a host.
    pub core_chassis: Option<u16>,
    pub coherence: u16,
    pub strain: Option<Strain>,
    /// `None` for a bare core, and in rules with no ladder.
    pub stay: Option<Stay>,
    /// In `Id` order. Empty in rules with no ladder.
    pub recruit_clocks: Vec<RecruitClock>,
    pub last_chance: Option<LastChance>,
    /// Whether nothing can see this player: in the static of a last chance, or while lurking.
    pub is_hidden: bool,
    pub area: Area,
    pub is_lit: bool,
    /// `None` while the cover holds.
    pub giveaway: Option<Giveaway>,
    /// Whether one of the crew is chasing this player, whatever their cover.
    pub is_hunted: bool,
    /// A droid this near sees through the cover.
    pub checked_within: Fx,
    pub is_in_the_cordon: bool,
    /// Whether a lockdown keeps the doors shut to this player.
    pub is_shut_out: bool,
    pub cargo: Vec<Item>,
    pub cards: Cards,
    pub duel: Option<DuelView>,
    pub fatigue: Fatigue,
    /// How many cards they have upgraded or removed on this station.
    pub jobs_done: u8,
    /// Those that a stop or a prize has given. While there are any, `jobs_done` is zero.
    pub free_jobs: u8,
    pub lock: Option<LockState>,
    /// The first is what Use would act on.
    pub usables: Vec<Usable>,
    /// In `Id` order.
    pub contacts: Vec<Contact>,
    /// Droids that are out of sight, and on the radar.
    pub blips: Vec<Vec2>,
    pub trails: Vec<Trail>,
    pub warnings: Vec<Warning>,
    /// The patches in sight.
    pub fields: Vec<(Cell, Patch)>,
    /// Whether the player stands in a field that blinds this body.
    pub is_fogged: bool,
    /// Those that the player knows of. One that has lost an end counts as cut.
    pub wires: Vec<Wire>,
    /// Each armed beam in sight, with its emitter.
    pub beams: Vec<(Id, Footprint)>,
    /// What the hacked terminals of this deck can set off.
    pub devices: Vec<Remote>,
    /// The set piece that the player is in, or is near and can see into.
    pub piece: Option<PieceKind>,
    /// In the order they were fired.
    pub tracers: Vec<Tracer>,
    pub sounds: Vec<Heard>,
    /// What the player saw or felt happen in the last tick.
    pub events: Vec<Event>,
    pub chart: Arc<Chart>,
    /// Where the last few of the crew are.
    pub revealed: Vec<Vec2>,
    pub chore: Option<Chore>,
    pub firmware: Firmware,
    /// `None` in a skirmish.
    pub voyage: Option<VoyageStatus>,
    /// What the map and the tape point to: the objective, the lift towards it, the warp pad or the tutorial's stop.
    pub waypoint: Option<Vec2>,
    /// `None` unless this deck has a guardian that is not yet beaten.
    pub fight: Option<super::Fight>,
    pub escape: Option<EscapeView>,
    pub encounter: Option<Encounter>,
    /// How far east the purge has swept, while it does.
    pub purge_front: Option<Fx>,
    /// Every other seat, in order. Players know this much of each other through any wall.
    pub company: Vec<Teammate>,
    /// The place among the offers of the station that this player has voted for.
    pub vote: Option<u8>,
    /// Why each deal of the stop would be refused, if it would. It is empty until a course is set.
    pub deal_refusals: Vec<Option<super::Refusal>>,
    /// Those that still show, with whose each is.
    pub pings: Vec<(Id, Ping)>,
}

#[derive(Clone, Debug, Hash)]
pub struct DuelView {
    pub opponent: Id,
    pub board: Board,
    pub next_suit: Suit,
    /// The droid's next cards, as far as they show. A scanner shows more, and in edition 1 none shows without it.
    pub their_cards: Vec<CardKind>,
    pub offer: Vec<CardKind>,
    /// The player's cards that are out of the stack until the link closes.
    pub spent: Vec<CardKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LockState {
    pub target: Id,
    /// False while it holds fire.
    pub has_shot: bool,
}

/// A shot in flight.
#[derive(Clone, Copy, Debug)]
pub struct Tracer {
    pub weapon: ModuleKind,
    pub origin: Vec2,
    pub pos: Vec2,
}

impl View {
    pub fn contact(&self, id: Id) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    pub fn distance_to(&self, point: Vec2) -> Fx {
        (point - self.body.pos).length()
    }

    pub fn has(&self, sense: Sense) -> bool {
        self.rig.output.senses.has(sense)
    }

    /// It changes when the player comes to another deck.
    pub fn place(&self) -> Option<(u16, u8)> {
        self.voyage.as_ref().map(|status| (status.station.level, status.deck))
    }

    /// Whether this deck's crew is what is left to deal with.
    pub fn is_clearing(&self) -> bool {
        self.voyage.as_ref().map_or(self.deck_aim == Some(Aim::Clear), VoyageStatus::is_clearing)
    }

    /// What the tutorial asks for now.
    pub fn exercise(&self) -> Option<Exercise> {
        Some(self.voyage.as_ref()?.stop(&self.rules)?.exercise)
    }

    /// What the warp screen would offer, if the player can open it from here.
    pub fn warp_offers(&self) -> Option<&super::Offers> {
        let is_at_the_pad = self.usables.iter().any(|usable| matches!(usable, Usable::Pad(_)));
        Some(&self.voyage.as_ref().filter(|status| is_at_the_pad && status.offers_a_warp())?.offers)
    }

    pub fn has_a_star_map(&self) -> bool {
        self.voyage.as_ref().is_some_and(|status| status.itinerary.is_some())
    }

    pub fn total_score(&self) -> Option<u64> {
        Some(self.score?.total(self.rules.tuning.score.as_ref()?))
    }

    pub fn is_in_a_host(&self) -> bool {
        self.core_chassis.is_some()
    }
}

/// One player, looking at the world.
struct Observer<'a> {
    me: Figure,
    body: &'a Body,
    rig: &'a Rig,
    pilot: &'a Pilot,
    deck: &'a LiveDeck,
    space: &'a Space,
    rules: &'a Rules,
}
