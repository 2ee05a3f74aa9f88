//! The world as JSON, for `stowaway state` and for expectations. Scripts rely on these keys.

use serde_json::{Value, json};

use super::snapshot::State;
use super::things::Thing;
use super::{Body, Id, Module, Rig, Sim, Square};
use crate::math::{Fx, Vec2};
use crate::rules::Rules;

impl Sim {
    pub(crate) fn report(&self) -> Value {
        let State { progress, terrain, things, .. } = self.state();
        let rules = &self.rules;
        let [mut players, mut droids, mut fixtures, mut wrecks, mut shots] = [const { Vec::new() }; 5];
        for (id, thing) in &things {
            match thing {
                Thing::Player(body, rig, pilot) => players.push(merge(
                    droid(*id, body, rig, rules),
                    json!({ "lock": pilot.lock.map(|lock| lock.target), "cargo": modules(&pilot.cargo, rules) }),
                )),
                Thing::Crew(body, rig, mind) => droids.push(merge(
                    droid(*id, body, rig, rules),
                    json!({
                        "hostile": mind.hostile,
                        "activity": mind.activity(),
                        "target": mind.target,
                        "threat": mind.threats.iter().map(|threat| threat.points()).max().unwrap_or(0),
                    }),
                )),
                Thing::Fixture(body, fixture) => fixtures
                    .push(merge(thing_at(*id, &rules[fixture.kind].id, body.pos), json!({ "integrity": fixture.integrity }))),
                Thing::Wreck(body, wreck) => wrecks.push(merge(
                    thing_at(*id, wreck.kind.map_or("parts", |kind| &rules[kind].id), body.pos),
                    json!({ "salvage": modules(&wreck.salvage, rules) }),
                )),
                Thing::Shot(shot) => shots.push(merge(
                    thing_at(*id, &rules[shot.weapon].id, shot.pos()),
                    json!({ "owner": shot.owner, "attack": shot.attack }),
                )),
            }
        }
        let open_pct = |cell| u32::from(terrain.square(cell).open) * 100 / u32::from(Square::WIDE_OPEN);
        let doors = terrain
            .held_doors
            .keys()
            .map(|&cell| json!({ "x": cell.x, "y": cell.y, "open_pct": open_pct(cell) }));
        let damaged = terrain.damage.iter().map(|(&cell, damage)| {
            json!({ "x": cell.x, "y": cell.y, "damage": damage, "broken": terrain.toughness(cell, rules).is_none() })
        });
        json!({
            "tick": progress.tick,
            "outcome": progress.outcome,
            "stats": progress.stats,
            "hash": format!("{:016x}", self.hash()),
            "droids_left": progress.crew_left,
            "players": players,
            "droids": droids,
            "fixtures": fixtures,
            "wrecks": wrecks,
            "shots": shots,
            "map": {
                "width": terrain.squares().width(),
                "height": terrain.squares().height(),
                "open_doors": doors.collect::<Value>(),
                "damaged_tiles": damaged.collect::<Value>(),
            },
        })
    }
}

fn thing_at(id: Id, kind: &str, pos: Vec2) -> Value {
    let centimetres = |tiles: Fx| (i64::from(tiles.to_bits()) * 100 + (1 << 15)) >> Fx::FRAC_NBITS;
    json!({ "id": id, "kind": kind, "x_cm": centimetres(pos.x), "y_cm": centimetres(pos.y) })
}

fn droid(id: Id, body: &Body, rig: &Rig, rules: &Rules) -> Value {
    let details = json!({
        "heading_deg": body.heading.degrees(),
        "chassis": rig.chassis,
        "brain": rig.brain_pct(rules),
        "charge_kj": rig.charge_kj(),
        "supply_kw": rig.output.supply_kw,
        "draw_kw": rig.output.draw_kw,
        "modules": modules(&rig.modules, rules),
    });
    merge(thing_at(id, &rules[rig.kind].id, body.pos), details)
}

fn modules(modules: &[Module], rules: &Rules) -> Value {
    let describe = |module: &Module| {
        let kind = &rules[module.kind].id;
        json!({ "kind": kind, "integrity": module.integrity, "on": module.on, "working": module.is_working() })
    };
    modules.iter().map(describe).collect()
}

fn merge(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, more) {
        fields.extend(more);
    }
    object
}
