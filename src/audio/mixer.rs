//! Mixes effects, ambience and music. Every change of level is smoothed, and the sum is limited softly.

use std::cmp::Reverse;

use super::channel::Channel;
use super::fader::Fader;
use super::music::Music;
use super::synth::{Voice, voices};
use super::typing::TypingSound;
use super::{Soundscape, Volumes, add};
use crate::sim::Heard;

// Effects and loops have separate limits, so that a deck full of machines cannot crowd out a shot.
const MOST_EFFECTS: usize = 32;
const MOST_LOOPS: usize = 24;
/// The gain into the limiter.
const LIMITER_GAIN: f32 = 0.7;
/// The share of full scale that the output never passes.
const CEILING: f32 = 0.95;
const VOLUME_SWEEP_MS: f32 = 40.0;
/// The music drops quickly to this gain while a droid is heard moving. It recovers slowly, so that it does not pump.
const DUCKED_GAIN: f32 = 0.55;
const DUCK_SWEEP_MS: f32 = 800.0;
const RECOVERY_SWEEP_MS: f32 = 7000.0;

pub struct Mixer {
    effects: Vec<Channel>,
    loops: Vec<Channel>,
    typing: TypingSound,
    music: Music,
    ducking: Fader,
    /// Master, effects, ambience and music. They start at zero, so that a muted game is silent from the first sample.
    volumes: [Fader; 4],
}

impl Mixer {
    /// Renders and allocates all that it will need, so that neither happens while the audio device waits.
    pub fn new() -> Self {
        voices();
        Self {
            effects: Vec::with_capacity(MOST_EFFECTS),
            loops: Vec::with_capacity(MOST_LOOPS),
            typing: TypingSound::new(),
            music: Music::new(),
            ducking: Fader::at(1.0),
            volumes: [Fader::at(0.0); 4],
        }
    }

    pub fn hear(&mut self, soundscape: &Soundscape) {
        self.set_volumes(soundscape.volumes);
        self.music.follow(soundscape.mood);
        self.typing.hear(soundscape.typed);
        let blips = soundscape.blips.iter().map(|blip| Channel::centred(&voices()[blip.voice()], 1.0));
        self.effects.extend(blips.take(MOST_EFFECTS - self.effects.len()));

        // Every loop fades out unless it is heard again below.
        for channel in &mut self.loops {
            channel.fade_out();
        }
        self.ducking.fade_to(1.0, RECOVERY_SWEEP_MS);
        let mut sounds: Vec<&Heard> = soundscape.sounds.iter().collect();
        sounds.sort_by_key(|heard| Reverse(heard.loudness));
        for heard in sounds {
            let Some(voice) = heard.look_up(|name| voices().get(name)) else { continue };
            if voice.hushes_music && heard.bearing.is_some() {
                self.ducking.fade_to(DUCKED_GAIN, DUCK_SWEEP_MS);
            }
            self.play(heard, voice);
        }
    }

    fn set_volumes(&mut self, Volumes { master_pct, effects_pct, ambience_pct, music_pct }: Volumes) {
        for (fader, pct) in self.volumes.iter_mut().zip([master_pct, effects_pct, ambience_pct, music_pct]) {
            // Squared, so that equal steps sound about equal.
            fader.fade_to((f32::from(pct.min(100)) / 100.0).powi(2), VOLUME_SWEEP_MS);
        }
    }

    fn play(&mut self, heard: &Heard, voice: &'static Voice) {
        let (channels, most) =
            if heard.lasting { (&mut self.loops, MOST_LOOPS) } else { (&mut self.effects, MOST_EFFECTS) };
        if let Some(channel) = channels.iter_mut().find(|channel| channel.is_looping(heard.source, voice)) {
            channel.follow(heard);
        } else if channels.len() < most {
            channels.push(Channel::of(heard, voice));
        }
    }

    /// Fills `out` with left and right samples in turn.
    pub fn mix(&mut self, out: &mut [i16]) {
        for frame in out.as_chunks_mut::<2>().0 {
            let effects = self.effects.iter_mut().map(Channel::next).fold([0.0; 2], add);
            let ambience = self.loops.iter_mut().map(Channel::next).fold(self.typing.next(), add);
            let music = self.music.next();
            let ducking = self.ducking.next();
            let [master, effects_gain, ambience_gain, music_gain] = self.volumes.each_mut().map(Fader::next);
            *frame = [0, 1].map(|ear| {
                let sum = effects[ear] * effects_gain
                    + ambience[ear] * ambience_gain
                    + music[ear] * music_gain * ducking;
                ((sum * LIMITER_GAIN).tanh() * CEILING * master * f32::from(i16::MAX)).round() as i16
            });
        }
        self.effects.retain(|channel| !channel.is_over());
        self.loops.retain(|channel| !channel.is_over());
    }
}
