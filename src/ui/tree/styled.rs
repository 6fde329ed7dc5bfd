//! Works out the look of a node that has states, styled parts or a picture.

use std::time::Duration;

use crate::brush::Brush;
use crate::geometry::{Insets, Length, Transform};
use crate::style::{Blend, Cascade, Look, LookKeys, Part, PartLayers, Parts, Shown, StateLooks, States};
use crate::text::TextStyle;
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
}

/// The keys that move a node and leave layout alone.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) struct Pose {
    pub offset: [Length; 2],
    pub scale: [f32; 2],
    pub rotation: f32,
}

impl Pose {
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

    /// Lists the layers that style the node's parts, and tells whether they have changed.
    pub fn gather_parts(&mut self, node: &Node, borrowed: &[Parts]) -> bool {
        let of_styles = node.layers().iter().map(|style| style.parts());
        let all = of_styles.chain(borrowed).chain(node.own_styling().map(|own| &own.parts));
        let all = all.filter(|parts| !parts.is_empty());
        let is_same = all.clone().count() == self.parts.len() && all.clone().zip(&self.parts).all(|(a, b)| a.is(b));
        if !is_same {
            self.parts = all.cloned().collect();
        }
        !is_same
    }

    /// Whether any of the looks that the node and its own parts have for their states meets `test`.
    pub fn any_states(&self, node: &Node, theme: &Theme, test: impl Fn(&StateLooks) -> bool) -> bool {
        let layers = node.layers().iter().map(|style| (style.states(), style.parts()));
        let mut layers = layers.chain(node.own_styling().map(|own| (&own.states, &own.parts)));
        let as_part = |part| PartLayers(&theme.parts, &self.parts).of(part).any(|style| test(&style.states));
        layers.any(|(states, parts)| test(states) || parts.iter().any(|(_, style)| test(&style.states)))
            || node.part().is_some_and(as_part)
    }

    /// Lays the node's layers over each other: its styles, the part that it is, and its own keys.
    fn cascade(&self, node: &Node, plain: &Look, part: Option<Part>, states: States, theme: &Theme) -> Shown {
        let mut cascade = Cascade::new(states, plain.clone());
        for style in node.layers() {
            cascade.lay(plain, style.look_keys());
            cascade.lay_states(style.states());
        }
        if let Some(part) = part {
            PartLayers(&theme.parts, &self.parts).lay(part, &mut cascade);
        }
        cascade.lay(plain, self.claimed | plain.differences(&self.from_styles));
        if let Some(own) = node.own_styling() {
            cascade.lay_states(&own.states);
        }
        cascade.finish()
    }

    /// Gives the node's skin, and puts its colour and its lines in `text`.
    pub fn dress(&mut self, node: &Node, text: &mut TextStyle, around: Around<'_>) -> Skin {
        let Around { theme, states, on_color, is_parent_disabled, now } = around;
        let (plain, part, layers) = (node.plain_look(), node.part(), PartLayers(&theme.parts, &self.parts));
        if let Some(part) = part {
            *text = layers.text(part, text);
        }
        self.part_size = part.map_or([None; 2], |part| layers.sides(part));
        self.part_padding = part.and_then(|part| layers.padding(part));

        let mut target = self.cascade(node, &plain, part, states, theme);
        let at_rest = states.with(States::POINTED, false);
        let resting = (at_rest != states).then(|| Pose::of(&self.cascade(node, &plain, part, at_rest, theme).look));
        self.resting_pose = resting.filter(|&pose| pose != Pose::of(&target.look));

        let look = &mut target.look;
        let mut skin = node.skin(theme, text.used_size()).under((&*look).into(), theme);
        let color = look.color.take().or_else(|| skin.text_color(on_color).cloned());
        (look.background, look.border) = (skin.background.take(), skin.border.take());
        (look.radius, look.color) = (Some(skin.radius), Some(color.unwrap_or_else(|| text.used_color())));
        look.box_shadows.get_or_insert_with(|| node.box_shadows.clone());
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
