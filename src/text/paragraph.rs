//! Shapes text once, for lines of any width to be cut from.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use unicode_bidi::Level;
use unicode_script::Script;

use super::characters::is_blank;
use super::fallback::{Picker, Region, Whole};
use super::font::{Metrics, ShapedGlyph};
use super::itemize::{Item, itemize, script_of};
use super::passage::Passages;
use super::reuse::Unedited;
use super::ruby::Ruby;
use super::shaper::Plan;
use super::vertical::Orientation;
use super::wrap::{Ending, Unit};
use super::{Font, Fonts, TextStyle};
use crate::geometry::Point;
use crate::work::{self, Work};

/// Text as runs of glyphs, before it is broken into lines.
pub(crate) struct Shaped {
    pub(super) text: Rc<str>,
    /// The same as it is shaped and broken, [without what pictures stand for](with_objects).
    pub(super) analysed: Rc<str>,
    /// The style of the whole, and then that of each stretch. It is empty if there is no font at all, or work ran out.
    pub(super) settings: Vec<Setting>,
    pub(super) paragraphs: Vec<Paragraph>,
    pub(super) natural_width: f64,
    /// Whether every line is as tall as an empty one, unless its ink would run into the line before.
    pub even_lines: bool,
    pub(super) is_vertical: bool,
    /// Whether any stretch has a reading.
    pub(super) has_ruby: bool,
    /// That of the whole text, if any font was picked by it.
    pub(super) region: Option<Region>,
}

/// A part of a text that has a style of its own.
#[derive(Clone, PartialEq)]
pub(crate) struct Stretch {
    pub end: usize,
    pub style: TextStyle,
    pub inset: Option<Inset>,
}

/// What is set with a stretch of text, or in its place.
#[derive(Clone, PartialEq)]
pub(crate) enum Inset {
    Ruby(Arc<str>),
    /// A picture that is one em high, and this many wide.
    Picture(f32),
}

/// A style, with its fonts found.
pub(super) struct Setting {
    /// Where its stretch of the text ends.
    pub end: usize,
    pub style: TextStyle,
    pub ruby: Option<Box<Ruby>>,
    /// The width in ems of the picture that stands for its text.
    pub picture: Option<f32>,
    pub primary: Rc<Font>,
    marks_font: Rc<Font>,
    space_font: Rc<Font>,
    /// The hyphen, the ellipsis and the space, each shaped when it is first needed.
    marks: [OnceCell<Box<Run>>; 3],
}

/// The text between two hard line breaks.
pub(super) struct Paragraph {
    pub range: Range<usize>,
    pub level: Level,
    pub runs: Vec<Run>,
    pub width: f64,
    /// Worked out when the paragraph first fails to fit.
    pub units: OnceCell<Box<[Unit]>>,
    pub passages: Passages,
}

pub(super) struct Run {
    pub item: Item,
    plan: Plan,
    /// What is added after each cluster.
    pub spacing: f32,
    /// In the order that they are read.
    pub glyphs: Vec<ShapedGlyph>,
}

impl Shaped {
    /// What lies past the last of `stretches` has the style `base`.
    pub fn new(text: Rc<str>, base: &TextStyle, stretches: &[Stretch], is_vertical: bool, fonts: &mut Fonts) -> Self {
        Self::after(None, text, base, stretches, is_vertical, fonts)
    }

    /// The same, with what it can take from `last`: another text in the same style, direction and fonts.
    pub fn after(
        last: Option<Self>,
        text: Rc<str>,
        base: &TextStyle,
        stretches: &[Stretch],
        is_vertical: bool,
        fonts: &mut Fonts,
    ) -> Self {
        let (settings, paragraphs, even_lines, has_ruby, region) = Default::default();
        let analysed = with_objects(&text, stretches);
        let mut shaped = Self {
            text,
            analysed,
            settings,
            paragraphs,
            natural_width: 0.0,
            even_lines,
            is_vertical,
            has_ruby,
            region,
        };
        let text = shaped.analysed.clone();
        let whole = Whole::new(&text);
        let mut pickers = smallvec::SmallVec::<[_; 1]>::new();
        shaped.settings.reserve_exact(1 + stretches.len());
        shaped.paragraphs.reserve_exact(1);
        let own_styles = stretches.iter().map(|Stretch { end, style, inset }| (*end, style, inset));
        for (end, style, inset) in std::iter::once((0, base, &None)).chain(own_styles) {
            let Some(picker) = Work::Text.spend(1, 1000).then(|| Picker::new(&whole, style, fonts)).flatten() else {
                return Self { settings: Vec::new(), ..shaped };
            };
            shaped.settings.push(Setting {
                end,
                style: style.clone(),
                ruby: None,
                picture: if let Some(Inset::Picture(width)) = inset { Some(*width) } else { None },
                primary: picker.primary.clone(),
                marks_font: picker.for_marks(fonts),
                space_font: picker.for_space(fonts),
                marks: Default::default(),
            });
            pickers.push(picker);
        }
        let last = last.filter(|last| last.settings.len() == 1 && stretches.is_empty());
        let mut unedited = last.and_then(|last| Unedited::new(last, &text, &whole));
        let start = unedited.as_mut().map_or(0, |own| own.take_first(&mut shaped.paragraphs));
        for range in hard_lines(&text, start) {
            if unedited.as_mut().is_some_and(|own| own.take_last(range.start, &mut shaped.paragraphs))
                || !Work::Text.spend(range.len() + 4, 330)
            {
                break;
            }
            let pick = |at, grapheme, script| {
                let style = shaped.style_at(at);
                let Setting { picture, primary, .. } = &shaped.settings[style];
                let font =
                    if picture.is_some() { primary.clone() } else { pickers[style].pick(fonts, grapheme, script) };
                let orientation = match is_vertical {
                    false => Orientation::Horizontal,
                    true if picture.is_some() => Orientation::Upright,
                    true => Orientation::in_column(&text, at, grapheme, &font),
                };
                (style, font, orientation)
            };
            let (level, mut items) = itemize(&text, range.clone(), base.direction().unwrap_or_default(), pick);
            items.dedup_by(|next, item| {
                let is_one_picture = next.style == item.style && shaped.settings[item.style].picture.is_some();
                item.range.end = if is_one_picture { next.range.end } else { item.range.end };
                is_one_picture
            });
            // An emoji font tries hundreds of ligatures on one character.
            let each = |item: &Item| if item.font.has_color() { 8000 } else { 0 };
            let items = items.into_iter().take_while(|item| Work::Text.spend(item.range.len() * each(item) + 1500, 1));
            let mut runs: Vec<_> = items.map(|item| Run::new(&text, &shaped.settings[item.style], item)).collect();
            shaped.add_readings(&mut runs, stretches, fonts);
            let width = shaped.width_of(&runs);
            let (units, passages) = Default::default();
            shaped.paragraphs.push(Paragraph { range, level, runs, width, units, passages });
        }
        // One that is carried over is still moved, measured and stacked.
        Work::Text.spend(shaped.paragraphs.len(), if unedited.is_some() { 150 } else { 0 });
        shaped.natural_width = shaped.paragraphs.iter().map(|paragraph| paragraph.width).fold(0.0, f64::max);
        shaped.region = whole.asked_region();
        if work::is_spent() {
            (shaped.settings, shaped.paragraphs) = Default::default();
        }
        shaped
    }

    /// Lets go of all that it has worked out about its lines.
    pub fn forget_lines(&mut self) {
        for paragraph in &mut self.paragraphs {
            (paragraph.units, paragraph.passages) = Default::default();
        }
    }

    /// Whether it is of this very string.
    pub fn is_of(&self, text: &Rc<str>) -> bool {
        Rc::ptr_eq(&self.text, text)
    }

    /// Whether an edit could leave any of it as it is.
    pub fn has_several_paragraphs(&self) -> bool {
        self.paragraphs.len() > 1
    }

    /// Shapes the reading of each stretch that starts among these runs.
    fn add_readings(&mut self, runs: &mut [Run], stretches: &[Stretch], fonts: &mut Fonts) {
        for base in runs.chunk_by_mut(|a, b| a.item.style == b.item.style) {
            let index = base[0].item.style;
            if let Some(Stretch { style, inset: Some(Inset::Ruby(reading)), .. }) = stretches.get(index.wrapping_sub(1))
                && self.settings[index].ruby.is_none()
            {
                let width = self.width_of(base);
                let ruby = Ruby::new(reading, (self, base, width), style, fonts);
                (self.settings[index].ruby, self.has_ruby) = (Some(Box::new(ruby)), true);
            }
        }
    }

    /// Whether a place lies inside a stretch that has a reading, where no line should break.
    pub(super) fn is_under_reading(&self, at: usize) -> bool {
        let style = || self.style_at(at);
        self.has_ruby && at > 0 && self.settings[style()].ruby.is_some() && self.style_at(at - 1) == style()
    }

    /// The index of the setting for a place in the text.
    pub(super) fn style_at(&self, at: usize) -> usize {
        self.settings.partition_point(|setting| setting.end <= at) % self.settings.len()
    }

    fn width_of(&self, runs: &[Run]) -> f64 {
        let (mut x, mut end) = (0.0, 0.0);
        for (run, (_, advance, spacing)) in
            runs.iter().flat_map(|run| run.clusters().map(move |cluster| (run, cluster)))
        {
            end = x + if run.item.is_tab { self.tab_width(x) } else { advance };
            x = end + spacing;
        }
        end
    }

    /// How far it is from `x` to the next tab stop. As in CSS they are eight spaces apart, and one is skipped if it is
    /// nearer than half a space.
    pub(super) fn tab_width(&self, x: f64) -> f64 {
        let space = self.width_of(std::slice::from_ref(self.mark(0, Ending::Plain)));
        if space > 0.0 { (((x + space / 2.0) / (8.0 * space)).floor() + 1.0) * 8.0 * space - x } else { 0.0 }
    }

    /// What ends a line in the style with this index. For a plain ending, that is a space.
    pub(super) fn mark(&self, style: usize, ending: Ending) -> &Run {
        let setting = &self.settings[style];
        setting.marks[ending as usize].get_or_init(|| {
            let (text, font) = match ending {
                Ending::Plain => (" ", &setting.space_font),
                Ending::Hyphen => ("-", &setting.marks_font),
                Ending::Ellipsis => (if setting.marks_font.has('…') { "…" } else { "..." }, &setting.marks_font),
            };
            if ending != Ending::Plain && !text.chars().all(|character| font.has(character)) {
                font.warn("has no hyphen or no ellipsis to end a line with; load a font that has both");
            }
            let item = Item {
                range: 0..text.len(),
                level: Level::ltr(),
                script: Script::Common,
                style,
                font: font.clone(),
                orientation: if self.is_vertical { Orientation::Turned } else { Orientation::Horizontal },
                is_tab: false,
            };
            Box::new(Run::of_text(text, &setting.style, item))
        })
    }

    /// The width of what ends a line whose text ends at `end`.
    pub(super) fn mark_width(&self, end: usize, ending: Ending) -> f64 {
        self.width_of(std::slice::from_ref(self.mark(self.style_at(end.saturating_sub(1)), ending)))
    }

    pub(super) fn line_metrics(&self, runs: &[Run]) -> Metrics {
        self.asked_metrics(if self.even_lines { &[] } else { runs })
    }

    /// A set line height is shared evenly around a style's first font. Otherwise a line is as tall as its fonts ask.
    pub(super) fn asked_metrics(&self, runs: &[Run]) -> Metrics {
        let of = |Setting { style, primary, .. }: &Setting, font: &Font| match style.line_height() {
            None => font.metrics(style.used_size()),
            Some(multiple) => {
                let (own, height) = (primary.metrics(style.used_size()), multiple * style.used_size());
                let above = own.above + (height - own.above - own.below) / 2.0;
                Metrics { above, below: height - above }
            }
        };
        let strut = of(&self.settings[0], &self.settings[0].primary);
        // A borrowed space must not move the baseline, as it would each time that a clock's colon blinks.
        let of_run = |Run { item, .. }: &Run| {
            let setting = &self.settings[item.style];
            of(setting, if self.text[item.range.clone()].chars().all(is_blank) { &setting.primary } else { &item.font })
        };
        let taller = |most: Metrics, own: Metrics| Metrics {
            above: most.above.max(own.above),
            below: most.below.max(own.below),
        };
        let all = std::iter::once(strut).chain(runs.iter().map(of_run));
        let fonts = match self.is_vertical {
            true => Metrics::centred(all.map(|own| own.above + own.below).fold(0.0, f32::max)),
            false => all.fold(strut, taller),
        };
        // Under a tight line height, the line before reaches into this one.
        let overhang =
            || (self.settings[0].primary.metrics(self.settings[0].style.used_size()).below - strut.below).max(0.0);
        // A reading, and a picture across a column, get their room whatever the line's height.
        let insets = runs.iter().map(|run| &self.settings[run.item.style]).filter_map(|setting| match setting {
            Setting { ruby: Some(ruby), .. } => Some(Metrics { above: ruby.top + overhang(), below: f32::MIN }),
            Setting { picture: Some(width), style, .. } if self.is_vertical => {
                Some(Metrics::centred(width * style.used_size()))
            }
            _ => None,
        });
        insets.fold(fonts, taller)
    }
}

impl Paragraph {
    /// The runs that have some of `text`.
    pub fn runs_in(&self, text: &Range<usize>) -> &[Run] {
        let runs = &self.runs[self.runs.partition_point(|run| run.item.range.end <= text.start)..];
        &runs[..if text.is_empty() { 0 } else { runs.partition_point(|run| run.item.range.start < text.end) }]
    }
}

impl Run {
    fn new(text: &str, setting: &Setting, item: Item) -> Self {
        let Some(width) = setting.picture else { return Self::of_text(text, &setting.style, item) };
        let advance = setting.style.used_size() * if item.orientation == Orientation::Upright { 1.0 } else { width };
        let glyph = ShapedGlyph { id: 0, cluster: 0, advance, offset: Point::ZERO, joined: false };
        Self { glyphs: vec![glyph], ..Self::unshaped(&setting.style, item) }
    }

    fn of_text(text: &str, style: &TextStyle, item: Item) -> Self {
        let run = Self::unshaped(style, item);
        Self { glyphs: run.shape(text, run.item.range.clone(), style.used_size()), ..run }
    }

    fn unshaped(style: &TextStyle, item: Item) -> Self {
        let spacing = style.letter_spacing().filter(|_| !is_joined(item.script) && !item.is_tab).unwrap_or(0.0);
        let vertical = item.orientation == Orientation::Upright;
        let plan = Plan {
            script: item.script,
            right_to_left: item.level.is_rtl() && !vertical,
            vertical,
            language: style.language().map(|tag| tag.replace('_', "-")),
            ligatures: spacing == 0.0,
            features: style.font_features().clone(),
        };
        Self { glyphs: Vec::new(), item, plan, spacing }
    }

    fn shape(&self, text: &str, range: Range<usize>, size: f32) -> Vec<ShapedGlyph> {
        let mut glyphs = self.item.font.shape(text, range, &self.plan, size);
        self.item.orientation.settle(&mut glyphs, &self.item.font, size);
        glyphs
    }

    /// Whether its glyphs lie on their side in the line, so as to stand upright in a column.
    pub fn is_upright(&self) -> bool {
        matches!(self.item.orientation, Orientation::Upright | Orientation::Across)
    }

    /// Where in the text the characters that one of its glyphs shows begin.
    pub fn start_of(&self, glyph: &ShapedGlyph) -> usize {
        self.item.range.start + glyph.cluster as usize
    }

    /// Where each cluster starts in the text, its advance, and the spacing after it.
    pub fn clusters(&self) -> impl Iterator<Item = (usize, f64, f64)> {
        self.glyphs.chunk_by(|a, b| a.cluster == b.cluster).map(|cluster| {
            let advance: f64 = cluster.iter().map(|glyph| f64::from(glyph.advance)).sum();
            (self.start_of(&cluster[0]), advance, if advance == 0.0 { 0.0 } else { self.spacing.into() })
        })
    }

    /// The glyphs for part of the run, shaped again if a cut parts a kerned or joined pair.
    pub fn glyphs_in(&self, shaped: &Shaped, range: Range<usize>) -> Cow<'_, [ShapedGlyph]> {
        let [from, to] =
            [range.start, range.end].map(|at| self.glyphs.partition_point(|glyph| self.start_of(glyph) < at));
        if [from, to].iter().any(|&cut| cut > 0 && self.glyphs.get(cut).is_some_and(|glyph| glyph.joined)) {
            let size = shaped.settings[self.item.style].style.used_size();
            let skipped = (range.start - self.item.range.start) as u32;
            let mut glyphs = self.shape(&shaped.analysed, range, size);
            glyphs.iter_mut().for_each(|glyph| glyph.cluster += skipped);
            glyphs.into()
        } else {
            self.glyphs[from..to].into()
        }
    }
}

/// The text with as many neutral bytes in place of those of each picture, which then has no say in direction, joining or breaks.
fn with_objects(text: &Rc<str>, stretches: &[Stretch]) -> Rc<str> {
    const OBJECT: &str = "\u{fffc}";
    let (mut replaced, mut start) = (None, 0);
    for Stretch { end, inset, .. } in stretches {
        let range = std::mem::replace(&mut start, *end)..*end;
        if let Some(Inset::Picture(_)) = inset {
            // Unicode's algorithms pass over a control character.
            let object = match range.len().checked_sub(OBJECT.len()) {
                Some(rest) => OBJECT.to_owned() + &"\u{1}".repeat(rest),
                None => "*".repeat(range.len()),
            };
            replaced.get_or_insert_with(|| text.to_string()).replace_range(range, &object);
        }
    }
    replaced.map_or_else(|| text.clone(), Rc::from)
}

/// Whether a cluster's letters join their neighbours. The tatweel belongs to no one script.
pub(crate) fn is_joined_text(cluster: &str) -> bool {
    script_of(cluster).is_some_and(is_joined) || cluster.starts_with('\u{640}')
}

/// Scripts whose letters would come apart under letter spacing.
fn is_joined(script: Script) -> bool {
    use Script::{
        Adlam, Arabic, Bengali, Devanagari, Gurmukhi, Hanifi_Rohingya, Mandaic, Mongolian, Nko, Phags_Pa, Syriac,
    };
    matches!(
        script,
        Adlam
            | Arabic
            | Bengali
            | Devanagari
            | Gurmukhi
            | Hanifi_Rohingya
            | Mandaic
            | Mongolian
            | Nko
            | Phags_Pa
            | Syriac
    )
}

/// The ranges between hard line breaks, from the one at `start` on. There is always one.
fn hard_lines(text: &str, start: usize) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(start);
    std::iter::from_fn(move || {
        let start = next?;
        let breaks = ['\n', '\r', '\x0b', '\x0c', '\x1c', '\x1d', '\x1e', '\u{85}', '\u{2028}', '\u{2029}'];
        let found = text[start..].match_indices(breaks).next().map(|(at, mark)| (start + at, mark.len()));
        next = found.map(|(at, length)| at + if text[at..].starts_with("\r\n") { 2 } else { length });
        Some(start..found.map_or(text.len(), |(at, _)| at))
    })
}
