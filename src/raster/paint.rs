//! The colour that a brush gives each pixel.

use crate::brush::{Brush, Gradient};
use crate::color::{Color, Premultiplied};
use crate::geometry::{Rect, Transform};

/// A brush as it lies on a grid of pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Paint {
    Solid(Premultiplied),
    /// A gradient, and the map from pixels into its own space.
    Gradient(Gradient, Transform),
}

impl Paint {
    /// Lays `brush` across `frame`, in the units that `to_pixels` maps from.
    pub fn new(brush: &Brush, frame: impl FnOnce() -> Rect, to_pixels: Transform) -> Self {
        match brush {
            Brush::Solid(color) => Self::Solid(color.premultiplied()),
            Brush::Theme(_) | Brush::Named(_) => {
                unreachable!("a display list holds the theme's colours, not their roles")
            }
            Brush::Gradient(gradient) => {
                Self::Gradient(gradient.clone(), gradient.across(frame()).after(to_pixels.inverse()))
            }
        }
    }

    /// The same colours on a grid whose origin is this one's pixel `origin`.
    pub fn relative_to(&self, origin: [i32; 2]) -> Self {
        match self {
            Self::Solid(_) => self.clone(),
            Self::Gradient(gradient, map) => {
                Self::Gradient(gradient.clone(), map.with_offset(map.apply(origin.map(f64::from))))
            }
        }
    }

    pub fn solid(&self) -> Option<Premultiplied> {
        if let Self::Solid(color) = self { Some(*color) } else { None }
    }

    /// The colour that stands for it where there is room for only one.
    pub fn first_color(&self) -> Color {
        match self {
            Self::Solid(color) => color.straight(),
            Self::Gradient(gradient, _) => Premultiplied(gradient.table()[0]).straight(),
        }
    }

    pub fn is_clear(&self) -> bool {
        self.solid().is_some_and(|color| color.alpha() == 0)
    }

    pub fn is_opaque(&self) -> bool {
        match self {
            Self::Solid(color) => color.alpha() == 255,
            Self::Gradient(gradient, _) => gradient.is_opaque(),
        }
    }

    /// The colours of row `y` from column `left` on. A pixel's colour does not depend on where the row starts.
    pub fn row(&self, left: i32, y: i32, out: &mut [[u8; 4]]) {
        let (gradient, map) = match self {
            Self::Solid(color) => return out.fill(color.0),
            Self::Gradient(gradient, map) => (gradient, map),
        };
        const LAST: f64 = (Gradient::TABLE - 1) as f64;
        let (table, [from, to]) = (gradient.table(), gradient.domain());
        let scale = LAST / (to - from);
        let color = |at: f64| table[((at - from) * scale + 0.5).clamp(0.0, LAST) as i32 as usize % Gradient::TABLE];
        let [u, v] = map.apply([0.5, f64::from(y) + 0.5]);
        if gradient.is_radial() {
            for (pixel, x) in out.iter_mut().zip(left..) {
                let (u, v) = (u + map.xx * f64::from(x), v + map.yx * f64::from(x));
                *pixel = color((u * u + v * v).sqrt());
            }
        } else if map.xx == 0.0 {
            out.fill(color(u));
        } else {
            out.iter_mut().zip(left..).for_each(|(pixel, x)| *pixel = color(u + map.xx * f64::from(x)));
        }
    }
}
