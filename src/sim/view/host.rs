//! What a player knows of the body that they are in: its clock, and what its action shows them.

use legion::IntoQuery;

use super::{Contact, DuelView, Observer, View};
use crate::math::{Cell, Fx, Vec2};
use crate::rules::{Action, DroidKind, Effect, Skill};
use crate::sim::crew::{Loyalty, Mind};
use crate::sim::{Chore, ChoreKind, Firewall, Gait, Id, Kind, Position, Rig, Usable, ladder};

/// A host's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stay {
    /// Both are at the usual pace.
    pub ticks_left: u32,
    pub ticks_in_all: u32,
    /// How fast it runs just now.
    pub pace_pct: u32,
}

/// A droid that an action has tracked down, wherever it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Trail {
    pub kind: DroidKind,
    pub pos: Vec2,
}

/// The clock of one of this player's recruits, which they know wherever it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecruitClock {
    pub id: Id,
    pub kind: DroidKind,
    pub ticks_left: u32,
    pub ticks_in_all: u32,
}

impl View {
    /// The firewall that this player would start a duel with.
    pub fn firewall(&self) -> Firewall {
        let bonus = self.rules.firmware.firewall.saturating_mul(self.firmware.level(Skill::Hacking));
        self.fatigue.firewall(self.rig.output.firewall.saturating_add(bonus), &self.rules)
    }

    /// An open duel as far as this player can see it. The droid's cards that show stand for all of them.
    pub fn position(&self, duel: &DuelView) -> Option<Position> {
        self.rules.open_duels()?;
        Some(Position::of(&duel.board, &duel.their_cards, &self.cards, self.class(), &self.rules))
    }

    /// Whether the droid that this player is linked with could be moved into, as far as they can tell.
    pub fn can_wear_the_opponent(&self) -> bool {
        self.duel
            .as_ref()
            .is_some_and(|duel| self.contact(duel.opponent).is_none_or(|droid| !droid.is_raised))
    }

    pub fn class(&self) -> u8 {
        self.rig.output.class
    }

    pub fn action(&self) -> Option<&Action> {
        self.rig.action(&self.rules)
    }

    /// The ticks of the clock for which the action can be used now, though it is recharging.
    pub fn price_of_haste(&self) -> Option<u32> {
        Some(self.firmware.price_of_haste(&self.rig, &self.rules)?.1)
    }

    /// Whether a hack would reach this droid, as far as distance goes.
    pub fn is_in_hack_range(&self, droid: &Contact) -> bool {
        self.distance_to(droid.body.pos) <= self.rig.hack_range(&self.rules)
            || self.usables.contains(&Usable::Droid(droid.id))
    }

    /// The work of forcing this class door, as far as the chart shows.
    pub fn forcing_of(&self, door: Cell) -> Chore {
        let classes_short =
            self.chart[door].map_or(0, |door| door.class).saturating_sub(self.rig.door_class());
        Chore::planned(ChoreKind::Force, Usable::ClassDoor(door), classes_short, &self.firmware, &self.rules)
    }

    /// How far moving at this gait would draw the crew. `None` if they would pay it no heed.
    pub fn noise_reach(&self, gait: Gait) -> Option<Fx> {
        let is_heeded = self.giveaway.is_some() || gait == Gait::Sprint;
        (is_heeded && self.last_chance.is_none() && gait.pace(&self.rules).threat > 0)
            .then(|| self.rig.earshot_at(gait, &self.rules))
    }
}

impl Observer<'_> {
    pub(super) fn stay(&self) -> Option<Stay> {
        let ladder = self.rules.tuning.ladder.as_ref().filter(|_| self.pilot.core.is_some())?;
        Some(Stay {
            ticks_left: self.rig.stay_ticks(self.rules)?,
            ticks_in_all: self.rig.stay_ticks_in_all(self.rules)?,
            pace_pct: ladder::pace_pct(self.me, ladder, self.deck, self.rules),
        })
    }

    pub(super) fn recruit_clocks(&self) -> Vec<RecruitClock> {
        let mut droids = <(&Id, &Mind, &Rig)>::query();
        let recruits = droids.iter(self.deck.things.world()).filter(
            |(_, mind, _)| matches!(mind.loyalty, Loyalty::Recruit { master, .. } if master == self.me.id),
        );
        let clock = |(&id, _, rig): (&Id, &Mind, &Rig)| {
            let (ticks_left, ticks_in_all) =
                rig.stay_ticks(self.rules).zip(rig.stay_ticks_in_all(self.rules))?;
            Some(RecruitClock { id, kind: rig.kind, ticks_left, ticks_in_all })
        };
        let mut clocks: Vec<_> = recruits.filter_map(clock).collect();
        clocks.sort_unstable_by_key(|clock| clock.id);
        clocks
    }

    pub(super) fn trails(&self) -> Vec<Trail> {
        let Some(Effect::Track { .. }) = self.rig.stance(self.rules) else { return Vec::new() };
        let droids = self.space.crowd.all().iter().filter_map(|droid| match droid.kind {
            Kind::Droid(kind) if !droid.id.is_player() => Some(Trail { kind, pos: droid.pos }),
            _ => None,
        });
        droids.collect()
    }
}
