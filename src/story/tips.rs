//! The rules that the tutorial leaves for later. Each is explained once, in the words of `assets/tips.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::body_words::is_low_on_charge;
use super::coach::{Lesson, LessonPlace};
use crate::assets;
use crate::rules::Rules;
use crate::sim::{Activity, Contact, Hand, Happening, Item, Kind, Outcome, Usable, View};

static TIPS: LazyLock<Vec<Tip>> =
    LazyLock::new(|| assets::parse("tips.ron", include_str!("../../assets/tips.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tip {
    /// The profile stores it.
    pub id: String,
    cue: Cue,
    /// The tutorial teaches it, so it is for a player who has skipped that.
    #[serde(default)]
    pub is_in_the_tutorial: bool,
    /// It takes the place of a tip that is not, without waiting for that to be read.
    #[serde(default)]
    pub is_urgent: bool,
    title: String,
    text: String,
}

/// What the player must perceive for a tip to apply.
#[derive(Deserialize)]
enum Cue {
    /// The field, or the droid or fixture, with this id is in sight.
    Field(String),
    Thing(String),
    Duel,
    CardsOffered,
    Resting,
    WornFirewall,
    /// The player has a utility card.
    Pouch,
    ModuleInCargo,
    SetPiece,
    /// The log has begun to garble.
    HurtBrain,
    Clock,
    ShortClock,
    LastChance,
    WindUp,
    Cone,
    ClassDoor,
    /// The player is in a host, near the objective.
    Cordon,
    Doubt,
    Hunted,
    Variant,
    /// A hack on a droid in sight would skip a class.
    SteepLadder,
    Recruit,
    Wire,
    Remote,
    /// The alert is at this level or above, from 1.
    Alert(u8),
    Pursuer,
    Countdown,
    Collapse,
    /// The guardian of this deck is in sight.
    Guardian,
    LowCharge,
    Firmware,
    ConductBroken,
}

impl Tip {
    /// Where several apply, the first is shown first.
    pub fn all() -> &'static [Self] {
        &TIPS
    }

    /// The tips are written for rules with a ladder.
    pub fn are_true_of(rules: &Rules) -> bool {
        rules.tuning.ladder.is_some()
    }

    pub fn applies(&self, view: &View) -> bool {
        Self::are_true_of(&view.rules) && view.outcome == Outcome::Playing && self.cue.is_in(view)
    }

    pub fn as_lesson(&'static self) -> Lesson {
        Lesson { place: LessonPlace::Tip, title: &self.title, text: &self.text }
    }
}

impl Cue {
    fn is_in(&self, view: &View) -> bool {
        let rules = &view.rules;
        let sees = |suits: &dyn Fn(&Contact) -> bool| view.contacts.iter().any(suits);
        let happened = |suits: fn(&Happening) -> bool| view.events.iter().any(|event| suits(&event.what));
        match self {
            Self::Field(id) => view.fields.iter().any(|(_, patch)| *rules[patch.kind].id == **id),
            Self::Thing(id) => sees(&|thing| {
                thing.is_identified && !matches!(thing.kind, Kind::Wreck(_)) && thing.kind.id(rules) == id
            }),
            Self::Duel => view.duel.is_some(),
            Self::CardsOffered => view.duel.as_ref().is_some_and(|duel| !duel.offer.is_empty()),
            Self::Resting => !view.fatigue.resting.is_empty(),
            Self::WornFirewall => view.fatigue.worn > 0,
            Self::Pouch => view.cards.all(Hand::Utility, rules).next().is_some(),
            Self::ModuleInCargo => view.cargo.iter().any(|item| matches!(item, Item::Module(_))),
            Self::SetPiece => view.piece.is_some(),
            Self::HurtBrain => view.rig.brain_pct(rules) <= 90,
            Self::Clock => view.stay.is_some(),
            Self::ShortClock => view.stay.is_some_and(|stay| stay.ticks_left * 4 < stay.ticks_in_all),
            Self::LastChance => view.last_chance.is_some(),
            Self::WindUp => view.incoming().is_some(),
            Self::Cone => sees(&|droid| droid.sight.is_some() && droid.is_crew()),
            Self::ClassDoor => view.usables.iter().any(|usable| matches!(usable, Usable::ClassDoor(..))),
            Self::Cordon => view.is_in_the_cordon && view.is_in_a_host(),
            Self::Doubt => sees(&|droid| droid.activity == Some(Activity::Checking)),
            Self::Hunted => view.is_hunted,
            Self::Variant => sees(&|droid| droid.variant.is_some()),
            Self::SteepLadder => sees(&|droid| {
                let is_far_above =
                    matches!(droid.kind, Kind::Droid(kind) if rules[kind].class > view.class() + 1);
                is_far_above && droid.is_crew() && droid.is_identified
            }),
            Self::Recruit => !view.recruit_clocks.is_empty(),
            Self::Wire => view.usables.iter().any(|usable| matches!(usable, Usable::Wire(_))),
            Self::Remote => !view.devices.is_empty(),
            Self::Alert(level) => view.alert_level + 1 >= *level,
            Self::Pursuer => happened(|what| *what == Happening::PursuerCame),
            Self::Countdown => view.voyage.as_ref().is_some_and(|status| status.escape_ticks.is_some()),
            Self::Collapse => view.escape.is_some(),
            Self::Guardian => view.fight.is_some_and(|fight| view.contact(fight.guardian).is_some()),
            Self::LowCharge => is_low_on_charge(view),
            Self::Firmware => !view.firmware.installed.is_empty(),
            Self::ConductBroken => happened(|what| matches!(what, Happening::ConductBroken(_))),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::devices::Hints;

    #[test]
    fn every_tip_fits_and_names_what_the_rules_have_and_every_field_has_one() {
        let (rules, mut ids) = (Rules::newest(), BTreeSet::new());
        let mut fields = BTreeSet::from_iter(rules.fields.kinds.iter().map(|field| &*field.id));
        let droids = rules.droids.iter().map(|droid| &*droid.id);
        let things = Vec::from_iter(droids.chain(rules.fixtures.iter().map(|fixture| &*fixture.id)));
        for Tip { id, cue, title, text, .. } in Tip::all() {
            assert!(ids.insert(id) && title.chars().count() <= 24 && text.chars().count() <= 170, "{id}");
            assert!(!Hints::default().spell(text).contains('{'), "{id}");
            match cue {
                Cue::Field(field) => assert!(fields.remove(&**field), "{id}"),
                Cue::Thing(thing) => assert!(things.contains(&&**thing), "{id}"),
                _ => {}
            }
        }
        assert_eq!(fields, BTreeSet::new());
    }
}
