//! What can be done to a thing in sight, and what a scan tells of it.

use glam::IVec2;

use super::Action;
use super::inventory::item_row;
use crate::render::badges::badge;
use crate::render::{Placement, Sheet, palette};
use crate::sim::{Activity, Allegiance, Command, Contact, Item, Kind, SeatState, Teammate, Usable, View};
use crate::story::action_words::{action_words, variant_words};
use crate::story::body_words::{cover_words, time_left};
use crate::story::naming::{activity_words, giveaway_words, item_name, player_name};
use crate::story::station_words::{description, wiring_words};
use crate::story::target_words::knowledge_words;

/// A scan's note is wrapped to this many characters.
const NOTE_COLUMNS: usize = 72;

pub fn actions(contact: &Contact, view: &View, chosen_cargo: usize, at: IVec2) -> Sheet<Action> {
    let badge = badge(contact, &view.rules);
    let mut sheet = match view.mate(contact.id) {
        Some(mate) => {
            let mut sheet = Sheet::new(player_name(mate.id).to_uppercase(), badge.colour);
            sheet.menu(for_mate(mate, view, chosen_cargo));
            sheet
        }
        None => {
            let mut sheet = Sheet::new(badge.name, badge.colour);
            sheet.menu(for_thing(contact, view));
            sheet
        }
    };
    sheet.content.placement = Placement::At(at);
    sheet
}

fn for_mate(mate: &Teammate, view: &View, chosen_cargo: usize) -> impl Iterator<Item = (String, Action)> {
    let is_near = view.distance_to(mate.body.pos) <= view.rules.tuning.player.reach_cm.tiles();
    let range = if is_near { "" } else { " (too far)" };
    let help = if mate.state == SeatState::Fallen {
        let obstacle = if view.cargo.contains(&Item::Injector) { range } else { " (no injector)" };
        Some((format!("Reboot{obstacle}"), Command::Reboot(mate.id)))
    } else {
        view.cargo.get(chosen_cargo).map(|&item| {
            (
                format!("Give: {}{range}", item_name(item, &view.rules)),
                Command::Give(mate.id, chosen_cargo as u8),
            )
        })
    };
    let help = help.map(|(label, command)| (label, Action::Order(command)));
    help.into_iter().chain([("Scan".to_owned(), Action::Scan(mate.id))])
}

fn for_thing(contact: &Contact, view: &View) -> impl Iterator<Item = (&'static str, Action)> {
    let id = contact.id;
    let attack = match view.lock {
        Some(lock) if lock.target == id => ("Cancel attack", Action::Order(Command::CancelAttack)),
        _ => ("Attack", Action::Order(Command::Attack(id))),
    };
    let is_near = view.is_in_hack_range(contact);
    let hack = match (contact.is_crew(), is_near) {
        (true, true) => "Hack",
        (true, false) => "Hack (too far)",
        (false, true) => "Move in",
        (false, false) => "Move in (too far)",
    };
    let order = match contact.activity {
        Some(Activity::Holding) => Some("Follow me"),
        Some(Activity::Following | Activity::Fighting) => Some("Hold this spot"),
        _ => None,
    };
    let is_ally = contact.allegiance == Some(Allegiance::Allied);
    let commanded = view.wires.iter().find(|wire| {
        let is_its_own = wire.device == id || wire.trigger == id && contact.is_spent;
        is_its_own && view.remote(wire.device).is_some()
    });
    let buttons = [
        view.remote(id)
            .filter(|remote| remote.ready_in_ticks == 0)
            .map(|_| ("Set it off", Action::Actuate(id))),
        commanded.map(|wire| ("Hacked machines", Action::Devices(Some(wire.device)))),
        (view.is_wired(id) && view.usables.contains(&Usable::Terminal(id)))
            .then_some(("Hack", Action::Order(Command::Operate(id)))),
        view.usables
            .iter()
            .find(|usable| usable.thing() == Some(id))
            .and_then(|&usable| verb(usable))
            .map(|verb| (verb, Action::Order(Command::Operate(id)))),
        (contact.kind.can_be_hurt(&view.rules) && !is_ally).then_some(attack),
        order.map(|label| (label, Action::Order(Command::Order(id)))),
        contact
            .activity
            .filter(|_| contact.is_crew() || !contact.is_raised)
            .map(|_| (hack, Action::Order(Command::Hack(id)))),
        view.usables.contains(&Usable::Store(id)).then_some(("Search", Action::Search(id))),
        Some(("Scan", Action::Scan(id))),
        is_ally.then_some(attack),
    ];
    buttons.into_iter().flatten()
}

/// The label for using a thing that has no button of its own.
fn verb(usable: Usable) -> Option<&'static str> {
    Some(match usable {
        Usable::Core(_) => "Drain",
        Usable::LockedStore(_) => "Force",
        Usable::Jammed(_) => "Pick",
        Usable::Barrier(_) => "Clear",
        Usable::Archive(_) => "Download",
        Usable::Way(_) => "Take it",
        _ => return None,
    })
}

pub fn scan(contact: &Contact, view: &View) -> Sheet<Action> {
    let (rules, badge) = (&view.rules, badge(contact, &view.rules));
    let mut sheet = Sheet::new(format!("SCAN · {}", badge.name), badge.colour);
    let note = if contact.is_identified {
        description(contact, view)
    } else {
        Some("Only its shape shows. It takes optics, and light, to tell more.".to_owned())
    };
    for note in note.into_iter().chain(wiring_words(contact, view)) {
        sheet.paragraph(&note, NOTE_COLUMNS, palette::TEXT);
    }
    let activity = match (contact.odds, contact.activity) {
        (Some(odds), _) => format!(". {}", knowledge_words(contact, odds, view)),
        (None, Some(activity)) => format!(", {}", activity_words(activity)),
        (None, None) => String::new(),
    };
    sheet.line(format!("{:.1} m away{activity}", view.distance_to(contact.body.pos)), palette::DIM);
    if let Some(suspicion) = contact.suspicion {
        let why = giveaway_words(suspicion.cause).1;
        sheet.line(
            format!(
                "Threat {}: {why}. It gives chase at {}.",
                suspicion.points, rules.tuning.threat.chase_at
            ),
            palette::YELLOW,
        );
    }
    if let Some(Kind::Droid(kind)) = contact.is_identified.then_some(contact.kind) {
        let cover = cover_words(&rules[kind].cover);
        let as_a_host = match contact.stay_ticks {
            _ if contact.is_raised => "It is a raised wreck, and cannot be worn.".to_owned(),
            Some(ticks) => {
                format!("As a host: class {}; may go {cover}; lasts {}.", rules[kind].class, time_left(ticks))
            }
            None => {
                format!("As a host: may go {cover}; costs {} coherence a minute.", rules[kind].strain_per_min)
            }
        };
        sheet.line(as_a_host, palette::DIM);
        if let Some(action) = &rules[kind].action {
            sheet.line(format!("{}: {}", action.name, action_words(action, rules)), palette::CYAN);
        }
        if let Some(variant) = contact.variant {
            sheet.line(format!("{}: {}", rules[variant].name, variant_words(variant, rules)), palette::CYAN);
        }
    }
    sheet.row();
    let life = contact
        .integrity
        .map(|level| (if contact.allegiance.is_some() { "Chassis" } else { "Integrity" }, level));
    for (name, (left, full)) in life
        .into_iter()
        .chain(contact.firewall().map(|(now, whole)| ("Firewall", (now.into(), whole.into()))))
    {
        sheet.line(name, palette::TEXT).gauge(17, u32::from(left) * 100 / u32::from(full)).text(
            29,
            format!("{left} of {full}"),
            palette::DIM,
        );
    }
    let modules = contact.modules.iter().flatten().map(|&module| Item::Module(module));
    for item in modules.chain(contact.contents.iter().flatten().copied()) {
        item_row(&mut sheet, item, rules);
    }
    let has_insides = match contact.kind {
        Kind::Fixture(kind) => rules[kind].stock.is_some(),
        Kind::Wreck(_) => !contact.id.is_player(),
        _ => true,
    };
    if has_insides && contact.modules.is_none() && contact.contents.is_none() {
        sheet.line("A scanner in range would show what is inside.", palette::DIM);
    }
    sheet.row().menu([("Close", Action::Close)]);
    sheet
}
