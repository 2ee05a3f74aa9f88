//! Strikes land, and take their damage off tiles, fixtures and droids.

use super::blasts::explode;
use super::destruction::{break_tile, destroy_droid, destroy_fixture, destroy_player};
use super::{Strike, impact, reprieves};
use crate::math::{Cell, Rng};
use crate::rules::{FixtureKind, Part, Rules, Skill};
use crate::sim::crew::{self, Mind};
use crate::sim::fields::{self, Spillage};
use crate::sim::fixtures::Fixture;
use crate::sim::space::Victim;
use crate::sim::{
    Blame, Body, Events, Figure, Giveaway, Happening, Kind, LiveDeck, Outbox, Pilot, Progress, Rig, Side,
    Space, Stats, firmware, guardians, wiring,
};

pub fn land_strikes(deck: &mut LiveDeck, progress: &mut Progress, outbox: &mut Outbox, rules: &Rules) {
    let queues = &mut outbox.queues;
    queues.ordered_strikes.extend(queues.strikes.drain().map(|(_, strike)| strike));
    // A blast adds strikes, but a thing blows up only once, so a chain of blasts ends.
    while let Some(strike) = outbox.queues.ordered_strikes.pop_front() {
        light_fuel_with_a_torch(strike, &mut deck.space, &mut outbox.events, rules);
        match strike.victim {
            Victim::Tile(cell) => {
                strike_tile(cell, strike, &mut deck.space, &mut progress.stats, &mut outbox.events, rules)
            }
            Victim::Thing(id) => match deck.space.figure(id) {
                Some(player) if id.is_player() => {
                    strike_player(player, strike, deck, progress, outbox, rules)
                }
                Some(victim @ Figure { kind: Kind::Droid(_), .. }) => {
                    strike_droid(victim, strike, deck, progress, outbox, rules)
                }
                Some(victim @ Figure { kind: Kind::Fixture(kind), .. }) if rules[kind].role.can_be_hurt() => {
                    strike_fixture(victim, kind, strike, deck, &mut progress.stats, outbox, rules);
                }
                _ => {}
            },
        }
    }
}

fn light_fuel_with_a_torch(strike: Strike, space: &mut Space, events: &mut Events, rules: &Rules) {
    if let (Some(weapon), Victim::Thing(id)) = (strike.blame.weapon, strike.victim)
        && matches!(&rules[weapon].part, Part::Weapon(weapon) if weapon.welds)
        && let Some(victim) = space.figure(id)
    {
        fields::ignite(victim.pos.cell(), strike.blame, space, events, rules);
    }
}

/// Raises `damage` to the rules' least, tells of the hit, and returns its damage.
fn hit(victim: Figure, strike: Strike, damage: u16, events: &mut Events, rules: &Rules) -> u16 {
    let damage = damage.max(rules.tuning.combat.least_damage);
    events.push(victim, Happening::Hit { blame: strike.blame, towards: strike.towards, damage });
    damage
}

fn strike_tile(
    cell: Cell,
    strike: Strike,
    space: &mut Space,
    stats: &mut Stats,
    events: &mut Events,
    rules: &Rules,
) {
    let Some(toughness) = space.terrain.toughness(cell, rules) else { return };
    let damage =
        hit(space.structure(cell), strike, strike.attack.saturating_sub(toughness.defence), events, rules);
    let total = space.terrain.damage.entry(cell).or_default();
    *total = total.saturating_add(damage);
    if *total >= toughness.integrity {
        break_tile(cell, strike.blame, space, stats, events);
    }
}

fn strike_fixture(
    victim: Figure,
    kind: FixtureKind,
    strike: Strike,
    deck: &mut LiveDeck,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let is_guarded =
        rules.tuning.combat.only_players_harm_the_objective && deck.state.prize == Some(victim.id);
    if is_guarded && strike.blame.side != Side::Player {
        return;
    }
    let damage =
        hit(victim, strike, strike.attack.saturating_sub(rules[kind].defence), &mut outbox.events, rules);
    let fixture: &mut Fixture = deck.things.get_mut(victim.id);
    fixture.integrity = fixture.integrity.saturating_sub(damage);
    if fixture.integrity > 0 {
        deck.space.furniture.damaged.insert(victim.id);
        return;
    }
    let blast = if fixture.is_spent { None } else { rules[kind].blast };
    destroy_fixture(victim, strike.blame, deck, stats, &mut outbox.events, rules);
    if let Some(blast) = blast {
        explode(victim, blast, strike.blame, &deck.space, outbox, rules);
    }
    if let Some(spill) = &rules[kind].spills {
        outbox.queues.spills.push(victim.id, Spillage::new(spill, victim.pos.cell(), strike.blame, rules));
    }
    if rules[kind].arcs {
        fields::conduct(victim.pos.cell(), strike.blame, None, deck, outbox, rules);
    }
}

fn strike_player(
    me: Figure,
    strike: Strike,
    deck: &mut LiveDeck,
    progress: &mut Progress,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    if !reprieves::feed_on_field(me, strike, deck, &mut outbox.events, rules) {
        let victim = reprieves::call_bodyguard(me, strike, deck, &mut outbox.events, rules).unwrap_or(me);
        strike_droid(victim, strike, deck, progress, outbox, rules);
    }
}

fn strike_droid(
    victim: Figure,
    strike: Strike,
    deck: &mut LiveDeck,
    progress: &mut Progress,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let events = &mut outbox.events;
    if guardians::is_shielded(victim.id, deck.state.fight) {
        return events.push(victim, Happening::Shielded);
    }
    let bearing = strike.towards - deck.things.get::<Body>(victim.id).heading;
    if impact::reflect(victim, strike, bearing, deck, events, rules) {
        return;
    }
    let attack = attack_with_gunnery(victim, strike, deck, events, rules);
    let rig: &mut Rig = deck.things.get_mut(victim.id);
    // A field is all round its victim, so no shield faces it and it pushes nowhere.
    let is_a_field = matches!(strike.blame.cause, Kind::Field(_));
    let mut damage =
        attack.saturating_sub(if is_a_field { rig.output.defence } else { rig.defence_at(bearing, rules) });
    if victim.id.is_player() {
        damage = progress.handicap.damage_taken_pct.of(damage).try_into().unwrap_or(u16::MAX);
        damage = soften_with_plating(damage, rig);
    }
    let damage = hit(victim, strike, damage, events, rules);
    if victim.id.is_player() {
        progress.stats.damage_taken += u32::from(damage);
    }

    let to_module = damage_a_module(victim, rig, damage, &mut deck.streams.damage, events, rules);
    let floor = guardians::chassis_floor(victim.id, deck.state.fight, rules).min(rig.chassis);
    rig.chassis = rig.chassis.saturating_sub(damage - to_module).max(floor);
    if victim.id.is_player() && progress.is_tutorial() {
        rig.chassis = rig.chassis.max(1);
    }
    rig.refresh(rules);
    if rig.is_destroyed() {
        if !victim.id.is_player() {
            destroy_droid(victim, strike.blame, deck, &mut progress.stats, outbox, rules);
        } else if !reprieves::survive(victim, deck, outbox, rules) {
            destroy_player(victim, Some(strike), deck, &mut progress.stats, outbox, rules);
        }
        return;
    }
    if !is_a_field {
        impact::knock_back(victim, strike, rig, events, rules);
    }
    if strike.stun_ticks > rig.stun_ticks {
        rig.stun_ticks = strike.stun_ticks;
        events.push(victim, Happening::Stunned);
    }
    // Nothing tells a droid who set off a field or a device.
    if is_a_field || wiring::device_of(strike.blame.cause, rules).is_some() {
        return;
    }
    // The crew forgive each other's stray shots.
    let by = strike.blame.instigator;
    if by.is_player() || deck.things.find::<Mind>(by).is_some_and(|mind| mind.loyalty.is_recruit()) {
        crew::rouse(victim, by, Giveaway::Hurt, deck, events, rules);
    }
}

/// Gunnery adds to a player's own attacks, and hitting one of the crew practises it.
fn attack_with_gunnery(
    victim: Figure,
    strike: Strike,
    deck: &mut LiveDeck,
    events: &mut Events,
    rules: &Rules,
) -> u16 {
    let Blame { instigator, cause, .. } = strike.blame;
    let gunner = deck.space.crowd.get(instigator).filter(|by| by.id.is_player() && by.kind == cause);
    let Some(gunner) = gunner else { return strike.attack };
    let bonus = deck.things.get::<Pilot>(gunner.id).firmware.bonus(Skill::Gunnery, rules.firmware.attack_pct);
    if deck.things.is_crew(victim.id) {
        firmware::practise(gunner, Skill::Gunnery, &mut deck.things, events, rules);
    }
    bonus.more_than(strike.attack)
}

fn soften_with_plating(damage: u16, rig: &mut Rig) -> u16 {
    let Some(share) = rig.boons.plating.share() else { return damage };
    rig.boons.plating.wear(1);
    share.of(damage).min(damage.into()) as u16
}

/// One module, drawn by its mass, takes a share of the damage. Returns that share.
fn damage_a_module(
    victim: Figure,
    rig: &mut Rig,
    damage: u16,
    rng: &mut Rng,
    events: &mut Events,
    rules: &Rules,
) -> u16 {
    let unbroken = rig.modules.iter().enumerate().filter(|(_, module)| module.integrity > 0);
    let Some(slot) =
        rng.pick_weighted(unbroken.map(|(slot, module)| (slot, rules[module.kind].mass_kg.into())))
    else {
        return 0;
    };
    let module = &mut rig.modules[slot];
    let share = (rules.tuning.combat.module_share_pct.of(damage) as u16).min(module.integrity);
    module.integrity -= share;
    if share > 0 {
        events.push(
            victim,
            Happening::ModuleDamaged { module: module.kind, integrity_pct: module.integrity_pct(rules) },
        );
    }
    share
}
