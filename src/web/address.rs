//! What the fragment of the page's address asks for.

use super::dom;
use crate::replay::{page, parse_time};

#[derive(Default)]
pub struct Address {
    /// `r=`: the fragment, which holds a replay.
    link: Option<String>,
    /// `run=`: the id of one of a listing's replays.
    pub run: Option<String>,
    /// `t=`: where to open it, paused. The error says what a time looks like.
    pub tick: Option<Result<u32, String>>,
    /// `timedemo=`: for the benchmark.
    pub timedemo_frames: Option<u32>,
}

impl Address {
    pub fn of_page() -> Self {
        let (fragment, mut address) = (dom::window().location().hash().unwrap_or_default(), Self::default());
        for (key, value) in form_urlencoded::parse(fragment.trim_start_matches('#').as_bytes()) {
            match &*key {
                "r" => address.link = Some(fragment.clone()),
                "run" => address.run = Some(value.into_owned()),
                "t" => address.tick = Some(parse_time(&value)),
                "timedemo" => address.timedemo_frames = value.parse().ok(),
                _ => {}
            }
        }
        address
    }

    /// The replay that it names, or else the page's own, with a name for where that is from.
    pub fn replay(&self) -> Option<(&'static str, Vec<u8>)> {
        if let Some(link) = &self.link {
            return Some(("The link", link.clone().into_bytes()));
        }
        let id = self.run.as_deref().unwrap_or(page::OWN_RUN_ID);
        let script = dom::document().get_element_by_id(id)?;
        let text = script
            .text_content()
            .filter(|_| script.get_attribute("type").as_deref() == Some(page::SCRIPT_TYPE))?;
        Some(("This page", page::around(&text).into_bytes()))
    }
}

/// Where this page is hosted, unless it is a local file.
pub fn hosted_address() -> Option<String> {
    let location = dom::window().location();
    location
        .protocol()
        .ok()?
        .starts_with("http")
        .then(|| Some(location.origin().ok()? + &location.pathname().ok()?))?
}
