//! Every kind of happening must occur in a frozen run, or the mechanic behind it could break unseen.

use std::collections::BTreeSet;

use serde::de::{self, Deserialize, Deserializer, Visitor};
use xxhash_rust::xxh3::xxh3_64;

use super::tally::Tally;
use super::unhashed::Unhashed;
use super::{pinned_folder, released_folder, runs_in};
use crate::PlayOptions;
use crate::replay::Playback;
use crate::sim::{AlertCause, ChoreKind, DuelResult, Happening, HostExit, LockEnd, Passage, Refusal};

/// An enum's name, and the place of one of its variants.
type Kind = (&'static str, usize);

/// An edition's kinds, each with its name. Variants are only ever appended, so these are the first so many.
fn kinds_of(edition: u32) -> Vec<(Kind, &'static str)> {
    let enums = [
        (variants::<Happening>(), [74, 118]),
        (variants::<Refusal>(), [37, 55]),
        (variants::<HostExit>(), [3, 4]),
        (variants::<LockEnd>(), [4, 4]),
        (variants::<Passage>(), [4, 4]),
        (variants::<ChoreKind>(), [5, 8]),
        (variants::<DuelResult>(), [4, 4]),
        (variants::<AlertCause>(), [7, 7]),
    ];
    let kinds = enums.into_iter().flat_map(|((name, variants), counts)| {
        (0..counts[edition as usize - 1]).map(move |place| ((name, place), variants[place]))
    });
    kinds.collect()
}

/// A happening's own kind, and that of any cause or manner that it names.
fn kinds_in(happening: Happening) -> impl Iterator<Item = Kind> {
    let detail = match happening {
        Happening::Refused(refusal, _) => Some(kind(refusal)),
        Happening::LeftHost { how, .. } => Some(kind(how)),
        Happening::LockEnded(end) => Some(kind(end)),
        Happening::Arrived { by, .. } => Some(kind(by)),
        Happening::AtChore { kind: chore, .. } => Some(kind(chore)),
        Happening::DuelEnded { result, .. } => Some(kind(result)),
        Happening::AlertChanged { cause, .. } => Some(kind(cause)),
        _ => None,
    };
    std::iter::once(kind(happening)).chain(detail)
}

/// Postcard writes a variant's place first, in one byte while it is under 128.
fn kind<T: serde::Serialize + Deserialize<'static>>(variant: T) -> Kind {
    (variants::<T>().0, postcard::to_stdvec(&variant).unwrap()[0].into())
}

/// An enum's name and those of its variants, which serde hands to whatever is asked to read one.
fn variants<T: Deserialize<'static>>() -> (&'static str, &'static [&'static str]) {
    struct Listener<'a>(&'a mut Option<(&'static str, &'static [&'static str])>);

    impl<'de> Deserializer<'de> for Listener<'_> {
        type Error = de::value::Error;

        fn deserialize_enum<V: Visitor<'de>>(
            self,
            name: &'static str,
            variants: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            *self.0 = Some((name, variants));
            self.deserialize_any(visitor)
        }

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("there is nothing to read"))
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
            newtype_struct seq tuple tuple_struct map struct identifier ignored_any
        }
    }

    let mut heard = None;
    _ = T::deserialize(Listener(&mut heard));
    heard.expect("it is an enum")
}

/// What an edition's frozen runs come to between them.
struct Findings {
    kinds_unseen: Vec<String>,
    /// This and the next are over each run's end.
    scores_hash: String,
    wires_hash: String,
}

/// The runs are played here anyway, so this is also the test that the pinned ones play as they were recorded,
/// and that their typed events are sound.
fn play_runs_of(edition: u32) -> Findings {
    let (mut seen, mut scores, mut wires) = (BTreeSet::new(), Vec::new(), Vec::new());
    for (name, replay) in [runs_in(&released_folder(edition)), runs_in(&pinned_folder(edition))].concat() {
        assert!(replay.edition() == edition && replay.is_finished() && !replay.is_modded(), "{name}");
        let mut playback = Playback::new(replay, PlayOptions::default()).unwrap();
        let mut tally = Tally::new(playback.sim().rules());
        tally.observe(playback.sim());
        while playback.step() {
            tally.observe(playback.sim());
            seen.extend(playback.sim().events().iter().flat_map(|event| kinds_in(event.what)));
        }
        assert_eq!(playback.desync(), None, "{name} no longer plays as it was recorded");
        let Unhashed { score, wire_tiles } = Unhashed::of(playback.sim());
        scores.extend(score.into_iter().flat_map(u64::to_le_bytes));
        wires.extend(wire_tiles);
    }
    let unseen = kinds_of(edition).into_iter().filter(|(kind, _)| !seen.contains(kind));
    Findings {
        kinds_unseen: unseen.map(|((name, _), variant)| format!("{name}::{variant}")).collect(),
        scores_hash: format!("{:016x}", xxh3_64(&scores)),
        wires_hash: format!("{:016x}", xxh3_64(&wires)),
    }
}

#[test]
fn edition_1s_runs_play_as_recorded_and_show_every_kind_of_happening() {
    assert_eq!(play_runs_of(1).kinds_unseen, [""; 0]);
}

/// Under its own rules no contact attack misses, any body maps, and a host burns out where edition 1's ejects.
#[test]
fn edition_2s_runs_play_as_recorded_and_show_every_kind_of_happening_that_it_has() {
    let findings = play_runs_of(2);
    assert_eq!(findings.kinds_unseen, ["Happening::Missed", "Refusal::needs_mapper", "HostExit::Ejected"]);
    assert_eq!((&*findings.scores_hash, &*findings.wires_hash), ("e76297812fa3bc93", "f1720f7d8f3d7a91"));
}
