//! A guardian holds the objective until it is destroyed or turned, and fights with its room, a phase at a time.
//!
//! This file is the course of the fight. `room` is what the room does, and `shield` what keeps a phase from being skipped.

mod room;
mod shield;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::shield::{chassis_floor, is_shielded};
use super::crew::{self, Mind};
use super::{Figure, Giveaway, Happening, Id, LiveDeck, Outbox, Pilot, Refusal, Rig, Sink, Stats, WorldPart};
use crate::math::{Cell, Fx};
use crate::rules::{DuelRule, GuardianKind, PhaseSpec, Rules, TICKS_PER_SECOND};

/// The room strikes at a player outside it who is in the guardian's sight from this near, which no weapon outranges.
const REACH: Fx = Fx::const_from_int(30);

/// It is dropped once the guardian is beaten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fight {
    pub kind: GuardianKind,
    pub guardian: Id,
    /// The top left tile of its room.
    pub origin: Cell,
    /// `None` until the guardian is roused.
    pub phase: Option<u8>,
    /// Since the phase began.
    pub phase_ticks: u32,
    pub shield_ticks: u16,
    /// The part of the phase in which the guardian has had its room to work, and a player to work it on.
    working_ticks: u32,
}

impl Fight {
    pub fn new(kind: GuardianKind, guardian: Id, origin: Cell) -> Self {
        Self { kind, guardian, origin, phase: None, phase_ticks: 0, shield_ticks: 0, working_ticks: 0 }
    }

    pub fn phase_spec(self, rules: &Rules) -> Option<&PhaseSpec> {
        Some(&rules[self.kind].phases[usize::from(self.phase?)])
    }

    /// `None` unless this droid is the guardian, and its phase has a rule of its own.
    pub fn duel_rule_of(self, droid: Id, rules: &Rules) -> Option<DuelRule> {
        rules[self.kind].phases[usize::from(self.phase.unwrap_or(0))]
            .duel_rule
            .filter(|_| droid == self.guardian)
    }

    /// Whether the tile is inside its room's walls.
    pub fn is_in_the_room(self, cell: Cell, rules: &Rules) -> bool {
        let (at, size) = (cell - self.origin, rules[self.kind].size());
        (1..size.x - 1).contains(&at.x) && (1..size.y - 1).contains(&at.y)
    }

    /// The chassis at which this phase begins; `None` if there is no such phase.
    fn chassis_at(self, phase: u8, rules: &Rules) -> Option<u16> {
        let whole = rules.build(rules.guardian_droid(self.kind)).chassis.integrity;
        Some(rules[self.kind].phases.get(usize::from(phase))?.from_pct.of(whole).max(1) as u16)
    }

    fn next_phase(self) -> u8 {
        self.phase.unwrap_or(0) + 1
    }

    pub(super) fn project(self, sink: &mut impl Sink) {
        sink.id(self.guardian).put("phase", self.phase.map_or(-1, i64::from));
        sink.put("shield_ticks", self.shield_ticks).put("working_ticks", self.working_ticks);
        sink.file(WorldPart::Minds, "guardian", 1);
    }
}

/// The objective cannot be used while its guardian serves the station.
pub fn check_unguarded(machine: Id, deck: &LiveDeck) -> Result<(), Refusal> {
    let is_guarded = deck.state.fight.is_some_and(|fight| deck.things.is_crew(fight.guardian));
    if is_guarded && deck.state.prize == Some(machine) { Err(Refusal::Guarded) } else { Ok(()) }
}

/// It runs after the tick's strikes have landed and its duels have gone on.
pub(super) fn advance(deck: &mut LiveDeck, stats: &mut Stats, outbox: &mut Outbox, rules: &Rules) {
    let Some(mut fight) = deck.state.fight else { return };
    let Some(guardian) = deck.space.crowd.get(fight.guardian).filter(|it| deck.things.is_crew(it.id)) else {
        room::calm(fight, deck, rules);
        deck.state.fight = None;
        return outbox.events.announce(Happening::GuardianBeaten(fight.kind));
    };
    fight.phase_ticks += 1;
    fight.shield_ticks = fight.shield_ticks.saturating_sub(1);
    shield::break_a_won_link(fight, guardian, deck, stats, outbox, rules);
    if let Some(phase) = phase_due(fight, deck, rules).filter(|&due| Some(due) > fight.phase) {
        room::calm(fight, deck, rules);
        let shield_ticks = if phase > 0 { rules[fight.kind].shield_ms.ticks() } else { 0 };
        let shield_ticks = shield_ticks.max(fight.shield_ticks);
        fight = Fight { phase: Some(phase), phase_ticks: 0, working_ticks: 0, shield_ticks, ..fight };
        outbox.events.push(guardian, Happening::PhaseBegan { guardian: fight.kind, phase });
        room::lay_fields(fight, deck, &mut outbox.events, rules);
    }
    if fight.phase.is_some() {
        fight_on(&mut fight, guardian, deck, outbox, rules);
    }
    deck.state.fight = Some(fight);
}

/// `None` while the guardian is at peace. One that is hacked unawares stays so until that duel ends.
fn phase_due(fight: Fight, deck: &LiveDeck, rules: &Rules) -> Option<u8> {
    let (rig, mind) = (deck.things.get::<Rig>(fight.guardian), deck.things.get::<Mind>(fight.guardian));
    let is_after_a_player = mind.is_hunting() && mind.target.is_some_and(Id::is_player);
    if fight.phase.is_none() && !is_after_a_player && !rig.is_hurt(rules) {
        return None;
    }
    (0..).take_while(|&phase| fight.chassis_at(phase, rules).is_some_and(|from| rig.chassis <= from)).last()
}

fn fight_on(fight: &mut Fight, guardian: Figure, deck: &mut LiveDeck, outbox: &mut Outbox, rules: &Rules) {
    let is_held =
        deck.things.get::<Rig>(guardian.id).stun_ticks > 0 || deck.things.get::<Mind>(guardian.id).is_linked;
    if is_held {
        // The room waits with it, and gives a duellist time to move afterwards.
        return room::hold_fire(guardian.id, deck);
    }
    let is_exposed = |player: &Figure| {
        let pilot: &Pilot = deck.things.get(player.id);
        let is_in_sight = player.pos.is_within(REACH, guardian.pos)
            && deck.space.terrain.has_sight(guardian.pos, player.pos);
        pilot.last_chance.is_none()
            && pilot.duel.is_none()
            && (fight.is_in_the_room(player.pos.cell(), rules) || is_in_sight)
    };
    let targets = Vec::from_iter(deck.standing_players().filter(is_exposed));
    if fight.phase_ticks.is_multiple_of(TICKS_PER_SECOND) {
        mend(*fight, guardian, deck, rules);
        if let Some(nearest) =
            targets.iter().min_by_key(|player| (player.pos - guardian.pos).length_squared())
        {
            crew::rouse(guardian, nearest.id, Giveaway::Tracked, deck, &mut outbox.events, rules);
        }
    }
    if !targets.is_empty() {
        room::work(*fight, guardian, &targets, deck, &mut outbox.events, rules);
        fight.working_ticks += 1;
    }
}

fn mend(fight: Fight, guardian: Figure, deck: &mut LiveDeck, rules: &Rules) {
    let mut fields = deck.space.terrain.square(guardian.pos.cell()).fields.kinds();
    if let Some(mending) = &rules[fight.kind].mends
        && fields.any(|field| rules[field].id == mending.field)
    {
        deck.things.get_mut::<Rig>(guardian.id).mend(mending.points, rules);
    }
}
