//! Shows frames on a frame buffer, by writing what has changed to its file.
//!
//! A mapping would be a little faster, but ends the process with SIGBUS when its device is unplugged.

#![expect(unsafe_code, reason = "a frame buffer tells its layout by ioctls")]

use std::ffi::c_ulong;
use std::fs::File;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::{Draw, Screen};
use crate::outlet::kiosk::Kiosk;
use crate::outlet::kiosk::console::explain;
use crate::{PixelFormat, PixelRect, PixelSize, Target};

// From linux/fb.h.
const FBIOGET_VSCREENINFO: u16 = 0x4600;
const FBIOGET_FSCREENINFO: u16 = 0x4602;
const FBIOBLANK: u16 = 0x4611;
const FB_BLANK_UNBLANK: c_ulong = 0;
const FB_BLANK_POWERDOWN: c_ulong = 4;

/// `fb_var_screeninfo`. A channel is an offset, a length and a flag.
#[derive(Default)]
#[repr(C)]
struct Variable {
    size: [u32; 2],
    _virtual_size: [u32; 2],
    offset: [u32; 2],
    bits: u32,
    grayscale: u32,
    channels: [[u32; 3]; 4],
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
    format: PixelFormat,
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
        let &Variable { size: [width, height], offset: [x, y], bits, grayscale, channels: [red, green, ..], .. } =
            variable;
        let format = match (bits, red[0], green[1]) {
            (32, 16, 8) => PixelFormat::Bgrx8888,
            (32, 0, 8) => PixelFormat::Rgbx8888,
            (16, 11, 6) => PixelFormat::Rgb565,
            (8, ..) if grayscale == 1 => PixelFormat::Gray8,
            _ => {
                let fault =
                    format!("its {bits}-bit pixels are not XRGB8888, XBGR8888, RGB565 or grey; try `fbset -depth 32`");
                return Err(io::Error::other(fault));
            }
        };
        if PixelSize::new(width, height).clamped() != PixelSize::new(width, height) {
            return Err(io::Error::other(format!("it is {width}x{height} pixels")));
        }
        let stride = stride.max(format.row_bytes(width));
        Ok(Self {
            size: PixelSize::new(width, height),
            format,
            stride,
            start: y as usize * stride + format.row_bytes(x),
        })
    }
}

pub(in crate::outlet::kiosk::console) struct Fbdev {
    path: PathBuf,
    file: File,
    layout: Layout,
    /// The last frame, laid out as the device's memory is. It is empty while the screen is bare.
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
        let Layout { size, format, stride, start } = self.layout;
        let at = |x: i32, y: i32| y as usize * stride + format.row_bytes(x as u32);
        // Wide rows go in one call, with what lies between them.
        let rows = if rect.width() > size.width / 2 { rect.height().max(1) } else { 1 };
        (rect.top..rect.bottom).step_by(rows as usize).try_for_each(|y| {
            let (from, to) = (at(rect.left, y), at(rect.right, y + rows as i32 - 1));
            self.file.write_all_at(&self.bytes[from..to], (start + from) as u64)
        })
    }
}

impl fmt::Display for Fbdev {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, a {}", self.path.display(), self.layout)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "frame buffer of {}x{} in {} bits", self.size.width, self.size.height, self.format.row_bytes(8))
    }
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

    fn is_current(&self, _: &Kiosk) -> bool {
        Layout::read(&self.file).is_ok_and(|layout| layout == self.layout)
    }

    fn present(&mut self, draw: &mut Draw<'_>) -> io::Result<()> {
        // No message tells of a new mode.
        if Layout::read(&self.file)? != self.layout {
            return Err(io::Error::other("its mode has changed"));
        }
        let (Layout { size, format, stride, .. }, age) = (self.layout, usize::from(!self.is_bare()));
        if self.is_bare() {
            self.bytes = vec![0; stride * size.height as usize];
            self.set_power(FB_BLANK_UNBLANK);
        }
        let target = Target::new(&mut self.bytes, size.width, size.height, format).with_stride(stride).with_age(age);
        draw(target).into_iter().try_for_each(|rect| self.write(rect))
    }

    fn blank(&mut self) -> io::Result<()> {
        self.bytes = vec![0; self.layout.stride * self.layout.size.height as usize];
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
    fn a_layout_follows_the_channels_the_padding_and_the_pan() {
        let layout = |bits, red, green| {
            let channels = [[red, 0, 0], [0, green, 0], [0; 3], [0; 3]];
            let variable = Variable { size: [100, 50], offset: [2, 50], bits, channels, ..Variable::default() };
            Layout::new(&variable, 512).map(|own| (own.format, own.stride, own.start)).map_err(|own| own.to_string())
        };
        assert_eq!(layout(32, 16, 8), Ok((PixelFormat::Bgrx8888, 512, 25_608)));
        assert_eq!(layout(32, 0, 8), Ok((PixelFormat::Rgbx8888, 512, 25_608)));
        assert_eq!(layout(16, 11, 6), Ok((PixelFormat::Rgb565, 512, 25_604)));
        assert!(layout(24, 16, 8).unwrap_err().contains("24-bit"));
        assert!(layout(16, 10, 5).is_err());
    }
}
