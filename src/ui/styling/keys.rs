//! The typed builders of a style's plain keys.

use std::any::Any;
use std::time::Duration;

use super::Rule;
use crate::brush::Brush;
use crate::geometry::{Extent, Insets, Length, Radius};
use crate::input::Cursor;
use crate::paint::Text;
use crate::style::{BackgroundImage, Border, Outline, Shadow, Style};
use crate::text::{FontFeatures, FontList, FontStyle};
use crate::ui::{Node, NodeId, Ui, Widget};

type Getter<T> = Box<dyn Fn(&Node) -> Option<T> + Send + Sync>;
type Setter<T> = Box<dyn Fn(&mut Node, T) + Send + Sync>;

/// A key with a value from Rust. `get` and `default` give `None` for a node that has no such key.
struct Typed<T> {
    value: T,
    default: Getter<T>,
    get: Getter<T>,
    set: Setter<T>,
}

impl<T: Clone + PartialEq + Send + Sync + 'static> Rule for Typed<T> {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| other.value == self.value)
    }

    fn suits(&self, ui: &Ui, node: NodeId) -> bool {
        (self.get)(&ui[node]).is_some()
    }

    fn is_default(&self, ui: &mut Ui, node: NodeId) -> bool {
        (self.get)(&ui[node]) == (self.default)(&ui[node])
    }

    fn holds(&self, ui: &mut Ui, node: NodeId) -> bool {
        (self.get)(&ui[node]).as_ref() == Some(&self.value)
    }

    fn set(&self, ui: &mut Ui, node: NodeId) {
        (self.set)(&mut ui[node], self.value.clone());
    }

    fn reset(&self, ui: &mut Ui, node: NodeId) {
        if let Some(default) = (self.default)(&ui[node]) {
            (self.set)(&mut ui[node], default);
        }
    }
}

/// A node that has every key of every node, and a caption, at their defaults.
#[derive(Default)]
struct Blank(Text);

impl Widget for Blank {
    fn paint(&self, _painter: &mut crate::Painter<'_>) {}

    fn caption(&self) -> Option<&Text> {
        Some(&self.0)
    }

    fn caption_mut(&mut self) -> Option<&mut Text> {
        Some(&mut self.0)
    }
}

/// Writes the builder of each key that every node has, from its getter and its setter.
macro_rules! node_keys {
    ($($key:literal $with:ident($($argument:ident: $type:ty),*) = $value:expr, $setter:ident, $get:expr, $set:expr;)*) => {$(
        #[doc = concat!("The same style with [`Node::", stringify!($setter), "`].")]
        pub fn $with(self, $($argument: $type),*) -> Self {
            self.with_node_key($key, $value, |node| Some(($get)(node)), $set)
        }
    )*};
}

impl Style {
    /// The same style with any key of one widget, given its getter, its setter, its default and the value. Other widgets ignore
    /// it. `name` is what a scene calls the key, so that a later layer's replaces it.
    ///
    /// ```
    /// use rimlight::{Button, Style, Theme, Ui, Variant};
    ///
    /// let quiet = Style::new().with_value("variant", Button::variant, Button::set_variant, Variant::Primary, Variant::Plain);
    /// let mut ui = Ui::new();
    /// ui.set_theme(Theme::light().with_kind_style("button", quiet));
    /// let help = ui.add(ui.root(), Button::new("Help"));
    /// assert_eq!(ui[help].variant(), Variant::Plain);
    /// ```
    pub fn with_value<W: Widget, T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        name: &'static str,
        get: impl Fn(&W) -> T + Send + Sync + 'static,
        set: impl Fn(&mut W, T) + Send + Sync + 'static,
        default: T,
        value: T,
    ) -> Self {
        let get = Box::new(move |node: &Node| (&**node as &dyn Any).downcast_ref().map(&get));
        let set = Box::new(move |node: &mut Node, value| {
            if let Some(widget) = (&mut **node as &mut dyn Any).downcast_mut() {
                set(widget, value);
            }
        });
        self.with_rule(name, 0, Typed { value, default: Box::new(move |_| Some(default.clone())), get, set })
    }

    /// A blank node gives the default, and the value as the setter keeps it.
    fn with_node_key<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        name: &'static str,
        value: T,
        get: fn(&Node) -> Option<T>,
        set: fn(&mut Node, T),
    ) -> Self {
        let blank: &mut Node = &mut Node::new(Blank::default());
        let default = get(blank);
        set(blank, value.clone());
        let (value, default) = (get(blank).unwrap_or(value), Box::new(move |_: &Node| default.clone()));
        self.with_rule(name, 0, Typed { value, default, get: Box::new(get), set: Box::new(set) })
    }

    node_keys! {
        "background" with_background(brush: impl Into<Brush>) = Some(brush.into()), set_background,
            |node: &Node| node.background().cloned(), |node, brush| node.set_background(brush);
        "background-image" with_background_image(image: impl Into<BackgroundImage>) = Some(image.into()), set_background_image,
            |node: &Node| node.background_image().cloned(), |node, image| node.set_background_image(image);
        "border" with_border(width: f32, color: impl Into<Brush>) = Some(Border::new(width, color)), set_border,
            |node: &Node| node.own_border().cloned(), |node, border| node.extras.change(|own| own.border = border);
        "radius" with_radius(radius: impl Into<Radius>) = Some(radius.into()), set_radius,
            Node::radius, |node, radius| match radius { Some(radius) => node.set_radius(radius), None => node.clear_radius() };
        "opacity" with_opacity(opacity: f32) = opacity, set_opacity, Node::opacity, Node::set_opacity;
        "offset" with_offset(x: impl Into<Length>, y: impl Into<Length>) = [x.into(), y.into()], set_offset,
            Node::offset, |node, [x, y]| node.set_offset(x, y);
        "anchor" with_anchor(x: f32, y: f32) = [x, y], set_anchor, Node::anchor, |node, [x, y]| node.set_anchor(x, y);
        "scale" with_scale(x: f32, y: f32) = [x, y], set_scale, Node::scale, |node, [x, y]| node.set_scale(x, y);
        "rotation" with_rotation(degrees: f32) = degrees, set_rotation, Node::rotation, Node::set_rotation;
        "clip" with_clip(clip: bool) = clip, set_clip, Node::clip, Node::set_clip;
        "cursor" with_cursor(cursor: Cursor) = Some(cursor), set_cursor, Node::cursor, |node, cursor| node.set_cursor(cursor);
        "state-duration" with_state_duration(duration: Duration) = Some(duration), set_state_duration,
            Node::state_duration, |node, duration| node.set_state_duration(duration);
        "follows-control" with_follows_control(follows: bool) = Some(follows), set_follows_control,
            Node::follows_control, |node, follows| node.set_follows_control(follows);
        "padding" with_padding(padding: impl Into<Insets>) = Some(padding.into()), set_padding,
            Node::padding, |node, sides| match sides { Some(sides) => node.set_padding(sides), None => node.clear_padding() };
        "margin" with_margin(margin: impl Into<Insets>) = margin.into(), set_margin, Node::margin, |node, sides| node.set_margin(sides);
        "size" with_size(width: impl Into<Extent>, height: impl Into<Extent>) = [width.into(), height.into()], set_size,
            Node::size, |node, [width, height]| node.set_size(width, height);
        "min-size" with_min_size(width: impl Into<Extent>, height: impl Into<Extent>) = [width.into(), height.into()], set_min_size,
            Node::min_size, |node, [width, height]| node.set_min_size(width, height);
        "max-size" with_max_size(width: impl Into<Extent>, height: impl Into<Extent>) = [width.into(), height.into()], set_max_size,
            Node::max_size, |node, [width, height]| node.set_max_size(width, height);
        "grow" with_grow(grow: f32) = grow, set_grow, Node::grow, Node::set_grow;
        "color" with_color(color: impl Into<Brush>) = Some(color.into()), set_color,
            |node: &Node| node.color().cloned(), |node, color| node.set_color(color);
        "underline" with_underline(underline: bool) = Some(underline), set_underline,
            Node::underline, |node, line| node.set_underline(line);
        "strike-through" with_strike_through(strike_through: bool) = Some(strike_through), set_strike_through,
            Node::strike_through, |node, line| node.set_strike_through(line);
        "font" with_font(font: impl Into<FontList>) = font.into(), set_font,
            |node: &Node| node.font().clone(), |node, font| node.set_font(font);
        "font-size" with_font_size(size: f32) = Some(size), set_font_size, Node::font_size, |node, size| node.set_font_size(size);
        "font-weight" with_font_weight(weight: u16) = Some(weight), set_font_weight,
            Node::font_weight, |node, weight| node.set_font_weight(weight);
        "font-style" with_font_style(style: FontStyle) = Some(style), set_font_style,
            Node::font_style, |node, style| node.set_font_style(style);
        "font-features" with_font_features(features: impl Into<FontFeatures>) = features.into(), set_font_features,
            |node: &Node| node.font_features().clone(), |node, features| node.set_font_features(features);
        "line-height" with_line_height(multiple: f32) = Some(multiple), set_line_height,
            Node::line_height, |node, multiple| node.set_line_height(multiple);
        "letter-spacing" with_letter_spacing(spacing: f32) = Some(spacing), set_letter_spacing,
            Node::letter_spacing, |node, spacing| node.set_letter_spacing(spacing);
    }

    /// The same style with [`Node::set_box_shadows`].
    pub fn with_box_shadows(self, shadows: impl IntoIterator<Item = Shadow>) -> Self {
        let rule = Typed {
            value: crate::limits::cut_list(shadows, crate::limits::SHADOWS, "shadows"),
            default: Box::new(|node| Some(Vec::from_iter(node.default_box_shadow()))),
            get: Box::new(|node| Some(node.box_shadows().to_vec())),
            set: Box::new(|node, shadows| node.set_box_shadows(shadows)),
        };
        self.with_rule("box-shadow", 0, rule)
    }

    /// The same style with [`Text::set_outlines`], for the nodes that have a caption.
    pub fn with_outlines(self, outlines: impl IntoIterator<Item = Outline>) -> Self {
        let rings = crate::limits::cut_list(outlines, crate::limits::RINGS, "outlines");
        let set = |node: &mut Node, rings| _ = node.caption_mut().map(|text| text.set_outlines(rings));
        self.with_node_key("outline", rings, |node| Some(node.caption()?.outlines().to_vec()), set)
    }

    /// The same style with [`Text::set_shadows`], for the nodes that have a caption.
    pub fn with_shadows(self, shadows: impl IntoIterator<Item = Shadow>) -> Self {
        let shadows = crate::limits::cut_list(shadows, crate::limits::SHADOWS, "shadows");
        let set = |node: &mut Node, shadows| _ = node.caption_mut().map(|text| text.set_shadows(shadows));
        self.with_node_key("shadow", shadows, |node| Some(node.caption()?.shadows().to_vec()), set)
    }
}
