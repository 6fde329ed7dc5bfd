//! Gives resvg the faces for the text of an SVG.
//!
//! A tree's fonts belong to its thread, and resvg wants a source that does not. So the first parse only notes what is asked for,
//! and a later one is given the answers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use resvg::usvg::{
    Font, FontData, FontFamily, FontKey, FontResolver, FontStyle, Group, Node, Resolvers, Tree, layout::PositionedGlyph,
};

use super::Lender;
use crate::error::quote;
use crate::lock::lock;

/// The families before any generic one, the weight, and whether it is italic.
type Request = (Vec<String>, (u16, bool));

#[derive(Default)]
pub(super) struct Faces {
    asked: Mutex<BTreeSet<Request>>,
    answers: Option<BTreeMap<Request, Answer>>,
    files: HashMap<FontKey, FontData>,
}

struct Answer {
    first: FontKey,
    /// For the characters that are not drawn by the first.
    others: HashMap<char, FontKey>,
}

impl Faces {
    pub fn is_asking(&self) -> bool {
        self.answers.is_none()
    }

    /// The faces for what this has been asked.
    pub fn answered(&self, characters: &str, lend: &mut Lender<'_>) -> Self {
        let (mut answers, mut files) = (BTreeMap::new(), HashMap::default());
        for request in lock(&self.asked).iter() {
            let mut keys = lend(&request.0, request.1, characters).into_iter().map(|(id, data, index)| {
                files.entry(FontKey(id)).or_insert(FontData { data: Arc::clone(&data), index });
                FontKey(id)
            });
            if let Some(first) = keys.next() {
                let others = characters.chars().zip(keys).filter(|&(_, key)| key != first).collect();
                answers.insert(request.clone(), Answer { first, others });
            }
        }
        Self { asked: Mutex::default(), answers: Some(answers), files }
    }

    pub fn resolvers(&self) -> Resolvers<'_> {
        Resolvers { font: self, ..Resolvers::default() }
    }

    /// Warns of the first line in which resvg has left out a character that a face has. It can join two faces in a line
    /// only if they make as many glyphs of it.
    pub fn check(&self, name: &str, tree: &Tree) {
        if let Some(line) = self.broken_line(tree.root()) {
            warn!("{name}: no one font has all of {}; load one that does, or give each script a <text>", quote(&line));
        }
    }

    fn broken_line(&self, group: &Group) -> Option<String> {
        let has_face = |sign| self.answers.iter().flat_map(BTreeMap::values).any(|own| own.others.contains_key(&sign));
        let is_lost = |glyph: &PositionedGlyph| glyph.id.0 == 0 && glyph.text.chars().any(has_face);
        group.children().iter().find_map(|node| match node {
            Node::Group(inner) => self.broken_line(inner),
            Node::Text(text) if text.layouted().iter().flat_map(|span| &span.positioned_glyphs).any(is_lost) => {
                Some(text.chunks().iter().map(|chunk| chunk.text()).collect())
            }
            Node::Text(_) | Node::Path(_) | Node::Image(_) => None,
        })
    }

    fn answer(&self, font: &Font) -> Option<&Answer> {
        let named = font.families().iter().map_while(|family| match family {
            FontFamily::Named(name) if !name.is_empty() => Some(name.clone()),
            _ => None,
        });
        let request = (named.take(16).collect(), (font.weight(), font.style() != FontStyle::Normal));
        let Some(answers) = &self.answers else {
            lock(&self.asked).insert(request);
            return None;
        };
        answers.get(&request).or_else(|| answers.values().next())
    }
}

impl FontResolver for Faces {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.answer(font).map(|answer| answer.first)
    }

    fn select_fallback(&self, character: char, font: &Font, _: &[FontKey]) -> Option<FontKey> {
        self.answer(font)?.others.get(&character).copied()
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.files.get(&key).cloned()
    }
}
