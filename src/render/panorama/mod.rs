//! The raycast 360° view. Its left and right edges meet behind the player, at the "seam".

mod actions;
mod bake;
mod beacons;
mod billboard;
mod blast;
mod blotches;
mod brackets;
pub mod camera;
mod columns;
mod conditions;
mod decals;
mod decor;
mod door_signs;
mod duellist;
mod fields;
mod figures;
mod fire;
mod floor_marks;
mod glass;
mod hit_flash;
mod layers;
mod lens;
mod light;
mod lines;
mod materials;
mod models;
mod motion;
mod openings;
mod pointing;
mod recess;
mod seats;
mod sensors;
mod shapes;
mod smoke;
mod sprite;
mod sprites;
mod strokes;
mod surfaces;
#[cfg(test)]
mod tests;
mod textures;
mod theme;
mod transition;
mod trim;
mod wiring;

use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};

use self::camera::{Camera, pose};
use self::columns::{Columns, RayOptions};
use self::decor::Decor;
pub use self::duellist::Reaction;
use self::figures::{DrawnFigure, sprite_key_of};
pub use self::lens::Lens;
pub use self::materials::{Flat, Upright};
use self::sprites::{SpriteKey, Sprites};
use self::textures::Textures;
pub use self::textures::paint_textures;
use self::theme::Theme;
use super::fields::Spread;
use super::marks::Mark;
use super::paint::{Align, Canvas, Colour, Rect};
use super::{Ghost, Painter, Workers};
use crate::jobs::Runner;
use crate::rules::Sense;
use crate::sim::{Contact, Id, Scenery, View};
use crate::story::{Effect, Story};

/// Draws the 360° view, and holds what is cached from one frame to the next.
#[derive(Default)]
pub struct Panorama {
    textures: Textures,
    pub workers: Arc<Workers>,
    decor: Option<Decor>,
    columns: Columns,
    lens_columns: Columns,
    sprites: Sprites,
    drawn: Vec<DrawnFigure>,
    /// The camera of the last frame.
    camera: Option<Camera>,
    /// Reduced flashing: nothing flashes or flickers over a large area.
    pub is_calm: bool,
}

/// One frame's walls and light, for drawing things among them.
struct DrawContext<'a> {
    camera: &'a Camera,
    columns: &'a Columns,
    decor: &'a Decor,
    scenery: &'a Scenery<'a>,
    sprites: &'a Sprites,
    /// Those that may show.
    fields: &'a [Spread],
    /// How far through the last tick the frame is.
    blend: f32,
    effects: &'a [Effect],
    /// The moment at which to draw the effects.
    now_ticks: f32,
    is_calm: bool,
}

impl Panorama {
    /// Drops what belongs to one run, and keeps the sprites.
    pub fn forget(&mut self) {
        self.decor = None;
        self.camera = None;
    }

    /// Has jobs paint the textures and bake the sprites that can be stood in for meanwhile.
    pub fn paint_in(&mut self, jobs: Arc<dyn Runner>) {
        self.sprites = Sprites::baked_by(Arc::clone(&jobs));
        self.textures = Textures::painted_by(jobs);
    }

    /// Returns whether the textures or the sprites have changed, so that even a frozen world must be drawn again.
    pub fn update_art(&mut self, story: &Story) -> bool {
        self.sprites.update(&story.view.rules) | self.textures.update(Theme::of(&story.setup, &story.view))
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        story: &Story,
        scenery: &Scenery<'_>,
        blend: f32,
        marks: &[Mark],
    ) {
        let view = &story.view;
        let senses = &story.view.rig.output.senses;
        let range = senses.sight(&view.rules);
        let dark_range = senses.optical_range(false, &view.rules);
        let camera = Camera::new(
            transition::eye_pose(story, blend, self.is_calm),
            area,
            range.to_num(),
            dark_range.to_num(),
        );
        self.draw_through(&camera, canvas, story, scenery, blend, marks);
        self.camera = Some(camera);
    }

    fn draw_through(
        &mut self,
        camera: &Camera,
        canvas: &mut Canvas,
        story: &Story,
        scenery: &Scenery<'_>,
        blend: f32,
        marks: &[Mark],
    ) {
        let view = &story.view;
        let effects = &story.effects[..];
        let now_ticks = story.now_ticks(blend);
        let is_calm = self.is_calm;
        let scorches: Vec<_> = story.decals.scorches().collect();
        let mut flares = fields::firelight(camera, scenery, view, now_ticks, is_calm);
        flares.extend(blast::flares(effects, now_ticks, is_calm, &view.rules));
        let theme = Theme::of(&story.setup, view);
        self.textures.update(theme);
        let materials = self.textures.materials();
        let decor = Decor::for_frame(&mut self.decor, scenery, camera, theme, materials, &scorches, &flares);
        decor.openings.update(scenery, story.decals.breaches());
        canvas.set_clip(camera.area);
        let options = RayOptions {
            blend,
            sees_through_glass: view.has(Sense::Optics),
            is_shut_out: view.is_shut_out,
            class: view.rig.door_class(),
        };
        let (decor, sprites) = (&*decor, &self.sprites);
        self.columns.cast(camera, scenery, decor, options, &self.workers);

        let fields = &fields::in_sight(camera, &self.columns, scenery, view);
        let context = DrawContext {
            camera,
            columns: &self.columns,
            decor,
            scenery,
            sprites,
            fields,
            blend,
            effects,
            now_ticks,
            is_calm,
        };
        self.drawn = context.draw_layers(canvas, story, marks, &self.workers);
    }

    /// No label covers an area that is already `taken`, and each label's own is added to those.
    pub fn draw_brackets(
        &self,
        painter: &mut Painter<'_>,
        view: &View,
        focus: [Option<Id>; 2],
        taken: &mut Vec<Rect>,
    ) {
        if let Some(camera) = &self.camera {
            brackets::draw(painter, camera, view, &self.drawn, focus, taken);
        }
    }

    /// Draws the ghost as a silhouette, which shows through walls so that a race can be followed.
    pub fn draw_ghost(&mut self, painter: &mut Painter<'_>, ghost: Ghost, view: &View, blend: f32) {
        const NEAREST_TILES: f32 = 0.8;
        let Some(camera) = &self.camera else { return };
        let (pos, heading) = pose(&ghost.body, blend);
        let foot = camera.project(pos.extend(0.0));
        if foot.distance < NEAREST_TILES {
            return;
        }
        let sprite = self.sprites.get(
            SpriteKey::new(ghost.kind, (camera.eye - pos).to_angle() - heading, 0, false),
            foot.scale,
            &view.rules,
        );
        for at in camera.seam_shifts().map(|shift| foot.at + Vec2::X * shift as f32) {
            sprite.draw_shape(&mut painter.canvas, at, foot.scale, Ghost::COLOUR);
            let label = IVec2::new(at.x as i32, sprite.area(at, foot.scale).y - painter.layout.px(12));
            painter.text(label, "GHOST", painter.layout.tiny(Ghost::COLOUR).bold().aligned(Align::Centre));
        }
    }

    /// The nearest thing that the last frame drew under `point`, or within `slack` pixels of it.
    /// Droids come first, since their brackets show through whatever is in front of them.
    pub fn pick(&self, point: IVec2, slack: i32) -> Option<Id> {
        let camera = self.camera.filter(|camera| camera.area.contains(point))?;
        let is_under = |figure: &&DrawnFigure, slack: i32| {
            camera
                .seam_shifts()
                .into_iter()
                .any(|shift| figure.area.inset(-slack).shifted(shift, 0).contains(point))
        };
        let under = |slack| {
            self.drawn.iter().filter(|figure| is_under(figure, slack)).max_by_key(|figure| figure.is_droid)
        };
        under(0).or_else(|| under(slack)).map(|figure| figure.id)
    }

    /// Where the last frame drew a thing, on the side of the seam that has the most of it.
    pub fn area_of(&self, id: Id) -> Option<Rect> {
        let (camera, figure) = (self.camera?, self.drawn.iter().find(|figure| figure.id == id)?);
        let areas = camera.seam_shifts().map(|shift| figure.area.shifted(shift, 0).within(camera.area));
        areas.into_iter().max_by_key(|area| area.width).filter(|area| area.width > 0)
    }

    /// The outline of what was in sight in the last frame, as positions on the deck.
    pub fn outline(&self) -> Vec<Vec2> {
        self.camera.map_or_else(Vec::new, |camera| self.columns.outline(camera.eye).collect())
    }

    /// Draws a close-up of a contact that fills `area`, from the side that the player sees.
    pub fn draw_portrait(&mut self, canvas: &mut Canvas, area: Rect, contact: &Contact, view: &View) {
        let key = sprite_key_of(contact, camera::plane(view.body.pos), 1.0, view.tick, &view.rules);
        let extent = self.sprites.get(key, 100.0, &view.rules).area(Vec2::ZERO, 100.0);
        let zoom = 0.92 * area.height as f32 / extent.height.max(extent.width).max(1) as f32;
        let foot = area.centre().as_vec2() - extent.centre().as_vec2() * zoom;
        let sprite = self.sprites.get(key, 100.0 * zoom, &view.rules);
        if contact.is_identified {
            sprite.draw(canvas, foot, 100.0 * zoom, Colour(0x888888));
        } else {
            canvas.fill(area, Colour(0));
            sprite.draw_shape(canvas, foot, 100.0 * zoom, sensors::echo_colour(0.3));
        }
    }
}

impl DrawContext<'_> {
    /// Calls `draw` for each run of `area`'s columns in which no wall is nearer than `distance`,
    /// clipped to that run, with the shift that brings it round the seam.
    fn in_front_of_walls(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        distance: f32,
        mut draw: impl FnMut(&mut Canvas, f32),
    ) {
        let whole = self.camera.area;
        for shift in self.camera.seam_shifts() {
            let visible = area.shifted(shift, 0).within(whole);
            let is_clear = |x: &i32| self.columns.depth(*x) > distance;
            let mut left = visible.x;
            while let Some(start) = (left..visible.right()).find(is_clear) {
                left = (start..visible.right()).find(|x| !is_clear(x)).unwrap_or(visible.right());
                canvas.set_clip(Rect::spanning(start, whole.y, left, whole.bottom()));
                draw(canvas, shift as f32);
            }
        }
        canvas.set_clip(whole);
    }

    /// A ball of light, `radius` tiles wide.
    fn glow(&self, canvas: &mut Canvas, at: Vec3, radius: f32, colour: Colour) {
        const CALM_SHARE: u32 = 64;
        let point = self.camera.project(at);
        let colour = if self.is_calm { colour.scaled(CALM_SHARE) } else { colour };
        // Limit the size, so that a spark on the player's own body does not fill the view.
        let reach = (radius * point.scale).min(radius * self.camera.focal).clamp(2.0, self.camera.focal);
        let area = Rect::new((point.at.x - reach) as i32, self.camera.area.y, 2 * reach as i32 + 2, 1);
        self.in_front_of_walls(canvas, area, point.distance - radius - 0.3, |canvas, shift| {
            canvas.glow(point.at + Vec2::X * shift, reach, colour);
        });
    }
}
