//! The materials that a panorama draws with. Painting them takes as long as a dozen frames, so a window has a job do it.

use std::ptr;
use std::sync::Arc;

use super::materials::Materials;
use super::theme::Theme;
use crate::jobs::{JobHandle, Runner};
use crate::sim::{Setup, View};

/// Paints the textures of this view's station here and now, so that its first frame finds them ready.
pub fn paint_textures(setup: &Setup, view: &View) {
    Materials::of(Theme::of(setup, view));
}

struct Painted {
    theme: &'static Theme,
    materials: Arc<Materials>,
}

impl Painted {
    fn now(theme: &'static Theme) -> Self {
        Self { theme, materials: Materials::of(theme) }
    }
}

/// The default paints in the frame that first needs them, so its pixels never depend on timing.
#[derive(Default)]
pub struct Textures {
    jobs: Option<Arc<dyn Runner>>,
    shown: Option<Painted>,
    painting: Option<JobHandle<Painted>>,
}

impl Textures {
    /// The last station's textures stand in until the job has ended.
    pub fn painted_by(jobs: Arc<dyn Runner>) -> Self {
        Self { jobs: Some(jobs), ..Self::default() }
    }

    /// Call it in each frame. Returns whether [`Self::materials`] has changed.
    pub(super) fn update(&mut self, theme: &'static Theme) -> bool {
        let finished = self.painting.take_if(|job| job.has_result()).and_then(|mut job| job.take_result());
        let finished = finished.map(|painted| painted.expect("the built-in recipes can be painted"));
        let is_wanted = |painted: &Painted| ptr::eq(painted.theme, theme);
        if self.shown.as_ref().is_some_and(is_wanted) {
            return false;
        }
        let ready = finished
            .filter(is_wanted)
            .or_else(|| Some(Painted { theme, materials: Materials::if_painted(theme)? }));
        match (ready, &self.jobs) {
            (Some(painted), _) => self.shown = Some(painted),
            (None, Some(jobs)) if self.shown.is_some() => {
                // One job at a time, or a drag along the timeline would queue one for each station passed.
                if self.painting.is_none() {
                    self.painting = Some(jobs.start(|_| async move { Painted::now(theme) }));
                }
                return false;
            }
            (None, _) => self.shown = Some(Painted::now(theme)),
        }
        true
    }

    pub(super) fn materials(&self) -> Arc<Materials> {
        Arc::clone(&self.shown.as_ref().expect("it has been updated").materials)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::jobs::Slices;
    use crate::render::panorama::theme::THEMES;

    #[test]
    fn the_last_textures_stand_in_until_a_job_has_painted_the_next() {
        // No other test can have painted this theme.
        let text = r#"(station: "unseen", bounce: 0, corridor_lamp: 0, room_lamps: [])"#;
        let unseen: &Theme = Box::leak(Box::new(crate::assets::parse("a theme", text)));
        let jobs = Arc::new(Slices::default());
        let mut textures = Textures::painted_by(jobs.clone());
        assert!(textures.update(&THEMES[0]) && jobs.is_idle(), "the first has no stand-in");
        let first = textures.materials();

        assert!(!textures.update(unseen) && !textures.update(unseen));
        assert!(Arc::ptr_eq(&textures.materials(), &first));
        jobs.advance(1);
        assert!(jobs.is_idle() && textures.update(unseen));
        assert!(!Arc::ptr_eq(&textures.materials(), &first) && !textures.update(unseen));
    }
}
