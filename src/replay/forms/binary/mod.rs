//! A replay as the bytes of a `.stow` file. docs/replay-format.md describes them.

pub mod chunks;
pub mod input_code;
mod packing;
mod script;
pub mod stored;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::chunks::{ChunkReader, ChunkWriter, FORMAT};
pub(in crate::replay) use self::packing::PackedMinutes;
use self::packing::Place;
use super::fault::{Fault, ReadError};
use crate::replay::limits::{
    MAX_BOOKMARKS, MAX_EXPECTATIONS, MAX_FILE_BYTES, MAX_OPTIONAL_CHUNKS, MAX_TEXT_BYTES,
};
use crate::replay::model::{Bookmark, Header, Replay};
use crate::rules::{NEWEST_EDITION, Rules, TICKS_PER_SECOND};
use crate::sim::{Checkpoint, MAX_PLAYERS, Mode};

pub(in crate::replay) const SETUP: u8 = 1;
pub(in crate::replay) const TICKS: u8 = 2;
const EXPECTATION: u8 = 3;
pub(in crate::replay) const END: u8 = 4;
const BOOKMARK: u8 = 5;
const SCENARIO: u8 = 6;
/// A reader may pass over a chunk of this kind or above that it does not know.
pub(in crate::replay) const FIRST_OPTIONAL: u8 = 128;
/// Only in a desync report.
pub(in crate::replay) const WORLD_DUMP: u8 = FIRST_OPTIONAL;
pub(in crate::replay) const AUTHOR: u8 = FIRST_OPTIONAL + 1;
/// Only in a race: the `.stow` file of its ghost.
pub(in crate::replay) const GHOST: u8 = FIRST_OPTIONAL + 2;
/// Only in a run that `stowaway bot` recorded: how to record it again.
pub(in crate::replay) const RECIPE: u8 = FIRST_OPTIONAL + 3;
/// Only in a clip: the stretch that it shows.
pub(in crate::replay) const CLIP: u8 = FIRST_OPTIONAL + 4;

/// Writes a replay a piece at a time, so that a live file and a finished one share their code.
pub(in crate::replay) struct Encoder {
    chunks: ChunkWriter,
    place: Place,
    bookmarks_written: usize,
}

impl Encoder {
    pub fn new(replay: &Replay) -> Self {
        let mut encoder =
            Self { chunks: ChunkWriter::new(FORMAT), place: Place::default(), bookmarks_written: 0 };
        encoder.chunk(SETUP, &stored::Header::from(&replay.header));
        if replay.setup().mode == Mode::Scenario {
            encoder.chunks.chunk(SCENARIO, &script::encode(&replay.setup().script));
        }
        for expectation in &replay.expectations {
            encoder.chunk(EXPECTATION, &expectation.to_string());
        }
        encoder.write_new_bookmarks(replay);
        for (kind, payload) in &replay.extras {
            encoder.chunks.chunk(*kind, payload);
        }
        encoder
    }

    /// As [`Self::new`], and it starts with the `minutes` that have already been packed of this replay.
    pub fn after(minutes: &PackedMinutes, replay: &Replay) -> Self {
        let mut encoder = Self::new(replay);
        for payload in &minutes.payloads {
            encoder.chunks.chunk(TICKS, payload);
        }
        encoder.place = minutes.end;
        encoder
    }

    fn chunk(&mut self, kind: u8, payload: &impl Serialize) {
        self.chunks.chunk(kind, &postcard::to_stdvec(payload).expect("stored types are plain data"));
    }

    fn write_new_bookmarks(&mut self, replay: &Replay) {
        for bookmark in &replay.bookmarks[self.bookmarks_written..] {
            self.chunk(BOOKMARK, &stored::Bookmark::from(bookmark.clone()));
        }
        self.bookmarks_written = replay.bookmarks.len();
    }

    /// The bytes for the bookmarks, the ticks and the end that `replay` has gained since the last call.
    pub fn catch_up(&mut self, replay: &Replay) -> Vec<u8> {
        self.write_new_bookmarks(replay);
        while self.place.cursor.tick < replay.ticks() {
            self.chunks.chunk(TICKS, &self.place.pack_next(replay));
        }
        if let Some(end) = replay.end {
            self.chunk(END, &stored::End::new(replay.ticks(), end));
        }
        std::mem::take(&mut self.chunks.bytes)
    }
}

impl Replay {
    /// The contents of its `.stow` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        Encoder::new(self).catch_up(self)
    }

    /// A file that is cut short gives its whole chunks, as an unfinished replay.
    pub(in crate::replay) fn from_binary(bytes: &[u8]) -> Result<Self, ReadError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Fault::Limit("16 MiB for a replay file").into());
        }
        let mut chunks = ChunkReader::new(bytes)?;
        let mut replay = Self::begin(read_header(&mut chunks)?);
        while !replay.is_finished() {
            let offset = chunks.offset;
            let Some((kind, payload)) = chunks.next()? else { return Ok(replay) };
            replay.add_chunk(Chunk { offset, kind, payload })?;
        }
        if !chunks.is_at_end() {
            return Err(
                Fault::Damaged { offset: chunks.offset, problem: "there is more after its end" }.into()
            );
        }
        Ok(replay)
    }

    fn add_chunk(&mut self, chunk: Chunk<'_>) -> Result<(), Fault> {
        match chunk.kind {
            TICKS => {
                let ticks: stored::Ticks = chunk.decode()?;
                let mut limit = None;
                let decoded = input_code::decode(
                    &ticks.code().ok_or(chunk.damaged("its inputs cannot be unpacked"))?,
                    self.header.setup.players,
                    |stretch| {
                        self.track.push_within_limits(&stretch).map_err(|passed| limit = Some(passed)).ok()
                    },
                );
                decoded.ok_or(limit.map_or(chunk.damaged("an input is out of range"), Fault::Limit))?;
                self.checkpoints.extend(ticks.checkpoints.into_iter().map(Checkpoint));
                if self.checkpoints.len() > (self.ticks() / TICKS_PER_SECOND) as usize {
                    return Err(chunk.damaged("there are more checkpoints than seconds"));
                }
            }
            EXPECTATION if self.expectations.len() == MAX_EXPECTATIONS => {
                return Err(Fault::Limit("256 expectations"));
            }
            EXPECTATION => {
                let text: String = chunk.decode()?;
                self.expectations
                    .push(text.parse().map_err(|_| chunk.damaged("an expectation is malformed"))?);
            }
            BOOKMARK => {
                let bookmark = Bookmark::from(chunk.decode::<stored::Bookmark>()?);
                if self.bookmarks.len() == MAX_BOOKMARKS || bookmark.note.len() > MAX_TEXT_BYTES {
                    return Err(Fault::Limit("256 bookmarks of 4 KiB"));
                }
                self.bookmarks.push(bookmark);
            }
            END => {
                let end: stored::End = chunk.decode()?;
                if end.ticks != self.ticks() {
                    return Err(chunk.damaged("its end disagrees with its inputs about its length"));
                }
                self.end = Some(end.into());
            }
            SETUP | SCENARIO => return Err(chunk.damaged("there is a second set-up")),
            FIRST_OPTIONAL.. if self.extras.len() == MAX_OPTIONAL_CHUNKS => {
                return Err(Fault::Limit("65,536 optional chunks"));
            }
            FIRST_OPTIONAL.. => self.extras.push((chunk.kind, chunk.payload.to_vec())),
            kind => {
                return Err(Fault::Newer {
                    what: format!("chunk kind {kind}"),
                    version: self.header.game_version.clone(),
                });
            }
        }
        Ok(())
    }
}

struct Chunk<'a> {
    offset: usize,
    kind: u8,
    payload: &'a [u8],
}

impl Chunk<'_> {
    fn damaged(&self, problem: &'static str) -> Fault {
        Fault::Damaged { offset: self.offset, problem }
    }

    /// `postcard::from_bytes` would ignore anything left over.
    fn decode<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        match postcard::take_from_bytes(self.payload) {
            Ok((value, [])) => Ok(value),
            _ => Err(self.damaged("a chunk is malformed")),
        }
    }
}

fn read_header(chunks: &mut ChunkReader<'_>) -> Result<Header, Fault> {
    const TEXT_LIMIT: Fault = Fault::Limit("4 KiB for a title, a seed or a version");
    let offset = chunks.offset;
    let (kind, payload) = chunks.next()?.ok_or(Fault::CutInSetup)?;
    let chunk = Chunk { offset, kind, payload };
    let origin = postcard::take_from_bytes::<stored::Origin>(payload).ok().filter(|_| kind == SETUP);
    let (stored::Origin { game_version: version, edition }, _) =
        origin.ok_or(chunk.damaged("its set-up is missing"))?;
    if version.len() > MAX_TEXT_BYTES {
        return Err(TEXT_LIMIT);
    }
    if chunks.format > FORMAT {
        return Err(Fault::Newer { what: format!("file format {}", chunks.format), version });
    }
    if edition > NEWEST_EDITION {
        return Err(Fault::Newer { what: format!("rules edition {edition}"), version });
    }
    let mut header = Header::from(chunk.decode::<stored::Header>()?);
    if header.title.len().max(header.setup.seed.len()) > MAX_TEXT_BYTES {
        return Err(TEXT_LIMIT);
    }
    if chunks.format == 0
        || Rules::of_edition(edition).is_err()
        || !(1..=MAX_PLAYERS).contains(&header.setup.players)
    {
        return Err(chunk.damaged("its set-up is one that no version writes"));
    }
    script::read_into(&mut header, chunks)?;
    Ok(header)
}
