//! Making what the sheet for sharing offers, and handing it to the player.

use std::path::Path;
use std::sync::Arc;

use super::waiting::Ending;
use super::{App, Screen};
use crate::export::{Clip, GIF_SIZE, write_gif};
use crate::jobs::Progress;
use crate::replay::{PlayOptions, Playback, Replay, clock};
use crate::screens::home;
use crate::screens::input::events::Request;
use crate::screens::menus::{Menu, MomentsMenu, ShareMenu, sentence};
use crate::screens::platform::Venue;
use crate::screens::sheets::Medium;
use crate::share::{best_moments, card_file, page_file};
use crate::storage::cause;
use crate::viewer::ReplayViewer;

impl App {
    /// Opens the sheet for what is on screen, and makes `medium` at once.
    pub(super) fn share_as(&mut self, medium: Option<Medium>) {
        let Some((replay, _)) = self.on_screen() else { return };
        let (title, about) = match replay.clip() {
            Some(clip) => ("SHARE THIS CLIP", format!("From {} to {}.", clock(clip.start), clock(clip.end))),
            None => ("SHARE THIS RUN", String::new()),
        };
        // On the desktop one key is enough: it writes the card and copies the text. A tab would start a download.
        let is_one_key = medium.is_none() && replay.clip().is_none() && self.launch.platform.tab().is_none();
        let about = if is_one_key { "Its text is on the clipboard.".to_owned() } else { about };
        self.offer_sharing(ShareMenu::new(Arc::new(replay), title, about));
        if is_one_key {
            self.make(Medium::Text);
        }
        if let Some(medium) = medium.or(is_one_key.then_some(Medium::Card)) {
            self.make(medium);
        }
    }

    pub(super) fn share_row(&mut self, row: usize) {
        let Some(browser) = self.browser() else { return };
        let file = browser.file(row).to_owned();
        // Opening it says why it cannot be read.
        let Some(replay) = browser.replay(row) else { return self.open_file(&file) };
        let mut menu = ShareMenu::new(replay, "SHARE THIS RUN", String::new());
        menu.removable = self.launch.platform.tab().map(|_| file);
        self.offer_sharing(menu);
    }

    pub(super) fn offer_sharing(&mut self, mut menu: ShareMenu) {
        menu.has_link = self.page_address().is_some();
        menu.refresh();
        self.show_menu(Menu::Share(Box::new(menu)));
    }

    pub(super) fn report_sharing(&mut self, news: Result<String, String>) {
        if let Some(Menu::Share(menu)) = &mut self.menu {
            menu.report(news);
        }
    }

    fn page_address(&self) -> Option<&str> {
        let chosen = Some(self.settings.page_address.trim()).filter(|address| !address.is_empty());
        chosen.or(self.launch.platform.tab().and_then(|tab| tab.address.as_deref()))
    }

    /// Of the replay that the open sheet is for.
    pub(super) fn make(&mut self, medium: Medium) {
        let Some(Menu::Share(menu)) = &self.menu else { return };
        let replay = Arc::clone(&menu.replay);
        // A row of the browser may be a stranger's file, which nothing has played yet.
        let options = if matches!(self.screen, Screen::Title(_)) {
            PlayOptions::default()
        } else {
            PlayOptions::TRUSTED
        };
        match (medium, &self.launch.platform.venue) {
            (Medium::Text, _) => {
                let text =
                    self.page_address().map_or_else(|| replay.to_compact(), |page| replay.to_link(page));
                self.report_sharing(Ok(format!("Copied, as {} characters.", text.len())));
                self.requests.push(Request::Copy(text));
            }
            (Medium::File, _) => self.make_file("replay", "stow", |_| async move { Ok(replay.to_bytes()) }),
            (Medium::Card, _) => self.make_file("card", "png", |progress| async move {
                card_file(&replay, options, progress).await.map_err(|error| error.to_string())
            }),
            (Medium::Page, _) => {
                let template = self.launch.platform.template;
                self.make_file("page", "html", |progress| async move {
                    page_file(&template()?, &replay, options, progress)
                        .await
                        .map_err(|error| error.to_string())
                });
            }
            (Medium::Gif, _) => self.make_file("GIF", "gif", |progress| async move {
                let ((mut viewer, last_tick), mut gif) = (cue(replay, options, &progress).await?, Vec::new());
                let written =
                    write_gif(Clip::new(&mut viewer, last_tick, progress), GIF_SIZE, &mut gif).await;
                written.map(|()| gif).map_err(|error| error.to_string())
            }),
            (Medium::Video, &Venue::Desktop { encode_video }) => {
                self.make_file("video", "mp4", |progress| async move {
                    let (mut viewer, last_tick) = cue(replay, options, &progress).await?;
                    encode_video(Clip::new(&mut viewer, last_tick, progress))
                        .await
                        .map_err(|error| error.to_string())
                })
            }
            (Medium::Video, Venue::Browser(_)) => self.report_sharing(Err(
                "A video needs the desktop game and ffmpeg. Save the page, and open it there.".to_owned(),
            )),
        }
    }

    fn make_file<F>(&mut self, noun: &'static str, extension: &'static str, work: impl FnOnce(Progress) -> F)
    where
        F: Future<Output = Result<Vec<u8>, String>> + Send + 'static,
    {
        self.wait_for("MAKING THE FILE", work, move |app, ending| {
            let Some(Menu::Share(menu)) = &app.menu else { return };
            let news = match ending {
                Ending::Done(bytes) => app.hand_over(&Arc::clone(&menu.replay), noun, extension, bytes),
                Ending::Failed(why) => Err(sentence(&why)),
                Ending::Cancelled => return,
            };
            app.requests.push(Request::Complain(news.clone().unwrap_or_else(|why| why)));
            app.report_sharing(news);
        });
    }

    /// Writes or downloads a file, and says where it is or why it is not.
    pub(super) fn hand_over(
        &mut self,
        replay: &Replay,
        noun: &str,
        extension: &str,
        bytes: Vec<u8>,
    ) -> Result<String, String> {
        let (platform, home) = (&self.launch.platform, &self.launch.home);
        let stem = home::file_stem(replay.setup(), (platform.now_utc)());
        if platform.tab().is_some() {
            let name = format!("stowaway-{stem}.{extension}");
            let news = format!("The {noun} is downloading, as {name}");
            self.requests.push(Request::Download { name, bytes });
            return Ok(news);
        }
        // The browser of replays lists the cards' folder.
        let folder = if noun == "card" { home.cards() } else { home.shared() };
        let write =
            |folder: &Path| platform.storage.write_under_a_free_name(folder, &stem, extension, &bytes);
        match write(&folder).or_else(|_| write(&self.launch.rescue_folder)) {
            Ok((path, _)) => Ok(format!("The {noun} is {}", path.display())),
            Err(error) => Err(format!("The {noun} cannot be written ({})", cause(&error))),
        }
    }

    pub(super) fn remove_recording(&mut self, path: &Path) {
        if let Err(error) = self.launch.platform.storage.remove(path) {
            return self.report_sharing(Err(format!("It cannot be removed ({})", cause(&error))));
        }
        self.menu = None;
        self.forget_run(path);
        self.browse();
    }

    pub(super) fn offer_best_moments(&mut self) {
        let Some((replay, _)) = self.on_screen() else { return };
        let replay = Arc::new(replay);
        self.wait_for(
            "FINDING THE BEST MOMENTS",
            |progress| async move {
                let playback = Playback::new(Arc::clone(&replay), PlayOptions::TRUSTED)
                    .map_err(|error| error.to_string())?;
                Ok(MomentsMenu::new(replay, best_moments(playback, progress).await))
            },
            |app, ending| match ending {
                Ending::Done(menu) => app.show_menu(Menu::Moments(menu)),
                Ending::Failed(why) => app.tell(&why),
                Ending::Cancelled => {}
            },
        );
    }
}

/// A viewer at the start of the replay's clip, and the tick at which that stops.
async fn cue(
    replay: Arc<Replay>,
    options: PlayOptions,
    progress: &Progress,
) -> Result<(ReplayViewer, u32), String> {
    let clip = replay.clip().unwrap_or(0..replay.ticks());
    let mut viewer =
        ReplayViewer::starting_at(Playback::new(replay, options).map_err(|error| error.to_string())?, 0);
    while viewer.tick() < clip.start && viewer.play_tick() {
        progress.report(0, 1).await;
    }
    viewer.playback.check_work().map_err(|error| error.to_string())?;
    viewer.story.take_keystrokes();
    Ok((viewer, clip.end))
}
