//! Tech modules, which are paid for in Charge. One that would do nothing costs nothing.

use crate::math::Fx;
use crate::rules::{Sense, Tech};
use crate::sim::parts::{Loyalty, Mind};
use crate::sim::queues::Strike;
use crate::sim::scene::Scene;
use crate::sim::space::{Figure, Through, Victim};
use crate::sim::{Giveaway, Happening, Refusal, Rig};

impl Scene<'_> {
    pub(super) fn fire_tech(&mut self, me: Figure) -> Result<(), Refusal> {
        let (rules, rig) = (self.rules, self.things.get::<Rig>(me.id));
        let (module, effect, cost_kj) = rig.tech(rules).ok_or(Refusal::NoTech)?;
        if rig.charge_kj() < u32::from(cost_kj) {
            return Err(Refusal::NeedsCharge);
        }
        let radius = match effect {
            Tech::Survey if !rig.output.senses.has(Sense::Mapper) => return Err(Refusal::NeedsMapper),
            Tech::Survey => {
                self.map_the_deck(me);
                None
            }
            Tech::Recall => {
                self.recall(me);
                None
            }
            Tech::SmartBomb { attack, radius_cm } => Some(self.smite(me, attack, radius_cm.tiles())?),
            Tech::Freeze { radius_cm, stun_ms } => {
                self.stun_crew(me.pos, radius_cm.tiles(), stun_ms.ticks());
                Some(radius_cm.tiles())
            }
        };
        let rig: &mut Rig = self.things.get_mut(me.id);
        rig.pay(cost_kj, rules);
        if let Some(radius) = radius {
            rig.give_away(Giveaway::Firing, rules.tuning.cover.firing_ms.ticks());
            self.tell(me, Happening::Spread { radius });
        }
        self.tell(me, Happening::TechFired { module });
        Ok(())
    }

    /// Returns the radius.
    fn smite(&mut self, me: Figure, attack: u16, radius: Fx) -> Result<Fx, Refusal> {
        let is_hostile = |droid: &&Figure| {
            self.things.find::<Mind>(droid.id).is_some_and(|mind| mind.loyalty == Loyalty::Hostile)
        };
        let victims = self
            .space
            .crowd
            .all()
            .iter()
            .filter(is_hostile)
            .filter(|droid| self.space.shows(droid, me.pos, radius, Through::Air));
        let strike = |victim: &Figure| {
            let towards = (me.pos - victim.pos).angle();
            Strike {
                victim: Victim::Thing(victim.id),
                attack,
                stun_ticks: 0,
                by: me.id,
                by_kind: me.kind,
                towards,
            }
        };
        let strikes: Vec<_> = victims.map(strike).collect();
        self.queues.blows.extend(&strikes);
        if strikes.is_empty() { Err(Refusal::NoTarget) } else { Ok(radius) }
    }
}
