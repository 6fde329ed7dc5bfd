//! Counts what an SVG will parse into, and holds that to the limits, since parsing cannot be stopped.

use foldhash::HashMap;
use resvg::usvg::roxmltree::{Document, Node as Element, NodeId};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, Selector, StyleSheet};

use super::MAX_DEPTH;
use crate::limits::SVG_ELEMENTS;

/// What a file, with the drawings that are embedded in it, has used of the limits on style sheets.
#[derive(Default)]
pub(super) struct Styling {
    reading: f64,
    matching: f64,
}

impl Styling {
    pub fn add_matching(&mut self, steps: f64) -> Result<(), String> {
        self.matching += steps;
        if self.matching > 5e7 { Err("its style sheet is too large for so many elements".into()) } else { Ok(()) }
    }

    /// About how many nanoseconds it all takes.
    pub fn work(&self) -> f64 {
        self.reading + 20.0 * self.matching
    }
}

/// No fewer than the bytes that a document's entities expand to. The parser limits only how they nest.
pub(super) fn entity_bytes(text: &str) -> usize {
    /// The references that the parser follows from one in the document.
    const MOST_NESTED: usize = 256;

    fn references(text: &str) -> impl Iterator<Item = &str> {
        text.split('&').skip(1).filter_map(|rest| Some(rest.split_once(';')?.0))
    }
    // Any of these may be in a comment or in another's value, so one that is not closed may be as long as the text.
    let entities = Vec::from_iter(text.split("<!ENTITY").skip(1).filter_map(|declaration| {
        let (name, quoted) = declaration.split_at(declaration.find(['"', '\''])?);
        let value = quoted[1..].split_once(&quoted[..1]).map(|(value, _)| value);
        Some((name.trim_matches(|sign: char| sign == '%' || sign.is_whitespace()), value))
    }));
    let longest = entities.iter().map(|(_, value)| value.unwrap_or(text).len()).max().unwrap_or(0);
    let mut sizes = HashMap::from_iter(entities.iter().map(|&(name, _)| (name, 0)));
    for (name, value) in entities {
        let flat = value.filter(|value| !references(value).any(|inner| sizes.contains_key(inner)));
        let size = flat.map_or(longest.saturating_mul(MOST_NESTED), str::len);
        sizes.entry(name).and_modify(|most| *most = size.max(*most));
    }
    references(text).filter_map(|name| sizes.get(name)).fold(0, |total, &size| total.saturating_add(size))
}

/// The steps of trying selectors on one element. Each part of a selector may go back through every ancestor.
pub(super) fn matching_steps<'a>(document: &Document<'_>, selectors: impl Iterator<Item = &'a Selector<'a>>) -> f64 {
    let elements = document.descendants().filter(Element::is_element);
    let depth = elements.map(|element| element.ancestors().take(MAX_DEPTH as usize).count()).max().unwrap_or(0);
    let steps = selectors.map(|selector| {
        let selector = selector.to_string();
        let back = selector.matches(' ').count().saturating_sub(2 * selector.matches(['>', '+']).count());
        (0..back).fold(1.0, |ways, step| ways * (depth + step) as f64 / (step + 1) as f64)
            + selector.len() as f64 / 16.0
    });
    steps.sum()
}

/// The elements of a document, each counted as often as it is used. A few masks, patterns or markers that each use the one
/// before many times are enough to pass the limit. `embedded` gives the elements of the drawing at an address.
pub(super) fn elements(
    document: &Document<'_>,
    styling: &mut Styling,
    embedded: &dyn Fn(&str) -> f64,
) -> Result<f64, String> {
    let elements = || document.descendants().filter(Element::is_element);
    let mut sheet = StyleSheet::new();
    let styles = elements().filter(|element| element.tag_name().name() == "style").flat_map(|style| style.children());
    let styles = Vec::from_iter(styles.filter_map(|text| text.text()));
    // At the end of each rule, the parser counts the lines before it.
    let texts = styles.iter().copied().chain(elements().filter_map(|element| element.attribute("style")));
    styling.reading += texts.map(|text| text.len() as f64 * text.matches(['{', ';', ',']).count() as f64).sum::<f64>();
    if styling.reading > 1e9 {
        return Err("its style sheet is too large".into());
    }
    styles.into_iter().for_each(|text| sheet.parse_more(text));
    let steps = matching_steps(document, sheet.rules.iter().map(|rule| &rule.selector));
    styling.add_matching(steps * elements().count() as f64)?;

    let ids = elements().filter_map(|element| Some((element.attribute("id")?, element))).collect();
    let mut count = Count { sheet, ids, embedded, known: HashMap::default() };
    match count.of(document.root_element(), 2 * MAX_DEPTH) {
        Weight { elements, .. } if elements <= f64::from(SVG_ELEMENTS) => Ok(elements),
        _ => Err(format!("it draws more than the limit of {SVG_ELEMENTS} elements, counting each use of one")),
    }
}

#[derive(Clone, Copy, Default)]
struct Weight {
    /// With all that they refer to.
    elements: f64,
    /// The elements, and the vertices, that would inherit a paint or a marker from here.
    heirs: f64,
    vertices: f64,
}

struct Count<'a> {
    sheet: StyleSheet<'a>,
    ids: HashMap<&'a str, Element<'a, 'a>>,
    embedded: &'a dyn Fn(&str) -> f64,
    known: HashMap<NodeId, Weight>,
}

impl<'a> Count<'a> {
    fn of(&mut self, element: Element<'a, 'a>, depth_left: u32) -> Weight {
        if let Some(&known) = self.known.get(&element.id()) {
            return known;
        }
        let Some(depth_left) = depth_left.checked_sub(1) else { return Weight::default() };
        // A reference back to an element that is being counted is not followed, here or by the parser.
        self.known.insert(element.id(), Weight::default());
        let vertices = ["d", "points"].iter().filter_map(|&name| element.attribute(name)).map(str::len).sum::<usize>();
        let declared = element.attribute("style").map_or(0, str::len) + vertices;
        let mut weight =
            Weight { elements: 1.0 + declared as f64 / 200.0, heirs: 1.0, vertices: 4.0 + vertices as f64 / 2.0 };
        weight.elements += element.attribute("href").map_or(0.0, self.embedded) + self.letters(element);

        let linked = element.attributes().filter(|own| own.name() == "href");
        let linked =
            Vec::from_iter(linked.filter_map(|own| self.ids.get(own.value().trim().strip_prefix('#')?).copied()));
        for inner in element.children().filter(Element::is_element).chain(linked) {
            let Weight { elements, heirs, vertices } = self.of(inner, depth_left);
            weight.elements += elements;
            if inner.tag_name().name() != "defs" {
                (weight.heirs, weight.vertices) = (weight.heirs + heirs, weight.vertices + vertices);
            }
        }
        let rules = self.sheet.rules.iter().filter(|rule| rule.selector.matches(&Styled(element)));
        let styled = rules.flat_map(|rule| rule.declarations.iter().copied());
        let styled = styled.chain(DeclarationTokenizer::from(element.attribute("style").unwrap_or_default()));
        let plain = element.attributes().filter(|own| own.name() != "style").map(|own| (own.name(), own.value()));
        let uses = plain.chain(styled.map(|own| (own.name, own.value))).flat_map(|(property, value)| {
            let names = value.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
            names.map(move |name| (property, name.trim_matches([' ', '"', '\'', '#'])))
        });
        for (property, used) in Vec::from_iter(uses.filter_map(|(key, name)| Some((key, *self.ids.get(name)?)))) {
            let times = match (property, used.tag_name().name()) {
                ("marker-start" | "marker-end", _) | (_, "pattern") => weight.heirs,
                (_, "marker") => weight.vertices,
                _ => 1.0,
            };
            weight.elements += times * self.of(used, depth_left).elements;
        }
        self.known.insert(element.id(), weight);
        weight
    }

    /// The elements that take as long to parse as the letters of a `<text>` take to set.
    fn letters(&self, text: Element<'a, 'a>) -> f64 {
        if !cfg!(feature = "svg-text") || text.tag_name().name() != "text" {
            return 0.0;
        }
        let pieces = || text.descendants().filter(Element::is_text);
        let letters =
            pieces().filter_map(|piece| piece.text()).map(|piece| piece.chars().count()).sum::<usize>() as f64;
        // A line is shaped whole for each of its spans, and each letter is looked for among all, and along any path.
        let starts_line = |span: &Element<'_, '_>| span.has_attribute("x") || span.has_attribute("y");
        let spans = 2 * text.descendants().filter(|span| span.is_element() && !starts_line(span)).count();
        let paths = text.children().filter_map(|path| {
            let linked = || self.ids.get(path.attribute("href")?.trim().strip_prefix('#')?);
            path.attribute("path").or_else(|| linked().and_then(|own| own.attribute("d").or(own.attribute("points"))))
        });
        letters * (1.0 + spans as f64 / 8.0 + (letters + paths.map(str::len).sum::<usize>() as f64) / 2000.0)
    }
}

struct Styled<'a>(Element<'a, 'a>);

impl simplecss::Element for Styled<'_> {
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
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    /// To take each as matching can only count too much.
    fn pseudo_class_matches(&self, _: PseudoClass<'_>) -> bool {
        true
    }
}
