//! Checks replays in a web worker. A panic there ends only the worker, and a slow tick holds up nothing.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::{Function, Uint8Array};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, Event, MessageEvent, Worker};

use super::dom;
use crate::jobs::{JobHandle, OutsideJob};
use crate::replay::{Checkup, Replay};
use crate::screens::Checker;

#[derive(Serialize, Deserialize)]
enum Message {
    Percent(u32),
    Done(Result<Checkup, String>),
}

pub struct Workers {
    make_worker: Function,
    running: RefCell<Vec<(Worker, Rc<OutsideJob<Checkup>>)>>,
}

impl Workers {
    pub fn new(make_worker: Function) -> Self {
        Self { make_worker, running: RefCell::default() }
    }

    /// Call it in each frame.
    pub fn end_the_unwanted(&self) {
        for (worker, _) in self.running.borrow_mut().extract_if(.., |(_, job)| job.is_cancelled()) {
            worker.terminate();
        }
    }
}

impl Checker for Workers {
    fn check(&self, replay: &Replay) -> JobHandle<Checkup> {
        let (job, handle) = OutsideJob::new();
        let Ok(worker) = self.make_worker.call0(&JsValue::NULL) else {
            job.finish(Err("this browser will not start the worker that checks a replay".to_owned()));
            return handle;
        };
        let (worker, job): (Worker, _) = (worker.unchecked_into(), Rc::new(job));
        let has_answered = Rc::new(Cell::new(false));
        let (listener, answered) = (Rc::clone(&job), Rc::clone(&has_answered));
        dom::on(&worker, "message", move |event: MessageEvent| {
            match serde_json::from_str(&event.data().as_string().unwrap_or_default()) {
                Ok(Message::Percent(percent)) => listener.report(percent),
                Ok(Message::Done(result)) => {
                    answered.set(true);
                    listener.finish(result);
                }
                Err(_) => {}
            }
        });
        let listener = Rc::clone(&job);
        dom::on(&worker, "error", move |event: Event| {
            // Or it would reach the page, as if the game itself had crashed.
            event.prevent_default();
            if !has_answered.get() {
                listener.finish(Err("its check broke down, perhaps for want of memory".to_owned()));
            }
        });
        _ = worker.post_message(&Uint8Array::from(&replay.to_bytes()[..]));
        self.running.borrow_mut().push((worker, job));
        handle
    }
}

fn post(message: &Message) {
    let text = serde_json::to_string(message).expect("it is plain data");
    _ = js_sys::global().unchecked_into::<DedicatedWorkerGlobalScope>().post_message(&text.into());
}

/// The worker's whole life.
#[wasm_bindgen]
pub fn check(bytes: &[u8]) {
    thread_local! { static TICK_IN_PLAY: Cell<u32> = const { Cell::new(0) }; }
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or("a panic without a message").to_owned();
        post(&Message::Done(Ok(Checkup::of_crash(TICK_IN_PLAY.get(), message))));
    }));
    let checked = Replay::from_bytes(bytes).map_err(|error| error.to_string()).and_then(|replay| {
        let mut last_percent = 0;
        Checkup::of(&replay, |tick| {
            TICK_IN_PLAY.set(tick + 1);
            let percent = tick * 100 / replay.ticks().max(1);
            if std::mem::replace(&mut last_percent, percent) != percent {
                post(&Message::Percent(percent));
            }
        })
    });
    post(&Message::Done(checked));
}
