//! The projection of the world that checkpoints and the final hash cover.
//!
//! It names each field that it takes, so adding or reshaping state leaves old hashes valid.
//! An edition's projection never changes. Positions are in 65,536ths of a tile, and angles of a turn.

use legion::IntoQuery;

use super::parts::{Contents, Fixture, Loyalty, Mind, Pilot, Shot};
use super::progress::{Progress, Streams};
use super::space::Space;
use super::voyage::Voyage;
use super::{Body, Id, Item, Module, Rig, Sim};
use crate::math::{Cell, Vec2};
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
    pub(super) const ALL: [Self; 6] =
        [Self::Random, Self::Bodies, Self::Modules, Self::Minds, Self::Things, Self::Map];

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

use WorldPart::{Bodies, Map, Minds, Modules, Random, Things};

/// Takes a record a field at a time.
pub(super) trait Sink: Sized {
    fn put(&mut self, field: &'static str, value: impl Into<i64>) -> &mut Self;

    /// Ends the record. Its first `key_fields` tell it from others of its name.
    fn file(&mut self, part: WorldPart, name: &'static str, key_fields: usize);

    fn id(&mut self, id: &Id) -> &mut Self {
        self.put("id", id.0)
    }

    fn other(&mut self, field: &'static str, id: Option<Id>) -> &mut Self {
        self.put(field, id.unwrap_or(Id::NOBODY).0)
    }

    fn point(&mut self, point: Vec2) -> &mut Self {
        self.put("x", point.x.to_bits()).put("y", point.y.to_bits())
    }

    fn cell(&mut self, cell: &Cell) -> &mut Self {
        self.put("x", cell.x).put("y", cell.y)
    }

    fn module(&mut self, module: &Module) -> &mut Self {
        self.put("module", module.kind).put("integrity", module.integrity).put("on", module.on)
    }

    fn rig(&mut self, rig: &Rig) -> &mut Self {
        self.put("kind", rig.kind).put("chassis", rig.chassis).put("charge", rig.charge);
        self.put("reload_ticks", rig.reload_ticks)
            .put("stun_ticks", rig.stun_ticks)
            .put("turret", rig.turret.0);
        self.put("plating", rig.boons.plating.left)
            .put("rapid", rig.boons.rapid.left)
            .put("haste", rig.boons.haste.left);
        rig.modules.iter().fold(self, Self::module)
    }

    fn items(&mut self, items: &[Item]) -> &mut Self {
        items.iter().fold(self, |sink, item| match item {
            Item::Module(module) => sink.put("item", 0).module(module),
            Item::Cell => sink.put("item", 1),
            Item::Card(card) => sink.put("item", 2).put("card", *card),
            Item::Scrap => sink.put("item", 3),
            Item::Injector => sink.put("item", 4),
        })
    }

    fn cards(&mut self, cards: &[CardKind]) -> &mut Self {
        cards.iter().fold(self, |sink, &card| sink.put("card", card))
    }
}

impl Sim {
    pub(super) fn project<S: Sink>(&self, mut sink: S) -> S {
        self.project_droids(&mut sink);
        self.project_players(&mut sink);
        self.project_things(&mut sink);
        self.project_run(&mut sink);
        self.project_map(&mut sink);
        sink
    }

    fn project_droids(&self, sink: &mut impl Sink) {
        <(&Id, &Body, &Rig)>::query().for_each(&self.world, |(id, body, rig)| {
            sink.id(id).point(body.pos).put("heading", body.heading.0).file(Bodies, "droid", 1);
            sink.id(id).rig(rig).file(Modules, "droid", 1);
        });
        <(&Id, &Mind)>::query().for_each(&self.world, |(id, mind)| {
            sink.id(id).put("next", mind.rng.peek()).file(Random, "droid", 1);
            let loyalty = match mind.loyalty {
                Loyalty::Neutral => 0,
                Loyalty::Hostile => 1,
                Loyalty::Recruit { holds: None, .. } => 2,
                Loyalty::Recruit { holds: Some(_), .. } => 3,
                Loyalty::Vacant => 4,
            };
            sink.id(id).put("loyalty", loyalty).other("target", mind.target);
            for threat in &mind.threats {
                sink.put("intruder", threat.intruder.0)
                    .put("score", threat.score)
                    .put("chase_ticks", threat.chase_ticks)
                    .point(threat.last_known);
            }
            sink.file(Minds, "droid", 1);
        });
    }

    fn project_players(&self, sink: &mut impl Sink) {
        <(&Id, &Rig, &Pilot)>::query().for_each(&self.world, |(id, rig, pilot)| {
            sink.id(id)
                .other("lock", pilot.lock.map(|lock| lock.target))
                .put("coherence", pilot.coherence.parts);
            sink.put("chore_ticks", pilot.chore.map_or(0, |chore| chore.ticks_done));
            for (level, points) in pilot.firmware.levels.into_iter().zip(pilot.firmware.points) {
                sink.put("skill_level", level).put("skill_points", points);
            }
            if let Some(duel) = &pilot.duel {
                sink.put("opponent", duel.opponent.0)
                    .put("firewall", duel.board.mine.left)
                    .put("opponent_firewall", duel.board.theirs.left)
                    .cards(&duel.their_cards);
            }
            sink.file(Minds, "player", 1);
            sink.id(id).items(&pilot.cargo).cards(&pilot.cards.0).file(Things, "player", 1);
            if let Some(core) = &pilot.core {
                sink.id(id).rig(core).file(Modules, "core", 1);
            }
            if rig.is_departed {
                sink.id(id).file(Minds, "departed", 1);
            }
            if let Some(vote) = pilot.vote {
                sink.id(id).put("station", vote.station).put("card", vote.card).file(Minds, "vote", 1);
            }
            if let Some(ping) = pilot.ping {
                sink.id(id).point(ping.pos).put("end_tick", ping.end_tick).file(Minds, "ping", 1);
            }
        });
    }

    fn project_things(&self, sink: &mut impl Sink) {
        <(&Id, &Shot)>::query().for_each(&self.world, |(id, shot)| {
            sink.id(id)
                .put("owner", shot.owner.0)
                .put("attack", shot.attack)
                .point(shot.pos())
                .file(Things, "shot", 1);
        });
        <(&Id, &Fixture)>::query().for_each(&self.world, |(id, fixture)| {
            sink.id(id).put("kind", fixture.kind).put("integrity", fixture.integrity);
            sink.put("locked", fixture.is_locked)
                .put("pins", fixture.pins)
                .put("spent", fixture.is_spent)
                .file(Things, "fixture", 1);
        });
        <(&Id, &Body, &Contents)>::query().for_each(&self.world, |(id, body, contents)| {
            sink.id(id).point(body.pos).items(&contents.0).file(Things, "contents", 1);
        });
    }

    /// A deck that the players have left does not change, and is covered again when they return.
    fn project_run(&self, sink: &mut impl Sink) {
        let streams = self.resource::<Streams>();
        sink.put("aim", streams.aim.peek())
            .put("damage", streams.damage.peek())
            .put("luck", streams.luck.peek())
            .file(Random, "streams", 0);
        let Progress { tick, outcome, stats, alert, voyage, .. } = &*self.resource::<Progress>();
        sink.put("points", alert.points).put("reinforcements", alert.reinforcements).file(Minds, "alert", 0);
        sink.put("tick", *tick)
            .put("outcome", *outcome as u8)
            .put("kills", stats.kills)
            .put("damage_taken", stats.damage_taken)
            .file(Things, "run", 0);
        let Some(Voyage { standing, followers, .. }) = voyage else { return };
        sink.put("level", standing.station.level)
            .put("kind", standing.station.kind)
            .put("deck", standing.deck);
        sink.put("aim", standing.aim as u8)
            .put("met", standing.is_met)
            .put("escape_ticks", standing.escape_ticks.map_or(-1, i64::from))
            .file(Things, "station", 0);
        if let Some(number) = standing.stop_number {
            sink.put("stop", number).file(Things, "tutorial", 0);
        }
        for follower in followers {
            sink.put("due_tick", follower.due_tick).rig(&follower.rig).file(Modules, "follower", 1);
        }
    }

    fn project_map(&self, sink: &mut impl Sink) {
        let terrain = &self.resource::<Space>().terrain;
        sink.put("hash", terrain.layout_hash as i64).file(Map, "layout", 0);
        for (cell, &damage) in &terrain.damage {
            sink.cell(cell).put("damage", damage).file(Map, "tile", 2);
        }
        for (cell, &held) in &terrain.held_doors {
            sink.cell(cell)
                .put("held_ticks", held)
                .put("open", terrain.square(*cell).open)
                .file(Map, "door", 2);
        }
        for (cell, lamp) in &terrain.lamps {
            sink.cell(cell).put("state", lamp.state as u8).file(Map, "lamp", 2);
        }
    }
}
