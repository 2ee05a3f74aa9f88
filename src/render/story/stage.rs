//! The latest view, with all that is still showing from earlier ones.

use std::cmp::Reverse;

use super::chronicle::Chronicle;
use super::coach::{Coach, Lesson};
use super::effects::{Effect, Flash, Jolt};
use super::narrator::Narrator;
use super::scars::Scars;
use super::teletype::Teletype;
use crate::math::Angle;
use crate::render::naming::TEXT;
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{Allegiance, Contact, DuelView, Happening, Id, Kind, Outcome, Setup, Verdict, View};

const CAPTION_MS: u32 = 1200;
/// A duel that ends badly stays on screen for this long, so that a frozen player can read why.
const VERDICT_TICKS: u32 = 12;
pub const JOLT_MS: u32 = 900;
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
    /// Whose stage it is. The view is another's while this player has fallen and watches.
    pub owner: Id,
    pub setup: Setup,
    pub narrator: Narrator,
    pub teletype: Teletype,
    pub chronicle: Chronicle,
    coach: Coach,
    pub effects: Vec<Effect>,
    pub flashes: Vec<Flash>,
    pub scars: Scars,
    pub captions: Vec<Caption>,
    /// What last hit the player; `None` if it was hunger.
    pub last_blow: Option<Kind>,
    /// The thing that the player last hit.
    pub(super) last_victim: Option<Id>,
    /// Real time since the run was decided, in which its last effects play out.
    pub aftermath_ms: u32,
    /// The last change of body or of deck, and what is left of its shock.
    pub jolt: Jolt,
    pub jolt_ms: u32,
    /// The duel that last closed without a win, how, and in which tick.
    pub(super) last_duel: Option<(DuelView, Verdict, u32)>,
}

/// What a stage cannot work out again from one view, for a keyframe to keep.
#[derive(Clone)]
pub struct Memory {
    narrator: Narrator,
    teletype: Teletype,
    chronicle: Chronicle,
    coach: Coach,
    scars: Scars,
    last_blow: Option<Kind>,
}

impl Memory {
    /// A generous guess at the size of one.
    pub const BYTES: usize = (6 << 10) + Scars::BYTES;
}

impl Stage {
    pub fn new(setup: &Setup, view: View) -> Self {
        let mut stage = Self {
            view: view.clone(),
            owner: view.id,
            setup: setup.clone(),
            narrator: Narrator::new(setup),
            teletype: Teletype::default(),
            chronicle: Chronicle::default(),
            coach: Coach::default(),
            effects: Vec::new(),
            flashes: Vec::new(),
            scars: Scars::default(),
            captions: Vec::new(),
            last_blow: None,
            last_victim: None,
            aftermath_ms: 0,
            jolt: Jolt::Warp,
            jolt_ms: 0,
            last_duel: None,
        };
        stage.observe(view);
        stage
    }

    pub fn memory(&self) -> Memory {
        Memory {
            narrator: self.narrator.clone(),
            teletype: self.teletype.clone(),
            chronicle: self.chronicle.clone(),
            coach: self.coach.clone(),
            scars: self.scars.clone(),
            last_blow: self.last_blow,
        }
    }

    /// `view` is of the tick at which the memory was taken.
    pub fn recalled(
        setup: &Setup,
        view: View,
        Memory { narrator, teletype, chronicle, coach, scars, last_blow }: Memory,
    ) -> Self {
        Self { narrator, teletype, chronicle, coach, scars, last_blow, ..Self::new(setup, view) }
    }

    /// Takes the next tick's view.
    pub fn observe(&mut self, view: View) {
        if view.id != self.view.id {
            self.look_through(view.clone());
        }
        self.narrator.narrate(&view).into_iter().for_each(|line| self.teletype.send(line));
        self.chronicle.observe(&view);
        self.coach.observe(&view);
        self.scars.observe(&view);
        if view.place() != self.view.place() {
            (self.effects, self.captions, self.last_victim) = Default::default();
        }
        self.effects.retain(|effect| view.tick < effect.tick + effect.burst.ticks());
        self.effects.extend(view.events.iter().filter_map(|event| Effect::of(event, &view)));
        for event in &view.events {
            if let Some(jolt) = Jolt::of(event.what, self.view.body).filter(|_| event.subject == view.id) {
                (self.jolt, self.jolt_ms) = (jolt, JOLT_MS);
            }
            match event.what {
                Happening::Hit { towards, by_kind, .. } if event.subject == view.id => {
                    // Blows from one side share a flash, or they would add up and hide the attacker.
                    self.flashes.retain(|flash| !flash.towards.is_within(Angle::from_degrees(60), towards));
                    self.flashes.push(Flash { towards, left_ms: Flash::MS });
                    self.last_blow = Some(by_kind);
                }
                Happening::Wasted if event.subject == view.id => self.last_blow = None,
                Happening::DuelEnded { verdict, .. }
                    if event.subject == view.id && verdict != Verdict::Won =>
                {
                    self.last_duel = self.view.duel.take().map(|duel| (duel, verdict, view.tick));
                }
                Happening::Deployed { .. } | Happening::Fired { .. } if event.subject == view.id => {
                    self.last_duel = None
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
                word: heard.look_up(|voice| TEXT.captions.get(voice))?,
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
        self.jolt_ms = self.jolt_ms.saturating_sub(ms);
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

    /// How many clean and how many corrupted characters the log has printed since it was last asked.
    pub fn take_chatter(&mut self) -> (u8, u8) {
        self.teletype.take_chatter()
    }

    /// The moment to draw effects at, for a frame that is `blend` of the way through the last tick.
    pub fn now_ticks(&self, blend: f32) -> f32 {
        self.view.tick as f32 - 1.0 + blend + self.aftermath_ms as f32 * TICKS_PER_SECOND as f32 / 1000.0
    }

    /// `None` outside the tutorial, and once it is over.
    pub fn lesson(&self) -> Option<Lesson> {
        self.coach.lesson()
    }

    /// The duel to show, and its verdict if its link has closed.
    pub fn duel(&self) -> Option<(&DuelView, Option<Verdict>)> {
        let closed = self.last_duel.as_ref().filter(|(.., tick)| {
            self.view.tick < tick + VERDICT_TICKS && self.view.outcome == Outcome::Playing
        });
        self.view
            .duel
            .as_ref()
            .map(|duel| (duel, None))
            .or(closed.map(|(duel, verdict, _)| (duel, Some(*verdict))))
    }

    /// What the target panel shows: the opponent or the lock, what is pointed at, the last thing hit, or the most pressing droid.
    pub fn target(&self, pointed_at: Option<Id>) -> Option<&Contact> {
        let view = &self.view;
        let chosen = [
            view.duel.as_ref().map(|duel| duel.opponent),
            view.lock.map(|lock| lock.target),
            pointed_at,
            self.last_victim,
        ];
        chosen.into_iter().flatten().find_map(|id| view.contact(id)).or_else(|| {
            let droids = view.contacts.iter().filter(|contact| contact.allegiance.is_some());
            droids.min_by_key(|droid| {
                (
                    Reverse(droid.suspicion.map(|suspicion| suspicion.points)),
                    !droid.is_crew(),
                    droid.allegiance != Some(Allegiance::Hostile),
                    view.distance_to(droid.body.pos),
                )
            })
        })
    }
}
