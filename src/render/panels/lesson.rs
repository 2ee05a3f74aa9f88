//! The tutorial's lesson, or a tip. It is drawn in the top of the log panel, so that it hides none of the panorama.

use crate::devices::Hints;
use crate::render::paint::{Align, Rect, Style, palette};
use crate::render::{Layout, Painter, wrapped_hint};
use crate::story::{Lesson, LessonPlace};

const FIRST_ROW: i32 = 48;
const ROW_PITCH: i32 = 25;

#[derive(Hash)]
pub struct LessonPanel {
    lesson: Lesson,
    rows: Vec<String>,
    pub area: Rect,
}

fn style(layout: &Layout) -> Style {
    layout.normal(palette::WHITE)
}

impl LessonPanel {
    pub fn of(lesson: Lesson, layout: &Layout, hints: &Hints) -> Self {
        let rows =
            wrapped_hint(&hints.spell(lesson.text), style(layout).columns(layout.log.width - layout.px(28)));
        let area = Rect { height: layout.px(FIRST_ROW + ROW_PITCH * rows.len() as i32 - 6), ..layout.log };
        Self { lesson, rows, area }
    }

    pub fn draw(&self, painter: &mut Painter<'_>) {
        let layout = painter.layout;
        let Lesson { place, title, .. } = self.lesson;
        painter.canvas.fill(self.area, palette::RAISED.mixed(palette::CYAN, 28));
        painter.canvas.outline(self.area, layout.px(2), palette::CYAN);
        painter.text(
            layout.at(self.area, 14, 20),
            &title.to_uppercase(),
            layout.normal(palette::CYAN).bold(),
        );
        let progress = match place {
            LessonPlace::InCourse { number, count } => format!("lesson {number} of {count}"),
            LessonPlace::AfterCourse => "last step".to_owned(),
            LessonPlace::Tip => "new to you".to_owned(),
        };
        painter.text(
            layout.at(self.area, -14, 20),
            &progress,
            layout.small(palette::DIM).aligned(Align::Right),
        );
        for (row, index) in self.rows.iter().zip(0..) {
            painter.text(layout.at(self.area, 14, FIRST_ROW + ROW_PITCH * index), row, style(layout));
        }
    }
}
