//! Waiting for a job: its progress plate, cancelling it, and the events that arrive meanwhile.

use std::time::Duration;

use glam::IVec2;

use super::App;
use crate::jobs::{JobHandle, Progress};
use crate::render::{Sheet, SheetContent, Size};
use crate::replay::catch_crash_quietly;
use crate::screens::input::context::InputContext;
use crate::screens::input::events::UiEvent;
use crate::screens::widgets::plate;

/// How a wait ended.
pub(super) enum Ending<T> {
    Done(T),
    /// With the job's error, or the message of its panic.
    Failed(String),
    Cancelled,
}

/// A job that the player is waiting for. The screen stays as it is until the job ends.
pub(super) struct Wait {
    title: &'static str,
    job: Box<dyn AwaitedJob>,
    waited: Duration,
    plate: Option<Sheet<()>>,
    /// Each with the pointer's place at the time. They go to whatever the job opens, so no key is lost.
    held_events: Vec<(UiEvent, IVec2)>,
    /// It takes effect only once the plate is due. After a quick job, Esc is meant for what the job opened.
    is_cancel_asked: bool,
}

/// A job and what to do when it ends, whatever the type of its output.
trait AwaitedJob {
    fn percent(&self) -> u32;
    fn has_ended(&self) -> bool;
    fn finish(self: Box<Self>, app: &mut App);
    fn cancel(self: Box<Self>, app: &mut App);
}

struct JobThen<R, T, F> {
    handle: JobHandle<R>,
    /// Tells an output that is a failure from one that is not.
    judge: fn(R) -> Result<T, String>,
    then: F,
}

impl<R, T, F: FnOnce(&mut App, Ending<T>)> AwaitedJob for JobThen<R, T, F> {
    fn percent(&self) -> u32 {
        self.handle.percent()
    }

    fn has_ended(&self) -> bool {
        self.handle.has_result()
    }

    fn finish(mut self: Box<Self>, app: &mut App) {
        let ending = match self.handle.take_result().expect("the job has ended").and_then(self.judge) {
            Ok(output) => Ending::Done(output),
            Err(why) => Ending::Failed(why),
        };
        (self.then)(app, ending);
    }

    fn cancel(self: Box<Self>, app: &mut App) {
        drop(self.handle);
        (self.then)(app, Ending::Cancelled);
    }
}

impl Wait {
    pub fn plate(&self) -> Option<&SheetContent> {
        self.plate.as_ref().map(|sheet| &sheet.content)
    }

    pub fn handle(&mut self, event: UiEvent, context: &InputContext<'_>) {
        if plate::is_cancel(self.plate.as_mut(), event, context) {
            self.is_cancel_asked = true;
        }
        // A click that misses the plate's button must not become a shot in the run that follows.
        let is_stray_click = self.plate.is_some() && matches!(event, UiEvent::ButtonDown(_));
        if !is_stray_click {
            self.held_events.push((event, context.pointer));
        }
    }
}

impl App {
    /// Starts the job that `work` makes, in place of any other that is awaited. `then` is called exactly once.
    ///
    /// A job changes no file and no screen: `then` does, so a cancelled job leaves nothing half done.
    pub(super) fn wait_for<T, F>(
        &mut self,
        title: &'static str,
        work: impl FnOnce(Progress) -> F,
        then: impl FnOnce(&mut Self, Ending<T>) + 'static,
    ) where
        T: Send + 'static,
        F: Future<Output = Result<T, String>> + Send + 'static,
    {
        self.cancel_wait();
        let handle = self.launch.platform.jobs.start(work);
        self.wait_on(title, handle, |output| output, then);
    }

    /// As [`Self::wait_for`], for a job that has been started.
    pub(super) fn wait_on<R: 'static, T: 'static>(
        &mut self,
        title: &'static str,
        handle: JobHandle<R>,
        judge: fn(R) -> Result<T, String>,
        then: impl FnOnce(&mut Self, Ending<T>) + 'static,
    ) {
        self.cancel_wait();
        self.release_keys();
        self.wait = Some(Wait {
            title,
            job: Box::new(JobThen { handle, judge, then }),
            waited: Duration::ZERO,
            plate: None,
            held_events: Vec::new(),
            is_cancel_asked: false,
        });
    }

    pub(super) fn cancel_wait(&mut self) {
        if let Some(wait) = self.wait.take() {
            wait.job.cancel(self);
        }
    }

    /// Lets `elapsed` pass, and ends the wait if its job has ended or the player has cancelled it.
    pub(in crate::screens) fn poll_wait(&mut self, elapsed: Duration) {
        let Some(mut wait) = self.wait.take() else { return };
        if wait.is_cancel_asked && wait.plate.is_some() {
            wait.job.cancel(self);
        } else if wait.job.has_ended() {
            wait.job.finish(self);
            let pointer = self.pointer;
            for (event, pointer_then) in wait.held_events {
                self.pointer = pointer_then;
                self.route(event);
            }
            self.pointer = pointer;
        } else {
            wait.waited += elapsed;
            if wait.waited >= plate::DELAY {
                wait.plate = Some(plate::sheet(wait.title, wait.job.percent(), &self.appearance.hints));
            }
            self.wait = Some(wait);
        }
    }

    /// Draws a frame that is never shown, which loads the fonts and paints the textures. Call it before there is
    /// a window to keep waiting.
    pub fn prepare_first_frame(&mut self) {
        // The first real frame meets any panic again, and reports it.
        _ = catch_crash_quietly(|| self.draw(Size::LEAST));
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.wait.is_some()
    }
}
