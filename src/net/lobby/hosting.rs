//! The host's side of the lobby: it hands out the run, and times the round trips.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Instant;

use super::Progress;
use crate::net::compatibility::Compatibility;
use crate::net::lockstep::MAX_DELAY_FRAMES;
use crate::net::wire::{CHUNK_BYTES, HostSocket, MAX_WANTED_CHUNKS, Message, ResendTimer};
use crate::net::{JoinCode, NetError, Session};
use crate::replay::{MAX_TICKS, Recorder};
use crate::rules::TICKS_PER_SECOND;
use crate::sim::Outcome;

/// The input delay is worked out from this many of each joiner's latest round trips.
const ROUND_TRIPS: usize = 8;

#[derive(Default)]
struct Guest {
    /// Only those since the joiner finished loading the run, because loading slows its answers.
    round_trips_ms: VecDeque<u64>,
    has_left: bool,
}

pub struct Hosting {
    socket: HostSocket,
    players: u8,
    run: Recorder,
    run_bytes: Vec<u8>,
    /// In the order of the socket's guests.
    joiners: Vec<Guest>,
    opened_at: Instant,
    resend: ResendTimer,
}

impl Hosting {
    pub fn open(bind: SocketAddr, code: &JoinCode, players: u8, run: Recorder) -> Result<Self, NetError> {
        let seats = run.replay().setup().players;
        if !(1..=seats).contains(&players) {
            return Err(NetError::Players { players, seats });
        }
        if run.sim().outcome() != Outcome::Playing || run.sim().tick() >= MAX_TICKS {
            return Err(NetError::RunIsOver);
        }
        let socket = HostSocket::bind(bind, code, Compatibility::of(&run.rules()), usize::from(players) - 1)?;
        Ok(Self {
            socket,
            players,
            run_bytes: run.to_bytes(),
            run,
            joiners: Vec::new(),
            opened_at: Instant::now(),
            resend: ResendTimer::default(),
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.socket.address()
    }

    /// How many players are seated, and how many are wanted.
    pub fn count(&self) -> (u8, u8) {
        (self.joiners.len() as u8 + 1, self.players)
    }

    /// Gives the input delay, once everyone is ready.
    pub fn poll(&mut self) -> Option<u8> {
        let messages = self.socket.receive();
        self.joiners.resize_with(self.socket.guests(), Guest::default);
        for (guest, message) in messages {
            self.handle(guest, message);
        }
        for guest in (0..self.joiners.len()).rev() {
            if self.joiners[guest].has_left || self.socket.is_silent(guest) {
                self.joiners.remove(guest);
                self.socket.remove(guest);
            }
        }
        let (seated, players) = self.count();
        if self.resend.is_due() {
            let status = Message::LobbyStatus {
                seated,
                players,
                run_bytes: self.run_bytes.len() as u32,
                sent_ms: self.now_ms(),
            };
            for guest in 0..self.joiners.len() {
                self.socket.send(guest, &status);
            }
        }
        if seated != players {
            return None;
        }
        let mut slowest_ms = 0;
        for joiner in &self.joiners {
            slowest_ms = slowest_ms.max(joiner.round_trip_ms()?);
        }
        Some(delay_frames(slowest_ms))
    }

    pub fn start(self, delay_frames: u8) -> Progress {
        Progress::Ready(Box::new(Session::host(self.socket, delay_frames, &self.run)), Box::new(self.run))
    }

    fn handle(&mut self, guest: usize, message: Message) {
        match message {
            Message::LobbyReply { status_sent_ms, is_ready: true, .. } => {
                let round_trip_ms = self.now_ms().saturating_sub(status_sent_ms);
                let round_trips_ms = &mut self.joiners[guest].round_trips_ms;
                round_trips_ms.truncate(ROUND_TRIPS - 1);
                round_trips_ms.push_front(round_trip_ms);
            }
            Message::LobbyReply { wanted_chunks, .. } => {
                for index in wanted_chunks.into_iter().take(MAX_WANTED_CHUNKS) {
                    if let Some(bytes) = self.run_bytes.chunks(CHUNK_BYTES).nth(index as usize) {
                        self.socket.send(guest, &Message::Chunk { index, bytes: bytes.to_vec() });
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

impl Guest {
    /// The second slowest of the latest, which allows for jitter but ignores one outlier. `None` until there are enough.
    fn round_trip_ms(&self) -> Option<u64> {
        let mut sorted = Vec::from(self.round_trips_ms.clone());
        sorted.sort_unstable();
        (sorted.len() == ROUND_TRIPS).then(|| sorted[ROUND_TRIPS - 2])
    }
}

/// An input goes to the host, and from there to another joiner or back as an acknowledgement: at worst the slowest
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
