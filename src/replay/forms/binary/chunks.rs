//! The framing of a `.stow` file: a magic, a format number, then checksummed chunks.
//!
//! Each checksum carries on from the one before, so a chunk that is dropped, repeated or moved is
//! damage too. The length has a check of its own, which tells damage from a file cut short.

use crate::replay::forms::fault::Fault;

/// The high first byte and the line ends show up any transfer that treated the file as text.
pub const MAGIC: &[u8; 8] = b"\x89STOW\r\n\x1a";
pub const FORMAT: u8 = 1;
const HEAD_BYTES: usize = 6;

fn continue_checksum(checksum: u32, bytes: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
    hasher.update(bytes);
    hasher.finalize()
}

/// A kind, a 24-bit length, and 16 bits of their checksum.
fn head(kind: u8, length: u32) -> [u8; HEAD_BYTES] {
    let [low, middle, high, _] = length.to_le_bytes();
    let [first, second, ..] = crc32fast::hash(&[kind, low, middle, high]).to_le_bytes();
    [kind, low, middle, high, first, second]
}

pub struct ChunkWriter {
    /// What has been written and not yet taken.
    pub bytes: Vec<u8>,
    checksum: u32,
}

impl ChunkWriter {
    pub fn new(format: u8) -> Self {
        let bytes = [&MAGIC[..], &[format]].concat();
        Self { checksum: continue_checksum(0, &bytes), bytes }
    }

    pub fn chunk(&mut self, kind: u8, payload: &[u8]) {
        let start = self.bytes.len();
        self.bytes.extend(head(kind, payload.len() as u32));
        self.bytes.extend(payload);
        self.checksum = continue_checksum(self.checksum, &self.bytes[start..]);
        self.bytes.extend(self.checksum.to_le_bytes());
    }
}

#[derive(Clone)]
pub struct ChunkReader<'a> {
    bytes: &'a [u8],
    /// Where the next chunk starts.
    pub offset: usize,
    pub format: u8,
    checksum: u32,
}

impl<'a> ChunkReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, Fault> {
        match bytes.strip_prefix(MAGIC) {
            Some(&[format, ..]) => {
                let offset = MAGIC.len() + 1;
                Ok(Self { bytes, offset, format, checksum: continue_checksum(0, &bytes[..offset]) })
            }
            _ if bytes.is_empty() => Err(Fault::Empty),
            _ if MAGIC.starts_with(bytes) => Err(Fault::CutInSetup),
            _ => Err(Fault::NotAReplay),
        }
    }

    pub fn is_at_end(&self) -> bool {
        self.offset == self.bytes.len()
    }

    /// The next chunk's kind and payload; `None` if the file ends before the chunk does.
    pub fn next(&mut self) -> Result<Option<(u8, &'a [u8])>, Fault> {
        let rest = &self.bytes[self.offset..];
        let damaged = Fault::Damaged { offset: self.offset, problem: "a checksum does not match" };
        let Some(&found @ [kind, low, middle, high, ..]) = rest.first_chunk::<HEAD_BYTES>() else {
            return Ok(None);
        };
        let length = u32::from_le_bytes([low, middle, high, 0]);
        if found != head(kind, length) {
            return Err(damaged);
        }
        let Some((chunk, after)) = rest.split_at_checked(HEAD_BYTES + length as usize) else {
            return Ok(None);
        };
        let Some(&checksum) = after.first_chunk() else { return Ok(None) };
        self.checksum = continue_checksum(self.checksum, chunk);
        if self.checksum != u32::from_le_bytes(checksum) {
            return Err(damaged);
        }
        self.offset += chunk.len() + checksum.len();
        Ok(Some((kind, &chunk[HEAD_BYTES..])))
    }
}
