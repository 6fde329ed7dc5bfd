//! Works out how a part looks in its states, and paints it as a box with something inside.

use std::time::Duration;

use super::{Command, ImageCommand, ImageOptions, Measurer, NodeView, Painter, PathRole, clamped};
use crate::brush::Brush;
use crate::color::Color;
use crate::geometry::{Insets, Point, Radius, Rect, Size};
use crate::palette::Palette;
use crate::style::{
    BackgroundImage, Blend, Border, Cascade, Look, LookKeys, Outline, Part, PartLayers, Shadow, Shown, States,
};

/// A [`Part`] as it is to be painted now: what the widget would give it, under what its styles do. It derefs to that [`Look`],
/// whose colours are never the theme's roles. [`Painter::part`] makes one.
#[derive(Clone, Debug)]
#[must_use]
pub struct ShownPart {
    part: Part,
    shown: Shown,
    is_restyled: bool,
    is_border_restyled: bool,
    tint: Color,
    frame: Option<Rect>,
}

impl std::ops::Deref for ShownPart {
    type Target = Look;

    fn deref(&self) -> &Look {
        &self.shown.look
    }
}

impl ShownPart {
    /// As [`NodeView::emphasis`], for the part.
    pub fn emphasis(&self) -> f32 {
        self.shown.emphasis
    }

    /// Whether a style gives it a background or a picture, in place of the widget's.
    pub fn is_restyled(&self) -> bool {
        self.is_restyled
    }

    /// Whether a style gives it a border, or takes away the widget's.
    pub fn is_border_restyled(&self) -> bool {
        self.is_border_restyled
    }

    /// The same part with a translucent colour over its background, or over as much of its box as its picture covers.
    pub fn with_overlay(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// The same part with another look, as for a colour that the widget works out from the one that it has.
    pub fn with_look(mut self, look: Look) -> Self {
        self.shown.look = look;
        self
    }

    /// The same part with only as much of its background as lies inside `frame`, as for a bar in its track. Both have its corners, as
    /// far as each has room for them. A part with a border is left whole.
    pub fn within(self, frame: Rect) -> Self {
        Self { frame: Some(clamped(frame)), ..self }
    }

    /// `own` is what its widget would give it.
    pub(crate) fn new(part: Part, states: States, own: Look, view: &NodeView<'_>) -> Self {
        let (layers, palette) = (view.part_layers(), &view.theme.palette);
        let mut cascade = Cascade::new(states, Look::new());
        layers.lay(part, &mut cascade);
        let mut shown = cascade.finish();
        let (given, look) = (shown.look.keys(), &mut shown.look);
        let styled = std::mem::replace(look, own);
        if given != LookKeys::default() {
            if styled.background_image().is_some() {
                (look.background, look.border, look.radius) = (None, None, None);
            }
            look.copy(&styled, given);
        }
        look.resolve(palette);
        // As on a control, what lies on an opaque colour of the style's is black or white to suit that.
        if let (Some(_), Some(under @ Brush::Solid(color)), Some(_), None) =
            (&styled.background, &look.background, &look.color, &styled.color)
            && under.is_opaque()
        {
            look.color = Some(color.contrast().into());
        }
        look.state_duration = look.state_duration.or(view.look().and_then(|node| node.state_duration));
        let is_restyled = styled.background.is_some() || styled.background_image().is_some();
        let is_border_restyled = styled.border.is_some();
        Self { part, shown, is_restyled, is_border_restyled, tint: Color::TRANSPARENT, frame: None }
    }

    /// Where it lies, if it would be in `rect` but for its offset and its scale.
    pub(crate) fn posed(&self, mut rect: Rect) -> Rect {
        if let Some([x, y]) = self.offset {
            rect = rect.moved(Point::new(x.resolve(rect.width), y.resolve(rect.height)));
        }
        let scaled = |[x, y]: [f32; 2]| resized(rect, Size::new(rect.width * x.abs(), rect.height * y.abs()));
        clamped(self.scale.map_or(rect, scaled))
    }

    /// Records its box, whatever its opacity.
    pub(crate) fn record(&self, rect: Rect, palette: &Palette, add: &mut impl FnMut(Command)) {
        let face = Face {
            background: self.background(),
            image: self.background_image(),
            border: self.border(),
            radius: self.radius.unwrap_or_default(),
            shadows: self.box_shadows().unwrap_or_default(),
            frame: self.frame,
            is_see_through: self.opacity.is_some_and(|opacity| opacity < 1.0),
            is_dithered: self.part.is_dithered(),
        };
        face.record(rect, palette, add);
        if self.tint != Color::TRANSPARENT {
            add(overlay(rect, face.radius, face.image, self.tint));
        }
    }
}

/// The box of a node or of a part. Its brushes have been resolved.
pub(crate) struct Face<'a> {
    pub background: Option<&'a Brush>,
    pub image: Option<&'a BackgroundImage>,
    pub border: Option<&'a Border>,
    pub radius: Radius,
    pub shadows: &'a [Shadow],
    pub frame: Option<Rect>,
    /// Whether its colours will be faded one by one.
    pub is_see_through: bool,
    /// Whether its background is never taken for a line.
    pub is_dithered: bool,
}

impl Face<'_> {
    pub fn record(&self, rect: Rect, palette: &Palette, add: &mut impl FnMut(Command)) {
        let (radius, covered) = (self.radius, self.background.is_some_and(Brush::is_opaque) && !self.is_see_through);
        for shadow in self.shadows.iter().rev() {
            add(Command::BoxShadow { rect, radius, shadow: shadow.resolved(palette), covered });
        }
        let mut add_box = |fill: Option<&Brush>, border: Option<&Border>, picture: Option<Command>| {
            match (fill.cloned(), border.cloned(), self.frame) {
                (None, None, _) => {}
                (Some(fill), None, Some(frame)) => add(Command::BoxWithin { rect, frame, radius, fill }),
                (fill, border, _) => {
                    let fill = fill.unwrap_or(Color::TRANSPARENT.into());
                    add(Command::Box { rect, radius, fill, border, is_dithered: self.is_dithered });
                }
            }
            picture.map(&mut *add);
        };
        let tint = self.image.and_then(BackgroundImage::tint).map(|tint| palette.resolve(tint.clone()));
        match self.image.and_then(|image| picture(image, rect, radius, tint)) {
            None => add_box(self.background, self.border, None),
            picture => {
                add_box(self.background, None, picture);
                add_box(None, self.border, None);
            }
        }
    }
}

fn picture(image: &BackgroundImage, rect: Rect, radius: Radius, tint: Option<Brush>) -> Option<Command> {
    let options = ImageOptions::new().with_fit(image.fit()).with_slice(image.slice()).with_tint(tint);
    ImageCommand::new(image.source()?, rect, options, radius).map(Command::Image)
}

/// A colour over a box, or over what its picture covers.
fn overlay(rect: Rect, radius: Radius, image: Option<&BackgroundImage>, color: Color) -> Command {
    let plain = || Command::Box { rect, radius, fill: color.into(), border: None, is_dithered: true };
    image.and_then(|image| picture(image, rect, radius, Some(color.into()))).unwrap_or_else(plain)
}

/// A box of this size with the same middle.
fn resized(rect: Rect, size: Size) -> Rect {
    let corner = Point::new(rect.x + (rect.width - size.width) / 2.0, rect.y + (rect.height - size.height) / 2.0);
    Rect::at(corner, size)
}

/// The blend of each part of a node that has a duration.
#[derive(Default)]
pub(crate) struct PartBlends {
    all: Vec<((&'static str, usize), Blend)>,
    /// Parts are painted in the same order each time, so the search goes on from the last one found.
    next: usize,
}

impl PartBlends {
    fn find(&mut self, name: &'static str, index: usize) -> Option<&mut Blend> {
        let found = (self.next..self.all.len()).chain(0..self.next).find(|&at| self.all[at].0 == (name, index))?;
        self.next = found + 1;
        Some(&mut self.all[found].1)
    }
}

impl<'a> NodeView<'a> {
    pub(crate) fn part_layers(&self) -> PartLayers<'a> {
        PartLayers(&self.theme.parts, self.parts)
    }

    /// Whether a part will have just the look that its widget gives it. One that is painted on every frame can then be drawn directly.
    pub fn is_part_plain(&self, part: Part) -> bool {
        self.shown.is_none() && self.part_layers().of(part).next().is_none()
    }

    /// The size that its styles give a part. A side that they leave alone is that of `default`.
    pub fn part_size(&self, part: Part, default: Size) -> Size {
        self.part_layers().size(part, default)
    }

    /// The box of a part that would fill `rect`, with the same middle and the [size](Self::part_size) that it has.
    pub fn part_rect(&self, part: Part, rect: Rect) -> Rect {
        resized(rect, self.part_size(part, rect.size()))
    }

    /// The font size that its styles give a part.
    pub fn part_font_size(&self, part: Part) -> Option<f32> {
        self.part_layers().of(part).rev().find_map(|style| style.text.font_size())
    }

    /// The padding that its styles give a part.
    pub fn part_padding(&self, part: Part) -> Option<Insets> {
        self.part_layers().padding(part)
    }
}

impl Measurer<'_> {
    /// As [`NodeView::part_size`].
    pub fn part_size(&self, part: Part, default: Size) -> Size {
        self.parts.size(part, default)
    }

    /// As [`NodeView::part_padding`].
    pub fn part_padding(&self, part: Part) -> Option<Insets> {
        self.parts.padding(part)
    }

    /// Has `measure` called with a measurer for what lies inside a part, in that part's font.
    pub fn inside_part<T>(&mut self, part: Part, measure: impl FnOnce(&mut Measurer<'_>) -> T) -> T {
        let style = &self.parts.text(part, self.style);
        measure(&mut Measurer { fonts: self.fonts, style, ..*self })
    }
}

impl Painter<'_> {
    /// How a part looks now, in the node's states. `own` is its look where no style says otherwise.
    ///
    /// ```
    /// use rimlight::{Color, Look, Node, Painter, Part, PartStyle, ThemeColor, Ui, Widget};
    ///
    /// struct Lamp;
    ///
    /// impl Lamp {
    ///     const BULB: Part = Part::new("bulb", "The light.");
    /// }
    ///
    /// impl Widget for Lamp {
    ///     fn paint(&self, painter: &mut Painter<'_>) {
    ///         let bulb = painter.part(Self::BULB, Look::new().with_background(ThemeColor::Success).with_radius(99.0));
    ///         painter.draw_part(&bulb, painter.part_rect(Self::BULB, painter.content_rect()));
    ///     }
    /// }
    ///
    /// let mut ui = Ui::new();
    /// let alarm = PartStyle::new().with_background(Color::RED);
    /// ui.add(ui.root(), Node::new(Lamp).with_size(20.0, 20.0).with_part_style(Lamp::BULB, alarm));
    /// assert_eq!(ui.snapshot().unwrap().pixel(10, 10), Color::RED);
    /// ```
    pub fn part(&mut self, part: Part, own: Look) -> ShownPart {
        self.nth_part(part, 0, self.states(), own)
    }

    /// The same for one of several parts of that name, each of which has its own states, as tabs do.
    pub fn nth_part(&mut self, part: Part, index: usize, states: States, own: Look) -> ShownPart {
        let (mut found, palette) = (ShownPart::new(part, states, own, &self.view), &self.view.theme.palette);
        if let Some(blend) = self.list.blends.as_mut().and_then(|blends| blends.find(part.name(), index)) {
            found.shown = blend.follow(states, found.shown, self.now, palette);
            if blend.is_moving() {
                self.time();
                self.list.is_blending = true;
            }
        } else if found.state_duration.is_some_and(|length| length > Duration::ZERO) || self.may_blend(part) {
            let blend = Blend::at_rest(states, found.shown.clone());
            self.list.blends.get_or_insert_default().all.push(((part.name(), index), blend));
        }
        found
    }

    /// Whether some other state would give a part a duration.
    fn may_blend(&self, part: Part) -> bool {
        let mut looks = self.part_layers().of(part).flat_map(|style| style.states.iter());
        self.status.may_blend || looks.any(|(_, look)| look.state_duration.is_some())
    }

    /// Draws a part's box in `rect`: its shadows, background, picture and border.
    pub fn draw_part(&mut self, part: &ShownPart, rect: Rect) {
        let first = self.list.commands.len();
        part.record(part.posed(rect), &self.view.theme.palette, &mut |command| self.list.commands.push(command));
        self.fade_from(first, part.opacity);
    }

    /// The same, and then has `inside` draw what it holds. That is given the box within the part's padding, and a painter
    /// whose colour, font, outlines and shadows of text are the part's.
    pub fn draw_part_with(&mut self, part: &ShownPart, rect: Rect, inside: impl FnOnce(&mut Painter<'_>, Rect)) {
        self.draw_part(part, rect);
        let (first, mut style) = (self.list.commands.len(), self.part_layers().text(part.part, self.view.style));
        style.set_color(part.color.clone().or_else(|| style.color().cloned()));
        style.set_underline(part.underline.or(style.underline()));
        style.set_strike_through(part.strike_through.or(style.strike_through()));
        let content = part.posed(rect).inset(self.part_padding(part.part).unwrap_or_default());
        let view = NodeView { style: &style, ..self.view };
        inside(&mut Painter { list: self.list, fonts: self.fonts, view, part: Some(part), ..*self }, content);
        if part.part.is_dithered() {
            for command in &mut self.list.commands[first..] {
                if let Command::Path { role: role @ PathRole::Fill, .. } = command {
                    *role = PathRole::Dithered;
                }
            }
        }
        self.fade_from(first, part.opacity);
    }

    /// Lays a translucent colour over the node's box, or over as much of it as its picture covers. With
    /// [`emphasis`](NodeView::emphasis) as its alpha, it shows a hover and a press.
    pub fn overlay_box(&mut self, color: Color) {
        let image = self.look().and_then(Look::background_image);
        self.list.commands.push(overlay(clamped(self.rect()), self.radius(), image, color));
    }

    fn fade_from(&mut self, first: usize, opacity: Option<f32>) {
        match opacity {
            Some(0.0) => self.list.commands.truncate(first),
            Some(opacity) if opacity < 1.0 => {
                self.list.commands[first..].iter_mut().for_each(|own| own.fade(opacity, &self.view.theme.palette));
            }
            _ => {}
        }
    }
}

impl Command {
    /// Multiplies the alpha of each of its colours.
    pub(crate) fn fade(&mut self, opacity: f32, palette: &Palette) {
        let faded = |shadow: &Shadow| shadow.clone().with_opacity(shadow.opacity() * opacity);
        match self {
            Self::Box { fill, border, .. } => {
                *fill = fill.faded(opacity);
                *border = border.take().map(|own| Border::new(own.width(), own.color().faded(opacity)));
            }
            Self::BoxWithin { fill: brush, .. }
            | Self::Path { brush, .. }
            | Self::Graph { brush, .. }
            | Self::Image(ImageCommand { options: ImageOptions { tint: Some(brush), .. }, .. }) => {
                *brush = brush.faded(opacity)
            }
            Self::Begin(_) | Self::End => {}
            Self::BoxShadow { shadow, .. } => *shadow = faded(shadow),
            Self::Image(image) => image.alpha = (f32::from(image.alpha) * opacity + 0.5) as u8,
            Self::Text(text) => {
                if !text.shadows.is_empty() {
                    text.shadows = text.shadows.iter().map(faded).collect();
                }
                if let Some(lettered) = &mut text.lettered {
                    lettered.fade(opacity, faded);
                }
                for paints in &mut text.paints {
                    paints.fill = paints.fill.faded(opacity);
                    if !paints.outlines.is_empty() {
                        let ring = |own: &Outline| {
                            own.changed(own.width(), palette.resolve(own.color().clone()).faded(opacity))
                        };
                        paints.outlines = paints.outlines.iter().map(ring).collect();
                    }
                }
            }
        }
    }
}
