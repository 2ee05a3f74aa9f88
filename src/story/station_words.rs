//! What fields, wires and machines do, in words that are made from the rules, so that a mod's rows have them too.

use super::naming::{contact_name, name_of, note_on};
use super::units::{metres, seconds};
use crate::math::Cell;
use crate::rules::{
    DeviceWork, FieldKind, FixtureKind, FixtureRole, Footing, Layer, Name, Rules, Sensor, Spill,
};
use crate::sim::{Contact, Id, Kind, View, Wire};

/// As it reads inside a sentence.
pub fn field_name(kind: FieldKind, rules: &Rules) -> String {
    rules[kind].name.to_lowercase()
}

pub(super) fn spilt_name(spill: &Spill, rules: &Rules) -> String {
    field_name(rules.field(&spill.field), rules)
}

/// "a", "a and b", or "a, b and c".
pub fn listed(names: impl IntoIterator<Item = String>) -> String {
    match &Vec::from_iter(names)[..] {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    }
}

fn footing_name(footing: Footing) -> &'static str {
    match footing {
        Footing::Hover => "Hover drives",
        Footing::Legs => "Legs",
        Footing::Wheels => "Wheels",
        Footing::Tracks => "Tracks",
    }
}

/// A sentence for each thing that a field does, the worst first.
pub fn field_words(kind: FieldKind, rules: &Rules) -> String {
    let (spec, table) = (&rules[kind], &rules.fields);
    let bite_s = f32::from(table.step_ms.0) * f32::from(table.steps_per_bite) / 1000.0;
    let fields = |ids: &[Name]| listed(ids.iter().map(|id| field_name(rules.field(id), rules)));
    let spared = spec.spares.iter().filter_map(|id| Some(rules[rules.droid_named(id)?].name.to_string()));
    let eaters = rules.field_kinds().filter(|&other| rules.meetings(other).feeds_on.has(kind));
    let unless_empty = |start: &str, names: String| (!names.is_empty()).then(|| format!("{start} {names}."));
    let harms = [
        (spec.attack > 0).then(|| format!("{} damage every {bite_s} s.", spec.attack)),
        spec.drags.map(|drag| {
            format!(
                "Drags up to {} kg to the breach: {} damage there every {bite_s} s.",
                drag.most_kg, drag.attack
            )
        }),
        spec.conducts.map(|jolt| {
            format!(
                "Carries a shock to all in it: {} damage, and {} s stunned.",
                jolt.attack,
                seconds(jolt.stun_ms)
            )
        }),
    ];
    let slips = spec.slips.iter().map(|slip| match slip.stun_ms {
        Some(ms) => {
            format!("{} slip, and lie {} s, unless they creep.", footing_name(slip.footing), seconds(ms))
        }
        None => {
            format!("{} skid {} m, unless they creep.", footing_name(slip.footing), metres(slip.slide_cm))
        }
    });
    let rest = [
        spec.blinds.then(|| "Blinds optics, LIDAR, cameras and beams.".to_owned()),
        spec.silences.then(|| "Carries no sound.".to_owned()),
        unless_empty("Spreads over", fields(&spec.feeds_on)),
        unless_empty("Feeds", listed(eaters.map(|other| field_name(other, rules)))),
        unless_empty("Ends", fields(&spec.quenches)),
        spec.leaves.as_ref().map(|left| format!("Leaves {}.", spilt_name(left, rules))),
        spec.cuts_wires.then(|| "Cuts wires.".to_owned()),
        spec.lights.then(|| "Lights the dark.".to_owned()),
        unless_empty("Spares the", listed(spared)),
    ];
    let sentences =
        Vec::from_iter(harms.into_iter().flatten().chain(slips).chain(rest.into_iter().flatten()));
    if sentences.is_empty() { "Harmless.".to_owned() } else { sentences.join(" ") }
}

/// Those that the player sees on a tile, the air's first.
pub fn fields_on(cell: Cell, view: &View) -> impl Iterator<Item = FieldKind> {
    view.fields.iter().rev().filter(move |(at, _)| *at == cell).map(|(_, patch)| patch.kind)
}

/// Whether a field can do nothing to the player's present body.
pub fn spares_the_player(kind: FieldKind, view: &View) -> bool {
    let spec = &view.rules[kind];
    spec.layer == Layer::Floor && view.rig.output.handling.hovers()
        || spec.spares.contains(&view.rules[view.rig.kind].id)
}

/// A short line for each field that is acting on the player, and whether it is doing harm now.
pub fn underfoot_words(view: &View) -> Vec<(String, bool)> {
    let (rules, output) = (&view.rules, &view.rig.output);
    let felt = fields_on(view.body.pos.cell(), view).filter(|&kind| !spares_the_player(kind, view));
    let lines = felt.filter_map(|kind| {
        let spec = &rules[kind];
        let is_dragged = spec.drags.is_some_and(|drag| output.mass_kg <= drag.most_kg);
        let slips = spec.slips.iter().any(|slip| Some(slip.footing) == output.handling.footing);
        let effects = [
            (spec.attack > 0).then_some("taking damage"),
            is_dragged.then_some("dragged to the breach"),
            spec.silences.then_some("no sound"),
            (spec.blinds && view.is_fogged).then_some("blind, and hidden"),
            spec.conducts.map(|_| "open to a shock"),
            rules
                .field_kinds()
                .any(|other| rules.meetings(other).feeds_on.has(kind))
                .then_some("it can catch"),
            slips.then_some("slippery"),
        ];
        let effects = Vec::from_iter(effects.into_iter().flatten()).join(", ");
        (!effects.is_empty())
            .then(|| (format!("in {}: {effects}", field_name(kind, rules)), spec.attack > 0 || is_dragged))
    });
    lines.collect()
}

fn spill_words(spill: &Spill, rules: &Rules) -> String {
    let (name, reach) = (spilt_name(spill, rules), spill.reach);
    match rules[rules.field(&spill.field)].drags {
        Some(drag) => format!("opens a breach: {name} for {reach} m, which drags up to {} kg", drag.most_kg),
        None if reach == 0 => format!("lets {name} out on its own tile"),
        None => format!("lets {name} out for {reach} m round"),
    }
}

/// What a device does when it is set off: by a terminal if `is_by_hand`, or else by a sensor.
pub fn device_words(kind: FixtureKind, is_by_hand: bool, rules: &Rules) -> Option<String> {
    let device = rules[kind].device.as_ref()?;
    let work = match &device.work {
        &DeviceWork::Shoot { attack, range_cm } => {
            let target = if is_by_hand { "the nearest of the crew" } else { "whoever tripped it" };
            format!("shoots {target} within {} m, for {attack} damage", metres(range_cm))
        }
        DeviceWork::Gate if is_by_hand => "welds the door beside it, or opens it if it is locked".to_owned(),
        DeviceWork::Gate => "welds the door beside it".to_owned(),
        DeviceWork::Pour(spill) => spill_words(spill, rules),
        &DeviceWork::Crush { attack, radius_cm } => {
            format!("strikes all within {} m, for {attack} damage", metres(radius_cm))
        }
        DeviceWork::Wail { .. } if is_by_hand => {
            format!("wails, and draws the crew from up to {} m", metres(device.sound.range_cm))
        }
        DeviceWork::Wail { .. } => "raises the alarm on an intruder".to_owned(),
        DeviceWork::Arc => "shocks all who stand in a pool beside it".to_owned(),
    };
    Some(format!("After {} s it {work}. It rests {} s.", seconds(device.wind_up_ms), seconds(device.rest_ms)))
}

fn sensor_words(sensor: Sensor) -> String {
    match sensor {
        Sensor::Camera { range_cm, .. } => {
            format!("Trips on an intruder with no cover in its cone, within {} m.", metres(range_cm))
        }
        Sensor::Beam { .. } => "Trips on any droid that crosses it, unless in a dash.".to_owned(),
        Sensor::Plate { least_kg } => {
            format!("Trips under {least_kg} kg or more. A body that hovers passes.")
        }
    }
}

/// What a fixture does as a part of the station. `is_yours` if it is on the player's menu.
fn fixture_words(kind: FixtureKind, is_yours: bool, rules: &Rules) -> impl Iterator<Item = String> {
    let spec = &rules[kind];
    // A core's own note tells of its blast, which draining ends.
    let blast = spec.blast.filter(|_| spec.role != FixtureRole::Core);
    let sentences = [
        spec.trigger.map(sensor_words),
        device_words(kind, is_yours, rules),
        spec.spills.as_ref().map(|spill| format!("Broken, it {}.", spill_words(spill, rules))),
        blast.map(|blast| {
            format!(
                "Broken, it explodes: up to {} damage within {} m.",
                blast.attack,
                metres(blast.radius_cm)
            )
        }),
        spec.arcs.then(|| "Broken, it shocks all who stand in a pool beside it.".to_owned()),
        spec.fuel_for.as_ref().map(|id| format!("It feeds {}.", field_name(rules.field(id), rules))),
        (spec.role == FixtureRole::Mounted)
            .then(|| "Only a locked attack or a blast can reach it.".to_owned()),
    ];
    sentences.into_iter().flatten()
}

/// The note on a thing in sight, and then what it does as a part of the station.
pub fn description(thing: &Contact, view: &View) -> Option<String> {
    let is_drained = thing.is_spent
        && matches!(thing.kind, Kind::Fixture(kind) if view.rules[kind].role == FixtureRole::Core);
    let note = if is_drained { Some("It has been drained.") } else { note_on(thing.kind, &view.rules) };
    let mut sentences = Vec::from_iter(note.map(str::to_owned));
    if let Kind::Fixture(kind) = thing.kind {
        sentences.extend(fixture_words(kind, view.remote(thing.id).is_some(), &view.rules));
    }
    (thing.is_identified && !sentences.is_empty()).then(|| sentences.join(" "))
}

/// The name of a trigger or a device, if the player sees it or commands it.
pub(super) fn machine_name(id: Id, view: &View) -> Option<String> {
    let commanded = view.remote(id).map(|remote| name_of(Kind::Fixture(remote.kind), &view.rules));
    let seen = || view.contact(id).filter(|end| end.is_identified).map(|end| contact_name(end, &view.rules));
    commanded.or_else(seen).map(|name| name.to_lowercase())
}

/// "the wire from the camera to the turret", with whichever ends the player knows.
pub fn wire_name(wire: &Wire, view: &View) -> String {
    let end =
        |word: &str, id| machine_name(id, view).map(|name| format!(" {word} the {name}")).unwrap_or_default();
    format!("the wire{}{}", end("from", wire.trigger), end("to", wire.device))
}

/// The pool that cutting a wire on this tile would shock.
pub fn pool_on(cell: Cell, view: &View) -> Option<FieldKind> {
    fields_on(cell, view).find(|&kind| view.rules[kind].conducts.is_some())
}

/// What a trigger or a device is wired to, as far as the player knows.
pub fn wiring_words(thing: &Contact, view: &View) -> Option<String> {
    let own = || view.wires.iter().filter(|wire| wire.trigger == thing.id || wire.device == thing.id);
    let is_trigger = own().next()?.trigger == thing.id;
    let mut ends = Vec::from_iter(own().filter(|wire| !wire.is_cut).map(|wire| {
        let name = machine_name(if is_trigger { wire.device } else { wire.trigger }, view);
        name.map_or_else(|| "something unseen".to_owned(), |name| format!("the {name}"))
    }));
    ends.sort();
    ends.dedup();
    let is_overruled = own().all(|wire| wire.is_cut || view.remote(wire.device).is_some());
    Some(match (is_trigger, listed(ends)) {
        (_, ends) if ends.is_empty() => "Its wire is cut.".to_owned(),
        (false, _) if view.remote(thing.id).is_some() => "It answers only to your menu.".to_owned(),
        (true, ends) if is_overruled => format!("You command {ends}."),
        (true, ends) => format!("Wired to {ends}."),
        (false, ends) => format!("Set off by {ends}."),
    })
}
