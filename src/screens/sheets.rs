//! The sheets that open over a run.

use std::path::Path;

use glam::IVec2;

use crate::render::naming::{badge, doing, name_of, note_on, power_state};
use crate::render::{Sheet, Stage, palette};
use crate::replay::clock;
use crate::rules::{Delivery, Part, Rules, Slot};
use crate::sim::{Command, Contact, Id, Module, Outcome, View};

/// What a button on one of these sheets does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Close,
    Order(Command),
    Scan(Id),
    Help,
    ToggleFlow,
    WatchReplay,
    PlayAgain,
    ToTitle,
    Quit,
}

pub fn actions(contact: &Contact, view: &View, at: IVec2) -> Sheet<Action> {
    let badge = badge(contact, &view.rules);
    let attack = match view.lock {
        Some(lock) if lock.target == contact.id => ("Cancel attack", Action::Order(Command::CancelAttack)),
        _ => ("Attack", Action::Order(Command::Attack(contact.id))),
    };
    let mut sheet = Sheet::new(badge.name, badge.colour);
    sheet.menu(
        contact.kind.can_be_hurt().then_some(attack).into_iter().chain([("Scan", Action::Scan(contact.id))]),
    );
    sheet.face.anchor = Some(at);
    sheet
}

pub fn scan(contact: &Contact, view: &View) -> Sheet<Action> {
    let (rules, badge) = (&view.rules, badge(contact, &view.rules));
    let mut sheet = Sheet::new(format!("SCAN · {}", badge.name), badge.colour);
    if let Some(note) = note_on(contact.kind, rules) {
        sheet.line(note, palette::TEXT);
    }
    let activity = contact.activity.map_or_else(String::new, |activity| format!(", {}", doing(activity)));
    sheet.line(format!("{:.1} m away{activity}", view.distance_to(contact.body.pos)), palette::DIM).row();
    if contact.kind.can_be_hurt() {
        let (left, full) = (u32::from(contact.integrity), u32::from(contact.full_integrity));
        let name = if contact.allegiance.is_some() { "Chassis" } else { "Integrity" };
        sheet.line(name, palette::TEXT).gauge(17, left * 100 / full).text(
            29,
            format!("{left} of {full}"),
            palette::DIM,
        );
    }
    for module in &contact.modules {
        module_row(&mut sheet, module, rules);
    }
    sheet.row().menu([("Close", Action::Close)]);
    sheet
}

fn module_row<'a>(sheet: &'a mut Sheet<Action>, module: &Module, rules: &Rules) -> &'a mut Sheet<Action> {
    let spec = &rules[module.kind];
    let figures = match &spec.part {
        Part::Generator { supply_kw } => format!("gives {supply_kw} kW"),
        Part::Brain => "thinks, and aims".to_owned(),
        Part::Drive(drive) => format!("{:.1} m/s", f32::from(drive.forward_cm_s.0) / 100.0),
        Part::Weapon(weapon) => {
            let how = if matches!(weapon.delivery, Delivery::Contact { .. }) { " contact" } else { "" };
            format!("{}{how} every {:.1} s", weapon.attack, f32::from(weapon.reload_ms.0) / 1000.0)
        }
        Part::SelfRepair { .. } => format!("mends to {}%", rules.tuning.modules.repair_limit_pct.0),
    };
    sheet.line(&*spec.name, palette::TEXT).gauge(17, module.integrity_pct(rules).into()).text(
        29,
        figures,
        palette::DIM,
    )
}

pub fn modules(view: &View) -> Sheet<Action> {
    let (rules, rig) = (&view.rules, &view.rig);
    let chassis = &rules.build(rig.kind).chassis;
    let mut sheet = Sheet::new("MODULES AND CARGO", palette::CYAN);
    let (draw, supply, mass) = (rig.output.draw_kw, rig.output.supply_kw, rig.modules_mass_kg(rules));
    let (slots, capacity) = (chassis.slots, chassis.capacity_kg);
    let summary = format!(
        "Drawing {draw} of {supply} kW. Mass {mass} of {capacity} kg. {} of {slots} slots.",
        rig.modules.len()
    );
    sheet.line(summary, if draw > supply { palette::YELLOW } else { palette::DIM }).row();
    let weight = |module: &Module| format!("{:>2} kg", rules[module.kind].mass_kg);
    for (module, slot) in rig.modules.iter().zip(0..) {
        module_row(&mut sheet, module, rules).text(53, weight(module), palette::DIM);
        sheet.text(60, format!("{:>5}", power_state(module, rules)), palette::DIM);
        if module.slot(rules) != Slot::Brain {
            sheet.button(
                67,
                if module.on { "Switch off" } else { "Switch on " },
                Action::Order(Command::Switch(slot)),
            );
            sheet.button(80, "Remove", Action::Order(Command::Unequip(slot)));
        }
    }
    sheet.row().line(
        if view.cargo.is_empty() { "The cargo is empty. Strip wrecks with F." } else { "Cargo" },
        palette::DIM,
    );
    for (module, slot) in view.cargo.iter().zip(0..) {
        module_row(&mut sheet, module, rules).text(53, weight(module), palette::DIM);
        sheet.button(67, "Fit       ", Action::Order(Command::Equip(slot)));
        sheet.button(80, "Drop  ", Action::Order(Command::Drop(slot)));
    }
    sheet.row().menu([("Close", Action::Close)]);
    sheet
}

pub fn pause(always_flows: bool) -> Sheet<Action> {
    let mut sheet = Sheet::new("MENU", palette::CYAN);
    sheet.menu([
        ("Resume", Action::Close),
        ("Help", Action::Help),
        (if always_flows { "Time flows: always" } else { "Time flows: as you act" }, Action::ToggleFlow),
        ("Leave the run", Action::ToTitle),
        ("Quit", Action::Quit),
    ]);
    sheet
}

/// The head of the sheet that ends a run or a replay.
pub fn result(stage: &Stage) -> Sheet<Action> {
    let (view, stats) = (&stage.view, stage.view.stats);
    let (title, colour) = match view.outcome {
        Outcome::Won => ("THE DECK IS YOURS", palette::GREEN),
        Outcome::Lost => ("CORE DESTROYED", palette::RED),
        Outcome::Playing => ("THE RECORDING ENDS HERE", palette::CYAN),
    };
    let mut sheet = Sheet::new(title, colour);
    if let Some(killer) = stage.last_blow.filter(|_| view.outcome == Outcome::Lost) {
        sheet
            .line(
                format!("The last blow came from a {}.", name_of(killer, &view.rules).to_lowercase()),
                palette::TEXT,
            )
            .row();
    }
    let rows = [
        ("Station", stage.narrator.station.clone()),
        ("Seed", stage.setup.seed.chars().take(40).collect()),
        ("Game time", clock(view.tick)),
        ("Droids destroyed", format!("{} of {}", view.crew_at_start - view.crew_left, view.crew_at_start)),
        ("Shots fired", stats.shots_fired.to_string()),
        ("Damage taken", stats.damage_taken.to_string()),
    ];
    for (name, value) in rows {
        sheet.line(name, palette::DIM).text(19, value, palette::TEXT);
    }
    sheet.row();
    sheet
}

/// `saved` is where the replay is, or why it is not there.
pub fn end_of_run(stage: &Stage, saved: Result<&Path, &str>) -> Sheet<Action> {
    const COLUMNS: usize = 72;
    let mut sheet = result(stage);
    match saved {
        Ok(path) => sheet.line("The replay is saved as", palette::DIM).paragraph(
            &path.display().to_string(),
            COLUMNS,
            palette::TEXT,
        ),
        Err(why) => sheet.paragraph(&format!("The replay is not saved yet: {why}"), COLUMNS, palette::YELLOW),
    };
    sheet.row().menu([
        ("Watch the replay", Action::WatchReplay),
        ("Play again", Action::PlayAgain),
        ("Title screen", Action::ToTitle),
        ("Quit", Action::Quit),
    ]);
    sheet
}
