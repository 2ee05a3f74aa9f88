//! The window. Frames are copied to its surface, and only where they have changed.

use std::path::PathBuf;
use std::time::Duration;

use glam::IVec2;
use sdl2::clipboard::ClipboardUtil;
use sdl2::event::{Event, WindowEvent};
use sdl2::mouse::{Cursor, SystemCursor};
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use sdl2::{EventPump, Sdl};

use super::keys;
use crate::render::{Rect, Renderer, Size};
use crate::screens::{Key, UiEvent};

const PREFERRED: Size = Size { width: 1600, height: 900 };
/// Drivers that show nothing, which SDL falls back on when there is no display.
const BLIND_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "there is no display to open a window on ({0}); run this on a desktop or under xvfb-run, \
         or use a command that needs no window, such as verify or shot"
    )]
    NoDisplay(String),
    #[error("the window failed: {0}")]
    Sdl(String),
}

pub struct Window {
    sdl: Sdl,
    window: sdl2::video::Window,
    events: EventPump,
    /// SDL shows it only for as long as it lives.
    _cursor: Option<Cursor>,
    /// The surface has lost the last frame, so all of the next must be copied.
    is_blank: bool,
}

impl Window {
    /// Without a size, it takes one that suits the display.
    pub fn open(size: Option<Size>) -> Result<Self, WindowError> {
        sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        let sdl = sdl2::init().map_err(WindowError::Sdl)?;
        let video = sdl.video().map_err(WindowError::NoDisplay)?;
        let driver = video.current_video_driver();
        let was_asked_for =
            std::env::var("SDL_VIDEODRIVER").is_ok_and(|asked| asked.to_lowercase().contains(driver));
        if BLIND_DRIVERS.contains(&driver) && !was_asked_for {
            return Err(WindowError::NoDisplay(format!("SDL found only its `{driver}` driver")));
        }
        // X11 takes pixels as they are. Left to itself SDL sends them through OpenGL, which is slow without a GPU.
        if driver == "x11" || BLIND_DRIVERS.contains(&driver) {
            sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        }
        let Size { width, height } = size.unwrap_or_else(|| {
            let room = video.display_usable_bounds(0).map(|room| (room.w).min(room.h * 16 / 9));
            let width = room.map_or(PREFERRED.width, |room| room.min(PREFERRED.width));
            Size { width, height: width * 9 / 16 }.clamped()
        });
        let window =
            video.window("Stowaway", width as u32, height as u32).position_centered().resizable().build();
        let mut window = window.map_err(|error| WindowError::Sdl(error.to_string()))?;
        // Some platforms have no limits to set, and a frame is clamped and clipped anyway.
        let _ = window.set_minimum_size(Size::LEAST.width as u32, Size::LEAST.height as u32);
        video.text_input().stop();
        let cursor = Cursor::from_system(SystemCursor::Crosshair).inspect(Cursor::set).ok();
        let events = sdl.event_pump().map_err(WindowError::Sdl)?;
        Ok(Self { sdl, window, events, _cursor: cursor, is_blank: true })
    }

    pub(super) fn sdl(&self) -> &Sdl {
        &self.sdl
    }

    /// One refresh of the display.
    pub(super) fn frame_time(&self) -> Duration {
        let hertz = self.window.display_mode().map_or(0, |mode| mode.refresh_rate);
        Duration::from_secs(1) / hertz.clamp(60, 144) as u32
    }

    pub fn size(&self) -> Result<Size, WindowError> {
        let surface = self.window.surface(&self.events).map_err(WindowError::Sdl)?;
        Ok(Size { width: surface.width() as i32, height: surface.height() as i32 }.clamped())
    }

    /// Hands over each event since the last call. SDL turns SIGTERM and SIGINT into `Quit`.
    /// Returns the last file that was dropped on the window, if any was.
    pub fn poll(&mut self, mut handle: impl FnMut(UiEvent)) -> Option<PathBuf> {
        let mut dropped = None;
        for event in self.events.poll_iter() {
            if let Event::MouseMotion { x, y, .. } | Event::MouseButtonDown { x, y, .. } = event {
                handle(UiEvent::PointerMoved(IVec2::new(x, y)));
            }
            let ours = match event {
                Event::Quit { .. } => Some(UiEvent::Quit),
                Event::KeyDown { scancode, repeat, .. } => {
                    let repeats = |key: &Key| matches!(key, Key::Backspace | Key::Comma | Key::Period);
                    scancode.and_then(keys::key).filter(|key| !repeat || repeats(key)).map(UiEvent::KeyDown)
                }
                Event::TextInput { text, .. } => {
                    text.chars().map(UiEvent::Text).for_each(&mut handle);
                    None
                }
                Event::DropFile { filename, .. } => {
                    dropped = Some(filename.into());
                    None
                }
                Event::KeyUp { scancode, .. } => scancode.and_then(keys::key).map(UiEvent::KeyUp),
                Event::MouseButtonDown { mouse_btn, .. } => keys::button(mouse_btn).map(UiEvent::ButtonDown),
                Event::MouseButtonUp { mouse_btn, .. } => keys::button(mouse_btn).map(UiEvent::ButtonUp),
                Event::MouseWheel { y, .. } => Some(UiEvent::Wheel(-y)),
                Event::Window { win_event, .. } => {
                    self.is_blank |= matches!(win_event, WindowEvent::Exposed | WindowEvent::SizeChanged(..));
                    (win_event == WindowEvent::FocusLost).then_some(UiEvent::FocusLost)
                }
                _ => None,
            };
            ours.into_iter().for_each(&mut handle);
        }
        dropped
    }

    /// Keys also type only while this is on, since an input method would otherwise catch W A S D.
    pub(super) fn take_text(&self, is_wanted: bool) {
        let input = self.window.subsystem().text_input();
        match (is_wanted, input.is_active()) {
            (true, false) => input.start(),
            (false, true) => input.stop(),
            _ => {}
        }
    }

    pub(super) fn clipboard(&self) -> ClipboardUtil {
        self.window.subsystem().clipboard()
    }

    pub fn present(&mut self, renderer: &Renderer) -> Result<(), WindowError> {
        let canvas = renderer.canvas();
        let mut surface = self.window.surface(&self.events).map_err(WindowError::Sdl)?;
        let whole = [canvas.bounds()];
        let changed = if std::mem::take(&mut self.is_blank) { &whole } else { renderer.changed_areas() };
        let visible = Rect::new(0, 0, surface.width() as i32, surface.height() as i32);
        let areas: Vec<Rect> =
            changed.iter().map(|area| area.within(visible)).filter(|area| area.width > 0).collect();
        let in_sdl =
            |area: &Rect| sdl2::rect::Rect::new(area.x, area.y, area.width as u32, area.height as u32);
        let bytes =
            |area: Rect, y: i32| bytemuck::cast_slice(&canvas.row(y)[area.x as usize..area.right() as usize]);

        for &area in &areas {
            if surface.pixel_format_enum() == PixelFormatEnum::RGB888 {
                let pitch = surface.pitch() as usize;
                surface.with_lock_mut(|pixels| {
                    for y in area.y..area.bottom() {
                        let row: &[u8] = bytes(area, y);
                        pixels[y as usize * pitch + area.x as usize * 4..][..row.len()].copy_from_slice(row);
                    }
                });
            } else {
                // Any other format is SDL's to convert.
                let mut pixels: Vec<u8> =
                    (area.y..area.bottom()).map(|y| bytes(area, y)).collect::<Vec<_>>().concat();
                let (width, height) = (area.width as u32, area.height as u32);
                Surface::from_data(&mut pixels, width, height, width * 4, PixelFormatEnum::RGB888)
                    .and_then(|source| source.blit(None, &mut surface, in_sdl(&area)))
                    .map_err(WindowError::Sdl)?;
            }
        }
        if areas.is_empty() {
            return Ok(());
        }
        surface.update_window_rects(&areas.iter().map(in_sdl).collect::<Vec<_>>()).map_err(WindowError::Sdl)
    }
}
