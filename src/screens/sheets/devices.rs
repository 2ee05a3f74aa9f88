//! The menu of what the hacked terminals of a deck can set off. It lies over the log, so that the map and the panorama show.

use super::Action;
use crate::render::{Placement, Sheet, palette, shortened, wrapped};
use crate::rules::DeviceWork;
use crate::sim::{Id, Remote, View};
use crate::story::DeviceReach;
use crate::story::body_words::seconds_left;
use crate::story::naming::{contact_name, side_name};
use crate::story::station_words::{device_words, listed};

const COLUMNS: usize = 52;
const NAME_COLUMNS: usize = 13;
const DEVICES_A_PAGE: usize = 6;
const WORK_ROWS: usize = 3;

/// The page that has the `chosen` device, or else the first. `None` if the player commands none.
pub fn devices(view: &View, chosen: Option<Id>) -> Option<Sheet<Action>> {
    let place = view.devices.iter().position(|remote| Some(remote.id) == chosen).unwrap_or(0);
    let (chosen, first) = (view.devices.get(place)?, place - place % DEVICES_A_PAGE);
    let mut sheet = Sheet::new("HACKED MACHINES", palette::GREEN);
    for remote in view.devices.iter().skip(first).take(DEVICES_A_PAGE) {
        device_row(&mut sheet, remote, view);
    }
    // The rows below keep their places whichever device is chosen.
    let listed_rows = view.devices.len().min(DEVICES_A_PAGE) + 1;
    sheet.pad_to(listed_rows);
    let work = device_words(chosen.kind, true, &view.rules).unwrap_or_default();
    for row in wrapped(&work, COLUMNS).into_iter().take(WORK_ROWS) {
        sheet.line(row, palette::TEXT);
    }
    let (words, is_on_me) = reach_words(chosen, view);
    sheet.pad_to(listed_rows + WORK_ROWS);
    sheet.line(shortened(&words, COLUMNS), if is_on_me { palette::RED } else { palette::CYAN });
    let pages = view.devices.len().div_ceil(DEVICES_A_PAGE);
    let next = view.devices.get(first + DEVICES_A_PAGE).unwrap_or(&view.devices[0]);
    let more = (format!("More ({} of {pages})", first / DEVICES_A_PAGE + 1), Action::Devices(Some(next.id)));
    sheet.bar([("Close".to_owned(), Action::Close)].into_iter().chain((pages > 1).then_some(more)));
    sheet.text(COLUMNS as i32, "", palette::DIM);
    sheet.content.placement = Placement::OverTheLog;
    sheet.content.selected = place - first;
    Some(sheet)
}

fn device_row(sheet: &mut Sheet<Action>, remote: &Remote, view: &View) {
    let name = shortened(&view.rules[remote.kind].name, NAME_COLUMNS);
    let bearing = view.body.bearing_of(remote.pos);
    let (state, colour) = match remote.ready_in_ticks {
        0 => ("ready".to_owned(), palette::GREEN),
        _ if remote.is_winding_up(&view.rules) => ("winding up".to_owned(), palette::YELLOW),
        ticks => (format!("rests {}", seconds_left(ticks)), palette::YELLOW),
    };
    sheet.row().button(0, format!("{name:NAME_COLUMNS$}"), Action::Actuate(remote.id));
    sheet.text(16, format!("{:>3.0} m {}", view.distance_to(remote.pos), side_name(bearing)), palette::TEXT);
    sheet.text(29, state, colour);
    match DeviceReach::of(remote, view).crew(view).len() {
        0 => {}
        count => _ = sheet.text(44, format!("{count} crew"), palette::CYAN),
    }
}

/// Who is in its reach, and whether the player is.
fn reach_words(remote: &Remote, view: &View) -> (String, bool) {
    let reach = DeviceReach::of(remote, view);
    let can_touch_me = match remote.device(&view.rules).work {
        DeviceWork::Shoot { .. } | DeviceWork::Wail { .. } | DeviceWork::Gate => false,
        DeviceWork::Arc => !view.rig.output.handling.hovers(),
        DeviceWork::Pour(_) | DeviceWork::Crush { .. } => true,
    };
    let is_on_me = can_touch_me && reach.covers(view.body.pos, view.rig.output.radius, view);
    let crew = reach.crew(view).into_iter().map(|droid| contact_name(droid, &view.rules));
    match listed(is_on_me.then(|| "YOU".to_owned()).into_iter().chain(crew)) {
        names if names.is_empty() => ("In reach: none of the crew that you can see.".to_owned(), false),
        names => (format!("In reach: {names}."), is_on_me),
    }
}
