//! The prompt at the foot of the panorama, which says what the keys would do now.

use super::company;
use crate::render::Painter;
use crate::render::paint::{Align, Rect, palette};
use crate::rules::{CardKind, Effect, Exercise};
use crate::sim::{Chore, ChoreKind, Id, Kind, Phase, Refusal, Usable, View, Wire};
use crate::story::body_words::seconds_left;
use crate::story::card_words::full_description;
use crate::story::naming::contact_name;
use crate::story::station_words::{field_name, pool_on, wire_name};
use crate::story::target_words::{firewall_words, link_refusal_words, readiness_words};
use crate::story::voyage_words::{deck_name, up_or_down};
use crate::story::{Story, refusal_words};

/// Says what the armed card, or else the Use key, would do.
pub fn draw(
    painter: &mut Painter<'_>,
    story: &Story,
    armed: Option<CardKind>,
    pointed_at: Option<Id>,
) -> Option<Rect> {
    let view = &story.view;
    if let Some(chore) = view.chore {
        return Some(progress(painter, chore));
    }
    let text = match (&view.duel, armed) {
        (Some(duel), _) if duel.board.phase == Phase::Choosing => {
            let warning = if view.incoming().is_some() { "AN ATTACK IS COMING   " } else { "" };
            format!("{warning}{{cards}} play a card   {{leave}} pull out")
        }
        (Some(_), _) => return None,
        (None, Some(card)) => {
            format!("{}  {{fire}} play  {{actions}} put back", full_description(card, &view.rules))
        }
        (None, None) if story.duel().is_some() => "Move, or wait with {wait}, to go on".to_owned(),
        (None, None) if story.device_at_hand().is_some() => "{use} the terminal's machines".to_owned(),
        (None, None) => use_words(story.usable(pointed_at)?, view),
    };
    let area = painter.layout.panorama;
    let layout = painter.layout;
    let line = (painter.hints.spell(&text), layout.small(palette::TEXT).aligned(Align::Centre));
    Some(painter.plate(area.centre().with_y(area.bottom() - layout.px(38)), &[line]))
}

/// Says why a command did nothing, in a plate whose foot is at the row `bottom`.
pub fn refusal(painter: &mut Painter<'_>, bottom: i32, refusal: Refusal) -> Rect {
    let layout = painter.layout;
    let line = (refusal_words(refusal), layout.small(palette::YELLOW).aligned(Align::Centre));
    painter.plate(layout.panorama.centre().with_y(bottom - layout.px(30)), &[line])
}

fn progress(painter: &mut Painter<'_>, chore: Chore) -> Rect {
    let area = painter.layout.panorama;
    let layout = painter.layout;
    let doing = match chore.kind {
        ChoreKind::Force => "Forcing",
        ChoreKind::Cut | ChoreKind::Snip => "Cutting",
        ChoreKind::Hack => "Hacking",
        ChoreKind::Clear => "Clearing",
        ChoreKind::Pick => "Picking",
        ChoreKind::Download => "Downloading",
        ChoreKind::Ride => "Leaving the deck",
    };
    let line = (format!("{doing}: moving breaks it off"), layout.small(palette::TEXT).aligned(Align::Centre));
    let plate = painter.plate(area.centre().with_y(area.bottom() - layout.px(38)), &[line]);
    let bar = Rect { y: plate.y - layout.px(16), height: layout.px(12), ..plate };
    painter.canvas.gauge(bar, 20, (chore.ticks_done.into(), chore.ticks.into()), palette::CYAN);
    Rect::spanning(plate.x, bar.y, plate.right(), plate.bottom())
}

fn use_words(usable: Usable, view: &View) -> String {
    let name = |id| {
        view.contact(id).map_or_else(
            || "it".to_owned(),
            |contact| format!("the {}", contact_name(contact, &view.rules).to_lowercase()),
        )
    };
    match usable {
        Usable::Droid(id) => match view.contact(id).map(|droid| (droid, droid.odds)) {
            Some((droid, _)) if droid.blocks_link => format!("{} {}", name(id), link_refusal_words(droid)),
            Some((_, Some(odds))) if odds.falls => format!("{{use}} take {}, with no duel", name(id)),
            Some((_, Some(odds))) => {
                format!("{{use}} hack {}: {}, {}", name(id), firewall_words(odds), readiness_words(odds))
            }
            _ => format!("{{use}} hack {}", name(id)),
        },
        Usable::Vacant(id) => format!("{{use}} move back into {}", name(id)),
        Usable::Fallen(id) => company::reboot_words(id, view),
        Usable::Door(_) => "{use} open the door".to_owned(),
        Usable::Store(id) if view.contact(id).is_some_and(|store| store.kind == Kind::Wreck(None)) => {
            format!("{{use}} pick up {}", name(id))
        }
        Usable::Store(id) => format!("{{use}} search {}", name(id)),
        Usable::Core(id) => match (&view.voyage, view.contact(id).map(|core| core.kind)) {
            (_, Some(kind)) if kind == Kind::Fixture(view.rules.finale_core()) => {
                "{use} drain the command core"
            }
            (Some(_), _) => "{use} drain the core: Charge for you, then darkness and a countdown to meltdown",
            (None, _) => "{use} drain the core: Charge for you, darkness and a higher alert",
        }
        .to_owned(),
        Usable::ClassDoor(door) => {
            let class = view.chart[door].map_or(0, |door| door.class);
            let effect = view.rig.ready_action(&view.rules).map(|action| action.effect);
            let can_cut = matches!(effect, Some(Effect::Tend { cuts_class, .. }) if cuts_class >= class);
            let cut = if can_cut { "{act} cut it, or " } else { "" };
            let Chore { kind, ticks, .. } = view.forcing_of(door);
            let noise = if kind == ChoreKind::Force { "with the alarm ringing" } else { "quietly" };
            format!("This door needs class {class}. {cut}{{use}} force it: {}, {noise}", seconds_left(ticks))
        }
        Usable::WeldedDoor(_) => "{use} force the weld, loudly".to_owned(),
        Usable::Jammed(id) => {
            format!("{{use}} pick a pin: {} to go", view.contact(id).map_or(0, |vault| vault.pins))
        }
        Usable::Barrier(id) => format!("{{use}} clear {}", name(id)),
        Usable::Archive(_) => "{use} download the archive".to_owned(),
        Usable::Pad(_) if view.exercise() == Some(Exercise::Warp) => "{use} warp out".to_owned(),
        Usable::Pad(_) if view.vote.is_some() => {
            "Waiting for the others to vote. {use} change your vote".to_owned()
        }
        Usable::Pad(_) if view.voyage.as_ref().is_some_and(|status| status.is_met) => {
            "{use} warp to the next station".to_owned()
        }
        Usable::Pad(_) => "Warp pad: come back here once the objective is met".to_owned(),
        Usable::Way(id) => {
            let to = view.contact(id).and_then(|way| way.leads_to).zip(view.voyage.as_ref());
            let to = to.map(|(deck, status)| {
                format!(" {} to {}", up_or_down(status, deck), deck_name(status, deck, &view.rules))
            });
            format!("{{use}} take {}{}", name(id), to.unwrap_or_default())
        }
        Usable::LockedDoor(_) | Usable::LockedStore(_) => {
            "Locked: play a Key card, or {use} force it, loudly".to_owned()
        }
        Usable::Wire(id) => {
            view.wire(id).map_or_else(|| "{use} cut the wire".to_owned(), |wire| cut_words(wire, view))
        }
        Usable::Terminal(id) if view.is_wired(id) => {
            "{use} hack the terminal, to command what is wired to it. A terminal card or a Key is quicker"
                .to_owned()
        }
        Usable::Terminal(_) => "Terminal: play a terminal card, or a Key, to hack it".to_owned(),
    }
}

/// A wire is cut at its nearest tile.
fn cut_words(wire: &Wire, view: &View) -> String {
    let nearest = wire.path.iter().min_by_key(|cell| view.distance_to(cell.centre()));
    let pool = nearest.and_then(|&cell| pool_on(cell, view));
    let shock = pool.map(|pool| format!(": it will shock all in the {}", field_name(pool, &view.rules)));
    format!("{{use}} cut {}{}", wire_name(wire, view), shock.unwrap_or_default())
}
