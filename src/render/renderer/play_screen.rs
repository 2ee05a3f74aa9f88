//! Draws the panorama and the panels around it, each only if what it shows has changed.

use glam::IVec2;

use super::Renderer;
use super::changes::Part;
use super::labels::{self, Focus};
use super::lower_panels::Panels;
use crate::devices::Device;
use crate::render::marks::{self, Cut, Mark, Outlook, Preview};
use crate::render::panels::map::Chartwork;
use crate::render::panels::top_bar::TopBar;
use crate::render::panels::{inspector, status};
use crate::render::panorama::{Lens, Panorama};
use crate::render::{Frame, Painter, Rect, palette};
use crate::rules::{CardKind, Effect};
use crate::sim::{Footprint, Hand, Outcome, Scenery};

impl Renderer {
    /// What the `armed` card, or else the body's action, would cover if it were used towards the pointer.
    fn preview(&self, armed: Option<CardKind>, frame: &Frame<'_>, scenery: &Scenery<'_>) -> Option<Preview> {
        let view = &frame.story.view;
        let is_playing =
            frame.theatre.is_none() && view.id == frame.story.owner && view.outcome == Outcome::Playing;
        let pointer = frame.pointer.filter(|_| is_playing && view.duel.is_none())?;
        let direction = view.body.heading + self.aim(pointer).angle();
        if let Some(card) = armed {
            let spread = view.rules[card].utility()?.spread()?;
            let centre = scenery.landing(view.id, direction, spread.throw_cm.tiles())?;
            let footprint = Footprint::Disc { centre, radius: spread.radius_cm.tiles() };
            return Some(Preview { footprint, cut: Cut::Never, colour: palette::YELLOW });
        }
        let action = view.rig.ready_action(&view.rules)?;
        let cut = match action.effect {
            Effect::Track { .. } => return None,
            Effect::Douse | Effect::Seal => Cut::Never,
            _ => Cut::ByWallsAndGlass,
        };
        Some(Preview {
            footprint: scenery.action_footprint(view.id, action, direction)?,
            cut,
            colour: palette::CYAN,
        })
    }

    pub(super) fn draw_play_screen(&mut self, frame: &Frame<'_>, scenery: &Scenery<'_>) {
        let story = frame.story;
        let view = &story.view;
        let theatre = frame.theatre.as_ref();
        let pointed_at = frame.pointer.and_then(|point| self.pick(point));
        let pointed_card = frame.pointer.and_then(|point| self.card_slot_at(point, story));
        // A card that was armed from the deck's sheet may have no slot in the pouch.
        let armed_slot = frame.armed_card.filter(|&slot| slot < usize::from(view.rules.tuning.hacking.hand));
        let lit_card = armed_slot.or(frame.chosen_card).or(pointed_card);
        let armed = frame.armed_card.and_then(|slot| view.cards.hand(Hand::Utility, &view.rules).nth(slot));
        let preview = self.preview(armed, frame, scenery);
        let way = self.wayfinder.way(view);
        let way = way.as_ref();
        let Self { layout, appearance, panorama, changes, typesetters: [first, second], .. } = self;
        let (layout, hints) = (&*layout, &appearance.hints);
        let aim = frame.pointer.filter(|_| story.duel().is_none());
        let reticle = aim.filter(|_| hints.device == Device::Pad);
        let lens = aim
            .filter(|_| frame.is_magnifying && story.transition_ms == 0)
            .and_then(|aim| Lens::at(aim, layout));

        // The panorama and the map show too much to hash, so these keys stand for what they depend on.
        let world_key = (
            view.tick,
            view.id,
            frame.blend.to_bits(),
            frame.planning.to_bits(),
            frame.gait,
            preview,
            frame.chosen_device,
        );
        let effects_ms = story.effects.first().map(|_| story.aftermath_ms);
        let fading_key = (&story.flashes, story.transition_ms, story.effects.len(), effects_ms);
        let theatre_key = theatre.map(|theatre| {
            (&theatre.timeline, theatre.overview.map(|overview| overview.zoom), &theatre.inspected)
        });
        let pointed_tile = aim
            .filter(|_| pointed_at.is_none())
            .and_then(|aim| panorama.tile_at(aim, hints.device == Device::Pad, view));
        let device = frame.chosen_remote();
        let focus_key =
            (armed, pointed_at, pointed_tile, reticle, lens, lit_card.filter(|_| view.duel.is_some()));
        let panorama_key = (world_key, fading_key, theatre_key, focus_key, frame.notice, frame.acting);

        let is_map_stale = changes.needs_redraw(Part::Map, layout.map, &world_key);
        if is_map_stale {
            self.marks = marks::marks(
                view,
                scenery,
                &Outlook { planning: frame.planning, gait: frame.gait, preview, way, device },
            );
        }
        let marks = &self.marks;
        let bar_height = layout.touch_bar.map_or(0, |bar| bar.height);
        let picture = Rect { height: layout.panorama.height + bar_height, ..layout.panorama };
        let is_picture_stale = changes.needs_redraw(Part::Panorama, picture, &panorama_key);

        let mut canvas = self.play_screen.canvas().in_scheme(appearance.colour_scheme);
        if is_picture_stale {
            // The panorama is drawn even under an overview, since the map takes its outline of sight from it.
            panorama.draw(&mut canvas, layout.panorama, story, scenery, frame.blend, marks);
        }
        let chartwork = Chartwork {
            view,
            scenery,
            blend: frame.blend,
            sight: &panorama.outline(),
            marks,
            ghost: frame.ghost,
            device,
        };
        let panels = Panels { frame, way, lit_card, appearance, map: is_map_stale.then_some(&chartwork) };
        let focus = Focus { armed, pointed_at, pointed_tile, lit_card, lens, way };
        let [above, below] = canvas.split_at_row(picture.bottom());
        let above = &mut Painter { canvas: above, typesetter: &mut **first, layout, hints };
        let second = &mut **second;
        self.workers.both(
            || {
                if is_picture_stale {
                    draw_over_panorama(above, frame, scenery, panorama, marks, focus, reticle);
                }
            },
            || panels.draw(Painter { canvas: below, typesetter: second, layout, hints }, changes),
        );
        let top_bar = TopBar::of(story, way, frame.source, frame.is_flowing);
        if changes.needs_redraw(Part::TopBar, layout.top_bar, &top_bar) {
            top_bar.draw(above);
        }
    }
}

fn draw_over_panorama(
    painter: &mut Painter<'_>,
    frame: &Frame<'_>,
    scenery: &Scenery<'_>,
    panorama: &mut Panorama,
    marks: &[Mark],
    focus: Focus<'_>,
    reticle: Option<IVec2>,
) {
    let (view, theatre) = (&frame.story.view, frame.theatre.as_ref());
    if let Some(overview) = theatre.and_then(|theatre| theatre.overview) {
        overview.draw(painter, view, scenery, frame.blend);
    } else {
        if let Some(ghost) = frame.ghost {
            panorama.draw_ghost(painter, ghost, view, frame.blend);
        }
        labels::draw(painter, frame, scenery, panorama, focus);
        if let Some(lens) = focus.lens {
            panorama.draw_lens(painter, lens, frame.story, scenery, frame.blend, marks);
        }
        if let Some(at) = reticle {
            status::reticle(painter, at);
        }
    }
    let close_up = painter.layout.close_up();
    let painter = &mut painter.with_layout(&close_up);
    if let Some(text) = frame.notice {
        status::notice(painter, text);
    }
    if let Some(theatre) = theatre {
        if let Some(inspected) = &theatre.inspected {
            inspector::draw(painter, inspected.as_ref());
        }
        theatre.timeline.draw(painter);
    }
}
