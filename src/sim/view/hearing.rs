//! What a player hears. Loudness falls steadily to silence at a sound's range, and walls muffle it.

use crate::math::{Angle, Fx, Ray, Vec2};
use crate::rules::{Name, Part, Rules, Sound};
use crate::sim::space::{Space, Terrain};
use crate::sim::things::Directory;
use crate::sim::{Body, Event, Happening, Id, Kind, Rig, Sim};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heard {
    pub source: Id,
    pub voice: Name,
    /// Clockwise from the front; `None` for the player's own sounds.
    pub bearing: Option<Angle>,
    /// Above 0, up to 1.
    pub loudness: Fx,
    /// The walls and shut doors in the way.
    pub barriers: u8,
    /// A hum or a whirr, which goes on for as long as views hold it.
    pub lasting: bool,
}

impl Sim {
    pub(super) fn hear(
        &self,
        id: Id,
        ear: &Body,
        events: &[Event],
        space: &Space,
        directory: &Directory,
    ) -> Vec<Heard> {
        let rules = &self.rules;
        let heard = |source, at, sound: &Sound, lasting| {
            let (loudness, barriers) = carry(at, ear.pos, sound, &space.terrain, rules)?;
            let bearing = (source != id || at != ear.pos).then(|| ear.bearing_of(at));
            Some(Heard { source, voice: sound.voice.clone(), bearing, loudness, barriers, lasting })
        };
        let once =
            events.iter().filter_map(|event| heard(event.subject, event.at, sound_of(event, rules)?, false));
        let machines = space.furniture.all().iter().filter_map(|figure| match figure.kind {
            Kind::Fixture(kind) => heard(figure.id, figure.pos, rules[kind].sound.as_ref()?, true),
            _ => None,
        });
        let earshot = rules.tuning.player.sight_cm.tiles();
        let nearby = space.crowd.all().iter().filter(|figure| figure.pos.is_within(earshot, ear.pos));
        let drives = nearby.filter_map(|figure| {
            directory.get::<Body>(figure.id, &self.world).filter(|body| body.velocity() != Vec2::ZERO)?;
            let drive = match directory
                .get::<Rig>(figure.id, &self.world)?
                .output
                .drive
                .map(|kind| &rules[kind].part)
            {
                Some(Part::Drive(drive)) => drive,
                _ => &rules.tuning.modules.crawl,
            };
            heard(figure.id, figure.pos, &drive.sound, true)
        });
        once.chain(machines).chain(drives).collect()
    }
}

fn sound_of<'r>(event: &Event, rules: &'r Rules) -> Option<&'r Sound> {
    let sounds = &rules.tuning.sounds;
    Some(match event.what {
        Happening::Fired { weapon, .. } => match &rules[weapon].part {
            Part::Weapon(weapon) => &weapon.sound,
            _ => return None,
        },
        Happening::Impact { .. } => &sounds.ricochet,
        Happening::Hit { .. } if event.kind.can_be_hurt() => &sounds.hit,
        Happening::Destroyed => &sounds.breakage,
        Happening::Exploded { .. } => &sounds.explosion,
        Happening::DoorMoved { .. } => &sounds.door,
        Happening::GaveChase { .. } => &sounds.spotted,
        Happening::RaisedAlarm => &sounds.alarm,
        Happening::Worked => &sounds.work,
        Happening::Locked { .. }
        | Happening::Switched { .. }
        | Happening::Armed { .. }
        | Happening::Unequipped { .. }
        | Happening::Equipped { .. }
        | Happening::Dropped { .. }
        | Happening::Salvaged { .. } => &sounds.switch,
        _ => return None,
    })
}

/// The loudness that reaches `ear`, and the barriers that it crossed; `None` if none does.
fn carry(source: Vec2, ear: Vec2, sound: &Sound, terrain: &Terrain, rules: &Rules) -> Option<(Fx, u8)> {
    let range = sound.range_cm.tiles();
    if !source.is_within(range, ear) {
        return None;
    }
    let (ray, tuning) = (Ray::between(source, ear), &rules.tuning.sounds);
    let (mut loudness, mut barriers) = (Fx::ONE - ray.length.checked_div(range)?, 0_u8);
    // The first tile is skipped, so that a door does not muffle its own sound.
    for square in ray.cells().skip(1).map(|(cell, _)| terrain.square(cell)).filter(|square| square.is_solid())
    {
        let is_thin = square.tile.is_door() || !square.is_opaque();
        loudness *= if is_thin { tuning.through_door_pct } else { tuning.through_wall_pct }.fraction();
        barriers = barriers.saturating_add(1);
    }
    (loudness > 0).then_some((loudness, barriers))
}
