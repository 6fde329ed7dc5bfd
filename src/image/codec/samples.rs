//! Widens a decoder's samples to RGBA inside the buffer that they were decoded to.

/// Rows of red, green, blue and straight alpha.
pub(super) type Pixels = Vec<[u8; 4]>;

/// Fills `pixels` from the samples that are packed at its start, `N` bytes to a pixel.
pub(super) fn widen<const N: usize>(pixels: &mut [[u8; 4]], to_pixel: impl Fn([u8; N]) -> [u8; 4]) {
    const RUN: usize = 1024;
    let mut run = [[0; N]; RUN];
    // From the end, so that no sample is overwritten before it is read.
    for start in (0..pixels.len()).step_by(RUN).rev() {
        let run = &mut run[..RUN.min(pixels.len() - start)];
        run.copy_from_slice(&pixels.as_flattened().as_chunks().0[start..start + run.len()]);
        for (pixel, &samples) in pixels[start..].iter_mut().zip(&*run) {
            *pixel = to_pixel(samples);
        }
    }
}

pub(super) fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, 255]
}

pub(super) fn make_opaque(pixels: &mut [[u8; 4]]) {
    for pixel in pixels {
        pixel[3] = 255;
    }
}
