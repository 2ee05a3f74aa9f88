//! The station, the objective, the alert and the clock.

use glam::IVec2;

use crate::render::Painter;
use crate::render::paint::{Align, Colour, Rect, Style, palette};
use crate::rules::TICKS_PER_SECOND;
use crate::sim::{AlertCause, Mode, Outcome, View};
use crate::story::naming::concern_words;
use crate::story::voyage_words::{deck_name, station_number, top_bar_words};
use crate::story::{Story, Way};

/// Whether a frame is of a run being played, or of a replay that is so many ticks long.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FrameSource {
    Recording,
    Replay { ticks: u32 },
}

#[derive(Clone, Copy, Hash)]
struct Alert<'a> {
    /// Counted from zero, out of `levels`.
    level: u8,
    levels: usize,
    name: &'a str,
    cause: Option<&'static str>,
}

#[derive(Hash)]
pub struct TopBar<'a> {
    station: &'a str,
    /// The kind of station, its number and the deck.
    place: String,
    objective: ([String; 2], Colour),
    alert: Alert<'a>,
    seconds: u32,
    source: FrameSource,
    is_flowing: bool,
}

impl<'a> TopBar<'a> {
    pub fn of(story: &'a Story, way: Option<&Way>, source: FrameSource, is_flowing: bool) -> Self {
        let view = &story.view;
        let levels = &story.view.rules.tuning.alert.levels;
        let [what, how] = top_bar_words(view);
        Self {
            station: &story.narrator.station,
            place: place(story),
            objective: (
                [what, way.and_then(|way| way.door_words(view)).unwrap_or(how)],
                objective_colour(view),
            ),
            alert: Alert {
                level: view.alert_level,
                levels: levels.len(),
                name: &levels[usize::from(view.alert_level)].name,
                cause: Some(view.alert_cause).filter(|&cause| cause != AlertCause::Quiet).map(concern_words),
            },
            seconds: view.tick / TICKS_PER_SECOND,
            source,
            is_flowing,
        }
    }

    pub fn draw(&self, painter: &mut Painter<'_>) {
        let layout = painter.layout;
        let area = painter.layout.top_bar;
        painter.canvas.set_clip(area);
        painter.canvas.fill(area, palette::BACKDROP);
        painter.text(layout.at(area, 20, 17), self.station, layout.normal(palette::CYAN).bold());
        let place_end = painter.text_within(
            layout.at(area, 20, 39),
            area.width / 4,
            &self.place,
            layout.small(palette::DIM),
        );
        // A recording's clock is shorter than a replay's, so the alert can sit further right.
        let alert = area.shifted(if self.source == FrameSource::Recording { layout.px(140) } else { 0 }, 0);
        let ([what, how], colour) = &self.objective;
        let (left, right) = (place_end + layout.px(20), layout.at(alert, -630, 0).x);
        for (text, y, style) in [
            (what, if how.is_empty() { 26 } else { 17 }, Style::new(layout.px(21), *colour)),
            (how, 40, layout.small(palette::DIM)),
        ] {
            let style = style.fitting(text, right - left).aligned(Align::Centre);
            let x = area.centre().x.min(right - style.width(text) / 2);
            painter.text(IVec2::new(x, area.y + layout.px(y)), text, style);
        }
        let minutes = |seconds: u32| format!("{:02}:{:02}", seconds / 60, seconds % 60);
        let (badge, colour, clock) = match self.source {
            FrameSource::Recording => ("●", palette::RED, minutes(self.seconds)),
            FrameSource::Replay { ticks } => (
                "REPLAY",
                palette::YELLOW,
                format!("{} / {}", minutes(self.seconds), minutes(ticks / TICKS_PER_SECOND)),
            ),
        };
        let style = layout.normal(palette::TEXT).aligned(Align::Right);
        let end = layout.at(area, -76, 26);
        painter.text(end, &clock, style);
        let badge_end = end - IVec2::X * (style.width(&clock) + layout.px(10));
        painter.text(badge_end, badge, style.bold().coloured(colour));
        self.draw_alert(painter, alert, badge_end.x - style.width(badge) - layout.px(4));
        let flow = if self.is_flowing { "▶" } else { "▌▌" };
        painter.text(layout.at(area, -40, 26), flow, style.aligned(Align::Centre).coloured(palette::CYAN));
    }

    /// Its words stop short of the column `right`.
    fn draw_alert(&self, painter: &mut Painter<'_>, area: Rect, right: i32) {
        let layout = painter.layout;
        let Alert { level, levels, name, cause } = self.alert;
        let colour = match level {
            0 => palette::GREEN,
            1 | 2 => palette::YELLOW,
            _ => palette::RED,
        };
        painter.text(layout.at(area, -610, 26), "ALERT", layout.normal(colour).bold());
        let (first, last) = (layout.at(area, -545, 19), layout.at(area, -445, 33));
        painter.canvas.gauge(
            Rect::spanning(first.x, first.y, last.x, last.y),
            levels as i32,
            (u32::from(level) + 1, levels as u32),
            colour,
        );
        painter.text(layout.at(area, -434, 17), name, layout.tiny(colour).bold());
        let start = layout.at(area, -434, 36);
        let trend = match cause {
            Some(cause) => format!("▲ {cause}"),
            None if level > 0 => "▼ easing".to_owned(),
            None => String::new(),
        };
        painter.text_within(start, right - start.x, &trend, layout.tiny(palette::DIM));
    }
}

fn place(story: &Story) -> String {
    let rules = &story.view.rules;
    let Some(status) = &story.view.voyage else {
        return match story.setup.mode {
            Mode::Skirmish => format!("skirmish · {}", story.setup.generator.name()),
            mode => mode.name().to_owned(),
        };
    };
    if status.is_tutorial() {
        return format!("tutorial · {}", deck_name(status, status.deck, rules));
    }
    let number = station_number(status.station.level, status, rules);
    format!("{number} · {} · {}", rules[status.station.kind].id, deck_name(status, status.deck, rules))
}

fn objective_colour(view: &View) -> Colour {
    match view.outcome {
        Outcome::Won => palette::GREEN,
        Outcome::Lost => palette::RED,
        _ if view.voyage.as_ref().is_some_and(|status| status.escape_ticks.is_some()) => palette::RED,
        _ => palette::TEXT,
    }
}
