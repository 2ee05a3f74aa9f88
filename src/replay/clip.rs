//! The stretch of a run that its sharer wants seen. The replay stays whole, so that it can still be checked.

use std::ops::Range;

use super::forms::binary::CLIP;
use super::model::Replay;

impl Replay {
    /// The ticks at which it starts and stops. One that does not lie within the run is no clip.
    pub(crate) fn clip(&self) -> Option<Range<u32>> {
        let (_, payload) = self.extras.iter().find(|&&(kind, _)| kind == CLIP)?;
        let (start, end) = postcard::from_bytes(payload).ok()?;
        (start < end && end <= self.ticks()).then_some(start..end)
    }

    pub(crate) fn with_clip(mut self, clip: Option<Range<u32>>) -> Self {
        if clip != self.clip() {
            self.extras.retain(|&(kind, _)| kind != CLIP);
            let payload =
                |clip: Range<u32>| postcard::to_stdvec(&(clip.start, clip.end)).expect("it is two numbers");
            self.extras.extend(clip.map(|clip| (CLIP, payload(clip))));
        }
        self
    }
}
