//! The player's own body, and what they carry and can reach.

use serde::Serialize;

use super::items::{Card, Item, Part};
use super::{Detail, is_false};
use crate::math::Fx;
use crate::rules::{Area, Name, TICKS_PER_SECOND};
use crate::sim::{ChoreKind, Giveaway, Hand, Id, Strain, Usable, View, centimetres};
use crate::story::station_words::fields_on;

#[derive(Serialize)]
pub struct You {
    kind: Name,
    in_host: bool,
    class: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<Name>,
    /// What is left of the host's clock, at the usual pace.
    clock_ticks: Option<u32>,
    action: Option<Action>,
    #[serde(skip_serializing_if = "Option::is_none")]
    static_ticks: Option<u16>,
    #[serde(skip_serializing_if = "is_false")]
    hidden: bool,
    x_cm: i64,
    y_cm: i64,
    heading_deg: u16,
    chassis: u16,
    chassis_max: u16,
    charge_kj: u32,
    coherence: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    strain: Option<&'static str>,
    giveaway: Option<Giveaway>,
    hunted: bool,
    area: &'static str,
    lit: bool,
    #[serde(skip_serializing_if = "is_false")]
    stunned: bool,
    #[serde(skip_serializing_if = "is_false")]
    shut_out: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    in_fields: Vec<Name>,
    spare_kw: i32,
    drive: Drive,
    modules: Vec<Part>,
    weapon: Option<u8>,
    lock: Option<Lock>,
    cargo: Vec<Item>,
    hand: Vec<Card>,
    /// What the next duel would start with, and the most.
    firewall: [u8; 2],
    reach: Vec<InReach>,
    chore: Option<Chore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plating_hits: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rapid_ticks: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    haste_ticks: Option<u32>,
    #[serde(flatten)]
    sheets: Option<Sheets>,
}

#[derive(Serialize)]
struct Action {
    kind: Name,
    range_cm: u16,
    recharge_ticks: u16,
}

/// Top speeds, at a walk.
#[derive(Serialize)]
struct Drive {
    forward_cm_s: i64,
    back_cm_s: i64,
    side_cm_s: i64,
    turn_deg_s: i64,
    turns_in_place: bool,
}

#[derive(Serialize)]
struct Lock {
    id: Id,
    has_shot: bool,
}

#[derive(Serialize)]
struct InReach {
    what: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<[i32; 2]>,
}

#[derive(Serialize)]
struct Chore {
    kind: ChoreKind,
    ticks_left: u16,
}

/// What changes seldom, or takes a sheet to see.
#[derive(Serialize)]
struct Sheets {
    radius_cm: i64,
    charge_max_kj: u16,
    core_chassis: Option<u16>,
    mass_kg: u16,
    mass_max_kg: u16,
    modules_max: u8,
    cargo_max: u8,
    may_go: Vec<&'static str>,
    checked_within_cm: i64,
    cards: Vec<Card>,
    resting: Vec<Card>,
    traits: Vec<Name>,
    skills: Skills,
}

#[derive(Serialize)]
struct Skills {
    gunnery: u8,
    hacking: u8,
    stealth: u8,
    tinkering: u8,
}

impl You {
    pub fn of(view: &View, detail: Detail) -> Self {
        let (rules, rig) = (&view.rules, &view.rig);
        let if_any = |left: u32| (left > 0).then_some(left);
        Self {
            kind: rules[rig.kind].id.clone(),
            in_host: view.is_in_a_host(),
            class: view.class(),
            variant: rig.variant.map(|variant| rules[variant].id.clone()),
            clock_ticks: view.stay.map(|stay| stay.ticks_left),
            action: view.action().map(|action| Action {
                kind: action.id.clone(),
                range_cm: action.range_cm.0,
                recharge_ticks: rig.exertion.recharge_ticks,
            }),
            static_ticks: view.last_chance.map(|chance| chance.ticks_left),
            hidden: view.is_hidden,
            x_cm: centimetres(view.body.pos.x),
            y_cm: centimetres(view.body.pos.y),
            heading_deg: view.body.heading.degrees(),
            chassis: rig.chassis,
            chassis_max: rules.build(rig.kind).chassis.integrity,
            charge_kj: rig.charge_kj(),
            coherence: view.coherence,
            strain: view.strain.map(strain_name),
            giveaway: view.giveaway,
            hunted: view.is_hunted,
            area: area_name(view.area),
            lit: view.is_lit,
            stunned: rig.stun_ticks > 0,
            shut_out: view.is_shut_out,
            in_fields: fields_on(view.body.pos.cell(), view).map(|kind| rules[kind].id.clone()).collect(),
            spare_kw: i32::from(rig.output.supply_kw) - i32::from(rig.output.draw_kw),
            drive: Drive::of(view),
            modules: rig.modules.iter().map(|&module| Part::fitted(module, rules, detail)).collect(),
            weapon: rig.output.weapon,
            lock: view.lock.map(|lock| Lock { id: lock.target, has_shot: lock.has_shot }),
            cargo: Item::list(&view.cargo, rules, detail),
            firewall: [view.firewall().left, view.firewall().full],
            hand: view.cards.hand(Hand::Utility, rules).map(|card| Card::of(card, rules, detail)).collect(),
            reach: InReach::all(view),
            chore: view
                .chore
                .map(|chore| Chore { kind: chore.kind, ticks_left: chore.ticks - chore.ticks_done }),
            plating_hits: if_any(rig.boons.plating.left),
            rapid_ticks: if_any(rig.boons.rapid.left),
            haste_ticks: if_any(rig.boons.haste.left),
            sheets: detail.only_in_full(|| Sheets::of(view)),
        }
    }
}

impl Drive {
    fn of(view: &View) -> Self {
        let handling = view.rig.output.handling;
        let per_second = |tiles_per_tick: Fx| centimetres(tiles_per_tick * Fx::from_num(TICKS_PER_SECOND));
        let units_per_second = i64::from(handling.turn) * i64::from(TICKS_PER_SECOND);
        Self {
            forward_cm_s: per_second(handling.forward),
            back_cm_s: per_second(handling.reverse),
            side_cm_s: per_second(handling.sideways),
            // A turn has 2^16 units.
            turn_deg_s: (units_per_second * 360 + (1 << 15)) >> 16,
            turns_in_place: !handling.turns_only_on_the_move,
        }
    }
}

impl InReach {
    /// The prompt tells of the first even if it cannot be seen.
    fn all(view: &View) -> Vec<Self> {
        let is_seen = |usable: Usable| usable.thing().is_none_or(|id| is_known(id, view));
        let known = view.usables.iter().enumerate().filter(|&(place, &usable)| place == 0 || is_seen(usable));
        known.map(|(_, &usable)| Self::of(usable, view)).collect()
    }

    fn of(usable: Usable, view: &View) -> Self {
        let (what, door) = match usable {
            Usable::Door(cell) => ("door", Some(cell)),
            Usable::LockedDoor(cell) => ("locked_door", Some(cell)),
            Usable::WeldedDoor(cell) => ("welded_door", Some(cell)),
            Usable::Wire(_) => ("wire", None),
            Usable::ClassDoor(cell) => ("class_door", Some(cell)),
            Usable::Droid(_) => ("droid", None),
            Usable::Vacant(_) => ("vacant_host", None),
            Usable::Store(_) => ("store", None),
            Usable::LockedStore(_) => ("locked_store", None),
            Usable::Jammed(_) => ("jammed_store", None),
            Usable::Terminal(_) => ("terminal", None),
            Usable::Core(_) => ("core", None),
            Usable::Barrier(_) => ("barrier", None),
            Usable::Archive(_) => ("archive", None),
            Usable::Way(_) => ("way", None),
            Usable::Pad(_) => ("pad", None),
            Usable::Fallen(_) => ("fallen_player", None),
        };
        let id = usable.thing().filter(|&id| is_known(id, view));
        Self { what, id, tile: door.map(|cell| [cell.x, cell.y]) }
    }
}

fn is_known(id: Id, view: &View) -> bool {
    view.contact(id).is_some() || view.wire(id).is_some()
}

impl Sheets {
    fn of(view: &View) -> Self {
        let (rules, rig) = (&view.rules, &view.rig);
        let chassis = &rules.build(rig.kind).chassis;
        let [gunnery, hacking, stealth, tinkering] = view.firmware.levels;
        Self {
            radius_cm: centimetres(rig.output.radius),
            charge_max_kj: rig.output.capacity_kj,
            core_chassis: view.core_chassis,
            mass_kg: rig.modules_mass_kg(rules),
            mass_max_kg: chassis.capacity_kg,
            modules_max: chassis.slots,
            cargo_max: rules.tuning.player.cargo_slots,
            may_go: rules[rig.kind].cover.iter().copied().map(area_name).collect(),
            checked_within_cm: centimetres(view.checked_within),
            resting: view
                .fatigue
                .resting
                .iter()
                .map(|resting| Card::of(resting.card, rules, Detail::Full))
                .collect(),
            cards: view.cards.0.iter().map(|&card| Card::of(card, rules, Detail::Full)).collect(),
            traits: view.firmware.traits.iter().map(|&kind| rules[kind].id.clone()).collect(),
            skills: Skills { gunnery, hacking, stealth, tinkering },
        }
    }
}

pub(super) fn area_name(area: Area) -> &'static str {
    match area {
        Area::Corridor => "corridor",
        Area::Store => "store",
        Area::Control => "control",
        Area::Reactor => "reactor",
        Area::Vault => "vault",
        Area::Common => "common",
    }
}

fn strain_name(strain: Strain) -> &'static str {
    match strain {
        Strain::Darkness => "darkness",
        Strain::Hostiles => "hostiles",
        Strain::Hiding => "hiding",
        Strain::Host => "host",
    }
}
