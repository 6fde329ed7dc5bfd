//! The ways of drawing that the instruments share.

use crate::{
    Align, Color, Direction, FillRule, Look, NodeView, Overflow, Painter, Part, Path, PathBuilder, Point, ShownPart,
    Text, TextStyle, VerticalAlign,
};

/// One line in the middle of its box, which shrinks to fit that.
pub(super) fn centered_line(text: impl AsRef<str>) -> Text {
    let line = Text::new(text).with_overflow(Overflow::Shrink).with_max_lines(1);
    line.with_align(Align::Center).with_vertical_align(VerticalAlign::Center)
}

/// The same in a part's font size, or else in `size`. It runs left to right unless its own letters do not, so that `-5` and `°C`
/// keep their order in a mirrored node.
pub(super) fn part_line(view: &NodeView<'_>, part: Part, text: impl AsRef<str>, size: f32) -> Text {
    let size = view.part_font_size(part).unwrap_or(size);
    let mut style = TextStyle::new().with_font_size(size);
    let has_right_to_left = text.as_ref().contains(|letter| ('\u{590}'..='\u{8ff}').contains(&letter));
    style.set_direction((!has_right_to_left).then_some(Direction::Ltr));
    centered_line(text).with_style(style).with_min_font_size(size / 3.0)
}

/// Draws a part that is not a box. Its background fills the path and its border follows it; a picture takes the path's bounds.
pub(super) fn draw_shape(painter: &mut Painter<'_>, part: &ShownPart, path: &Path) {
    let boxless = Look::clone(part).with_background(Color::TRANSPARENT).with_border(0.0, Color::TRANSPARENT);
    painter.draw_part_with(&part.clone().with_look(boxless.with_box_shadows([])), path.bounds(), |painter, _| {
        if let Some(brush) = part.background() {
            painter.fill_path(path, FillRule::NonZero, brush.clone());
        }
        if let Some(border) = part.border() {
            painter.stroke_path(path, border.width(), border.color().clone());
        }
    });
}

/// Adds a closed contour.
pub(super) fn polygon(path: PathBuilder, corners: [Point; 4]) -> PathBuilder {
    corners.into_iter().fold(path, |path, corner| path.line_to(corner.x, corner.y)).close()
}
