//! A lookup table of three or four dimensions.

pub(super) struct Grid {
    /// The number of nodes along each axis. The first axis varies most slowly.
    sides: Vec<usize>,
    /// Three values each. The fourth fills a vector.
    nodes: Vec<[f32; 4]>,
}

impl Grid {
    /// None unless `values` has three for each node.
    pub fn new(sides: &[u8], values: &[f32]) -> Option<Self> {
        let sides: Vec<_> = sides.iter().copied().map(usize::from).collect();
        let count: u64 = sides.iter().map(|&side| side as u64).product();
        let nodes = values.as_chunks().0.iter().map(|&[a, b, c]| [a, b, c, 0.0]).collect();
        (sides.iter().all(|&side| side > 1) && count * 3 == values.len() as u64).then_some(Self { sides, nodes })
    }

    pub fn sampled(axes: usize, side: usize, value: impl Fn([f32; 4]) -> [f64; 3]) -> Self {
        let node = |mut index: usize| {
            let mut point = [0.0; 4];
            for coordinate in point[..axes].iter_mut().rev() {
                *coordinate = (index % side) as f32 / (side - 1) as f32;
                index /= side;
            }
            let [a, b, c] = value(point).map(|value| value as f32);
            [a, b, c, 0.0]
        };
        Self { sides: vec![side; axes], nodes: (0..side.pow(axes as u32)).map(node).collect() }
    }

    /// The values at a point whose coordinates are from 0 to 1.
    pub fn at(&self, point: [f32; 4]) -> [f32; 3] {
        let [a, b, c] = [0, 1, 2].map(|axis| self.place(axis, point[axis]));
        let [x, y, z, _] = if self.sides.len() == 3 {
            self.at_three(0, [a, b, c])
        } else {
            self.at_four([a, b, c, self.place(3, point[3])])
        };
        [x, y, z]
    }

    pub fn place(&self, axis: usize, coordinate: f32) -> Place {
        let (side, stride) = (self.sides[axis], self.sides[axis + 1..].iter().product::<usize>());
        let position = coordinate * (side - 1) as f32;
        let cell = (position as usize).min(side - 2);
        Place { start: cell * stride, step: Step::new(position - cell as f32, stride) }
    }

    /// Interpolates in a tetrahedron, as littlecms does, which keeps greys grey. `start` is the first node's index.
    #[inline(always)]
    pub fn at_three(&self, start: usize, [a, b, c]: [Place; 3]) -> [f32; 4] {
        let start = start + a.start + b.start + c.start;
        let (high, low) = (a.step.max(b.step), a.step.min(b.step));
        let (mut index, mut values) = (start, self.nodes[start]);
        for step in [high.max(c.step), low.max(high.min(c.step)), low.min(c.step)] {
            let (from, to) = (self.nodes[index], self.nodes[index + step.stride()]);
            for i in 0..4 {
                values[i] += (to[i] - from[i]) * step.share();
            }
            index += step.stride();
        }
        values
    }

    /// The same, and linearly along the first axis.
    #[inline(always)]
    pub fn at_four(&self, [Place { start, step }, a, b, c]: [Place; 4]) -> [f32; 4] {
        let (mut near, far) = (self.at_three(start, [a, b, c]), self.at_three(start + step.stride(), [a, b, c]));
        for i in 0..4 {
            near[i] += (far[i] - near[i]) * step.share();
        }
        near
    }
}

/// Where a coordinate lies along one axis.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// What the node before it adds to the index.
    start: usize,
    step: Step,
}

/// A share of the way to the next node, and what that node adds to the index.
///
/// In one integer, steps are sorted by share without a branch, which a photo's noise would make unpredictable.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step(u64);

impl Step {
    fn new(share: f32, stride: usize) -> Self {
        Self(u64::from(share.abs().to_bits()) << 32 | stride as u64)
    }

    fn share(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }

    fn stride(self) -> usize {
        self.0 as u32 as usize
    }
}
