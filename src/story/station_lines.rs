//! The log's lines for fields, wires and machines: what happened, and what made it happen.

use super::harm::Harm;
use super::lines::{fill, say};
use super::naming::{contact_name, name_of, player_name, seen_name};
use super::station_words::{field_name, fields_on, listed, machine_name, spilt_name, wire_name};
use super::teletype::Tone;
use crate::math::Vec2;
use crate::rules::{DeviceWork, Effect, FixtureKind, PieceKind, Rules, TICKS_PER_SECOND};
use crate::sim::{Blame, ChoreKind, Event, Happening, Id, Kind, Side, View};

type Said = (Tone, String);

/// What goes on happening, such as a fire's spreading, is told again only after so long.
const TICKS_PER_LASTING_LINE: u32 = 10 * TICKS_PER_SECOND;

/// What the log makes of an event.
enum Telling {
    /// Another line of this tick covers it.
    Covered,
    /// Each time that it happens. The teletype counts the repeats.
    Each(Said),
    /// It happens again at every step for as long as it lasts.
    Lasting(Said),
}

#[derive(Clone, Default)]
pub(super) struct StationLines {
    /// The lasting lines that have lately been told, each with its tick.
    told: Vec<(String, u32)>,
    /// The set pieces that have been named on this station, each with its level and deck.
    pieces: Vec<((u16, u8), PieceKind)>,
}

impl StationLines {
    /// Adds the event's line to `said`, if it has one. Returns false if the event is none of the station's doing.
    pub fn tell(&mut self, event: &Event, view: &View, said: &mut Vec<Said>) -> bool {
        match telling(event, view) {
            None => return false,
            Some(Telling::Covered) => {}
            Some(Telling::Each(line)) => said.push(line),
            Some(Telling::Lasting(line)) => {
                self.told.retain(|&(_, tick)| view.tick < tick + TICKS_PER_LASTING_LINE);
                if self.told.iter().all(|(text, _)| *text != line.1) {
                    self.told.push((line.1.clone(), view.tick));
                    said.push(line);
                }
            }
        }
        true
    }

    /// For a set piece that the player has come to for the first time.
    pub fn introduce_piece(&mut self, view: &View) -> Option<Said> {
        let (kind, place) = (view.piece?, view.place().unwrap_or_default());
        self.pieces.retain(|((level, _), _)| *level == place.0);
        (!self.pieces.contains(&(place, kind))).then(|| {
            self.pieces.push((place, kind));
            say!(Good, "piece", name = view.rules[kind].name, note = view.rules[kind].note)
        })
    }
}

fn telling(event: &Event, view: &View) -> Option<Telling> {
    use Telling::{Covered, Each, Lasting};
    let (rules, is_own) = (&view.rules, event.subject == view.id);
    let name = || if event.subject.is_player() { player_name(event.subject) } else { seen_name(event, view) };
    // A droid's mishap is bad news only if it is the player's.
    let of_droid = |stem: &str, field: &str| {
        let (tone, who) = if is_own { (Tone::Danger, "you") } else { (Tone::Plain, "it") };
        (tone, fill(&format!("{who}_{stem}"), &[("name", &name()), ("field", &field)]))
    };
    Some(match event.what {
        Happening::Spilled { .. } if has_a_told_source(event, view) => Covered,
        Happening::Spilled { field } if rules[field].drags.is_some() => Each(say!(Danger, "breach")),
        Happening::Spilled { .. } => Lasting(say!(Plain, "spilled", name = name())),
        Happening::Caught { .. } => Lasting(say!(Warning, "caught", name = name())),
        Happening::Quenched { field } => {
            let key = if rules[field].attack > 0 { "put_out" } else { "cleared_away" };
            Lasting(say!(Plain, key, name = name(), field = field_name(field, rules)))
        }
        Happening::Conducted => Each(match source_of_shock(view) {
            Some(source) => say!(Warning, "conducted_from", source = source, field = name().to_lowercase()),
            None => say!(Warning, "conducted", field = name().to_lowercase()),
        }),
        Happening::Slipped { field } => {
            let stuns = rules[field].slips.iter().any(|slip| slip.stun_ms.is_some());
            Each(of_droid(if stuns { "slipped" } else { "skidded" }, &field_name(field, rules)))
        }
        Happening::Dragged => Lasting(of_droid("dragged", "")),
        Happening::Shuttered => Each(say!(Plain, "shuttered")),
        Happening::Mopped { field } => {
            let key = if rules[field].attack > 0 { "fights_field" } else { "mops" };
            Lasting(say!(Plain, key, name = name(), field = field_name(field, rules)))
        }
        Happening::Tripped { by } => Lasting(tripping(event, by, view)),
        Happening::Actuated { side, .. } => {
            let Kind::Fixture(kind) = event.kind else { return None };
            actuation(kind, side, rules)?
        }
        Happening::WireCut => Each(cutting(event, view)),
        Happening::TerminalHacked => {
            let wires = view.wires.iter().filter(|wire| wire.trigger == event.subject && !wire.is_cut);
            let mut names = Vec::from_iter(wires.filter_map(|wire| machine_name(wire.device, view)));
            names.sort();
            names.dedup();
            Each(say!(Good, "terminal_hacked", devices = listed(names)))
        }
        Happening::AtChore { kind, has_just_begun: true } if is_own => match kind {
            ChoreKind::Snip => Each(say!(Plain, "snipping")),
            ChoreKind::Hack => Each(say!(Plain, "hacking_terminal")),
            _ => return None,
        },
        Happening::Hit { blame, damage, .. } if matches!(event.kind, Kind::Droid(_)) => {
            match Harm::of(blame, view) {
                Harm::Shock(field) if is_own => {
                    Each(say!(Danger, "you_shocked", field = field_name(field, rules), damage = damage))
                }
                Harm::Shock(field) => Each(of_droid("shocked", &field_name(field, rules))),
                Harm::Breach(_) => Lasting(of_droid("mauled", "")),
                Harm::Blow(Kind::Field(field)) => Lasting(of_droid("bitten", &field_name(field, rules))),
                Harm::Blow(Kind::Fixture(kind)) if rules[kind].device.is_some() && !is_own => {
                    Each(say!(Plain, "device_hits", device = rules[kind].name, name = name()))
                }
                _ => return None,
            }
        }
        Happening::Stunned if !is_own && is_bitten(event.subject, view) => Covered,
        // A field bites several times a second, and each bite wears a module.
        Happening::ModuleDamaged { integrity_pct: 1.., .. } if is_bitten(event.subject, view) => Covered,
        Happening::Destroyed { blame: Some(blame), .. } if !event.subject.is_player() => {
            destruction(event, blame, view)?
        }
        Happening::Exploded { .. } if !event.subject.is_player() => {
            let cause = view.events.iter().find_map(|other| match other.what {
                Happening::Destroyed { blame, .. } if other.subject == event.subject => {
                    station_cause(blame?, view)
                }
                _ => None,
            })?;
            Each(say!(Warning, "set_off", name = name(), cause = cause))
        }
        _ => return None,
    })
}

/// Whether the line for a breakage, a blast, a device or an action already accounts for this spill.
fn has_a_told_source(spill: &Event, view: &View) -> bool {
    let is_here = |at: Vec2| at.cell() == spill.at.cell();
    view.events.iter().any(|other| match other.what {
        Happening::Destroyed { .. } | Happening::Exploded { .. } | Happening::Actuated { .. } => {
            is_here(other.at)
        }
        Happening::Acted { footprint, .. } => is_here(footprint.origin()),
        _ => false,
    })
}

fn is_bitten(id: Id, view: &View) -> bool {
    view.events.iter().any(|event| {
        event.subject == id
            && matches!(event.what, Happening::Hit { blame: Blame { cause: Kind::Field(_), .. }, .. })
    })
}

/// What the player has just seen that can send a shock, as the subject of a sentence.
fn source_of_shock(view: &View) -> Option<String> {
    let rules = &view.rules;
    view.events.iter().find_map(|event| match (event.what, event.kind) {
        (Happening::Destroyed { .. }, Kind::Fixture(kind)) if rules[kind].arcs => {
            Some(format!("The broken {}", rules[kind].name.to_lowercase()))
        }
        (Happening::Actuated { .. }, Kind::Fixture(kind)) => {
            matches!(rules[kind].device.as_ref()?.work, DeviceWork::Arc).then(|| rules[kind].name.to_string())
        }
        (Happening::WireCut, _) => Some("The cut wire".to_owned()),
        (Happening::Spread { .. }, Kind::Card(card)) => Some(rules[card].name.to_string()),
        (Happening::Acted { .. }, kind) => {
            let action = kind.action(rules)?;
            let owner = if event.subject == view.id {
                "Your".to_owned()
            } else {
                format!("{}'s", seen_name(event, view))
            };
            matches!(action.effect, Effect::Shock { .. } | Effect::Bolt { .. })
                .then(|| format!("{owner} {}", action.name.to_lowercase()))
        }
        _ => None,
    })
}

fn tripping(event: &Event, by: Id, view: &View) -> Said {
    let sensor = machine_name(event.subject, view).unwrap_or_else(|| "sensor".to_owned());
    // The device's wind-up is the next event, if the player perceives it.
    let next = view.events.iter().skip_while(|&other| !std::ptr::eq(other, event)).nth(1);
    let device = next
        .filter(|next| matches!((next.what, next.kind), (Happening::WoundUp { .. }, Kind::Fixture(_))))
        .and_then(|next| machine_name(next.subject, view))
        .map_or_else(|| "something unseen".to_owned(), |name| format!("the {name}"));
    if by == view.id {
        return say!(Danger, "you_tripped", sensor = sensor, device = device);
    }
    let whom = match view.contact(by) {
        _ if by.is_player() => player_name(by),
        Some(droid) => format!("the {}", contact_name(droid, &view.rules)),
        None => "something".to_owned(),
    };
    say!(Plain, "it_tripped", whom = whom, sensor = sensor, device = device)
}

fn actuation(kind: FixtureKind, side: Side, rules: &Rules) -> Option<Telling> {
    let (key, field) = match &rules[kind].device.as_ref()?.work {
        DeviceWork::Shoot { .. } => ("device_shoots", String::new()),
        DeviceWork::Gate => ("device_bolts", String::new()),
        DeviceWork::Pour(spill) if rules[rules.field(&spill.field)].drags.is_some() => {
            ("device_opens", String::new())
        }
        DeviceWork::Pour(spill) => ("device_pours", spilt_name(spill, rules)),
        DeviceWork::Crush { .. } => ("device_crushes", String::new()),
        DeviceWork::Wail { .. } => ("device_wails", String::new()),
        DeviceWork::Arc => ("device_arcs", String::new()),
    };
    let does = fill(key, &[("field", &field)]);
    Some(match side {
        Side::Player => {
            Telling::Each(say!(Good, "on_command", name = rules[kind].name.to_lowercase(), does = does))
        }
        _ => Telling::Lasting(say!(Warning, "by_itself", name = rules[kind].name, does = does)),
    })
}

fn cutting(event: &Event, view: &View) -> Said {
    let wire = view.wire(event.subject).map_or_else(|| "a wire".to_owned(), |wire| wire_name(wire, view));
    let burner = fields_on(event.at.cell(), view).find(|&kind| view.rules[kind].cuts_wires);
    let is_blasted = view.events.iter().any(|other| {
        matches!(other.what, Happening::Exploded { radius, .. } if other.at.is_within(radius, event.at))
    });
    match burner {
        _ if is_blasted => say!(Plain, "wire_cut_by", cause = "The blast", wire = wire),
        Some(field) => say!(Plain, "wire_cut_by", cause = view.rules[field].name, wire = wire),
        None => say!(Good, "wire_cut", wire = wire),
    }
}

/// "the fire", if a field or a machine struck. Rules with no fields have no such chains to tell of.
fn station_cause(blame: Blame, view: &View) -> Option<String> {
    let rules = &view.rules;
    let name = name_of(blame.cause, rules).to_lowercase();
    match (Harm::of(blame, view), blame.cause) {
        _ if rules.fields.kinds.is_empty() => None,
        (Harm::Shock(_), _) => Some(format!("a shock through the {name}")),
        (Harm::Breach(_), _) => Some("the breach".to_owned()),
        (_, Kind::Fixture(kind)) if rules[kind].blast.is_some() => Some(format!("the {name}'s blast")),
        (_, Kind::Field(_) | Kind::Fixture(_)) => Some(format!("the {name}")),
        _ => None,
    }
}

fn destruction(event: &Event, blame: Blame, view: &View) -> Option<Telling> {
    let (rules, name, cause) = (&view.rules, seen_name(event, view), station_cause(blame, view));
    Some(match event.kind {
        Kind::Droid(_) => {
            // Every death is counted, but only one in sight shows its cause.
            let cause = cause.filter(|_| view.sees_a_wreck_at(event.at))?;
            let key = if view.is_clearing() { "droid_destroyed_by" } else { "destroyed_by" };
            Telling::Each(say!(Good, key, name = name, cause = cause, count = view.crew_left))
        }
        Kind::Fixture(kind) if rules[kind].blast.is_some() => return None,
        Kind::Fixture(kind) => match &rules[kind].spills {
            Some(spill) => {
                let key = if rules[rules.field(&spill.field)].drags.is_some() { "breached" } else { "burst" };
                let by = cause.map(|cause| format!(" by {cause}")).unwrap_or_default();
                Telling::Each(say!(Warning, key, name = name, by = by, field = spilt_name(spill, rules)))
            }
            None => Telling::Lasting(say!(Plain, "destroyed_by", name = name, cause = cause?)),
        },
        _ => return None,
    })
}
