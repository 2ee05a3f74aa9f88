//! All that is written over the panorama: the status or the duel, the other players, the prompt,
//! and the labels of things in the world.

use crate::render::panels::{company, duel, prompt, status};
use crate::render::panorama::Panorama;
use crate::render::{Frame, Painter, Rect};
use crate::rules::CardKind;
use crate::sim::Id;

/// Each label keeps clear of those drawn before it. Returns the areas that they all take.
pub fn draw(
    painter: &mut Painter<'_>,
    frame: &Frame<'_>,
    panorama: &Panorama,
    armed: Option<CardKind>,
    pointed_at: Option<Id>,
) -> Vec<Rect> {
    let story = frame.story;
    let view = &story.view;
    let layout = painter.layout;
    let theatre_bar = frame.theatre.as_ref().map(|_| layout.theatre_bar());
    let mut taken = match story.duel().filter(|_| armed.is_none()) {
        Some((shown, verdict)) => {
            let bottom = theatre_bar.map_or(layout.panorama.bottom() - layout.px(42), |bar| bar.y);
            vec![duel::draw(painter, bottom, shown, verdict, &view.rules)]
        }
        None => {
            let bottom = theatre_bar.map_or(layout.panorama.bottom(), |bar| bar.y + layout.px(40));
            status::draw(painter, view, bottom)
        }
    };

    let corner = layout.at(layout.panorama, 12, 10);
    let above = taken.iter().find(|area| area.contains(corner));
    let top = above.map_or(corner.y, |area| area.bottom() + layout.px(6));
    taken.extend(company::draw(painter, top, view, frame.acting));

    // In the theatre, its bar takes the place of the prompt.
    let prompt = theatre_bar
        .or_else(|| company::onlooker_prompt(painter, story))
        .or_else(|| prompt::draw(painter, view, armed, story.duel().is_some()));
    taken.extend(prompt);

    if story.duel().is_none() {
        panorama.draw_beacons(painter, view, frame.blend, &mut taken);
        panorama.draw_brackets(painter, view, [view.lock.map(|lock| lock.target), pointed_at], &mut taken);
    }
    taken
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
            let Renderer { play_screen, typesetter, layout, appearance, panorama, .. } = &mut renderer;
            let painter = &mut Painter {
                canvas: play_screen,
                typesetter: &mut **typesetter,
                layout,
                hints: &appearance.hints,
            };
            let areas = draw(painter, &frame, panorama, None, None);
            for (index, area) in areas.iter().enumerate() {
                assert!(areas[..index].iter().all(|other| !other.overlaps(*area)), "{areas:?}");
            }
            most = most.max(areas.len());
        }
        assert!(most >= 3, "{most}");
    }
}
