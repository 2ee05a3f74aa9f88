//! Where two runs first differ: the tick, the thing and the field, with both values.

use serde::Serialize;
use serde_json::{Value, json};

use crate::crash::catch_crash;
use crate::replay::forms::binary::WORLD_DUMP;
use crate::replay::forms::text::describe;
use crate::replay::model::Replay;
use crate::replay::play::playback::Playback;
use crate::rules::TICKS_PER_SECOND;
use crate::sim::Sim;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub tick: u32,
    /// A path into what `stowaway state` prints; or, where that shows nothing, a field of the hashed projection.
    pub field: String,
    /// The kind and the id of the thing that has the field.
    pub entity: Option<String>,
    pub left: Value,
    pub right: Value,
}

/// One world in both of the ways that a difference can be named.
#[derive(Serialize, serde::Deserialize)]
pub struct WorldDump {
    state: Value,
    projection: Value,
}

impl WorldDump {
    pub fn of(sim: &Sim) -> Self {
        Self { state: sim.report(), projection: sim.projection() }
    }
}

impl Replay {
    /// A desync report: this replay, and the world that one machine really reached at its end.
    pub(crate) fn with_dump_of(mut self, sim: &Sim) -> Self {
        let dump = serde_json::to_vec(&(sim.tick(), WorldDump::of(sim))).expect("a dump is plain data");
        self.extras.retain(|&(kind, _)| kind != WORLD_DUMP);
        self.extras.push((WORLD_DUMP, dump));
        self
    }

    fn dump(&self) -> Option<(u32, WorldDump)> {
        serde_json::from_slice(&self.extras.iter().find(|&&(kind, _)| kind == WORLD_DUMP)?.1).ok()
    }
}

impl Difference {
    pub fn plain(tick: u32, field: &str, left: impl Serialize, right: impl Serialize) -> Self {
        Self { tick, field: field.to_owned(), entity: None, left: json!(left), right: json!(right) }
    }

    /// The first difference between two worlds whose hashes differ.
    pub fn between(tick: u32, left: &WorldDump, right: &WorldDump) -> Self {
        let hashes = || Self::plain(tick, "hash", &left.state["hash"], &right.state["hash"]);
        // A thing comes before the totals that follow from it.
        let keys = [
            "players", "droids", "shots", "fixtures", "wrecks", "map", "station", "alert", "stats", "outcome",
        ];
        let in_state =
            keys.into_iter().find_map(|key| first_difference(key, &left.state[key], &right.state[key]));
        Self {
            tick,
            ..in_state
                .or_else(|| first_difference("projection", &left.projection, &right.projection))
                .unwrap_or_else(hashes)
        }
    }
}

fn first_difference(path: &str, left: &Value, right: &Value) -> Option<Difference> {
    match (left, right) {
        _ if left == right => None,
        (Value::Object(ours), Value::Object(theirs)) => {
            // A field that one build lacks is no difference between worlds.
            let mut shared = ["id"]
                .into_iter()
                .chain(ours.keys().map(String::as_str))
                .filter_map(|key| Some((key, ours.get(key)?, theirs.get(key)?)));
            let difference = shared
                .find_map(|(key, left, right)| first_difference(&format!("{path}.{key}"), left, right))?;
            let entity =
                ours.get("id").map(|id| format!("{} {id}", left["kind"].as_str().unwrap_or("thing")));
            Some(Difference { entity: entity.or(difference.entity), ..difference })
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            let item = ours.iter().zip(theirs).enumerate().find_map(|(place, (left, right))| {
                first_difference(&format!("{path}[{place}]"), left, right)
            });
            item.or_else(|| {
                first_difference(&format!("{path}.length"), &ours.len().into(), &theirs.len().into())
            })
        }
        _ => Some(Difference::plain(0, path, left, right)),
    }
}

/// `None` if they are the same run. Titles, notes and expectations do not count.
/// The result stands only if neither playback's [`Playback::check_work`] then fails.
pub fn between_replays(left: &mut Playback, right: &mut Playback) -> Option<Difference> {
    let seed_value = |playback: &Playback| playback.replay().setup().seed_value(playback.sim().rules());
    if seed_value(left) != seed_value(right) {
        let seed = |playback: &Playback| playback.replay().setup().seed_as_read(playback.sim().rules());
        return Some(Difference::plain(0, "setup.seed", seed(left), seed(right)));
    }
    if let Some(difference) = first_difference("setup", &setup(left.replay()), &setup(right.replay())) {
        return Some(difference);
    }
    // An input that changes nothing is reported only if the worlds never differ.
    let mut idle_input = None;
    loop {
        let tick = left.tick();
        let hash = |playback: &Playback| playback.budget().spend(|| playback.sim().hash());
        if hash(left) != hash(right) {
            return Some(Difference::between(tick, &WorldDump::of(left.sim()), &WorldDump::of(right.sim())));
        }
        let inputs = |playback: &Playback| playback.inputs().iter().map(describe).collect::<Vec<_>>();
        if idle_input.is_none() && left.inputs() != right.inputs() {
            idle_input = first_difference("inputs", &inputs(left).into(), &inputs(right).into())
                .map(|difference| Difference { tick, ..difference });
        }
        match [&mut *left, &mut *right].map(|playback| catch_crash(|| playback.step())) {
            [Ok(true), Ok(true)] => {}
            [Ok(false), Ok(false)] => break,
            [Ok(_), Ok(_)] => {
                return idle_input.or(Some(Difference::plain(
                    tick + 1,
                    "ticks",
                    left.replay().ticks(),
                    right.replay().ticks(),
                )));
            }
            [ours, theirs] if ours == theirs => break,
            [ours, theirs] => return Some(Difference::plain(tick + 1, "crash", ours.err(), theirs.err())),
        }
    }
    let (left, right) = (left.replay(), right.replay());
    idle_input.or_else(|| between_dumps(left, right)).or_else(|| between_checkpoints(left, right))
}

/// Two desync reports show what playing them here cannot: the worlds as their machines had them.
fn between_dumps(left: &Replay, right: &Replay) -> Option<Difference> {
    let ((tick, ours), (their_tick, theirs)) = left.dump().zip(right.dump())?;
    (tick == their_tick && ours.state["hash"] != theirs.state["hash"])
        .then(|| Difference::between(tick, &ours, &theirs))
}

/// Two machines may have recorded different worlds from the same inputs.
fn between_checkpoints(left: &Replay, right: &Replay) -> Option<Difference> {
    left.checkpoints.iter().zip(&right.checkpoints).zip(1..).find_map(|((ours, theirs), second)| {
        let part = *ours.differences(*theirs).first()?;
        Some(Difference::plain(
            second * TICKS_PER_SECOND,
            &format!("checkpoint.{}", part.name()),
            ours.0[part as usize],
            theirs.0[part as usize],
        ))
    })
}

/// The parts of the set-up, besides the seed, that would keep two runs from being compared tick by tick, or would make them differ at once.
fn setup(replay: &Replay) -> Value {
    let setup = replay.setup();
    let rows = setup
        .script
        .lines()
        .iter()
        .filter(|line| line.is_row() || line.keyword() == "piece")
        .map(|line| &*line.words()[0]);
    json!({
        "mode": setup.mode.name(), "players": setup.players,
        "generator": setup.generator.name(), "size": setup.size, "droids": setup.droids,
        "rows": rows.collect::<Value>(),
    })
}
