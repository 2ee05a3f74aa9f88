//! The log's lines for firmware that is installed, and that takes effect.

use super::firmware_words::firmware_words;
use super::lines::{fill, say};
use super::teletype::Tone;
use crate::rules::Perk;
use crate::sim::{Event, Happening, View};

pub(super) fn line_for(event: &Event, view: &View) -> Option<(Tone, String)> {
    let rules = &view.rules;
    Some(match event.what {
        _ if event.subject != view.id => return None,
        Happening::Installed { piece } => {
            say!(Good, "installed", name = rules[piece].name, effect = firmware_words(piece, rules))
        }
        Happening::FirmwareActed { routine } => {
            let perk = routine.perk(rules)?;
            let (tone, text) =
                say!(Good, "firmware_acted", name = routine.name(rules), effect = effect_words(perk));
            // A death that is undone is still news of danger.
            (if matches!(perk, Perk::CoreSurvives { .. }) { Tone::Danger } else { tone }, text)
        }
        _ => return None,
    })
}

fn effect_words(perk: &Perk) -> &'static str {
    match perk {
        Perk::HostExplodes { .. } => "your host goes up behind you",
        Perk::HostFollows => "your old body falls in",
        Perk::CoreKeepsAction => "you keep its action",
        Perk::KeepsDoorClass => "its doors still open for you",
        Perk::ThrownIntoAlly { .. } => "you land in a spare body",
        Perk::NewHostUnseen => "the crew have lost you",
        Perk::SeniorHostLowersAlert { .. } => "you stand the station down",
        Perk::NewHostHacksTerminals { .. } => "the machines near you are yours",
        Perk::ActsOnTheClock { .. } => "your clock pays for that",
        Perk::HostOutlastsBlows { .. } => "this body will see its time out",
        Perk::CoreSurvives { .. } => "you are restored, in static. Run",
        Perk::RecruitTakesBlows { .. } => "your recruit takes the blow",
        Perk::HacksTheStunned { .. } => "the shock carries your hack",
        Perk::DamagedFall { .. } => "its firewall is in pieces",
        Perk::WinStuns { .. } => "the broken link stuns the crew round you",
        Perk::ChainCarriesOver => "your last chain is still live",
        Perk::FlawlessWinWakesCards => "all your cards are awake",
        Perk::FieldsInfect { .. } => "it is already infected",
        Perk::UnawareLoseTheirRule => "it duels without its rule",
        Perk::FieldMends { .. } => "it mends you",
        Perk::SprintSpills { .. } => "you leave a trail",
        Perk::WoundSpills { .. } => "the crew lose you in a cloud",
        Perk::ShotsShockPools => "your shot shocks the pool",
        Perk::VictimsExplode { .. } => "it blows up",
        Perk::StationVictimsRise { .. } => "the wreck stands up, on your side",
        Perk::SensorsChangeSides => "the sensors are on your side",
        Perk::ChaserDenounced { .. } => "the crew take your hunter for the intruder",
        Perk::ReinforcementJoins => "it reports to you",
        Perk::ShotsInterrupt { .. } => "you spoil its attack",
        Perk::DuelsKeepCover => "nobody notices the link",
        Perk::CoreLurks => "you fade into the dark",
        Perk::ChargeMends { .. } => "the Charge mends you",
        Perk::KillsLeaveNoTrace => "you leave no trace",
        Perk::ShotsIgnite => "the oil catches",
        Perk::CreepsAnywhere => "go softly, and you belong here",
        Perk::ForcesQuietly => "you work without a sound",
        Perk::KillsReadyAction => "your action is ready",
    }
}
