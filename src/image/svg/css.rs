//! Cuts CSS into rules and declarations. resvg's own reader gives up at a custom property, or at a function inside another.

use std::borrow::Cow;

use resvg::usvg::roxmltree::{Document, Node as Element};
use simplecss::{AttributeOperator, PseudoClass, Selector};

/// simplecss has no `:root`. A test for this attribute, which has the same specificity, stands in for it.
const ROOT: &str = "rimlight-root";

#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_important: bool,
}

pub(super) struct Rule<'a> {
    pub selector: Selector<'a>,
    /// The index of its declarations, which the selectors of a list share.
    block: usize,
}

#[derive(Default)]
pub(super) struct Sheet<'a> {
    /// From the least specific.
    pub rules: Vec<Rule<'a>>,
    pub blocks: Vec<Vec<Declaration<'a>>>,
    /// Whether it has rules that resvg would pass over.
    pub has_new_rules: bool,
}

impl<'a> Sheet<'a> {
    /// The text of each `<style>`, as [`new`](Self::new) takes it.
    pub fn texts(document: &Document<'_>) -> Vec<String> {
        let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
        let styles =
            document.descendants().filter(|own| own.has_tag_name("style") && own.attribute("type").is_none_or(is_css));
        let texts = styles
            .map(|style| String::from_iter(style.children().filter(Element::is_text).filter_map(|own| own.text())));
        texts.map(|text| without_comments(&text).replace(":root", &format!("[{ROOT}]"))).collect()
    }

    /// `is_supported` answers the condition of an `@supports`. Every other at-rule is passed over.
    pub fn new(texts: &'a [String], is_supported: fn(Declaration<'_>) -> bool) -> Self {
        let mut sheet = Self::default();
        for (prelude, block) in texts.iter().flat_map(|text| blocks(text)) {
            match prelude.strip_prefix("@supports").map(|condition| call(condition.trim())) {
                None => sheet.add(prelude, block),
                Some(Some(("", condition))) if declarations(condition).next().is_some_and(is_supported) => {
                    sheet.has_new_rules = true;
                    for (prelude, block) in blocks(block) {
                        sheet.add(prelude, block);
                    }
                }
                Some(_) => {}
            }
        }
        sheet.rules.sort_by_cached_key(|rule| rule.selector.specificity());
        sheet
    }

    fn add(&mut self, selectors: &'a str, block: &'a str) {
        if !selectors.starts_with('@') {
            let rules = split(selectors, b",").filter_map(Selector::parse);
            self.rules.extend(rules.map(|selector| Rule { selector, block: self.blocks.len() }));
            self.blocks.push(declarations(block).collect());
            self.has_new_rules |= selectors.contains(ROOT);
        }
    }

    /// The declarations of the rules that match, from the weakest.
    pub fn matching(&self, element: Element<'_, '_>) -> impl Iterator<Item = Declaration<'a>> {
        let rules = self.rules.iter().filter(move |rule| rule.selector.matches(&Matched(element)));
        rules.flat_map(|rule| self.blocks[rule.block].iter().copied())
    }
}

/// What comes before each block, and what is in it.
fn blocks(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let (prelude, rest) = text.split_at(find(text, b"{"));
        let (block, rest) = rest.get(1..).map(|rest| rest.split_at(find(rest, b"}")))?;
        text = rest.get(1..).unwrap_or_default();
        // A statement such as `@import` has no block, and ends at a semicolon.
        Some((split(prelude, b";").last().unwrap_or_default(), block))
    })
}

pub(super) fn declarations(text: &str) -> impl Iterator<Item = Declaration<'_>> {
    split(text, b";").filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        let marked = value.rsplit_once('!').filter(|(_, mark)| mark.trim().eq_ignore_ascii_case("important"));
        let value = marked.map_or(value, |(value, _)| value).trim();
        Some(Declaration { name: name.trim(), value, is_important: marked.is_some() })
    })
}

/// Whether resvg's reader gets to the end of a declaration, and so to those after it.
pub(super) fn is_read_whole(name: &str, value: &str) -> bool {
    let is_letter = |sign: u8| sign.is_ascii_alphanumeric() || !sign.is_ascii() || b"-_".contains(&sign);
    let mut is_in_function = false;
    let is_read = |(_, sign): (usize, u8)| match sign {
        b'(' | b')' => std::mem::replace(&mut is_in_function, sign == b'(') == (sign == b')'),
        _ => is_in_function || is_letter(sign) || sign.is_ascii_whitespace() || b"#+.,%".contains(&sign),
    };
    let is_name = !name.is_empty() && !name.starts_with("--") && name.bytes().all(is_letter);
    is_name && !value.is_empty() && outside_strings(value).all(is_read)
}

/// The name and the arguments, if the text is one function.
pub(super) fn call(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once('(')?;
    let arguments = rest.strip_suffix(')')?;
    (find(rest, b")") == arguments.len()).then_some((name, arguments))
}

/// The parts between separators that are outside all brackets and strings. They are trimmed, and none is empty.
pub(super) fn split<'a>(text: &'a str, separators: &'static [u8]) -> impl Iterator<Item = &'a str> {
    let mut rest = Some(text);
    let parts = std::iter::from_fn(move || {
        let (part, after) = rest.map(|rest| rest.split_at(find(rest, separators)))?;
        rest = after.get(1..);
        Some(part.trim())
    });
    parts.filter(|part| !part.is_empty())
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    split(text, b" \t\r\n")
}

/// The place of the first of these signs that is outside all brackets and strings, or else the length.
pub(super) fn find(text: &str, signs: &[u8]) -> usize {
    let mut depth = 0_usize;
    for (at, sign) in outside_strings(text) {
        match sign {
            _ if depth == 0 && signs.contains(&sign) => return at,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    text.len()
}

fn outside_strings(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut quote, mut is_escaped) = (None, false);
    text.bytes().enumerate().filter(move |&(_, sign)| {
        match (sign, quote) {
            _ if is_escaped => is_escaped = false,
            (b'\\', _) => is_escaped = true,
            (_, Some(opening)) => quote = quote.filter(|_| sign != opening && sign != b'\n'),
            (b'"' | b'\'', None) => quote = Some(sign),
            (_, None) => return true,
        }
        false
    })
}

pub(super) fn without_comments(mut text: &str) -> Cow<'_, str> {
    let mut kept = String::new();
    while let Some((at, _)) = outside_strings(text).find(|&(at, sign)| sign == b'/' && text[at..].starts_with("/*")) {
        kept.extend([&text[..at], " "]);
        text = text[at + 2..].split_once("*/").map_or("", |(_, after)| after);
    }
    if kept.is_empty() { text.into() } else { (kept + text).into() }
}

/// The place of a word in any letter case.
pub(super) fn find_word(text: &str, word: &str) -> Option<usize> {
    text.as_bytes().windows(word.len()).position(|own| own.eq_ignore_ascii_case(word.as_bytes()))
}

struct Matched<'a, 'input>(Element<'a, 'input>);

impl simplecss::Element for Matched<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.0.parent_element().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.0.prev_sibling_element().map(Self)
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        match name {
            ROOT => self.0.parent_element().is_none(),
            _ => self.0.attribute(name).is_some_and(|value| operator.matches(value)),
        }
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
