//! The game in a tab, and its frames.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::address::{Address, hosted_address};
use super::checker::Workers;
use super::crash::BLACK_BOX;
use super::local_storage::LocalStorage;
use super::pads::Pads;
use super::screen::Screen;
use super::speaker::Speaker;
use super::{SOURCE, dom, status, transfers};
use crate::devices::Key;
use crate::jobs::Slices;
use crate::replay::MAX_TICKS;
use crate::rules::Rules;
use crate::screens::{App, Home, Launch, Platform, Request, Tab, UiEvent, Venue};
use crate::share::Template;
use crate::sim::Setup;
use crate::storage::KeyValueStorage;

/// The jobs' share of a frame, and their share while the player waits for one.
const JOB_TIME: Duration = Duration::from_millis(5);
const AWAITED_JOB_TIME: Duration = Duration::from_millis(45);
/// The card stays while a replay opens, but for no longer than this.
const CARD_TIME: Duration = Duration::from_secs(1);

pub struct Game {
    pub app: App,
    pub storage: Arc<KeyValueStorage>,
    pub screen: Screen,
    pub speaker: Speaker,
    jobs: Arc<Slices>,
    workers: Rc<Workers>,
    pads: Pads,
    last_frame: Duration,
    /// Whether the canvas covers the page's own content.
    pub is_showing: bool,
    /// When the address last asked for something, until that is showing.
    asked_at: Option<Duration>,
    /// The listing's replay that is open.
    listed_run: Option<String>,
    has_a_runs_title: bool,
    is_full_screen: bool,
    /// Whether a finger is what the player last used.
    pub is_touched: bool,
    pub held_buttons: u16,
    pub rolled_notches: f64,
    pub typed_by_key: BTreeMap<Key, char>,
}

fn now_utc() -> DateTime {
    Offset::UTC.to_datetime(Timestamp::from_millisecond(js_sys::Date::now() as i64).unwrap_or_default())
}

fn random_below(limit: u64) -> u64 {
    (js_sys::Math::random() * limit as f64) as u64
}

fn is_listing() -> bool {
    dom::document().query_selector("main.listing").is_ok_and(|found| found.is_some())
}

impl Game {
    pub fn new(make_worker: js_sys::Function) -> Self {
        let storage = Arc::new(KeyValueStorage::new(Arc::new(LocalStorage), random_below(1 << 52)));
        let (jobs, workers) = (Arc::new(Slices::default()), Rc::new(Workers::new(make_worker)));
        let tab =
            Tab { checker: workers.clone(), black_box: BLACK_BOX.with(Rc::clone), address: hosted_address() };
        let app = App::new(Launch {
            platform: Platform {
                storage: storage.clone(),
                jobs: jobs.clone(),
                now_utc,
                uptime: dom::uptime,
                template: || SOURCE.with(|source| Template::parse(source.get().map_or("", String::as_str))),
                venue: Venue::Browser(tab),
            },
            setups: Box::new(|| Setup::new(random_below(1_000_000).to_string())),
            title: String::new(),
            rules: Rules::newest(),
            first_destination: None,
            home: Home("/browser".into()),
            rescue_folder: "/browser".into(),
            max_coop_ticks: MAX_TICKS,
        });
        let has_only_touch = dom::window().match_media("(pointer: coarse)").ok().flatten();
        Self {
            is_full_screen: app.wants_full_screen(),
            app,
            storage,
            screen: Screen::new(),
            speaker: Speaker::default(),
            jobs,
            workers,
            pads: Pads::default(),
            last_frame: dom::uptime(),
            is_showing: false,
            asked_at: None,
            listed_run: None,
            has_a_runs_title: !is_listing(),
            is_touched: has_only_touch.is_some_and(|query| query.matches()),
            held_buttons: 0,
            rolled_notches: 0.0,
            typed_by_key: BTreeMap::new(),
        }
    }

    /// Opens what the address names. Without a replay it shows the page's listing, or else the title.
    pub fn follow_address(&mut self) {
        let address = Address::of_page();
        match address.replay() {
            Some((name, bytes)) => {
                self.app.open_named(name, bytes, address.tick.clone().and_then(Result::ok))
            }
            None if is_listing() => return self.show_listing(),
            // The tutorial needs keys or a pad.
            None if self.is_touched => {}
            None => self.app.welcome(),
        }
        if let Some(Err(expected)) = address.tick {
            self.app.tell(&format!("The time in the address is passed over: {expected}"));
        }
        self.listed_run = address.run;
        self.asked_at = Some(dom::uptime());
    }

    fn show_listing(&mut self) {
        self.app.go_to_title();
        (self.is_showing, self.asked_at, self.listed_run) = (false, None, None);
        status::set("showing", None);
    }

    /// For a tab that is being hidden, and will get no more frames: this saves its run.
    pub fn rest(&mut self) {
        self.app.handle(UiEvent::FocusLost);
        self.app.save_run();
    }

    pub fn run_frame(&mut self) {
        let now = dom::uptime();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        self.workers.end_the_unwanted();
        if !self.is_showing && !self.open_unseen(now) {
            return;
        }
        for event in self.pads.poll() {
            self.is_touched &= !matches!(event, UiEvent::PadDown(_));
            self.app.handle(event);
        }
        self.app.set_finger_px(self.is_touched.then(|| self.screen.finger_px()));
        let start = dom::uptime();
        if self.screen.present(self.app.frame(elapsed, self.screen.size())) && !self.app.is_busy() {
            self.screen.note_frame_time(dom::uptime() - start);
        }
        self.speaker.play(&self.app.take_sounds(), &*self.jobs);
        self.serve_requests();
        status::publish(&self.app, self.listed_run.as_deref());
        self.drop_the_runs_title();
        status::set("sound", self.speaker.is_playing().then_some("on"));
        status::set("pad", self.app.has_pad().then_some("on"));
        self.run_jobs();
        if self.app.is_idle() && self.listed_run.is_some() {
            // The fragment names nothing, so the listing keeps its place.
            _ = dom::window().location().set_hash("listing");
            self.show_listing();
        }
    }

    /// A shared run names its page, but not the game that goes on from it.
    fn drop_the_runs_title(&mut self) {
        if self.has_a_runs_title && self.app.screen_name() == "play" {
            dom::document().set_title("Stowaway");
            self.has_a_runs_title = false;
        }
    }

    /// Works on what the address asked for, behind the page's own content. Returns whether the game now shows.
    fn open_unseen(&mut self, now: Duration) -> bool {
        let Some(asked_at) = self.asked_at else { return false };
        self.run_jobs();
        self.app.pass_unseen(Duration::ZERO);
        self.is_showing = !self.app.is_waiting() || now - asked_at > CARD_TIME;
        status::set("showing", self.is_showing.then_some("game"));
        self.is_showing
    }

    fn run_jobs(&mut self) {
        let deadline = dom::uptime() + if self.app.is_busy() { AWAITED_JOB_TIME } else { JOB_TIME };
        while !self.jobs.is_idle() && dom::uptime() < deadline {
            self.jobs.advance(1);
        }
    }

    fn serve_requests(&mut self) {
        for request in self.app.take_requests() {
            match request {
                Request::Copy(text) => transfers::copy(&text),
                Request::Paste => transfers::paste(),
                Request::Download { name, bytes } => _ = transfers::download(&name, &bytes),
                Request::Complain(trouble) => web_sys::console::info_1(&trouble.into()),
            }
        }
        if std::mem::replace(&mut self.is_full_screen, self.app.wants_full_screen()) != self.is_full_screen {
            if self.is_full_screen {
                _ = dom::root().request_fullscreen();
            } else if dom::document().fullscreen_element().is_some() {
                dom::document().exit_fullscreen();
            }
        }
    }
}
