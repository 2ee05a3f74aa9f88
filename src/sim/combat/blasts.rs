//! Explosions.

use super::Strike;
use super::destruction::break_tile;
use crate::math::{Fx, Ray, Vec2};
use crate::rules::{Blast, Rules};
use crate::sim::crew::{News, Noise};
use crate::sim::fields::Spillage;
use crate::sim::space::Victim;
use crate::sim::{Blame, Figure, Happening, Outbox, Space, Stats};
use crate::work::{self, Task};

/// A burst, and the field that the rules have a blast leave.
pub fn explode(
    source: Figure,
    blast: Blast,
    trigger: Blame,
    space: &Space,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let blame = trigger.passed_to(source.kind);
    if let Some(spill) = &rules.fields.blast {
        outbox.queues.spills.push(source.id, Spillage::new(spill, source.pos.cell(), blame, rules));
    }
    burst(source, blast, trigger, space, outbox, rules);
}

/// Strikes all that the blast can reach in a straight line, so a wall shelters what is behind it.
pub fn burst(
    source: Figure,
    blast: Blast,
    trigger: Blame,
    space: &Space,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    let (radius, tuning) = (blast.radius_cm.tiles(), &rules.tuning);
    let (blame, by) = (trigger.passed_to(source.kind), trigger.instigator);
    outbox.events.push(source, Happening::Exploded { blame, radius });
    outbox.queues.blasts.push(source.id, (source.pos, radius));
    if by.is_player() {
        let (range, threat) = (tuning.sounds.explosion.range_cm.tiles(), tuning.threat.explosion);
        outbox
            .queues
            .news
            .push(by, News::Noise(Noise { at: source.pos, intruder: by, range, threat, is_gunfire: true }));
    }
    let things = space.crowd.all().iter().chain(space.furniture.all());
    let things = things.map(|thing| (thing.pos, Victim::Thing(thing.id)));
    let tiles =
        source.pos.cell().around(radius.ceil().to_num()).map(|cell| (cell.centre(), Victim::Tile(cell)));
    let is_in_range = |(pos, _): &(Vec2, Victim)| pos.is_within(radius, source.pos);
    for (pos, victim) in things.chain(tiles).filter(is_in_range) {
        work::count(Task::Hit, 1);
        let ray = Ray::between(source.pos, pos);
        let shelters =
            |(cell, entry)| victim != Victim::Tile(cell) && space.terrain.stops(&ray, cell, entry).is_some();
        if !ray.cells().any(shelters) {
            let strength = (Fx::ONE - ray.length / radius).to_bits() as u32;
            let attack = ((u32::from(blast.attack) * strength) >> Fx::FRAC_NBITS) as u16;
            let towards = (source.pos - pos).angle();
            let strike = Strike { victim, attack, stun_ticks: 0, blame, towards };
            outbox.queues.ordered_strikes.push_back(strike);
        }
    }
}

/// An explosion that also breaks every tile in its radius that can be broken.
pub fn bomb(
    source: Figure,
    blast: Blast,
    trigger: Blame,
    space: &mut Space,
    stats: &mut Stats,
    outbox: &mut Outbox,
    rules: &Rules,
) {
    explode(source, blast, trigger, space, outbox, rules);
    let radius = blast.radius_cm.tiles();
    for cell in source.pos.cell().around(radius.ceil().to_num()) {
        if cell.centre().is_within(radius, source.pos)
            && let Some(toughness) = space.terrain.toughness(cell, rules)
        {
            space.terrain.damage.insert(cell, toughness.integrity);
            break_tile(cell, trigger.passed_to(source.kind), space, stats, &mut outbox.events);
            stats.walls_bombed += 1;
        }
    }
}
