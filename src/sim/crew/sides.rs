//! Notes how each intruder looks to the crew in this tick, and which of the crew are hunting or hurt.

use super::Loyalty;
use crate::math::Fx;
use crate::rules::{Rules, Skill};
use crate::sim::alert::Alert;
use crate::sim::space::Presence;
use crate::sim::{Body, Figure, Giveaway, LiveDeck, Rig, Side, Space};

pub fn list_sides(deck: &mut LiveDeck, alert: &Alert, rules: &Rules) {
    let cordon = deck.cordon(rules);
    let Space { sides, terrain, .. } = &mut deck.space;
    let presence = |id, side, body: &Body, rig: &Rig| Presence {
        figure: Figure::droid(id, body, rig),
        side,
        velocity: body.velocity(),
        is_hidden: false,
        is_lit: terrain.square(body.pos.cell()).is_lit(),
        stealth_pct: 100,
        // A droid's transponder is genuine, so only a slip gives it away.
        giveaway: rig.slip.map(|(giveaway, _)| giveaway),
        checked_within: Fx::ZERO,
    };
    sides.intruders.clear();
    sides.hunters.clear();
    sides.hurt.clear();
    deck.things.for_each_player(|id, body, rig, pilot, _| {
        if rig.stands() {
            let square = terrain.square(body.pos.cell());
            let hidden = pilot.firmware.bonus(Skill::Stealth, rules.firmware.stealth_pct);
            let shown_pct = 100_u16.saturating_sub(hidden.0);
            let small = rules.tuning.ladder.as_ref().filter(|_| pilot.core.is_none());
            sides.intruders.push(Presence {
                is_hidden: pilot.is_hidden(body, rig, square.is_lit(), rules),
                stealth_pct: small.map_or(shown_pct, |ladder| ladder.core_noticed_pct.of(shown_pct) as u16),
                giveaway: pilot.giveaway(rig, square.area, rules),
                checked_within: alert.checked_within(
                    rig,
                    cordon.is_some_and(|ground| ground.covers(body.pos, Fx::ZERO)),
                    rules,
                ),
                ..presence(id, Side::Player, body, rig)
            });
        }
    });
    deck.things.for_each_mind(|id, body, rig, mind, _| {
        match mind.loyalty {
            Loyalty::Recruit { .. } => return sides.intruders.push(presence(id, Side::Recruit, body, rig)),
            Loyalty::Vacant => return,
            Loyalty::Hostile if mind.is_hunting() && !mind.is_linked => {
                sides.hunters.push(Figure::droid(id, body, rig))
            }
            Loyalty::Hostile | Loyalty::Neutral => {}
        }
        if let Some((Giveaway::Denounced, _)) = rig.slip {
            sides.intruders.push(presence(id, Side::Crew, body, rig));
        }
        if rig.is_hurt(rules) {
            sides.hurt.push(Figure::droid(id, body, rig));
        }
    });
    sides.intruders.sort_unstable_by_key(|presence| presence.figure.id);
    sides.hunters.sort_unstable_by_key(|hunter| hunter.id);
    sides.hurt.sort_unstable_by_key(|droid| droid.id);
}
