//! Shrinks a decoded photo, in rimlight and in fast_image_resize. Both use a Catmull-Rom filter over every pixel of it.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use rimlight::Length::Percent;
use rimlight::{Bitmap, Image, PixelFormat, Target, Ui};

use crate::workloads::Workload;

const PHOTO: [u32; 2] = [4032, 3024];
const SHOWN: [u32; 2] = [1440, 1080];

/// Opaque ramps, a chequer of hard edges, and grain.
fn photo() -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        let grain = (x * 7919 + y * 104_729).wrapping_mul(2_654_435_761) >> 28;
        [x * 240 / PHOTO[0] + grain, y * 240 / PHOTO[1] + grain, (x / 126 + y / 126) % 2 * 240 + grain, 255]
    };
    (0..PHOTO[1]).flat_map(|y| (0..PHOTO[0]).flat_map(move |x| pixel(x, y))).map(|channel| channel as u8).collect()
}

struct Screen<F> {
    pixels: Vec<u8>,
    draw: F,
}

fn screen(draw: impl FnMut(&mut [u8])) -> impl Workload {
    Screen { pixels: vec![0; (SHOWN[0] * SHOWN[1] * 4) as usize], draw }
}

impl<F: FnMut(&mut [u8])> Workload for Screen<F> {
    fn frame(&mut self, _: usize) {
        (self.draw)(&mut self.pixels);
    }

    fn picture(&self) -> Option<Bitmap> {
        Bitmap::from_rgba(SHOWN[0], SHOWN[1], &self.pixels).ok()
    }
}

/// Each frame empties the caches, so it scales the photo into new tiles and then draws those.
pub fn rimlight() -> impl Workload {
    let photo = Bitmap::from_rgba(PHOTO[0], PHOTO[1], &photo()).expect("it has that size");
    let mut ui = Ui::new();
    ui.add(ui.root(), Image::new(photo).with_size(Percent(100.0), Percent(100.0)));
    screen(move |pixels| {
        let budget = ui.cache_budget();
        ui.set_cache_budget(0);
        assert_eq!(ui.cache_bytes(), 0);
        ui.set_cache_budget(budget);
        ui.draw(Target::new(pixels, SHOWN[0], SHOWN[1], PixelFormat::Rgba8888)).expect("the target is sound");
    })
}

/// It is told that alpha does not matter, keeps its working space, and writes straight into the frame.
pub fn fast_image_resize() -> impl Workload {
    let (photo, mut resizer) = (photo(), Resizer::new());
    #[cfg(target_arch = "x86_64")]
    limit(&mut resizer);
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::CatmullRom)).use_alpha(false);
    screen(move |pixels| {
        let from = TypedImageRef::<U8x4>::from_buffer(PHOTO[0], PHOTO[1], &photo).expect("it has that size");
        let mut to = TypedImage::from_buffer(SHOWN[0], SHOWN[1], pixels).expect("it has that size");
        resizer.resize_typed(&from, &mut to, &options).expect("nothing is cropped");
    })
}

/// It has kernels for SSE4.1 and AVX2. With SSE2 alone, it has what the compiler makes of its plain ones.
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "it has no safe way to choose them")]
fn limit(resizer: &mut Resizer) {
    use fast_image_resize::CpuExtensions;
    let extensions = match crate::SIMD {
        Some("sse2") => CpuExtensions::None,
        Some("sse4.2") => CpuExtensions::Sse4_1,
        _ => return,
    };
    assert!(extensions.is_supported());
    // SAFETY: the processor has them.
    unsafe { resizer.set_cpu_extensions(extensions) }
}
