//! What a screen asks the renderer to show.

use glam::IVec2;
use serde_json::Value;

use super::paint::{Colour, palette};
use super::panels::overview::Overview;
use super::panels::timeline::Timeline;
use super::panels::top_bar::FrameSource;
use super::sheet::SheetContent;
use super::{MapWindow, Radial};
use crate::sim::{Body, Gait, Id, Kind, MAX_PLAYERS, Remote};
use crate::story::{Lesson, Story};

/// All that a frame shows.
pub struct Frame<'a> {
    pub story: &'a Story,
    /// How far through the last tick it is, from 0 to 1.
    pub blend: f32,
    pub pointer: Option<IVec2>,
    pub chosen_cargo: Option<usize>,
    /// The card slot that a pad has selected.
    pub chosen_card: Option<usize>,
    /// The slot of the utility card whose area is being shown.
    pub armed_card: Option<usize>,
    /// The device that is selected in the menu of hacked machines.
    pub chosen_device: Option<Id>,
    pub source: FrameSource,
    /// Whether game time is passing.
    pub is_flowing: bool,
    /// How strongly the marks for planning show on the floor: 1 while the player keeps still, and 0 on the move.
    pub planning: f32,
    /// The gait whose noise is marked.
    pub gait: Gait,
    /// Whether the part of the panorama under the pointer is magnified.
    pub is_magnifying: bool,
    /// By seat: who acted in the last tick.
    pub acting: [bool; MAX_PLAYERS as usize],
    pub notice: Option<&'a str>,
    pub lesson: Option<Lesson>,
    pub overlay: Option<Overlay<'a>>,
    pub theatre: Option<TheatreTools<'a>>,
    pub ghost: Option<Ghost>,
}

/// What the theatre adds to a frame.
pub struct TheatreTools<'a> {
    pub timeline: Timeline<'a>,
    pub overview: Option<&'a Overview>,
    /// While the inspector is on: the path and the fields of whatever is under the cursor.
    pub inspected: Option<Option<(String, Value)>>,
}

/// Where the player of a recorded run was at this tick, in a race. It has no effect on the world.
#[derive(Clone, Copy)]
pub struct Ghost {
    pub kind: Kind,
    pub body: Body,
}

impl Ghost {
    pub const COLOUR: Colour = palette::VIOLET;
}

impl<'a> Frame<'a> {
    pub(super) fn chosen_remote(&self) -> Option<&'a Remote> {
        self.story.view.remote(self.chosen_device?)
    }

    /// The end of the last tick, with time frozen and nothing open.
    pub fn still(story: &'a Story) -> Self {
        let source = FrameSource::Recording;
        Self {
            story,
            blend: 1.0,
            pointer: None,
            chosen_cargo: None,
            chosen_card: None,
            armed_card: None,
            chosen_device: None,
            source,
            is_flowing: false,
            planning: 1.0,
            gait: Gait::Walk,
            is_magnifying: false,
            acting: Default::default(),
            notice: None,
            lesson: story.lesson(),
            overlay: None,
            theatre: None,
            ghost: None,
        }
    }
}

#[derive(Clone, Copy, Hash)]
pub enum Overlay<'a> {
    Sheet(&'a SheetContent),
    /// A sheet with only the panorama behind it, and perhaps a second, smaller sheet.
    Cover(&'a SheetContent, Option<&'a SheetContent>),
    Radial(&'a Radial),
    Map(MapWindow),
}
