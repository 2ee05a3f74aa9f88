//! Composes a frame, redrawing only the parts that have changed since the last.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::IVec2;

use super::paint::{Align, Canvas, Fonts, Rect, Size, palette};
use super::panels::body::BodyPanel;
use super::panels::cargo::Cargo;
use super::panels::log::Log;
use super::panels::tape::Tape;
use super::panels::top_bar::{TopBar, Transport};
use super::panels::{map, target};
use super::panorama::Panorama;
use super::sheet::Face;
use super::{Layout, MapWindow, Pen, Stage};
use crate::sim::{Id, Scenery, Usable};

/// All that a frame shows.
pub struct Frame<'a> {
    pub stage: &'a Stage,
    /// How far through the last tick it is, from 0 to 1.
    pub blend: f32,
    pub pointer: Option<IVec2>,
    pub chosen_cargo: Option<usize>,
    pub transport: Transport,
    pub is_flowing: bool,
    /// Shown in place of the objective.
    pub warning: Option<&'a str>,
    pub overlay: Option<Overlay<'a>>,
}

impl<'a> Frame<'a> {
    /// The end of the last tick, with time frozen and nothing open.
    pub fn still(stage: &'a Stage) -> Self {
        let transport = Transport::Recording;
        Self {
            stage,
            blend: 1.0,
            pointer: None,
            chosen_cargo: None,
            transport,
            is_flowing: false,
            warning: None,
            overlay: None,
        }
    }
}

#[derive(Clone, Copy, Hash)]
pub enum Overlay<'a> {
    Sheet(&'a Face),
    /// A sheet over nothing but the panorama.
    Cover(&'a Face),
    Map(MapWindow),
}

/// The parts that are redrawn separately.
#[derive(Clone, Copy)]
enum Part {
    Panorama,
    TopBar,
    Tape,
    Body,
    Log,
    Cargo,
    Target,
    Map,
    Overlay,
}

/// What each part last showed, and the areas drawn in this frame.
#[derive(Default)]
struct Changes {
    shown: [Option<u64>; Part::Overlay as usize + 1],
    areas: Vec<Rect>,
}

impl Changes {
    /// Whether `part` must be drawn to show `content`.
    fn note(&mut self, part: Part, area: Rect, content: &impl Hash) -> bool {
        let mut hasher = DefaultHasher::new();
        content.hash(&mut hasher);
        let has_changed = self.shown[part as usize].replace(hasher.finish()) != Some(hasher.finish());
        self.areas.extend(has_changed.then_some(area));
        has_changed
    }
}

pub struct Renderer {
    layout: Layout,
    fonts: Fonts,
    panorama: Panorama,
    play_screen: Canvas,
    /// The play screen with an overlay on it, while there is one.
    overlaid: Option<Canvas>,
    changes: Changes,
}

impl Renderer {
    pub fn new(size: Size) -> Self {
        let mut play_screen = Canvas::new(size);
        play_screen.fill(play_screen.bounds(), palette::BACKDROP);
        let (fonts, panorama, changes) = Default::default();
        Self { layout: Layout::new(size), fonts, panorama, play_screen, overlaid: None, changes }
    }

    /// Call before drawing another run, of which the last frame says nothing.
    pub fn forget(&mut self) {
        self.panorama.forget();
        self.changes = Changes::default();
    }

    pub fn size(&self) -> Size {
        self.play_screen.size()
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The last frame.
    pub fn canvas(&self) -> &Canvas {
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

    pub fn cargo_slot_at(&self, point: IVec2, stage: &Stage) -> Option<usize> {
        let slots = stage.view.rules.tuning.player.cargo_slots.into();
        (0..stage.view.cargo.len()).find(|&slot| self.layout.cargo_slot(slot, slots).contains(point))
    }

    #[cfg(test)]
    pub fn labels(&self) -> &[Rect] {
        &self.panorama.labels
    }

    pub fn draw(&mut self, frame: &Frame<'_>, scenery: &Scenery<'_>) {
        self.changes.areas.clear();
        self.draw_play_screen(frame, scenery);
        let (whole, is_stale) = (self.play_screen.bounds(), !self.changes.areas.is_empty());
        let overlay_changed = self.changes.note(Part::Overlay, whole, &frame.overlay);
        let Some(overlay) = frame.overlay else { return self.overlaid = None };
        if !is_stale && !overlay_changed {
            return;
        }
        self.changes.areas = vec![whole];
        let canvas = self.overlaid.get_or_insert_with(|| self.play_screen.clone());
        canvas.copy_from(&self.play_screen);
        canvas.set_clip(whole);
        let mut pen = Pen { canvas, fonts: &mut self.fonts, layout: &self.layout };
        match overlay {
            Overlay::Map(window) => {
                map::draw_full(&mut pen, window, &frame.stage.view, &self.panorama.outline())
            }
            Overlay::Sheet(face) => face.draw(&mut pen),
            Overlay::Cover(face) => {
                self.panorama.draw(pen.canvas, whole, frame.stage, scenery, frame.blend);
                face.draw(&mut pen);
            }
        }
    }

    fn draw_play_screen(&mut self, frame: &Frame<'_>, scenery: &Scenery<'_>) {
        let (stage, view) = (frame.stage, &frame.stage.view);
        let pointed_at = frame.pointer.and_then(|point| self.pick(point));
        let Self { layout, panorama, changes, .. } = self;
        let pen = &mut Pen { canvas: &mut self.play_screen, fonts: &mut self.fonts, layout };
        let moment = (view.tick, frame.blend.to_bits());

        let fading = (&stage.flashes, stage.effects.len(), stage.effects.first().map(|_| stage.aftermath_ms));
        if changes.note(Part::Panorama, layout.panorama, &(moment, pointed_at, fading)) {
            panorama.draw(pen.canvas, layout.panorama, stage, scenery, frame.blend);
            panorama.draw_brackets(pen, view, [view.lock.map(|lock| lock.target), pointed_at]);
            prompt(pen, view.usable);
        }
        if changes.note(Part::Map, layout.map, &moment) {
            map::draw_panel(pen, view, frame.blend, &panorama.outline());
        }
        let target = stage.target(pointed_at);
        if changes.note(
            Part::Target,
            layout.target,
            &(target.map(|target| (target.id, view.tick)), view.lock),
        ) {
            target::draw(pen, target, view, panorama);
        }
        macro_rules! panels {
            ($($part:ident, $area:ident, $content:expr;)*) => {$(
                let content = $content;
                if changes.note(Part::$part, layout.$area, &content) {
                    content.draw(pen);
                }
            )*};
        }
        panels! {
            TopBar, top_bar, TopBar::of(stage, frame.transport, frame.is_flowing, frame.warning);
            Tape, tape, Tape::of(stage, layout.tape.width);
            Body, body, BodyPanel::of(view);
            Log, log, Log::of(stage, layout);
            Cargo, cargo, Cargo::of(view, frame.chosen_cargo);
        }
    }
}

/// Says what the Use key would do.
fn prompt(pen: &mut Pen<'_>, usable: Option<Usable>) {
    let text = match usable {
        Some(Usable::Door(_)) => "[F] open the door",
        Some(Usable::Wreck(_)) => "[F] take the salvage",
        None => return,
    };
    let (area, style) = (pen.layout.panorama, pen.layout.small(palette::TEXT).aligned(Align::Centre));
    let (width, height) = (style.width(text) + pen.layout.px(20), pen.layout.px(28));
    let plate = Rect::new(area.centre().x - width / 2, area.bottom() - height * 3 / 2, width, height);
    pen.canvas.tint(plate, palette::BLACK, 170);
    pen.text(plate.centre(), text, style);
}
