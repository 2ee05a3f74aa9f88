//! A relay on loopback that is as bad as a poor connection: late, jittery, out of order and lossy.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

const DELAY_MS: u64 = 150;
/// More than a frame, so that packets overtake each other.
const JITTER_MS: u64 = 60;
const LOSS_PCT: u64 = 10;

/// It carries one joiner's packets to the host and back, until it is dropped.
pub struct BadLink {
    pub address: SocketAddr,
    _life: Arc<()>,
}

impl BadLink {
    pub fn to(host: SocketAddr, seed: u64) -> Self {
        let (socket, life) = (UdpSocket::bind("127.0.0.1:0").unwrap(), Arc::new(()));
        socket.set_read_timeout(Some(Duration::from_millis(1))).unwrap();
        let (address, owner) = (socket.local_addr().unwrap(), Arc::downgrade(&life));
        std::thread::spawn(move || {
            let mut dice =
                (0_u64..).map(|roll| xxhash_rust::xxh3::xxh3_64_with_seed(&roll.to_le_bytes(), seed));
            let mut below = |sides: u64| dice.next().unwrap() % sides;
            let (mut joiner, mut in_flight, mut buffer) = (None, Vec::new(), [0; 2048]);
            while owner.strong_count() > 0 {
                if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    let to = if from == host { joiner } else { (joiner.insert(from), Some(host)).1 };
                    let due = Instant::now() + Duration::from_millis(DELAY_MS + below(JITTER_MS));
                    in_flight.extend(
                        to.filter(|_| below(100) >= LOSS_PCT).map(|to| (due, to, buffer[..length].to_vec())),
                    );
                }
                for (_, to, packet) in in_flight.extract_if(.., |(due, ..)| *due <= Instant::now()) {
                    _ = socket.send_to(&packet, to);
                }
            }
        });
        Self { address, _life: life }
    }
}
