//! From an address and a code to a session in which everyone has the same world.

mod download;
mod hosting;
mod joining;
mod lookup;

use std::net::SocketAddr;

use self::hosting::Hosting;
use self::joining::Joining;
use self::lookup::Lookup;

use super::wire::Uplink;
use super::{JoinCode, NetError, Session};
use crate::replay::Recorder;
use crate::rules::Rules;

pub enum Progress {
    /// Both numbers are 0 while a joiner has heard nothing.
    Waiting {
        seated: u8,
        players: u8,
    },
    Ready(Box<Session>, Box<Recorder>),
}

/// Dropping it tells the others.
pub struct Lobby(Stage);

enum Stage {
    Hosting(Box<Hosting>),
    Finding(Lookup, JoinCode, Rules),
    Joining(Box<Joining>),
    Over(NetError),
}

impl Lobby {
    /// `run` is new or resumed. `players` counts the host, and the run's seats past that number depart.
    pub fn host(bind: SocketAddr, code: JoinCode, players: u8, run: Recorder) -> Result<Self, NetError> {
        Ok(Self(Stage::Hosting(Box::new(Hosting::open(bind, &code, players, run)?))))
    }

    /// `address` is a name or a number, with or without a port.
    pub fn join(address: &str, code: JoinCode, rules: Rules) -> Result<Self, NetError> {
        Ok(Self(Stage::Finding(Lookup::start(address)?, code, rules)))
    }

    /// Where the host listens. A joiner has that once its name is found, and nobody once the lobby is over.
    pub fn address(&self) -> Option<SocketAddr> {
        match &self.0 {
            Stage::Hosting(hosting) => Some(hosting.address()),
            Stage::Joining(joining) => Some(joining.address()),
            Stage::Finding(..) | Stage::Over(_) => None,
        }
    }

    /// Call it many times a second. After `Ready` or an error, the lobby is over.
    pub fn poll(&mut self) -> Result<Progress, NetError> {
        let stage = std::mem::replace(&mut self.0, Stage::Over(NetError::Started));
        self.go_on_from(stage).inspect_err(|error| self.0 = Stage::Over(error.clone()))
    }

    fn go_on_from(&mut self, stage: Stage) -> Result<Progress, NetError> {
        let (stage, (seated, players)) = match stage {
            Stage::Hosting(mut hosting) => match hosting.poll() {
                Some(delay_frames) => return Ok(hosting.start(delay_frames)),
                None => {
                    let count = hosting.count();
                    (Stage::Hosting(hosting), count)
                }
            },
            Stage::Finding(lookup, code, rules) => match lookup.poll()? {
                Some(host) => {
                    (Stage::Joining(Box::new(Joining::new(Uplink::connect(host, &code)?, rules))), (0, 0))
                }
                None => (Stage::Finding(lookup, code, rules), (0, 0)),
            },
            Stage::Joining(mut joining) => match joining.poll()? {
                Some(seating) => return joining.start(seating),
                None => {
                    let count = joining.count();
                    (Stage::Joining(joining), count)
                }
            },
            Stage::Over(error) => return Err(error),
        };
        self.0 = stage;
        Ok(Progress::Waiting { seated, players })
    }
}
