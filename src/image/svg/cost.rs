//! Estimates the work of an SVG beforehand, since neither parsing nor drawing one can be stopped.

use foldhash::HashMap;
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::roxmltree::{Document, Node as Element, NodeId};
use resvg::usvg::{Group, Node, Path, Rect, Tree};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

use crate::limits::SVG_ELEMENTS;

/// Refuses a document that would parse into too much. A few masks, patterns or markers that each use the one before
/// many times are enough for that.
pub(super) fn check(document: &Document<'_>, most_depth: u32) -> Result<(), String> {
    let elements = || document.descendants().filter(Element::is_element);
    let mut sheet = StyleSheet::new();
    let styles = elements().filter(|element| element.tag_name().name() == "style").flat_map(|style| style.children());
    let styles = Vec::from_iter(styles.filter_map(|text| text.text()));
    // At the end of each rule, the parser counts the lines before it.
    let texts = styles.iter().copied().chain(elements().filter_map(|element| element.attribute("style")));
    if texts.map(|text| text.len() as f64 * text.matches(['{', ';', ',']).count() as f64).sum::<f64>() > 1e9 {
        return Err("its style sheet is too large".into());
    }
    styles.into_iter().for_each(|text| sheet.parse_more(text));

    // Each rule is tried on each element, and each step in a selector may go back through every ancestor.
    let depth = elements().map(|element| element.ancestors().take(most_depth as usize).count()).max().unwrap_or(0);
    let steps = sheet.rules.iter().map(|rule| {
        let selector = rule.selector.to_string();
        let back = selector.matches(' ').count().saturating_sub(2 * selector.matches(['>', '+']).count());
        (0..back).fold(1.0, |ways, step| ways * (depth + step) as f64 / (step + 1) as f64)
            + selector.len() as f64 / 16.0
    });
    let styling = steps.sum::<f64>() * elements().count() as f64;
    if styling > 5e7 {
        return Err("its style sheet is too large for so many elements".into());
    }
    let ids = elements().filter_map(|element| Some((element.attribute("id")?, element))).collect();
    let mut count = Count { sheet, ids, known: HashMap::default() };
    match count.of(document.root_element(), 2 * most_depth) {
        Weight { elements, .. } if elements <= f64::from(SVG_ELEMENTS) => Ok(()),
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

/// The work of drawing any part of a picture, and that for each pixel of the part.
#[derive(Clone, Copy, Default)]
pub(super) struct Demand {
    pub fixed: f64,
    pub per_pixel: f64,
}

impl Demand {
    pub fn of(tree: &Tree) -> Self {
        let mut work = Self { fixed: 0.0, per_pixel: 1.0 };
        work.add(tree.root(), f64::from(tree.size().width() * tree.size().height()));
        work
    }

    fn add(&mut self, group: &Group, whole: f64) {
        let share = |bounds: Option<Rect>| bounds.map_or(0.0, |b| (f64::from(b.width() * b.height()) / whole).min(1.0));
        let steps = group.filters().iter().flat_map(|filter| filter.nodes()).map(|step| match &step.primitive {
            Primitive::ConvolveMatrix(matrix) => 20.0 + 8.0 * matrix.kernel.len() as f64,
            Primitive::Flood(_) | Primitive::Offset(_) | Primitive::ColorMatrix(_) => 8.0,
            Primitive::Blend(_) | Primitive::Composite(_) | Primitive::Merge(_) => 8.0 * step.inputs.len() as f64,
            _ => 150.0,
        });
        let layer = if group.should_isolate() { 8.0 + steps.sum::<f64>() } else { 0.0 };
        self.fixed += 500.0;
        self.per_pixel += layer * share(group.abs_layer_bounding_box().map(|bounds| bounds.to_rect()));
        for node in group.children() {
            node.subroots(|root| self.add(root, whole));
            match node {
                Node::Group(inner) => self.add(inner, whole),
                Node::Path(path) => {
                    self.fixed += 1000.0 + 200.0 * path.data().len() as f64 + 1000.0 * dashes(path);
                    self.per_pixel += 4.0 * share(node.abs_stroke_bounding_box());
                }
                _ => {}
            }
        }
    }
}

fn dashes(path: &Path) -> f64 {
    let Some(pattern) = path.stroke().and_then(|stroke| stroke.dasharray()) else { return 0.0 };
    let length: f32 = path.data().points().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    f64::from(length * pattern.len() as f32 / pattern.iter().sum::<f32>()).min(1e6)
}
