//! The log's lines for routes, stops and prizes.

use super::lines::{fill, say};
use super::naming::offer_name;
use super::route_words::{deal_label, omen_words, prize_name};
use super::teletype::Tone;
use crate::sim::{Event, Happening, Passage, View};

pub(super) fn line_for(event: &Event, view: &View) -> Option<(Tone, String)> {
    let rules = &view.rules;
    let itinerary = view.voyage.as_ref()?.itinerary.as_ref().filter(|_| event.subject == view.id)?;
    Some(match event.what {
        Happening::CourseSet { callsign, stop } => {
            say!(Plain, "course_set", station = offer_name(callsign, view)?, stop = rules[stop].name)
        }
        Happening::Dealt { stop, deal, .. } => match &rules[stop].deals[usize::from(deal)].result {
            Some(result) => (Tone::Plain, result.to_string()),
            None => {
                let deal = itinerary.layover.as_ref()?.deals.get(usize::from(deal))?;
                say!(Plain, "dealt", what = deal_label(deal, rules))
            }
        },
        Happening::PrizeWon => {
            say!(Good, "prize_won", name = prize_name(itinerary.here().prize.as_ref()?, rules))
        }
        Happening::Arrived { by: Passage::Warp, .. } if !itinerary.omens.is_empty() => {
            let omens = itinerary.omens.iter().map(|omen| omen_words(omen, rules).replace(" there", " here"));
            say!(Warning, "omens", omens = Vec::from_iter(omens).join("; "))
        }
        _ => return None,
    })
}
