//! Works out the look of a node that has states, styled parts or a picture.

use std::iter::once;
use std::time::Duration;

use crate::brush::Brush;
use crate::geometry::{Insets, Length, Point, Size, Transform};
use crate::style::{
    Blend, Cascade, Look, LookKeys, Part, PartLayers, PartStyle, Parts, Shown, StateLooks, States, Style,
};
use crate::text::{FontList, TextStyle};
use crate::theme::Theme;
use crate::ui::{Node, Skin};

/// What the passes keep about such a node.
#[derive(Default)]
pub(in crate::ui) struct Styled {
    /// What its styles have given its keys, and the keys that are its own whatever their values.
    pub from_styles: Look,
    pub claimed: LookKeys,
    /// The layers that style its parts, the weakest first.
    pub parts: Vec<Parts>,
    /// The duration of the node whose parts it borrows, and what it lends in turn. Neither changes with a state.
    borrowed_duration: Option<Duration>,
    lent_duration: Option<Duration>,
    /// The duration that the control which it follows has now.
    pub followed_duration: Option<Duration>,
    /// The size and the padding of the part that it is.
    pub part_size: [Option<f32>; 2],
    pub part_padding: Option<Insets>,
    pub shown: Option<Shown>,
    blend: Option<Blend>,
    /// Whether it takes pointers only so as to show them.
    pub senses: bool,
    /// Where it would be if it were not hovered or pressed, if that moves it. Pointers hit it there too, or it would slip
    /// from under one and come back for ever.
    pub resting_pose: Option<Pose>,
    pub resting_place: Option<Transform>,
    /// The opacity that it would come to if it were not hovered or pressed.
    pub resting_opacity: f32,
}

/// The keys that move a node and leave layout alone.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) struct Pose {
    pub offset: [Length; 2],
    pub scale: [f32; 2],
    pub rotation: f32,
}

impl Pose {
    /// How far its offset moves a node of this size.
    pub fn shift(self, size: Size) -> Point {
        Point::new(self.offset[0].resolve(size.width), self.offset[1].resolve(size.height))
    }

    pub fn of(look: &Look) -> Self {
        Self {
            offset: look.offset.unwrap_or([Length::Units(0.0); 2]),
            scale: look.scale.unwrap_or([1.0; 2]),
            rotation: look.rotation.unwrap_or(0.0),
        }
    }
}

impl Styled {
    pub fn is_blending(&self) -> bool {
        self.blend.as_ref().is_some_and(Blend::is_moving)
    }

    /// Whether it has anything for the nodes that borrow its parts.
    pub fn lends(&self) -> bool {
        !self.parts.is_empty() || self.lent_duration.is_some()
    }

    /// Lists the layers that style the node's parts, and tells whether they or their duration have changed. `owner` is the node
    /// whose parts it borrows.
    pub fn gather_parts(&mut self, node: &Node, owner: Option<&Self>, theme: &Theme) -> bool {
        let of_styles = node.layers().chunk_by(Style::has_variant).flat_map(|layer| {
            layer
                .iter()
                .map(Style::parts)
                .filter(|parts| !parts.is_empty())
                .enumerate()
                .map(|(index, parts)| (parts, index > 0))
        });
        let borrowed = owner.into_iter().flat_map(|owner| &owner.parts).map(|parts| (parts, parts.joins_last));
        let own = node.own_styling().map(|own| (&own.parts, false)).filter(|(parts, _)| !parts.is_empty());
        let all = of_styles.chain(borrowed).chain(own);
        let is_same = all.clone().count() == self.parts.len()
            && all.clone().zip(&self.parts).all(|((new, joins), old)| new.is(old) && joins == old.joins_last);
        if !is_same {
            self.parts = all.map(|(parts, joins)| parts.clone().joining_last(joins)).collect();
        }
        self.borrowed_duration = owner.and_then(|owner| owner.lent_duration);
        let layers = PartLayers(&theme.parts, &self.parts);
        let of_part = node.part().and_then(|part| layers.of(part).rev().find_map(|style| style.look.state_duration));
        let lent = node.state_duration().or(of_part).or(self.borrowed_duration);
        std::mem::replace(&mut self.lent_duration, lent) != lent || !is_same
    }

    /// Whether any of the looks that the node and its own parts have for their states meets `test`.
    pub fn any_states(&self, node: &Node, theme: &Theme, test: impl Fn(&StateLooks) -> bool) -> bool {
        let layers = node.layers().iter().map(|style| (style.states(), style.parts()));
        let mut layers = layers.chain(node.own_styling().map(|own| (&own.states, &own.parts)));
        let as_part = |part| PartLayers(&theme.parts, &self.parts).of(part).any(|style| test(&style.states));
        layers.any(|(states, parts)| test(states) || parts.iter().any(|(_, style)| test(&style.states)))
            || node.part().is_some_and(as_part)
    }

    /// The layers of parts that come after the node's styles: those that it borrows, and its own.
    fn later_parts(&self, node: &Node) -> &[Parts] {
        &self.parts[node.layers().iter().filter(|style| !style.parts().is_empty()).count()..]
    }

    /// Lays the node's layers over each other. If it is a part, the theme's style for that comes first, each of its styles is
    /// followed by what that gives the part, and those that it borrows come next. Its own keys are last.
    fn cascade(&self, node: &Node, plain: &Look, part: Option<Part>, states: States, theme: &Theme) -> Shown {
        let mut cascade = Cascade::new(states, plain.clone());
        if let Some(part) = part {
            cascade.lay_part(theme.parts.of(part));
        }
        for layer in node.layers().chunk_by(Style::has_variant) {
            layer.iter().for_each(|style| cascade.lay(plain, style.look_keys()));
            cascade.lay_states(layer.iter().map(Style::states));
            if let Some(part) = part {
                cascade.lay_part(layer.iter().flat_map(|style| style.parts().of(part)));
            }
        }
        if let Some(part) = part {
            PartLayers::lay_all(self.later_parts(node), part, &mut cascade);
        }
        cascade.lay(plain, self.claimed | plain.differences(&self.from_styles));
        if let Some(own) = node.own_styling() {
            cascade.lay_states(once(&own.states));
        }
        cascade.finish()
    }

    /// The font and the padding of the part that the node is, in the same order, less the keys that a later style gives the node.
    fn font_and_padding(&self, node: &Node, part: Part, theme: &Theme) -> (TextStyle, Option<Insets>) {
        let lay = |(font, padding): (TextStyle, Option<Insets>), style: &PartStyle| {
            (style.text.inherit(&font), style.padding.or(padding))
        };
        let (mut font, mut padding) = theme.parts.of(part).fold(Default::default(), lay);
        for style in node.layers() {
            for setting in style.settings() {
                match setting.key {
                    "padding" => padding = None,
                    "font" => font.set_font(FontList::default()),
                    "font-size" => font.set_font_size(None),
                    "font-weight" => font.set_font_weight(None),
                    "font-style" => font.set_font_style(None),
                    "letter-spacing" => font.set_letter_spacing(None),
                    _ => {}
                }
            }
            (font, padding) = style.parts().of(part).fold((font, padding), lay);
        }
        self.later_parts(node).iter().flat_map(|parts| parts.of(part)).fold((font, padding), lay)
    }

    /// Gives the node's skin, and puts its colour and its lines in `text`.
    pub fn dress(&mut self, node: &Node, text: &mut TextStyle, around: Around<'_>) -> Skin {
        let Around { theme, states, on_color, is_parent_disabled, now } = around;
        let (plain, part) = (node.plain_look(), node.part());
        (self.part_size, self.part_padding) = Default::default();
        if let Some(part) = part {
            let (font, padding) = self.font_and_padding(node, part, theme);
            *text = font.inherit(&part.usual_text(text));
            (self.part_size, self.part_padding) = (PartLayers(&theme.parts, &self.parts).sides(part), padding);
        }

        let mut target = self.cascade(node, &plain, part, states, theme);
        let at_rest = states.with(States::POINTED, false);
        let resting = (at_rest != states).then(|| self.cascade(node, &plain, part, at_rest, theme));
        let resting = resting.as_ref().unwrap_or(&target);
        self.resting_pose = Some(Pose::of(&resting.look)).filter(|&pose| pose != Pose::of(&target.look));
        self.resting_opacity =
            resting.look.opacity.unwrap_or(1.0) * if is_parent_disabled { 1.0 } else { resting.fade };

        let look = &mut target.look;
        look.state_duration = look.state_duration.or(self.borrowed_duration).or(self.followed_duration);
        let mut skin = node.skin(theme, text.used_size());
        // As on a part that is painted, what lies on an opaque colour of a style's is black or white to suit that.
        if part.is_some()
            && node.borrows_parts()
            && (look.background != plain.background || plain.background == self.from_styles.background)
            && look.background_image().is_none()
            && let Some(under @ Brush::Solid(color)) = &look.background.clone().map(|brush| theme.resolve(brush))
            && under.is_opaque()
        {
            skin = skin.with_color(color.contrast());
        }
        let mut skin = skin.under((&*look).into(), theme);
        let color = look.color.take().or_else(|| skin.text_color(on_color).cloned());
        (look.background, look.border) = (skin.background.take(), skin.border.take());
        (look.radius, look.color) = (Some(skin.radius), Some(color.unwrap_or_else(|| text.used_color())));
        look.box_shadows.get_or_insert_with(|| node.extras.box_shadows.clone());
        look.resolve(&theme.palette);
        target.accent = skin.accent.take().map(|accent: Brush| theme.resolve(accent));
        if is_parent_disabled {
            target.fade = 1.0;
        }

        let shown = match &mut self.blend {
            Some(blend) => blend.follow(states, target, now, &theme.palette),
            None => {
                self.blend = Some(Blend::at_rest(states, target.clone()));
                target
            }
        };
        let look = &shown.look;
        text.set_color(look.color.clone());
        text.set_underline(look.underline.or(text.underline()));
        text.set_strike_through(look.strike_through.or(text.strike_through()));
        (skin.background, skin.border) = (look.background.clone(), look.border().cloned());
        (skin.radius, skin.accent) = (look.radius.unwrap_or_default(), shown.accent.clone());
        self.shown = Some(shown);
        skin
    }
}

/// What a node's look depends on beside the node.
#[derive(Clone, Copy)]
pub(in crate::ui) struct Around<'a> {
    pub theme: &'a Theme,
    pub states: States,
    /// Whether it lies on a control's background.
    pub on_color: bool,
    pub is_parent_disabled: bool,
    pub now: Duration,
}
