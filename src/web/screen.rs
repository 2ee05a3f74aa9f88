//! The canvas. It has a pixel for each of the display's, up to what this machine can draw in time.

use std::time::Duration;

use glam::{DVec2, IVec2};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, PointerEvent};

use super::dom;
use crate::render::{Renderer, Size};

/// The pixels of a frame at first, and the fewest that it is brought down to.
const MOST_PIXELS: f64 = 2560.0 * 1440.0;
const LEAST_PIXELS: f64 = 1280.0 * 720.0;
/// The frame shrinks when most of so many drawn frames have been slow.
const FRAMES_A_TRIAL: u32 = 40;
const SLOW_FRAME: Duration = Duration::from_millis(20);
const FINGER_CSS_PX: f64 = 44.0;

pub struct Screen {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    /// An area of the frame, in the canvas's order of channels.
    rgba: Vec<u32>,
    most_pixels: f64,
    trial_frames: u32,
    slow_frames: u32,
}

impl Screen {
    pub fn new() -> Self {
        let canvas: HtmlCanvasElement = dom::element("screen");
        let options = js_sys::JSON::parse(r#"{"alpha": false}"#).expect("it is JSON");
        let context = canvas.get_context_with_context_options("2d", &options).ok().flatten();
        let context = context.expect("every browser has a 2D canvas").unchecked_into();
        Self { canvas, context, rgba: Vec::new(), most_pixels: MOST_PIXELS, trial_frames: 0, slow_frames: 0 }
    }

    fn css_size(&self) -> DVec2 {
        IVec2::new(self.canvas.client_width(), self.canvas.client_height()).max(IVec2::ONE).as_dvec2()
    }

    /// A frame's pixels for each of CSS's.
    fn density(&self) -> f64 {
        dom::window().device_pixel_ratio().min((self.most_pixels / self.css_size().element_product()).sqrt())
    }

    pub fn size(&self) -> Size {
        let size = (self.css_size() * self.density()).round().as_ivec2();
        Size { width: size.x, height: size.y }.clamped()
    }

    pub fn finger_px(&self) -> i32 {
        (FINGER_CSS_PX * self.density()) as i32
    }

    pub fn point_of(&self, event: &PointerEvent) -> IVec2 {
        let pixels = DVec2::new(self.canvas.width().into(), self.canvas.height().into());
        ((IVec2::new(event.client_x(), event.client_y()).as_dvec2() + 0.5) * pixels / self.css_size())
            .as_ivec2()
    }

    /// Copies what has changed, and returns whether anything had.
    pub fn present(&mut self, renderer: &Renderer) -> bool {
        let (frame, Size { width, height }) = (renderer.picture(), renderer.size());
        let whole = [frame.bounds()];
        let mut areas = renderer.changed_areas();
        if (self.canvas.width(), self.canvas.height()) != (width as u32, height as u32) {
            self.canvas.set_width(width as u32);
            self.canvas.set_height(height as u32);
            areas = &whole;
        }
        for area in areas.iter().map(|area| area.within(frame.bounds())).filter(|area| area.width > 0) {
            frame.copy_as_rgba(area, &mut self.rgba);
            let bytes = Clamped(bytemuck::cast_slice(&self.rgba));
            if let Ok(image) = ImageData::new_with_u8_clamped_array(bytes, area.width as u32) {
                _ = self.context.put_image_data(&image, area.x.into(), area.y.into());
            }
        }
        !areas.is_empty()
    }

    /// Call it with how long each frame that changed took to draw.
    pub fn note_frame_time(&mut self, time: Duration) {
        self.trial_frames += 1;
        self.slow_frames += u32::from(time > SLOW_FRAME);
        if self.trial_frames == FRAMES_A_TRIAL {
            if self.slow_frames > FRAMES_A_TRIAL * 3 / 4 {
                let pixels = self.css_size().element_product() * self.density().powi(2);
                self.most_pixels = (pixels * 0.7).max(LEAST_PIXELS);
            }
            (self.trial_frames, self.slow_frames) = (0, 0);
        }
    }
}
