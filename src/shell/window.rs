//! The window. Frames are copied to its surface, and only where they have changed.

use std::path::PathBuf;
use std::time::Duration;

use glam::{IVec2, UVec2};
use sdl2::clipboard::ClipboardUtil;
use sdl2::event::{Event, WindowEvent};
use sdl2::mouse::{Cursor, SystemCursor};
use sdl2::pixels::PixelFormatEnum;
use sdl2::surface::Surface;
use sdl2::video::FullscreenType;
use sdl2::{EventPump, Sdl};

use super::keys;
use super::pads::Pads;
use crate::devices::KeyLabels;
use crate::render::{Rect, Renderer, Size};
use crate::screens::UiEvent;

/// A window opens this wide, unless the display is smaller or much larger.
const USUAL_WIDTH: i32 = 1600;
/// `SDL_KEYMAPCHANGED`, for which the `sdl2` crate has no variant.
const LAYOUT_CHANGED: u32 = 0x304;
/// A smaller area is copied in less time than a second thread takes to wake.
const LEAST_SHARED_PIXELS: i32 = 200_000;
/// Drivers that show nothing, which SDL falls back on when there is no display.
const HEADLESS_DRIVERS: [&str; 3] = ["offscreen", "dummy", "evdev"];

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
    /// `None` where SDL has no support for pads.
    pads: Option<Pads>,
    is_full_screen: bool,
    are_labels_stale: bool,
    /// The sizes of the last frame and of the window that it was shown in, which differ on a dense display.
    density: (IVec2, IVec2),
    /// SDL shows a cursor only while this value lives.
    _cursor: Option<Cursor>,
    /// The surface has lost the last frame, so all of the next must be copied.
    is_blank: bool,
    is_hidden: bool,
}

impl Window {
    /// Without a size, it takes one that suits the display.
    pub fn open(size: Option<Size>) -> Result<Self, WindowError> {
        sdl2::hint::set("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        // Without this, Windows would stretch a blurred picture over a dense display.
        sdl2::hint::set("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
        let sdl = sdl2::init().map_err(WindowError::Sdl)?;
        let video = sdl.video().map_err(WindowError::NoDisplay)?;
        let driver = video.current_video_driver();
        let was_asked_for =
            sdl2::hint::get("SDL_VIDEODRIVER").is_some_and(|asked| asked.to_lowercase().contains(driver));
        if HEADLESS_DRIVERS.contains(&driver) && !was_asked_for {
            return Err(WindowError::NoDisplay(format!("SDL found only its `{driver}` driver")));
        }
        // X11 takes pixels as they are. Left to itself SDL sends them through OpenGL, which is slow without a GPU.
        if driver == "x11" || HEADLESS_DRIVERS.contains(&driver) {
            sdl2::hint::set("SDL_FRAMEBUFFER_ACCELERATION", "0");
        }
        let desktop = video.display_usable_bounds(0).ok().filter(|_| size.is_none());
        let Size { width, height } = size.unwrap_or_else(|| {
            let room = desktop.map(|room| (room.w).min(room.h * 16 / 9));
            let width = room.map_or(USUAL_WIDTH, |room| room.min(USUAL_WIDTH.max(room * 3 / 4)));
            Size { width, height: width * 9 / 16 }.clamped()
        });
        let window = video
            .window("Stowaway", width as u32, height as u32)
            .position_centered()
            .resizable()
            .allow_highdpi()
            .build();
        let mut window = window.map_err(|error| WindowError::Sdl(error.to_string()))?;
        // The title bar's height is known only now, and must not push the cargo off the screen.
        if let (Some(desktop), Ok((top, _, bottom, _))) = (desktop, window.border_size()) {
            let room = desktop.height().saturating_sub(u32::from(top) + u32::from(bottom));
            if room < height as u32 {
                let _ = window.set_size(width as u32, room);
            }
        }
        // Some platforms have no limits to set, and a frame is clamped and clipped anyway.
        let _ = window.set_minimum_size(Size::LEAST.width as u32, Size::LEAST.height as u32);
        video.text_input().stop();
        let cursor = Cursor::from_system(SystemCursor::Crosshair).inspect(Cursor::set).ok();
        let events = sdl.event_pump().map_err(WindowError::Sdl)?;
        let (pads, density) = (Pads::new(&sdl).ok(), (IVec2::ONE, IVec2::ONE));
        Ok(Self {
            sdl,
            window,
            events,
            pads,
            is_full_screen: false,
            are_labels_stale: true,
            density,
            _cursor: cursor,
            is_blank: true,
            is_hidden: false,
        })
    }

    pub(super) fn sdl(&self) -> &Sdl {
        &self.sdl
    }

    /// Minimised, or on a desktop that is not shown.
    pub(super) fn is_hidden(&self) -> bool {
        self.is_hidden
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

    /// What the keys are labelled, if that may have changed since the last call.
    pub(super) fn take_labels(&mut self) -> Option<KeyLabels> {
        std::mem::take(&mut self.are_labels_stale).then(keys::labels)
    }

    /// Full screen keeps the desktop's own resolution. A failure is reported once.
    pub(super) fn fill_screen(&mut self, is_wanted: bool) -> Result<(), String> {
        if std::mem::replace(&mut self.is_full_screen, is_wanted) == is_wanted {
            return Ok(());
        }
        self.is_blank = true;
        self.window.set_fullscreen(if is_wanted { FullscreenType::Desktop } else { FullscreenType::Off })
    }

    pub(super) fn show_cursor(&self, is_wanted: bool) {
        self.sdl.mouse().show_cursor(is_wanted);
    }

    /// Hands over each event since the last call. SDL turns SIGTERM and SIGINT into `Quit`.
    /// Returns the last file that was dropped on the window, if any was.
    pub fn poll(&mut self, mut handle: impl FnMut(UiEvent)) -> Option<PathBuf> {
        let mut dropped = None;
        for event in self.events.poll_iter() {
            if let Event::MouseMotion { x, y, .. } | Event::MouseButtonDown { x, y, .. } = event {
                handle(UiEvent::PointerMoved(to_pixels(IVec2::new(x, y), self.density)));
            }
            let ours = match event {
                Event::Quit { .. } => Some(UiEvent::Quit),
                Event::KeyDown { scancode, keymod, repeat, .. } => scancode
                    .and_then(keys::key)
                    .filter(|key| (!repeat || key.repeats()) && !keys::is_system_chord(*key, keymod))
                    .map(UiEvent::KeyDown),
                Event::TextInput { text, .. } => {
                    for character in text.chars() {
                        handle(UiEvent::Text(character));
                    }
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
                    self.is_hidden = match win_event {
                        WindowEvent::Hidden | WindowEvent::Minimized => true,
                        WindowEvent::Shown | WindowEvent::Restored | WindowEvent::Maximized => false,
                        _ => self.is_hidden,
                    };
                    (win_event == WindowEvent::FocusLost).then_some(UiEvent::FocusLost)
                }
                Event::Unknown { type_: LAYOUT_CHANGED, .. } => {
                    self.are_labels_stale = true;
                    None
                }
                other => self.pads.as_mut().and_then(|pads| pads.handle(&other)),
            };
            if let Some(ours) = ours {
                handle(ours);
            }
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
        let canvas = renderer.picture();
        let mut surface = self.window.surface(&self.events).map_err(WindowError::Sdl)?;
        let whole = [canvas.bounds()];
        let changed = if std::mem::take(&mut self.is_blank) { &whole } else { renderer.changed_areas() };
        let visible = Rect::new(0, 0, surface.width() as i32, surface.height() as i32);
        self.density =
            (IVec2::new(visible.width, visible.height), UVec2::from(self.window.size()).as_ivec2());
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
                    let copy = |rows: &mut [u8], top: i32| {
                        for (row, y) in rows.chunks_mut(pitch).zip(top..area.bottom()) {
                            let bytes: &[u8] = bytes(area, y);
                            row[area.x as usize * 4..][..bytes.len()].copy_from_slice(bytes);
                        }
                    };
                    let rows = &mut pixels[area.y as usize * pitch..];
                    if area.width * area.height < LEAST_SHARED_PIXELS {
                        return copy(rows, area.y);
                    }
                    let (upper, lower) = rows.split_at_mut((area.height / 2) as usize * pitch);
                    renderer.workers().both(|| copy(upper, area.y), || copy(lower, area.y + area.height / 2));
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

/// The mouse is reported in the desktop's points, and each may be several pixels wide. This is its middle one.
pub(super) fn to_pixels(point: IVec2, (pixels, points): (IVec2, IVec2)) -> IVec2 {
    (2 * point + 1) * pixels / (2 * points).max(IVec2::ONE)
}
