//! What `stowaway state` prints. A new key also goes in `Shape::of_report`.

use legion::IntoQuery;
use serde_json::Value;

use super::centimetres;
use super::reading::{Reading, record};
use crate::math::Vec2;
use crate::rules::{Area, CardKind, Rules};
use crate::sim::cargo::Contents;
use crate::sim::combat::Shot;
use crate::sim::crew::{Loyalty, Mind};
use crate::sim::duel::Duel;
use crate::sim::fixtures::{Fixture, Wreck};
use crate::sim::space::{LampState, Terrain};
use crate::sim::{Body, Id, Item, Module, Pilot, Rig, Sim, Square, Term, VoyageStatus};

impl Sim {
    pub(crate) fn report(&self) -> Value {
        self.reading().to_json()
    }

    pub(crate) fn reading(&self) -> Reading<'_> {
        let (progress, rules, world) = (&self.progress, &self.rules, self.deck.things.world());
        let (alert, terrain) = (&progress.alert, &self.deck.space.terrain);
        record! {
            "tick": progress.tick,
            "outcome": progress.outcome,
            "stats": progress.stats,
            "score": self.score(),
            "score_terms": score_terms(self),
            "conducts": Reading::from_iter(self.conducts().into_iter().map(Reading::from)),
            "hash": format!("{:016x}", self.hash()),
            "droids_left": self.deck.state.crew_left,
            "alert": record! { "level": alert.level + 1, "points": alert.points, "cause": alert.cause },
            "station": progress.status().map_or(Reading::NULL, |status| station(status, rules)),
            "players": by_id(<(&Id, &Body, &Rig, &Pilot)>::query().iter(world).map(|(&id, body, rig, pilot)| {
                let area = terrain.square(body.pos.cell()).area;
                (id, droid(id, body, rig, rules).and(player(pilot, rig, area, rules)))
            })),
            "droids": by_id(<(&Id, &Body, &Rig, &Mind)>::query().iter(world).map(|(&id, body, rig, mind)| {
                (id, droid(id, body, rig, rules).and(crew(mind)))
            })),
            "fixtures": by_id(<(&Id, &Body, &Fixture, &Contents)>::query().iter(world).map(|(&id, body, parts, held)| {
                (id, thing(id, &rules[parts.kind].id, body.pos).and(fixture(parts, held, rules)))
            })),
            "wrecks": by_id(<(&Id, &Body, &Wreck, &Contents)>::query().iter(world).map(|(&id, body, wreck, held)| {
                let kind = wreck.kind.map_or("parts", |kind| &rules[kind].id);
                (id, thing(id, kind, body.pos).and(record! { "salvage": items(&held.0, rules) }))
            })),
            "shots": by_id(<(&Id, &Shot)>::query().iter(world).map(|(&id, shot)| {
                let details = record! { "owner": shot.owner, "attack": shot.attack };
                (id, thing(id, &rules[shot.weapon].id, shot.pos()).and(details))
            })),
            "fields": Reading::from_iter(terrain.patches.iter().map(|(cell, patch)| record! {
                "kind": &*rules[patch.kind].id,
                "x": cell.x,
                "y": cell.y,
                "ticks_left": patch.steps_left.map(|steps| u32::from(steps) * u32::from(rules.fields.step_ms.ticks())),
            })),
            "wires": Reading::from_iter(self.deck.state.wiring.wires.iter().map(|wire| record! {
                "id": wire.id,
                "trigger": wire.trigger,
                "device": wire.device,
                "live": wire.is_live(&self.deck.space),
            })),
            "guardian": self.deck.state.fight.map_or(Reading::NULL, |fight| record! {
                "id": fight.guardian,
                "kind": &*rules[fight.kind].id,
                "phase": fight.phase_spec(rules).map(|phase| &*phase.id),
                "shield_ticks": fight.shield_ticks,
            }),
            "map": map(terrain, rules),
        }
    }
}

fn by_id<'a>(things: impl Iterator<Item = (Id, Reading<'a>)>) -> Reading<'a> {
    let mut things: Vec<_> = things.collect();
    things.sort_unstable_by_key(|&(id, _)| id);
    things.into_iter().map(|(_, thing)| thing).collect()
}

/// The points of each term, before any conduct.
fn score_terms(sim: &Sim) -> Reading<'_> {
    let Some((keeper, scoring)) = sim.progress.score.as_ref().zip(sim.rules.tuning.score.as_ref()) else {
        return Reading::NULL;
    };
    let points = |term| keeper.score.points(term, scoring);
    record! {
        "objectives": points(Term::Objectives),
        "escapes": points(Term::Escapes),
        "victory": points(Term::Victory),
        "speed": points(Term::Speed),
        "bodies": points(Term::Bodies),
        "crew": points(Term::Crew),
        "traps": points(Term::Traps),
    }
}

fn station<'a>(status: &'a VoyageStatus, rules: &'a Rules) -> Reading<'a> {
    record! {
        "number": status.station.level + 1,
        "kind": if status.is_tutorial() { "tutorial" } else { &rules[status.station.kind].id },
        "decks": status.station.decks,
        "deck": status.deck,
        "objective": status.aim.name(),
        "objective_met": status.is_met,
        "escape_ticks": status.escape_ticks,
        "tutorial_stop": status.stop_number,
    }
}

fn map<'a>(terrain: &'a Terrain, rules: &'a Rules) -> Reading<'a> {
    record! {
        "width": terrain.squares().width(),
        "height": terrain.squares().height(),
        "open_doors": Reading::from_iter(terrain.held_doors.keys().map(|&cell| record! {
            "x": cell.x,
            "y": cell.y,
            "open_pct": u32::from(terrain.square(cell).open) * 100 / u32::from(Square::WIDE_OPEN),
        })),
        "damaged_tiles": Reading::from_iter(terrain.damage.iter().map(|(&cell, damage)| record! {
            "x": cell.x,
            "y": cell.y,
            "damage": damage,
            "broken": terrain.toughness(cell, rules).is_none(),
        })),
        "class_doors": Reading::from_iter(terrain.class_doors.iter().map(|&cell| record! {
            "x": cell.x,
            "y": cell.y,
            "class": terrain.square(cell).class,
        })),
        "lamps_lit": terrain.lamps.values().filter(|lamp| lamp.state == LampState::Awake).count(),
        "locked_down": terrain.is_locked_down,
    }
}

fn thing(id: Id, kind: &str, pos: Vec2) -> Reading<'_> {
    record! { "id": id, "kind": kind, "x_cm": centimetres(pos.x), "y_cm": centimetres(pos.y) }
}

fn droid<'a>(id: Id, body: &'a Body, rig: &'a Rig, rules: &'a Rules) -> Reading<'a> {
    thing(id, &rules[rig.kind].id, body.pos).and(record! {
        "heading_deg": body.heading.degrees(),
        "chassis": rig.chassis,
        "class": rig.output.class,
        "variant": rig.variant.map(|variant| &*rules[variant].id),
        "clock_ticks": rig.stay_ticks(rules).filter(|_| rig.kind != rules.player_droid()),
        "recharge_ticks": rig.exertion.recharge_ticks,
        "winding_up": rig.exertion.wind_up.is_some(),
        "raised": rig.is_raised,
        "brain": rig.brain_pct(rules),
        "charge_kj": rig.charge_kj(),
        "supply_kw": rig.output.supply_kw,
        "draw_kw": rig.output.draw_kw,
        "modules": Reading::from_iter(rig.modules.iter().map(|fitted| module(fitted, rules))),
    })
}

fn crew(mind: &Mind) -> Reading<'_> {
    record! {
        "hostile": mind.loyalty == Loyalty::Hostile,
        "turned": !mind.loyalty.is_crew(),
        "activity": mind.activity(),
        "target": mind.target,
        "threat": mind.threats.iter().map(|threat| threat.points()).max().unwrap_or(0),
    }
}

fn player<'a>(pilot: &'a Pilot, rig: &'a Rig, area: Area, rules: &'a Rules) -> Reading<'a> {
    let [gunnery, hacking, stealth, tinkering] = pilot.firmware.levels;
    record! {
        "state": rig.seat_state(),
        "vote": pilot.vote.map(|vote| vote.station),
        "lock": pilot.lock.map(|lock| lock.target),
        "cargo": items(&pilot.cargo, rules),
        "cards": cards(pilot.cards.0.iter().copied(), rules),
        "resting": cards(pilot.fatigue.resting.iter().map(|resting| resting.card), rules),
        "worn_firewall": pilot.fatigue.worn,
        "duel": pilot.duel.as_ref().map_or(Reading::NULL, |open| duel(open, rules)),
        "in_host": pilot.core.is_some(),
        "traits": Reading::from_iter(pilot.firmware.traits.iter().map(|&kind| Reading::from(&*rules[kind].id))),
        "firmware": Reading::from_iter(pilot.firmware.installed.iter().map(|&kind| Reading::from(&*rules[kind].id))),
        "skills": record! { "gunnery": gunnery, "hacking": hacking, "stealth": stealth, "tinkering": tinkering },
        "coherence": pilot.coherence.points(),
        "static_ticks": pilot.last_chance.map_or(0, |chance| chance.ticks_left),
        "giveaway": pilot.giveaway(rig, area, rules),
    }
}

fn cards(cards: impl Iterator<Item = CardKind>, rules: &Rules) -> Reading<'_> {
    cards.map(|card| Reading::from(&*rules[card].id)).collect()
}

fn duel<'a>(duel: &'a Duel, rules: &'a Rules) -> Reading<'a> {
    record! {
        "exchanges_left": duel.board.exchanges_left,
        "chain": duel.board.effects.links,
        "shield": duel.board.effects.shield,
        "infection": duel.board.effects.infection,
        "offer": cards(duel.offer.iter().copied(), rules),
        "opponent": duel.opponent,
        "firewall": duel.board.mine.left,
        "opponent_firewall": duel.board.theirs.left,
    }
}

fn fixture<'a>(fixture: &'a Fixture, contents: &'a Contents, rules: &'a Rules) -> Reading<'a> {
    record! {
        "integrity": fixture.integrity,
        "locked": fixture.is_locked,
        "spent": fixture.is_spent,
        "contents": items(&contents.0, rules),
    }
}

fn module<'a>(module: &'a Module, rules: &'a Rules) -> Reading<'a> {
    record! {
        "kind": &*rules[module.kind].id,
        "integrity": module.integrity,
        "on": module.on,
        "working": module.is_working(),
    }
}

fn items<'a>(items: &'a [Item], rules: &'a Rules) -> Reading<'a> {
    let describe = |item: &'a Item| match item {
        Item::Module(found) => module(found, rules),
        Item::Card(card) => record! { "kind": "card", "card": &*rules[*card].id },
        Item::Cell | Item::Scrap | Item::Injector => record! { "kind": item.id(rules) },
    };
    items.iter().map(describe).collect()
}
