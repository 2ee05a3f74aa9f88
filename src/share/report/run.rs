//! What a report learns from playing one replay.

use super::Tally;
use super::deck_map::Walks;
use crate::replay::{Category, Coverage, PlayError, PlayOptions, Playback, Replay, Verdict, note_content_of};
use crate::sim::{EventName, Happening, Sim};

pub struct Run {
    pub(super) replay: Replay,
    pub(super) verdict: Verdict,
    pub(super) coverage: Coverage,
    /// The number and the kind of each, in order.
    pub(super) stations: Vec<(u32, String)>,
    /// Those taken, by kind.
    pub(super) bodies: Tally,
    /// Those played, by either side of a duel or from the hand.
    pub(super) cards: Tally,
    pub(super) walks: Walks,
}

impl Run {
    pub fn play(replay: Replay, options: PlayOptions) -> Result<Self, PlayError> {
        let playback = Playback::new(replay.clone(), options)?;
        let (mut coverage, mut walks) = (Coverage::of(playback.sim().rules()), Walks::of(replay.setup()));
        let (mut stations, mut bodies, mut cards) = (Vec::new(), Tally::new(), Tally::new());
        let verdict = playback.verify_watching(|playback| {
            let sim = playback.sim();
            coverage.observe(sim, playback.inputs());
            walks.observe(sim);
            note_events(sim, &mut stations, &mut bodies, &mut cards);
        })?;
        Ok(Self { replay, verdict, coverage, stations, bodies, cards, walks })
    }
}

fn note_events(sim: &Sim, stations: &mut Vec<(u32, String)>, bodies: &mut Tally, cards: &mut Tally) {
    let rules = sim.rules();
    for event in sim.events() {
        if let Happening::Boarded { number, kind: Some(kind) } = event.what {
            stations.push((number, rules[kind].id.to_string()));
        }
        match event.name() {
            EventName::HostTaken => {
                let kind = event.to_json(rules)["kind"].as_str().unwrap_or_default().to_owned();
                *bodies.entry(kind).or_default() += 1;
            }
            EventName::CardsMet | EventName::CardUsed => note_content_of(event, rules, |category, id| {
                if category == Category::Card {
                    *cards.entry(id.to_owned()).or_default() += 1;
                }
            }),
            _ => {}
        }
    }
}
