//! The order in which the panorama is drawn, and how two threads share it.

use super::figures::DrawnFigure;
use super::{DrawContext, surfaces};
use crate::render::Workers;
use crate::render::marks::Mark;
use crate::render::paint::Canvas;
use crate::rules::Sense;
use crate::story::Story;

/// Every layer's strips of columns divide this, so none straddles the two halves.
const WIDEST_STRIP: i32 = 64;

/// The first column of the right half. No layer reads pixels across it, even on one thread.
pub fn middle_of(canvas: &Canvas) -> i32 {
    (canvas.size().width + WIDEST_STRIP) / (2 * WIDEST_STRIP) * WIDEST_STRIP
}

impl DrawContext<'_> {
    /// Returns the figures that are at least partly visible, far to near.
    pub fn draw_layers(
        &self,
        canvas: &mut Canvas,
        story: &Story,
        marks: &[Mark],
        workers: &Workers,
    ) -> Vec<DrawnFigure> {
        let drawn = if workers.are_two() {
            let [mut left, mut right] = canvas.split_at_column(middle_of(canvas));
            workers.both(
                || self.draw_world(&mut left, story, marks),
                || _ = self.draw_world(&mut right, story, marks),
            )
        } else {
            self.draw_world(canvas, story, marks)
        };
        self.draw_senses(canvas, story);
        drawn
    }

    /// Each of these can be drawn on a part of the canvas.
    fn draw_world(&self, canvas: &mut Canvas, story: &Story, marks: &[Mark]) -> Vec<DrawnFigure> {
        let view = &story.view;
        if view.has(Sense::Optics) {
            surfaces::fill(canvas, self.camera, self.columns, self.decor);
            for hole in story.decals.bullet_holes() {
                self.draw_bullet_hole(canvas, hole, self.scenery);
            }
            self.draw_coats(canvas);
            self.draw_rubble(canvas);
        } else {
            self.fill_void(canvas, view);
            self.draw_coats(canvas);
            self.draw_own_fog(canvas, view);
        }
        self.draw_lidar(canvas, view);
        self.draw_rings(canvas, view);
        self.draw_wires(canvas, view);
        self.draw_clouds(canvas, view);
        for mark in marks {
            self.draw_mark(canvas, mark);
        }
        let drawn = self.draw_figures(canvas, view);
        self.draw_beams(canvas, view);
        self.draw_rush(canvas);
        self.draw_own_stance(canvas, view);
        self.draw_tracers(canvas, view);
        if let Some(front) = view.purge_front {
            self.draw_purge(canvas, front.to_num());
        }
        for effect in self.effects {
            self.draw_effect(canvas, effect, view);
        }
        drawn
    }

    /// What befalls the eye itself. These need whole rows.
    fn draw_senses(&self, canvas: &mut Canvas, story: &Story) {
        self.draw_static(canvas, &story.view);
        self.draw_last_chance(canvas, &story.view);
        self.draw_blips(canvas, &story.view);
        self.draw_transition(canvas, story);
        for flash in &story.flashes {
            self.draw_flash(canvas, flash);
        }
    }
}
