//! Lays looks over each other, and blends from one outcome to the next.

use std::time::Duration;

use super::{Look, LookKeys, PartStyle, StateLooks, States};
use crate::brush::Brush;
use crate::palette::Palette;

/// The opacity of a disabled node, unless that state gives its own.
const DISABLED_OPACITY: f32 = 0.42;

/// What the layers so far give something that is in these states, and which states gave what.
pub(crate) struct Cascade {
    states: States,
    pub look: Look,
    /// The states of the look that gave the winning background or picture, and of all that gave one since a plain key did.
    background_from: States,
    backed: States,
    opacity_from: States,
}

impl Cascade {
    pub fn new(states: States, look: Look) -> Self {
        Self { states, look, background_from: States::NONE, backed: States::NONE, opacity_from: States::NONE }
    }

    /// Lays these keys of a look that holds in every state.
    pub fn lay(&mut self, plain: &Look, keys: LookKeys) {
        self.lay_for(States::NONE, plain, keys);
    }

    /// Lays the look of each state that it is in, the weakest first. Of several looks for the same states, the last wins.
    pub fn lay_states<'a>(&mut self, looks: impl Iterator<Item = &'a StateLooks> + Clone) {
        let (now, mut last) = (self.states, None);
        let apply = looks.flat_map(StateLooks::iter).filter(|&&(states, _)| now.contains(states));
        while let Some(next) = apply.clone().map(|&(states, _)| states).filter(|&states| Some(states) > last).min() {
            for (_, look) in apply.clone().filter(|&&(states, _)| states == next) {
                self.lay_for(next, look, look.keys());
            }
            last = Some(next);
        }
    }

    /// Lays the styles of a part that make up one layer: the plain keys of all, and then their states.
    pub fn lay_part<'a>(&mut self, styles: impl Iterator<Item = &'a PartStyle> + Clone) {
        styles.clone().for_each(|style| self.lay(&style.look, style.look.keys()));
        self.lay_states(styles.map(|style| &style.states));
    }

    fn lay_for(&mut self, states: States, look: &Look, keys: LookKeys) {
        self.look.copy(look, keys);
        let has_picture = self.look.background_image().is_some();
        // A colour under a picture shows at most through its gaps, so it does not take the place of the picture's state.
        let is_hidden = has_picture && states == States::NONE && !keys.has_any_of(LookKeys::BACKGROUND_IMAGE);
        if keys.has_any_of(LookKeys::BACKGROUND | LookKeys::BACKGROUND_IMAGE) && !is_hidden {
            self.background_from = states;
            self.backed = if states == States::NONE { states } else { self.backed | states };
        }
        if keys.has_any_of(LookKeys::OPACITY) {
            self.opacity_from = states;
        }
    }

    pub fn finish(self) -> Shown {
        let is_restyled = self.background_from.contains(Shown::strongest(self.states));
        let is_faded = self.states.contains(States::DISABLED) && !self.opacity_from.contains(States::DISABLED);
        Shown {
            look: self.look,
            accent: None,
            emphasis: if is_restyled { 0.0 } else { Shown::usual_emphasis(self.states) },
            fade: if is_faded { DISABLED_OPACITY } else { 1.0 },
            backed: self.backed,
        }
    }
}

/// How a node or a part is to be painted now.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shown {
    pub look: Look,
    /// The colour of a control's marks.
    pub accent: Option<Brush>,
    /// How strongly it is tinted for a hover or a press.
    pub emphasis: f32,
    /// What its opacity is multiplied by, unless an ancestor is disabled too.
    pub fade: f32,
    /// The states whose looks give it a background.
    pub backed: States,
}

impl Shown {
    fn strongest(states: States) -> States {
        if states.contains(States::PRESSED) { States::PRESSED } else { States::HOVERED }
    }

    pub fn usual_emphasis(states: States) -> f32 {
        match (states.contains(States::HOVERED), states.contains(States::PRESSED)) {
            (_, true) => 0.24,
            (true, false) => 0.11,
            (false, false) => 0.0,
        }
    }

    pub fn usual_fade(states: States) -> f32 {
        if states.contains(States::DISABLED) { DISABLED_OPACITY } else { 1.0 }
    }

    fn mix(&self, to: &Self, part: f32, palette: &Palette) -> Self {
        let accents = self.accent.as_ref().zip(to.accent.as_ref());
        Self {
            look: self.look.mix(&to.look, part, palette),
            accent: accents.map(|(from, to)| from.mix(to, part)).or(to.accent.clone()),
            emphasis: self.emphasis + (to.emphasis - self.emphasis) * part,
            fade: self.fade + (to.fade - self.fade) * part,
            backed: to.backed,
        }
    }
}

/// The way from what was shown when the states last changed. It is a function of the time, whatever frames were drawn.
#[derive(Clone, Debug)]
pub(crate) struct Blend {
    states: States,
    to: Shown,
    from: Option<(Shown, Duration)>,
}

impl Blend {
    pub fn at_rest(states: States, shown: Shown) -> Self {
        Self { states, to: shown, from: None }
    }

    /// Heads for `to`, and gives what is shown now. Only a change of the states starts a blend.
    pub fn follow(&mut self, states: States, to: Shown, now: Duration, palette: &Palette) -> Shown {
        if std::mem::replace(&mut self.states, states) != states {
            self.from = Some((self.at(now, palette), now)).filter(|(from, _)| *from != to);
        }
        self.to = to;
        self.at(now, palette)
    }

    /// Whether it was under way when it was last followed.
    pub fn is_moving(&self) -> bool {
        self.from.is_some()
    }

    fn at(&mut self, now: Duration, palette: &Palette) -> Shown {
        let length = self.to.look.state_duration.unwrap_or_default();
        self.from.take_if(|(_, since)| now.saturating_sub(*since) >= length);
        let Some((from, since)) = &self.from else { return self.to.clone() };
        let left = 1.0 - now.saturating_sub(*since).div_duration_f32(length);
        from.mix(&self.to, 1.0 - left * left, palette)
    }
}
