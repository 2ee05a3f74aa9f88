//! What the theatre shows: the viewer, the timeline and its buttons, remarks and the end sheet.

use std::time::Duration;

use glam::IVec2;

use super::{Control, Theatre, ZOOMS};
use crate::devices::{Device, Hints, Key, PadButton};
use crate::render::{
    self, Frame, FrameSource, Moment, Overlay, Overview, Renderer, Sheet, SheetContent, Timeline,
    TimelineMark, palette, shortened,
};
use crate::replay::{clock, text};
use crate::rules::TICKS_PER_SECOND;
use crate::screens::menus::sentence;
use crate::screens::sheets::{self, Action};

/// A bookmark's note shows for this long either side of it.
const NOTE_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// What sets the run apart shows for this long after the theatre opens, and whenever it is paused.
const CIRCUMSTANCES_TIME: Duration = Duration::from_secs(8);

impl Theatre {
    pub(super) fn end_sheet(&self, hints: &Hints) -> Sheet<Action> {
        let replay = self.replay();
        let mut sheet = sheets::result(&self.playhead.viewer.story, replay);
        if self.is_for_touch {
            sheet = Sheet::new(sheet.content.title, palette::CYAN);
        }
        let (conclusion, colour) = match self.trouble() {
            Some(trouble) => (trouble, palette::YELLOW),
            None if replay.ended_in_a_crash() => {
                ("The recorded game crashed in this tick. This build does not.".to_owned(), palette::YELLOW)
            }
            None if !replay.is_finished() => (
                "The file is unfinished: it was cut short, or its game was killed.".to_owned(),
                palette::YELLOW,
            ),
            None if !replay.expectations.is_empty() && !self.is_for_touch => (
                "It played back exactly. Whether its expectations hold is for `verify` to say.".to_owned(),
                palette::TEXT,
            ),
            None => ("It played back exactly.".to_owned(), palette::GREEN),
        };
        sheet.paragraph(&conclusion, if self.is_for_touch { 40 } else { 72 }, colour).row();
        if self.lesson.is_some() {
            sheet
                .line("That is the whole tutorial.", palette::TEXT)
                .row()
                .menu([("Start a campaign", Action::LeaveTutorial)]);
        }
        let buttons = [
            ("Watch again".to_owned(), Action::WatchReplay),
            ("Best moments".to_owned(), Action::BestMoments),
            ("Stay here".to_owned(), Action::Close),
            (self.label("Share", Key::C, hints), Action::Share),
            (self.label("Race its ghost", Key::G, hints), Action::Race),
            (self.label("Leave", Key::Escape, hints), Action::Leave),
        ];
        let suits = |action| match action {
            Action::Race => !self.is_for_touch,
            // Finding them would play the tick that crashes.
            Action::BestMoments => self.playhead.crash().is_none(),
            _ => true,
        };
        sheet.menu(buttons.into_iter().filter(|&(_, action)| suits(action)));
        sheet
    }

    pub(super) fn label(&self, words: &str, key: Key, hints: &Hints) -> String {
        if self.is_for_touch { words.to_owned() } else { hints.shortcut(words, key) }
    }

    fn circumstances(&self) -> Option<String> {
        Some(self.replay().circumstances().join(" · ")).filter(|words| !words.is_empty())
    }

    fn trouble(&self) -> Option<String> {
        let desync = self
            .playhead
            .viewer
            .playback
            .desync()
            .cloned()
            .or_else(|| self.playhead.survey.results().desync.clone());
        let crash =
            self.playhead.crash().map(|(tick, message)| format!("It crashes in tick {tick}: {message}"));
        let found_by_check = self.assurance.as_ref().and_then(|assurance| assurance.problem.as_deref());
        let desync = desync.map(|desync| format!("This is not the recorded run: it {desync}."));
        crash.or(desync).or(found_by_check.map(sentence))
    }

    /// While it is paused: this tick's event of the chosen kind, or else when the next is.
    fn event_remark(&self) -> Option<String> {
        let kind = self.event_kind.filter(|_| !self.playhead.is_playing)?;
        let sim = self.playhead.viewer.playback.sim();
        let mut events = sim.events().iter().filter(|event| event.name() == kind);
        if let Some(first) = events.next() {
            let others = events.count();
            let others =
                if others == 0 { String::new() } else { format!(" (and {others} more in this tick)") };
            return Some(first.to_text(sim.rules()) + &others);
        }
        let results = self.playhead.survey.results();
        Some(match results.events.after(kind, sim.tick()) {
            Some(tick) => format!("The next {} is at {}", kind.name(), clock(tick)),
            None => format!("No later {}, up to {}", kind.name(), clock(results.tick)),
        })
    }

    pub(in crate::screens) fn overlay(&self) -> Option<Overlay<'_>> {
        let plate = self.seek_plate.as_ref().map(|sheet| &sheet.content);
        plate
            .or(self.event_chooser.as_ref().map(|sheet| &sheet.content))
            .or(self.end.as_ref().map(|sheet| &sheet.content))
            .map(Overlay::Sheet)
            .or(self.map.as_ref().map(|map| Overlay::Map(map.window)))
    }

    fn timeline<'a>(
        &self,
        marks: &'a [TimelineMark],
        surveyed_tick: u32,
        pointer: IVec2,
        renderer: &Renderer,
    ) -> Timeline<'a> {
        let (playhead, layout, ticks) = (&self.playhead, renderer.layout(), self.replay().ticks());
        let hints = &renderer.appearance().hints;
        let chosen = (hints.device == Device::Pad).then_some(self.chosen);
        let buttons = self.controls.iter().enumerate().map(|(place, &(control, label, key))| {
            let key = match (chosen, control) {
                (None, _) => hints.labels.of(key),
                (Some(chosen), _) if chosen == place => PadButton::A.label().into(),
                (_, Control::Pause) => PadButton::X.label().into(),
                (_, Control::Slower) => PadButton::Down.label().into(),
                (_, Control::Faster) => PadButton::Up.label().into(),
                (_, Control::Do(Action::Leave)) => PadButton::B.label().into(),
                _ => "".into(),
            };
            let (label, is_lit) = match control {
                Control::Pause if !playhead.is_playing => ("play".to_owned(), true),
                Control::Slower if playhead.speed() < 1.0 => (format!("{}×", playhead.speed()), true),
                Control::Faster if playhead.speed() > 1.0 => (format!("{}×", playhead.speed()), true),
                Control::Reverse => (label.to_owned(), playhead.is_reversed && playhead.is_playing),
                Control::NextPlayer => (format!("{label} {}", playhead.viewer.seat() + 1), false),
                Control::LastMark | Control::NextMark if self.event_kind.is_some() => {
                    (label.replace("mark", "event"), false)
                }
                Control::Events => (label.to_owned(), self.event_kind.is_some()),
                Control::Clip => (self.clipping.label().to_owned(), self.clipping.span(0).is_some()),
                Control::SeeAll => (label.to_owned(), self.zoom.is_some()),
                Control::Inspect => (label.to_owned(), self.is_inspecting),
                _ => (label.to_owned(), false),
            };
            (label, key.into_owned(), is_lit)
        });
        let pointed_at = layout.timeline().contains(pointer).then(|| {
            let (tick, slack) =
                (layout.tick_at(pointer.x, ticks), layout.tick_at(layout.timeline().x + layout.px(8), ticks));
            let mark = marks
                .iter()
                .filter(|mark| mark.tick.abs_diff(tick) <= slack.max(1))
                .min_by_key(|mark| mark.tick.abs_diff(tick));
            (
                tick,
                format!("{} {}", clock(tick), mark.map_or("", |mark| mark.moment.name()))
                    .trim_end()
                    .to_owned(),
            )
        });
        let input = playhead.viewer.playback.inputs()[usize::from(playhead.viewer.seat())];
        Timeline {
            tick: playhead.tick(),
            ticks,
            surveyed_tick,
            marks,
            buttons: buttons.collect(),
            chosen,
            input: (input, text::describe(&input)),
            pointed_at,
            clip: self.clipping.span(playhead.tick()),
            check: self.assurance.as_ref().map(|assurance| assurance.badge.clone()),
        }
    }

    pub(in crate::screens) fn draw(
        &self,
        renderer: &mut Renderer,
        pointer: IVec2,
        notice: Option<&str>,
        modal: Option<&SheetContent>,
    ) {
        let (viewer, replay) = (&self.playhead.viewer, self.replay());
        let (sim, view) = (viewer.playback.sim(), &viewer.story.view);
        let overview = self.zoom.map(|zoom| Overview { spots: sim.overview(), zoom: ZOOMS[zoom] });
        let inspected = self.is_inspecting.then(|| {
            let on_panels = renderer.layout().body.contains(pointer).then_some(view.id);
            sim.inspect(
                overview
                    .as_ref()
                    .map_or_else(
                        || renderer.pick(pointer),
                        |overview| overview.pick(pointer, renderer.layout(), view),
                    )
                    .or(on_panels)?,
            )
        });
        let note = replay.bookmarks.iter().rfind(|bookmark| {
            bookmark.tick.abs_diff(viewer.tick()) <= NOTE_TICKS && !bookmark.note.is_empty()
        });
        let remarks = [
            notice.map(str::to_owned),
            self.playhead.is_seeking().then(|| format!("Seeking {}", clock(self.playhead.tick()))),
            self.clip_remark(),
            self.event_remark(),
            note.map(|bookmark| format!("Note: {}", bookmark.note)),
            self.trouble(),
            self.circumstances().filter(|_| self.open_for < CIRCUMSTANCES_TIME || !self.playhead.is_playing),
        ];
        let remark = remarks.into_iter().flatten().next().map(|remark| shortened(&remark, 330));
        let (marks, surveyed_tick) = {
            let results = self.playhead.survey.results();
            let ticks_a_pixel = replay.ticks() / renderer.layout().timeline().width.max(1) as u32;
            let marks = match self.event_kind {
                Some(kind) => {
                    let ticks = results.events.thinned(kind, ticks_a_pixel).into_iter();
                    ticks.map(|tick| TimelineMark { tick, moment: Moment::Event(kind) }).collect()
                }
                None => results.marks.clone(),
            };
            (marks, results.tick)
        };
        let timeline = self.timeline(&marks, surveyed_tick, pointer, renderer);
        let frame = Frame {
            blend: self.playhead.blend(),
            pointer: Some(pointer).filter(|_| overview.is_none()),
            source: FrameSource::Replay { ticks: replay.ticks() },
            is_flowing: self.playhead.is_flowing(),
            planning: if self.playhead.is_playing { 0.0 } else { 1.0 },
            acting: viewer.acting(),
            notice: remark.as_deref(),
            lesson: self.lesson.or(viewer.story.lesson()),
            overlay: modal.map(Overlay::Sheet).or(self.overlay()),
            theatre: Some(render::TheatreTools { timeline, overview: overview.as_ref(), inspected }),
            ..Frame::still(&viewer.story)
        };
        sim.with_scenery(|scenery| renderer.draw(&frame, scenery));
    }
}
