//! Draws into the caller's buffer.

use std::ffi::c_char;

use rimlight::{PixelFormat, PixelRect, Rotation, Target};

use super::boundary::{RimlightStatus, bytes, given, invalid, offer, optional_text, text};
use super::scene::{RimlightUi, with_tree};

/// Blends the nodes over the picture that the buffer holds, in place of the background. It needs four bytes a pixel, and no rotation.
pub const RIMLIGHT_OVER: u32 = 1;
/// Never reads the buffer, and writes only finished pixels to it. That suits a screen's own memory.
pub const RIMLIGHT_WRITE_ONLY: u32 = 2;
/// Does not wait for large pictures, and leaves out nodes that cost too much, with an `error` event in place of a failure.
pub const RIMLIGHT_LIVE: u32 = 4;

/// A rectangle of pixels, from the top left.
#[derive(Debug, Default)]
#[repr(C)]
pub struct RimlightRect {
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
}

impl From<PixelRect> for RimlightRect {
    fn from(rect: PixelRect) -> Self {
        Self { x: rect.x(), y: rect.y(), width: rect.width(), height: rect.height() }
    }
}

/// A buffer to draw into. Each field after `height` may be left 0.
#[derive(Debug)]
#[repr(C)]
pub struct RimlightTarget {
    /// Its rows, from the top.
    pub pixels: *mut u8,
    /// How many bytes those are in all.
    pub length: usize,
    /// The name of its format, such as `xrgb8888` or `rgb565`. Bytes of red, green, blue and premultiplied alpha are `abgr8888`.
    pub format: *const c_char,
    /// Its width in pixels. Its size becomes the screen's.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// The bytes from the start of one row to that of the next, or 0 for no padding.
    pub stride: usize,
    /// How many frames ago this scene drew what it holds: 1 for the last frame, 2 if two buffers take turns, and 0 to repaint all.
    pub age: u32,
    /// The degrees by which the picture is turned clockwise in it: 0, 90, 180 or 270.
    pub rotation: u32,
    /// A sum of `RIMLIGHT_OVER`, `RIMLIGHT_WRITE_ONLY` and `RIMLIGHT_LIVE`.
    pub flags: u32,
    /// For a buffer of four bytes a pixel, the name of a panel's format whose look it is to have.
    pub preview: *const c_char,
}

/// Draws a frame, and gives the `count` rectangles of the buffer that it has repainted. `damage` and `count` may be null. If the frame is
/// past the limit of work, or a picture cannot be decoded, the buffer may have changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rimlight_draw(
    ui: *mut RimlightUi,
    target: *const RimlightTarget,
    damage: *mut *const RimlightRect,
    count: *mut usize,
) -> RimlightStatus {
    // SAFETY: the caller vouches for the pointers, and for the target's `length`. The library checks all else against that.
    unsafe {
        with_tree(ui, |ui, handed_out| {
            let &RimlightTarget { pixels, length, format, width, height, stride, age, rotation, flags, preview } =
                given("target", target)?.as_ref();
            let rotation = Rotation::from_degrees(rotation.into())?;
            if flags > RIMLIGHT_OVER + RIMLIGHT_WRITE_ONLY + RIMLIGHT_LIVE {
                return Err(invalid(format!("{flags} is no sum of `flags`")));
            }
            let (pixels, format) = (bytes("pixels", pixels, length)?.as_mut(), text("format", format)?.parse()?);
            if !preview.is_null() && PixelFormat::row_bytes(format, 1) != 4 {
                return Err(invalid(format!("`preview` needs four bytes a pixel, which `{format}` does not have")));
            }
            let target = Target::new(pixels, width, height, format).with_age(age as usize).with_rotation(rotation);
            let target = target.with_preview(optional_text("preview", preview)?.map(str::parse).transpose()?);
            let target = if stride == 0 { target } else { target.with_stride(stride) };
            let [over, write_only, live] =
                [RIMLIGHT_OVER, RIMLIGHT_WRITE_ONLY, RIMLIGHT_LIVE].map(|bit| flags & bit != 0);
            let frame = ui.draw(target.with_over(over).with_write_only(write_only).with_live(live))?;
            handed_out.damage.clear();
            handed_out.damage.extend(frame.damage().iter().map(|&rect| RimlightRect::from(rect)));
            offer(damage, handed_out.damage.as_ptr());
            offer(count, handed_out.damage.len());
            Ok(())
        })
    }
}
