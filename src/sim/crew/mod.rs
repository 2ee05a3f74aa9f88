//! The station's droids and the players' recruits: what they notice, and what they do about it.

mod acting;
mod behaviour;
mod chase;
mod duties;
mod exposure;
mod hazards;
mod mending;
mod mind;
mod news;
mod perception;
mod roster;
mod sides;
mod steering;
mod tactics;
#[cfg(test)]
mod tests;
mod thinking;
mod threat;

use legion::IntoQuery;

pub use self::acting::ActionStep;
pub use self::chase::rouse;
pub use self::mending::mend_machines;
pub use self::mind::{Activity, Loyalty, Mind, Route, Task};
pub use self::news::{News, Noise, lose_sight_of, spread_news};
pub use self::roster::{enlist, order_recruit, spawn_crew, spawn_droid, spawn_pursuer, stun_within};
pub use self::sides::list_sides;
pub use self::thinking::think;
pub use self::threat::{Exposure, Giveaway, Threat};
use super::{Id, Sink, Things, WorldPart};

pub(super) fn project(things: &Things, sink: &mut impl Sink) {
    <(&Id, &Mind)>::query().for_each(things.world(), |(&id, mind)| {
        sink.id(id).put("next", mind.rng.peek()).file(WorldPart::Random, "droid", 1);
        let loyalty = match mind.loyalty {
            Loyalty::Neutral => 0,
            Loyalty::Hostile => 1,
            Loyalty::Recruit { holds: None, .. } => 2,
            Loyalty::Recruit { holds: Some(_), .. } => 3,
            Loyalty::Vacant => 4,
        };
        sink.id(id).put("loyalty", loyalty).other("target", mind.target);
        for threat in &mind.threats {
            sink.put("intruder", threat.intruder.0).put("score", threat.score);
            sink.put("chase_ticks", threat.chase_ticks).point(threat.last_known);
        }
        if mind.was_worn {
            sink.put("was_worn", true);
        }
        sink.file(WorldPart::Minds, "droid", 1);
    });
}
