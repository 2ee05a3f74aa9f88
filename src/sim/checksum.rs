//! The projection of the world that checkpoints and the final hash cover.
//!
//! It names each field that it takes, so adding or reshaping state leaves old hashes valid.
//! docs/replay-format.md lists the same fields; an edition's projection never changes.

use legion::IntoQuery;
use xxhash_rust::xxh3::xxh3_64;

use super::parts::{Contents, Fixture, Loyalty, Mind, Pilot, Shot};
use super::progress::{Progress, Streams};
use super::space::Space;
use super::voyage::Voyage;
use super::{Body, Id, Item, Module, Rig, Sim};
use crate::math::Vec2;
use crate::rules::CardKind;

/// One of the parts of the world that a checkpoint tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum WorldPart {
    /// The random streams.
    Random,
    /// Where the droids are.
    Bodies,
    /// Their chassis, modules and Charge, and the cores inside hosts.
    Modules,
    /// What the crew know and the alert; the players' locks, duels and coherence.
    Minds,
    /// Shots, fixtures, wrecks, cargo, cards and the score.
    Things,
    /// Walls, doors and lamps.
    Map,
}

impl WorldPart {
    const ALL: [Self; 6] = [Self::Random, Self::Bodies, Self::Modules, Self::Minds, Self::Things, Self::Map];

    /// Its name in messages and in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Bodies => "bodies",
            Self::Modules => "modules",
            Self::Minds => "minds",
            Self::Things => "things",
            Self::Map => "map",
        }
    }
}

/// A byte of each part's hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint(pub [u8; 6]);

impl Checkpoint {
    pub fn differences(self, other: Self) -> Vec<WorldPart> {
        WorldPart::ALL.into_iter().filter(|&part| self.0[part as usize] != other.0[part as usize]).collect()
    }
}

/// Each part's hash is the sum of its records' hashes, so the order of the records does not matter.
#[derive(Default)]
struct Digest {
    parts: [u64; 6],
    record: Vec<u8>,
}

impl Digest {
    fn put(&mut self, value: impl Into<i64>) -> &mut Self {
        self.record.extend_from_slice(&value.into().to_le_bytes());
        self
    }

    fn put_point(&mut self, point: Vec2) -> &mut Self {
        self.put(point.x.to_bits()).put(point.y.to_bits())
    }

    fn put_id(&mut self, id: Option<Id>) -> &mut Self {
        self.put(id.unwrap_or(Id::NOBODY).0)
    }

    fn put_modules(&mut self, modules: &[Module]) -> &mut Self {
        modules
            .iter()
            .fold(self, |digest, module| digest.put(module.kind).put(module.integrity).put(module.on))
    }

    fn put_rig(&mut self, rig: &Rig) -> &mut Self {
        self.put(rig.kind)
            .put(rig.chassis)
            .put(rig.charge)
            .put(rig.reload_ticks)
            .put(rig.stun_ticks)
            .put(rig.turret.0)
            .put(rig.boons.plating.left)
            .put(rig.boons.rapid.left)
            .put(rig.boons.haste.left)
            .put_modules(&rig.modules)
    }

    fn put_items(&mut self, items: &[Item]) -> &mut Self {
        items.iter().fold(self, |digest, &item| match item {
            Item::Module(module) => digest.put(0).put_modules(&[module]),
            Item::Cell => digest.put(1),
            Item::Card(card) => digest.put(2).put(card),
            Item::Scrap => digest.put(3),
        })
    }

    fn put_cards(&mut self, cards: &[CardKind]) -> &mut Self {
        cards.iter().fold(self, |digest, &card| digest.put(card))
    }

    fn file_under(&mut self, part: WorldPart) {
        self.parts[part as usize] = self.parts[part as usize].wrapping_add(xxh3_64(&self.record));
        self.record.clear();
    }
}

impl Sim {
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.project().map(|hash| hash as u8))
    }

    /// A hash of the world, the same on every machine and in every later version.
    pub fn hash(&self) -> u64 {
        xxh3_64(self.project().map(u64::to_le_bytes).as_flattened())
    }

    fn project(&self) -> [u64; 6] {
        let mut digest = Digest::default();
        self.project_droids(&mut digest);
        self.project_things(&mut digest);
        self.project_voyage(&mut digest);

        let streams = self.resource::<Streams>();
        digest
            .put(streams.aim.peek())
            .put(streams.damage.peek())
            .put(streams.luck.peek())
            .file_under(WorldPart::Random);

        let terrain = &self.resource::<Space>().terrain;
        digest.put(terrain.layout_hash as i64).file_under(WorldPart::Map);
        for (cell, &damage) in &terrain.damage {
            digest.put(cell.x).put(cell.y).put(damage).file_under(WorldPart::Map);
        }
        for (&cell, &held) in &terrain.held_doors {
            digest
                .put(cell.x)
                .put(cell.y)
                .put(held)
                .put(terrain.square(cell).open)
                .file_under(WorldPart::Map);
        }
        for (cell, lamp) in &terrain.lamps {
            digest.put(cell.x).put(cell.y).put(lamp.state as u8).file_under(WorldPart::Map);
        }
        digest.parts
    }

    fn project_droids(&self, digest: &mut Digest) {
        <(&Id, &Body, &Rig)>::query().for_each(&self.world, |(id, body, rig)| {
            digest.put(id.0).put_point(body.pos).put(body.heading.0).file_under(WorldPart::Bodies);
            digest.put(id.0).put_rig(rig).file_under(WorldPart::Modules);
        });
        <(&Id, &Mind)>::query().for_each(&self.world, |(id, mind)| {
            digest.put(id.0).put(mind.rng.peek()).file_under(WorldPart::Random);
            let loyalty = match mind.loyalty {
                Loyalty::Neutral => 0,
                Loyalty::Hostile => 1,
                Loyalty::Recruit { holds: None, .. } => 2,
                Loyalty::Recruit { holds: Some(_), .. } => 3,
                Loyalty::Vacant => 4,
            };
            digest.put(id.0).put(loyalty).put_id(mind.target);
            for threat in &mind.threats {
                digest
                    .put(threat.intruder.0)
                    .put(threat.score)
                    .put(threat.chase_ticks)
                    .put_point(threat.last_known);
            }
            digest.file_under(WorldPart::Minds);
        });
        <(&Id, &Pilot)>::query().for_each(&self.world, |(id, pilot)| {
            digest.put(id.0).put_id(pilot.lock.map(|lock| lock.target)).put(pilot.coherence.parts);
            digest.put(pilot.chore.map_or(0, |chore| chore.ticks_done));
            for (level, points) in pilot.firmware.levels.into_iter().zip(pilot.firmware.points) {
                digest.put(level).put(points);
            }
            if let Some(duel) = &pilot.duel {
                digest
                    .put(duel.opponent.0)
                    .put(duel.board.mine.left)
                    .put(duel.board.theirs.left)
                    .put_cards(&duel.their_cards);
            }
            digest.file_under(WorldPart::Minds);
            digest.put(id.0).put_items(&pilot.cargo).put_cards(&pilot.cards.0).file_under(WorldPart::Things);
            if let Some(core) = &pilot.core {
                digest.put(id.0).put_rig(core).file_under(WorldPart::Modules);
            }
        });
    }

    /// A deck that the players have left does not change, and is covered again when they return.
    fn project_voyage(&self, digest: &mut Digest) {
        let Some(Voyage { standing, followers, .. }) = &self.resource::<Progress>().voyage else { return };
        digest
            .put(standing.station.level)
            .put(standing.station.kind)
            .put(standing.deck)
            .put(standing.aim as u8)
            .put(standing.is_met);
        digest.put(standing.escape_ticks.map_or(-1, i64::from)).file_under(WorldPart::Things);
        for follower in followers {
            digest.put(follower.due_tick).put_rig(&follower.rig).file_under(WorldPart::Modules);
        }
    }

    fn project_things(&self, digest: &mut Digest) {
        <(&Id, &Shot)>::query().for_each(&self.world, |(id, shot)| {
            digest
                .put(id.0)
                .put(shot.owner.0)
                .put(shot.attack)
                .put_point(shot.pos())
                .file_under(WorldPart::Things);
        });
        <(&Id, &Fixture)>::query().for_each(&self.world, |(id, fixture)| {
            digest
                .put(id.0)
                .put(fixture.kind)
                .put(fixture.integrity)
                .put(fixture.is_locked)
                .put(fixture.pins)
                .put(fixture.is_spent)
                .file_under(WorldPart::Things);
        });
        <(&Id, &Body, &Contents)>::query().for_each(&self.world, |(id, body, contents)| {
            digest.put(id.0).put_point(body.pos).put_items(&contents.0).file_under(WorldPart::Things);
        });
        let Progress { tick, outcome, stats, alert, .. } = *self.resource::<Progress>();
        digest.put(alert.points).put(alert.reinforcements).file_under(WorldPart::Minds);
        digest
            .put(tick)
            .put(outcome as u8)
            .put(stats.kills)
            .put(stats.damage_taken)
            .file_under(WorldPart::Things);
    }
}
