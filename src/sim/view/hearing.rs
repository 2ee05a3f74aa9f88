//! What a player hears.

use super::Observer;
use crate::math::{Angle, Fx, Vec2};
use crate::rules::{Face, Name, Part, Rules, Sound, Suit, Utility};
use crate::sim::{Body, Event, Happening, Id, Job, Kind, Passage, Rig, Verdict};

/// No drive is heard further, so no droid further off need be looked at.
const EARSHOT: Fx = Fx::const_from_int(24);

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

impl Observer<'_> {
    pub(super) fn hear(&self, events: &[Event]) -> Vec<Heard> {
        let (rules, furniture, ear) = (self.rules, &self.space.furniture, self.me.pos);
        let once = events.iter().filter_map(|event| {
            // The station's own announcements come from all round.
            let (source, at) = match event.what {
                Happening::AlertChanged { .. }
                | Happening::ObjectiveMet
                | Happening::ObjectiveRuined
                | Happening::Countdown { .. }
                | Happening::PurgeBegan => (self.me.id, ear),
                _ => (event.subject, event.at),
            };
            let sound = sound_of(event, rules)?;
            self.heard(source, at, sound, sound.range_cm.tiles(), false)
        });
        let machines = furniture.all().iter().filter_map(|figure| {
            let Kind::Fixture(kind) = figure.kind else { return None };
            let sound = rules[kind].sound.as_ref().filter(|_| !furniture.spent.contains(&figure.id))?;
            self.heard(figure.id, figure.pos, sound, sound.range_cm.tiles(), true)
        });
        let drives =
            self.space.crowd.all().iter().filter(|droid| droid.pos.is_within(EARSHOT, ear)).filter_map(
                |droid| {
                    self.part::<Body>(droid.id).filter(|body| body.velocity() != Vec2::ZERO)?;
                    let rig: &Rig = self.part(droid.id)?;
                    let mut heard =
                        self.heard(droid.id, droid.pos, &rig.drive(rules).sound, rig.earshot(rules), true)?;
                    heard.loudness *=
                        rig.gait.pace(rules).loudness_pct.fraction().min(Fx::ONE).lerp(Fx::ONE / 3, Fx::ONE);
                    Some(heard)
                },
            );
        let phantom = self.pilot.coherence.phantom.and_then(|phantom| {
            let sound = &rules.tuning.sounds.phantom;
            self.heard(phantom.id, phantom.body.pos, sound, sound.range_cm.tiles(), true)
        });
        once.chain(machines).chain(drives).chain(phantom).collect()
    }

    fn heard(&self, source: Id, at: Vec2, sound: &Sound, range: Fx, lasting: bool) -> Option<Heard> {
        let (loudness, barriers) = self.space.terrain.carry(at, self.me.pos, range, self.rules)?;
        let bearing = (source != self.me.id || !at.is_within(self.me.radius, self.me.pos))
            .then(|| self.body.bearing_of(at));
        Some(Heard { source, voice: sound.voice.clone(), bearing, loudness, barriers, lasting })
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
        Happening::Hit { .. } if event.kind.can_be_hurt(rules) => &sounds.hit,
        Happening::Destroyed => &sounds.breakage,
        Happening::Exploded { .. } => &sounds.explosion,
        Happening::DoorMoved { .. } => &sounds.door,
        Happening::GaveChase { .. } => &sounds.spotted,
        Happening::RaisedAlarm => &sounds.alarm,
        Happening::Worked => &sounds.work,
        Happening::AlertChanged { rose: true, .. } => &sounds.alert,
        Happening::Arrived { by: Passage::Warp | Passage::Recall, .. } => &sounds.warp,
        Happening::Arrived { by: Passage::Duct, .. } | Happening::Cleared => &sounds.rummage,
        Happening::Reinforced | Happening::Followed | Happening::Arrived { .. } => &sounds.lift,
        Happening::Toiled { job: Job::Force, .. } | Happening::PinSlipped => &sounds.force,
        Happening::Toiled { job: Job::Download, .. } => &sounds.download,
        Happening::Toiled { job: Job::Ride, .. } => &sounds.door,
        Happening::Toiled { .. } => &sounds.rummage,
        Happening::Merged { .. } | Happening::Scrapped { .. } | Happening::Welded => &sounds.weld,
        Happening::PickedUp(_) => &sounds.pickup,
        Happening::SkillRose { .. } => &sounds.skill,
        Happening::ObjectiveMet | Happening::NanitesGone => &sounds.objective,
        Happening::ObjectiveRuined | Happening::Countdown { .. } | Happening::PurgeBegan => &sounds.siren,
        Happening::Spared => &sounds.purge,
        Happening::LampWoke => &sounds.lamp,
        Happening::LinkOpened { .. } => &sounds.link,
        Happening::CardsMet(exchange) => match exchange.attack.exploit.suit {
            Suit::Spike => &sounds.spike,
            Suit::Worm => &sounds.worm,
            Suit::Flood => &sounds.flood,
        },
        Happening::DuelEnded { verdict: Verdict::Won, .. } => &sounds.duel_won,
        Happening::DuelEnded { .. } => &sounds.duel_lost,
        Happening::TookHost { .. } | Happening::LeftHost { .. } | Happening::Recruited => &sounds.takeover,
        Happening::Deployed { .. } | Happening::TechFired { .. } => &sounds.card,
        Happening::Spread { .. } => match event.kind {
            Kind::Card(card) if matches!(rules[card].face, Face::Utility(Utility::Decoy { .. })) => {
                &sounds.decoy
            }
            _ => &sounds.pulse,
        },
        Happening::Unlocked | Happening::PinSet { .. } => &sounds.unlock,
        Happening::Charged { .. } => &sounds.charge,
        Happening::Locked { .. }
        | Happening::Switched { .. }
        | Happening::Armed { .. }
        | Happening::Unequipped { .. }
        | Happening::Equipped { .. }
        | Happening::Ordered { .. }
        | Happening::Dropped(_)
        | Happening::Stored(_)
        | Happening::Took(_) => &sounds.switch,
        _ => return None,
    })
}
