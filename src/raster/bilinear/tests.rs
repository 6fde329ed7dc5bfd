//! Holds the filter, at every instruction set that this processor has, to plain arithmetic.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::color::{Color, Premultiplied};
use crate::raster::simd::at_each_level;

const SCREEN: PixelRect = PixelRect::new(0, 0, 61, 13);
/// Rows are padded by an odd count, so that pixels are unaligned.
const STRIDE: usize = SCREEN.width() as usize * 4 + 3;
const GROUND: u8 = 90;

#[derive(Clone, Debug)]
struct Case {
    pixels: Vec<[u8; 4]>,
    size: PixelSize,
    flags: [bool; 3],
    cuts: [Cuts; 2],
}

impl Case {
    fn zoom(&self) -> Zoom<'_> {
        let [is_opaque, is_nearest, swaps_red_and_blue] = self.flags;
        Zoom { pixels: &self.pixels, size: self.size, is_opaque, is_nearest, swaps_red_and_blue, cuts: self.cuts }
    }
}

/// Ascending quarters of a pixel between two whole ones, as one piece or as three.
fn cuts(low: i32, high: i32) -> impl Strategy<Value = [f64; 4]> {
    (prop::array::uniform4(4 * low..4 * high), 0..3).prop_map(move |(mut cuts, sort)| {
        cuts.sort_unstable();
        let [a, b, c, d] = cuts;
        [[4 * low, 4 * low, 4 * high, 4 * high], [a, a, d + 1, d + 1], [a, b, c, d + 1]][sort as usize]
            .map(|cut| f64::from(cut) / 4.0)
    })
}

fn case() -> impl Strategy<Value = Case> {
    (prop_oneof![1..7, 1..70, 70..200], 1..20, any::<[bool; 3]>(), any::<u32>()).prop_flat_map(
        |(width, height, flags, seed)| {
            let axis = |side, screen| (cuts(0, side), cuts(-3, screen + 3)).prop_map(|(from, to)| Cuts { from, to });
            [axis(width, SCREEN.right), axis(height, SCREEN.bottom)].prop_map(move |cuts| {
                let pixels = (0..width * height).map(|index| {
                    let hash = (seed ^ index as u32).wrapping_mul(0x9e37_79b9);
                    let [r, g, b, a] = (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b).to_le_bytes();
                    Color::rgba(r, g, b, if flags[0] { 255 } else { a }).premultiplied().0
                });
                Case { pixels: pixels.collect(), size: PixelSize::new(width as u32, height as u32), flags, cuts }
            })
        },
    )
}

fn rect() -> impl Strategy<Value = PixelRect> {
    (0..SCREEN.right, 0..SCREEN.bottom, 0..80_u32, 0..20_u32)
        .prop_map(|(x, y, width, height)| PixelRect::new(x, y, width, height).intersection(SCREEN))
}

/// The two source pixels for a place, and the weight of the second in 256ths.
fn plain_taps(cuts: Cuts, side: u32, at: f64, is_nearest: bool) -> (usize, usize, u32) {
    let [from, to] = cuts.pieces().reduce(|last, next| if at < next[1][0] { last } else { next }).unwrap();
    let (low, source) = (from[0].floor(), from[0] + (at - to[0]) * ((from[1] - from[0]) / (to[1] - to[0])));
    let place = if is_nearest { (source + 1e-7).floor() } else { ((source - 0.5) * 256.0).round_ties_even() / 256.0 };
    let place = place.clamp(low, (from[1].ceil() - 1.0).max(low)).min(f64::from(side - 1));
    (place.floor() as usize, place.ceil() as usize, (place.fract() * 256.0) as u32)
}

fn plain_color(zoom: &Zoom<'_>, at: [f64; 2]) -> [u8; 4] {
    let sides = [zoom.size.width, zoom.size.height];
    let [(left, right, across), (top, bottom, down)] =
        [0, 1].map(|i| plain_taps(zoom.cuts[i], sides[i], at[i], zoom.is_nearest));
    let mix = |a: u32, b: u32, weight: u32| (a * (256 - weight) + b * weight + 128) / 256;
    (if zoom.swaps_red_and_blue { [2, 1, 0, 3] } else { [0, 1, 2, 3] }).map(|channel| {
        let row = |y| mix(zoom.row(y)[left][channel].into(), zoom.row(y)[right][channel].into(), across);
        mix(row(top), row(bottom), down) as u8
    })
}

/// Checks that drawing `rect` in bands lays `color` of each pixel over the ground there, and changes nothing else.
fn check(zoom: &Zoom<'_>, rect: PixelRect, scratch: &mut ZoomScratch, color: impl Fn(i32, i32) -> [u8; 4]) {
    let ground = vec![GROUND; STRIDE * SCREEN.height() as usize - 3];
    let mut want = ground.clone();
    for (x, y) in (rect.top..rect.bottom).flat_map(|y| (rect.left..rect.right).map(move |x| (x, y))) {
        Surface::new(&mut want, STRIDE).set_pixel([x, y], Premultiplied(color(x, y)).over(Premultiplied([GROUND; 4])));
    }
    at_each_level(|level| {
        let mut bytes = ground.clone();
        for (mut band, top) in Surface::new(&mut bytes, STRIDE).bands(5).zip((0..).step_by(5)) {
            band.zoom(rect.intersection(PixelRect { top, bottom: top + 5, ..SCREEN }), zoom, scratch);
        }
        assert!(bytes == want, "at {level:?}");
    });
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_part_equals_the_plain_result_whatever_was_drawn_before(first in case(), second in case(), part in rect()) {
        let [is_opaque, is_nearest, swaps] = first.flags;
        let swapped = Case { flags: [is_opaque, is_nearest, !swaps], ..first.clone() };
        let refiltered = Case { flags: [is_opaque, !is_nearest, !swaps], ..first.clone() };
        let mut scratch = ZoomScratch::default();
        for (case, rect) in [(&first, SCREEN), (&first, part), (&swapped, part), (&refiltered, part), (&second, part)] {
            let zoom = case.zoom();
            check(&zoom, rect, &mut scratch, |x, y| plain_color(&zoom, [f64::from(x) + 0.5, f64::from(y) + 0.5]));
        }
    }

    #[test]
    fn a_move_by_whole_pixels_copies_and_the_edges_run_on(mut case in case(), x in -9..9, y in -9..9) {
        let (width, height) = (case.size.width as i32, case.size.height as i32);
        let moved = |by: i32, side: i32| Cuts::even([0.0, side.into()], [by.into(), (by + side).into()]);
        (case.cuts, case.flags[2]) = ([moved(x, width), moved(y, height)], false);
        check(&case.zoom(), SCREEN, &mut ZoomScratch::default(), |column, row| {
            case.pixels[case.size.rect().index((column - x).clamp(0, width - 1), (row - y).clamp(0, height - 1))]
        });
    }

    #[test]
    fn a_flat_region_stays_exact_and_shows_no_neighbour(mut case in case()) {
        case.cuts = case.cuts.map(|Cuts { from, to }| Cuts::even([from[0], from[3]], [to[0], to[3]]));
        let ([across, down], flat) = (case.cuts.map(|cuts| cuts.from), case.pixels[0]);
        let region = PixelRect::around([across[0], down[0], across[3], down[3]]);
        for y in region.top..region.bottom {
            case.pixels[case.size.rect().index(region.left, y)..][..region.width() as usize].fill(flat);
        }
        case.flags[2] = false;
        check(&case.zoom(), SCREEN, &mut ZoomScratch::default(), |_, _| flat);
    }

    #[test]
    fn a_turned_row_equals_the_plain_result(case in case(), degrees in 0.0..360.0_f32, x in -20..20, y in -20..20) {
        let (zoom, back) = (case.zoom(), Transform::rotation(degrees).with_offset([30.0, 6.0]));
        let want = Vec::from_iter((x..x + 29).map(|x| plain_color(&zoom, back.apply([f64::from(x) + 0.5, f64::from(y) + 0.5]))));
        prop_assert!(want.iter().all(|pixel| pixel.iter().all(|&channel| channel <= pixel[3])));
        at_each_level(|level| {
            let mut row = vec![[GROUND; 4]; want.len()];
            zoom.sample_row(back, x, y, &mut row);
            assert_eq!(row, want, "at {level:?}");
        });
    }
}

fn stripes(cuts: Cuts) -> Case {
    let pixels = [[0, 0, 0, 255], [255; 4]].repeat(61);
    Case { pixels, size: PixelSize::new(122, 1), flags: [true, false, false], cuts: [cuts; 2] }
}

#[test]
fn shrinking_twofold_averages_fine_stripes() {
    let case = stripes(Cuts::even([0.0, 122.0], [0.0, 61.0]));
    check(&case.zoom(), SCREEN, &mut ZoomScratch::default(), |_, _| [128, 128, 128, 255]);
}

#[test]
fn senseless_cuts_read_some_pixel_and_a_picture_without_pixels_draws_nothing() {
    let odd = [f64::NAN, f64::NEG_INFINITY, -1e300, 0.0, 1e-300, 1e300, f64::INFINITY];
    for (a, b) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))) {
        for cuts in [Cuts::even([a, b], [0.0, 9.0]), Cuts::even([0.0, 9.0], [a, b])] {
            let case = Case { pixels: vec![[1, 2, 3, 255]; 122], ..stripes(cuts) };
            check(&case.zoom(), SCREEN, &mut ZoomScratch::default(), |_, _| [1, 2, 3, 255]);
        }
    }
    let case = Case { pixels: Vec::new(), ..stripes(Cuts::even([0.0, 9.0], [0.0, 9.0])) };
    check(&case.zoom(), SCREEN, &mut ZoomScratch::default(), |_, _| [0; 4]);
}
