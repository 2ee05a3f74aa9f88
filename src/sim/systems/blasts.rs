//! Explosions.

use crate::math::{Fx, Ray, Vec2};
use crate::rules::Blast;
use crate::sim::queues::{News, Noise, Strike};
use crate::sim::scene::Scene;
use crate::sim::space::{Figure, Victim};
use crate::sim::{Happening, Id};

impl Scene<'_> {
    /// Strikes all that the blast can reach in a straight line, so a wall shelters what is behind it.
    pub(super) fn explode(&mut self, source: Figure, blast: Blast, by: Id) {
        let (radius, tuning) = (blast.radius_cm.tiles(), &self.rules.tuning);
        self.tell(source, Happening::Exploded { radius });
        if by.is_player() {
            let range = tuning.sounds.explosion.range_cm.tiles();
            self.queues.news.push(
                by,
                News::Noise(Noise {
                    at: source.pos,
                    intruder: by,
                    range,
                    threat: tuning.threat.explosion,
                    is_gunfire: true,
                }),
            );
        }
        let terrain = &self.space.terrain;
        let things = self.space.crowd.all().iter().chain(self.space.furniture.all());
        let tiles =
            source.pos.cell().around(radius.ceil().to_num()).map(|cell| (cell.centre(), Victim::Tile(cell)));
        let in_range = |(pos, _): &(Vec2, Victim)| pos.is_within(radius, source.pos);
        for (pos, victim) in
            things.map(|thing| (thing.pos, Victim::Thing(thing.id))).chain(tiles).filter(in_range)
        {
            let ray = Ray::between(source.pos, pos);
            if ray.cells().all(|(cell, entry)| {
                victim == Victim::Tile(cell) || terrain.stops(&ray, cell, entry).is_none()
            }) {
                let strength = (Fx::ONE - ray.length / radius).to_bits() as u32;
                let attack = ((u32::from(blast.attack) * strength) >> Fx::FRAC_NBITS) as u16;
                let towards = (source.pos - pos).angle();
                self.queues.blows.push_back(Strike {
                    victim,
                    attack,
                    stun_ticks: 0,
                    by,
                    by_kind: source.kind,
                    towards,
                });
            }
        }
    }

    /// An explosion that also breaks every tile in its radius that can be broken.
    pub(super) fn bomb(&mut self, source: Figure, blast: Blast, by: Id) {
        self.explode(source, blast, by);
        let radius = blast.radius_cm.tiles();
        for cell in source
            .pos
            .cell()
            .around(radius.ceil().to_num())
            .filter(|cell| cell.centre().is_within(radius, source.pos))
        {
            if let Some(toughness) = self.space.terrain.toughness(cell, self.rules) {
                self.space.terrain.damage.insert(cell, toughness.integrity);
                self.break_tile(cell, by);
                self.progress.stats.walls_bombed += 1;
            }
        }
    }
}
