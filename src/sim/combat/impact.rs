//! What a blow does besides damage: a shield sends it back, or it knocks its victim off their spot.

use super::{Shot, Strike};
use crate::math::{Angle, Fx, Vec2, ratio};
use crate::rules::{Delivery, Effect, ModuleKind, Part, Rules, Weapon};
use crate::sim::rigs::Thrust;
use crate::sim::things::Thing;
use crate::sim::{Events, FRONT_ARC, Figure, Happening, LiveDeck, Rig};

/// In tiles a tick.
const KNOCK_SPEED: Fx = ratio(1, 5);
/// A body that would be knocked less far than this stands its ground.
const SHORTEST_KNOCK: Fx = ratio(1, 2);

/// Returns whether the strike, which comes from `bearing`, was a shot that is now on its way back.
pub(super) fn reflect(
    victim: Figure,
    strike: Strike,
    bearing: Angle,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> bool {
    let is_shielded = Angle(0).is_within(FRONT_ARC, bearing)
        && matches!(deck.things.get::<Rig>(victim.id).stance(rules), Some(Effect::Reflect { .. }));
    let shoots = |&kind: &ModuleKind| {
        matches!(rules[kind].part, Part::Weapon(Weapon { delivery: Delivery::Shot { .. }, .. }))
    };
    let Some(weapon) = strike.blame.weapon.filter(|_| is_shielded).filter(shoots) else { return false };
    let shot = Shot {
        owner: victim.id,
        owner_kind: victim.kind,
        owner_side: deck.things.side_of(victim.id),
        weapon,
        attack: strike.attack,
        origin: victim.pos,
        direction: Vec2::unit(strike.towards),
        flown: Fx::ZERO,
        aimed_at: None,
    };
    deck.spawn(Thing::Shot(shot), rules);
    events.push(victim, Happening::Reflected);
    true
}

/// A droid that is knocked back loses what it was winding up.
pub(super) fn knock_back(victim: Figure, strike: Strike, rig: &mut Rig, events: &mut Events, rules: &Rules) {
    let Some(tuning) = rules.tuning.combat.knock_back.filter(|tuning| strike.attack >= tuning.least_attack)
    else {
        return;
    };
    let force = u64::from(tuning.cm.0) * u64::from(strike.attack) * u64::from(tuning.mass_kg);
    let cm = force / (u64::from(tuning.least_attack) * u64::from(victim.mass_kg));
    let distance = ratio(cm.min(tuning.most_cm.0.into()) as i32, 100);
    if distance >= SHORTEST_KNOCK && rig.exertion.thrust.is_none() && !rig.is_dug_in(rules) {
        rig.exertion.wind_up = None;
        rig.exertion.thrust = Some(Thrust::over(-Vec2::unit(strike.towards) * distance, KNOCK_SPEED));
        events.push(victim, Happening::KnockedBack);
    }
}
