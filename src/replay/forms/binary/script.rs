//! A scenario's lines in a `.stow` file.
//!
//! They have a required chunk of their own, straight after a set-up that names a skirmish on a deck of no size.
//! A build without scenarios then says that it lacks the chunk, where an unknown mode would read as damage.

use super::chunks::ChunkReader;
use super::{Chunk, SCENARIO};
use crate::replay::forms::fault::Fault;
use crate::replay::model::Header;
use crate::sim::{Mode, Script, ScriptLine, Setup};

pub const STAND_IN_SIZE: Option<u16> = Some(0);
/// A scenario within its own limits takes less.
const MAX_CHUNK_BYTES: usize = 4 << 20;
/// A word takes more bytes in memory than in a file, so a line with more is refused as it is read.
const MAX_WORDS: usize = 2 << 10;

/// For each line, its keyword and its words.
pub fn encode(script: &Script) -> Vec<u8> {
    let encode_line = |line: &ScriptLine| {
        postcard::to_stdvec(&(line.keyword(), line.words())).expect("words are plain data")
    };
    script.lines().iter().flat_map(encode_line).collect()
}

/// Makes `header` a scenario's, if it is a stand-in and the next chunk holds the lines.
pub fn read_into(header: &mut Header, chunks: &mut ChunkReader<'_>) -> Result<(), Fault> {
    let setup = &header.setup;
    if (setup.mode, setup.size) != (Mode::Skirmish, STAND_IN_SIZE) {
        return Ok(());
    }
    let mut ahead = chunks.clone();
    let (SCENARIO, payload) = ahead.next()?.ok_or(Fault::CutInSetup)? else { return Ok(()) };
    let script = decode(&Chunk { offset: chunks.offset, kind: SCENARIO, payload }, &header.game_version)?;
    header.setup = Setup {
        mode: Mode::Scenario,
        script,
        difficulty: setup.difficulty,
        players: setup.players,
        ..Setup::new(&setup.seed)
    };
    *chunks = ahead;
    Ok(())
}

fn decode(chunk: &Chunk<'_>, version: &str) -> Result<Script, Fault> {
    if chunk.payload.len() > MAX_CHUNK_BYTES {
        return Err(Fault::Limit("4 MiB for a scenario"));
    }
    let malformed = || chunk.damaged("its scenario is malformed, or past a limit");
    let (mut script, mut rest) = (Script::default(), chunk.payload);
    while !rest.is_empty() {
        let (keyword, words) = take_line(&mut rest).ok_or_else(malformed)?;
        if !Script::keywords().any(|known| known == keyword) {
            let keyword = &keyword[..keyword.floor_char_boundary(40)];
            return Err(Fault::Newer {
                what: format!("the scenario line `{keyword}`"),
                version: version.to_owned(),
            });
        }
        ScriptLine::new(keyword, &words, None).and_then(|line| script.push(line)).map_err(|_| malformed())?;
    }
    if script.draws_a_deck() { Ok(script) } else { Err(malformed()) }
}

fn take_line<'a>(rest: &mut &'a [u8]) -> Option<(&'a str, Vec<&'a str>)> {
    let ((_, count), _) = postcard::take_from_bytes::<(&str, usize)>(rest).ok()?;
    if count > MAX_WORDS {
        return None;
    }
    let (line, after) = postcard::take_from_bytes(rest).ok()?;
    *rest = after;
    Some(line)
}
