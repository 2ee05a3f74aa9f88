use std::collections::{BTreeSet, HashMap};
use std::f32::consts::TAU;

use serde_json::Value;

use super::*;
use crate::rules::Rules;

/// Two voices whose spectrograms correlate more than this could be taken for each other.
const MOST_LIKENESS: f32 = 0.9;

fn captions() -> HashMap<String, String> {
    #[derive(serde::Deserialize)]
    struct Text {
        captions: HashMap<String, String>,
    }
    crate::assets::parse::<Text>("text.ron", include_str!("../../../assets/text.ron")).captions
}

fn voices_in(value: &Value) -> Vec<String> {
    match value {
        Value::Object(fields) if fields.contains_key("voice") => {
            vec![fields["voice"].as_str().unwrap().to_owned()]
        }
        Value::Object(fields) => fields.values().flat_map(voices_in).collect(),
        Value::Array(items) => items.iter().flat_map(voices_in).collect(),
        _ => Vec::new(),
    }
}

/// The first second, in thirds of an octave and twentieths of a second, as a vector of length 1.
fn spectrogram(samples: &[f32]) -> Vec<f32> {
    let mut cells = Vec::new();
    for band in 0..23_u8 {
        let radians = TAU * 50.0 * (f32::from(band) / 3.0).exp2() / RATE;
        // A band-pass biquad with a Q of 4.
        let (width, turn, mut state) = (radians.sin() / 8.0, 2.0 * radians.cos(), [0.0; 2]);
        let mut slices = samples.chunks(samples_in(50.0));
        for _ in 0..20 {
            let mut energy = 0.0;
            for sample in slices.next().unwrap_or_default() {
                let next = (sample + turn * state[0] - (1.0 - width) * state[1]) / (1.0 + width);
                energy += (width * (next - state[1])).powi(2);
                state = [next, state[0]];
            }
            cells.push(energy.sqrt());
        }
    }
    let length = cells.iter().map(|cell| cell * cell).sum::<f32>().sqrt();
    cells.iter().map(|cell| cell / length).collect()
}

#[test]
fn every_weapon_drive_card_machine_action_and_body_has_its_own_sound_and_caption() {
    let rules = Rules::newest();
    let captions = captions();
    let (mut known, mut alike): (Vec<(&str, &String, Vec<f32>)>, _) = (Vec::new(), Vec::new());
    for (id, heard) in Heard::of_every_thing(&rules) {
        let name = heard.look_up(|name| synth::voices().contains_key(name).then(|| name.to_owned()));
        let name = name.unwrap_or_else(|| panic!("`{id}` has no voice"));
        let caption = &captions[&name];
        let picture = spectrogram(&synth::voices()[&name].samples);
        for (other, other_caption, other_picture) in &known {
            let likeness: f32 = picture.iter().zip(other_picture).map(|(one, other)| one * other).sum();
            if likeness > MOST_LIKENESS || caption == *other_caption {
                alike.push(format!("{id} ({caption}) and {other} ({other_caption}): {likeness:.2}"));
            }
        }
        known.push((id, caption, picture));
    }
    assert!(known.len() > 90 && alike.is_empty(), "of {}, these are alike: {alike:#?}", known.len());
}

#[test]
fn the_voices_of_the_world_and_the_captions_match() {
    let captions = captions();
    let voices: BTreeSet<_> = synth::voices().keys().filter(|name| !name.starts_with("interface/")).collect();
    let unmatched: Vec<_> = voices.symmetric_difference(&captions.keys().collect()).copied().collect();
    assert!(unmatched.is_empty(), "{unmatched:?}");
}

#[test]
fn a_mods_card_has_the_voice_of_its_suit() {
    let sound = |variant: Option<&str>| {
        let card = Heard { variant: variant.map(Into::into), ..heard("spike", 100, 0) };
        listen(&mut Mixer::new(), &of_sounds(vec![card]), 100)
    };
    assert!(sound(Some("trident")) == sound(None) && sound(Some("nail")) != sound(None));
}

#[test]
fn each_body_doubts_in_its_own_voice_and_a_mods_in_the_common_one() {
    let rules = Rules::newest();
    let voice_of = |id: &str| {
        let doubt = Heard { variant: Some(format!("doubt/{id}").into()), ..heard("spotted", 100, 0) };
        doubt.look_up(|name| synth::voices().contains_key(name).then(|| name.to_owned())).unwrap()
    };
    for kind in rules.droid_kinds().filter(|&kind| kind != rules.player_droid()) {
        assert_eq!(voice_of(&rules[kind].id), format!("spotted/doubt/{}", rules[kind].id));
    }
    assert_eq!(voice_of("gargoyle"), "spotted/doubt");
}

#[test]
fn every_sound_in_the_rules_is_audible() {
    let named = voices_in(&serde_json::to_value(&*Rules::newest()).unwrap());
    assert!(named.len() >= 20);
    for name in named {
        let samples = synth::voices().get(&name).into_iter().flat_map(|voice| &voice.samples);
        let peak = samples.fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!(peak > 0.05, "`{name}` peaks at {peak}");
    }
}

#[test]
fn no_voice_clicks_at_its_ends() {
    for (name, synth::Voice { samples, .. }) in synth::voices() {
        let steepest = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
        let seam = (samples[0] - samples[samples.len() - 1]).abs();
        // A loop of tones starts where they all cross zero, which is its steepest place.
        assert!(seam <= 1.05 * steepest, "`{name}` jumps by {seam}");
    }
}
