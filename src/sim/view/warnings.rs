//! What a player is told of harm before it comes: where each droid looks, and what is being wound up.

use legion::IntoQuery;

use super::{Observer, View};
use crate::math::{Angle, Fx};
use crate::rules::{Effect, Rules, Sense, Sensor};
use crate::sim::rigs::Deed;
use crate::sim::space::Through;
use crate::sim::{Body, Figure, Footprint, Id, Rig, actions, combat};

/// A wind-up is shown to a player this near its footprint, even if they cannot see who makes it.
const NEAR_MISS: Fx = Fx::ONE;

/// An attack or an action that a droid has announced, and has not yet finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Warning {
    pub source: Id,
    pub footprint: Footprint,
    /// False for an action that does nothing to one who stands there.
    pub is_attack: bool,
    /// Whether the player stands in its footprint, with no wall for shelter.
    pub is_on_me: bool,
    /// The whole wind-up, and what is left of it. None is left during a volley or a dash.
    pub ticks: u16,
    pub ticks_left: u16,
}

/// Where a droid can notice an intruder, walls aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sight {
    /// How far its optics see one who is lit, and one who is not.
    pub range: Fx,
    pub dark_range: Fx,
    /// To either side of its front: where its optics see in full, and where they see at all.
    pub front: Angle,
    pub side: Angle,
    /// How far its LIDAR sees: all round and in the dark, but not through glass.
    pub all_round: Fx,
}

impl Sight {
    /// `None` unless it is a camera.
    pub(super) fn of_sensor(sensor: Sensor, rules: &Rules) -> Option<Self> {
        let Sensor::Camera { range_cm, half_angle_deg } = sensor else { return None };
        let (range, half_angle) = (range_cm.tiles(), half_angle_deg.angle());
        let dark_range = range.min(rules.tuning.threat.dark_sight_cm.tiles());
        Some(Self { range, dark_range, front: half_angle, side: half_angle, all_round: Fx::ZERO })
    }

    pub(super) fn of(rig: &Rig, rules: &Rules) -> Self {
        let (tuning, senses) = (&rules.tuning.threat, &rig.output.senses);
        let range = senses[Sense::Optics].range.min(tuning.sight_cm.tiles());
        Self {
            range,
            dark_range: range.min(tuning.dark_sight_cm.tiles()),
            front: tuning.front_deg.angle(),
            side: if tuning.blind_behind { tuning.side_deg.angle() } else { Angle::HALF },
            all_round: senses[Sense::Lidar].range.min(tuning.sight_cm.tiles()),
        }
    }
}

impl View {
    /// Of the attacks that would strike this player where they stand, the first to come.
    pub fn incoming(&self) -> Option<&Warning> {
        let attacks = self.warnings.iter().filter(|warning| warning.is_attack && warning.is_on_me);
        attacks.min_by_key(|warning| warning.ticks_left)
    }
}

impl Observer<'_> {
    /// In the order of their sources' ids.
    pub(super) fn warnings(&self, is_contact: impl Fn(Id) -> bool) -> Vec<Warning> {
        let mut droids = <(&Id, &Body, &Rig)>::query();
        let committed = droids
            .iter(self.deck.things.world())
            .filter(|(id, _, rig)| rig.exertion.is_committed() && !id.is_player());
        let mut warnings: Vec<_> = committed
            .filter_map(|(&id, body, rig)| self.warning(Figure::droid(id, body, rig), rig))
            .chain(self.device_warnings())
            .collect();
        warnings.retain(|warning| {
            is_contact(warning.source)
                || warning.is_attack
                    && (warning.is_on_me || warning.footprint.covers(self.me.pos, self.me.radius + NEAR_MISS))
        });
        warnings.extend(self.eruption_warnings());
        warnings.sort_by_key(|warning| warning.source);
        warnings
    }

    fn warning(&self, droid: Figure, rig: &Rig) -> Option<Warning> {
        let (terrain, rules, source) = (&self.space.terrain, self.rules, droid.id);
        let Some(wind_up) = rig.exertion.wind_up else {
            let footprint = actions::dash_footprint(droid, rig.action(rules)?, rig.exertion.thrust?.dash_to?);
            let is_on_me = self.is_in_the_way_of(footprint);
            return Some(Warning { source, footprint, is_attack: true, is_on_me, ticks: 1, ticks_left: 0 });
        };
        let (footprint, is_attack) = match wind_up.deed {
            Deed::Volley { .. } => {
                (combat::volley_footprint(droid.pos, wind_up.mark, rig, terrain, rules)?, true)
            }
            Deed::Action => {
                let action = rig.action(rules)?;
                (actions::footprint(droid, action, wind_up.mark, terrain), action.effect.is_attack())
            }
        };
        let shocks =
            wind_up.deed == Deed::Action && matches!(rig.action(rules)?.effect, Effect::Shock { .. });
        let is_on_me = self.is_in_the_way_of(footprint) || shocks && self.would_be_shocked_from(droid.pos);
        Some(Warning {
            source,
            footprint,
            is_attack,
            is_on_me,
            ticks: wind_up.ticks,
            ticks_left: wind_up.ticks_left,
        })
    }

    /// A lane already ends at whatever would stop it.
    pub(super) fn is_in_the_way_of(&self, footprint: Footprint) -> bool {
        match footprint {
            Footprint::Lane { .. } => footprint.covers(self.me.pos, self.me.radius),
            _ => self.space.is_under(footprint, &self.me, Through::Air),
        }
    }
}
