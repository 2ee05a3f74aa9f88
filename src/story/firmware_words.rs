//! What each piece of firmware and each trait does, in words that are made from the rules.

use super::units::{metres, seconds};
use crate::rules::{FirmwareKind, Perk, Rules, TICKS_PER_SECOND};
use crate::sim::Routine;

/// One line.
pub fn firmware_words(piece: FirmwareKind, rules: &Rules) -> String {
    routine_words(Routine::Piece(piece), rules).expect("every piece changes a rule")
}

/// `None` for a trait that changes no rule.
pub fn routine_words(routine: Routine, rules: &Rules) -> Option<String> {
    let words = perk_words(routine.perk(rules)?, rules);
    Some(match routine.rest_ticks(rules) / TICKS_PER_SECOND {
        0 => words,
        rest_s => format!("{words} Rests {rest_s} s."),
    })
}

fn perk_words(perk: &Perk, rules: &Rules) -> String {
    let field = |id: &str| rules[rules.field(id)].name.to_lowercase();
    match perk {
        Perk::HostExplodes { .. } => "A host that you step out of or lose explodes, and spares you.".into(),
        Perk::HostFollows => "A host that you swap for another follows you as a recruit.".into(),
        Perk::CoreKeepsAction => "From now on, the core keeps the action of a body that it leaves.".into(),
        Perk::KeepsDoorClass => "Doors open for your last body's class too.".into(),
        Perk::ThrownIntoAlly { range_cm } => {
            format!(
                "Thrown from a host, you land in a recruit or a vacant body within {} m.",
                metres(*range_cm)
            )
        }
        Perk::NewHostUnseen => "Take a new body, and even those who watched lose you.".into(),
        Perk::SeniorHostLowersAlert { least_class } => {
            format!("Take a new body of class {least_class} or higher, and the alert falls a level.")
        }
        Perk::NewHostHacksTerminals { range_cm } => {
            format!("Take a new body, and the wired terminals within {} m are yours.", metres(*range_cm))
        }
        Perk::ActsOnTheClock { cost_pct } => {
            format!(
                "Act while recharging, for {} times the wait off your clock.",
                f32::from(cost_pct.0) / 100.0
            )
        }
        Perk::HostOutlastsBlows { last_s } => format!("No blow destroys a host in its last {} s.", last_s.0),
        Perk::CoreSurvives { static_ms } => {
            format!("The bare core is restored after a fatal blow, in {} s of static.", seconds(*static_ms))
        }
        Perk::RecruitTakesBlows { range_cm } => {
            format!("A recruit within {} m takes the crew's blows for you.", metres(*range_cm))
        }
        Perk::HacksTheStunned { range_cm } => {
            format!("A shock carries your hack: reach any stunned droid from {} m.", metres(*range_cm))
        }
        Perk::DamagedFall { chassis_pct } => {
            format!("A droid at {}% chassis falls with no duel, up to a class above you.", chassis_pct.0)
        }
        Perk::WinStuns { radius_cm, stun_ms } => {
            format!(
                "Win a duel, and the crew within {} m are stunned for {} s.",
                metres(*radius_cm),
                seconds(*stun_ms)
            )
        }
        Perk::ChainCarriesOver => "The chain that wins a duel goes on in the next.".into(),
        Perk::FlawlessWinWakesCards => "Win a duel with your firewall untouched, and no card rests.".into(),
        Perk::FieldsInfect { points } => {
            format!("A droid that stands in any field begins its duel infected by {points}.")
        }
        Perk::UnawareLoseTheirRule => "A droid that you hack unawares duels without its rule.".into(),
        Perk::FieldMends { field: id, .. } => {
            format!("Standing in {} mends you, and does no harm.", field(id))
        }
        Perk::SprintSpills { spill } => format!("Sprinting lays {} behind you.", field(&spill.field)),
        Perk::WoundSpills { spill, chassis_pct } => format!(
            "Hit at {}% chassis, you let out {} and the crew lose you.",
            chassis_pct.0,
            field(&spill.field)
        ),
        Perk::ShotsShockPools => "Shoot a droid in a pool, and all in it but you are shocked.".into(),
        Perk::VictimsExplode { .. } => "A droid that you destroy by action, field or blast explodes.".into(),
        Perk::StationVictimsRise { range_cm, .. } => {
            format!("Crew that a field or machine destroys within {} m rise as recruits.", metres(*range_cm))
        }
        Perk::SensorsChangeSides => "No sensor trips on you, and cameras trip on your hunters.".into(),
        Perk::ChaserDenounced { for_ms, .. } => {
            format!("The crew turn for {} s on a droid that gives chase.", seconds(*for_ms))
        }
        Perk::ReinforcementJoins => "A reinforcement comes as your recruit.".into(),
        Perk::ShotsInterrupt { .. } => "Shoot a droid as it winds up, and it is stunned.".into(),
        Perk::DuelsKeepCover => "A duel does not blow your cover.".into(),
        Perk::CoreLurks => "Still and unlit, the bare core is unseen.".into(),
        Perk::ChargeMends { kj_per_point } => {
            format!("Each {kj_per_point} Charge that you take in mends 1 chassis.")
        }
        Perk::KillsLeaveNoTrace => "A kill restores your cover, and its wreck alarms nobody.".into(),
        Perk::ShotsIgnite => "Your shots light an oil drum, or the oil under a droid.".into(),
        Perk::CreepsAnywhere => "While you creep or keep still, you never trespass.".into(),
        Perk::ForcesQuietly => "You force any lock quietly, and with no alarm.".into(),
        Perk::KillsReadyAction => "A kill readies your action at once.".into(),
    }
}
