//! What a player hears.

use std::iter;

use super::cue::Cue;
use super::{Observer, Stay};
use crate::math::{Angle, Fx, Vec2};
use crate::rules::{Name, TICKS_PER_SECOND};
use crate::sim::{Body, Event, Exchange, Happening, Id, Kind, Rig};

/// No drive is heard further, so no droid further off need be looked at.
const EARSHOT: Fx = Fx::const_from_int(24);
/// A counter answers its attack, so that each can be made out.
const COUNTER_DELAY_MS: u16 = 380;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heard {
    pub source: Id,
    /// As the rules name it.
    pub voice: Name,
    /// Which of the things or events that share the voice this is.
    pub variant: Option<Name>,
    /// Clockwise from the front; `None` for the player's own sounds.
    pub bearing: Option<Angle>,
    /// Above 0, up to 1.
    pub loudness: Fx,
    /// The walls and shut doors in the way.
    pub barriers: u8,
    /// A hum or a whirr, which goes on for as long as views hold it.
    pub lasting: bool,
    pub delay_ms: u16,
}

impl Stay {
    pub const LOW_TICKS: u32 = 30 * TICKS_PER_SECOND;

    /// Whether the player is warned that the body is failing. The pace is left out, so that a warning never lapses.
    pub fn is_low(self) -> bool {
        self.ticks_left <= Self::LOW_TICKS
    }

    pub fn is_nearly_out(self) -> bool {
        self.ticks_left <= 10 * TICKS_PER_SECOND
    }
}

impl Heard {
    /// Looks for `voice/variant`, and then for it with one part fewer, down to `voice`. So a mod's card, machine or droid is never mute.
    pub fn look_up<T>(&self, table: impl Fn(&str) -> Option<T>) -> Option<T> {
        let Some(variant) = &self.variant else { return table(&self.voice) };
        let own = format!("{}/{variant}", self.voice);
        iter::successors(Some(own.as_str()), |name| Some(name.rsplit_once('/')?.0)).find_map(table)
    }

    /// As its own maker hears it.
    fn at_source(source: Id, cue: Cue<'_>) -> Self {
        Self {
            source,
            voice: cue.sound.voice.clone(),
            variant: match (cue.variant, cue.speaker) {
                (Some(variant), Some(speaker)) => Some(format!("{variant}/{speaker}").into()),
                (variant, speaker) => variant.or(speaker).map(Name::from),
            },
            bearing: None,
            loudness: Fx::ONE,
            barriers: 0,
            lasting: false,
            delay_ms: 0,
        }
    }

    /// Each weapon, drive, card, machine, device, field, pickup and action, and each body's cry, by its id.
    #[cfg(test)]
    pub fn of_every_thing(rules: &crate::rules::Rules) -> Vec<(&str, Self)> {
        let modules = rules.standard_modules().map(|kind| (&*rules[kind].id, Cue::of_module(kind, rules)));
        let cards = rules.card_kinds().map(|kind| (&*rules[kind].id, Some(Cue::of_card(kind, rules))));
        let fixtures = rules.fixture_kinds().map(|kind| {
            let pickup = rules[kind].boon.is_some().then(|| Cue::of_pickup(kind, rules));
            (&*rules[kind].id, Cue::of_machine(kind, rules).or(pickup).or(Cue::of_device(kind, rules)))
        });
        let fields = rules.field_kinds().flat_map(|kind| {
            let lasting = (!rules[kind].silences).then(|| Cue::of_field(kind, rules));
            [lasting, Some(Cue::of_spill(kind, rules))].map(|cue| (&*rules[kind].id, cue))
        });
        let bodies = rules.droid_kinds().filter_map(|kind| {
            let action = rules[kind].action.as_ref()?;
            let cry = Cue::of_chase(kind, rules);
            Some([(&*action.id, Some(Cue::plain(&action.sound))), (&*rules[kind].id, Some(cry))])
        });
        let things = modules.chain(cards).chain(fixtures).chain(fields).chain(bodies.flatten());
        things.filter_map(|(id, cue)| Some((id, Self::at_source(Id::NOBODY, cue?)))).collect()
    }
}

impl Observer<'_> {
    pub(super) fn hear(&self, events: &[Event]) -> Vec<Heard> {
        let (rules, furniture, ear) = (self.rules, &self.space.furniture, self.me.pos);
        let is_breach =
            |event: &&Event| matches!(event.what, Happening::Spilled { field } if rules[field].silences);
        let breaches = Vec::from_iter(events.iter().filter(is_breach).map(|event| event.at.cell()));
        let once = events.iter().filter_map(|event| {
            let cue = Cue::of_event(event, rules)?;
            let (source, at) = match event.what {
                // No wall muffles a ping.
                Happening::Pinged { .. } => {
                    let bearing = Some(self.body.bearing_of(event.at));
                    return Some(Heard { bearing, ..Heard::at_source(event.subject, cue) });
                }
                // The station's announcements, and the players', come from all round.
                Happening::AlertChanged { .. }
                | Happening::ObjectiveMet { .. }
                | Happening::ObjectiveRuined
                | Happening::Countdown { .. }
                | Happening::EscapeBegan { .. }
                | Happening::PhaseBegan { .. }
                | Happening::GuardianBeaten(_)
                | Happening::PurgeBegan
                | Happening::Voted { .. }
                | Happening::Rebooted { .. }
                | Happening::Departed
                | Happening::Returned => (self.me.id, ear),
                _ => (event.subject, event.at),
            };
            if breaches.contains(&at.cell()) {
                return self.hear_breach(source, at, cue);
            }
            self.heard(source, at, cue, cue.range(), false)
        });
        let cards = events.iter().filter_map(|event| match event.what {
            Happening::CardsMet(exchange) if event.subject == self.me.id => Some(self.hear_cards(exchange)),
            _ => None,
        });
        let machines = furniture.all().iter().filter_map(|figure| {
            let Kind::Fixture(kind) = figure.kind else { return None };
            let cue = Cue::of_machine(kind, rules).filter(|_| !furniture.spent.contains(&figure.id))?;
            self.heard(figure.id, figure.pos, cue, cue.range(), true)
        });
        let drives =
            self.space.crowd.all().iter().filter(|droid| droid.pos.is_within(EARSHOT, ear)).filter_map(
                |droid| {
                    self.part::<Body>(droid.id).filter(|body| body.velocity() != Vec2::ZERO)?;
                    let rig: &Rig = self.part(droid.id)?;
                    let cue = Cue::plain(&rig.drive(rules).sound);
                    let mut heard = self.heard(droid.id, droid.pos, cue, rig.earshot(rules), true)?;
                    heard.loudness *=
                        rig.gait.pace(rules).loudness_pct.fraction().min(Fx::ONE).lerp(Fx::ONE / 3, Fx::ONE);
                    Some(heard)
                },
            );
        let phantom = self.pilot.coherence.phantom.and_then(|phantom| {
            let cue = Cue::plain(&rules.tuning.sounds.phantom);
            self.heard(phantom.id, phantom.body.pos, cue, cue.range(), true)
        });
        let hiss = self.pilot.last_chance.map(|_| Heard {
            lasting: true,
            ..Heard::at_source(self.me.id, Cue::varied(&rules.tuning.sounds.link, "static"))
        });
        let inward = phantom.into_iter().chain(hiss).chain(self.hear_clock());
        once.chain(cards.flatten())
            .chain(machines)
            .chain(drives)
            .chain(self.hear_fields())
            .chain(inward)
            .collect()
    }

    /// What happens at a breach as it opens is carried by the last of the air, unless the player already has none.
    fn hear_breach(&self, source: Id, at: Vec2, cue: Cue<'_>) -> Option<Heard> {
        let (terrain, ear) = (&self.space.terrain, self.me.pos);
        let has_air = ear.cell() == at.cell() || !terrain.square(ear.cell()).fields.silences();
        if !has_air || !at.is_within(cue.range(), ear) {
            return None;
        }
        let (loudness, barriers) = terrain.carry_in_air(at, ear, cue.range(), self.rules)?;
        Some(Heard {
            bearing: Some(self.body.bearing_of(at)),
            loudness,
            barriers,
            ..Heard::at_source(source, cue)
        })
    }

    /// Each kind of field sounds from its nearest patch, so a great fire takes one voice.
    fn hear_fields(&self) -> impl Iterator<Item = Heard> {
        let (rules, patches, ear) = (self.rules, &self.space.terrain.patches, self.me.pos);
        let kinds = rules.field_kinds().filter(move |&kind| !patches.is_empty() && !rules[kind].silences);
        kinds.filter_map(move |kind| {
            let cue = Cue::of_field(kind, rules);
            let near = patches.near(ear.cell(), cue.range().ceil().to_num());
            let places = near.filter(|(_, patch)| patch.kind == kind).map(|(cell, _)| cell.centre());
            let nearest = places.min_by_key(|&at| (at - ear).length_squared())?;
            self.heard(Id::NOBODY, nearest, cue, cue.range(), true)
        })
    }

    /// A failing body beats, and faster near its end.
    fn hear_clock(&self) -> Option<Heard> {
        let stay = self.stay().filter(|stay| stay.is_low())?;
        let (variant, gap_s) = if stay.is_nearly_out() { ("clock/last", 1) } else { ("clock", 3) };
        let is_due = self.deck.state.ticks_aboard.is_multiple_of(gap_s * TICKS_PER_SECOND);
        is_due.then(|| Heard::at_source(self.me.id, Cue::varied(&self.rules.tuning.sounds.switch, variant)))
    }

    /// Both cards come down the link at full loudness, and the opponent's from its side.
    fn hear_cards(&self, exchange: Exchange) -> [Heard; 2] {
        let opponent = self.pilot.duel.as_ref().and_then(|duel| self.space.crowd.get(duel.opponent));
        let theirs = opponent.map(|droid| self.body.bearing_of(droid.pos));
        let (attacker, defender) = if exchange.player_attacked { (None, theirs) } else { (theirs, None) };
        [(exchange.attack, attacker, 0), (exchange.counter, defender, COUNTER_DELAY_MS)].map(
            |(played, bearing, delay_ms)| Heard {
                bearing,
                delay_ms,
                ..Heard::at_source(self.me.id, Cue::of_card(played.card, self.rules))
            },
        )
    }

    fn heard(&self, source: Id, at: Vec2, cue: Cue<'_>, range: Fx, lasting: bool) -> Option<Heard> {
        let (loudness, barriers) = self.space.terrain.carry(at, self.me.pos, range, self.rules)?;
        let bearing = (source != self.me.id || !at.is_within(self.me.radius, self.me.pos))
            .then(|| self.body.bearing_of(at));
        Some(Heard { bearing, loudness, barriers, lasting, ..Heard::at_source(source, cue) })
    }
}
