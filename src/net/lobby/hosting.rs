//! The host's side of the lobby: it hands out the run, and times the round trips.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Instant;

use super::Progress;
use crate::net::lockstep::MAX_DELAY_FRAMES;
use crate::net::terms::Terms;
use crate::net::wire::{Beat, CHUNK_BYTES, Hub, MAX_WANTED_CHUNKS, Message};
use crate::net::{JoinCode, NetError, Session};
use crate::replay::{MAX_TICKS, Recorder};
use crate::rules::TICKS_PER_SECOND;
use crate::sim::Outcome;

/// The delay follows from this many of each joiner's latest round trips.
const ROUND_TRIPS: usize = 8;

#[derive(Default)]
struct Joiner {
    /// Only those since it had the run, as loading that slows its answers.
    round_trips_ms: VecDeque<u64>,
    has_left: bool,
}

pub struct Hosting {
    hub: Hub,
    players: u8,
    run: Recorder,
    run_bytes: Vec<u8>,
    /// One for each of the hub's guests.
    joiners: Vec<Joiner>,
    opened_at: Instant,
    beat: Beat,
}

impl Hosting {
    pub fn open(bind: SocketAddr, code: &JoinCode, players: u8, run: Recorder) -> Result<Self, NetError> {
        let replay = run.replay();
        let seats = replay.setup().players;
        if !(1..=seats).contains(&players) {
            return Err(NetError::Players { players, seats });
        }
        if run.sim().outcome() != Outcome::Playing || run.sim().tick() >= MAX_TICKS {
            return Err(NetError::RunIsOver);
        }
        let hub = Hub::bind(bind, code, Terms::of(&run.rules()), usize::from(players) - 1)?;
        let (joiners, beat) = Default::default();
        Ok(Self { hub, players, run, run_bytes: replay.to_bytes(), joiners, opened_at: Instant::now(), beat })
    }

    pub fn address(&self) -> SocketAddr {
        self.hub.address()
    }

    /// The players who are seated, and who are wanted.
    pub fn count(&self) -> (u8, u8) {
        (self.joiners.len() as u8 + 1, self.players)
    }

    /// Gives the input delay, once everyone is ready.
    pub fn poll(&mut self) -> Option<u8> {
        let messages = self.hub.receive();
        self.joiners.resize_with(self.hub.guests(), Joiner::default);
        messages.into_iter().for_each(|(guest, message)| self.hear(guest, message));
        for guest in (0..self.joiners.len()).rev() {
            if self.joiners[guest].has_left || self.hub.is_silent(guest) {
                self.joiners.remove(guest);
                self.hub.remove(guest);
            }
        }
        let (seated, players) = self.count();
        if self.beat.is_due() {
            let roll = Message::Roll {
                seated,
                players,
                run_bytes: self.run_bytes.len() as u32,
                sent_ms: self.now_ms(),
            };
            (0..self.joiners.len()).for_each(|guest| self.hub.send(guest, &roll));
        }
        let slowest_ms =
            self.joiners.iter().try_fold(0, |slowest, joiner| Some(joiner.round_trip_ms()?.max(slowest)));
        slowest_ms.filter(|_| seated == players).map(delay_frames)
    }

    pub fn start(self, delay_frames: u8) -> Progress {
        Progress::Ready(Box::new(Session::host(self.hub, delay_frames, &self.run)), Box::new(self.run))
    }

    fn hear(&mut self, guest: usize, message: Message) {
        match message {
            Message::Present { roll_sent_ms, is_ready: true, .. } => {
                let round_trip_ms = self.now_ms().saturating_sub(roll_sent_ms);
                let round_trips_ms = &mut self.joiners[guest].round_trips_ms;
                round_trips_ms.truncate(ROUND_TRIPS - 1);
                round_trips_ms.push_front(round_trip_ms);
            }
            Message::Present { wanted_chunks, .. } => {
                for index in wanted_chunks.into_iter().take(MAX_WANTED_CHUNKS) {
                    if let Some(bytes) = self.run_bytes.chunks(CHUNK_BYTES).nth(index as usize) {
                        self.hub.send(guest, &Message::Chunk { index, bytes: bytes.to_vec() });
                    }
                }
            }
            Message::Goodbye => self.joiners[guest].has_left = true,
            _ => {}
        }
    }

    fn now_ms(&self) -> u64 {
        self.opened_at.elapsed().as_millis() as u64
    }
}

impl Joiner {
    /// The second slowest, which allows for jitter but not for one hiccup.
    fn round_trip_ms(&self) -> Option<u64> {
        let mut sorted = Vec::from(self.round_trips_ms.clone());
        sorted.sort_unstable();
        (sorted.len() == ROUND_TRIPS).then(|| sorted[ROUND_TRIPS - 2])
    }
}

/// An input goes to the host, and from there to another joiner or back as a receipt: at worst the slowest
/// round trip. One more frame covers a lost packet, since the next one repeats it.
fn delay_frames(round_trip_ms: u64) -> u8 {
    let travel_frames = (round_trip_ms * u64::from(TICKS_PER_SECOND)).div_ceil(1000).max(1);
    (travel_frames + 1).min(MAX_DELAY_FRAMES.into()) as u8
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_delay_covers_the_round_trip_up_to_a_limit() {
        assert_eq!([0, 33, 34, 100, 300, 5000].map(super::delay_frames), [2, 2, 3, 4, 10, 20]);
    }
}
