//! Shows frames on a frame buffer, by writing what has changed to its file.
//!
//! A mapping would be a little faster, but ends the process with SIGBUS when its device is unplugged.

#![expect(unsafe_code, reason = "a frame buffer tells its layout by ioctls")]

mod pixels;

use std::ffi::c_ulong;
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{Choice, Draw, Screen};
use crate::outlet::kiosk::console::explain;
use crate::{PixelRect, PixelSize, Target};
use pixels::{Channel, Pixels};

// From linux/fb.h.
const FBIOGET_VSCREENINFO: u16 = 0x4600;
const FBIOGET_FSCREENINFO: u16 = 0x4602;
const FBIOBLANK: u16 = 0x4611;
const FB_BLANK_UNBLANK: c_ulong = 0;
const FB_BLANK_POWERDOWN: c_ulong = 4;

/// `fb_var_screeninfo`.
#[derive(Default)]
#[repr(C)]
struct Variable {
    size: [u32; 2],
    _virtual_size: [u32; 2],
    offset: [u32; 2],
    bits: u32,
    grayscale: u32,
    channels: [Channel; 4],
    _timings: [u32; 20],
}

/// `fb_fix_screeninfo`.
#[derive(Default)]
#[repr(C)]
struct Fixed {
    _name: [u8; 16],
    _memory: c_ulong,
    _length_and_kind: [u32; 4],
    _steps: [u16; 3],
    stride: u32,
    _registers: c_ulong,
    _rest: [u32; 4],
}

#[derive(Clone, Copy, PartialEq)]
struct Layout {
    size: PixelSize,
    pixels: Pixels,
    stride: usize,
    /// Where in the file the part on show begins.
    start: usize,
}

impl Layout {
    fn read(file: &File) -> io::Result<Self> {
        let (mut variable, mut fixed, file) = (Variable::default(), Fixed::default(), file.as_raw_fd());
        // SAFETY: each request writes the structure that it is given, in which any bits are valid.
        let failed = unsafe {
            libc::ioctl(file, FBIOGET_VSCREENINFO.into(), &raw mut variable) < 0
                || libc::ioctl(file, FBIOGET_FSCREENINFO.into(), &raw mut fixed) < 0
        };
        if failed { Err(io::Error::last_os_error()) } else { Self::new(&variable, fixed.stride as usize) }
    }

    fn new(variable: &Variable, stride: usize) -> io::Result<Self> {
        let &Variable { size: [width, height], offset: [x, y], bits, grayscale, channels, .. } = variable;
        let pixels = Pixels::new(bits, grayscale, channels).map_err(io::Error::other)?;
        if PixelSize::new(width, height).clamped() != PixelSize::new(width, height) {
            return Err(io::Error::other(format!("it is {width}x{height} pixels")));
        }
        let stride = stride.max(pixels.row_bytes(width));
        let start = y as usize * stride + pixels.row_bytes(x);
        Ok(Self { size: PixelSize::new(width, height), pixels, stride, start })
    }

    /// That of the frame in which it is drawn.
    fn drawn_stride(self) -> usize {
        match self.pixels {
            Pixels::Drawn(_) => self.stride,
            Pixels::Packed(..) => self.pixels.drawn_as().row_bytes(self.size.width),
        }
    }
}

pub(in crate::outlet::kiosk::console) struct Fbdev {
    path: PathBuf,
    file: File,
    layout: Layout,
    /// The last frame, as it was drawn. It is empty while the screen is bare.
    bytes: Vec<u8>,
}

impl Fbdev {
    pub(super) fn open(path: &Path) -> Result<Self, String> {
        let opened = File::options().write(true).open(path).and_then(|file| Ok((Layout::read(&file)?, file)));
        let (layout, file) = opened.map_err(|cause| explain(&cause, "video"))?;
        Ok(Self { path: path.into(), file, layout, bytes: Vec::new() })
    }

    /// Many drivers cannot, so the answer is of no use.
    fn set_power(&self, level: c_ulong) {
        // SAFETY: this takes its argument by value.
        unsafe { libc::ioctl(self.file.as_raw_fd(), FBIOBLANK.into(), level) };
    }

    fn write(&self, rect: PixelRect) -> io::Result<()> {
        let Layout { size, pixels, stride, start } = self.layout;
        let drawn_at = |x: i32, y: i32| y as usize * self.layout.drawn_stride() + pixels.drawn_as().row_bytes(x as u32);
        let write = |bytes: &[u8], y: i32| {
            self.file.write_all_at(bytes, (start + y as usize * stride + pixels.row_bytes(rect.left as u32)) as u64)
        };
        match pixels {
            Pixels::Drawn(_) => {
                // Wide rows go in one call, with what lies between them.
                let rows = if rect.width() > size.width / 2 { rect.height().max(1) } else { 1 };
                (rect.top..rect.bottom).step_by(rows as usize).try_for_each(|y| {
                    write(&self.bytes[drawn_at(rect.left, y)..drawn_at(rect.right, y + rows as i32 - 1)], y)
                })
            }
            Pixels::Packed(bytes, channels) => {
                let mut row = vec![0; pixels.row_bytes(rect.width())];
                (rect.top..rect.bottom).try_for_each(|y| {
                    pixels::pack(
                        &self.bytes[drawn_at(rect.left, y)..drawn_at(rect.right, y)],
                        channels,
                        bytes,
                        &mut row,
                    );
                    write(&row, y)
                })
            }
        }
    }
}

impl fmt::Display for Fbdev {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, a {}", self.path.display(), self.layout)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "frame buffer of {}x{} in {} bits", self.size.width, self.size.height, self.pixels.row_bytes(8))
    }
}

/// Whether it is only the kernel's stand-in for a DRM card, and so shows on that card's screens.
pub(super) fn belongs_to_a_card(path: &Path) -> bool {
    let own = Path::new("/sys/class/graphics").join(path.file_name().unwrap_or_default());
    // Where nothing tells, it is taken for one, as most are.
    !own.exists() || own.join("device/drm").exists()
}

pub(super) fn describe(path: &Path) -> String {
    Fbdev::open(path).map_or_else(|cause| cause, |screen| screen.layout.to_string())
}

impl Screen for Fbdev {
    fn size(&self) -> PixelSize {
        self.layout.size
    }

    fn millihertz(&self) -> Option<u32> {
        None
    }

    fn is_bare(&self) -> bool {
        self.bytes.is_empty()
    }

    fn stays(&self, choice: Option<&Choice>) -> bool {
        let is_outdone = match choice {
            Some(Choice::Drm(_)) => true,
            Some(Choice::Fbdev(other)) => other.path != self.path,
            Some(Choice::Nothing(_)) | None => false,
        };
        !is_outdone && Layout::read(&self.file).is_ok_and(|layout| layout == self.layout)
    }

    fn present(&mut self, draw: &mut Draw<'_>) -> io::Result<()> {
        // No message tells of a new mode.
        if Layout::read(&self.file)? != self.layout {
            return Err(io::Error::other("its mode has changed"));
        }
        let (size, format, stride) = (self.layout.size, self.layout.pixels.drawn_as(), self.layout.drawn_stride());
        let age = usize::from(!self.is_bare());
        if self.is_bare() {
            self.bytes = vec![0; stride * size.height as usize];
            self.set_power(FB_BLANK_UNBLANK);
        }
        let target = Target::new(&mut self.bytes, size.width, size.height, format).with_stride(stride).with_age(age);
        draw(target).into_iter().try_for_each(|rect| self.write(rect))
    }

    fn blank(&mut self) -> io::Result<()> {
        self.bytes = vec![0; self.layout.drawn_stride() * self.layout.size.height as usize];
        let written = self.write(self.layout.size.rect());
        self.bytes.clear();
        self.set_power(FB_BLANK_POWERDOWN);
        written
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_structures_are_as_large_as_the_kernels() {
        assert_eq!([size_of::<Variable>(), size_of::<Fixed>()], [160, 56 + 3 * size_of::<c_ulong>()]);
    }

    #[test]
    fn a_layout_follows_the_padding_and_the_pan() {
        let channels = pixels::tests::channels([16, 8, 0, 0], [8, 8, 8, 0]);
        let layout = |bits, stride| {
            let variable = Variable { size: [100, 50], offset: [2, 50], bits, channels, ..Variable::default() };
            Layout::new(&variable, stride).map(|own| (own.stride, own.start)).unwrap()
        };
        assert_eq!([layout(32, 512), layout(24, 512), layout(24, 0)], [(512, 25_608), (512, 25_606), (300, 15_006)]);
    }
}
