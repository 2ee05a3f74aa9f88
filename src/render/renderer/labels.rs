//! All that is written over the panorama: the status or the duel, the other players, the prompt, the banner,
//! the callout, and the labels of things in the world.

use crate::math::Cell;
use crate::render::panels::callout::{self, Callout};
use crate::render::panels::open_duel::OpenDuel;
use crate::render::panels::{banner, company, duel, prompt, status};
use crate::render::panorama::{Lens, Panorama};
use crate::render::{Frame, Painter, Rect};
use crate::rules::CardKind;
use crate::sim::{Id, Phase, Scenery, Usable};
use crate::story::Way;

/// What the player's attention is on.
#[derive(Clone, Copy, Default)]
pub struct Focus<'a> {
    pub armed: Option<CardKind>,
    pub pointed_at: Option<Id>,
    /// The slot of the card that is pointed at or chosen.
    pub lit_card: Option<usize>,
    /// The tile of a wire or a field, if no thing is pointed at.
    pub pointed_tile: Option<Cell>,
    pub lens: Option<Lens>,
    pub way: Option<&'a Way>,
}

/// Each label keeps clear of those drawn before it. Returns the areas that they all take.
pub fn draw(
    painter: &mut Painter<'_>,
    frame: &Frame<'_>,
    scenery: &Scenery<'_>,
    panorama: &mut Panorama,
    focus: Focus<'_>,
) -> Vec<Rect> {
    let view = &frame.story.view;
    let mut taken = draw_plates(painter, frame, panorama, focus);
    if frame.story.duel().is_some() {
        return taken;
    }
    taken.extend(focus.lens.map(|lens| lens.area));
    // The callout has first choice of a place, but is drawn last, over any brackets.
    let callout = callout(painter, frame, panorama, focus, &taken);
    if let Some((callout, area, figure)) = &callout {
        callout.draw_leader(painter, *area, *figure, &taken);
        taken.push(*area);
    }
    panorama.draw_beacons(painter, view, frame.chosen_remote(), frame.blend, &mut taken);
    panorama.draw_brackets(painter, view, [view.lock.map(|lock| lock.target), focus.pointed_at], &mut taken);
    panorama.draw_door_signs(painter, view, scenery, &mut taken);
    if let Some((callout, area, _)) = callout {
        callout.draw(painter, area, panorama);
    }
    taken
}

/// Those that have places of their own.
fn draw_plates(
    painter: &mut Painter<'_>,
    frame: &Frame<'_>,
    panorama: &mut Panorama,
    focus: Focus<'_>,
) -> Vec<Rect> {
    let (story, layout) = (frame.story, painter.layout);
    let view = &story.view;
    let theatre_bar = frame.theatre.as_ref().map(|_| layout.theatre_bar());
    let mut taken = match story.duel().filter(|_| focus.armed.is_none()) {
        Some((shown, verdict)) => {
            let bottom = theatre_bar.map_or(layout.panorama.bottom() - layout.px(42), |bar| bar.y);
            // Once a won duel's card is settled, the choice of what to do with the body is as in any edition.
            let is_at_the_body =
                verdict.is_none() && shown.board.phase == Phase::Won && shown.offer.is_empty();
            vec![match view.position(shown).filter(|_| !is_at_the_body) {
                Some(position) => {
                    let (lit, blend) = (focus.lit_card, frame.blend);
                    OpenDuel { duel: shown, position, result: verdict, lit, view, blend }
                        .draw(painter, bottom, panorama)
                }
                None => duel::draw(painter, bottom, shown, verdict, view),
            }]
        }
        None => {
            let bottom = theatre_bar.map_or(layout.panorama.bottom(), |bar| bar.y + layout.px(40));
            status::draw(painter, view, focus.way, bottom)
        }
    };
    let corner = layout.at(layout.panorama, 12, 10);
    let above = taken.iter().find(|area| area.contains(corner));
    let top = above.map_or(corner.y, |area| area.bottom() + layout.px(6));
    taken.extend(company::draw(painter, top, view, frame.acting));
    // In the theatre, its bar takes the place of the prompt.
    let prompt = theatre_bar
        .or_else(|| company::onlooker_prompt(painter, story))
        .or_else(|| prompt::draw(painter, story, focus.armed, focus.pointed_at));
    taken.extend(prompt);
    if story.duel().is_none() {
        let bottom = prompt.map_or(layout.panorama.bottom() - layout.px(8), |prompt| prompt.y);
        taken.extend(story.refusal().map(|refusal| prompt::refusal(painter, bottom, refusal)));
        let notice = frame.notice.map(|text| status::notice_area(painter, text));
        taken.extend(notice);
        taken.extend(banner::draw(
            painter,
            notice.map_or(corner.y, |area| area.bottom() + layout.px(6)),
            view,
        ));
    }
    taken
}

/// It is for what is pointed at, or else what is being attacked, or else the body that the Use key would take,
/// or else the wire or the field under the cursor. Returns it with its place, and the area that it points to.
fn callout<'a>(
    painter: &Painter<'_>,
    frame: &Frame<'a>,
    panorama: &Panorama,
    focus: Focus<'_>,
    taken: &[Rect],
) -> Option<(Callout<'a>, Rect, Rect)> {
    let view = &frame.story.view;
    let is_brief = frame.planning < 0.5 || focus.armed.is_some();
    let usable = frame.story.usable(focus.pointed_at);
    let in_reach = match usable {
        Some(Usable::Droid(id) | Usable::Vacant(id)) if !is_brief => Some(id),
        _ => None,
    };
    let subject =
        focus.pointed_at.or(view.lock.map(|lock| lock.target)).or(in_reach).and_then(|id| view.contact(id));
    let is_inspecting = frame.theatre.as_ref().is_some_and(|theatre| theatre.inspected.is_some());
    if is_inspecting || is_brief && subject.is_none_or(|subject| subject.allegiance.is_none()) {
        return None;
    }
    let (mut callout, figure) = match subject {
        Some(subject) => {
            let is_playing = frame.theatre.is_none() && view.id == frame.story.owner;
            let keys = is_playing.then(|| callout::keys(subject, usable, view, painter.hints));
            (Callout::of(subject, view, is_brief, keys), panorama.area_of(subject.id))
        }
        None => {
            let tile = focus.pointed_tile?;
            (Callout::of_tile(tile, view)?, panorama.area_of_tile(tile))
        }
    };
    let figure = focus.lens.map(|lens| lens.area).or(figure)?;
    let droids = view.contacts.iter().filter(|contact| contact.allegiance.is_some());
    let droids: Vec<_> = droids.filter_map(|droid| panorama.area_of(droid.id)).collect();
    let area = callout.fit(figure, taken, &droids, painter.layout)?;
    Some((callout, area, figure))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::{Renderer, Size};
    use crate::sim::tests::WAIT;
    use crate::sim::{Setup, Sim};
    use crate::story::Story;

    #[test]
    fn labels_never_overlap_in_a_crowd() {
        let setup = Setup { size: Some(30), droids: Some(40), ..Setup::new("2") };
        let mut sim = Sim::with_edition(&setup, 1).unwrap();
        let mut story = Story::new(&setup, sim.view(0));
        let mut renderer = Renderer::new(Size { width: 640, height: 360 });
        let mut most = 0;
        for _ in 0..100 {
            for _ in 0..3 {
                sim.step(&[WAIT]);
                story.observe(sim.view(0));
            }
            let frame = Frame::still(&story);
            sim.with_scenery(|scenery| renderer.draw(&frame, scenery));
            let Renderer { play_screen, typesetters, layout, appearance, panorama, .. } = &mut renderer;
            let painter = &mut Painter {
                canvas: play_screen.canvas(),
                typesetter: &mut *typesetters[0],
                layout,
                hints: &appearance.hints,
            };
            let areas =
                sim.with_scenery(|scenery| draw(painter, &frame, scenery, panorama, Focus::default()));
            for (index, area) in areas.iter().enumerate() {
                assert!(areas[..index].iter().all(|other| !other.overlaps(*area)), "{areas:?}");
            }
            most = most.max(areas.len());
        }
        assert!(most >= 3, "{most}");
    }
}
