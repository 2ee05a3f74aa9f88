//! The page that `scripts/web` builds. Every other page is that one, with its title and its content replaced.

use maud::{Markup, html};

use crate::replay::{Replay, page};

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// `web/page.html` has each of these comments once, in this order.
const MARKS: [&str; 4] =
    ["<!--stowaway head-->", "<!--/stowaway head-->", "<!--stowaway content-->", "<!--/stowaway content-->"];
const VERSION_MARK: (&str, &str) = ("<!--stowaway version ", "-->");

/// What stands before the title, between it and the content, and after that.
#[derive(Clone, Debug)]
pub struct Template([String; 3]);

impl Template {
    /// Any page will do, whatever it has been filled with. The error follows the name of its file.
    pub fn parse(html: &str) -> Result<Self, String> {
        let foreign = || "it is not Stowaway's page, or is cut short".to_owned();
        let mut rest = html;
        let mut parts = Vec::new();
        for mark in MARKS {
            let (part, after) = rest.split_once(mark).ok_or_else(foreign)?;
            parts.push(part);
            rest = after;
        }
        // The version stands last, so a page that has one is whole.
        let version = rest.rsplit_once(VERSION_MARK.0).and_then(|(_, end)| end.split_once(VERSION_MARK.1));
        match version.ok_or_else(foreign)?.0 {
            VERSION => Ok(Self([parts[0], parts[2], rest].map(str::to_owned))),
            other => Err(format!("it is the page of Stowaway {other:.20}, and this is {VERSION}")),
        }
    }

    pub fn fill(&self, title: &str, description: &str, content: &Markup) -> String {
        let head = html! {
            title { (title) }
            meta property="og:title" content=(title);
            meta name="description" property="og:description" content=(description);
        };
        let [start, middle, end] = &self.0;
        [start, MARKS[0], &head.0, MARKS[1], middle, MARKS[2], &content.0, MARKS[3], end].concat()
    }

    /// The page without the game in it.
    pub fn hollow() -> Self {
        Self::parse(&include_str!("../web/page.html").replace("@VERSION@", VERSION))
            .expect("it has the marks")
    }
}

/// A page's link to `#run=ID` opens the replay with that `id`.
pub fn stored_replay(id: &str, replay: &Replay) -> Markup {
    html! { script type=(page::SCRIPT_TYPE) id=(id) { (replay.to_compact()) } }
}
