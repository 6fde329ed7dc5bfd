//! The keys by which a node takes styles, and gives its own states and parts a look.

use std::sync::Arc;
use std::time::Duration;

use crate::builders::builders;
use crate::geometry::Length;
use crate::limits;
use crate::style::{BackgroundImage, Look, Part, PartStyle, Parts, StateLooks, States, Style};
use crate::ui::{Node, Widget};

/// What a node keeps once it has a style or one of these keys.
#[derive(Clone, Default)]
pub(in crate::ui) struct Styling {
    pub names: Box<[Arc<str>]>,
    /// The styles whose values it has been given, the weakest first.
    pub layers: Box<[Style]>,
    /// What it was like when it was given them, unless its names have changed since.
    pub applied_to: Option<Stamp>,
    pub own: Option<Box<Own>>,
}

/// What tells that a node must be given its styles' values again.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::ui) struct Stamp {
    pub variant: Option<&'static str>,
    /// A bit for each of the keys that can be unset, and is.
    pub unset: u32,
}

#[derive(Clone, Default)]
pub(in crate::ui) struct Own {
    pub states: StateLooks,
    pub parts: Parts,
    background_image: Option<BackgroundImage>,
    state_duration: Option<Duration>,
    follows_control: Option<bool>,
}

impl<W: Widget> Node<W> {
    builders! { Self:
        with_style_names = set_style_names(names: impl IntoIterator<Item = impl AsRef<str>>);
        with_state_look = set_state_look(states: States, look: Look);
        with_part_style = set_part_style(part: Part, style: PartStyle);
        with_background_image = set_background_image(image: BackgroundImage);
        with_state_duration = set_state_duration(duration: Duration);
        with_follows_control = set_follows_control(follows: bool);
    }
}

impl<W: ?Sized> Node<W> {
    pub(in crate::ui) fn own_styling(&self) -> Option<&Own> {
        self.styling.as_ref()?.own.as_deref()
    }

    /// Unsetting a key that it never had allocates nothing.
    fn edit_styling(&mut self, is_set: bool, edit: impl FnOnce(&mut Own)) {
        if is_set || self.own_styling().is_some() {
            edit(self.styling.get_or_insert_default().own.get_or_insert_default());
        }
    }

    /// The names of its styles.
    pub fn style_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.styling.as_ref().map_or(&[][..], |styling| &styling.names).iter().map(|name| &**name)
    }

    /// Has it take the [styles](crate::Ui::define_style) of these names, up to 64, of which the later ones win. Its keys have
    /// their values once it has been added, or else by the next layout. A name that no style has by then is warned of.
    pub fn set_style_names(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) {
        self.name_styles(limits::cut_list(names.into_iter().map(|name| name.as_ref().into()), Style::MOST, "styles"));
    }

    pub(crate) fn name_styles(&mut self, names: Vec<Arc<str>>) {
        if !names.is_empty() || self.styling.is_some() {
            let styling = self.styling.get_or_insert_default();
            (styling.names, styling.applied_to) = (names.into(), None);
        }
    }

    /// Its own look for just these states.
    pub fn state_look(&self, states: States) -> Option<&Look> {
        self.own_styling()?.states.get(states)
    }

    /// Gives it a look for when it is in all of `states`, over its other keys and all its styles. `None` removes that.
    ///
    /// A node that takes no input of its own takes pointers once it has a look for a hover or a press, unless it
    /// [follows a control](Self::set_follows_control).
    pub fn set_state_look(&mut self, states: States, look: impl Into<Option<Look>>) {
        let look = look.into();
        self.edit_styling(look.is_some(), |own| own.states.set(states, look));
    }

    pub(crate) fn state_looks(&self) -> StateLooks {
        self.own_styling().map(|own| own.states.clone()).unwrap_or_default()
    }

    pub(crate) fn set_state_looks(&mut self, looks: StateLooks) {
        self.edit_styling(!looks.is_empty(), |own| own.states = looks);
    }

    /// Its own style for a part.
    pub fn part_style(&self, part: Part) -> Option<&PartStyle> {
        self.own_styling()?.parts.get(part.name())
    }

    /// Gives one of its parts a style, over what its styles give that. `None` removes it.
    pub fn set_part_style(&mut self, part: Part, style: impl Into<Option<PartStyle>>) {
        let style = style.into();
        self.edit_styling(style.is_some(), |own| own.parts.set(part.name(), style));
    }

    pub(crate) fn part_styles(&self) -> Parts {
        self.own_styling().map(|own| own.parts.clone()).unwrap_or_default()
    }

    pub(crate) fn set_part_styles(&mut self, parts: Parts) {
        self.edit_styling(!parts.is_empty(), |own| own.parts = parts);
    }

    /// The picture that fills its box.
    pub fn background_image(&self) -> Option<&BackgroundImage> {
        self.own_styling()?.background_image.as_ref()
    }

    /// Sets a picture that fills its box.
    pub fn set_background_image(&mut self, image: impl Into<Option<BackgroundImage>>) {
        let image = image.into();
        self.edit_styling(image.is_some(), |own| own.background_image = image);
    }

    /// How long its look takes to follow a change of state.
    pub fn state_duration(&self) -> Option<Duration> {
        self.own_styling()?.state_duration
    }

    /// Has its look and those of its parts blend over this long, up to a minute, when their states change. A state's own
    /// duration holds on the way into that.
    pub fn set_state_duration(&mut self, duration: impl Into<Option<Duration>>) {
        let duration = duration.into().map(|duration| duration.min(Look::LONGEST_BLEND));
        self.edit_styling(duration.is_some(), |own| own.state_duration = duration);
    }

    /// Whether it is shown in the states of the control around it, if that is set.
    pub fn follows_control(&self) -> Option<bool> {
        self.own_styling()?.follows_control
    }

    /// Sets whether a node that takes no input is shown in the states of the nearest ancestor that does. With `None` it is
    /// if that is a button of any sort, or a list's row.
    pub fn set_follows_control(&mut self, follows: impl Into<Option<bool>>) {
        let follows = follows.into();
        self.edit_styling(follows.is_some(), |own| own.follows_control = follows);
    }
}

impl Node {
    pub(in crate::ui) fn layers(&self) -> &[Style] {
        self.styling.as_ref().map_or(&[], |styling| &styling.layers)
    }

    /// Whether its look takes more than its plain keys to work out.
    pub(in crate::ui) fn has_rich_look(&self) -> bool {
        let is_rich = |own: &Own| {
            !(own.states.is_empty() && own.parts.is_empty())
                || own.background_image.is_some()
                || own.state_duration.is_some()
                || own.follows_control.is_some()
        };
        self.own_styling().is_some_and(is_rich)
            || self.layers().iter().any(|style| !(style.states().is_empty() && style.parts().is_empty()))
    }

    /// The keys that a state can change, as it has them. Those that are at their defaults are unset.
    pub(in crate::ui) fn plain_look(&self) -> Look {
        let (widgets, caption) = (self.own_look(), self.caption());
        Look {
            background: self.background.clone(),
            background_image: self.background_image().cloned(),
            border: self.extras.border.clone(),
            radius: self.radius(),
            box_shadows: Some(self.extras.box_shadows.clone())
                .filter(|own| **own != *self.default_box_shadow().as_slice()),
            opacity: Some(self.opacity).filter(|&opacity| opacity != 1.0),
            color: self.color().cloned(),
            underline: self.underline(),
            strike_through: self.strike_through(),
            outlines: caption.map(|text| text.outlines.clone()).filter(|rings| !rings.is_empty()),
            shadows: caption.map(|text| text.shadows.clone()).filter(|shadows| !shadows.is_empty()),
            tint: widgets.tint,
            source: widgets.source,
            offset: Some(self.offset()).filter(|&offset| offset != [Length::Units(0.0); 2]),
            scale: Some(self.scale()).filter(|&scale| scale != [1.0; 2]),
            rotation: Some(self.rotation()).filter(|&degrees| degrees != 0.0),
            cursor: self.cursor,
            state_duration: self.state_duration(),
        }
    }
}
