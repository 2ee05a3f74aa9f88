//! What one player perceives. A view is built on demand, so verifying pays nothing for it.

mod hearing;
mod scenery;

use std::sync::Arc;

use legion::IntoQuery;

pub use self::hearing::Heard;
pub use self::scenery::Scenery;
use super::parts::{Fixture, Mind, Pilot, Shot, Threat, Wreck};
use super::progress::Progress;
use super::queues::Events;
use super::space::{Figure, Space};
use super::things::Directory;
use super::{Activity, Body, Chart, Event, Happening, Id, Kind, Module, Outcome, Rig, Sim, Stats, Usable};
use crate::math::{Fx, Vec2};
use crate::rules::{ModuleKind, Rules};

/// All that a player knows of the world, and so all that a bot may.
#[derive(Clone, Debug)]
pub struct View {
    pub rules: Rules,
    pub tick: u32,
    pub outcome: Outcome,
    pub stats: Stats,
    pub crew_at_start: u16,
    pub crew_left: u16,

    pub id: Id,
    pub body: Body,
    pub rig: Rig,
    pub cargo: Vec<Module>,
    pub lock: Option<LockState>,
    pub usable: Option<Usable>,

    /// In `Id` order.
    pub contacts: Vec<Contact>,
    /// In the order they were fired.
    pub tracers: Vec<Tracer>,
    pub sounds: Vec<Heard>,
    /// What the player saw or felt happen in the last tick.
    pub events: Vec<Event>,
    pub chart: Arc<Chart>,
    /// Where the last few droids are.
    pub revealed: Vec<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LockState {
    pub target: Id,
    /// False while it holds fire.
    pub has_shot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Allegiance {
    Hostile,
    Neutral,
    Allied,
}

/// Something in sight.
#[derive(Clone, Debug)]
pub struct Contact {
    pub id: Id,
    pub kind: Kind,
    pub body: Body,
    pub radius: Fx,
    pub integrity: u16,
    pub full_integrity: u16,
    /// `None` unless it is a droid.
    pub allegiance: Option<Allegiance>,
    /// `None` unless it is one of the crew.
    pub activity: Option<Activity>,
    /// How near it is to chasing this player; 100 once it is.
    pub suspicion_pct: u8,
    /// A droid's modules, or a wreck's salvage.
    pub modules: Vec<Module>,
}

/// A shot in flight.
#[derive(Clone, Copy, Debug)]
pub struct Tracer {
    pub weapon: ModuleKind,
    pub origin: Vec2,
    pub pos: Vec2,
}

impl View {
    pub fn contact(&self, id: Id) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.id == id)
    }

    pub fn distance_to(&self, point: Vec2) -> Fx {
        (point - self.body.pos).length()
    }
}

impl Sim {
    pub(crate) fn view(&self, player: u8) -> View {
        let (space, directory, progress) =
            (self.resource::<Space>(), self.resource::<Directory>(), self.resource::<Progress>());
        let (id, world, rules) = (Id(player.into()), &self.world, &self.rules);
        let parts = (
            directory.get::<Body>(id, world),
            directory.get::<Rig>(id, world),
            directory.get::<Pilot>(id, world),
        );
        let (Some(body), Some(rig), Some(pilot)) = parts else { panic!("there is no player {player}") };
        let me = Figure::droid(id, body, rig);
        let sight = rules.tuning.player.sight_cm.tiles();
        let is_in_sight = |point| me.pos.is_within(sight, point) && space.terrain.has_sight(me.pos, point);

        let figures = space.crowd.all().iter().chain(space.furniture.all());
        let in_sight = figures.filter(|figure| figure.id != id && space.shows(figure, me.pos, sight));
        let mut contacts: Vec<_> = in_sight.map(|figure| self.contact(figure, id, &directory)).collect();
        contacts.sort_unstable_by_key(|contact| contact.id);

        let mut shots: Vec<_> =
            <(&Id, &Shot)>::query().iter(world).filter(|(_, shot)| is_in_sight(shot.pos())).collect();
        shots.sort_unstable_by_key(|&(id, _)| *id);
        let tracer = |shot: &Shot| Tracer { weapon: shot.weapon, origin: shot.origin, pos: shot.pos() };

        let has_shot =
            |target| Some(space.smart_aim(&me, rig.weapon(rules)?.1, &space.figure(target)?).is_some());
        let events = &self.resource::<Events>().0;
        let is_perceived = |event: &&Event| match event.what {
            Happening::Ended(_) | Happening::LastFewRevealed | Happening::RaisedAlarm => true,
            // The crew's count drops wherever a droid dies, so this tells nothing new.
            Happening::Destroyed if matches!(event.kind, Kind::Droid(_)) => true,
            Happening::Impact { .. } => is_in_sight(event.at),
            _ => {
                event.subject == id
                    || contacts.iter().any(|seen| seen.id == event.subject)
                    || is_in_sight(event.at)
            }
        };
        let crew =
            space.crowd.all().iter().filter(|figure| progress.last_few_revealed && !figure.id.is_player());
        View {
            rules: rules.clone(),
            tick: progress.tick,
            outcome: progress.outcome,
            stats: progress.stats,
            crew_at_start: progress.crew_at_start,
            crew_left: progress.crew_left,
            id,
            body: *body,
            rig: rig.clone(),
            cargo: pilot.cargo.clone(),
            lock: pilot
                .lock
                .map(|lock| LockState { target: lock.target, has_shot: has_shot(lock.target) == Some(true) }),
            usable: space.usable_from(me.pos, rules),
            tracers: shots.into_iter().map(|(_, shot)| tracer(shot)).collect(),
            sounds: self.hear(id, body, events, &space, &directory),
            events: events.iter().filter(is_perceived).copied().collect(),
            contacts,
            chart: Arc::clone(&pilot.chart),
            revealed: crew.map(|figure| figure.pos).collect(),
        }
    }

    fn contact(&self, figure: &Figure, viewer: Id, directory: &Directory) -> Contact {
        let (id, world, rules) = (figure.id, &self.world, &self.rules);
        let mut contact = Contact {
            id,
            kind: figure.kind,
            body: *directory.get(id, world).expect("a figure has a body"),
            radius: figure.radius,
            integrity: 0,
            full_integrity: 0,
            allegiance: None,
            activity: None,
            suspicion_pct: 0,
            modules: Vec::new(),
        };
        if let Some(fixture) = directory.get::<Fixture>(id, world) {
            (contact.integrity, contact.full_integrity) = (fixture.integrity, rules[fixture.kind].integrity);
        } else if let Some(wreck) = directory.get::<Wreck>(id, world) {
            contact.modules.clone_from(&wreck.salvage);
        } else if let Some(rig) = directory.get::<Rig>(id, world) {
            (contact.integrity, contact.full_integrity) =
                (rig.chassis, rules.build(rig.kind).chassis.integrity);
            contact.modules.clone_from(&rig.modules);
            contact.allegiance = Some(Allegiance::Allied);
            if let Some(mind) = directory.get::<Mind>(id, world) {
                let score = mind.threat(viewer).map_or(0, |threat| threat.score);
                let chase_at = Threat::parts(rules.tuning.threat.chase_at).max(1);
                contact.allegiance =
                    Some(if mind.hostile { Allegiance::Hostile } else { Allegiance::Neutral });
                contact.activity = Some(mind.activity());
                contact.suspicion_pct = (score * 100 / chase_at).min(100) as u8;
            }
        }
        contact
    }
}
