//! Tells whether a font's OpenType rules might do more to two neighbouring glyphs than kern them.
//!
//! It looks only at a rule's nearest context, and at every feature that might be on, so it errs towards saying yes.

use ttf_parser::gpos::{PairAdjustment, PositioningSubtable, ValueRecord};
use ttf_parser::gsub::SubstitutionSubtable;
use ttf_parser::opentype_layout::{ChainedContextLookup, ContextLookup, LanguageSystem, LayoutTable};
use ttf_parser::{Face, GlyphId, Tag};
use unicode_script::Script;

/// The features that rustybuzz turns on for text that runs left to right, in a script with no shaper of its own.
const USUAL: [&[u8; 4]; 23] = [
    b"rvrn", b"ltra", b"ltrm", b"rand", b"trak", b"Harf", b"HARF", b"Buzz", b"BUZZ", b"abvm", b"blwm", b"ccmp",
    b"locl", b"mark", b"mkmk", b"rlig", b"calt", b"clig", b"curs", b"dist", b"kern", b"liga", b"rclt",
];
/// What rustybuzz falls back on if a font lacks a text's script.
const ANY_SCRIPT: [&[u8; 4]; 4] = [b"latn", b"zzzz", b"DFLT", b"dflt"];

/// The lookups that may apply to text of one script, in `GSUB` and in `GPOS`.
pub(super) struct Rules([Vec<u16>; 2]);

/// The subtables whose rules start at some glyph: the table, the lookup, and the place in that.
pub(super) struct Starts(Vec<(usize, u16, u16)>);

/// Whether a rule takes some glyph just before its first, and just after. There is no answer where it has no context.
type Fit = [Option<bool>; 2];

pub(super) enum Subtable<'a> {
    Substitution(SubstitutionSubtable<'a>),
    Positioning(PositioningSubtable<'a>),
}

impl Rules {
    /// There are none for a script that has a shaper of its own, or if the font is shaped by Apple's tables.
    pub fn new(face: &Face<'_>, script: Script, has_language: bool, features: &[Tag]) -> Option<Self> {
        let script = match script {
            Script::Latin | Script::Common => b"latn",
            Script::Greek => b"grek",
            Script::Cyrillic => b"cyrl",
            _ => return None,
        };
        let (tables, script) = (face.tables(), Some(Tag::from_bytes(script)).filter(|_| !has_language));
        let lookups = |table: Option<LayoutTable<'_>>| table.map(|own| lookups(face, own, script, features));
        is_shaped_by_lookups(face)
            .then(|| Self([tables.gsub, tables.gpos].map(|table| lookups(table).unwrap_or_default())))
    }

    /// The subtables to ask about a glyph's neighbours, unless it is not left alone even without any.
    pub fn starting_at(&self, face: &Face<'_>, glyph: GlyphId) -> Option<Starts> {
        let class = face.tables().gdef.and_then(|gdef| gdef.glyph_class(glyph));
        let (mut starts, mut is_plain) =
            (Vec::new(), class.is_none_or(|own| own == ttf_parser::gdef::GlyphClass::Base));
        for (table, layout) in [face.tables().gsub, face.tables().gpos].into_iter().enumerate() {
            for (&index, lookup) in self.0[table].iter().filter_map(|index| Some((index, layout?.lookups.get(*index)?)))
            {
                for at in (0..lookup.subtables.len()).map(|place| (table, index, place)) {
                    if Subtable::of(&lookup, table, at.2).is_some_and(|own| own.coverage().contains(glyph)) {
                        is_plain &= !lookup.flags.ignore_base_glyphs();
                        starts.push(at);
                    }
                }
            }
        }
        let starts = Starts(starts);
        (is_plain && !starts.any(face, glyph, glyph, |fit| fit == [None; 2])).then_some(starts)
    }
}

impl Starts {
    /// Whether a rule might match at `glyph` when `next` follows it.
    pub fn may_match_before(&self, face: &Face<'_>, glyph: GlyphId, next: GlyphId) -> bool {
        self.any(face, glyph, next, |[_, after]| after == Some(true))
    }

    /// Whether one that asks nothing of what follows might match at `glyph` when it follows `previous`.
    pub fn may_match_after(&self, face: &Face<'_>, glyph: GlyphId, previous: GlyphId) -> bool {
        self.any(face, glyph, previous, |fit| fit == [Some(true), None])
    }

    fn any(&self, face: &Face<'_>, glyph: GlyphId, other: GlyphId, test: impl Fn(Fit) -> bool) -> bool {
        self.0.iter().any(|&(table, index, place)| {
            let lookup = [face.tables().gsub, face.tables().gpos][table].and_then(|own| own.lookups.get(index));
            let subtable = lookup.and_then(|lookup| Subtable::of(&lookup, table, place));
            subtable.and_then(|subtable| subtable.any(glyph, other, &test)) == Some(true)
        })
    }
}

/// Whether it has none of Apple's state machines, and no tracking.
pub(super) fn is_shaped_by_lookups(face: &Face<'_>) -> bool {
    let tables = face.tables();
    let mut kerning = tables.kern.into_iter().flat_map(|kern| kern.subtables);
    let has_apple_tables = tables.morx.is_some() || tables.kerx.is_some() || tables.trak.is_some();
    !has_apple_tables && kerning.all(|own| !own.has_state_machine && !own.has_cross_stream)
}

/// Those of one script's default language, or with none, of every script and language.
fn lookups(face: &Face<'_>, table: LayoutTable<'_>, script: Option<Tag>, asked: &[Tag]) -> Vec<u16> {
    let has_language = script.is_none();
    let is_read = |tag: Tag| script.is_none_or(|own| own == tag || ANY_SCRIPT.contains(&&tag.to_bytes()));
    let variation = table.variations.and_then(|own| Some((own, own.find_index(face.variation_coordinates())?)));
    let is_on = |tag: Tag| USUAL.contains(&&tag.to_bytes()) || asked.contains(&tag);
    let mut features = Vec::new();
    for script in table.scripts.into_iter().filter(|own| is_read(own.tag)) {
        let chosen = |own: &LanguageSystem<'_>| has_language || own.tag == Tag::from_bytes(b"dflt");
        for system in script.languages.into_iter().filter(chosen).chain(script.default_language) {
            let on = |&index: &u16| table.features.get(index).is_some_and(|feature| is_on(feature.tag));
            features.extend(system.feature_indices.into_iter().filter(on).chain(system.required_feature));
        }
        features.sort_unstable();
        features.dedup();
    }
    let varied = |index| variation.and_then(|(variations, at)| variations.find_substitute(index, at));
    let features = features.into_iter().filter_map(|index| varied(index).or(table.features.get(index)));
    let lookups: std::collections::BTreeSet<u16> = features.flat_map(|feature| feature.lookup_indices).collect();
    lookups.into_iter().collect()
}

impl<'a> Subtable<'a> {
    pub fn of(lookup: &ttf_parser::opentype_layout::Lookup<'a>, table: usize, place: u16) -> Option<Self> {
        match table {
            0 => lookup.subtables.get(place).map(Self::Substitution),
            _ => lookup.subtables.get(place).map(Self::Positioning),
        }
    }

    pub fn coverage(&self) -> ttf_parser::opentype_layout::Coverage<'a> {
        match self {
            Self::Substitution(own) => own.coverage(),
            Self::Positioning(own) => own.coverage(),
        }
    }

    /// Whether `test` holds for how any rule that starts at `glyph` fits `other`. It is none if there is no such rule.
    fn any(&self, glyph: GlyphId, other: GlyphId, test: &impl Fn(Fit) -> bool) -> Option<bool> {
        use {PositioningSubtable as Place, SubstitutionSubtable as Swap};

        let index = self.coverage().get(glyph)?;
        Some(match self {
            Self::Substitution(Swap::Ligature(own)) => {
                let mut ligatures = own.ligature_sets.get(index)?.into_iter();
                ligatures.any(|ligature| test([None, ligature.components.get(0).map(|next| next == other)]))
            }
            Self::Substitution(Swap::Context(own)) | Self::Positioning(Place::Context(own)) => match own {
                ContextLookup::Format1 { sets, .. } => {
                    sets.get(index)?.into_iter().any(|rule| test([None, rule.input.get(0).map(|id| id == other.0)]))
                }
                ContextLookup::Format2 { classes, sets, .. } => {
                    let mut rules = sets.get(classes.get(glyph))?.into_iter();
                    rules.any(|rule| test([None, rule.input.get(0).map(|class| class == classes.get(other))]))
                }
                ContextLookup::Format3 { coverages, .. } => {
                    test([None, coverages.get(0).map(|own| own.contains(other))])
                }
            },
            Self::Substitution(Swap::ChainContext(own)) | Self::Positioning(Place::ChainContext(own)) => {
                let (rules, ids) = match own {
                    ChainedContextLookup::Format1 { sets, .. } => (sets.get(index)?, [other.0; 3]),
                    ChainedContextLookup::Format2 {
                        backtrack_classes, input_classes, lookahead_classes, sets, ..
                    } => {
                        let classes = [backtrack_classes, input_classes, lookahead_classes].map(|own| own.get(other));
                        (sets.get(input_classes.get(glyph))?, classes)
                    }
                    ChainedContextLookup::Format3 {
                        backtrack_coverages, input_coverages, lookahead_coverages, ..
                    } => {
                        let [before, input, after] = [backtrack_coverages, input_coverages, lookahead_coverages]
                            .map(|list| list.get(0).map(|own| own.contains(other)));
                        return Some(test([before, input.or(after)]));
                    }
                };
                rules.into_iter().any(|rule| {
                    let nearest = [rule.backtrack, rule.input, rule.lookahead].map(|list| list.get(0));
                    let [before, input, after] = [0, 1, 2].map(|part| nearest[part].map(|id| id == ids[part]));
                    test([before, input.or(after)])
                })
            }
            Self::Positioning(Place::Single(_)) => false,
            // A pair that adjusts its second glyph keeps that from starting the next pair.
            Self::Positioning(Place::Pair(own)) => test([None, Some(second_is_adjusted(own, (glyph, index), other)?)]),
            _ => test([None; 2]),
        })
    }
}

/// Whether kerning moves the second of a pair, if it has the pair. The first comes with its index among those that it covers.
pub(super) fn second_is_adjusted(
    own: &PairAdjustment<'_>,
    (first, index): (GlyphId, u16),
    second: GlyphId,
) -> Option<bool> {
    let (_, record) = match own {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(second)?,
        PairAdjustment::Format2 { classes, matrix, .. } => matrix.get((classes.0.get(first), classes.1.get(second)))?,
    };
    Some(adjusts(&record))
}

fn adjusts(own: &ValueRecord<'_>) -> bool {
    let devices = [own.x_placement_device, own.y_placement_device, own.x_advance_device, own.y_advance_device];
    [own.x_placement, own.y_placement, own.x_advance, own.y_advance] != [0; 4] || devices.iter().any(Option::is_some)
}
