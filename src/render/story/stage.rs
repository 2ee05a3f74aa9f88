//! The latest view, with all that is still showing from earlier ones.

use super::effects::{Effect, Flash};
use super::narrator::Narrator;
use super::teletype::Teletype;
use crate::math::Angle;
use crate::render::naming::TEXT;
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{Allegiance, Contact, Happening, Id, Kind, Outcome, Setup, View};

const CAPTION_MS: u32 = 1200;
/// Past this many at once, the oldest flashes and effects give way.
const MOST_FLASHES: usize = 3;
const MOST_EFFECTS: usize = 48;

/// A sound's word on the tape.
#[derive(Clone, Copy, Debug)]
pub struct Caption {
    pub word: &'static str,
    /// On the map's axes.
    pub towards: Angle,
    pub loudness_pct: u8,
    pub is_lasting: bool,
    left_ms: u32,
}

pub struct Stage {
    pub view: View,
    pub setup: Setup,
    pub narrator: Narrator,
    pub teletype: Teletype,
    pub effects: Vec<Effect>,
    pub flashes: Vec<Flash>,
    pub captions: Vec<Caption>,
    /// What last hit the player.
    pub last_blow: Option<Kind>,
    /// The thing that the player last hit.
    last_victim: Option<Id>,
    /// Real time since the run was decided, in which its last effects play out.
    pub aftermath_ms: u32,
}

impl Stage {
    pub fn new(setup: &Setup, view: View) -> Self {
        let mut stage = Self {
            view: view.clone(),
            setup: setup.clone(),
            narrator: Narrator::new(setup),
            teletype: Teletype::default(),
            effects: Vec::new(),
            flashes: Vec::new(),
            captions: Vec::new(),
            last_blow: None,
            last_victim: None,
            aftermath_ms: 0,
        };
        stage.observe(view);
        stage
    }

    /// Takes the next tick's view.
    pub fn observe(&mut self, view: View) {
        self.narrator.narrate(&view).into_iter().for_each(|line| self.teletype.send(line));
        self.effects.retain(|effect| view.tick < effect.tick + effect.burst.ticks());
        self.effects.extend(view.events.iter().filter_map(|event| Effect::of(event, &view)));
        for event in &view.events {
            match event.what {
                Happening::Hit { towards, by_kind, .. } if event.subject == view.id => {
                    // Blows from one side share a flash, or they would add up and hide the attacker.
                    self.flashes.retain(|flash| !flash.towards.is_within(Angle::from_degrees(60), towards));
                    self.flashes.push(Flash { towards, left_ms: Flash::MS });
                    self.last_blow = Some(by_kind);
                }
                Happening::Hit { by, .. } if by == view.id => self.last_victim = Some(event.subject),
                _ => {}
            }
        }
        self.effects.drain(..self.effects.len().saturating_sub(MOST_EFFECTS));
        self.flashes.drain(..self.flashes.len().saturating_sub(MOST_FLASHES));

        self.captions.retain(|caption| !caption.is_lasting);
        self.captions.extend(view.sounds.iter().filter_map(|heard| {
            Some(Caption {
                word: TEXT.captions.get(&*heard.voice)?,
                towards: view.body.heading + heard.bearing?,
                loudness_pct: (heard.loudness * 100).to_num(),
                is_lasting: heard.lasting,
                left_ms: CAPTION_MS,
            })
        }));
        self.view = view;
    }

    /// Lets real time pass, whether or not game time does.
    pub fn advance(&mut self, ms: u32) {
        self.teletype.advance(ms);
        let outlasts = |left_ms: &mut u32| {
            *left_ms = left_ms.saturating_sub(ms);
            *left_ms > 0
        };
        self.flashes.retain_mut(|flash| outlasts(&mut flash.left_ms));
        self.captions.retain_mut(|caption| caption.is_lasting || outlasts(&mut caption.left_ms));
        if self.view.outcome != Outcome::Playing {
            self.aftermath_ms = self.aftermath_ms.saturating_add(ms);
            let now = self.now_ticks(0.0);
            self.effects.retain(|effect| now < (effect.tick + effect.burst.ticks()) as f32);
        }
    }

    /// The moment to draw effects at, for a frame that is `blend` of the way through the last tick.
    pub fn now_ticks(&self, blend: f32) -> f32 {
        self.view.tick as f32 - 1.0 + blend + self.aftermath_ms as f32 * TICKS_PER_SECOND as f32 / 1000.0
    }

    /// What the target panel shows: the lock, what is pointed at, the last thing hit, or the nearest hostile.
    pub fn target(&self, pointed_at: Option<Id>) -> Option<&Contact> {
        let view = &self.view;
        let chosen = [view.lock.map(|lock| lock.target), pointed_at, self.last_victim];
        chosen.into_iter().flatten().find_map(|id| view.contact(id)).or_else(|| {
            let droids = view.contacts.iter().filter(|contact| contact.allegiance.is_some());
            droids.min_by_key(|droid| {
                (droid.allegiance != Some(Allegiance::Hostile), view.distance_to(droid.body.pos))
            })
        })
    }
}
