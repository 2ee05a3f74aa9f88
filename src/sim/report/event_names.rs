//! Every typed event, with its keys and what each can hold. Scripts rely on them, so rows and keys are only added.

use self::Holds::{Card, Flag, Item, Kind, MaybeModule, MaybeNumber, Module, Number, Words};
use super::Shape;
use super::shape::{ids, variants};
use crate::rules::{CELL_ID, Rules, Skill};
use crate::sim::spelling::COMMANDS;
use crate::sim::{
    self, AlertCause, Attempt, ChoreKind, Conduct, DuelResult, Giveaway, LockEnd, Opener, Outcome, Passage,
    Refusal, Routine, Side,
};

/// What a key's value can be.
#[derive(Clone, Copy)]
enum Holds {
    Number,
    MaybeNumber,
    Flag,
    /// The id of any sort of thing.
    Kind,
    Module,
    MaybeModule,
    Card,
    Item,
    Words(fn(&Rules) -> Shape),
}

type Keys = &'static [(&'static str, Holds)];

/// The event is of the station as a whole.
const ALL_ABOARD: Keys = &[];
/// Who did it or suffered it, and where. A tile and a thrown card have no id.
const SUBJECT: Keys = &[("id", MaybeNumber), ("kind", Kind), ("x_cm", Number), ("y_cm", Number)];
/// A player, and the droid that they met.
const MEETING: Keys =
    &[("player", Number), ("id", Number), ("kind", Kind), ("x_cm", Number), ("y_cm", Number)];
const BLOW: Keys = &[
    ("cause", Words(causes)),
    ("weapon", MaybeModule),
    ("by", SIDE),
    ("instigator", SIDE),
    ("instigator_id", MaybeNumber),
];
const FIELD: Keys = &[("field", Words(|rules| ids(rules.fields.kinds.iter().map(|field| &field.id), &[])))];
const SIDE: Holds = Words(|_| variants::<Side>());

macro_rules! event_names {
    ($($variant:ident $name:literal $($shared:ident)+ { $($key:literal: $holds:expr),* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum EventName {
            $($variant),*
        }

        impl EventName {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }

            fn keys(self) -> Vec<(&'static str, Holds)> {
                match self {
                    $(Self::$variant => [$($shared,)+ &[$(($key, $holds)),*]].concat()),*
                }
            }
        }
    };
}

event_names! {
    Arrived "arrived" ALL_ABOARD { "station": Number, "kind": Words(station_kinds) }
    Landed "landed" SUBJECT { "passage": Words(|_| variants::<Passage>()), "first": Flag }
    Followed "followed" SUBJECT {}
    Paid "paid" SUBJECT { "kj": Number, "chassis": Number }
    ObjectiveMet "objective_met" ALL_ABOARD {}
    ObjectiveRuined "objective_ruined" ALL_ABOARD {}
    Countdown "countdown" ALL_ABOARD { "seconds": Number }
    LastFewRevealed "last_few_revealed" ALL_ABOARD {}
    PurgeBegan "purge_began" ALL_ABOARD {}
    Spared "spared" SUBJECT {}
    NanitesGone "nanites_gone" ALL_ABOARD {}
    Ended "ended" ALL_ABOARD { "outcome": Words(|_| variants::<Outcome>()), "cause": Words(|rules| causes(rules).or_null()) }

    EscapeBegan "escape_began" ALL_ABOARD { "seconds": Number }
    Sealed "sealed" SUBJECT {}
    BlewOut "blew_out" SUBJECT {}
    DroppedIn "dropped_in" SUBJECT {}
    Rumbled "rumbled" SUBJECT { "ticks": Number }
    Bombarded "bombarded" SUBJECT {}
    PhaseBegan "phase_began" SUBJECT { "phase": Words(phases), "number": Number }
    Shielded "shielded" SUBJECT {}
    GuardianBeaten "guardian_beaten" ALL_ABOARD { "kind": Kind }

    DuelOpened "duel_opened" MEETING { "by": SIDE }
    CardsMet "cards_met" SUBJECT { "attack": Card, "counter": Card, "by": SIDE, "through": Number, "reflected": Number }
    ReachedOut "reached_out" SUBJECT { "card": Card }
    CardUpgraded "card_upgraded" SUBJECT { "card": Card }
    CardRemoved "card_removed" SUBJECT { "card": Card }
    DuelEnded "duel_ended" MEETING { "won": Flag, "result": Words(|_| variants::<DuelResult>()) }
    LinkBroken "link_broken" MEETING {}
    HostTaken "host_taken" MEETING {}
    HostReentered "host_reentered" MEETING {}
    HostLeft "host_left" MEETING { "cause": Words(host_exits), "new_id": MaybeNumber }
    Overpowered "overpowered" MEETING {}
    Recruited "recruited" SUBJECT {}
    Dismissed "dismissed" SUBJECT {}
    BurntOut "burnt_out" SUBJECT {}
    Ordered "ordered" SUBJECT { "holds": Flag }
    PhantomFaded "phantom_faded" SUBJECT {}

    Action "action" SUBJECT { "action": Words(actions), "by": SIDE, "target": MaybeNumber }
    WoundUp "wound_up" SUBJECT { "weapon": MaybeModule, "ticks": Number }
    DashEnded "dash_ended" SUBJECT {}
    TechFired "tech_fired" SUBJECT { "module": Module }
    CardUsed "card_used" SUBJECT { "card": Card }
    Spread "spread" SUBJECT { "radius_cm": Number }
    LockedOn "locked_on" SUBJECT { "target_kind": Kind }
    LockEnded "lock_ended" SUBJECT { "why": Words(|_| variants::<LockEnd>()) }
    Fired "fired" SUBJECT { "weapon": Module, "heading_deg": Number }
    Missed "missed" SUBJECT { "target": Number }
    ShotLanded "shot_landed" SUBJECT { "weapon": Module }
    Damaged "damaged" SUBJECT BLOW { "amount": Number }
    Destroyed "destroyed" SUBJECT BLOW { "crew": Flag }
    FixtureDamaged "fixture_damaged" SUBJECT BLOW { "amount": Number }
    FixtureDestroyed "fixture_destroyed" SUBJECT BLOW {}
    WallDamaged "wall_damaged" SUBJECT BLOW { "amount": Number }
    WallDestroyed "wall_destroyed" SUBJECT BLOW {}
    Exploded "exploded" SUBJECT BLOW { "radius_cm": Number }
    ModuleDamaged "module_damaged" SUBJECT { "module": Module, "integrity_pct": Number }
    Stunned "stunned" SUBJECT {}
    KnockedBack "knocked_back" SUBJECT {}
    Reflected "reflected" SUBJECT {}
    Spilled "spilled" SUBJECT FIELD {}
    Caught "caught" SUBJECT FIELD {}
    Quenched "quenched" SUBJECT FIELD {}
    Conducted "conducted" SUBJECT {}
    Slipped "slipped" SUBJECT FIELD {}
    Dragged "dragged" SUBJECT {}
    Shuttered "shuttered" SUBJECT {}
    Mopped "mopped" SUBJECT FIELD {}
    Tripped "tripped" SUBJECT { "target": Number }
    Actuated "actuated" SUBJECT { "instigator": SIDE }
    WireCut "wire_cut" SUBJECT {}
    TerminalHacked "terminal_hacked" SUBJECT {}

    HeardNoise "heard_noise" SUBJECT { "target": Number }
    Fooled "fooled" SUBJECT { "target": Number }
    Doubted "doubted" SUBJECT { "target": Number }
    GaveChase "gave_chase" SUBJECT { "target": Number, "why": Words(|_| variants::<Giveaway>()) }
    LostTrack "lost_track" SUBJECT { "target": Number }
    TurnedHostile "turned_hostile" SUBJECT {}
    FoundWreck "found_wreck" SUBJECT {}
    Alarm "alarm" SUBJECT {}
    Alert "alert" ALL_ABOARD { "level": Number, "cause": Words(|_| variants::<AlertCause>()), "rose": Flag }
    Reinforced "reinforced" SUBJECT {}
    ReliefCame "relief_came" SUBJECT {}
    PursuerCame "pursuer_came" SUBJECT {}
    ConductBroken "conduct_broken" ALL_ABOARD { "conduct": Words(|_| variants::<Conduct>()) }
    Worked "worked" SUBJECT {}

    DoorOpened "door_opened" SUBJECT {}
    DoorClosed "door_closed" SUBJECT {}
    LampWoke "lamp_woke" SUBJECT {}
    Chore "chore" SUBJECT { "chore": Words(|_| variants::<ChoreKind>()), "began": Flag }
    ChoreBroken "chore_broken" SUBJECT {}
    PinSet "pin_set" SUBJECT { "pins_left": Number }
    PinSlipped "pin_slipped" SUBJECT {}
    Unlocked "unlocked" SUBJECT { "how": Words(|_| variants::<Opener>()) }
    Cleared "cleared" SUBJECT {}
    Welded "welded" SUBJECT {}
    Drained "drained" SUBJECT {}

    Charged "charged" SUBJECT { "kj": Number }
    ChargeSpent "charge_spent" SUBJECT {}
    Wasted "wasted" SUBJECT {}
    Switched "switched" SUBJECT { "module": Module, "on": Flag }
    Armed "armed" SUBJECT { "weapon": Module }
    Equipped "equipped" SUBJECT { "module": Module }
    Unequipped "unequipped" SUBJECT { "module": Module }
    Repaired "repaired" SUBJECT { "module": Module }
    Merged "merged" SUBJECT { "module": Module }
    Scrapped "scrapped" SUBJECT { "module": Module }
    Took "took" SUBJECT { "item": Item }
    Stored "stored" SUBJECT { "item": Item }
    Dropped "dropped" SUBJECT { "item": Item }
    PickedUp "picked_up" SUBJECT { "pickup": Kind }
    SkillRose "skill_rose" SUBJECT { "skill": Words(|_| variants::<Skill>()), "level": Number }
    Installed "installed" SUBJECT { "firmware": Words(routines) }
    FirmwareActed "firmware_acted" SUBJECT { "firmware": Words(routines) }
    Refused "refused" SUBJECT { "command": Words(attempts), "why": Words(|_| variants::<Refusal>()) }

    Pinged "pinged" SUBJECT { "target_kind": Words(|rules| kinds(rules, &[]).or_null()) }
    Gave "gave" SUBJECT { "target": Number, "item": Item }
    Rebooted "rebooted" SUBJECT { "helper": Number }
    Voted "voted" SUBJECT { "callsign": Number }
    Departed "departed" SUBJECT {}
    Returned "returned" SUBJECT {}
}

impl EventName {
    /// In any case. The error lists the names.
    pub fn named(word: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|event| event.name().eq_ignore_ascii_case(word)).ok_or_else(|| {
            let mut names: Vec<_> = Self::ALL.iter().map(|event| event.name()).collect();
            names.sort_unstable();
            format!("no event is called `{word}`; there are {}", names.join(", "))
        })
    }

    /// False if these rules lack the mechanic behind it.
    pub fn can_happen(self, rules: &Rules) -> bool {
        let tuning = &rules.tuning;
        match self {
            Self::Action | Self::DashEnded | Self::Reflected => {
                rules.droids.iter().any(|droid| droid.action.is_some())
            }
            Self::Overpowered | Self::Dismissed | Self::BurntOut | Self::ReliefCame => {
                tuning.ladder.is_some()
            }
            Self::Spilled
            | Self::Caught
            | Self::Quenched
            | Self::Conducted
            | Self::Slipped
            | Self::Dragged
            | Self::Shuttered
            | Self::Mopped => !rules.fields.kinds.is_empty(),
            Self::Tripped | Self::Actuated | Self::WireCut | Self::TerminalHacked => {
                rules.fixtures.iter().any(|fixture| fixture.device.is_some())
            }
            Self::ReachedOut | Self::CardUpgraded | Self::CardRemoved => rules.open_duels().is_some(),
            Self::Installed => !rules.firmware.pieces.is_empty(),
            Self::FirmwareActed => Routine::all(rules).next().is_some(),
            Self::EscapeBegan | Self::Sealed | Self::BlewOut | Self::DroppedIn | Self::Rumbled => {
                rules.campaign.escape.collapse.is_some()
            }
            Self::Bombarded | Self::PhaseBegan | Self::Shielded | Self::GuardianBeaten => {
                !rules.guardians.kinds.is_empty()
            }
            Self::WoundUp => tuning.combat.least_wind_up_ms.is_some(),
            Self::KnockedBack => tuning.combat.knock_back.is_some(),
            Self::Doubted => tuning.threat.doubt_at.is_some(),
            Self::ConductBroken => tuning.score.is_some(),
            Self::PursuerCame => tuning.alert.pursuer.is_some(),
            _ => true,
        }
    }

    /// The shape of one such event, in a run under these rules.
    pub fn shape(self, rules: &Rules) -> Shape {
        let modules = || rules.modules.iter().map(|module| &module.id);
        let cards = || rules.cards_and_upgrades().map(|card| &rules[card].id);
        let shape = |holds| match holds {
            Number => Shape::Number,
            MaybeNumber => Shape::Number.or_null(),
            Flag => Shape::Flag,
            Kind => kinds(rules, &[]),
            Module => ids(modules(), &[]),
            MaybeModule => ids(modules(), &[]).or_null(),
            Card => ids(cards(), &[]),
            Item => ids(modules().chain(cards()), &[CELL_ID, "scrap", "injector"]),
            Words(words) => words(rules),
        };
        Shape::Record(self.keys().into_iter().map(|(key, holds)| (key.to_owned(), shape(holds))).collect())
    }
}

fn kinds(rules: &Rules, others: &[&str]) -> Shape {
    let droids = rules.droids.iter().map(|droid| &droid.id);
    let fixtures = rules.fixtures.iter().map(|fixture| &fixture.id);
    let cards = rules.cards.iter().map(|card| &card.id);
    let fields = rules.fields.kinds.iter().map(|field| &field.id);
    ids(droids.chain(fixtures).chain(cards).chain(fields), &[&sim::Kind::OTHER_IDS, others].concat())
}

fn causes(rules: &Rules) -> Shape {
    kinds(rules, &["no_charge", "departed"])
}

fn station_kinds(rules: &Rules) -> Shape {
    ids(rules.campaign.kinds.iter().map(|kind| &kind.id), &[]).or_null()
}

fn actions(rules: &Rules) -> Shape {
    ids(rules.droids.iter().filter_map(|droid| Some(&droid.action.as_ref()?.id)), &[])
}

fn routines(rules: &Rules) -> Shape {
    ids(Routine::all(rules).map(|routine| routine.id(rules)), &[])
}

pub(super) fn phases(rules: &Rules) -> Shape {
    ids(rules.guardians.kinds.iter().flat_map(|guardian| &guardian.phases).map(|phase| &phase.id), &[])
}

fn host_exits(_: &Rules) -> Shape {
    ids([].iter(), &["at_will", "swapped", "ejected", "destroyed", "burnt_out"])
}

fn attempts(_: &Rules) -> Shape {
    let commands = COMMANDS.iter().map(|&(name, _)| name);
    Shape::Word(commands.chain([Attempt::Fire.name()]).map(str::to_owned).collect())
}
