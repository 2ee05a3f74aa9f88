//! What the page says about the game outside its canvas: for scripts, for screen readers and in a listing's rows.

use web_sys::Element;

use super::dom;
use crate::replay::Checkup;
use crate::screens::App;
use crate::story::score_words::grouped;

/// Sets a `data-` attribute of the `html` element, or with `None` removes it.
pub fn set(name: &str, value: Option<&str>) {
    let (root, name) = (dom::root(), format!("data-{name}"));
    if root.get_attribute(&name).as_deref() != value {
        _ = value.map_or_else(|| root.remove_attribute(&name), |value| root.set_attribute(&name, value));
    }
}

fn set_text(element: &Element, text: &str) {
    if element.text_content().as_deref() != Some(text) {
        element.set_text_content(Some(text));
    }
}

/// `run` is the id of the listing's replay that was opened, if one was.
pub fn publish(app: &App, run: Option<&str>) {
    let checkup = app.checkup();
    set("screen", Some(app.screen_name()));
    set("tick", app.shown_tick().map(|tick| tick.to_string()).as_deref());
    set("status", checkup.map(|checked| checked.as_ref().map_or("unreadable", |checkup| &checkup.status)));
    set("hash", checkup.and_then(|checked| checked.as_ref().ok()?.hash.as_deref()));
    let sheet = app.top_sheet();
    set_text(&dom::element("sheet"), &sheet.map(|sheet| sheet.words()).unwrap_or_default());
    set_text(
        &dom::element("selected"),
        sheet.and_then(|sheet| sheet.labels().nth(sheet.selected)).unwrap_or_default(),
    );
    let cell = run.and_then(|run| dom::document().get_element_by_id(&format!("check-{run}")));
    if let (Some(cell), Some(checked)) = (cell, checkup) {
        set_text(&cell, &row_words(checked));
    }
}

fn row_words(checked: &Result<Checkup, String>) -> String {
    match checked {
        Ok(Checkup { status, score: Some(score), .. }) => {
            format!("checked here: {status}, {}", grouped(*score))
        }
        Ok(Checkup { status, .. }) => format!("checked here: {status}"),
        Err(_) => "it cannot be checked here".to_owned(),
    }
}
