//! Composes a frame, redrawing only the parts that have changed since the last.

mod changes;
mod labels;
mod lower_panels;
mod play_screen;

use std::sync::Arc;

use glam::IVec2;

use self::changes::{Changes, Part};
use super::frame::{Frame, Overlay};
use super::marks::Mark;
use super::paint::{Bitmap, GlyphCache, Rect, Size, Typesetter, palette};
use super::panels::body::BodyPanel;
use super::panels::hand;
use super::panels::map::Chartwork;
use super::panorama::Panorama;
use super::panorama::camera::{bearing_at, column_of, radians};
use super::{Appearance, Layout, Painter, Workers};
use crate::jobs::Runner;
use crate::math::Angle;
use crate::sim::{Bearing, Id, Scenery};
use crate::story::{Story, Wayfinder};

pub struct Renderer {
    layout: Layout,
    appearance: Appearance,
    /// One for each thread.
    typesetters: [Box<dyn Typesetter + Send>; 2],
    workers: Arc<Workers>,
    panorama: Panorama,
    wayfinder: Wayfinder,
    /// Those of the last frame.
    marks: Vec<Mark>,
    play_screen: Bitmap,
    /// The play screen with an overlay on it, while there is one.
    overlaid: Option<Bitmap>,
    changes: Changes,
}

impl Renderer {
    pub fn new(size: Size) -> Self {
        Self::with_typesetters(size, GlyphCache::default)
    }

    pub fn with_typesetters<T: Typesetter + Send + 'static>(size: Size, typesetter: impl Fn() -> T) -> Self {
        let mut renderer = Self {
            layout: Layout::new(size, 100),
            appearance: Appearance::default(),
            typesetters: [Box::new(typesetter()), Box::new(typesetter())],
            workers: Arc::default(),
            panorama: Panorama::default(),
            wayfinder: Wayfinder::default(),
            marks: Vec::new(),
            play_screen: Bitmap::new(size),
            overlaid: None,
            changes: Changes::default(),
        };
        renderer.start_afresh(size);
        renderer
    }

    /// For a window. No frame after its first waits for a station's textures, or for a large sprite.
    pub fn painting_in(mut self, jobs: Arc<dyn Runner>) -> Self {
        self.panorama.paint_in(jobs);
        self
    }

    pub fn shared_by(mut self, workers: Workers) -> Self {
        self.workers = Arc::new(workers);
        self.panorama.workers = Arc::clone(&self.workers);
        self
    }

    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Sets the size and the appearance of the next frame.
    pub fn adapt(&mut self, size: Size, appearance: &Appearance) {
        if (size, appearance) != (self.size(), &self.appearance) {
            self.appearance = appearance.clone();
            self.start_afresh(size);
        }
    }

    fn start_afresh(&mut self, size: Size) {
        self.layout = match self.appearance.touch {
            Some(touch) => Layout::for_touch(size, self.appearance.text_pct, touch),
            None => Layout::new(size, self.appearance.text_pct),
        };
        self.play_screen = Bitmap::new(size);
        self.overlaid = None;
        self.changes = Changes::default();
        self.panorama.is_calm = self.appearance.is_calm;
        let mut canvas = self.play_screen.canvas().in_scheme(self.appearance.colour_scheme);
        canvas.fill(canvas.bounds(), palette::BACKDROP);
    }

    pub fn appearance(&self) -> &Appearance {
        &self.appearance
    }

    /// Drops all that is cached from the last frame. Call it before drawing another run.
    pub fn forget(&mut self) {
        self.panorama.forget();
        self.changes = Changes::default();
    }

    /// The next frame is drawn whole. Unlike after [`Self::forget`], things can still be pointed at.
    #[cfg(test)]
    pub fn redraw_every_part(&mut self) {
        self.changes = Changes::default();
    }

    pub fn size(&self) -> Size {
        self.play_screen.size()
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The last frame.
    pub fn picture(&self) -> &Bitmap {
        self.overlaid.as_ref().unwrap_or(&self.play_screen)
    }

    /// The areas in which the last frame differs from the one before.
    pub fn changed_areas(&self) -> &[Rect] {
        &self.changes.areas
    }

    /// The thing that the last frame shows under a point.
    pub fn pick(&self, point: IVec2) -> Option<Id> {
        self.panorama.pick(point, self.layout.px(14))
    }

    pub fn cargo_slot_at(&self, point: IVec2, story: &Story) -> Option<usize> {
        let slots = story.view.rules.tuning.player.cargo_slots.into();
        (0..story.view.cargo.len()).find(|&slot| self.layout.cargo_slot(slot, slots).contains(point))
    }

    /// The card, or the choice of a won duel, under a point.
    pub fn card_slot_at(&self, point: IVec2, story: &Story) -> Option<usize> {
        hand::slot_at(point, &story.view, &self.layout)
    }

    /// The slot of the module whose row of the body panel is under a point.
    pub fn module_at(&self, point: IVec2, story: &Story) -> Option<u8> {
        BodyPanel::of(&story.view, &self.appearance.hints).module_at(point, &self.layout)
    }

    /// The bearing of the pointer's column.
    pub fn aim(&self, pointer: IVec2) -> Bearing {
        Bearing::nearest(bearing_at(pointer.x, self.size().width))
    }

    /// A point at this bearing from the front: on `thing`, if the last frame shows it there, or else on the horizon.
    pub fn point_at(&self, bearing: Angle, thing: Option<Id>) -> IVec2 {
        let area = self.layout.panorama;
        let horizon = area.centre().with_x(column_of(radians(bearing), area.width) as i32);
        let rows = (horizon.y..area.bottom()).step_by(4).chain((area.y..horizon.y).rev().step_by(2));
        let mut points = rows.map(|y| horizon.with_y(y));
        thing.and_then(|id| points.find(|&point| self.panorama.pick(point, 0) == Some(id))).unwrap_or(horizon)
    }

    /// The point at which the last frame shows the floor of a tile.
    #[cfg(test)]
    pub fn point_on_tile(&self, cell: crate::math::Cell) -> IVec2 {
        self.panorama.area_of_tile(cell).expect("a frame has been drawn").centre()
    }

    pub fn draw(&mut self, frame: &Frame<'_>, scenery: &Scenery<'_>) {
        if self.panorama.update_art(frame.story) {
            self.changes = Changes::default();
        }
        self.changes.areas.clear();
        let is_covered = matches!(frame.overlay, Some(Overlay::Cover(..)));
        if !is_covered {
            self.draw_play_screen(frame, scenery);
        }
        let has_background_changed = is_covered || !self.changes.areas.is_empty();
        let has_overlay_changed =
            self.changes.needs_redraw(Part::Overlay, self.play_screen.bounds(), &frame.overlay);
        match frame.overlay {
            None => self.overlaid = None,
            Some(overlay) if has_background_changed || has_overlay_changed => {
                self.draw_overlay(overlay, frame, scenery)
            }
            Some(_) => {}
        }
    }

    fn draw_overlay(&mut self, overlay: Overlay<'_>, frame: &Frame<'_>, scenery: &Scenery<'_>) {
        let whole = self.play_screen.bounds();
        self.changes.areas = vec![whole];
        let overlaid = self.overlaid.get_or_insert_with(|| self.play_screen.clone());
        let is_cover = matches!(overlay, Overlay::Cover(..));
        if !is_cover {
            overlaid.copy_from(&self.play_screen);
        }
        let mut canvas = overlaid.canvas().in_scheme(self.appearance.colour_scheme);
        if is_cover {
            // The panorama fills only a band, since its projection bends what is far above and below the horizon.
            let height = whole.width * 2 / 5;
            let band = whole.within(Rect { y: (whole.height - height) / 2, height, ..whole });
            canvas.fill(whole, palette::BACKDROP);
            self.panorama.draw(&mut canvas, band, frame.story, scenery, frame.blend, &[]);
        }
        canvas.set_clip(whole);
        let painter = &mut Painter {
            canvas,
            typesetter: &mut *self.typesetters[0],
            layout: &self.layout,
            hints: &self.appearance.hints,
        };
        match overlay {
            Overlay::Map(window) => {
                let (view, sight) = (&frame.story.view, &self.panorama.outline());
                Chartwork {
                    view,
                    scenery,
                    blend: 1.0,
                    sight,
                    marks: &self.marks,
                    ghost: frame.ghost,
                    device: None,
                }
                .draw_full(painter, window)
            }
            Overlay::Radial(radial) => radial.draw(painter),
            Overlay::Sheet(sheet) => sheet.draw(painter),
            Overlay::Cover(sheet, aside) => {
                if let Some(aside) = aside {
                    aside.draw(painter);
                }
                sheet.draw(painter);
            }
        }
    }
}
