//! Carries out each line on the run and its recording.

use serde::Serialize;
use serde_json::Value;

use super::aliases::Aliases;
use super::answer::{Answer, Detail};
use super::line::Line;
use super::news::News;
use super::saves::{Save, Saves};
use crate::bot::{Driver, Style};
use crate::replay::{Author, MAX_TICKS, Recorder, Replay};
use crate::sim::{Input, Outcome, Sim};

/// A lone player's run.
pub struct Session {
    recorder: Recorder,
    /// The bots' seed.
    seed: u64,
    aliases: Aliases,
    saves: Saves,
    /// It keeps its plans from one `bot` line to the next, until anything else changes or saves the run.
    autopilot: Option<(Style, Driver)>,
    /// Rises whenever the recording changes.
    revision: u64,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply {
    Answer(Box<Answer>),
    State(Value),
    Error { error: String },
}

impl Session {
    pub fn new(mut recorder: Recorder) -> Self {
        recorder.hand_to(Author::Program);
        Self {
            seed: recorder.setup().seed_value(recorder.sim().rules()),
            recorder,
            aliases: Aliases::default(),
            saves: Saves::default(),
            autopilot: None,
            revision: 0,
        }
    }

    pub fn sim(&self) -> &Sim {
        self.recorder.sim()
    }

    pub fn replay(&self) -> Replay {
        self.recorder.replay()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The answer that comes before any line.
    pub fn greet(&mut self) -> Reply {
        let mut news = News::default();
        self.note_tick(&mut news);
        self.answer(news, Detail::Brief)
    }

    /// A line of many ticks is cut short once `must_stop` says so.
    pub fn obey(&mut self, line: &[u8], must_stop: impl Fn() -> bool) -> Reply {
        let reply = Line::parse(line).and_then(|line| self.carry_out(line, must_stop));
        reply.unwrap_or_else(|error| Reply::Error { error })
    }

    fn carry_out(&mut self, line: Line, must_stop: impl Fn() -> bool) -> Result<Reply, String> {
        let mut news = News::default();
        match line {
            Line::Empty => {}
            Line::Look => return Ok(self.answer(news, Detail::Full)),
            Line::State => return Ok(Reply::State(self.sim().report())),
            Line::Play { ticks, mut input } => {
                let end_tick = self.end_of(ticks)?;
                self.autopilot = None;
                input.command = input.command.map(|command| self.aliases.undisguised(command));
                while self.sim().tick() < end_tick && !must_stop() {
                    self.step(input, &mut news);
                    input.command = None;
                }
            }
            Line::Bot { style, ticks } => {
                let end_tick = self.end_of(ticks)?;
                let kept = self.autopilot.take().filter(|&(last, _)| last == style);
                let mut bot = kept.map_or_else(|| style.driver(self.seed, None), |(_, bot)| bot);
                while self.sim().tick() < end_tick && self.sim().outcome() == Outcome::Playing && !must_stop()
                {
                    let input = bot.input(|| self.sim().view(0));
                    self.step(input, &mut news);
                }
                self.autopilot = Some((style, bot));
            }
            Line::Save(name) => {
                self.saves
                    .keep(name, Save { moment: self.recorder.save(), aliases: self.aliases.clone() })?;
                self.autopilot = None;
            }
            Line::Load(name) => {
                let save = self.saves.named(&name)?;
                self.recorder.load(&save.moment);
                self.aliases = save.aliases.clone();
                self.autopilot = None;
                self.revision += 1;
            }
        }
        Ok(self.answer(news, Detail::Brief))
    }

    /// The tick that so many more would come to.
    fn end_of(&self, ticks: u32) -> Result<u32, String> {
        let left = MAX_TICKS - self.sim().tick();
        if ticks > left {
            return Err(format!("a run has a limit of 24 game hours, and this one has {left} ticks left"));
        }
        Ok(self.sim().tick() + ticks)
    }

    fn step(&mut self, input: Input, news: &mut News) {
        self.revision += 1;
        self.recorder.step(&[input]);
        self.note_tick(news);
    }

    fn note_tick(&self, news: &mut News) {
        // A view costs more than a tick, and most ticks have no event.
        if !self.sim().events().is_empty() {
            news.note(&self.sim().view(0), &self.aliases);
        }
    }

    fn answer(&mut self, news: News, detail: Detail) -> Reply {
        let view = self.sim().view(0);
        self.aliases.update(&view);
        Reply::Answer(Box::new(Answer::new(self.sim(), &view, news, &self.aliases, detail)))
    }
}
