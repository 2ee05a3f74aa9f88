//! Composes a frame, redrawing only the parts that have changed since the last.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::IVec2;

use super::frame::{CardArea, Frame, Overlay};
use super::paint::{Canvas, Fonts, Rect, Size, palette};
use super::panels::body::BodyPanel;
use super::panels::cargo::Cargo;
use super::panels::hand::CardRow;
use super::panels::log::Log;
use super::panels::overview::draw_inspector;
use super::panels::tape::Tape;

use super::panels::top_bar::TopBar;
use super::panels::{company, duel, map, status, target};
use super::panorama::Panorama;
use super::panorama::camera::{bearing_at, column_of, plane, radians};

use super::{Appearance, Layout, Pen, Stage};
use crate::devices::Device;
use crate::math::Angle;
use crate::rules::CardKind;
use crate::sim::{Bearing, Hand, Id, Phase, Scenery};

/// The parts that are redrawn separately.
#[derive(Clone, Copy)]
enum Part {
    Panorama,
    TopBar,
    Tape,
    Body,
    Log,
    Cards,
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
    appearance: Appearance,
    fonts: Fonts,
    panorama: Panorama,
    play_screen: Canvas,
    /// The play screen with an overlay on it, while there is one.
    overlaid: Option<Canvas>,
    changes: Changes,
}

impl Renderer {
    pub fn new(size: Size) -> Self {
        let (appearance, fonts, panorama, changes) = Default::default();
        let (layout, play_screen) = (Layout::new(size, 100), Canvas::new(size));
        let mut renderer = Self { layout, appearance, fonts, panorama, play_screen, overlaid: None, changes };
        renderer.start_afresh(size);
        renderer
    }

    /// The next frame will be of this size, and look so.
    pub fn adapt(&mut self, size: Size, appearance: &Appearance) {
        if (size, appearance) != (self.size(), &self.appearance) {
            self.appearance = appearance.clone();
            self.start_afresh(size);
        }
    }

    fn start_afresh(&mut self, size: Size) {
        self.layout = Layout::new(size, self.appearance.text_pct);
        (self.play_screen, self.overlaid, self.changes) = (Canvas::new(size), None, Changes::default());
        self.play_screen.inks = self.appearance.inks;
        self.panorama.is_calm = self.appearance.is_calm;
        self.play_screen.fill(self.play_screen.bounds(), palette::BACKDROP);
    }

    pub fn appearance(&self) -> &Appearance {
        &self.appearance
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

    /// The card, or the choice of a won duel, under a point.
    pub fn card_slot_at(&self, point: IVec2, stage: &Stage) -> Option<usize> {
        let cards = stage.view.rules.tuning.hacking.hand.into();
        match stage.view.duel.as_ref().map(|duel| duel.board.phase) {
            Some(Phase::Won) => (0..2).find(|&slot| self.layout.prize_slot(slot).contains(point)),
            _ => (0..=cards).find(|&slot| self.layout.card_slot(slot, cards).contains(point)),
        }
    }

    /// The cursor's column is a bearing.
    pub fn aim(&self, pointer: IVec2) -> Bearing {
        Bearing::nearest(bearing_at(pointer.x, self.size().width))
    }

    /// A point at this bearing from the front: on `thing`, if the last frame shows it there, or else on the horizon.
    pub fn point_at(&self, bearing: Angle, thing: Option<Id>) -> IVec2 {
        let area = self.layout.panorama;
        let horizon = area.centre().with_x(column_of(radians(bearing), area.width) as i32);
        let mut below = (horizon.y..area.bottom()).step_by(4).map(|y| horizon.with_y(y));
        thing.and_then(|id| below.find(|&point| self.panorama.pick(point, 0) == Some(id))).unwrap_or(horizon)
    }

    fn card_area(&self, card: CardKind, frame: &Frame<'_>, scenery: &Scenery<'_>) -> Option<CardArea> {
        let view = &frame.stage.view;
        let (spread, direction) =
            (view.rules[card].utility()?.spread()?, view.body.heading + self.aim(frame.pointer?).angle());
        let centre = scenery.landing(view.id, direction, spread.throw_cm.tiles())?;
        Some(CardArea { centre: plane(centre), radius: spread.radius_cm.tiles().to_num() })
    }

    #[cfg(test)]
    pub fn labels(&self) -> &[Rect] {
        &self.panorama.labels
    }

    /// The text of the last frame's overlay or, without one, of the parts that it redrew.
    #[cfg(test)]
    pub fn written(&self) -> &[super::Written] {
        &self.fonts.written
    }

    pub fn draw(&mut self, frame: &Frame<'_>, scenery: &Scenery<'_>) {
        self.changes.areas.clear();
        #[cfg(test)]
        self.fonts.written.clear();
        let is_covered = matches!(frame.overlay, Some(Overlay::Cover(..)));
        if !is_covered {
            self.draw_play_screen(frame, scenery);
        }
        let (whole, is_stale) = (self.play_screen.bounds(), is_covered || !self.changes.areas.is_empty());
        let overlay_changed = self.changes.note(Part::Overlay, whole, &frame.overlay);
        let Some(overlay) = frame.overlay else { return self.overlaid = None };
        if !is_stale && !overlay_changed {
            return;
        }
        #[cfg(test)]
        self.fonts.written.clear();
        self.changes.areas = vec![whole];
        let canvas = self.overlaid.get_or_insert_with(|| self.play_screen.clone());
        if is_covered {
            // A band, since the projection bends what is far above and below.
            let band = whole.within(Rect {
                y: (whole.height - whole.width * 2 / 5) / 2,
                height: whole.width * 2 / 5,
                ..whole
            });
            canvas.set_clip(whole);
            canvas.fill(whole, palette::BACKDROP);
            self.panorama.draw(canvas, band, frame.stage, scenery, frame.blend, None);
        } else {
            canvas.copy_from(&self.play_screen);
        }
        canvas.set_clip(whole);
        let pen =
            &mut Pen { canvas, fonts: &mut self.fonts, layout: &self.layout, hints: &self.appearance.hints };
        match overlay {
            Overlay::Map(window) => map::draw_full(pen, window, &frame.stage.view, &self.panorama.outline()),
            Overlay::Radial(radial) => radial.draw(pen),
            Overlay::Sheet(face) => face.draw(pen),
            Overlay::Cover(face, aside) => aside.into_iter().chain([face]).for_each(|face| face.draw(pen)),
        }
    }

    fn draw_play_screen(&mut self, frame: &Frame<'_>, scenery: &Scenery<'_>) {
        let (stage, view) = (frame.stage, &frame.stage.view);
        let pointed_at = frame.pointer.and_then(|point| self.pick(point));
        let lit_card = frame
            .armed_card
            .or(frame.chosen_card)
            .or(frame.pointer.and_then(|point| self.card_slot_at(point, stage)));
        let armed = frame.armed_card.and_then(|slot| view.cards.hand(Hand::Utility, &view.rules).nth(slot));
        let card_area = armed.and_then(|card| self.card_area(card, frame, scenery));
        let Self { layout, appearance, panorama, changes, .. } = self;
        let hints = &appearance.hints;
        let pen = &mut Pen { canvas: &mut self.play_screen, fonts: &mut self.fonts, layout, hints };
        let reticle = frame.pointer.filter(|_| hints.device == Device::Pad && stage.duel().is_none());
        let moment = (
            (view.tick, view.id),
            frame.blend.to_bits(),
            armed,
            card_area.map(|area| area.centre.to_array().map(f32::to_bits)),
        );

        let fading = (
            &stage.flashes,
            stage.jolt_ms,
            stage.effects.len(),
            stage.effects.first().map(|_| stage.aftermath_ms),
        );
        let theatre = frame.theatre.as_ref();
        let tools = theatre.map(|theatre| {
            (&theatre.timeline, theatre.overview.map(|overview| overview.zoom), &theatre.inspected)
        });
        if changes.note(
            Part::Panorama,
            layout.panorama,
            &(moment, pointed_at, reticle, fading, tools, frame.notice, frame.acting),
        ) {
            // It is drawn under an overview too, since the map takes its outline of sight from it.
            panorama.draw(pen.canvas, layout.panorama, stage, scenery, frame.blend, card_area);
            if let Some(overview) = theatre.and_then(|theatre| theatre.overview) {
                overview.draw(pen, view, scenery, frame.blend);
            } else {
                frame.ghost.into_iter().for_each(|ghost| panorama.draw_ghost(pen, ghost, view, frame.blend));
                let mut plates = match stage.duel().filter(|_| armed.is_none()) {
                    Some((shown, verdict)) => {
                        let floor = theatre
                            .map_or(layout.panorama.bottom() - layout.px(42), |_| layout.theatre_bar().y);
                        vec![duel::draw(pen, floor, shown, verdict, &view.rules)]
                    }
                    None => status::draw(
                        pen,
                        view,
                        theatre.map_or(layout.panorama.bottom(), |_| layout.theatre_bar().y + layout.px(40)),
                    ),
                };
                let corner = layout.at(layout.panorama, 12, 10);
                let above = plates.iter().find(|plate| plate.contains(corner));
                let top = above.map_or(corner.y, |plate| plate.bottom() + layout.px(6));
                plates.extend(company::draw(pen, top, view, frame.acting));
                plates.extend(match theatre {
                    Some(_) => Some(layout.theatre_bar()),
                    None => company::onlooker_prompt(pen, stage)
                        .or_else(|| status::prompt(pen, view, armed, stage.duel().is_some())),
                });
                if stage.duel().is_none() {
                    panorama.draw_beacons(pen, view, frame.blend, &mut plates);
                    panorama.draw_brackets(
                        pen,
                        view,
                        [view.lock.map(|lock| lock.target), pointed_at],
                        plates,
                    );
                }
                reticle.into_iter().for_each(|at| status::reticle(pen, at));
            }
            frame.notice.into_iter().for_each(|text| _ = status::notice(pen, text));
            if let Some(theatre) = theatre {
                theatre.inspected.iter().for_each(|inspected| draw_inspector(pen, inspected.as_ref()));
                theatre.timeline.draw(pen);
            }
        }
        if changes.note(Part::Map, layout.map, &moment) {
            map::draw_panel(pen, view, frame.blend, &panorama.outline(), card_area, frame.ghost);
        }
        let target = stage.target(pointed_at);
        if changes.note(
            Part::Target,
            layout.target,
            &(target.map(|target| (target.id, view.tick, view.id)), view.lock),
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
            TopBar, top_bar, TopBar::of(stage, frame.transport, frame.is_flowing);
            Tape, tape, Tape::of(stage, layout.tape.width);
            Body, body, BodyPanel::of(view);
            Log, log, Log::of(stage, frame.lesson, layout, appearance);
            Cards, cards, CardRow::of(view, lit_card, hints);
            Cargo, cargo, Cargo::of(view, frame.chosen_cargo);
        }
    }
}
