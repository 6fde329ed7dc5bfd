//! Holds the kernels, at every instruction set that this processor has, to plain arithmetic.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::color::Color;
use crate::raster::simd::at_each_level;

const WIDTH: usize = 109;
const HEIGHT: usize = 3;
/// Rows are padded by an odd count, so that pixels are unaligned.
const STRIDE: usize = WIDTH * 4 + 3;
const LENGTH: usize = STRIDE * HEIGHT - 3;

fn nearest(value: u32) -> u32 {
    (value + 127) / 255
}

fn scalar_over(layers: &[(u8, Premultiplied)], channel: usize, below: u8) -> u8 {
    let sum = |i: usize| layers.iter().map(|&(cover, color)| u32::from(cover) * u32::from(color.0[i])).sum::<u32>();
    nearest(sum(channel) + u32::from(below) * (255 - nearest(sum(3)))) as u8
}

/// Checks that `draw` gives `expected(x, y, channel, byte before)` inside `rect`, and changes nothing else.
fn check(
    before: &[u8],
    rect: PixelRect,
    draw: impl Fn(&mut Surface<'_>),
    expected: impl Fn(i32, i32, usize, u8) -> u8,
) {
    let want = before.iter().enumerate().map(|(i, &byte)| {
        let (x, y) = ((i % STRIDE / 4) as i32, (i / STRIDE) as i32);
        if rect.contains(x, y) { expected(x, y, i % STRIDE % 4, byte) } else { byte }
    });
    let want: Vec<u8> = want.collect();
    at_each_level(|level| {
        let mut bytes = before.to_vec();
        draw(&mut Surface { bytes: &mut bytes, stride: STRIDE, left: 0, top: 0, level });
        assert_eq!(bytes, want, "at {level:?}");
    });
}

/// A byte that is often at an end of its range.
fn byte() -> impl Strategy<Value = u8> {
    prop_oneof![Just(0), Just(255), any::<u8>()]
}

fn color() -> impl Strategy<Value = Premultiplied> {
    [byte(), byte(), byte(), byte()].prop_map(|[r, g, b, a]| Color::rgba(r, g, b, a).premultiplied())
}

fn rect() -> impl Strategy<Value = PixelRect> {
    let (width, height) = (WIDTH as i32, HEIGHT as i32);
    (0..width, 0..height, 1..=width, 1..=height)
        .prop_map(move |(x, y, w, h)| PixelRect::from_edges(x, y, (x + w).min(width), (y + h).min(height)))
}

fn pixels() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(byte(), LENGTH)
}

/// Masks that share out at most the whole of each pixel, with their origin at (2, 1).
fn masks(bytes: &[u8], count: usize) -> Vec<Mask> {
    let mut masks: Vec<_> =
        (0..count).map(|_| Mask::new(PixelRect::new(-2, -1, WIDTH as u32, HEIGHT as u32))).collect();
    for (i, shares) in bytes.chunks(4).take(WIDTH * HEIGHT).enumerate() {
        let mut left = 255;
        for (mask, &share) in masks.iter_mut().zip(shares) {
            mask.tail_mut(-2, -1)[i] = share.min(left);
            left -= share.min(left);
        }
    }
    masks
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn fills_equal_the_scalar_result(before in pixels(), rect in rect(), color in color()) {
        check(&before, rect, |surface| surface.set(rect, color), |_, _, channel, _| color.0[channel]);
        let expected = |_, _, channel, below| scalar_over(&[(255, color)], channel, below);
        check(&before, rect, |surface| surface.fill(rect, color), expected);
    }

    #[test]
    fn stripes_equal_the_scalar_result(
        before in pixels(), rect in rect(), ground in color(), stripes in prop::collection::vec((rect(), color()), 0..4),
    ) {
        let within = |stripe: PixelRect| PixelRect { top: rect.top, bottom: rect.bottom, ..stripe }.intersection(rect);
        let stripes = stripes.iter().map(|&(stripe, color)| (within(stripe), color)).filter(|(own, _)| !own.is_empty());
        check(&before, rect, |surface| surface.set_stripes(rect, ground, stripes.clone()), |x, y, channel, _| {
            stripes.clone().rfind(|(stripe, _)| stripe.contains(x, y)).map_or(ground, |(_, color)| color).0[channel]
        });
    }

    #[test]
    fn blends_equal_the_scalar_result(
        before in pixels(), shares in pixels(), rect in rect(), colors in prop::collection::vec(color(), 1..=4),
    ) {
        let masks = masks(&shares, colors.len());
        check(&before, rect, |surface| surface.blend(rect, &masks, [2, 1], &colors), |x, y, channel, below| {
            let layers = masks.iter().map(|mask| mask.tail(x - 2, y - 1)[0]).zip(colors.iter().copied());
            scalar_over(&layers.collect::<Vec<_>>(), channel, below)
        });
    }

    #[test]
    fn a_blend_on_a_ground_equals_the_scalar_result_or_changes_nothing(
        before in pixels(), shares in pixels(), area in rect(), rect in rect(), ground in color(), color in color(), opaque: bool,
    ) {
        let (masks, rect, Premultiplied([r, g, b, a])) = (masks(&shares, 1), rect.intersection(area), color);
        let color = Premultiplied([r, g, b, if opaque { 255 } else { a }]);
        let is_taken = color.alpha() == 255 && rect.width() >= 8;
        let draw = |surface: &mut Surface<'_>| {
            assert_eq!(surface.blend_on((area, ground), rect, &masks, [2, 1], &[color]), is_taken)
        };
        check(&before, area, draw, |x, y, channel, below| match is_taken {
            true if rect.contains(x, y) => scalar_over(&[(masks[0].tail(x - 2, y - 1)[0], color)], channel, ground.0[channel]),
            true => ground.0[channel],
            false => below,
        });
    }

    #[test]
    fn shading_equals_the_scalar_result(before in pixels(), rect in rect(), colors in prop::collection::vec(color(), 7)) {
        let color = |x: i32, y: i32| colors[(x + y * 3) as usize % 7];
        let source = |left, y, out: &mut [[u8; 4]]| out.iter_mut().zip(left..).for_each(|(pixel, x)| *pixel = color(x, y).0);
        let expected = |x, y, channel, below| scalar_over(&[(255, color(x, y))], channel, below);
        check(&before, rect, |surface| surface.shade(rect, false, source), expected);
        check(&before, rect, |surface| surface.shade(rect, true, source), |x, y, channel, _| color(x, y).0[channel]);
    }

    #[test]
    fn mixes_equal_the_scalar_result(
        before in pixels(), shares in pixels(), rect in rect(), color in color(), uniform in prop::option::of(byte()),
    ) {
        let masks = masks(&shares, 1);
        let draw = |surface: &mut Surface<'_>| {
            let mut stack = vec![7];
            surface.save(rect, &mut stack);
            surface.set(rect, color);
            surface.restore(rect, &mut stack, uniform.map_or(Weight::Mask(&masks[0], [2, 1]), Weight::Uniform));
            assert_eq!(stack, [7]);
        };
        check(&before, rect, draw, |x, y, channel, old| {
            let keep = u32::from(uniform.unwrap_or(masks[0].tail(x - 2, y - 1)[0]));
            nearest(u32::from(color.0[channel]) * keep + u32::from(old) * (255 - keep)) as u8
        });
    }
}
