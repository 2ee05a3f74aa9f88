//! The cargo strip.

use crate::render::paint::{Align, Rect, Style, palette};
use crate::render::{Painter, shortened};
use crate::rules::Slot;
use crate::sim::{Item, View};
use crate::story::naming::item_name;

#[derive(Hash)]
pub struct Cargo {
    /// Each item's symbol and integrity.
    items: Vec<(&'static str, u32)>,
    slots: usize,
    chosen: Option<(usize, String)>,
}

impl Cargo {
    pub fn of(view: &View, chosen: Option<usize>) -> Self {
        let rules = &view.rules;
        let items = view.cargo.iter().map(|item| {
            let module = match item {
                Item::Module(module) => module,
                Item::Scrap => return ("▚", 100),
                Item::Injector => return ("†", 100),
                Item::Cell | Item::Card(_) => return ("▮", 100),
            };
            let symbol = match module.slot(rules) {
                Slot::Generator => "⚡",
                Slot::Battery => "▯",
                Slot::Armour => "▣",
                Slot::Brain => "◈",
                Slot::Drive => "⚙",
                Slot::Weapon => "➤",
                Slot::Sensor => "◉",
                Slot::Spoofer => "≋",
                Slot::SelfRepair => "✚",
                Slot::Tech => "✦",
            };
            (symbol, module.integrity_pct(rules).into())
        });
        let chosen = chosen.and_then(|slot| Some((slot, item_name(*view.cargo.get(slot)?, rules))));
        Self { items: items.collect(), slots: rules.tuning.player.cargo_slots.into(), chosen }
    }

    pub fn draw(&self, painter: &mut Painter<'_>) {
        let layout = painter.layout;
        let area = painter.layout.cargo;
        painter.panel(area, "", "");
        let count = format!("CARGO {}/{}", self.items.len(), self.slots);
        let start = painter.text(layout.at(area, 14, 15), &count, layout.tiny(palette::DIM).bold());
        if let Some((_, name)) = &self.chosen {
            let keys = painter.hints.spell("{cargo_use} use {cargo_drop} drop");
            let (end, style) = (layout.at(area, -14, 15), layout.tiny(palette::DIM));
            painter.text(end, &keys, style.aligned(Align::Right));
            let room = end.x - style.width(&keys) - start - layout.px(20);
            let name = shortened(name, style.columns(room));
            painter.text(end.with_x(start + layout.px(10)), &name, style.coloured(palette::TEXT));
        }
        for slot in 0..self.slots {
            let area = layout.cargo_slot(slot, self.slots);
            let item = self.items.get(slot);
            painter.canvas.fill(area, if item.is_some() { palette::RAISED } else { palette::BACKDROP });
            let is_lit = self.chosen.as_ref().is_some_and(|(chosen, _)| *chosen == slot);
            painter.canvas.outline(area, 1, if is_lit { palette::CYAN } else { palette::EDGE });
            if let Some(&(symbol, integrity_pct)) = item {
                let style = Style::new(layout.px(22), palette::TEXT).aligned(Align::Centre);
                painter.text_within(area.shifted(0, -layout.px(3)).centre(), area.width, symbol, style);
                let foot = area.inset(layout.px(3));
                let bar = Rect::spanning(foot.x, foot.bottom() - layout.px(3), foot.right(), foot.bottom());
                painter.canvas.gauge(bar, 5, (integrity_pct, 100), palette::for_integrity(integrity_pct));
            }
        }
    }
}
