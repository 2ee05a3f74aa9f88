//! The latest view, with all that is still showing from earlier ones.

use std::cmp::Reverse;

use super::climax_words::is_a_won_phase;
use super::coach::{Coach, Lesson};
use super::decals::Decals;
use super::effects::{Effect, HitFlash, Transition};
use super::harm::Harm;
use super::naming::TEXT;
use super::narrator::Narrator;
use super::summary::RunSummary;
use super::teletype::{Keystrokes, Teletype};
use crate::math::Angle;
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{
    Allegiance, Contact, DuelResult, DuelView, Happening, Id, Kind, Outcome, Refusal, Setup, Usable, View,
};

const CAPTION_MS: u32 = 1200;
/// A duel that ends badly stays on screen for this long, so that a frozen player can read why.
const LOST_DUEL_TICKS: u32 = 12;
/// The reason for a refusal stays on screen for this long.
const REFUSAL_TICKS: u32 = 30;
pub const TRANSITION_MS: u32 = 900;
/// Past this many at once, the oldest flashes and effects are dropped.
const MOST_FLASHES: usize = 3;
const MOST_EFFECTS: usize = 48;

/// The word for a sound, which is shown in the direction that it came from.
#[derive(Clone, Copy, Debug)]
pub struct Caption {
    pub word: &'static str,
    /// On the map's axes.
    pub towards: Angle,
    pub loudness_pct: u8,
    pub is_lasting: bool,
    left_ms: u32,
}

impl Caption {
    const FAINTEST_PCT: u8 = 8;
    const LOUD_PCT: u8 = 60;

    /// The player's own sounds have none.
    pub fn all_in(view: &View) -> impl Iterator<Item = Self> {
        view.sounds.iter().filter_map(|heard| {
            Some(Self {
                word: heard.look_up(|voice| TEXT.captions.get(voice))?,
                towards: view.body.heading + heard.bearing?,
                loudness_pct: (heard.loudness * 100).to_num(),
                is_lasting: heard.lasting,
                left_ms: CAPTION_MS,
            })
        })
    }

    pub fn is_shown(self) -> bool {
        self.loudness_pct >= Self::FAINTEST_PCT
    }

    pub fn is_loud(self) -> bool {
        self.loudness_pct >= Self::LOUD_PCT
    }
}

/// All that one player is shown of a run.
pub struct Story {
    pub view: View,
    /// The player whose story this is. The view is another's while they have fallen and are watching.
    pub owner: Id,
    pub setup: Setup,
    pub narrator: Narrator,
    pub teletype: Teletype,
    pub summary: RunSummary,
    coach: Coach,
    pub effects: Vec<Effect>,
    pub flashes: Vec<HitFlash>,
    pub decals: Decals,
    pub captions: Vec<Caption>,
    /// What last harmed the owner.
    pub last_harm: Option<Harm>,
    /// The thing that the player last hit.
    pub(super) last_victim: Option<Id>,
    /// Real time since the run was decided, in which its last effects play out.
    pub aftermath_ms: u32,
    /// The last transition, and how long it has left to run.
    pub transition: Transition,
    pub transition_ms: u32,
    pub(super) last_duel: Option<EndedDuel>,
    /// Why the player's last command did nothing, and in which tick.
    pub(super) last_refusal: Option<(Refusal, u32)>,
}

/// The player's last duel that ended without a win.
pub(super) struct EndedDuel {
    duel: DuelView,
    result: DuelResult,
    tick: u32,
}

/// The parts of a story that cannot be worked out again from one view. A keyframe keeps one.
#[derive(Clone)]
pub struct StorySnapshot {
    narrator: Narrator,
    teletype: Teletype,
    summary: RunSummary,
    coach: Coach,
    decals: Decals,
    last_harm: Option<Harm>,
}

impl StorySnapshot {
    /// A generous guess at the size of one.
    pub const BYTES: usize = (6 << 10) + Decals::BYTES;
}

impl Story {
    pub fn new(setup: &Setup, view: View) -> Self {
        let mut story = Self {
            view: view.clone(),
            owner: view.id,
            setup: setup.clone(),
            narrator: Narrator::new(setup, &view.rules),
            teletype: Teletype::default(),
            summary: RunSummary::default(),
            coach: Coach::default(),
            effects: Vec::new(),
            flashes: Vec::new(),
            decals: Decals::default(),
            captions: Vec::new(),
            last_harm: None,
            last_victim: None,
            aftermath_ms: 0,
            transition: Transition::Warp,
            transition_ms: 0,
            last_duel: None,
            last_refusal: None,
        };
        story.observe(view);
        story
    }

    pub fn snapshot(&self) -> StorySnapshot {
        StorySnapshot {
            narrator: self.narrator.clone(),
            teletype: self.teletype.clone(),
            summary: self.summary.clone(),
            coach: self.coach.clone(),
            decals: self.decals.clone(),
            last_harm: self.last_harm,
        }
    }

    /// `view` is of the tick at which the snapshot was taken.
    pub fn restored(setup: &Setup, view: View, snapshot: StorySnapshot) -> Self {
        let StorySnapshot { narrator, teletype, summary, coach, decals, last_harm } = snapshot;
        Self { narrator, teletype, summary, coach, decals, last_harm, ..Self::new(setup, view) }
    }

    /// Takes the next tick's view.
    pub fn observe(&mut self, view: View) {
        if view.id != self.view.id {
            self.look_through(view.clone());
        }
        for line in self.narrator.narrate(&view) {
            self.teletype.send(line);
        }
        self.summary.observe(&view);
        self.coach.observe(&view);
        self.decals.observe(&view);
        if view.place() != self.view.place() {
            self.effects.clear();
            self.captions.clear();
            self.last_victim = None;
        }
        self.effects.retain(|effect| view.tick < effect.tick + effect.kind.ticks());
        self.effects.extend(view.events.iter().filter_map(|event| Effect::of(event, &view, &self.view)));
        for event in &view.events {
            if event.subject == view.id {
                self.observe_own_event(event.what, &view);
            } else if matches!(event.what, Happening::Hit { blame, .. } if blame.instigator == view.id) {
                self.last_victim = Some(event.subject);
            }
        }
        self.effects.drain(..self.effects.len().saturating_sub(MOST_EFFECTS));
        self.flashes.drain(..self.flashes.len().saturating_sub(MOST_FLASHES));

        self.update_captions(&view);
        self.view = view;
    }

    /// Takes an event whose subject is the player. `self.view` is still of the tick before.
    fn observe_own_event(&mut self, what: Happening, view: &View) {
        if let Some(transition) = Transition::of(what, self.view.body) {
            self.transition = transition;
            self.transition_ms = TRANSITION_MS;
        }
        match what {
            Happening::Hit { towards, blame, .. } => {
                // A field is all round its victim, so its flash goes where the player is looking.
                let towards = if matches!(blame.cause, Kind::Field(_)) { view.body.heading } else { towards };
                // Hits from one side share a flash, or they would add up and hide the attacker.
                self.flashes.retain(|flash| !flash.towards.is_within(Angle::from_degrees(60), towards));
                self.flashes.push(HitFlash { towards, left_ms: HitFlash::MS });
                self.note_harm(Harm::of(blame, view));
            }
            Happening::Refused(refusal, _) => self.last_refusal = Some((refusal, view.tick)),
            Happening::LinkOpened { .. } | Happening::Acted { .. } => self.last_refusal = None,
            Happening::Wasted => self.note_harm(Harm::Wasting),
            // The next phase has begun, and its banner must not be covered.
            Happening::DuelEnded { .. } if is_a_won_phase(what, view) => self.last_duel = None,
            Happening::DuelEnded { result, .. } if result != DuelResult::Won => {
                self.last_duel =
                    self.view.duel.take().map(|duel| EndedDuel { duel, result, tick: view.tick });
            }
            Happening::Deployed { .. } | Happening::Fired { .. } => self.last_duel = None,
            _ => {}
        }
    }

    /// Harm to a player who is only being watched is not the owner's.
    fn note_harm(&mut self, harm: Harm) {
        if self.view.id == self.owner {
            self.last_harm = Some(harm);
        }
    }

    fn update_captions(&mut self, view: &View) {
        self.captions.retain(|caption| !caption.is_lasting);
        self.captions.extend(Caption::all_in(view));
    }

    /// Lets real time pass, whether or not game time does.
    pub fn advance(&mut self, ms: u32) {
        self.teletype.advance(ms);
        self.transition_ms = self.transition_ms.saturating_sub(ms);
        for flash in &mut self.flashes {
            flash.left_ms = flash.left_ms.saturating_sub(ms);
        }
        self.flashes.retain(|flash| flash.left_ms > 0);
        for caption in self.captions.iter_mut().filter(|caption| !caption.is_lasting) {
            caption.left_ms = caption.left_ms.saturating_sub(ms);
        }
        self.captions.retain(|caption| caption.left_ms > 0);
        if self.view.outcome != Outcome::Playing {
            self.aftermath_ms = self.aftermath_ms.saturating_add(ms);
            let now = self.now_ticks(0.0);
            self.effects.retain(|effect| now < (effect.tick + effect.kind.ticks()) as f32);
        }
    }

    /// What the log has printed since this was last called.
    pub fn take_keystrokes(&mut self) -> Keystrokes {
        self.teletype.take_keystrokes()
    }

    /// The moment to draw effects at, for a frame that is `blend` of the way through the last tick.
    pub fn now_ticks(&self, blend: f32) -> f32 {
        self.view.tick as f32 - 1.0 + blend + self.aftermath_ms as f32 * TICKS_PER_SECOND as f32 / 1000.0
    }

    /// `None` outside the tutorial, and once it is over.
    pub fn lesson(&self) -> Option<Lesson> {
        self.coach.lesson()
    }

    /// Why a command has just done nothing. The log says so too, but may garble it.
    pub fn refusal(&self) -> Option<Refusal> {
        self.last_refusal
            .filter(|(_, tick)| self.view.tick < tick + REFUSAL_TICKS)
            .map(|(refusal, _)| refusal)
    }

    /// What the Use key is for: the body or the objective in reach that is pointed at, or else the view's first choice.
    pub fn usable(&self, pointed_at: Option<Id>) -> Option<Usable> {
        let (view, usables) = (&self.view, &self.view.usables);
        let is_chosen = |usable: &&Usable| match **usable {
            _ if usable.thing() != pointed_at => false,
            Usable::Droid(_) | Usable::Vacant(_) => true,
            Usable::Core(id) | Usable::Archive(id) => {
                view.last_chance.is_none() && view.contact(id).is_some_and(|thing| thing.is_prize)
            }
            _ => false,
        };
        usables.iter().find(is_chosen).or(usables.first()).copied()
    }

    /// A device of a hacked terminal that is in reach. Use then opens the menu, and does not cut the terminal's own wire.
    pub fn device_at_hand(&self) -> Option<Id> {
        let view = &self.view;
        let is_at_hand = |terminal: &Contact| {
            terminal.is_spent
                && view.distance_to(terminal.body.pos) <= view.rules.tuning.player.reach_cm.tiles()
        };
        let mut live = view.wires.iter().filter(|wire| !wire.is_cut);
        let wire = live.find(|wire| view.contact(wire.trigger).is_some_and(is_at_hand))?;
        matches!(view.usables.first(), None | Some(Usable::Wire(_))).then_some(wire.device)
    }

    /// The duel to show, and how it ended if it is over.
    pub fn duel(&self) -> Option<(&DuelView, Option<DuelResult>)> {
        if let Some(duel) = &self.view.duel {
            return Some((duel, None));
        }
        let ended = self.last_duel.as_ref()?;
        let is_shown = self.view.tick < ended.tick + LOST_DUEL_TICKS && self.view.outcome == Outcome::Playing;
        is_shown.then_some((&ended.duel, Some(ended.result)))
    }

    /// What a pad opens the action menu for. It is the first of these that is in view: the duel's opponent, the locked
    /// target, what is pointed at, the last thing hit, and the most threatening droid.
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
