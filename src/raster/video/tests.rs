//! Holds the conversions, at every instruction set that this processor has, to plain arithmetic.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::color::Color;
use crate::raster::simd::at_each_level;

const STANDARDS: [(bool, bool); 4] = [(false, false), (false, true), (true, false), (true, true)];

/// Red, green and blue by the definitions of luma and of the colour differences, before rounding.
fn exact((is_bt709, is_full_range): (bool, bool), yuv: [u8; 3]) -> [f64; 3] {
    let [y, u, v] = yuv.map(f64::from);
    let [kr, kg, kb] = if is_bt709 { [0.2126, 0.7152, 0.0722] } else { [0.299, 0.587, 0.114] };
    let (luma, range) = if is_full_range { (y / 255.0, 255.0) } else { ((y - 16.0) / 219.0, 224.0) };
    let red = luma + 2.0 * (1.0 - kr) * (v - 128.0) / range;
    let blue = luma + 2.0 * (1.0 - kb) * (u - 128.0) / range;
    [red, (luma - kr * red - kb * blue) / kg, blue].map(|channel| (channel * 255.0).clamp(0.0, 255.0))
}

/// What `convert` makes of a row of `width`, which must be the same at each level.
fn converted(width: usize, convert: impl Fn(&mut [[u8; 4]])) -> Vec<[u8; 4]> {
    let mut first = None;
    at_each_level(|level| {
        let mut out = vec![[77; 4]; width];
        convert(&mut out);
        assert_eq!(*first.get_or_insert_with(|| out.clone()), out, "at {level:?}");
    });
    first.unwrap()
}

fn check_yuv(standard: (bool, bool), luma: &[u8], chroma: &[u8]) {
    let yuv = Yuv::new(standard.0, standard.1);
    let pixels = converted(luma.len(), |out| from_nv12(luma, chroma, yuv, out));
    for (x, pixel) in pixels.iter().enumerate() {
        let want = exact(standard, [luma[x], chroma[x & !1], chroma[x | 1]]);
        let is_near = pixel.iter().zip(want).all(|(&got, want)| (f64::from(got) - want).abs() < 0.56);
        assert!(is_near && pixel[3] == 255, "{pixel:?} for {want:?} at {x} in {standard:?}");
    }
    let packed: Vec<u8> =
        chroma.iter().enumerate().flat_map(|(x, &c)| [luma.get(x).copied().unwrap_or(9), c]).collect();
    assert_eq!(converted(luma.len(), |out| from_yuyv(&packed, yuv, out)), pixels);
}

#[test]
fn every_luma_is_near_the_formula_all_over_the_chromas() {
    let luma: Vec<u8> = (0..=255).collect();
    for standard in STANDARDS {
        for (u, v) in (0..=255).step_by(51).flat_map(|u| (0..=255).step_by(51).map(move |v| (u, v))) {
            check_yuv(standard, &luma, &[u, v].repeat(128));
        }
    }
}

#[test]
fn greys_have_no_tint_and_reach_black_and_white() {
    let luma: Vec<u8> = (0..=255).collect();
    for (is_bt709, is_full_range) in STANDARDS {
        let pixels = converted(256, |out| from_nv12(&luma, &[128; 256], Yuv::new(is_bt709, is_full_range), out));
        assert!(pixels.iter().all(|&[red, green, blue, _]| red == green && green == blue), "{pixels:?}");
        let [black, white] = if is_full_range { [0, 255] } else { [16, 235] };
        assert_eq!([pixels[black], pixels[white]], [[0, 0, 0, 255], [255; 4]]);
    }
}

#[test]
fn every_level_and_alpha_rounds_as_a_colour_does() {
    let row: Vec<[u8; 4]> = (0..=u16::MAX).map(u16::to_le_bytes).map(|[c, alpha]| [c, !c, c ^ 85, alpha]).collect();
    let want: Vec<_> = row.iter().map(|&[r, g, b, a]| Color::rgba(r, g, b, a).premultiplied().0).collect();
    assert!(converted(row.len(), |out| assert!(!from_rgba(row.as_flattened(), out))) == want);
}

#[test]
fn one_faint_pixel_makes_a_row_translucent_unless_it_is_past_the_width() {
    for (width, faint) in (0..20).flat_map(|width| (0..24).map(move |faint| (width, faint))) {
        let mut row = [[10, 20, 30, 255]; 24];
        row[faint][3] = 254;
        converted(width, |out| assert_eq!(from_rgba(row.as_flattened(), out), faint >= width));
        converted(width, |out| assert_eq!(from_rgba(row[..width].as_flattened(), out), faint >= width));
    }
}

#[test]
fn a_short_row_is_read_as_if_zeros_followed() {
    let pixels = converted(40, |out| from_rgb(&[1, 2, 3, 4], out));
    assert_eq!((&pixels[..2], &pixels[2..]), (&[[1, 2, 3, 255], [4, 0, 0, 255]][..], &[[0, 0, 0, 255]; 38][..]));
}

fn bytes(count: usize) -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), count)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn yuv_of_any_width_is_near_the_formula(width in 0..70_usize, luma in bytes(70), chroma in bytes(70), which in 0..4_usize) {
        check_yuv(STANDARDS[which], &luma[..width], &chroma[..width.next_multiple_of(2)]);
    }

    #[test]
    fn rgb_and_grey_keep_their_levels(width in 0..50_usize, row in bytes(150)) {
        let want: Vec<_> = row.chunks(3).take(width).map(|rgb| [rgb[0], rgb[1], rgb[2], 255]).collect();
        prop_assert_eq!(converted(width, |out| from_rgb(&row[..3 * width], out)), want);
        let want: Vec<_> = row[..width].iter().map(|&level| [level, level, level, 255]).collect();
        prop_assert_eq!(converted(width, |out| from_gray(&row[..width], out)), want);
    }

    #[test]
    fn halving_gives_the_mean_of_four(width in 0..40_usize, height in 0..6_usize, bytes in bytes(800), stale in 0..99_usize) {
        let source = &bytes.as_chunks::<4>().0[..width * height];
        let half = PixelSize::new(width.div_ceil(2) as u32, height.div_ceil(2) as u32);
        let mean = |x: usize, y: usize| std::array::from_fn(|channel| {
            let at = |x: usize, y: usize| u32::from(source[y.min(height - 1) * width + x.min(width - 1)][channel]);
            ((at(x, y) + at(x + 1, y) + at(x, y + 1) + at(x + 1, y + 1) + 2) / 4) as u8
        });
        let want: Vec<[u8; 4]> = (0..height).step_by(2).flat_map(|y| (0..width).step_by(2).map(move |x| mean(x, y))).collect();
        at_each_level(|level| {
            let mut out = vec![[77; 4]; stale];
            assert_eq!(halve(source, PixelSize::new(width as u32, height as u32), &mut out), half);
            assert_eq!(out, want, "at {level:?}");
        });
    }
}
