//! What a widget tells, as it paints, of its children and of its own parts.

use super::Painter;
use crate::geometry::Rect;

impl Painter<'_> {
    /// Cuts all that the widget and its children draw, before this call or after it, to `rect`.
    pub fn set_clip(&mut self, rect: Rect) {
        self.list.window = Some(self.told(rect));
    }

    /// Moves the children left by `x` and up by `y`, rounded to whole pixels, and cuts them and the widget's own drawing
    /// to the node's box. The widget is then sent [`Event::Reveal`](crate::Event::Reveal).
    pub fn scroll_children(&mut self, x: f64, y: f64) {
        self.list.scroll = Some([x, y].map(|by| if by.is_nan() { 0.0 } else { by.clamp(-1e15, 1e15) }));
        self.list.clipped = true;
    }

    /// Mixes the children in the flow, in place of laying one over another. Each pixel is an average of what it would be with
    /// each of them alone and opaque, weighted by their opacities.
    pub fn cross_fade_children(&mut self) {
        self.list.cross_fades = true;
    }

    /// Has what is drawn after this call lie over the children.
    pub fn over_children(&mut self) {
        self.list.foreground.get_or_insert(self.list.commands.len());
    }

    /// Keeps pointers in `rect` from the children, as for a scroll bar.
    pub fn intercept(&mut self, rect: Rect) {
        let rect = self.told(rect);
        self.list.intercepts.push(rect);
    }

    /// Tells where the next of the widget's [options](crate::Semantics::options) is.
    pub fn add_option(&mut self, rect: Rect) {
        let rect = self.told(rect);
        self.list.options.push(rect);
    }

    /// Has the focus ring go around this part of the widget, in place of its whole box.
    pub fn set_focus_ring(&mut self, around: Rect) {
        self.list.ring = Some(self.told(around));
    }

    /// Tells that the widget takes text while it has the focus, and where its caret is, so that an input method can
    /// show its candidates there.
    pub fn set_text_cursor(&mut self, rect: Rect) {
        self.list.text_cursor = Some(self.told(rect));
    }
}
