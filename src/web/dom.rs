//! Short ways to the browser's objects.

use std::time::Duration;

use wasm_bindgen::prelude::*;
use web_sys::{AddEventListenerOptions, Document, Element, Event, EventTarget, Window};

pub fn window() -> Window {
    web_sys::window().expect("this is not a worker")
}

pub fn document() -> Document {
    window().document().expect("a window has a document")
}

/// The `html` element.
pub fn root() -> Element {
    document().document_element().expect("a page has a root")
}

/// One that `page.html` has.
pub fn element<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect("page.html has it").unchecked_into()
}

pub fn uptime() -> Duration {
    Duration::from_secs_f64(window().performance().map_or(0.0, |clock| clock.now()) / 1000.0)
}

/// For as long as the page lives. The handler may prevent the default.
pub fn on<E: JsCast>(target: &EventTarget, name: &str, mut handle: impl FnMut(E) + 'static) {
    let closure = Closure::<dyn FnMut(Event)>::new(move |event: Event| handle(event.unchecked_into()));
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    let listener = closure.into_js_value();
    _ = target.add_event_listener_with_callback_and_add_event_listener_options(
        name,
        listener.unchecked_ref(),
        &options,
    );
}

pub fn every(interval: Duration, work: impl FnMut() + 'static) {
    let callback = Closure::<dyn FnMut()>::new(work).into_js_value();
    _ = window().set_interval_with_callback_and_timeout_and_arguments_0(
        callback.unchecked_ref(),
        interval.as_millis() as i32,
    );
}

/// Until `work` returns false. A hidden tab gets no frames.
pub fn each_frame(mut work: impl FnMut() -> bool + 'static) {
    let callback = Closure::once_into_js(move || {
        if work() {
            each_frame(work);
        }
    });
    _ = window().request_animation_frame(callback.unchecked_ref());
}
