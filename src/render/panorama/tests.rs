//! Whole frames, of small made-up decks.

use super::materials::Materials;
use super::theme::THEMES;
use super::*;
use crate::math::{Angle, Cell, Fx, ratio};
use crate::render::{Bitmap, Size};
use crate::rules::Rules;
use crate::sim::tests::{PLAYER, Scenario, WAIT, firing};
use crate::sim::{Body, Event, Happening, Kind, Setup, Sim};
use crate::story::tests::{Staged, bodies};
use crate::story::{EffectKind, HitFlash, TRANSITION_MS, Transition};

const SIZE: Size = Size { width: 960, height: 270 };
const ROOM: &str = "\
%%%%%%%%%
%#######%
%#..*..#%
%#.@...+%
%#..*..#%
%#######%
%%%%%%%%%";

/// Under edition 1, whose figures never change.
fn scenario_of(map: &str) -> Scenario {
    Scenario::set_up(map, &Setup::new("scenario"), Rules::of_edition(1).unwrap())
}

fn story_of(sim: &Sim) -> Story {
    Story::new(&Setup::new("scenario"), sim.view(0))
}

fn frame(panorama: &mut Panorama, story: &Story, sim: &Sim) -> Bitmap {
    let mut picture = Bitmap::new(SIZE);
    let area = picture.bounds();
    sim.with_scenery(|scenery| panorama.draw(&mut picture.canvas(), area, story, scenery, 1.0, &[]));
    picture
}

/// The share of pixels that differ plainly, in percent.
fn changed_pct(first: &Bitmap, second: &Bitmap) -> f32 {
    let differs = |(first, second): &(&u32, &u32)| {
        (Colour(**first).to_vec3() - Colour(**second).to_vec3()).abs().max_element() > 0.1
    };
    first.pixels().iter().zip(second.pixels()).filter(differs).count() as f32 * 100.0
        / first.pixels().len() as f32
}

/// The bare surfaces.
fn surfaces_from(camera: &Camera, theme: &'static Theme, sim: &Sim, is_shut_out: bool) -> (Bitmap, Columns) {
    let mut picture = Bitmap::new(Size { width: camera.area.width, height: camera.area.height });
    let mut columns = Columns::default();
    let mut decor = None;
    sim.with_scenery(|scenery| {
        let decor = Decor::for_frame(&mut decor, scenery, camera, theme, Materials::of(theme), &[], &[]);
        columns.cast(
            camera,
            scenery,
            decor,
            RayOptions { blend: 1.0, sees_through_glass: true, is_shut_out, class: 0 },
            &Workers::default(),
        );
        surfaces::fill(&mut picture.canvas(), camera, &columns, decor);
    });
    (picture, columns)
}

fn theme_of(station: &str) -> &'static Theme {
    THEMES.iter().find(|theme| theme.station == station).expect(station)
}

fn camera_at(x: f32, y: f32) -> Camera {
    Camera::new((Vec2::new(x, y), 0.0), Rect::new(0, 0, SIZE.width, SIZE.height), 20.0, 3.5)
}

#[test]
fn each_kind_of_station_looks_unlike_every_other() {
    let sim = scenario_of(ROOM).sim;
    let rules = Rules::newest();
    let look = |id: &str| surfaces_from(&camera_at(3.5, 3.5), theme_of(id), &sim, false).0;
    let looks: Vec<_> = rules.campaign.kinds.iter().map(|kind| (&kind.id, look(&kind.id))).collect();
    for (index, (id, look)) in looks.iter().enumerate() {
        for (other_id, other) in &looks[..index] {
            assert!(changed_pct(look, other) > 40.0, "{id} and {other_id}: {}", changed_pct(look, other));
        }
    }
}

#[test]
fn no_light_on_a_door_or_its_jambs_is_green_in_a_lockdown() {
    let sim = scenario_of(ROOM).sim;
    let green_pixels = |is_shut_out| {
        let (picture, _) = surfaces_from(&camera_at(6.6, 3.5), theme_of("military"), &sim, is_shut_out);
        let colours = picture.pixels().iter().map(|&pixel| Colour(pixel).to_vec3());
        colours.filter(|colour| colour.y > colour.x.max(colour.z) + 0.25).count()
    };
    assert!(green_pixels(false) > 100);
    assert_eq!(green_pixels(true), 0);
}

#[test]
fn shots_leave_holes_in_a_wall_that_outlast_a_seek() {
    let mut scenario = scenario_of(ROOM);
    let mut story = story_of(&scenario.sim);
    for input in [firing(90); 20].into_iter().chain([WAIT; 60]) {
        story.observe(scenario.run(1, input).view());
    }
    let restored = Story::restored(&story.setup, scenario.view(), story.snapshot());
    let [played, sought, clean] = [&story, &restored, &story_of(&scenario.sim)]
        .map(|story| frame(&mut Panorama::default(), story, &scenario.sim));
    assert!(played.pixels() == sought.pixels());
    assert!(changed_pct(&played, &clean) > 0.05, "{}", changed_pct(&played, &clean));
}

fn blast(story: &Story) -> Effect {
    let kind = EffectKind::Blast { radius: Fx::from_num(2), destroyed: None };
    Effect { tick: story.view.tick, at: Cell::new(5, 3).centre(), subject: Id::NOBODY, kind }
}

#[test]
fn a_blast_leaves_a_scorch_and_none_of_its_light_whatever_was_drawn_before() {
    let sim = scenario_of(ROOM).sim;
    let mut story = story_of(&sim);
    let mut panorama = Panorama::default();
    let clean = frame(&mut panorama, &story, &sim);
    let blast = blast(&story);
    let mut view = sim.view(0);
    let kind = Kind::Wreck(None);
    let what = Happening::Exploded { blame: crate::sim::Blame::on_the_station(kind), radius: ratio(2, 1) };
    view.events.push(Event { subject: blast.subject, kind, at: blast.at, what });
    story.observe(view);
    frame(&mut panorama, &story, &sim);
    story.effects.clear();
    let burnt = frame(&mut panorama, &story, &sim);
    assert!(burnt.pixels() == frame(&mut Panorama::default(), &story, &sim).pixels());
    assert!(changed_pct(&burnt, &clean) > 2.0);
    assert!(frame(&mut panorama, &story_of(&sim), &sim).pixels() == clean.pixels(), "a seek back");
}

#[test]
fn a_calm_picture_shows_each_shock_but_never_over_a_large_area() {
    let sim = scenario_of(ROOM).sim;
    let from = Body::at_rest(Cell::new(5, 3).centre(), Angle::HALF);
    let with = |edit: &dyn Fn(&mut Story)| {
        let mut story = story_of(&sim);
        edit(&mut story);
        story
    };
    let in_transition = |transition| {
        with(&|story| (story.transition, story.transition_ms) = (transition, TRANSITION_MS * 4 / 5))
    };
    let shocks = [
        with(&|story| story.flashes.push(HitFlash { towards: Angle::HALF, left_ms: HitFlash::MS })),
        with(&|story| story.effects.push(blast(story))),
        in_transition(Transition::Takeover { from }),
        in_transition(Transition::LeftHost),
        in_transition(Transition::Lift),
        in_transition(Transition::Warp),
    ];
    let rest = frame(&mut Panorama::default(), &story_of(&sim), &sim);
    for (number, story) in shocks.iter().enumerate() {
        let [loud, calm] = [false, true].map(|is_calm| {
            changed_pct(&rest, &frame(&mut Panorama { is_calm, ..Panorama::default() }, story, &sim))
        });
        assert!(loud > 10.0 && calm > 0.0 && calm < 4.0, "shock {number}: {loud}% and {calm}%");
    }
}

fn picture_of(staged: &Staged) -> Bitmap {
    frame(&mut Panorama::default(), &staged.story, &staged.sim)
}

/// Checks that every two pictures differ in more than this share of their pixels.
#[track_caller]
fn assert_all_differ(pictures: &[(String, Bitmap)], least_pct: f32) {
    for (index, (name, picture)) in pictures.iter().enumerate() {
        for (other_name, other) in &pictures[..index] {
            let pct = changed_pct(picture, other);
            assert!(pct > least_pct, "`{name}` and `{other_name}` differ by {pct}%");
        }
    }
}

#[test]
fn every_action_shows_even_in_a_calm_picture() {
    let rules = Rules::newest();
    for kind in bodies(&rules) {
        let mut staged = Staged::acting(kind, &rules);
        staged.run(4, WAIT).story.effects.retain(|effect| matches!(effect.kind, EffectKind::Action { .. }));
        let pictures = |staged: &Staged| {
            [false, true].map(|is_calm| {
                frame(&mut Panorama { is_calm, ..Panorama::default() }, &staged.story, &staged.sim)
            })
        };
        let with_it = pictures(&staged);
        staged.story.effects.clear();
        for (with_it, without) in with_it.iter().zip(pictures(&staged)) {
            assert!(changed_pct(with_it, &without) > 0.05, "{}", rules[kind].id);
        }
    }
}

#[test]
fn each_variant_shows_on_a_small_body_and_a_large_one() {
    let rules = Rules::newest();
    for body in ["cleaner", "bulwark"] {
        let variants = rules.variant_kinds().map(|variant| format!("variant {}", rules[variant].id));
        let picture = |line: String| {
            let picture = picture_of(&Staged::new(&format!("put {body} 4,2; facing west; {line}")));
            (format!("{body}, {line}"), picture)
        };
        assert_all_differ(&variants.chain(["still".to_owned()]).map(picture).collect::<Vec<_>>(), 0.03);
    }
}

#[test]
fn a_class_door_shows_its_class_and_whether_this_body_may_pass() {
    let picture = |lines: String| {
        let picture = picture_of(&Staged::new(&lines));
        (lines, picture)
    };
    let classes = (1..=5).map(|class| format!("door 2,4 {class}"));
    assert_all_differ(&classes.chain(["facing east".to_owned()]).map(picture).collect::<Vec<_>>(), 0.03);

    let red_pixels = |class| {
        let (_, picture) = picture(format!("host lancer; door 2,4 {class}"));
        let colours = picture.pixels().iter().map(|&pixel| Colour(pixel).to_vec3());
        colours.filter(|colour| colour.x > colour.y.max(colour.z) + 0.5).count()
    };
    assert!(red_pixels(4) > red_pixels(3) + 100, "{} and {}", red_pixels(4), red_pixels(3));
}

#[test]
fn no_lamps_wash_a_room_out() {
    let sim = scenario_of("%%%%%%%%%\n%*.*.*.*%\n%.*.*.*.%\n%*.@*.*.%\n%.*.*.*.%\n%*.*.*.*%\n%%%%%%%%%").sim;
    for theme in &*THEMES {
        let (picture, _) = surfaces_from(&camera_at(3.5, 3.5), theme, &sim, false);
        // The floor, since the lamps in the ceiling are rightly white.
        let floor = &picture.pixels()[picture.pixels().len() * 2 / 3..];
        let washed = floor.iter().filter(|&&pixel| Colour(pixel).to_vec3().max_element() > 0.95).count();
        assert!(washed * 50 < floor.len(), "{}: {washed} of {}", theme.station, floor.len());
    }
}

#[test]
fn calm_static_holds_still() {
    let mut scenario = scenario_of(ROOM);
    scenario.set_integrity(PLAYER, "optics", 3);
    let flickers = [false, true].map(|is_calm| {
        let [before, after] = [(); 2].map(|()| {
            let sim = &scenario.run(6, WAIT).sim;
            frame(&mut Panorama { is_calm, ..Panorama::default() }, &story_of(sim), sim)
        });
        before.pixels() != after.pixels()
    });
    assert_eq!(flickers, [true, false]);
}

/// Smooth motion changes a pixel evenly from frame to frame. Shimmer is what is left over: the second difference.
#[test]
fn far_surfaces_do_not_shimmer_as_the_eye_creeps() {
    const FAR_TILES: f32 = 5.0;
    let [wall, lit, bare] =
        ["#".repeat(24), "..*".repeat(8), ".".repeat(24)].map(|row| format!("%#{row}#%\n"));
    let hull = "%".repeat(28) + "\n";
    let entry = bare.replacen('.', "@", 1);
    let sim = scenario_of(
        [&hull, &wall, &bare, &lit, &entry, &lit, &bare, &wall, &hull]
            .map(String::as_str)
            .concat()
            .trim_end(),
    )
    .sim;
    // Without their blur, a military station's textures measure 8%.
    for (station, most_pct) in [("military", 4.5), ("solar", 6.0)] {
        let theme = theme_of(station);
        let cameras = [0.0, 0.02, 0.04].map(|step| {
            Camera::new((Vec2::new(12.3 + step, 4.4), step / 20.0), Rect::new(0, 0, 1920, 160), 20.0, 3.5)
        });
        let [(first, _), (second, columns), (third, _)] =
            cameras.map(|camera| surfaces_from(&camera, theme, &sim, false));
        let mut far = 0;
        let mut flickering = 0;
        for (x, y) in (0..1920).flat_map(|x| (0..160).map(move |y| (x, y))) {
            let to_floor =
                cameras[1].focal * camera::EYE_HEIGHT / (y as f32 + 0.5 - cameras[1].horizon).abs();
            if columns.depth(x).min(to_floor) > FAR_TILES {
                let [a, b, c] =
                    [&first, &second, &third].map(|picture| Colour(picture.row(y)[x as usize]).to_vec3());
                far += 1;
                flickering += u32::from((a + c - 2.0 * b).abs().max_element() > 0.06);
            }
        }
        let pct = flickering as f32 * 100.0 / far as f32;
        assert!(pct < most_pct, "{station}: {pct}%");
    }
}

#[test]
fn a_mark_tints_just_the_floor_that_is_inside_it_wherever_the_eye_is() {
    let sim = scenario_of(ROOM).sim;
    let story = story_of(&sim);
    let clean = frame(&mut Panorama::default(), &story, &sim);
    let eye = camera::plane(story.view.body.pos);
    // Round the eye, across the seam, from the eye itself, and partly behind a wall.
    for [first, last] in [
        [(-1.2, -1.1), (1.5, 1.3)],
        [(-1.4, -1.0), (-0.3, 1.0)],
        [(0.0, 0.0), (3.0, 1.2)],
        [(1.0, -9.0), (2.0, 9.0)],
    ] {
        let (first, last) = (eye + Vec2::from(first), eye + Vec2::from(last));
        let edges = crate::render::marks::closed(&[first, first.with_x(last.x), last, first.with_y(last.y)]);
        let (mut picture, mut panorama) = (Bitmap::new(SIZE), Panorama::default());
        let (area, mark) = (picture.bounds(), Mark::new(edges, Colour(0xff00ff)).filled(256.0));
        sim.with_scenery(|scenery| panorama.draw(&mut picture.canvas(), area, &story, scenery, 1.0, &[mark]));
        let camera = panorama.camera.unwrap();
        for (x, y) in (0..SIZE.width).flat_map(|x| (SIZE.height / 2 + 10..SIZE.height).map(move |y| (x, y))) {
            let distance = camera::EYE_HEIGHT * camera.focal / (y as f32 + 0.5 - camera.horizon);
            let point = eye + panorama.columns.direction(x) * distance;
            let depth_inside =
                (point - first).min(last - point).min_element().min(panorama.columns.depth(x) - distance);
            let is_tinted = picture.row(y)[x as usize] != clean.row(y)[x as usize];
            assert!(
                depth_inside.abs() < 0.1 * distance || is_tinted == (depth_inside > 0.0),
                "{first} at {x}, {y}"
            );
        }
    }
}
