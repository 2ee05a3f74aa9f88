//! The cache of sprites. Each is baked from its model the first time that it is wanted.

use std::f32::consts::TAU;
use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use super::bake::bake;
use super::sprite::Sprite;
use super::trim::Trim;
use crate::jobs::{JobHandle, Runner};
use crate::render::paint::Colour;
use crate::rules::Rules;
use crate::sim::Kind;

pub const DIRECTIONS: u8 = 16;
/// Texels per tile at level 0. Each level has half as many as the one before.
const FINEST: f32 = 192.0;
const COARSEST_LEVEL: u8 = 3;
/// A bake of one of the first two levels can take longer than a frame.
const FINE_LEVELS: u8 = 2;
/// Past this the half that was drawn longest ago is dropped, so that a long run cannot fill memory.
const MOST_TEXELS: usize = 2 << 20;
const NOT_POISONED: &str = "nothing panics while it holds the sprites";

/// Identifies a sprite: a kind of thing, seen from one direction, in one pose.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SpriteKey {
    pub kind: Kind,
    /// Out of [`DIRECTIONS`].
    pub direction: u8,
    /// Where its legs are, from -1 to 1.
    pub swing: i8,
    /// Its lights are out, and if it is a container it stands open.
    pub is_dark: bool,
    pub trim: Trim,
}

impl SpriteKey {
    /// `seen_from` is the eye's bearing from the thing's own front.
    pub fn new(kind: Kind, seen_from: f32, swing: i8, is_dark: bool) -> Self {
        let direction = (seen_from / TAU * f32::from(DIRECTIONS)).round().rem_euclid(DIRECTIONS.into()) as u8;
        Self { kind, direction, swing, is_dark, trim: Trim::default() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    Model(SpriteKey),
    /// Its colours, and the frame of its loop.
    Flame([Colour; 3], u32),
}

/// A sprite's key and its level.
type Order = (SpriteKey, u8);

/// The default bakes in the frame that first needs a sprite, so its pixels never depend on timing.
#[derive(Default)]
pub struct Sprites {
    /// Two threads may draw at once. Neither holds the lock while it bakes.
    cache: Mutex<Cache>,
    /// Of the rules that gave the keys their meaning.
    rules_hash: Option<u64>,
    jobs: Option<Arc<dyn Runner>>,
    baking: Option<JobHandle<Vec<(Order, Sprite)>>>,
}

#[derive(Default)]
struct Cache {
    /// By subject and level, with the last frame that each was drawn in.
    sprites: FxHashMap<(Subject, u8), (Arc<Sprite>, u64)>,
    frame: u64,
    texels: usize,
    /// Those that have been stood in for.
    wanted: Vec<Order>,
}

impl Sprites {
    /// A job bakes the fine levels. For the frame or two that takes, the nearest sprite that there is stands in.
    pub fn baked_by(jobs: Arc<dyn Runner>) -> Self {
        Self { jobs: Some(jobs), ..Self::default() }
    }

    /// Call it before each frame. Returns whether a sprite has come that was stood in for.
    pub fn update(&mut self, rules: &Rules) -> bool {
        let cache = self.cache.get_mut().expect(NOT_POISONED);
        if self.rules_hash.replace(rules.hash()).is_some_and(|hash| hash != rules.hash()) {
            (*cache, self.baking) = Default::default();
        }
        cache.begin_frame();
        let finished = self.baking.take_if(|job| job.has_result()).and_then(|mut job| job.take_result());
        let has_news = finished.is_some();
        for ((key, level), sprite) in
            finished.into_iter().flat_map(|baked| baked.expect("a model can be baked"))
        {
            cache.wanted.retain(|&wanted| wanted != (key, level));
            cache.insert(Subject::Model(key), level, sprite);
        }
        if let Some(jobs) = self.jobs.as_ref().filter(|_| self.baking.is_none() && !cache.wanted.is_empty()) {
            let (orders, rules) = (mem::take(&mut cache.wanted), rules.clone());
            self.baking = Some(jobs.start(|progress| async move {
                let mut baked = Vec::new();
                for &(key, level) in &orders {
                    if !baked.is_empty() {
                        progress.report(baked.len() as u32, orders.len() as u32).await;
                    }
                    baked.push(((key, level), bake_level(key, level, &rules)));
                }
                baked
            }));
        }
        has_news
    }

    /// The sprite that best suits `scale` pixels per tile.
    pub fn get(&self, key: SpriteKey, scale: f32, rules: &Rules) -> Arc<Sprite> {
        let level = (((FINEST * 1.25 / scale) as u32).max(1).ilog2() as u8).min(COARSEST_LEVEL);
        if self.jobs.is_none() || level >= FINE_LEVELS {
            return self.model(key, level, rules);
        }
        let ready = self.lock().own_or_nearest(key, level);
        ready.unwrap_or_else(|| self.model(key, FINE_LEVELS, rules))
    }

    fn model(&self, key: SpriteKey, level: u8, rules: &Rules) -> Arc<Sprite> {
        self.get_or_make(Subject::Model(key), level, || bake_level(key, level, rules))
    }

    pub fn flame(
        &self,
        colours: [Colour; 3],
        frame: u32,
        level: u8,
        paint: impl FnOnce() -> Sprite,
    ) -> Arc<Sprite> {
        self.get_or_make(Subject::Flame(colours, frame), level, paint)
    }

    fn get_or_make(&self, subject: Subject, level: u8, make: impl FnOnce() -> Sprite) -> Arc<Sprite> {
        let known = self.lock().find(subject, level);
        known.unwrap_or_else(|| {
            let sprite = make();
            self.lock().insert(subject, level, sprite)
        })
    }

    fn lock(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().expect(NOT_POISONED)
    }
}

/// Halving the next finer level is what smooths the edges.
fn bake_level(key: SpriteKey, level: u8, rules: &Rules) -> Sprite {
    match level.checked_sub(1) {
        None => bake(key, FINEST, rules),
        Some(finer) => bake(key, FINEST / f32::from(1_u16 << finer), rules).halved(),
    }
}

impl Cache {
    fn begin_frame(&mut self) {
        self.frame += 1;
        if self.texels > MOST_TEXELS {
            let mut frames = Vec::from_iter(self.sprites.values().map(|&(_, frame)| frame));
            let middle = frames.len() / 2;
            let (_, &mut median, _) = frames.select_nth_unstable(middle);
            self.sprites.retain(|_, (_, frame)| *frame > median);
            self.texels = self.sprites.values().map(|(sprite, _)| sprite.texels.len()).sum();
        }
    }

    fn find(&mut self, subject: Subject, level: u8) -> Option<Arc<Sprite>> {
        let (sprite, frame) = self.sprites.get_mut(&(subject, level))?;
        *frame = self.frame;
        Some(Arc::clone(sprite))
    }

    fn insert(&mut self, subject: Subject, level: u8, sprite: Sprite) -> Arc<Sprite> {
        self.texels += sprite.texels.len();
        let sprite = Arc::new(sprite);
        self.sprites.insert((subject, level), (Arc::clone(&sprite), self.frame));
        sprite
    }

    /// A sprite that is missing is noted as wanted. In its place comes the other fine level, or one a little turned or in another stride.
    fn own_or_nearest(&mut self, key: SpriteKey, level: u8) -> Option<Arc<Sprite>> {
        self.find(Subject::Model(key), level).or_else(|| {
            if !self.wanted.contains(&(key, level)) {
                self.wanted.push((key, level));
            }
            if let Some(other) = self.find(Subject::Model(key), FINE_LEVELS - 1 - level) {
                return Some(other);
            }
            let directions = [0, 1, DIRECTIONS - 1].map(|turn| (key.direction + turn) % DIRECTIONS);
            let mut poses =
                directions.into_iter().flat_map(|direction| [0, 1, -1].map(|swing| (direction, swing)));
            poses.find_map(|(direction, swing)| {
                self.find(Subject::Model(SpriteKey { direction, swing, ..key }), level)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jobs::Slices;

    const NEAR: f32 = 300.0;

    fn lancer(direction: u8, rules: &Rules) -> SpriteKey {
        SpriteKey {
            direction,
            ..SpriteKey::new(Kind::Droid(rules.droid_named("lancer").unwrap()), 0.0, 0, false)
        }
    }

    #[test]
    fn a_coarse_sprite_or_a_neighbour_stands_in_until_a_job_has_baked_the_right_one() {
        let (rules, jobs) = (Rules::newest(), Arc::new(Slices::default()));
        let mut sprites = Sprites::baked_by(jobs.clone());
        assert_eq!(sprites.get(lancer(3, &rules), NEAR, &rules).texels_per_tile, FINEST / 4.0);
        assert!(!sprites.update(&rules));
        jobs.advance(1);
        assert!(sprites.update(&rules) && !sprites.update(&rules) && jobs.is_idle());
        let fine = sprites.get(lancer(3, &rules), NEAR, &rules);
        assert_eq!(fine.texels, Sprites::default().get(lancer(3, &rules), NEAR, &rules).texels);
        assert!(Arc::ptr_eq(&fine, &sprites.get(lancer(4, &rules), NEAR, &rules)));
    }

    #[test]
    fn no_sprite_is_kept_for_other_rules_in_which_its_key_is_another_droid() {
        let [first, second] = [1, 2].map(|edition| Rules::of_edition(edition).unwrap());
        let (mut sprites, key) = (Sprites::default(), lancer(0, &first));
        let [before, after] = [&first, &second].map(|rules| {
            sprites.update(rules);
            sprites.get(key, 40.0, rules)
        });
        assert_ne!(before.texels, after.texels);
    }
}
