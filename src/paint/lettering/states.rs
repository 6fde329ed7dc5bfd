//! Works out what has become of each letter of a text at one time.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use super::typeset::{Element, Letter, Typeset};
use super::{LetterPose, Lettering, Stray};
use crate::brush::Brush;
use crate::geometry::{Point, Rect, Transform};
use crate::image::{ImageSource, WeakArt};
use crate::paint::Span;
use crate::paint::restyle::restyled;
use crate::paint::{Painter, Text, TextCommand};
use crate::style::Shadow;
use crate::work::{BYTE, Work};

/// A span's own shadows, and its picture, which this keeps alive.
type SpanExtras = (Option<Arc<[Shadow]>>, Option<ImageSource>);

/// What a text's command needs beyond its block.
#[derive(Clone)]
pub(crate) struct Lettered {
    /// There is none if the block tells all.
    pub tableau: Option<Rc<Tableau>>,
    /// One for each span, or none at all.
    pub spans: Vec<SpanExtras>,
    /// While its letters move, how far their ink may get from where it rests, and how much it may be enlarged.
    pub stray: Stray,
}

/// The letters of a text at one time.
#[derive(Clone)]
pub(crate) struct Tableau {
    pub typeset: Rc<Typeset>,
    /// Whether only the typeset can tell where things are, even at rest.
    pub is_set_apart: bool,
    /// One for each letter, or none if all are at rest.
    pub states: Vec<LetterState>,
    /// Whether letters differ only in whether they are there, and in how far they are highlighted.
    pub is_still: bool,
    /// Of the poses and the opacities, and of the highlight's progress.
    pub digests: [u64; 2],
    /// There is none unless some letter is lit.
    pub highlight: Option<Brush>,
    /// For each span, or none at all.
    pub pictures: Vec<Option<WeakArt>>,
    pub picture_alpha: u8,
}

#[derive(Clone, PartialEq)]
pub(crate) struct LetterState {
    /// From where it rests in the block to where it is.
    pub pose: Option<Transform>,
    /// One with none is not there at all.
    pub opacity: u8,
    pub color: Option<Brush>,
    /// The share of its width that is highlighted.
    pub lit: f32,
}

impl LetterState {
    pub const REST: Self = Self { pose: None, opacity: 255, color: None, lit: 0.0 };
    const HIDDEN: Self = Self { pose: None, opacity: 0, color: None, lit: 0.0 };

    fn posed(LetterPose { offset, scale: [x, y], rotation, opacity, color }: LetterPose, letter: &Letter) -> Self {
        let opacity = (opacity * 255.0 + 0.5) as u8;
        if opacity == 0 || (x * y).abs() <= 1e-8 {
            return Self::HIDDEN;
        } else if (x, y, rotation) == (1.0, 1.0, 0.0) {
            return Self {
                pose: (offset != Point::ZERO).then(|| Transform::IDENTITY.at(offset)),
                opacity,
                color,
                lit: 0.0,
            };
        }
        let [across, down] = letter.frame().map(Point::ZERO);
        let centre = letter.body.map_or(Point::new(across as f32, down as f32), Rect::center);
        let own = Transform::rotation(rotation).after(Transform::scale(x.into(), y.into()));
        let pose = Transform::IDENTITY.at(centre + offset).after(own).at(Point::ZERO - centre);
        Self { pose: Some(pose), opacity, color, lit: 0.0 }
    }
}

impl Tableau {
    pub fn state(&self, letter: usize) -> &LetterState {
        self.states.get(letter).unwrap_or(&LetterState::REST)
    }

    /// Whether all but the states of their letters, and their highlights, are the same, given that their blocks are.
    pub fn is_set_like(&self, other: &Self) -> bool {
        (&self.typeset.path, &self.pictures, self.picture_alpha)
            == (&other.typeset.path, &other.pictures, other.picture_alpha)
    }

    pub fn bytes(&self) -> usize {
        self.typeset.bytes() + size_of_val(&*self.states)
    }

    /// Each element that is there, with the map from where it rests in the block.
    pub fn shown(&self) -> impl Iterator<Item = (&Element, Transform)> {
        let all = self.typeset.elements.iter().map(|element| (element, self.state(element.letter)));
        all.filter(|(_, state)| state.opacity > 0).map(|(own, state)| (own, state.pose.unwrap_or(Transform::IDENTITY)))
    }
}

impl Lettered {
    /// Bounds on where its ink, grown by `reach`, is and will be. `straight` is that of its block.
    pub fn extent(&self, straight: Option<Rect>, reach: f32) -> Option<Rect> {
        let (Stray { offset, scale }, tableau) = (self.stray, self.tableau.as_ref());
        let later = tableau.map_or(straight, |own| own.typeset.ink)?.inset(-(offset + reach + scale * reach));
        let now = tableau.filter(|own| !own.is_still).into_iter().flat_map(|own| own.shown());
        Some(
            now.filter_map(|(own, pose)| Some(Rect::from_edges(pose.map_bounds(own.bounds()?.inset(-reach)))))
                .fold(later, Rect::union),
        )
    }

    pub fn fade(&mut self, opacity: f32, faded: impl Fn(&Shadow) -> Shadow) {
        for shadows in self.spans.iter_mut().flat_map(|(shadows, _)| shadows) {
            *shadows = shadows.iter().map(&faded).collect();
        }
        let Some(Tableau { states, highlight, picture_alpha, .. }) = self.tableau.as_mut().map(Rc::make_mut) else {
            return;
        };
        for color in states.iter_mut().flat_map(|state| &mut state.color).chain(highlight) {
            *color = color.faded(opacity);
        }
        *picture_alpha = (f32::from(*picture_alpha) * opacity + 0.5) as u8;
    }
}

impl Lettering {
    /// Adds to the command for a text what its lettering makes of it now.
    pub(super) fn add_to(&self, text: &Text, command: &mut TextCommand, painter: &mut Painter<'_>) {
        let lines = &command.block.lines;
        let mut picture = |span: &Span| Some(restyled(span.source()?, &painter.view, painter.fonts));
        let mut spans = Vec::from_iter(text.span_ends().map(|(_, span)| (span.shadows.clone(), picture(span))));
        if spans.iter().all(|(shadows, picture)| shadows.is_none() && picture.is_none()) {
            spans = Vec::new();
        }
        let has_pictures = spans.iter().any(|(_, picture)| picture.is_some());
        let is_set_apart = has_pictures || self.path.is_some() || lines.is_vertical || !lines.readings.is_empty();
        let has_states = self.visible_ratio < 1.0 || self.highlight.is_some() || self.letters.is_some();
        let (mut tableau, mut stray) = (None, Stray::default());
        if has_states || is_set_apart {
            let typeset = self.typeset(&command.block);
            let is_afforded = has_states && Work::Text.spend(typeset.letters.len(), BYTE * size_of::<LetterState>());
            let mut states = vec![LetterState::REST; if is_afforded { typeset.letters.len() } else { 0 }];
            stray = self.pose(&typeset, &mut states, command, painter).unwrap_or(stray);
            self.reveal(&typeset, &mut states);
            if states.iter().all(|state| *state == LetterState::REST) {
                states = Vec::new();
            }
            let highlight = self.highlight.as_ref().filter(|_| states.iter().any(|state| state.lit > 0.0));
            tableau = (is_set_apart || !states.is_empty()).then(|| {
                Rc::new(Tableau {
                    is_still: states
                        .iter()
                        .all(|own| own.pose.is_none() && own.color.is_none() && own.opacity % 255 == 0),
                    digests: digests(&states),
                    highlight: highlight.map(|own| painter.theme().resolve(own.color.clone())),
                    pictures: if has_pictures { variants(&spans, &typeset, painter.scale) } else { Vec::new() },
                    picture_alpha: 255,
                    typeset,
                    is_set_apart,
                    states,
                })
            });
        }
        command.lettered = (tableau.is_some() || !spans.is_empty() || stray != Stray::default())
            .then(|| Box::new(Lettered { tableau, spans, stray }));
    }

    /// Hides the letters that are not yet shown, and lights those that the highlight has reached.
    fn reveal(&self, typeset: &Typeset, states: &mut [LetterState]) {
        // A ratio such as 0.7 is a little less than it reads.
        let shown = (f64::from(self.visible_ratio) * f64::from(typeset.graphemes) * (1.0 + 1e-6)) as u32;
        let ratio = self.highlight.as_ref().map(|own| own.ratio).filter(|&ratio| ratio > 0.0);
        let reached = ratio.map_or(-1.0, |ratio| f64::from(ratio) * (typeset.advance + 1e-9));
        for (state, letter) in states.iter_mut().zip(&typeset.letters).filter(|(state, _)| state.opacity > 0) {
            state.lit = match (reached - letter.after) / f64::from(letter.cluster.width.max(0.0)) {
                share if share > 0.999 => 1.0,
                share if share > 0.001 => share as f32,
                _ => 0.0,
            };
            if letter.due > shown && self.visible_ratio < 1.0 {
                *state = LetterState::HIDDEN;
            }
        }
    }

    /// Gives each letter its pose. While they still move, it has the widget painted again, and tells how far they may get.
    fn pose(
        &self,
        typeset: &Typeset,
        states: &mut [LetterState],
        command: &TextCommand,
        painter: &mut Painter<'_>,
    ) -> Option<Stray> {
        let letters = self.letters.as_ref()?;
        let since = self.since.get().unwrap_or(painter.now);
        self.since.set(Some(since));
        let (time, theme) = (painter.now.saturating_sub(since), painter.theme());
        let em = typeset.letters.iter().map(|letter| letter.em).fold(0.0, f32::max);
        for (state, letter) in states.iter_mut().zip(&typeset.letters).take_while(|_| Work::Text.spend(1, 500)) {
            let fill = &command.paints[letter.span].fill;
            let mut pose = letters.pose(letter.index, time, fill, em, theme);
            pose.color = pose.color.map(|color| theme.resolve(color)).filter(|color| color != fill);
            *state = LetterState::posed(pose, letter);
        }
        let moves = !states.is_empty() && letters.length(typeset.graphemes).is_none_or(|length| time < length);
        if moves {
            painter.time();
            painter.list.has_moving_letters = true;
        }
        let sizes =
            typeset.letters.iter().filter_map(|letter| letter.body.map(|body| body.width.max(body.height) + letter.em));
        let Stray { offset, scale } = moves.then(|| letters.stray(em))?;
        Some(Stray { offset: offset + scale * sizes.fold(0.0, f32::max), scale })
    }
}

fn digests(states: &[LetterState]) -> [u64; 2] {
    let [mut places, mut light] = [(); 2].map(|()| foldhash::fast::FixedState::default().build_hasher());
    for (index, LetterState { pose, opacity, lit, .. }) in states.iter().enumerate() {
        if pose.is_some() || *opacity < 255 {
            (index, pose, opacity).hash(&mut places);
        }
        lit.to_bits().hash(&mut light);
    }
    [places.finish(), light.finish()]
}

/// For each span, the variant of its picture that suits `scale` pixels to the unit.
fn variants<T>(spans: &[(T, Option<ImageSource>)], typeset: &Typeset, scale: f32) -> Vec<Option<WeakArt>> {
    let mut variants = vec![None; spans.len()];
    for &Letter { span, em, .. } in &typeset.letters {
        variants[span] = spans[span].1.as_ref().map(|own| own.variant((scale * em / own.size().height).into()).into());
    }
    variants
}
