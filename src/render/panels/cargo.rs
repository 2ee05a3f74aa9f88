//! The cargo strip.

use crate::render::Pen;
use crate::render::paint::{Align, Rect, Style, palette};
use crate::rules::Slot;
use crate::sim::View;

#[derive(Hash)]
pub struct Cargo<'a> {
    /// Each item's symbol, name and integrity.
    items: Vec<(&'static str, &'a str, u32)>,
    slots: usize,
    chosen: Option<usize>,
}

impl<'a> Cargo<'a> {
    pub fn of(view: &'a View, chosen: Option<usize>) -> Self {
        let rules = &view.rules;
        let items = view.cargo.iter().map(|module| {
            let symbol = match module.slot(rules) {
                Slot::Generator => "⚡",
                Slot::Brain => "◈",
                Slot::Drive => "⚙",
                Slot::Weapon => "➤",
                Slot::SelfRepair => "✚",
            };
            (symbol, &*rules[module.kind].name, module.integrity_pct(rules).into())
        });
        Self { items: items.collect(), slots: rules.tuning.player.cargo_slots.into(), chosen }
    }

    pub fn draw(&self, pen: &mut Pen<'_>) {
        let layout = pen.layout;
        let remark = match self.chosen.and_then(|slot| self.items.get(slot)) {
            Some((_, name, integrity_pct)) => {
                format!("{name} {integrity_pct}%  [C] fit  [G] drop  {}/{}", self.items.len(), self.slots)
            }
            None => format!("{}/{}", self.items.len(), self.slots),
        };
        pen.panel(layout.cargo, "CARGO", &remark);
        for slot in 0..self.slots {
            let (area, item) = (layout.cargo_slot(slot, self.slots), self.items.get(slot));
            pen.canvas.fill(area, if item.is_some() { palette::RAISED } else { palette::BACKDROP });
            let is_lit = item.is_some() && self.chosen == Some(slot);
            pen.canvas.outline(area, 1, if is_lit { palette::CYAN } else { palette::EDGE });
            if let Some(&(symbol, _, integrity_pct)) = item {
                let style = Style::new(layout.px(30), palette::TEXT).aligned(Align::Centre);
                pen.text(area.shifted(0, -layout.px(5)).centre(), symbol, style);
                let foot = area.inset(layout.px(5));
                let bar = Rect::spanning(foot.x, foot.bottom() - layout.px(4), foot.right(), foot.bottom());
                pen.canvas.gauge(bar, 5, (integrity_pct, 100), palette::for_integrity(integrity_pct));
            }
        }
    }
}
