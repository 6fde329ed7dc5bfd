//! Tells whether a font's OpenType rules might reach across the space between two words.
//!
//! A *bridge* is a rule in which a space may stand with a glyph beside it. It has three sets of glyphs: those that it takes just before a
//! space, those just after, and those at its choosiest place. Each glyph has a bit for each set that it is in, as itself or as any glyph that
//! is substituted by it. Two words that were shaped apart are as they would be together unless some bridge has one in its first set, the other
//! in its second, and any word of the run in its third. Every lookup counts, whichever features are on.

use std::ops::{BitOrAssign, Range};

use foldhash::{HashMap, HashSet};
use ttf_parser::gdef::GlyphClass;
use ttf_parser::gpos::PositioningSubtable as Place;
use ttf_parser::gsub::{SingleSubstitution, SubstitutionSubtable as Swap};
use ttf_parser::opentype_layout::{ChainedContextLookup, ClassDefinition, ContextLookup, Coverage};
use ttf_parser::{Face, GlyphId, Tag};

use super::rules::{Subtable, is_shaped_by_lookups, second_is_adjusted};
use crate::work::Work;

/// A font that takes more steps than this to read has its text shaped whole.
const MOST_STEPS: usize = 2_000_000;

/// The bridges that have some glyphs in each of their sets. Past the 64th, bridges share bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Reach {
    onwards: u64,
    backwards: u64,
    pub allows: u64,
}

impl Reach {
    /// The bridges that could run from this word to the next.
    pub fn spanned(self, next: Self) -> u64 {
        self.onwards & next.backwards
    }

    /// That of several words together, of which only the first and the last have other neighbours.
    pub fn with_ends(self, first: Self, last: Self) -> Self {
        Self { onwards: last.onwards, backwards: first.backwards, ..self }
    }
}

impl BitOrAssign for Reach {
    fn bitor_assign(&mut self, other: Self) {
        self.onwards |= other.onwards;
        self.backwards |= other.backwards;
        self.allows |= other.allows;
    }
}

#[derive(Default)]
pub(super) struct Bridges {
    by_glyph: HashMap<u16, Reach>,
    /// The sets that have every glyph.
    of_all: Reach,
    /// The dotted circle, and all that it may become. Whether rustybuzz gives one to a broken syllable depends on how many syllables back
    /// the last such was.
    circles: Vec<GlyphId>,
}

impl Bridges {
    /// There are none if words cannot be shaped apart at all.
    pub fn of(face: &Face<'_>) -> Option<Self> {
        let space = face.glyph_index(' ')?;
        let is_random = face.tables().gsub.is_some_and(|own| own.features.into_iter().any(|own| own.tag == RANDOM));
        if is_random || !is_shaped_by_lookups(face) {
            return None;
        }
        let mut survey = Survey { face, spaces: Vec::new(), bridges: Self::default(), count: 0, steps: 0 };
        let outcome = survey.run(space);
        Work::Text.spend(survey.steps, 30);
        outcome.map(|()| survey.bridges)
    }

    /// The reach of a word with these glyphs, unless it depends on all of its run. Rules may see through one that is all marks.
    pub fn reach(&self, face: &Face<'_>, mut glyphs: impl Iterator<Item = u16> + Clone) -> Option<Reach> {
        if glyphs.clone().any(|id| self.circles.contains(&GlyphId(id))) {
            return None;
        }
        let mut reach = self.of_all;
        glyphs.clone().filter_map(|id| self.by_glyph.get(&id)).for_each(|&own| reach |= own);
        let is_unseen = glyphs.all(|id| class_of(face, GlyphId(id)) == Some(GlyphClass::Mark));
        Some(if is_unseen { Reach { onwards: u64::MAX, backwards: u64::MAX, ..reach } } else { reach })
    }
}

/// This feature's choices depend on all that came before.
const RANDOM: Tag = Tag::from_bytes(b"rand");

fn class_of(face: &Face<'_>, glyph: GlyphId) -> Option<GlyphClass> {
    face.tables().gdef?.glyph_class(glyph)
}

/// What a rule takes at one place.
#[derive(Clone, Copy)]
enum Glyphs<'a> {
    One(GlyphId),
    Listed(Coverage<'a>),
    /// Those of a class that are also listed, if there is a list.
    Class(ClassDefinition<'a>, u16, Option<Coverage<'a>>),
}

impl Glyphs<'_> {
    fn has(self, glyph: GlyphId) -> bool {
        match self {
            Self::One(own) => own == glyph,
            Self::Listed(list) => list.contains(glyph),
            Self::Class(classes, own, list) => {
                classes.get(glyph) == own && list.is_none_or(|list| list.contains(glyph))
            }
        }
    }
}

/// Each glyph of a list, with its index there.
fn listed(coverage: Coverage<'_>) -> impl Iterator<Item = (GlyphId, u16)> {
    let (glyphs, ranges) = match coverage {
        Coverage::Format1 { glyphs } => (Some(glyphs), None),
        Coverage::Format2 { records } => (None, Some(records)),
    };
    let ranges =
        ranges.into_iter().flatten().flat_map(|own| (own.start.0..=own.end.0).map(GlyphId).zip(own.value..=u16::MAX));
    glyphs.into_iter().flatten().zip(0..=u16::MAX).chain(ranges)
}

/// The reading of one font. Its methods give none once it is given up.
struct Survey<'f, 'a> {
    face: &'f Face<'a>,
    /// The space, and all that it may become.
    spaces: Vec<GlyphId>,
    bridges: Bridges,
    count: u32,
    steps: usize,
}

impl<'a> Survey<'_, 'a> {
    fn step(&mut self, count: usize) -> Option<()> {
        self.steps += count;
        (self.steps <= MOST_STEPS).then_some(())
    }

    fn run(&mut self, space: GlyphId) -> Option<()> {
        let mut subtables = Vec::new();
        for (table, layout) in [self.face.tables().gsub, self.face.tables().gpos].into_iter().enumerate() {
            for lookup in layout.into_iter().flat_map(|own| own.lookups) {
                self.step(50 * usize::from(lookup.subtables.len()))?;
                let own = (0..lookup.subtables.len()).filter_map(|place| Subtable::of(&lookup, table, place));
                subtables.extend(own.map(|own| (own, lookup.flags)));
            }
        }
        let (mut swaps, mut deleted) = (Vec::new(), Vec::new());
        // A space that is part of a ligature is no place to cut, so what it then becomes does not count as one.
        for takes_ligatures in [false, true] {
            for (subtable, _) in &subtables {
                if let Subtable::Substitution(own) = subtable
                    && matches!(own, Swap::Ligature(_)) == takes_ligatures
                {
                    self.note_swaps(own, &mut swaps, &mut deleted)?;
                }
            }
            swaps.sort_unstable();
            swaps.dedup();
            if !takes_ligatures {
                self.spaces = self.descendants(&swaps, space)?;
            }
        }
        if self.spaces.iter().any(|&own| class_of(self.face, own).is_some_and(|class| class != GlyphClass::Base)) {
            return None;
        }
        for (subtable, flags) in &subtables {
            // Such a lookup sees through a space, and the other through a letter beside one.
            if flags.ignore_base_glyphs() {
                return None;
            }
            self.read(subtable, flags.ignore_ligatures())?;
        }
        for (glyph, reach) in self.bridges.by_glyph.clone() {
            for heir in self.descendants(&swaps, GlyphId(glyph))? {
                *self.bridges.by_glyph.entry(heir.0).or_default() |= reach;
            }
        }
        if let Some(circle) = self.face.glyph_index('\u{25cc}') {
            self.bridges.circles = self.descendants(&swaps, circle)?;
        }
        // A glyph that is deleted leaves no trace of what it has been part of.
        deleted.iter().filter_map(|own| self.bridges.by_glyph.get(&own.0)).for_each(|&own| self.bridges.of_all |= own);
        let all = self.bridges.of_all;
        (all.spanned(all) & all.allows == 0).then_some(())
    }

    /// Notes each glyph that a subtable may replace, with each that it puts in.
    fn note_swaps(&mut self, own: &Swap<'a>, swaps: &mut Vec<[GlyphId; 2]>, deleted: &mut Vec<GlyphId>) -> Option<()> {
        if matches!(own, Swap::Context(_) | Swap::ChainContext(_)) {
            return Some(());
        }
        for (glyph, index) in listed(own.coverage()) {
            let before = swaps.len();
            let from = |heir| [glyph, heir];
            match own {
                Swap::Single(SingleSubstitution::Format1 { delta, .. }) => {
                    swaps.push(from(GlyphId(glyph.0.wrapping_add_signed(*delta))));
                }
                Swap::Single(SingleSubstitution::Format2 { substitutes, .. }) => {
                    swaps.extend(substitutes.get(index).map(from))
                }
                Swap::ReverseChainSingle(own) => swaps.extend(own.substitutes.get(index).map(from)),
                Swap::Alternate(own) => {
                    swaps.extend(own.alternate_sets.get(index).into_iter().flat_map(|set| set.alternates).map(from));
                }
                Swap::Multiple(own) => {
                    swaps.extend(own.sequences.get(index).into_iter().flat_map(|set| set.substitutes).map(from));
                    deleted.extend((swaps.len() == before).then_some(glyph));
                }
                Swap::Ligature(own) => {
                    for ligature in own.ligature_sets.get(index).into_iter().flatten() {
                        self.step(ligature.components.len().into())?;
                        swaps.extend(ligature.components.into_iter().chain([glyph]).map(|part| [part, ligature.glyph]));
                    }
                }
                Swap::Context(_) | Swap::ChainContext(_) => {}
            }
            self.step(1 + swaps.len() - before)?;
        }
        Some(())
    }

    /// A glyph, and all that it may become by the sorted `swaps`.
    fn descendants(&mut self, swaps: &[[GlyphId; 2]], glyph: GlyphId) -> Option<Vec<GlyphId>> {
        let (mut found, mut seen, mut done) = (vec![glyph], HashSet::from_iter([glyph.0]), 0);
        while let Some(&next) = found.get(done) {
            let own = &swaps[swaps.partition_point(|swap| swap[0] < next)..];
            let own = &own[..own.partition_point(|swap| swap[0] == next)];
            self.step(2 + own.len())?;
            found.extend(own.iter().map(|swap| swap[1]).filter(|heir| seen.insert(heir.0)));
            done += 1;
        }
        Some(found)
    }

    /// Adds the bridges of each rule in a subtable. One that `skips` letters may have any glyph beside its space.
    fn read(&mut self, subtable: &Subtable<'a>, skips: bool) -> Option<()> {
        let mut rule = Vec::new();
        let mut add = |survey: &mut Self, [before, input, after]: [&mut dyn Iterator<Item = Glyphs<'a>>; 3]| {
            rule.clear();
            rule.extend(before);
            rule.reverse();
            let start = rule.len();
            rule.extend(input);
            let input = start..rule.len();
            rule.extend(after);
            survey.add_rule(&rule, input, skips)
        };
        let (first, none) = (subtable.coverage(), std::iter::empty);
        let (one, id) = (Glyphs::One, |id| Glyphs::One(GlyphId(id)));
        // ttf-parser does not export the type of these lists.
        macro_rules! lists {
            ($list:expr) => {
                (0..$list.len()).filter_map(|index| $list.get(index)).map(Glyphs::Listed)
            };
        }
        let class = |classes| move |own| Glyphs::Class(classes, own, None);
        let led = |lead| std::iter::once(lead);
        match subtable {
            Subtable::Substitution(Swap::Ligature(own)) => {
                for (glyph, index) in listed(first) {
                    for ligature in own.ligature_sets.get(index).into_iter().flatten() {
                        let mut input = led(one(glyph)).chain(ligature.components.into_iter().map(one));
                        add(self, [&mut none(), &mut input, &mut none()])?;
                    }
                }
            }
            Subtable::Substitution(Swap::ReverseChainSingle(own)) => {
                let (mut before, mut after) = (lists!(own.backtrack_coverages), lists!(own.lookahead_coverages));
                add(self, [&mut before, &mut led(Glyphs::Listed(first)), &mut after])?;
            }
            Subtable::Substitution(Swap::Context(own)) | Subtable::Positioning(Place::Context(own)) => match *own {
                ContextLookup::Format1 { sets, .. } => {
                    for (glyph, index) in listed(first) {
                        self.step(1)?;
                        for own in sets.get(index).into_iter().flatten() {
                            add(
                                self,
                                [&mut none(), &mut led(one(glyph)).chain(own.input.into_iter().map(id)), &mut none()],
                            )?;
                        }
                    }
                }
                ContextLookup::Format2 { classes, sets, .. } => {
                    for index in 0..sets.len() {
                        let lead = Glyphs::Class(classes, index, Some(first));
                        self.step(1)?;
                        for own in sets.get(index).into_iter().flatten() {
                            let mut input = led(lead).chain(own.input.into_iter().map(class(classes)));
                            add(self, [&mut none(), &mut input, &mut none()])?;
                        }
                    }
                }
                ContextLookup::Format3 { coverages, .. } => {
                    add(self, [&mut none(), &mut led(Glyphs::Listed(first)).chain(lists!(coverages)), &mut none()])?;
                }
            },
            Subtable::Substitution(Swap::ChainContext(own)) | Subtable::Positioning(Place::ChainContext(own)) => {
                match *own {
                    ChainedContextLookup::Format1 { sets, .. } => {
                        for (glyph, index) in listed(first) {
                            self.step(1)?;
                            for own in sets.get(index).into_iter().flatten() {
                                let [mut before, input, mut after] =
                                    [own.backtrack, own.input, own.lookahead].map(|ids| ids.into_iter().map(id));
                                add(self, [&mut before, &mut led(one(glyph)).chain(input), &mut after])?;
                            }
                        }
                    }
                    ChainedContextLookup::Format2 {
                        backtrack_classes, input_classes, lookahead_classes, sets, ..
                    } => {
                        for index in 0..sets.len() {
                            let lead = Glyphs::Class(input_classes, index, Some(first));
                            self.step(1)?;
                            for own in sets.get(index).into_iter().flatten() {
                                let parts = [
                                    (own.backtrack, backtrack_classes),
                                    (own.input, input_classes),
                                    (own.lookahead, lookahead_classes),
                                ];
                                let [mut before, input, mut after] =
                                    parts.map(|(ids, classes)| ids.into_iter().map(class(classes)));
                                add(self, [&mut before, &mut led(lead).chain(input), &mut after])?;
                            }
                        }
                    }
                    ChainedContextLookup::Format3 {
                        backtrack_coverages, input_coverages, lookahead_coverages, ..
                    } => {
                        let (mut before, input, mut after) =
                            (lists!(backtrack_coverages), lists!(input_coverages), lists!(lookahead_coverages));
                        add(self, [&mut before, &mut led(Glyphs::Listed(first)).chain(input), &mut after])?;
                    }
                }
            }
            // Kerning that moves only its first glyph is the same wherever the text is cut.
            Subtable::Positioning(Place::Pair(own)) => {
                let mut bit = None;
                for (glyph, index) in listed(first) {
                    self.step(2 * self.spaces.len())?;
                    if self.spaces.iter().any(|&space| second_is_adjusted(own, (glyph, index), space) == Some(true)) {
                        let bit = *bit.get_or_insert_with(|| self.next_bit());
                        self.mark(Some(one(glyph)).filter(|_| !skips), Reach { onwards: bit, ..Reach::default() })?;
                        self.mark(None, Reach { onwards: 0, backwards: bit, allows: bit })?;
                    }
                }
            }
            Subtable::Positioning(Place::Cursive(_)) if self.spaces.iter().any(|&own| first.contains(own)) => {
                return None;
            }
            _ => {}
        }
        Some(())
    }

    /// A space in a rule's `input` may be changed or used up, which any glyph on its other side could feel. One in its context is only read.
    fn add_rule(&mut self, rule: &[Glyphs<'a>], input: Range<usize>, skips: bool) -> Option<()> {
        self.step(rule.len() * self.spaces.len())?;
        let takes_space = Vec::from_iter(rule.iter().map(|place| self.spaces.iter().any(|&own| place.has(own))));
        let mut bit = None;
        for place in (0..rule.len()).filter(|&place| takes_space[place]) {
            let sides = [rule.get(place.wrapping_sub(1)).copied(), rule.get(place + 1).copied()];
            if sides.iter().flatten().count() >= if input.contains(&place) { 1 } else { 2 } {
                let (bit, [before, after]) = (*bit.get_or_insert_with(|| self.next_bit()), sides);
                self.mark(before.filter(|_| !skips), Reach { onwards: bit, ..Reach::default() })?;
                self.mark(after.filter(|_| !skips), Reach { backwards: bit, ..Reach::default() })?;
            }
        }
        let Some(bit) = bit else { return Some(()) };
        let others = rule.iter().zip(takes_space).filter(|&(_, takes_space)| !takes_space);
        let sized = others.map(|(&place, _)| Some((self.members(place)?.len(), place))).collect::<Option<Vec<_>>>()?;
        let choosiest = sized.into_iter().min_by_key(|&(size, _)| size).map(|(_, place)| place);
        self.mark(choosiest, Reach { allows: bit, ..Reach::default() })
    }

    fn next_bit(&mut self) -> u64 {
        self.count += 1;
        1 << (self.count % u64::BITS)
    }

    fn members(&mut self, set: Glyphs<'a>) -> Option<Vec<GlyphId>> {
        let mut found = match set {
            Glyphs::One(own) => vec![own],
            Glyphs::Listed(list) | Glyphs::Class(_, _, Some(list)) => {
                listed(list).take(MOST_STEPS + 1).map(|(glyph, _)| glyph).collect()
            }
            Glyphs::Class(..) => (0..self.face.number_of_glyphs()).map(GlyphId).collect(),
        };
        self.step(found.len())?;
        if let Glyphs::Class(..) = set {
            found.retain(|&glyph| set.has(glyph));
        }
        Some(found)
    }

    /// Gives bits to the glyphs of a set. One that is none, or has most of the font, is taken to have all.
    fn mark(&mut self, set: Option<Glyphs<'a>>, reach: Reach) -> Option<()> {
        let members = match set {
            Some(set) => {
                Some(self.members(set)?).filter(|own| own.len() <= usize::from(self.face.number_of_glyphs() / 2))
            }
            None => None,
        };
        match members {
            Some(members) => {
                members.iter().for_each(|glyph| *self.bridges.by_glyph.entry(glyph.0).or_default() |= reach)
            }
            None => self.bridges.of_all |= reach,
        }
        Some(())
    }
}
