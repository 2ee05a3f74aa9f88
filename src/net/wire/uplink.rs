//! A joiner's socket, which is connected to the host and so can reach nobody else.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use super::channel::Channel;
use super::message::Message;
use super::seal::{Header, Keys, MAX_PACKET_BYTES, is_rebuff_of};
use super::{GOODBYE_COPIES, MAX_PACKETS_PER_RECEIVE};
use crate::net::code::random_bytes;
use crate::net::{JoinCode, NetError};

pub struct Uplink {
    socket: UdpSocket,
    host: SocketAddr,
    keys: Keys,
    caller: u64,
    ticket: u64,
    channel: Channel,
    is_seated: bool,
    /// The host has said that a hello did not prove its code.
    is_rebuffed: bool,
    /// The host's system has said that nothing has the port.
    is_port_closed: bool,
}

impl Uplink {
    pub fn connect(host: SocketAddr, code: &JoinCode) -> Result<Self, NetError> {
        let local: IpAddr = match host.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => Ipv6Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let connected = UdpSocket::bind((local, 0)).and_then(|socket| {
            socket.set_nonblocking(true)?;
            socket.connect(host).map(|()| socket)
        });
        Ok(Self {
            socket: connected
                .map_err(|error| NetError::Socket { address: host, cause: error.to_string() })?,
            host,
            keys: Keys::of_joiner(code),
            caller: u64::from_le_bytes(random_bytes()),
            ticket: 0,
            channel: Channel::new(),
            is_seated: false,
            is_rebuffed: false,
            is_port_closed: false,
        })
    }

    pub fn host(&self) -> SocketAddr {
        self.host
    }

    pub fn is_seated(&self) -> bool {
        self.is_seated
    }

    /// Why it is no use to wait for the host any longer.
    pub fn trouble(&self) -> Option<NetError> {
        match () {
            () if self.is_rebuffed && !self.is_seated => Some(NetError::WrongCode(self.host)),
            () if !self.channel.is_silent() => None,
            () if self.is_seated => Some(NetError::HostLost),
            () if self.is_port_closed => Some(NetError::NobodyListening(self.host)),
            () => Some(NetError::NoAnswer(self.host)),
        }
    }

    pub fn send(&mut self, message: &Message) {
        let header = Header { caller: self.caller, ticket: self.ticket, serial: self.channel.next_serial() };
        if let Err(error) = self.socket.send(&self.keys.seal(header, message)) {
            self.note(&error);
        }
    }

    pub fn say_goodbye(&mut self) {
        (0..GOODBYE_COPIES).for_each(|_| self.send(&Message::Goodbye));
    }

    pub fn receive(&mut self) -> Vec<Message> {
        let (mut messages, mut buffer) = (Vec::new(), [0; MAX_PACKET_BYTES + 1]);
        for _ in 0..MAX_PACKETS_PER_RECEIVE {
            match self.socket.recv(&mut buffer) {
                Ok(length) => messages.extend(self.take(&buffer[..length])),
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                Err(error) => self.note(&error),
            }
        }
        messages
    }

    fn take(&mut self, packet: &[u8]) -> Option<Message> {
        self.is_rebuffed |= is_rebuff_of(self.caller, packet);
        let (header, message) = self.keys.open(packet).filter(|(header, _)| header.caller == self.caller)?;
        // The host keeps nothing for an offer, so offers have no serials.
        let is_offer = matches!(message, Message::Offer { .. });
        let is_news = if is_offer { !self.is_seated } else { self.channel.admit(header.serial) };
        if is_news {
            (self.ticket, self.is_seated) = (header.ticket, !is_offer);
        }
        is_news.then_some(message)
    }

    fn note(&mut self, error: &io::Error) {
        self.is_port_closed |=
            matches!(error.kind(), ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset);
    }
}

impl Drop for Uplink {
    fn drop(&mut self) {
        if self.ticket != 0 {
            self.say_goodbye();
        }
    }
}
