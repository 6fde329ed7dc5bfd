//! Quarter turns of a whole screen.

use super::{PixelPoint, PixelRect, PixelSize};
use crate::error::{Error, ErrorKind, Result};

/// How far clockwise the picture is turned in a buffer, for a panel that is mounted turned the other way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// Upright.
    #[default]
    None,
    /// 90 degrees: the top of the picture lies along the right of the buffer.
    Quarter,
    /// 180 degrees.
    Half,
    /// 270 degrees.
    ThreeQuarters,
}

impl Rotation {
    /// The one of so many degrees.
    ///
    /// # Errors
    /// Unless they are 0, 90, 180 or 270.
    pub fn from_degrees(degrees: i64) -> Result<Self> {
        match degrees {
            0 => Ok(Self::None),
            90 => Ok(Self::Quarter),
            180 => Ok(Self::Half),
            270 => Ok(Self::ThreeQuarters),
            _ => Err(Error::new(
                ErrorKind::Invalid,
                format!("a rotation is 0, 90, 180 or 270 degrees, and not {degrees}"),
            )),
        }
    }

    /// Where a point of a buffer of this size, such as a touch on its panel, lies in the upright picture.
    pub fn to_screen(self, PixelPoint { x, y }: PixelPoint, buffer: PixelSize) -> PixelPoint {
        let (width, height) = (buffer.width as f32, buffer.height as f32);
        match self {
            Self::None => PixelPoint::new(x, y),
            Self::Quarter => PixelPoint::new(y, width - x),
            Self::Half => PixelPoint::new(width - x, height - y),
            Self::ThreeQuarters => PixelPoint::new(height - y, x),
        }
    }

    /// The size of the upright picture in a buffer of this size, or the other way round.
    pub(crate) const fn turn(self, size: PixelSize) -> PixelSize {
        if matches!(self, Self::None | Self::Half) { size } else { PixelSize::new(size.height, size.width) }
    }

    pub(crate) fn inverse(self) -> Self {
        match self {
            Self::Quarter => Self::ThreeQuarters,
            Self::ThreeQuarters => Self::Quarter,
            same => same,
        }
    }

    /// Where a rectangle of a picture of this size lies in the buffer.
    pub(crate) fn to_buffer(self, rect: PixelRect, screen: PixelSize) -> PixelRect {
        let (PixelRect { left, top, right, bottom }, whole) = (rect, screen.rect());
        match self {
            Self::None => rect,
            Self::Quarter => PixelRect::from_edges(whole.bottom - bottom, left, whole.bottom - top, right),
            Self::Half => PixelRect::from_edges(
                whole.right - right,
                whole.bottom - bottom,
                whole.right - left,
                whole.bottom - top,
            ),
            Self::ThreeQuarters => PixelRect::from_edges(top, whole.right - right, bottom, whole.right - left),
        }
    }
}
