//! Notes how each intruder looks to the crew in this tick, and which of the crew are hunting.

use legion::world::SubWorld;
use legion::{Query, system};

use crate::math::Fx;
use crate::rules::{Rules, Skill};
use crate::sim::parts::{Loyalty, Mind, Pilot};
use crate::sim::progress::Progress;
use crate::sim::space::{Figure, Presence, Space};
use crate::sim::{Body, Id, Rig};

#[system]
pub fn call_roll(
    world: &SubWorld,
    players: &mut Query<(&Id, &Body, &Rig, &Pilot)>,
    droids: &mut Query<(&Id, &Body, &Rig, &Mind)>,
    #[resource] rules: &Rules,
    #[resource] progress: &Progress,
    #[resource] space: &mut Space,
) {
    let (roll, terrain) = (&mut space.roll, &space.terrain);
    let presence = |id, body: &Body, rig: &Rig, giveaway, checked_within| Presence {
        figure: Figure::droid(id, body, rig),
        speed: body.velocity().length(),
        is_lit: terrain.square(body.pos.cell()).is_lit(),
        stealth_pct: 100,
        giveaway,
        checked_within,
    };
    roll.intruders.clear();
    roll.hunters.clear();
    players.for_each(world, |(&id, body, rig, pilot)| {
        if rig.stands() {
            let giveaway = pilot.giveaway(rig, terrain.square(body.pos.cell()).area, rules);
            let stealth_pct =
                100_u16.saturating_sub(pilot.firmware.bonus(Skill::Stealth, rules.firmware.stealth_pct).0);
            roll.intruders.push(Presence {
                stealth_pct,
                ..presence(id, body, rig, giveaway, progress.alert.checked_within(rig, rules))
            });
        }
    });
    droids.for_each(world, |(&id, body, rig, mind)| match mind.loyalty {
        // Its transponder is genuine, so only what it does gives it away.
        Loyalty::Recruit { .. } => {
            roll.intruders.push(presence(id, body, rig, rig.slip.map(|(giveaway, _)| giveaway), Fx::ZERO))
        }
        Loyalty::Hostile if mind.is_hunting() && !mind.is_linked => {
            roll.hunters.push(Figure::droid(id, body, rig))
        }
        _ => {}
    });
    roll.intruders.sort_unstable_by_key(|presence| presence.figure.id);
    roll.hunters.sort_unstable_by_key(|hunter| hunter.id);
}
