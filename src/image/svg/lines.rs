//! Cuts a line of text where its script changes.
//!
//! resvg shapes a line as one script, and can mix two fonts in it only if they make as many glyphs of it. But a span with a `y`
//! of its own is shaped by itself, and starts where the one before it ends.

use resvg::usvg::roxmltree::Node as Element;
use unicode_script::{Script, UnicodeScript};

/// What an element inherits of the way that its lines are set.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct LineStyle {
    /// The part of a line's width that lies before its position.
    pub anchor: f32,
    is_vertical: bool,
    has_baseline: bool,
}

impl LineStyle {
    pub fn set(&mut self, property: &str, value: &str) {
        match (property, value) {
            (_, "inherit") => {}
            ("text-anchor", "middle") => self.anchor = 0.5,
            ("text-anchor", "end") => self.anchor = 1.0,
            ("text-anchor", _) => self.anchor = 0.0,
            ("writing-mode", _) => self.is_vertical = value.starts_with("tb") || value.starts_with("vertical"),
            ("dominant-baseline" | "alignment-baseline", _) => {
                self.has_baseline = !matches!(value, "auto" | "alphabetic")
            }
            _ => {}
        }
    }

    /// The `y` and the runs of an element that is one line in several scripts, unless cutting it would move its letters.
    pub fn cut<'a>(self, element: Element<'a, 'a>) -> Option<(&'a str, Vec<&'a str>)> {
        let text = element.ancestors().take(2).find(|own| own.has_tag_name("text"))?;
        let content = element.first_child().filter(|own| own.is_text() && own.next_sibling().is_none())?.text()?;
        let runs = Some(runs(content)).filter(|runs| runs.len() > 1)?;
        let is_alone = text == element || text.children().all(|own| own == element || is_blank(own));
        let y = element.attribute("y").or(is_alone.then(|| text.attribute("y").unwrap_or("0")))?;
        let is_moved = |own: Element<'_, '_>| ["dy", "textLength"].into_iter().any(|name| own.has_attribute(name));
        let is_plain = !(self.is_vertical || is_moved(text) || is_moved(element) || y.trim().contains([' ', ',']));
        // resvg hands a baseline down by one element only, and tells only the width of a whole `<text>`.
        let is_kept = text == element || element.has_tag_name("tspan") && !self.has_baseline;
        let is_measured = self.anchor == 0.0 || is_alone && !text.has_attribute("dx") && !element.has_attribute("dx");
        (is_plain && is_kept && is_measured).then_some((y, runs))
    }
}

fn is_blank(node: Element<'_, '_>) -> bool {
    node.is_text() && node.text().is_some_and(|text| text.trim_ascii().is_empty())
}

/// The script that stands for those that share a font. Spaces, digits and punctuation have none.
fn family(character: char) -> Option<Script> {
    match (character, character.script()) {
        ('\u{1f000}'..='\u{1faff}', _) => Some(Script::Unknown),
        ('\u{3000}'..='\u{30ff}' | '\u{ff01}'..='\u{ffee}', _) | (_, Script::Hangul) => Some(Script::Han),
        (_, Script::Common | Script::Inherited | Script::Unknown) => None,
        (_, Script::Greek | Script::Cyrillic) => Some(Script::Latin),
        (_, script) => Some(script),
    }
}

/// What lies between two scripts, or at an end, goes with Latin, whose fonts have it.
fn runs(text: &str) -> Vec<&str> {
    let mut others: Vec<[usize; 2]> = Vec::new();
    let mut last = Script::Latin;
    for (at, character) in text.char_indices() {
        let (end, own) = (at + character.len_utf8(), family(character));
        let is_mark = character.script() == Script::Inherited;
        match (others.last_mut(), own) {
            (Some([_, until]), None) if is_mark && *until == at => *until = end,
            (_, None | Some(Script::Latin)) => {}
            (Some([_, until]), Some(script)) if script == last && (script != Script::Unknown || *until == at) => {
                *until = end
            }
            (_, Some(_)) => others.push([at, end]),
        }
        last = own.unwrap_or(last);
    }
    let mut cuts = vec![0];
    cuts.extend(others.into_iter().flatten());
    // White space at an end is not drawn, so it is no run.
    let (start, end) = (text.len() - text.trim_ascii_start().len(), text.trim_ascii_end().len());
    cuts.retain(|&at| at == 0 || start < at && at < end);
    cuts.push(text.len());
    cuts.dedup();
    cuts.windows(2).map(|ends| &text[ends[0]..ends[1]]).collect()
}
