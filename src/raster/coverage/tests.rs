//! Holds the sweep and the stamps to the definition: on each sample line, the fill united with one interval for each edge.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::geometry::{LineJoin, Point, Stroke};
use crate::raster::flatten::Vertex;
use crate::raster::simd::at_each_level;
use crate::raster::{LINES, PHASES, Press, Stamp};

const AREA: PixelRect = PixelRect::new(-3, 2, 37, 33);

fn path(contours: &[Vec<[f32; 2]>]) -> Path {
    let add = |path: crate::PathBuilder, contour: &Vec<[f32; 2]>| {
        contour[1..].iter().fold(path.move_to(contour[0][0], contour[0][1]), |path, &[x, y]| path.line_to(x, y)).close()
    };
    contours.iter().fold(Path::builder(), add).build()
}

/// Where the line at `y` is within `radius` of an edge. That is the hull of two discs and the two sides between them.
fn capsule(a: Vertex, b: Vertex, radius: f64, y: f64) -> Option<[f64; 2]> {
    let discs = [a, b].into_iter().flat_map(|[x, center]| {
        let half = (radius * radius - (y - center) * (y - center)).sqrt();
        [x - half, x + half]
    });
    let [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    let sides = [-radius, radius].map(|reach| reach / (dx * dx + dy * dy).sqrt()).into_iter().filter_map(|reach| {
        let along = (y - a[1] + dx * reach) / dy;
        (0.0..=1.0).contains(&along).then_some(a[0] + dy * reach + dx * along)
    });
    discs.chain(sides).filter(|x| !x.is_nan()).map(|x| [x; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
}

fn intervals(shape: &Polygons, rule: FillRule, radius: f64, y: f64) -> Vec<[f64; 2]> {
    let edges = || shape.contours().flat_map(|contour| contour.iter().zip(contour.iter().cycle().skip(1)));
    let crossed = edges().filter(|(a, b)| (a[1] <= y) != (b[1] <= y));
    let mut crossings = Vec::from_iter(
        crossed.map(|(a, b)| (a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]), if a[1] < b[1] { 1 } else { -1 })),
    );
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut winding = 0;
    let inside = crossings.windows(2).filter(|pair| {
        winding += pair[0].1;
        if rule == FillRule::NonZero { winding != 0 } else { winding % 2 != 0 }
    });
    inside.map(|pair| [pair[0].0, pair[1].0]).chain(edges().filter_map(|(&a, &b)| capsule(a, b, radius, y))).collect()
}

/// The most by which a pixel of `mask` differs from the definition.
fn error(mask: &Mask, shapes: &[Path], rule: FillRule, radius: f64) -> f64 {
    let shapes = Vec::from_iter(shapes.iter().map(|path| {
        let mut polygons = Polygons::default();
        polygons.set(path, Transform::IDENTITY);
        polygons
    }));
    let mut worst = 0.0_f64;
    for row in AREA.top..AREA.bottom {
        let mut covered = vec![0.0; mask.stride()];
        for line in 0..LINES {
            let y = f64::from(row) + (f64::from(line) + 0.5) / f64::from(LINES);
            let mut all = Vec::from_iter(shapes.iter().flat_map(|shape| intervals(shape, rule, radius, y)));
            all.sort_by(|a, b| a[0].total_cmp(&b[0]));
            let mut reached = f64::MIN;
            for [from, to] in all {
                for (sum, x) in covered.iter_mut().zip((AREA.left..).map(f64::from)) {
                    *sum += (to.min(x + 1.0) - from.max(reached).max(x)).max(0.0) * 255.0 / f64::from(LINES);
                }
                reached = reached.max(to);
            }
        }
        worst = covered
            .iter()
            .zip(mask.row(row))
            .fold(worst, |worst, (want, &got)| worst.max((want - f64::from(got)).abs()));
    }
    worst
}

/// Contours of any size that cross themselves and each other, run either way, and on a grid also double back.
fn shape() -> impl Strategy<Value = Path> {
    let contour = ([-8.0..40.0_f32, -8.0..40.0_f32], prop_oneof![0.01..2.0_f32, 2.0..40.0_f32], any::<bool>());
    let contour = (contour, prop::collection::vec([-1.0..1.0_f32, -1.0..1.0_f32], 3..9));
    let contour = contour.prop_map(|((center, size, on_grid), points)| {
        let place = |at: f32, axis: usize| center[axis] + size * if on_grid { (at * 2.0).round() / 2.0 } else { at };
        points.into_iter().map(|[x, y]| [place(x, 0), place(y, 1)]).collect()
    });
    prop::collection::vec(contour, 1..4).prop_map(|contours| path(&contours))
}

fn grown<'a>(coverage: &'a mut Coverage, shapes: &[Path], radius: f64, area: PixelRect) -> Union<'a> {
    let mut union = coverage.union(area);
    shapes.iter().for_each(|path| union.add(path, Transform::IDENTITY, Pen::new(radius, Transform::IDENTITY)));
    union
}

fn swept(shapes: &[Path], radius: f64) -> Swept {
    grown(&mut Coverage::default(), shapes, radius, AREA.grown([80; 2])).swept()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_fill_is_within_a_level(shape in shape(), rule in prop_oneof![Just(FillRule::NonZero), Just(FillRule::EvenOdd)]) {
        let mask = Coverage::default().fill(&shape, rule, Transform::IDENTITY, AREA);
        prop_assert!(error(&mask, &[shape], rule, 0.0) <= 1.0);
    }

    // An arc's polygon may take in a sample line that the arc just misses, which is a sixteenth of a pixel.
    #[test]
    fn grown_shapes_have_no_hole(shapes in prop::collection::vec(shape(), 1..4), radius in prop_oneof![0.0..2.0, 2.0..20.0]) {
        let mask = grown(&mut Coverage::default(), &shapes, radius, AREA).mask();
        prop_assert!(error(&mask, &shapes, FillRule::NonZero, radius) <= 16.0);
    }

    #[test]
    fn shapes_that_are_swept_apart_unite_the_same(
        first in shape(), placed in prop::collection::vec((shape(), -9..9, -9..9, 0..STEPS), 1..4), radius in 0.0..20.0,
    ) {
        let (mut coverage, mut all) = (Coverage::default(), vec![first]);
        let mut union = grown(&mut coverage, &all, radius, AREA);
        for (shape, x, y, steps) in placed {
            all.push(shape.scaled(1.0, crate::Point::new(x as f32 + steps as f32 / STEPS as f32, y as f32)));
            union.add_swept(Rc::new(swept(&[shape], radius)), [x, y], steps);
        }
        prop_assert!(error(&union.mask(), &all, FillRule::NonZero, radius) <= 16.0);
    }

    #[test]
    fn stamps_add_up_to_the_union(placed in prop::collection::vec((shape(), -20..20, -5..5), 1..5), radius in 0.0..4.0) {
        let (mut coverage, mut press, mut moved) = (Coverage::default(), Press::default(), Vec::new());
        for (shape, x, y) in placed {
            moved.push(shape.scaled(1.0, crate::Point::new(x as f32 / PHASES as f32, y as f32)));
            press.put(Rc::new(Stamp::new(swept(&[shape], radius))), x, y);
        }
        let (stamped, swept) = (press.finish(AREA), grown(&mut coverage, &moved, radius, AREA).mask());
        for y in AREA.top..AREA.bottom {
            prop_assert!(stamped.row(y).iter().zip(swept.row(y)).all(|(a, b)| a.abs_diff(*b) <= 1), "row {y}");
        }
    }
}

#[test]
fn what_lies_beside_the_area_is_not_followed() {
    let teeth = (0..2000).map(|tooth| [tooth as f32 - 1000.0, if tooth % 2 == 0 { 0.0 } else { 40.0 }]);
    let (mut coverage, shapes) = (Coverage::default(), [path(&[teeth.chain([[0.0, -9.0]]).collect()])]);
    let union = grown(&mut coverage, &shapes, 0.0, AREA);
    assert!(union.space.sweep.chain_count() <= AREA.width() as usize + 2);
    assert!(error(&union.mask(), &shapes, FillRule::NonZero, 0.0) <= 1.0);
}

#[test]
fn a_huge_pen_is_as_exact() {
    for radius in [1e3, 1e5, 1e7] {
        let far = (16.0 - radius * 0.5_f64.sqrt()) as f32;
        let shapes = [path(&[vec![[far, far], [far - 64.0, far], [far, far - 64.0]]])];
        let mask = grown(&mut Coverage::default(), &shapes, radius, AREA).mask();
        assert!(mask.uniform().is_none() && error(&mask, &shapes, FillRule::NonZero, radius) <= 3.0, "at {radius}");
    }
}

/// A noisy line that may go back on itself, with some curves, some fresh starts and some points that are far away.
fn noisy_path() -> impl Strategy<Value = Path> {
    let steps = prop::collection::vec((0..100, -1.0..1.0_f32, -1.0..1.0_f32), 260..400);
    (steps, 0.0..1.0_f32, 0.0..40.0_f32, prop_oneof![Just(0.0), 0.0..4.0_f32]).prop_map(|(steps, pace, tall, wide)| {
        let path = steps.into_iter().zip(-200..).fold(Path::builder(), |path, ((sort, across, down), index)| {
            let point = Point::new(10.0 + index as f32 * pace * pace + across * wide, 6.0 + down * tall);
            match sort {
                0 => path.move_to(point.x, point.y),
                1 => path.line_to(across * 1e7, point.y),
                2..10 => path.line_to(point.x.round(), (point.y * 32.0).round() / 32.0),
                10..20 => path.quad_to(Point::new(point.x + 9.0 * down, point.y + 9.0 * across), point),
                _ => path.line_to(point.x, point.y),
            }
        });
        path.build()
    })
}

/// The union of a path's polygons as they are, with no short cut.
fn whole<'a>(space: &'a mut Coverage, path: &Path, area: PixelRect) -> Union<'a> {
    let union = space.union(area);
    let Coverage { polygons, sweep, .. } = &mut *union.space;
    polygons.set(path, Transform::IDENTITY);
    polygons.contours().for_each(|contour| sweep.add(contour, 1));
    union
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn short_cuts_and_the_dense_scan_give_the_bytes_of_the_plain_sweep(
        line in noisy_path(),
        width in prop::option::of(0.1..4.0_f32),
        rule in prop::sample::select(vec![FillRule::NonZero, FillRule::EvenOdd]),
        area in (1..40_u32, 1..20_u32).prop_map(|(width, height)| PixelRect::new(0, 0, width, height)),
    ) {
        let path = width.map_or(line.clone(), |width| Stroke::new(width).with_join(LineJoin::Round).area(&line, 1.0));
        let (mut space, mut plain) = (Coverage::default(), Mask::new(area));
        whole(&mut space, &path, area).draw_rows(rule, &mut plain);
        prop_assert!(space.fill(&path, rule, Transform::IDENTITY, area).tail(0, 0) == plain.tail(0, 0));
        at_each_level(|level| {
            let mut dense = Mask::new(area);
            whole(&mut space, &path, area).space.sweep.draw_dense(rule, &mut dense);
            assert!(dense.tail(0, 0) == plain.tail(0, 0), "at {level:?}");
        });
    }
}
