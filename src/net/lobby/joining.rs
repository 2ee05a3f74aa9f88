//! A joiner's side of the lobby.

use std::net::SocketAddr;

use super::Progress;
use super::download::{Download, unplayable};
use crate::net::lockstep::MAX_DELAY_FRAMES;

use crate::net::wire::{Beat, Message, Seating, Uplink, Vacancy};
use crate::net::{NetError, Session};
use crate::rules::Rules;

pub struct Joining {
    uplink: Uplink,
    rules: Rules,
    count: (u8, u8),
    /// From the first roll on.
    download: Option<Download>,
    beat: Beat,
}

impl Joining {
    pub fn new(uplink: Uplink, rules: Rules) -> Self {
        Self { uplink, rules, count: (0, 0), download: None, beat: Beat::default() }
    }

    pub fn address(&self) -> SocketAddr {
        self.uplink.host()
    }

    /// The players who are seated, and who are wanted.
    pub fn count(&self) -> (u8, u8) {
        self.count
    }

    /// Gives this joiner's place, once the host has started.
    pub fn poll(&mut self) -> Result<Option<Seating>, NetError> {
        for message in self.uplink.receive() {
            match message {
                Message::Start(seating) => return Ok(Some(seating)),
                message => self.hear(message)?,
            }
        }
        self.uplink.trouble().map_or(Ok(()), Err)?;
        if !self.uplink.is_seated() && self.beat.is_due() {
            self.uplink.send(&Message::Hello);
        }
        self.download = self.download.take().map(Download::work).transpose()?;
        Ok(None)
    }

    pub fn start(self, seating: Seating) -> Result<Progress, NetError> {
        let Some(Download::Ready(run)) = self.download else {
            return Err(unplayable("the host started before it had arrived"));
        };
        let Seating { seat, players, delay_frames } = seating;
        if !(1..players).contains(&seat)
            || usize::from(players) > run.seats_aboard().len()
            || !(1..=MAX_DELAY_FRAMES).contains(&delay_frames)
        {
            return Err(unplayable("it has no such seat as the host gave"));
        }
        Ok(Progress::Ready(Box::new(Session::joiner(self.uplink, seating, &run)), run))
    }

    fn hear(&mut self, message: Message) -> Result<(), NetError> {
        match message {
            Message::Offer { terms, vacancy } => {
                terms.suit(&self.rules)?;
                match vacancy {
                    Vacancy::Open => self.uplink.send(&Message::Join),
                    Vacancy::Full => return Err(NetError::Full),
                    Vacancy::Started => return Err(NetError::Started),
                }
            }
            Message::Roll { seated, players, run_bytes, sent_ms } => {
                let download = self.download.take().map_or_else(|| Download::new(run_bytes), Ok)?;
                let (wanted_chunks, is_ready) =
                    (download.wanted_chunks(), matches!(download, Download::Ready(_)));
                self.uplink.send(&Message::Present { roll_sent_ms: sent_ms, wanted_chunks, is_ready });
                (self.count, self.download) = ((seated, players), Some(download));
            }
            Message::Chunk { index, bytes } => {
                if let Some(download) = &mut self.download {
                    download.store(index, bytes);
                }
            }
            Message::Dropped => return Err(NetError::Dropped),
            Message::Closed { .. } | Message::Goodbye => return Err(NetError::HostLeft),
            _ => {}
        }
        Ok(())
    }
}
