//! Each happening as a typed event. `event_names.rs` declares the keys that are filled in here.

use serde_json::{Map, Value};

use super::reading::{Reading, record};
use super::{EventName, centimetres};
use crate::rules::{DroidKind, Rules};
use crate::sim::ending::LossCause;
use crate::sim::{Blame, DuelResult, Event, Happening, HostExit, Id, Kind, Side};

impl Event {
    pub fn name(&self) -> EventName {
        use {EventName as Name, Happening as Was};
        let by_victim = |droid, fixture, wall| match self.kind {
            Kind::Droid(_) => droid,
            Kind::Structure(_) => wall,
            _ => fixture,
        };
        match self.what {
            Was::Boarded { .. } => Name::Arrived,
            Was::Arrived { .. } => Name::Landed,
            Was::Followed => Name::Followed,
            Was::Paid { .. } => Name::Paid,
            Was::ObjectiveMet { is_waived: false } | Was::TookCommand => Name::ObjectiveMet,
            Was::ObjectiveMet { is_waived: true } | Was::ObjectiveRuined => Name::ObjectiveRuined,
            Was::Countdown { .. } => Name::Countdown,
            Was::LastFewRevealed => Name::LastFewRevealed,
            Was::PurgeBegan => Name::PurgeBegan,
            Was::Spared => Name::Spared,
            Was::NanitesGone => Name::NanitesGone,
            Was::Ended(..) => Name::Ended,
            Was::EscapeBegan { .. } => Name::EscapeBegan,
            Was::Sealed => Name::Sealed,
            Was::BlewOut => Name::BlewOut,
            Was::DroppedIn => Name::DroppedIn,
            Was::Rumbled { .. } => Name::Rumbled,
            Was::Bombarded(_) => Name::Bombarded,
            Was::PhaseBegan { .. } => Name::PhaseBegan,
            Was::Shielded => Name::Shielded,
            Was::GuardianBeaten(_) => Name::GuardianBeaten,

            Was::LinkOpened { .. } => Name::DuelOpened,
            Was::CardsMet(_) => Name::CardsMet,
            Was::ReachedOut { .. } => Name::ReachedOut,
            Was::CardUpgraded { .. } => Name::CardUpgraded,
            Was::CardRemoved { .. } => Name::CardRemoved,
            Was::DuelEnded { was_won: false, .. } => Name::DuelEnded,
            Was::DuelEnded { was_won: true, .. } => Name::LinkBroken,
            Was::TookHost { is_new: true, .. } => Name::HostTaken,
            Was::TookHost { is_new: false, .. } => Name::HostReentered,
            Was::LeftHost { .. } | Was::SwappedHost { .. } => Name::HostLeft,
            Was::Recruited => Name::Recruited,
            Was::Ordered { .. } => Name::Ordered,
            Was::PhantomFaded => Name::PhantomFaded,

            Was::TechFired { .. } => Name::TechFired,
            Was::Acted { .. } => Name::Action,
            Was::WoundUp { .. } => Name::WoundUp,
            Was::DashEnded(_) => Name::DashEnded,
            Was::KnockedBack => Name::KnockedBack,
            Was::Reflected => Name::Reflected,
            Was::Spilled { .. } => Name::Spilled,
            Was::Caught { .. } => Name::Caught,
            Was::Quenched { .. } => Name::Quenched,
            Was::Conducted => Name::Conducted,
            Was::Slipped { .. } => Name::Slipped,
            Was::Dragged => Name::Dragged,
            Was::Shuttered => Name::Shuttered,
            Was::Mopped { .. } => Name::Mopped,
            Was::Tripped { .. } => Name::Tripped,
            Was::Actuated { .. } => Name::Actuated,
            Was::WireCut => Name::WireCut,
            Was::TerminalHacked => Name::TerminalHacked,
            Was::Doubted { .. } => Name::Doubted,
            Was::Overpowered { .. } => Name::Overpowered,
            Was::Dismissed => Name::Dismissed,
            Was::BurntOut => Name::BurntOut,
            Was::ReliefCame => Name::ReliefCame,
            Was::PursuerCame => Name::PursuerCame,
            Was::ConductBroken(_) => Name::ConductBroken,
            Was::Deployed { .. } => Name::CardUsed,
            Was::Spread { .. } => Name::Spread,
            Was::Locked { .. } => Name::LockedOn,
            Was::LockEnded(_) => Name::LockEnded,
            Was::Fired { .. } => Name::Fired,
            Was::Missed { .. } => Name::Missed,
            Was::Impact { .. } => Name::ShotLanded,
            Was::Hit { .. } => by_victim(Name::Damaged, Name::FixtureDamaged, Name::WallDamaged),
            Was::Destroyed { .. } => by_victim(Name::Destroyed, Name::FixtureDestroyed, Name::WallDestroyed),
            Was::Exploded { .. } => Name::Exploded,
            Was::ModuleDamaged { .. } => Name::ModuleDamaged,
            Was::Stunned => Name::Stunned,

            Was::Drawn { .. } => Name::HeardNoise,
            Was::Fooled { .. } => Name::Fooled,
            Was::GaveChase { .. } => Name::GaveChase,
            Was::LostTrack { .. } => Name::LostTrack,
            Was::TurnedHostile => Name::TurnedHostile,
            Was::FoundWreck => Name::FoundWreck,
            Was::RaisedAlarm => Name::Alarm,
            Was::AlertChanged { .. } => Name::Alert,
            Was::Reinforced => Name::Reinforced,
            Was::Worked => Name::Worked,

            Was::DoorMoved { opening: true } => Name::DoorOpened,
            Was::DoorMoved { opening: false } => Name::DoorClosed,
            Was::LampWoke => Name::LampWoke,
            Was::AtChore { .. } => Name::Chore,
            Was::ChoreBroken => Name::ChoreBroken,
            Was::PinSet { .. } => Name::PinSet,
            Was::PinSlipped => Name::PinSlipped,
            Was::Unlocked(_) => Name::Unlocked,
            Was::Cleared => Name::Cleared,
            Was::Welded => Name::Welded,
            Was::Drained => Name::Drained,

            Was::Charged { .. } => Name::Charged,
            Was::ChargeSpent => Name::ChargeSpent,
            Was::Wasted => Name::Wasted,
            Was::Switched { .. } => Name::Switched,
            Was::Armed { .. } => Name::Armed,
            Was::Equipped { .. } => Name::Equipped,
            Was::Unequipped { .. } => Name::Unequipped,
            Was::Repaired { .. } => Name::Repaired,
            Was::Merged { .. } => Name::Merged,
            Was::Scrapped { .. } => Name::Scrapped,
            Was::Took(_) => Name::Took,
            Was::Stored(_) => Name::Stored,
            Was::Dropped(_) => Name::Dropped,
            Was::PickedUp(_) => Name::PickedUp,
            Was::SkillRose { .. } => Name::SkillRose,
            Was::Installed { .. } => Name::Installed,
            Was::FirmwareActed { .. } => Name::FirmwareActed,
            Was::Refused(..) => Name::Refused,

            Was::Pinged { .. } => Name::Pinged,
            Was::Gave { .. } => Name::Gave,
            Was::Rebooted { .. } => Name::Rebooted,
            Was::Voted { .. } => Name::Voted,
            Was::Departed => Name::Departed,
            Was::Returned => Name::Returned,
        }
    }

    /// The key `event`, and its others.
    pub fn to_json(self, rules: &Rules) -> Map<String, Value> {
        self.reading(rules).and(record! { "event": self.name().name() }).to_object()
    }

    /// Its name and its keys on one line, such as `alert cause=alarm level=2 rose=true`.
    pub fn to_text(self, rules: &Rules) -> String {
        let mut text = self.name().name().to_owned();
        for (key, value) in self.reading(rules).to_object() {
            match value {
                Value::Null => {}
                Value::String(word) => text += &format!(" {key}={word}"),
                value => text += &format!(" {key}={value}"),
            }
        }
        text
    }

    pub fn reading(self, rules: &Rules) -> Reading<'_> {
        use Happening as Was;
        let id = (self.subject != Id::NOBODY).then_some(self.subject);
        let subject = record! {
            "id": id,
            "kind": self.kind.id(rules),
            "x_cm": centimetres(self.at.x),
            "y_cm": centimetres(self.at.y),
        };
        let meeting = move |id: Id, kind: DroidKind| {
            record! { "player": self.subject, "id": id, "kind": &*rules[kind].id }
        };
        let side = |is_player| if is_player { Side::Player } else { Side::Crew };
        let details = match self.what {
            // These are of the station as a whole, and have no subject.
            Was::Boarded { number, kind } => {
                return record! { "station": number, "kind": kind.map(|kind| &*rules[kind].id) };
            }
            Was::Countdown { seconds } | Was::EscapeBegan { seconds } => {
                return record! { "seconds": seconds };
            }
            Was::GuardianBeaten(guardian) => return record! { "kind": &*rules[guardian].id },
            Was::ConductBroken(conduct) => return record! { "conduct": conduct },
            Was::AlertChanged { level, cause, rose } => {
                return record! { "level": level + 1, "cause": cause, "rose": rose };
            }
            Was::Ended(outcome, cause) => {
                return record! { "outcome": outcome, "cause": cause.map(|cause| cause.name(rules)) };
            }
            Was::ObjectiveMet { .. }
            | Was::TookCommand
            | Was::ObjectiveRuined
            | Was::LastFewRevealed
            | Was::PurgeBegan
            | Was::NanitesGone => return Reading::Record(Vec::new()),

            Was::Arrived { by, is_first } => record! { "passage": by, "first": is_first },
            Was::Rumbled { ticks } => record! { "ticks": ticks },
            Was::PhaseBegan { guardian, phase } => {
                record! { "phase": &*rules[guardian].phases[usize::from(phase)].id, "number": phase + 1 }
            }
            Was::Sealed | Was::BlewOut | Was::DroppedIn | Was::Bombarded(_) | Was::Shielded => {
                return subject;
            }
            Was::Paid { kj, chassis } => record! { "kj": kj, "chassis": chassis },
            Was::LinkOpened { opponent, with, by_player } => {
                meeting(opponent, with).and(record! { "by": side(by_player) })
            }
            Was::CardsMet(exchange) => record! {
                "attack": &*rules[exchange.attack.card].id,
                "counter": &*rules[exchange.counter.card].id,
                "by": side(exchange.player_attacked),
                "through": exchange.through,
                "reflected": exchange.reflected,
            },
            Was::DuelEnded { opponent, with, was_won: true, .. } | Was::Overpowered { opponent, with } => {
                meeting(opponent, with)
            }
            Was::DuelEnded { opponent, with, result, .. } => {
                meeting(opponent, with).and(record! { "won": result == DuelResult::Won, "result": result })
            }
            Was::TookHost { id, host, .. } => meeting(id, host),
            Was::LeftHost { id, new_id, host, how } => {
                let cause = match how {
                    HostExit::AtWill => "at_will",
                    HostExit::ThrownClear => "destroyed",
                    HostExit::Ejected => "ejected",
                    HostExit::BurntOut => "burnt_out",
                };
                meeting(id, host).and(record! { "cause": cause, "new_id": new_id })
            }
            Was::SwappedHost { id, new_id, host } => {
                meeting(id, host).and(record! { "cause": "swapped", "new_id": new_id })
            }
            Was::Ordered { holds } => record! { "holds": holds },

            Was::Acted { side, on, .. } => record! {
                "action": self.kind.action(rules).map(|action| &*action.id),
                "by": side,
                "target": on.map(|(id, _)| id).filter(|&id| id != Id::NOBODY),
            },
            Was::WoundUp { weapon, ticks } => {
                record! { "weapon": weapon.map(|weapon| &*rules[weapon].id), "ticks": ticks }
            }
            Was::Spilled { field }
            | Was::Caught { field }
            | Was::Quenched { field }
            | Was::Slipped { field }
            | Was::Mopped { field } => record! { "field": &*rules[field].id },
            Was::Tripped { by } => record! { "target": by },
            Was::Actuated { side, .. } => record! { "instigator": side },
            Was::Deployed { card }
            | Was::ReachedOut { card, .. }
            | Was::CardUpgraded { card }
            | Was::CardRemoved { card } => record! { "card": &*rules[card].id },
            Was::Spread { radius } => record! { "radius_cm": centimetres(radius) },
            Was::Locked { target } => record! { "target_kind": target.id(rules) },
            Was::LockEnded(why) => record! { "why": why },
            Was::Fired { weapon, direction } => {
                record! { "weapon": &*rules[weapon].id, "heading_deg": direction.degrees() }
            }
            Was::Impact { weapon, .. } | Was::Armed { weapon } => record! { "weapon": &*rules[weapon].id },
            Was::Hit { blame, damage, .. } => blow(Some(blame), rules).and(record! { "amount": damage }),
            Was::Destroyed { blame, was_crew } if matches!(self.kind, Kind::Droid(_)) => {
                blow(blame, rules).and(record! { "crew": was_crew })
            }
            Was::Destroyed { blame, .. } => blow(blame, rules),
            Was::Exploded { blame, radius } => {
                blow(Some(blame), rules).and(record! { "radius_cm": centimetres(radius) })
            }
            Was::ModuleDamaged { module, integrity_pct } => {
                record! { "module": &*rules[module].id, "integrity_pct": integrity_pct }
            }

            Was::Missed { victim: target }
            | Was::Drawn { intruder: target }
            | Was::Fooled { intruder: target }
            | Was::Doubted { intruder: target }
            | Was::LostTrack { intruder: target } => record! { "target": target },
            Was::GaveChase { intruder, why } => record! { "target": intruder, "why": why },

            Was::AtChore { kind, has_just_begun } => record! { "chore": kind, "began": has_just_begun },
            Was::PinSet { pins_left } => record! { "pins_left": pins_left },
            Was::Unlocked(opener) => record! { "how": opener },
            Was::Charged { kj } => record! { "kj": kj },
            Was::Switched { module, on } => record! { "module": &*rules[module].id, "on": on },
            Was::Equipped { module }
            | Was::Unequipped { module }
            | Was::Repaired { module }
            | Was::Merged { module }
            | Was::TechFired { module }
            | Was::Scrapped { module } => record! { "module": &*rules[module].id },
            Was::Took(item) | Was::Stored(item) | Was::Dropped(item) => record! { "item": item.id(rules) },
            Was::PickedUp(kind) => record! { "pickup": &*rules[kind].id },
            Was::Installed { piece } => record! { "firmware": &*rules[piece].id },
            Was::FirmwareActed { routine } => record! { "firmware": &**routine.id(rules) },
            Was::SkillRose { skill, level } => {
                record! { "skill": format!("{skill:?}").to_lowercase(), "level": level }
            }
            Was::Refused(why, attempt) => record! { "command": attempt.name(), "why": why },

            Was::Pinged { on } => record! { "target_kind": on.map(|kind| kind.id(rules)) },
            Was::Gave { to, item } => record! { "target": to, "item": item.id(rules) },
            Was::Rebooted { by } => record! { "helper": by },
            Was::Voted { callsign } => record! { "callsign": callsign },

            Was::Followed
            | Was::Spared
            | Was::Recruited
            | Was::PhantomFaded
            | Was::Stunned
            | Was::TurnedHostile
            | Was::FoundWreck
            | Was::RaisedAlarm
            | Was::Reinforced
            | Was::Worked
            | Was::DoorMoved { .. }
            | Was::LampWoke
            | Was::ChoreBroken
            | Was::PinSlipped
            | Was::Cleared
            | Was::Welded
            | Was::Drained
            | Was::ChargeSpent
            | Was::Wasted
            | Was::DashEnded(_)
            | Was::KnockedBack
            | Was::Reflected
            | Was::Conducted
            | Was::Dragged
            | Was::Shuttered
            | Was::WireCut
            | Was::TerminalHacked
            | Was::Dismissed
            | Was::BurntOut
            | Was::ReliefCame
            | Was::PursuerCame
            | Was::Departed
            | Was::Returned => return subject,
        };
        details.and(subject)
    }
}

/// With no `blame`, the victim wasted away.
fn blow(blame: Option<Blame>, rules: &Rules) -> Reading<'_> {
    record! {
        "cause": LossCause::of_fall(blame).name(rules),
        "weapon": blame.and_then(|blame| blame.weapon).map(|weapon| &*rules[weapon].id),
        "by": blame.map_or(Side::Station, Blame::by),
        "instigator": blame.map_or(Side::Station, |blame| blame.side),
        "instigator_id": blame.map(|blame| blame.instigator).filter(|&id| id != Id::NOBODY),
    }
}
