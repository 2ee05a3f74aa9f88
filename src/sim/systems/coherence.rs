//! Coherence rises and falls with a player's surroundings. Low, it brings phantoms; at zero, a host wakes.

use crate::math::{Angle, Fx, Vec2, ratio};
use crate::sim::parts::{Coherence, Loyalty, Mind, Phantom, Pilot};
use crate::sim::scene::Scene;
use crate::sim::space::{Figure, Through};
use crate::sim::{Body, Happening, Id, Parting, Rig, Strain};

const TICKS_PER_CHECK: u16 = 10;

pub fn sway(scene: &mut Scene<'_>) {
    if !scene.progress.tick.is_multiple_of(TICKS_PER_CHECK.into()) {
        return;
    }
    scene.for_each_player(|scene, me| {
        let (per_min, strain) = scene.pressures(me);
        let pilot: &mut Pilot = scene.things.get_mut(me.id);
        let coherence = &mut pilot.coherence;
        let full = Coherence::parts(scene.rules.tuning.coherence.full);
        coherence.parts =
            coherence.parts.saturating_add_signed(per_min * i32::from(TICKS_PER_CHECK)).min(full);
        coherence.strain = strain;
        if coherence.parts == 0 && pilot.core.is_some() && pilot.duel.is_none() {
            scene.leave_host(me, Parting::Ejected, None).expect("the player is in a host");
        } else {
            scene.haunt(me);
        }
    });
}

impl Scene<'_> {
    /// The net change a minute, and the greatest cost if it is a fall.
    fn pressures(&self, me: Figure) -> (i32, Option<Strain>) {
        let (tuning, terrain) = (&self.rules.tuning.coherence, &self.space.terrain);
        let (near, mut has_ally, mut has_hostile) = (tuning.near_cm.tiles(), false, false);
        self.space.crowd.for_each_near(me.pos, near, |other| {
            if other.id != me.id && self.space.shows(other, me.pos, near, Through::Air) {
                let loyalty = self.things.find::<Mind>(other.id).map(|mind| mind.loyalty);
                has_ally |= loyalty.is_none_or(Loyalty::is_recruit);
                has_hostile |= loyalty == Some(Loyalty::Hostile);
            }
        });
        let chases = self
            .space
            .roll
            .hunters
            .iter()
            .filter_map(|hunter| self.things.find::<Mind>(hunter.id)?.threat(me.id));
        let is_hiding =
            chases.filter(|threat| threat.chase_ticks > 0).map(|threat| threat.exposure.is_none()).min()
                == Some(true);
        let host = self.things.get::<Pilot>(me.id).core.as_ref().map(|_| self.things.get::<Rig>(me.id).kind);
        let is_lit = terrain.square(me.pos.cell()).is_lit();

        let when = |holds: bool, per_min: u16| if holds { i32::from(per_min) } else { 0 };
        let costs = [
            (when(!is_lit, tuning.dark_per_min), Strain::Darkness),
            (when(has_hostile, tuning.hostile_per_min), Strain::Hostiles),
            (when(is_hiding, tuning.hiding_per_min), Strain::Hiding),
            (host.map_or(0, |kind| self.rules[kind].strain_per_min.into()), Strain::Host),
        ];
        let net = when(is_lit, tuning.light_per_min) + when(has_ally, tuning.ally_per_min)
            - costs.iter().map(|(cost, _)| cost).sum::<i32>();
        (net, costs.into_iter().max_by_key(|&(cost, _)| cost).map(|(_, strain)| strain).filter(|_| net < 0))
    }

    fn haunt(&mut self, me: Figure) {
        let (rules, tuning, terrain) = (self.rules, &self.rules.tuning.coherence, &self.space.terrain);
        let coherence = &mut self.things.get_mut::<Pilot>(me.id).coherence;
        let is_low = coherence.points() < tuning.phantoms_below;
        coherence.phantom_ticks = coherence.phantom_ticks.saturating_sub(TICKS_PER_CHECK);
        let (rng, is_due) = (&mut coherence.rng, coherence.phantom_ticks == 0);

        if let Some(phantom) = coherence.phantom {
            let is_approached = me.pos.is_within(tuning.phantom_fades_cm.tiles(), phantom.body.pos);
            if is_approached {
                self.events.push(me, Happening::PhantomFaded);
            }
            if is_approached || is_due || !is_low {
                (coherence.phantom, coherence.phantom_ticks) = (None, tuning.phantom_gap_ms.draw_ticks(rng));
            }
        } else if is_low && is_due {
            let direction = Angle(rng.below(1 << 16) as u16);
            let pos = me.pos + Vec2::unit(direction) * ratio(tuning.phantom_cm.draw(rng), 100);
            let kinds =
                rules.droid_kinds().filter(|&kind| !rules[kind].civilian && kind != rules.player_droid());
            // A draw that lands out of sight is made again at the next check.
            if let Some(kind) = rng
                .pick(kinds)
                .filter(|_| terrain.has_room(pos, Fx::ONE / 3) && terrain.has_line(me.pos, pos, Through::Air))
            {
                let id = Id(Id::NOBODY.0 - 1 - rng.below(1 << 16));
                coherence.phantom =
                    Some(Phantom { id, kind, body: Body::at_rest(pos, direction + Angle::HALF) });
                coherence.phantom_ticks = tuning.phantom_ms.draw_ticks(rng);
            }
        }
    }
}
