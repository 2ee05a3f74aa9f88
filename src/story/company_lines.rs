//! The log's lines about other players in co-op.

use super::lines::{fill, say};
use super::naming::{item_name, name_of, offer_name, player_name};
use super::teletype::Tone;
use crate::sim::{Event, Happening, Outcome, View};

/// The line for an event whose subject is a player.
pub(super) fn line_for(event: &Event, view: &View) -> Option<(Tone, String)> {
    let rules = &view.rules;
    let player = player_name(event.subject);
    let is_own = event.subject == view.id;
    let key = |own, others| if is_own { own } else { others };
    let metres = || view.distance_to(event.at).round();
    Some(match event.what {
        Happening::Pinged { on: Some(kind) } => {
            say!(
                Good,
                key("you_pinged", "pinged"),
                player = player,
                name = name_of(kind, rules),
                metres = metres()
            )
        }
        Happening::Pinged { on: None } => {
            say!(Good, key("you_pinged_spot", "pinged_spot"), player = player, metres = metres())
        }
        Happening::Gave { to, item } if is_own => {
            say!(Plain, "you_gave", player = player_name(to), name = item_name(item, rules))
        }
        Happening::Gave { to, item } if to == view.id => {
            say!(Good, "given", player = player, name = item_name(item, rules))
        }
        // When the last player falls the run ends, and that has a line of its own.
        Happening::Destroyed { .. } if view.outcome == Outcome::Playing => {
            say!(Danger, key("you_fell", "fell"), player = player)
        }
        Happening::Rebooted { by } => {
            say!(Good, key("you_rebooted", "rebooted"), player = player, by = player_name(by))
        }
        Happening::Voted { callsign } => {
            say!(Plain, key("you_voted", "voted"), player = player, station = offer_name(callsign, view)?)
        }
        Happening::Departed => say!(Warning, "departed", player = player),
        Happening::Returned => say!(Good, "returned", player = player),
        Happening::TookHost { host, .. } if !is_own => {
            say!(Plain, "mate_took_host", player = player, name = rules[host].name)
        }
        _ => return None,
    })
}
