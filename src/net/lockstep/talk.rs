//! What two ggrs peers say to each other, in a form that can be checked.
//!
//! ggrs keeps its messages private and trusts them: a false round trip, a stray checksum or malformed
//! compression makes it panic. So each is translated through a copy of its layout, and only what is
//! harmless can be said. Cargo.toml pins the version that this copies.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::turn::TURN_BYTES;

/// A turn XORed with the one before it, less its trailing zeroes.
pub type Delta = Vec<u8>;

/// One seat's turns for a run of frames.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    pub first_frame: i32,
    pub deltas: Vec<Delta>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Talk {
    SyncRequest(u32),
    SyncReply(u32),
    /// The speaker's turns that the listener has not acknowledged, and the last frame that it has of the listener's.
    Inputs {
        inputs: Inputs,
        ack_frame: i32,
    },
    Ack {
        ack_frame: i32,
    },
    KeepAlive,
}

#[derive(Serialize, Deserialize)]
struct Layout {
    magic: u16,
    body: Body,
}

#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input {
        statuses: Vec<(bool, i32)>,
        wants_disconnect: bool,
        first_frame: i32,
        ack_frame: i32,
        bytes: Vec<u8>,
    },
    InputAck(i32),
    QualityReport(i16, u128),
    QualityReply(u128),
    ChecksumReport(u128, i32),
    KeepAlive,
}

/// ggrs puts this before each delta.
const LENGTH: [u8; 2] = (TURN_BYTES as u16).to_le_bytes();

impl Talk {
    /// `message` is from our own ggrs.
    pub fn of(message: &ggrs::Message) -> Self {
        match recast::<Layout>(message).body {
            Body::SyncRequest(number) => Self::SyncRequest(number),
            Body::SyncReply(number) => Self::SyncReply(number),
            Body::Input { first_frame, ack_frame, bytes, .. } => {
                let records = bitfield_rle::decode(bytes).expect("ggrs compressed it");
                let deltas = records.chunks(LENGTH.len() + TURN_BYTES).map(|record| {
                    let delta = &record[LENGTH.len()..];
                    delta[..delta.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)].to_vec()
                });
                Self::Inputs { inputs: Inputs { first_frame, deltas: deltas.collect() }, ack_frame }
            }
            Body::InputAck(ack_frame) => Self::Ack { ack_frame },
            Body::QualityReport(..) | Body::QualityReply(_) | Body::ChecksumReport(..) | Body::KeepAlive => {
                Self::KeepAlive
            }
        }
    }

    /// Any inputs in it have been through a ledger.
    pub fn into_message(self, players: usize) -> ggrs::Message {
        let body = match self {
            Self::SyncRequest(number) => Body::SyncRequest(number),
            Self::SyncReply(number) => Body::SyncReply(number),
            Self::Inputs { inputs: Inputs { first_frame, deltas }, ack_frame } => {
                let records = deltas.into_iter().flat_map(|mut delta| {
                    delta.resize(TURN_BYTES, 0);
                    LENGTH.into_iter().chain(delta)
                });
                let bytes = bitfield_rle::encode(records.collect::<Vec<_>>());
                // Told of a drop, ggrs would end that seat wherever this peer's copy of it ends. The host decides that.
                let statuses = vec![(false, ggrs::NULL_FRAME); players];
                Body::Input { statuses, wants_disconnect: false, first_frame, ack_frame, bytes }
            }
            Self::Ack { ack_frame } => Body::InputAck(ack_frame),
            Self::KeepAlive => Body::KeepAlive,
        };
        // The magic tells one session from another, which a packet's seal has done.
        recast(&Layout { magic: 1, body })
    }

    pub fn ack_frame(&self) -> Option<i32> {
        match *self {
            Self::Inputs { ack_frame, .. } | Self::Ack { ack_frame } => Some(ack_frame),
            _ => None,
        }
    }
}

fn recast<T: DeserializeOwned>(value: &impl Serialize) -> T {
    let bytes = postcard::to_stdvec(value).expect("a message is plain data");
    postcard::from_bytes(&bytes).expect("the two layouts are the same")
}
