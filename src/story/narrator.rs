//! Puts what a player perceives into lines for the log.

use super::card_words::exchange_words;
use super::harm::Harm;
use super::lines::{fill, say};
use super::naming::{
    concern_words, counted, exposure_words, giveaway_words, item_name, name_of, seen_name, side_name,
    skirmish_name, strain_words, with_article,
};
use super::refusals::refusal_key;
use super::station_lines::StationLines;
use super::teletype::{Line, Tone};
use super::voyage_words::station_title;
use super::{body_lines, climax_words, company_lines, firmware_lines, route_lines, tale, voyage_lines};
use crate::rules::{Rules, Slot, TICKS_PER_SECOND, Tactic, TerminalOrder, Utility};
use crate::sim::{
    DuelResult, Event, Giveaway, Happening, HostExit, Id, Kind, LockEnd, Module, Opener, Outcome, Setup,
    Stay, View, VoyageStatus,
};

/// The log mentions a module once it has less than this left.
const WORRYING_PCT: u8 = 60;
/// A droid that hears the player again within this long gets no second line.
const TICKS_PER_NOISE_LINE: u32 = 30 * TICKS_PER_SECOND;

#[derive(Clone)]
pub struct Narrator {
    seed: u64,
    /// The name of the station that the player is on.
    pub station: String,
    lines_sent: u32,
    /// These three are of the last tick, so that each warning is given once.
    was_coherence_low: bool,
    was_starving: bool,
    last_stay: Option<Stay>,
    /// The droids that stay put and have lately heard the player, each with the tick.
    listeners: Vec<(Id, u32)>,
    reader: tale::Reader,
    station_lines: StationLines,
}

impl Narrator {
    pub fn new(setup: &Setup, rules: &Rules) -> Self {
        let seed = setup.seed_value(rules);
        Self {
            seed,
            station: skirmish_name(seed as u32),
            lines_sent: 0,
            was_coherence_low: false,
            was_starving: false,
            last_stay: None,
            listeners: Vec::new(),
            reader: tale::Reader::default(),
            station_lines: StationLines::default(),
        }
    }

    /// Call once for each tick's view.
    pub fn narrate(&mut self, view: &View) -> Vec<Line> {
        if let Some(status) = view.voyage.as_ref().filter(|_| self.lines_sent == 0 || !view.events.is_empty())
        {
            self.station = station_title(status, &view.rules);
        }
        let mut said = if view.tick == 0 { self.opening(view) } else { Vec::new() };
        for event in &view.events {
            if self.station_lines.tell(event, view, &mut said) || self.is_repeated_noise(event, view) {
                continue;
            }
            said.extend(match event.subject {
                id if id == view.id => {
                    line_about_player(event, view).or_else(|| company_lines::line_for(event, view))
                }
                id if id.is_player() => company_lines::line_for(event, view),
                _ => line_about_other(event, view),
            });
            said.extend(voyage_lines::lines_for(event, view));
            said.extend(route_lines::line_for(event, view));
            if matches!(event.what, Happening::Ended(..)) {
                said.extend(tale::ending(view).into_iter().flatten().map(told));
            }
            said.extend(body_lines::line_for(event, view));
            said.extend(firmware_lines::line_for(event, view));
            said.extend(climax_words::line_for(event, view));
            if needs_repair_hint(event, view) {
                said.push(say!(Warning, "repair_hint"));
            }
        }

        said.extend(self.station_lines.introduce_piece(view));
        said.extend(self.reader.read(view).into_iter().flatten().map(|line| told(line)));
        said.extend(body_lines::clock_warning(self.last_stay, view));
        self.last_stay = view.stay;
        // A clock has warnings of its own.
        let is_coherence_low =
            view.rules.tuning.ladder.is_none() && view.coherence < view.rules.tuning.coherence.phantoms_below;
        if is_coherence_low
            && !self.was_coherence_low
            && let Some(strain) = view.strain
        {
            said.push(say!(Warning, "coherence_low", cause = strain_words(strain)));
        }
        self.was_coherence_low = is_coherence_low;
        let is_starving = view.rig.charge == 0;
        if is_starving && !self.was_starving {
            said.push(say!(Danger, "starving"));
        }
        self.was_starving = is_starving;
        said.into_iter().map(|said| self.line(said, view)).collect()
    }

    /// The first lines of a run.
    fn opening(&self, view: &View) -> Vec<(Tone, String)> {
        if is_tutorial(view) {
            return vec![say!(Plain, "tutorial", station = self.station), say!(Plain, "tutorial_hint")];
        }
        let key = if !view.is_clearing() {
            "arrival_scenario"
        } else if view.crew_left > 0 {
            "arrival"
        } else {
            "arrival_empty"
        };
        let mut said = match &view.voyage {
            Some(status) => voyage_lines::opening(status, view),
            None => {
                vec![say!(Plain, key, station = self.station, droids = counted(view.crew_left, "droid"))]
            }
        };
        said.push(say!(Plain, "arrival_hint"));
        said.splice(..0, tale::opening(view).into_iter().map(told));
        said
    }

    /// Numbers the next line of the log, and garbles it as much as the player's brain is damaged.
    pub(super) fn line(&mut self, (tone, text): (Tone, String), view: &View) -> Line {
        self.lines_sent += 1;
        Line::new(text, tone, view.tick, view.rig.brain_pct(&view.rules), (self.seed, self.lines_sent))
    }

    /// A droid that does not search forgets a noise at once, and so is drawn by each one.
    fn is_repeated_noise(&mut self, event: &Event, view: &View) -> bool {
        if event.what != (Happening::Drawn { intruder: view.id }) || goes_to_look(event.kind, view) {
            return false;
        }
        self.listeners.retain(|&(_, tick)| view.tick < tick + TICKS_PER_NOISE_LINE);
        if let Some((_, tick)) = self.listeners.iter_mut().find(|(id, _)| *id == event.subject) {
            *tick = view.tick;
            return true;
        }
        self.listeners.push((event.subject, view.tick));
        false
    }
}

fn told(line: &str) -> (Tone, String) {
    (Tone::Tale, line.to_owned())
}

fn goes_to_look(kind: Kind, view: &View) -> bool {
    let Kind::Droid(kind) = kind else { return false };
    !matches!(view.rules[kind].roused.tactic, Tactic::Crush | Tactic::Lash)
}

fn is_tutorial(view: &View) -> bool {
    view.voyage.as_ref().is_some_and(VoyageStatus::is_tutorial)
}

fn needs_repair_hint(event: &Event, view: &View) -> bool {
    let is_idle_repairer = |module: &Module| module.slot(&view.rules) == Slot::SelfRepair && !module.on;
    event.subject == view.id
        && matches!(event.what, Happening::ModuleDamaged { integrity_pct: 0, .. })
        && !view.rig.is_destroyed()
        && view.rig.modules.iter().any(is_idle_repairer)
}

fn line_about_player(event: &Event, view: &View) -> Option<(Tone, String)> {
    let rules = &view.rules;
    Some(match event.what {
        Happening::Hit { blame, towards, damage } => {
            let side = side_name(towards - view.body.heading);
            say!(Danger, "hit", side = side, name = Harm::of(blame, view).name(rules), damage = damage)
        }
        Happening::ModuleDamaged { module, integrity_pct: 0 } => {
            say!(Danger, "module_dead", name = rules[module].name)
        }
        Happening::ModuleDamaged { module, integrity_pct } if integrity_pct < WORRYING_PCT => {
            say!(Warning, "module_low", name = rules[module].name, percent = integrity_pct)
        }
        Happening::Locked { target } => say!(Plain, "locked", name = name_of(target, rules)),
        Happening::LockEnded(LockEnd::Lost) => say!(Plain, "lock_lost"),
        Happening::LockEnded(LockEnd::Cancelled) => say!(Plain, "lock_cancelled"),
        Happening::LockEnded(LockEnd::Unarmed) => say!(Warning, "lock_unarmed"),
        Happening::Switched { module, on: true } => say!(Plain, "switched_on", name = rules[module].name),
        Happening::Switched { module, on: false } => say!(Plain, "switched_off", name = rules[module].name),
        Happening::Armed { weapon } => say!(Plain, "armed", name = rules[weapon].name),
        Happening::Unequipped { module } => say!(Plain, "unequipped", name = rules[module].name),
        Happening::Equipped { module } => say!(Good, "equipped", name = rules[module].name),
        Happening::Dropped(item) => say!(Plain, "dropped", name = item_name(item, rules)),
        Happening::Stored(item) => say!(Plain, "stored", name = item_name(item, rules)),
        Happening::Took(item) => say!(Good, "took", name = item_name(item, rules)),
        Happening::Charged { kj: kj @ 1.. } => say!(Good, "charged", amount = kj),
        Happening::Stunned => say!(Danger, "stunned"),
        Happening::PhantomFaded => say!(Warning, "phantom"),
        Happening::LinkOpened { with, by_player: true, .. } => {
            say!(Plain, "link_opened", name = rules[with].name)
        }
        Happening::LinkOpened { with, by_player: false, .. } => {
            say!(Danger, "link_forced", name = rules[with].name)
        }
        Happening::CardsMet(exchange) => (Tone::Plain, exchange_words(&exchange, rules)),
        Happening::DuelEnded { with, result, is_silenced, .. } => match result {
            DuelResult::Won => say!(Good, "duel_won", name = rules[with].name),
            DuelResult::Lost => say!(Danger, "duel_lost", name = rules[with].name),
            DuelResult::Dropped if is_silenced => say!(Plain, "duel_hushed", name = rules[with].name),
            DuelResult::Dropped => say!(Warning, "duel_dropped", name = rules[with].name),
            DuelResult::Broken if climax_words::is_a_won_phase(event.what, view) => {
                say!(Good, "phase_won", name = rules[with].name)
            }
            DuelResult::Broken => say!(Warning, "duel_broken"),
        },
        Happening::TookHost { host, .. } => say!(
            Good,
            if view.rig.output.spoofer.is_some() { "took_host" } else { "took_host_bare" },
            name = with_article(&rules[host].name)
        ),
        Happening::LeftHost { host, how, .. } => match how {
            HostExit::AtWill => say!(Plain, "left_host", name = rules[host].name),
            HostExit::ThrownClear => say!(Danger, "thrown_clear", name = rules[host].name),
            HostExit::BurntOut => say!(Danger, "burnt_out", name = rules[host].name),
            HostExit::Ejected => say!(Danger, "ejected", name = rules[host].name),
        },
        Happening::Deployed { card } => match rules[card].utility()? {
            Utility::Order(TerminalOrder::Map) => say!(Good, "order_map"),
            Utility::Order(TerminalOrder::OpenDoors) => say!(Good, "order_doors"),
            Utility::Order(TerminalOrder::KillLamps { .. }) => say!(Good, "order_lamps"),
            Utility::Order(TerminalOrder::LowerAlert { .. }) => say!(Good, "order_alert"),
            _ => say!(Plain, "deployed", name = rules[card].name),
        },
        Happening::Repaired { module } => say!(Good, "repaired", name = rules[module].name),
        Happening::ChargeSpent => say!(Warning, "charge_spent"),
        Happening::Refused(refusal, _) => say!(Warning, refusal_key(refusal)),
        _ => return None,
    })
}

fn line_about_other(event: &Event, view: &View) -> Option<(Tone, String)> {
    let contact = view.contact(event.subject);
    let name = seen_name(event, view);
    let is_counting = view.is_clearing();
    let explodes = matches!(event.kind, Kind::Fixture(kind) if view.rules[kind].blast.is_some());
    Some(match event.what {
        Happening::GaveChase { intruder, why } if intruder == view.id => {
            let exposure = contact
                .and_then(|contact| contact.suspicion?.exposure)
                .filter(|_| !matches!(why, Giveaway::Hurt | Giveaway::Hacked));
            let how =
                exposure.map_or_else(String::new, |exposure| format!(" ({})", exposure_words(exposure)));
            say!(Warning, "gave_chase", name = name, why = giveaway_words(why).1, how = how)
        }
        Happening::Drawn { intruder } if intruder == view.id => {
            say!(Warning, if goes_to_look(event.kind, view) { "drawn" } else { "listens" }, name = name)
        }
        Happening::Fooled { intruder } if intruder == view.id => say!(Plain, "fooled", name = name),
        Happening::FoundWreck => say!(Warning, "found_wreck", name = name),
        Happening::AlertChanged { level, cause, rose } => {
            let measures = &view.rules.tuning.alert.levels[usize::from(level)];
            let measure = if measures.locks_doors {
                "alert_doors"
            } else if measures.reinforces {
                "alert_lifts"
            } else if measures.check_cm.0 > 0 {
                "alert_checks"
            } else {
                "alert_patrols"
            };
            if rose {
                say!(
                    Danger,
                    "alert_up",
                    level = level + 1,
                    cause = concern_words(cause),
                    measure = fill(measure, &[])
                )
            } else {
                say!(Good, "alert_down", level = level + 1, name = measures.name)
            }
        }
        Happening::Reinforced => say!(Danger, "reinforced", name = with_article(&name)),
        Happening::Stunned => say!(Plain, "other_stunned", name = name),
        Happening::Recruited => say!(
            Good,
            if is_counting { "recruited_of" } else { "recruited" },
            name = name,
            count = view.crew_left
        ),
        Happening::Ordered { holds } => say!(Plain, if holds { "holds" } else { "follows" }, name = name),
        Happening::Unlocked(Opener::Torch) => say!(Good, "cut_open", name = name),
        Happening::Unlocked(_) => say!(Good, "unlocked", name = name),
        Happening::Drained => say!(Warning, "drained"),
        Happening::LostTrack { intruder } if intruder == view.id => say!(Plain, "lost_track", name = name),
        Happening::Missed { victim } if victim == view.id => say!(Warning, "missed", name = name),
        Happening::TurnedHostile => say!(Warning, "turned_hostile", name = name),
        Happening::RaisedAlarm if matches!(event.kind, Kind::Structure(_)) => say!(Danger, "door_alarm"),
        Happening::RaisedAlarm => say!(Danger, "alarm", name = name),
        Happening::ModuleDamaged { module, integrity_pct: 0 } => {
            say!(Good, "enemy_module_dead", owner = name, name = view.rules[module].name.to_lowercase())
        }
        Happening::Destroyed { .. } if matches!(event.kind, Kind::Droid(_)) => {
            let key = match view.sees_a_wreck_at(event.at) {
                _ if is_counting => "droid_destroyed",
                true => "thing_destroyed",
                false => "destroyed_unseen",
            };
            say!(Good, key, name = name, count = view.crew_left)
        }
        // A bomb gets one line for its explosion, and none for each tile that it breaks.
        Happening::Destroyed { .. } if is_bombed(event, view) => return None,
        Happening::Destroyed { .. } if !explodes => say!(Plain, "thing_destroyed", name = name),
        Happening::Exploded { .. } => say!(Warning, "exploded", name = name),
        Happening::LastFewRevealed => say!(Good, "last_few", count = view.crew_left),
        Happening::Ended(Outcome::Won, _) if is_tutorial(view) => say!(Good, "won_tutorial"),
        Happening::Ended(Outcome::Won, _) if view.voyage.is_none() && !is_counting => {
            say!(Good, "won_scenario")
        }
        Happening::Ended(Outcome::Won, _) => {
            say!(Good, if view.voyage.is_some() { "won_run" } else { "won" })
        }
        Happening::Ended(Outcome::Lost, _) => say!(Danger, "lost"),
        _ => return None,
    })
}

fn is_bombed(event: &Event, view: &View) -> bool {
    matches!(event.kind, Kind::Structure(_))
        && view
            .events
            .iter()
            .any(|other| matches!((other.kind, other.what), (Kind::Card(_), Happening::Exploded { .. })))
}
