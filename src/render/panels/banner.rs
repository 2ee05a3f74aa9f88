//! The banner at the top of the panorama, for what cannot wait: a last chance, an attack, a new phase, an escape, and a
//! clock that is nearly out.

use glam::IVec2;

use crate::render::paint::{Align, Colour, Rect, Style, palette};
use crate::render::{Painter, wrapped_hint};
use crate::rules::Ladder;
use crate::sim::{Id, LastChance, Outcome, Stay, View, Warning};
use crate::story::body_words::{seconds_left, time_left};
use crate::story::climax_words::{Bulletin, bulletin};
use crate::story::naming::contact_name;

const COLUMNS: usize = 60;

struct Banner {
    headline: String,
    /// A word in braces stands for a key.
    advice: String,
    /// The time that is left, out of the whole.
    level: (u32, u32),
    colour: Colour,
    /// Whether the whole panorama is framed in its colour.
    is_framed: bool,
}

impl Banner {
    fn of(view: &View) -> Option<Self> {
        if view.outcome != Outcome::Playing || !view.is_standing() {
            return None;
        }
        let last_chance = view.last_chance.zip(view.rules.tuning.ladder.as_ref());
        let last_chance = last_chance.map(|(chance, ladder)| Self::of_last_chance(chance, ladder, view));
        last_chance
            // A phase begins with a blow, whose warning would hide the news. Its stripes still show.
            .or_else(|| {
                bulletin(view).filter(|_| view.fight.is_some() && view.duel.is_none()).map(Self::of_bulletin)
            })
            .or_else(|| Some(Self::of_attack(view.incoming()?, view)))
            .or_else(|| bulletin(view).filter(|_| view.duel.is_none()).map(Self::of_bulletin))
            .or_else(|| view.stay.filter(|stay| stay.is_low()).map(Self::of_clock))
    }

    fn of_last_chance(chance: LastChance, ladder: &Ladder, view: &View) -> Self {
        let range: f32 = view.rig.hack_range(&view.rules).to_num();
        Self {
            headline: format!("LAST CHANCE · {}", seconds_left(chance.ticks_left)),
            advice: format!(
                "The crew have lost you. Get within {range:.1} m of a droid and {{use}} hack it, as class {}. Or run.",
                chance.class
            ),
            level: (chance.ticks_left.into(), ladder.static_ms.ticks().into()),
            colour: palette::VIOLET,
            is_framed: true,
        }
    }

    fn of_bulletin(Bulletin { headline, advice, level }: Bulletin) -> Self {
        Self { headline, advice, level, colour: palette::YELLOW, is_framed: true }
    }

    fn of_attack(warning: &Warning, view: &View) -> Self {
        let source =
            view.contact(warning.source).map(|droid| contact_name(droid, &view.rules).to_uppercase());
        let when = if warning.ticks_left == 0 { "now".to_owned() } else { seconds_left(warning.ticks_left) };
        if warning.source == Id::NOBODY {
            return Self {
                headline: format!("THE FLOOR ERUPTS · {when}"),
                advice: "Get off the red floor.".to_owned(),
                level: (warning.ticks_left.into(), warning.ticks.into()),
                colour: palette::RED,
                is_framed: false,
            };
        }
        Self {
            headline: format!("{} ATTACKS · {when}", source.as_deref().unwrap_or("SOMETHING")),
            advice: match view.fight {
                Some(fight) if fight.is_barrage(warning) => {
                    "Get off the red floor. If this hits, its shield goes up."
                }
                _ => "Get off the red floor, or strike first.",
            }
            .to_owned(),
            level: (warning.ticks_left.into(), warning.ticks.into()),
            colour: palette::RED,
            is_framed: false,
        }
    }

    fn of_clock(stay: Stay) -> Self {
        Self {
            headline: format!("BURNING OUT · {}", time_left(stay.ticks_left)),
            advice: "Get close to another body, and {use} hack it.".to_owned(),
            level: (stay.ticks_left, Stay::LOW_TICKS),
            colour: palette::VIOLET,
            is_framed: false,
        }
    }
}

/// Draws the banner, if there is one, from the row `top` down, and returns its area.
pub fn draw(painter: &mut Painter<'_>, top: i32, view: &View) -> Option<Rect> {
    let Banner { headline, advice, level, colour, is_framed } = Banner::of(view)?;
    let layout = painter.layout;
    let large = Style::new(layout.px(24), colour).bold().aligned(Align::Centre);
    let small = layout.small(palette::WHITE).aligned(Align::Centre);
    let rows = wrapped_hint(&painter.hints.spell(&advice), COLUMNS);
    // It keeps its width as the figure in its headline changes.
    let widest = rows.iter().map(|row| small.width(row)).fold(layout.px(440), i32::max);
    let (middle, width) = (layout.panorama.centre().x, widest + layout.px(28));
    let area = Rect::new(middle - width / 2, top, width, layout.px(54 + 22 * rows.len() as i32));
    if is_framed {
        painter.canvas.outline(layout.panorama, layout.px(6), colour);
    }
    painter.canvas.tint(area, palette::BLACK, 215);
    painter.canvas.outline(area, layout.px(2), colour);
    painter.text_within(IVec2::new(middle, top + layout.px(21)), widest, &headline, large);
    for (row, y) in rows.iter().zip((48..).step_by(22)) {
        painter.text(IVec2::new(middle, top + layout.px(y)), row, small);
    }
    let foot = area.inset(layout.px(6));
    painter.canvas.gauge(
        Rect::spanning(foot.x, foot.bottom() - layout.px(6), foot.right(), foot.bottom()),
        30,
        level,
        colour,
    );
    Some(area)
}
