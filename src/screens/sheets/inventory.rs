//! What the player has: modules and cargo, and the containers that things move to and from.

use super::Action;
use crate::render::badges::suit_colour;
use crate::render::{Sheet, palette, shortened};
use crate::rules::{CardKind, Rules, Skill, Slot, TICKS_PER_SECOND};
use crate::sim::{Command, Happening, Id, Item, Usable, View};
use crate::story::card_words::{suit_name, suit_symbol};
use crate::story::firmware_words::routine_words;
use crate::story::item_words::item_figures;
use crate::story::naming::{contact_name, counted, item_name, power_state};
use crate::story::refusal_words;
use crate::story::voyage_words::{skill_effect, skill_name};

/// The column of a row's first button.
const BUTTONS: i32 = 74;

pub(super) fn item_row<'a>(sheet: &'a mut Sheet<Action>, item: Item, rules: &Rules) -> &'a mut Sheet<Action> {
    let figures = item_figures(item, rules);
    sheet.line(item_name(item, rules), palette::TEXT);
    match item {
        Item::Module(module) => sheet
            .gauge(17, module.integrity_pct(rules).into())
            .text(29, figures, palette::DIM)
            .text(59, format!("{:>2} kg", rules[module.kind].mass_kg), palette::DIM),
        Item::Card(card) => suit_cell(sheet, card, rules).text(29, figures, palette::DIM),
        Item::Cell | Item::Scrap | Item::Injector => sheet.text(29, figures, palette::DIM),
    }
}

pub fn suit_cell<'a, A>(sheet: &'a mut Sheet<A>, card: CardKind, rules: &Rules) -> &'a mut Sheet<A> {
    match rules[card].exploit() {
        Some(exploit) => sheet.text(
            17,
            format!("{} {} {}", suit_symbol(exploit.suit), suit_name(exploit.suit), exploit.strength),
            suit_colour(exploit.suit, rules),
        ),
        None => sheet.text(17, "utility", palette::YELLOW),
    }
}

pub fn modules(view: &View) -> Sheet<Action> {
    let (rules, rig) = (&view.rules, &view.rig);
    let chassis = &rules.build(rig.kind).chassis;
    let mut sheet = Sheet::new("MODULES AND CARGO", palette::CYAN);
    let (draw, supply, mass) = (rig.output.draw_kw, rig.output.supply_kw, rig.modules_mass_kg(rules));
    let (slots, capacity) = (chassis.slots, chassis.capacity_kg);
    let summary = format!(
        "Drawing {draw} of {supply} kW. Mass {mass} of {capacity} kg. {} of {}.",
        rig.modules.len(),
        counted(slots, "slot")
    );
    sheet.line(summary, if draw > supply { palette::YELLOW } else { palette::DIM });
    if let Some(core) = view.core_chassis {
        sheet.line(
            format!("These stay with the host. Your core waits inside it, with {core} chassis."),
            palette::DIM,
        );
    }
    add_refusal(&mut sheet, view);
    for (module, slot) in rig.modules.iter().zip(0..) {
        item_row(&mut sheet, Item::Module(*module), rules).text(
            66,
            format!("{:>5}", power_state(module, rules)),
            palette::DIM,
        );
        if module.slot(rules) != Slot::Brain {
            sheet.button(
                BUTTONS,
                if module.on { "Switch off" } else { "Switch on " },
                Action::Order(Command::Switch(slot)),
            );
            sheet.button(BUTTONS + 13, "Remove", Action::Order(Command::Unequip(slot)));
        }
    }
    sheet.row().line(
        if view.cargo.is_empty() {
            "The cargo is empty. Search wrecks and crates."
        } else {
            "Cargo. Merge uses a spare to mend its twin. Scrap breaks it up for good."
        },
        palette::DIM,
    );
    for (&item, slot) in view.cargo.iter().zip(0..) {
        item_row(&mut sheet, item, rules);
        let verb = match item {
            Item::Cell | Item::Injector => "Use       ",
            Item::Scrap => "Weld      ",
            _ => "Fit       ",
        };
        sheet.button(BUTTONS, verb, Action::Order(Command::Equip(slot)));
        sheet.button(BUTTONS + 13, "Drop  ", Action::Order(Command::Drop(slot)));
        if let Item::Module(module) = item {
            sheet.button(BUTTONS + 22, "Scrap", Action::Order(Command::Scrap(slot)));
            let spares = view.cargo.iter().zip(0..).filter_map(|(other, place)| match other {
                Item::Module(other) if place != slot => Some(other),
                _ => None,
            });
            if rig.modules.iter().chain(spares).any(|twin| module.can_mend(twin, rules)) {
                sheet.button(BUTTONS + 30, "Merge", Action::Order(Command::Merge(slot)));
            }
        }
    }
    add_routines(&mut sheet, view);
    add_skills(&mut sheet, view);
    sheet.row().menu([("Close", Action::Close)]).select_last();
    sheet
}

/// The sheet hides the log, so it says itself why the last button did nothing. The row is always there, so that none moves.
pub(super) fn add_refusal(sheet: &mut Sheet<Action>, view: &View) {
    let refusal = view.events.iter().find_map(|event| match event.what {
        Happening::Refused(refusal, _) => Some(refusal_words(refusal)),
        _ => None,
    });
    sheet.line(refusal.unwrap_or_default(), palette::YELLOW);
}

/// Each trait and piece that changes a rule.
fn add_routines(sheet: &mut Sheet<Action>, view: &View) {
    let (rules, firmware) = (&view.rules, &view.firmware);
    let described = firmware.routines().filter_map(|routine| Some((routine, routine_words(routine, rules)?)));
    for (place, (routine, words)) in described.enumerate() {
        if place == 0 {
            sheet.row();
        }
        let rest_s = firmware.rest_ticks_left(routine).div_ceil(TICKS_PER_SECOND);
        let colour = if rest_s > 0 { palette::DIM } else { palette::CYAN };
        sheet.line(shortened(routine.name(rules), 18), colour).text(19, words, palette::TEXT);
        if rest_s > 0 {
            sheet.text(BUTTONS + 28, format!("in {rest_s} s"), palette::YELLOW);
        }
    }
}

fn add_skills(sheet: &mut Sheet<Action>, view: &View) {
    let (rules, firmware) = (&view.rules, &view.firmware);
    if firmware.traits.is_empty() {
        return;
    }
    let traits: Vec<&str> = firmware.traits.iter().map(|&kind| &*rules[kind].name).collect();
    sheet.row().line(format!("Firmware traits: {}", traits.join(", ")), palette::DIM);
    for skill in Skill::ALL {
        let (level, points) = (firmware.level(skill), firmware.points[skill as usize]);
        sheet
            .line(format!("{} {level}", skill_name(skill)), palette::TEXT)
            .progress(17, (points * 100 / u32::from(rules.firmware.points_per_level)).min(100));
        sheet.text(29, skill_effect(skill, level, rules), palette::DIM);
        if firmware.favours(skill, rules) > 0 {
            sheet.text(BUTTONS, "improves faster", palette::GREEN);
        }
    }
}

/// `None` unless the container is open and in reach.
pub fn store(id: Id, view: &View) -> Option<Sheet<Action>> {
    let contact = view.contact(id).filter(|_| view.usables.contains(&Usable::Store(id)))?;
    let (rules, contents) = (&view.rules, contact.contents.as_ref()?);
    let mut sheet = Sheet::new(contact_name(contact, rules).to_uppercase(), palette::CYAN);
    add_refusal(&mut sheet, view);
    if contents.is_empty() {
        sheet.line("It is empty.", palette::DIM);
    } else if contents.len() > 1 {
        sheet.menu([("Take all", Action::Order(Command::Operate(id)))]);
    }
    for (&item, slot) in contents.iter().zip(0..) {
        item_row(&mut sheet, item, rules).button(66, "Take  ", Action::Order(Command::Take(id, slot)));
    }
    sheet.row().line(
        format!("Your cargo: {} of {}", view.cargo.len(), rules.tuning.player.cargo_slots),
        palette::DIM,
    );
    for (&item, slot) in view.cargo.iter().zip(0..) {
        item_row(&mut sheet, item, rules).button(66, "Put in", Action::Order(Command::Put(id, slot)));
    }
    sheet.row().menu([("Close", Action::Close)]);
    if contents.is_empty() {
        sheet.select_last();
    }
    Some(sheet)
}
