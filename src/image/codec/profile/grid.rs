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

    pub fn sampled(axes: usize, side: usize, value: impl Fn([f32; 4]) -> [f32; 3]) -> Self {
        let node = |mut index: usize| {
            let mut point = [0.0; 4];
            for coordinate in point[..axes].iter_mut().rev() {
                *coordinate = (index % side) as f32 / (side - 1) as f32;
                index /= side;
            }
            let [a, b, c] = value(point);
            [a, b, c, 0.0]
        };
        Self { sides: vec![side; axes], nodes: (0..side.pow(axes as u32)).map(node).collect() }
    }

    /// The values at a point whose coordinates are from 0 to 1.
    ///
    /// As in littlecms, three axes are interpolated in a tetrahedron, which keeps greys grey, and a fourth linearly.
    #[inline]
    pub fn at(&self, point: [f32; 4]) -> [f32; 3] {
        let (mut corner, mut stride) = (0, 1);
        let mut step = |axis: usize| {
            let side = self.sides[axis];
            let position = point[axis] * (side - 1) as f32;
            let cell = (position as u8).min((side - 2) as u8);
            let step = (position - f32::from(cell), stride);
            corner += usize::from(cell) * stride;
            stride *= side;
            step
        };
        let first = self.sides.len() - 3;
        let [a, b, c] = [step(first + 2), step(first + 1), step(first)];
        let outer = (first == 1).then(|| step(0));
        let ordered = |a: (f32, usize), b: (f32, usize)| if a.0 < b.0 { (b, a) } else { (a, b) };
        let (a, b) = ordered(a, b);
        let (a, c) = ordered(a, c);
        let (b, c) = ordered(b, c);
        let in_tetrahedron = |corner: usize| -> [f32; 4] {
            let nodes = &self.nodes[corner..];
            let (p, q, r, s) = (nodes[0], nodes[a.1], nodes[a.1 + b.1], nodes[a.1 + b.1 + c.1]);
            std::array::from_fn(|i| p[i] + (q[i] - p[i]) * a.0 + (r[i] - q[i]) * b.0 + (s[i] - r[i]) * c.0)
        };
        let near = in_tetrahedron(corner);
        let (share, far) = outer.map_or((0.0, near), |(share, stride)| (share, in_tetrahedron(corner + stride)));
        std::array::from_fn(|i| near[i] + (far[i] - near[i]) * share)
    }
}
