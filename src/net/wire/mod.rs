//! Packets, and the two kinds of socket. Whatever leaves this module came from someone who has the code.

mod channel;
mod hub;
mod message;
mod seal;
mod uplink;

pub use channel::Beat;
pub use hub::Hub;
pub use message::{CHUNK_BYTES, MAX_WANTED_CHUNKS, Message, Seating, Vacancy};
pub use uplink::Uplink;

/// Nobody stays to hear that a goodbye arrived, so it is said this often.
pub const GOODBYE_COPIES: usize = 4;
/// A flood can take only so much of a drawn frame.
const MAX_PACKETS_PER_RECEIVE: usize = 1024;

#[cfg(test)]
pub fn fits_a_packet(message: &Message) -> bool {
    let header = seal::Header { caller: 0, ticket: 0, serial: 0 };
    seal::Keys::of_host(&super::JoinCode::generate()).seal(header, message).len() <= seal::MAX_PACKET_BYTES
}
