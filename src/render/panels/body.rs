//! The body: its action, its time, its gauges and whatever needs attention. Unlike the log, it is never garbled.

use glam::IVec2;

use crate::devices::{Control, Hints};
use crate::render::paint::{Align, Colour, Rect, Style, palette};
use crate::render::{Layout, Painter};
use crate::rules::{Slot, TICKS_PER_SECOND};
use crate::sim::{Module, Stay, View};
use crate::story::action_words::action_words;
use crate::story::body_words::{is_low_on_charge, seconds_left, sense_names, time_left};
use crate::story::naming::{contact_name, power_state};

/// Lengths at the layout's reference size.
const HEADING_HEIGHT: i32 = 38;
const ACTION_HEIGHT: i32 = 68;
const GAUGE_PITCH: i32 = 26;
const NOTE_HEIGHT: i32 = 20;
const ROW_PITCH: i32 = 21;
/// Where the rows end, and the weapon's begins.
const ROWS_BOTTOM: i32 = 318;

#[derive(Hash)]
pub struct BodyPanel {
    name: String,
    /// `None` in rules with no ladder.
    class: Option<u8>,
    action: Option<ActionBox>,
    gauges: [Gauge; 3],
    rows: Vec<Row>,
    /// The weapon's name, and what it is doing or how to change it.
    weapon: [String; 2],
    is_attacking: bool,
}

#[derive(Hash)]
struct ActionBox {
    /// The hint that names its key, if it has one.
    key: &'static str,
    name: String,
    state: String,
    words: String,
    /// How far it has recharged.
    level: (u32, u32),
    colour: Colour,
}

#[derive(Hash)]
struct Gauge {
    name: &'static str,
    /// The value, and what would fill the gauge.
    level: (u32, u32),
    reading: String,
    colour: Colour,
    note: Option<String>,
}

/// A recruit, a module or a remark.
#[derive(Hash)]
struct Row {
    name: String,
    colour: Colour,
    gauge: Option<((u32, u32), String)>,
    module_slot: Option<u8>,
}

impl ActionBox {
    fn of(view: &View) -> Option<Self> {
        let (rig, rules) = (&view.rig, &view.rules);
        let Some(action) = view.action() else {
            return rules.tuning.ladder.as_ref().map(|_| Self {
                key: "",
                name: "NO ACTION".to_owned(),
                state: String::new(),
                words: "Hack a droid, and its action is yours.".to_owned(),
                level: (0, 1),
                colour: palette::DIM,
            });
        };
        let (left, in_all) = (rig.exertion.recharge_ticks, rig.recharge_ticks_in_all(action, rules));
        let (state, colour) = match (rig.exertion.stance_ticks, left) {
            (0, 0) => ("ready".to_owned(), palette::CYAN),
            (0, ticks) => match view.price_of_haste() {
                Some(price) => (format!("costs {} s", price.div_ceil(TICKS_PER_SECOND)), palette::YELLOW),
                None => (format!("in {}", seconds_left(ticks)), palette::DIM),
            },
            (ticks, _) => (format!("on for {}", seconds_left(ticks)), palette::GREEN),
        };
        let level = (in_all.saturating_sub(left).into(), in_all.into());
        Some(Self {
            key: "{act} ",
            name: action.name.to_uppercase(),
            state,
            words: action_words(action, rules),
            level,
            colour,
        })
    }

    fn draw(&self, painter: &mut Painter<'_>, area: Rect) {
        let layout = painter.layout;
        painter.canvas.fill(area, palette::RAISED);
        let (value, full) = self.level;
        let charged = Rect { width: (area.width as u32 * value / full.max(1)) as i32, ..area };
        painter.canvas.tint(charged, self.colour, 30);
        painter.canvas.outline(area, 1, self.colour);
        let state = layout.small(self.colour).aligned(Align::Right);
        let title = painter.hints.spell(self.key) + &self.name;
        let width = area.width - layout.px(24);
        let room = width - state.width(&self.state) - layout.px(10);
        painter.text_within(layout.at(area, 12, 19), room, &title, layout.normal(self.colour).bold());
        painter.text(layout.at(area, -12, 19), &self.state, state);
        painter.text_within(layout.at(area, 12, 44), width, &self.words, layout.small(palette::TEXT));
    }
}

impl Gauge {
    fn new(name: &'static str, level: (u32, u32), colour: Colour) -> Self {
        Self { name, level, reading: level.0.to_string(), colour, note: None }
    }

    /// The host's clock or, in rules with no ladder, coherence.
    fn of_time(view: &View) -> Self {
        let tuning = &view.rules.tuning;
        let Some(ladder) = &tuning.ladder else {
            let is_low = view.coherence < tuning.coherence.phantoms_below;
            let level = (view.coherence.into(), tuning.coherence.full.into());
            let gauge = Self::new("COHERENCE", level, if is_low { palette::RED } else { palette::VIOLET });
            return Self {
                reading: format!("{}{}", if view.strain.is_some() { "▾" } else { "" }, gauge.reading),
                ..gauge
            };
        };
        let Some(stay @ Stay { ticks_left, ticks_in_all, pace_pct }) = view.stay else {
            let note = Some("The bare core has no clock.".to_owned());
            return Self { reading: "∞".to_owned(), note, ..Self::new("TIME LEFT", (0, 1), palette::DIM) };
        };
        let colour = if stay.is_low() { palette::RED } else { palette::VIOLET };
        let (light, usual_pct) =
            if view.is_lit { ("the light", ladder.light_pct) } else { ("the dark", ladder.dark_pct) };
        let company = if pace_pct == u32::from(usual_pct.0) { "" } else { ", near an ally" };
        let note = format!("It runs at {pace_pct}% in {light}{company}.");
        Self {
            reading: time_left(ticks_left),
            note: Some(note),
            ..Self::new("TIME LEFT", (ticks_left, ticks_in_all), colour)
        }
    }

    /// A core that is badly hurt would not last a moment outside its host, so that is said too.
    fn of_chassis(view: &View) -> Self {
        let rules = &view.rules;
        let life = (u32::from(view.rig.chassis), u32::from(rules.build(view.rig.kind).chassis.integrity));
        let whole_core = rules.build(rules.player_droid()).chassis.integrity;
        let hurt_core = view.core_chassis.filter(|&left| left <= whole_core / 2);
        let heals = !view.is_in_a_host() && view.rig.is_hurt(rules) && view.is_standing();
        let healing = heals
            .then(|| format!("It heals while you have over {} Charge.", rules.tuning.charge.heal_above_kj));
        Self {
            note: hurt_core
                .map(|left| format!("The core inside has only {left} of {whole_core}."))
                .or(healing),
            ..Self::new("CHASSIS", life, palette::for_integrity(life.0 * 100 / life.1))
        }
    }

    fn of_charge(view: &View) -> Self {
        let level = (view.rig.charge_kj(), view.rig.output.capacity_kj.into());
        Self::new("CHARGE", level, if is_low_on_charge(view) { palette::RED } else { palette::CYAN })
    }

    fn height(&self) -> i32 {
        GAUGE_PITCH + if self.note.is_some() { NOTE_HEIGHT } else { 0 }
    }
}

impl Row {
    fn remark(name: String) -> Self {
        Self { name, colour: palette::DIM, gauge: None, module_slot: None }
    }

    /// Recruits, then the modules that need attention from the worst, then remarks, as far as there is `room`.
    fn all(view: &View, room: usize) -> Vec<Self> {
        let (rig, rules) = (&view.rig, &view.rules);
        let mut rows: Vec<_> = view
            .recruit_clocks
            .iter()
            .map(|clock| Self {
                name: format!("■ {}", rules[clock.kind].name),
                colour: palette::GREEN,
                gauge: Some(((clock.ticks_left, clock.ticks_in_all), time_left(clock.ticks_left))),
                module_slot: None,
            })
            .collect();
        let can_be_repaired = |module: &Module| {
            u16::from(module.integrity_pct(rules)) < rules.tuning.modules.repair_limit_pct.0
        };
        let needs_attention = |module: &Module| {
            let may_be_off =
                module.slot(rules) == Slot::SelfRepair && !rig.modules.iter().any(can_be_repaired);
            module.integrity_pct(rules) < 100 || !module.is_working() && !may_be_off
        };
        let mut ailing: Vec<_> =
            rig.modules.iter().zip(0..).filter(|(module, _)| needs_attention(module)).collect();
        ailing.sort_by_key(|(module, _)| (module.is_working(), module.integrity_pct(rules)));
        let listed = ailing.len().min(room.saturating_sub(rows.len() + 1));
        rows.extend(ailing[..listed].iter().map(|&(module, slot)| {
            let pct = module.integrity_pct(rules).into();
            let (colour, reading) = match module.is_working() {
                true => (palette::for_integrity(pct), format!("{pct}%")),
                false => (if pct == 0 { palette::RED } else { palette::DIM }, power_state(module, rules)),
            };
            Self {
                name: rules[module.kind].name.to_string(),
                colour,
                gauge: Some(((pct, 100), reading)),
                module_slot: Some(slot),
            }
        }));
        let rest = match (listed, ailing.len() - listed) {
            (0, 0) => "All modules are whole".to_owned(),
            (_, 0) => "The other modules are whole".to_owned(),
            (_, unlisted) => format!("and {unlisted} more in need of attention"),
        };
        let (output, capacity_kg) = (rig.output, rules.build(rig.kind).chassis.capacity_kg);
        let senses = sense_names(rig);
        let remarks = [
            rest,
            format!("Senses: {}", if senses.is_empty() { "none".to_owned() } else { senses.join(", ") }),
            format!(
                "Mass {}/{capacity_kg} kg · power {}/{} kW",
                rig.modules_mass_kg(rules),
                output.draw_kw,
                output.supply_kw
            ),
        ];
        rows.extend(remarks.map(Self::remark));
        rows.truncate(room);
        rows
    }
}

fn weapon_words(view: &View, next_weapon_key: &str) -> [String; 2] {
    let rules = &view.rules;
    let name = view.rig.weapon(rules).map_or("No weapon", |(kind, ..)| &rules[kind].name);
    let remark = match view.lock {
        Some(lock) if !lock.has_shot => "no clear shot".to_owned(),
        Some(lock) => view
            .contact(lock.target)
            .map(|target| format!("on {}", contact_name(target, rules)))
            .unwrap_or_default(),
        None if view.rig.weapon_slots(rules).count() > 1 => format!("[{next_weapon_key}] next weapon"),
        None => view.rig.weapon(rules).map(|(.., attack)| format!("{attack} damage")).unwrap_or_default(),
    };
    [name.to_owned(), remark]
}

impl BodyPanel {
    pub fn of(view: &View, hints: &Hints) -> Self {
        let (rig, rules) = (&view.rig, &view.rules);
        let variant = rig.variant.map(|variant| format!("{} ", rules[variant].name)).unwrap_or_default();
        let mut panel = Self {
            name: format!("{variant}{}", rules[rig.kind].name).to_uppercase(),
            class: rules.tuning.ladder.as_ref().map(|_| view.class()),
            action: ActionBox::of(view),
            gauges: [Gauge::of_time(view), Gauge::of_chassis(view), Gauge::of_charge(view)],
            rows: Vec::new(),
            weapon: weapon_words(view, &hints.name(Control::NextWeapon)),
            is_attacking: view.lock.is_some(),
        };
        panel.rows = Row::all(view, ((ROWS_BOTTOM - panel.rows_top()) / ROW_PITCH) as usize);
        panel
    }

    fn gauges_top(&self) -> i32 {
        HEADING_HEIGHT + if self.action.is_some() { ACTION_HEIGHT } else { 0 }
    }

    fn rows_top(&self) -> i32 {
        self.gauges_top() + self.gauges.iter().map(Gauge::height).sum::<i32>() + 8
    }

    fn row_area(&self, number: usize, layout: &Layout) -> Rect {
        let top = layout.body.y + layout.px(self.rows_top() + ROW_PITCH * number as i32);
        Rect { y: top, height: layout.px(ROW_PITCH), ..layout.body }
    }

    /// The slot of the module whose row is under a point.
    pub fn module_at(&self, point: IVec2, layout: &Layout) -> Option<u8> {
        (0..self.rows.len())
            .find(|&number| self.row_area(number, layout).contains(point))
            .and_then(|number| self.rows[number].module_slot)
    }

    pub fn draw(&self, painter: &mut Painter<'_>) {
        let (layout, area) = (painter.layout, painter.layout.body);
        let between = |[left, top]: [i32; 2], [right, bottom]: [i32; 2]| {
            let (first, last) = (layout.at(area, left, top), layout.at(area, right, bottom));
            Rect::spanning(first.x, first.y, last.x, last.y)
        };
        let right = |style: Style| style.aligned(Align::Right);
        let remark = painter.hints.spell("{modules} modules");
        painter.panel(area, "", &remark);
        let mut start = layout.at(area, 14, 19);
        if let Some(class) = self.class {
            painter.class_chip(between([14, 8], [36, 30]), class, palette::CYAN);
            start.x += layout.px(30);
        }
        let room = area.right() - start.x - layout.small(palette::DIM).width(&remark) - layout.px(22);
        painter.text_within(start, room, &self.name, layout.normal(palette::CYAN).bold());
        if let Some(action) = &self.action {
            action.draw(painter, between([14, HEADING_HEIGHT], [-14, HEADING_HEIGHT + ACTION_HEIGHT - 6]));
        }

        let mut top = self.gauges_top();
        for gauge in &self.gauges {
            let y = top + GAUGE_PITCH / 2;
            painter.text(layout.at(area, 14, y), gauge.name, layout.normal(palette::TEXT).bold());
            painter.canvas.gauge(between([140, y - 8], [-84, y + 8]), 12, gauge.level, gauge.colour);
            painter.text(layout.at(area, -14, y), &gauge.reading, right(layout.normal(gauge.colour).bold()));
            if let Some(note) = &gauge.note {
                painter.text_within(
                    layout.at(area, 14, y + 22),
                    area.width - layout.px(28),
                    note,
                    layout.tiny(gauge.colour),
                );
            }
            top += gauge.height();
        }
        for y in [top + 4, ROWS_BOTTOM - 2] {
            painter.canvas.fill(Rect { height: 1, ..between([14, y], [-14, y]) }, palette::EDGE);
        }

        for (row, y) in self.rows.iter().zip((self.rows_top() + ROW_PITCH / 2..).step_by(ROW_PITCH as usize))
        {
            let Some((level, reading)) = &row.gauge else {
                painter.text_within(
                    layout.at(area, 14, y),
                    area.width - layout.px(28),
                    &row.name,
                    layout.tiny(row.colour),
                );
                continue;
            };
            painter.text_within(layout.at(area, 14, y), layout.px(196), &row.name, layout.small(row.colour));
            painter.canvas.gauge(between([216, y - 6], [-84, y + 6]), 10, *level, row.colour);
            painter.text(layout.at(area, -14, y), reading, right(layout.small(row.colour)));
        }

        let button = layout.cancel_button();
        let [name, remark] = &self.weapon;
        let (end, colour) = if self.is_attacking {
            (button.x - layout.px(8), palette::RED)
        } else {
            (area.right() - layout.px(14), palette::DIM)
        };
        let start =
            painter.text(layout.at(area, 14, 0).with_y(button.centre().y), name, layout.small(palette::TEXT));
        painter.text_within(
            button.centre().with_x(end),
            end - start - layout.px(8),
            remark,
            right(layout.small(colour)),
        );
        if self.is_attacking {
            painter.canvas.outline(button, 1, palette::RED);
            painter.text(button.centre(), "✕", layout.normal(palette::RED).aligned(Align::Centre));
        }
    }
}
