//! Writes an SVG again with its style sheets applied, its variables resolved, and its colours as resvg can read them.

use std::borrow::Cow;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use resvg::usvg::roxmltree::{Document, NS_XML_URI, Node as Element, NodeId};

use super::color::{CURRENT, Palette};
use super::css::{self, Declaration, Sheet};
use super::lines::LineStyle;
use super::loader::Loader;
use super::template::{Gap, Scheme, Template};
use super::values::{self, Piece};
use super::variables::{self, Variables, has_variable};
use super::{MAX_DEPTH, cost};
use crate::error::quote;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";

/// How many copies may each be made for a `<use>` in the one before.
const GENERATIONS: u32 = 8;

/// What an element hands down.
#[derive(Clone, Default)]
struct Scope {
    variables: Rc<Variables>,
    /// Its `color`, unless that is the node's.
    color: Option<Rc<str>>,
    scheme: Scheme,
    lines: LineStyle,
}

/// Where in the document an element is written.
#[derive(Clone, Copy, Default)]
struct Place {
    depth: u32,
    /// It is 0 outside the copies.
    generation: u32,
    is_in_text: bool,
}

/// resvg copies an element for each `<use>`, but knows no variables. So one is written again for each scope that uses it.
struct Instance<'a> {
    original: Element<'a, 'a>,
    scope: Rc<Scope>,
    generation: u32,
}

struct Writer<'a, 'l> {
    loader: &'l mut Loader,
    sheet: Sheet<'a>,
    matching_steps: f64,
    /// Whether any value depends on its scope in a way that resvg cannot follow.
    needs_copies: bool,
    ids: HashMap<&'a str, Element<'a, 'a>>,
    root_scope: Rc<Scope>,
    copies: Vec<Instance<'a>>,
    copy_numbers: HashMap<(NodeId, *const Scope), usize>,
    out: Template,
}

/// The document as a template, unless resvg reads it rightly as it is.
pub(super) fn rewrite<'a>(document: &'a Document<'a>, loader: &mut Loader) -> Result<Option<Template>, String> {
    let texts = Sheet::texts(document);
    let sheet = Sheet::new(&texts, |own| values::holds_color(own.name) && values::read(own.name, own.value).is_some());
    let is_new_element = |element: Element<'_, '_>| {
        matches!(element.tag_name().name(), "text" | "image" | "foreignObject")
            || element.has_tag_name("feImage") && !address(element).is_some_and(|own| own.starts_with('#'))
    };
    let is_new_value = |name: &str, value: &str, is_css: bool| {
        has_variable(value)
            || values::holds_color(name) && !values::is_plain(name, value.trim())
            || is_css && !css::is_read_whole(name, value)
    };
    if !(sheet.has_new_rules || document.descendants().any(is_new_element) || any_value(document, &sheet, is_new_value))
    {
        return Ok(None);
    }
    let is_scoped = |_: &str, value: &str, _| {
        has_variable(value) || value.contains('(') && (has_current(value) || follows_scheme(value))
    };
    let mut writer = Writer {
        loader,
        matching_steps: cost::matching_steps(document, sheet.rules.iter().map(|rule| &rule.selector)),
        needs_copies: any_value(document, &sheet, is_scoped),
        sheet,
        // Of two elements with one id, the first counts.
        ids: document.descendants().rev().filter_map(|element| Some((element.attribute("id")?, element))).collect(),
        root_scope: Rc::default(),
        copies: Vec::new(),
        copy_numbers: HashMap::default(),
        out: Template::default(),
    };
    writer.element(document.root_element(), &Rc::default(), Place::default(), None)?;
    writer.out.follows_color &= writer.root_scope.color.as_deref().is_none_or(has_current);
    Ok(Some(writer.out))
}

/// Whether `test` holds for the name and the value of any attribute or declaration. It is told whether that is CSS.
fn any_value(document: &Document<'_>, sheet: &Sheet<'_>, test: impl Fn(&str, &str, bool) -> bool) -> bool {
    let passes = |own: Declaration<'_>| test(own.name, own.value, true);
    sheet.blocks.iter().flatten().copied().any(passes)
        || document.descendants().flat_map(|element| element.attributes()).any(|own| match own.name() {
            "style" => css::declarations(&css::without_comments(own.value())).any(passes),
            name => own.namespace().is_none() && test(name, own.value(), false),
        })
}

fn address<'a>(element: Element<'a, 'a>) -> Option<&'a str> {
    let within = |namespace| element.attributes().find(|own| own.name() == "href" && own.namespace() == namespace);
    within(None).or_else(|| within(Some(XLINK))).map(|own| own.value().trim())
}

/// A `<text>` is found by its id to be measured, so each has one.
fn text_id(text: Element<'_, '_>) -> String {
    text.attribute("id").map_or_else(|| format!("rimlight-text-{}", text.id().get()), String::from)
}

fn has_current(text: &str) -> bool {
    css::find_word(text, CURRENT).is_some()
}

fn follows_scheme(text: &str) -> bool {
    ["light-dark(", "canvas"].into_iter().any(|word| css::find_word(text, word).is_some())
}

impl<'a> Writer<'a, '_> {
    /// `id` is for a copy, inside which there are no ids.
    fn element(
        &mut self,
        element: Element<'a, 'a>,
        around: &Rc<Scope>,
        place: Place,
        id: Option<&str>,
    ) -> Result<(), String> {
        let tag = element.tag_name().name();
        if tag == "foreignObject" && !element.parent_element().is_some_and(|parent| parent.has_tag_name("switch")) {
            self.loader.warn("<foreignObject> in an SVG is not drawn; save its labels as <text>".into());
        }
        let is_drawn = !matches!(tag, "style" | "script" | "metadata" | "foreignObject" | "tref");
        if !is_drawn || !matches!(element.tag_name().namespace(), None | Some(SVG)) {
            return Ok(());
        }
        if place.depth > MAX_DEPTH {
            return Err(format!("its elements nest deeper than the limit of {MAX_DEPTH}"));
        }
        self.out.text.extend(["<", tag]);
        let scope = self.properties(element, around)?;
        let own_id = (tag == "text").then(|| text_id(element));
        if let Some(id) = if place.generation == 0 { own_id.as_deref().or(element.attribute("id")) } else { id } {
            self.out.push_attribute("id", id);
        }
        self.link(element, &scope, place)?;
        self.out.text.push('>');
        if place.depth == 0 {
            self.root_scope = scope.clone();
        }

        let inside = Place { depth: place.depth + 1, is_in_text: place.is_in_text || tag == "text", ..place };
        for child in element.children() {
            if child.is_element() {
                self.element(child, &scope, inside, None)?;
            } else if let Some(text) = child.text().filter(|_| inside.is_in_text && child.is_text()) {
                self.loader.note_text(text)?;
                match scope.lines.cut(element).filter(|_| cfg!(feature = "svg-text")) {
                    Some((y, runs)) => self.write_runs(element, y, &runs, scope.lines.anchor)?,
                    None => self.out.push_escaped(text),
                }
            }
        }
        if place.depth == 0 {
            self.write_copies()?;
        }
        self.out.text.extend(["</", tag, ">"]);
        Ok(())
    }

    fn write_runs(&mut self, element: Element<'a, 'a>, y: &str, runs: &[&str], anchor: f32) -> Result<(), String> {
        let text = element.ancestors().find(|own| own.has_tag_name("text")).filter(|_| anchor > 0.0);
        for (index, run) in runs.iter().enumerate() {
            self.loader.spend_bytes(y.len() + 40)?;
            self.out.text += "<tspan text-anchor=\"start\"";
            self.out.push_attribute("y", y);
            if let (0, Some(text)) = (index, text) {
                self.out.text += " dx=\"";
                self.out.push_gap(Gap::Shift(text_id(text), anchor));
                self.out.text.push('"');
            }
            self.out.text.push('>');
            self.out.push_escaped(run);
            self.out.text += "</tspan>";
        }
        Ok(())
    }

    fn write_copies(&mut self) -> Result<(), String> {
        self.out.text += "<defs>";
        let mut number = 0;
        while let Some(Instance { original, scope, generation }) = self.copies.get(number) {
            let place = Place { depth: 2, generation: *generation, is_in_text: false };
            self.element(*original, &scope.clone(), place, Some(&format!("rimlight-copy-{number}")))?;
            number += 1;
        }
        self.out.text += "</defs>";
        Ok(())
    }

    fn link(&mut self, element: Element<'a, 'a>, scope: &Rc<Scope>, place: Place) -> Result<(), String> {
        let Some(address) = address(element) else { return Ok(()) };
        let linked = address.strip_prefix('#').and_then(|id| self.ids.get(id)).copied();
        let is_copied = self.needs_copies && !Rc::ptr_eq(scope, &self.root_scope) && place.generation < GENERATIONS;
        let address = match (element.tag_name().name(), linked) {
            ("image", _) | ("feImage", None) => self.loader.embed(address)?,
            ("use", Some(original)) if is_copied => {
                let number = *self.copy_numbers.entry((original.id(), Rc::as_ptr(scope))).or_insert_with(|| {
                    self.copies.push(Instance { original, scope: scope.clone(), generation: place.generation + 1 });
                    self.copies.len() - 1
                });
                Some(format!("#rimlight-copy-{number}"))
            }
            ("use", None) if !address.starts_with('#') => {
                self.loader.warn_of_file(address);
                None
            }
            (_, linked) => linked.map(|_| address.to_owned()),
        };
        if let Some(address) = address {
            self.loader.spend_bytes(address.len())?;
            self.out.push_attribute("href", &address);
        }
        Ok(())
    }

    /// Writes the attributes and the style of an element, and gives what it hands down.
    fn properties(&mut self, element: Element<'a, 'a>, around: &Rc<Scope>) -> Result<Rc<Scope>, String> {
        self.loader.cascading.add_matching(self.matching_steps)?;
        let style = css::without_comments(element.attribute("style").unwrap_or_default());
        let mut declarations = Vec::new();
        for declaration in self.sheet.matching(element).chain(css::declarations(&style)) {
            self.loader.spend_bytes(declaration.name.len() + declaration.value.len())?;
            declarations.push(declaration);
        }
        declarations.sort_by_key(|own| own.is_important);

        let mut scope = Scope { variables: around.variables.with(&declarations), ..Scope::clone(around) };
        self.loader.spend_bytes(if Rc::ptr_eq(&scope.variables, &around.variables) {
            0
        } else {
            scope.variables.bytes()
        })?;
        let scheme = declarations.iter().rfind(|own| own.name == "color-scheme" && own.value != "inherit");
        if let Some(value) = scheme.and_then(|own| scope.variables.resolve(own.value)) {
            scope.scheme = Scheme::parse(&value);
        }
        let attributes = element.attributes().map(|own| (own.name(), own.value()));
        for (property, value) in attributes.chain(declarations.iter().map(|own| (own.name, own.value))) {
            scope.lines.set(property, value);
        }
        self.write_colors(element, &declarations, &mut scope)?;
        self.write_attributes(element, &scope)?;
        self.write_style(element, &declarations, &scope)?;
        let is_same = Rc::ptr_eq(&scope.variables, &around.variables)
            && (&scope.color, scope.scheme, scope.lines) == (&around.color, around.scheme, around.lines);
        Ok(if is_same { around.clone() } else { Rc::new(scope) })
    }

    fn write_attributes(&mut self, element: Element<'a, 'a>, scope: &Scope) -> Result<(), String> {
        // draw.io asks for this feature with an empty group, and otherwise prints that its text cannot be shown.
        let is_probe = element.has_tag_name("g") && !element.has_children();
        for attribute in element.attributes() {
            let name = match (attribute.namespace(), attribute.name()) {
                (Some(NS_XML_URI), "space") => "xml:space",
                (Some(_), _) | (_, "id" | "class" | "style" | "href") => continue,
                (_, "requiredFeatures") if is_probe && attribute.value().ends_with("#Extensibility") => continue,
                (_, name) if values::holds_color(name) => continue,
                (_, name) => name,
            };
            if let Some(value) = self.resolve(name, attribute.value(), scope) {
                self.loader.spend_bytes(name.len() + value.len())?;
                self.out.push_attribute(name, &value);
            }
        }
        Ok(())
    }

    /// Writes the strongest declaration of each property that holds no colour.
    fn write_style(
        &mut self,
        element: Element<'a, 'a>,
        declarations: &[Declaration<'_>],
        scope: &Scope,
    ) -> Result<(), String> {
        let (mut kept, mut seen) = (Vec::new(), HashSet::default());
        for &Declaration { name, value, .. } in declarations.iter().rev() {
            if name.starts_with("--") || values::holds_color(name) || seen.contains(name) {
                continue;
            }
            let Some(mut value) = self.resolve(name, value, scope) else { continue };
            // resvg cannot read the line height in the shorthand, and has no use for it.
            if let Some((size, rest)) = value.split_once('/').filter(|_| name == "font") {
                value = format!("{size} {}", rest.trim_start().split_once(' ').map_or("", |(_, family)| family)).into();
            }
            self.loader.spend_bytes(value.len())?;
            if css::is_read_whole(name, &value) {
                seen.insert(name);
                kept.push(format!("{name}:{value};"));
            }
        }
        // resvg passes over a layer that is out of sight, but would decode a bare picture.
        if element.has_tag_name("image") {
            kept.insert(0, "isolation:isolate".into());
        }
        if !kept.is_empty() {
            self.out.push_attribute("style", &String::from_iter(kept.into_iter().rev()));
        }
        Ok(())
    }

    fn resolve<'v>(&mut self, name: &str, value: &'v str, scope: &Scope) -> Option<Cow<'v, str>> {
        if !has_variable(value) {
            return Some(value.into());
        }
        let resolved = scope.variables.resolve(value);
        if resolved.is_none() {
            self.loader.warn(format!("{} in an SVG has no value, so that {} is left out", quote(value), quote(name)));
        }
        resolved.map(Cow::from)
    }

    /// For each property that holds a colour, writes the strongest value that can be read.
    fn write_colors(
        &mut self,
        element: Element<'a, 'a>,
        declarations: &[Declaration<'_>],
        scope: &mut Scope,
    ) -> Result<(), String> {
        for (property, _) in values::PROPERTIES {
            let declared = declarations.iter().rev().filter(|own| own.name == property).map(|own| own.value);
            let attribute = element.attributes().find(|own| own.name() == property && own.namespace().is_none());
            let (mut unread, mut pieces) = (None, None);
            for value in declared.chain(attribute.map(|own| own.value().trim())).filter(|value| !value.is_empty()) {
                let resolved = scope.variables.resolve(value);
                self.loader.spend_bytes(value.len() + resolved.as_ref().map_or(0, String::len))?;
                let read = |text: Option<String>| values::read(property, &text?);
                pieces = read(resolved).or_else(|| read(variables::fallbacks(value)));
                if pieces.is_some() {
                    break;
                }
                unread = unread.or(Some(value));
            }
            if let (None, Some(value)) = (&pieces, unread.filter(|_| property != "background-color")) {
                self.loader
                    .warn(format!("{} in an SVG is not a colour, so that `{property}` is left out", quote(value)));
            }
            if property == "color" {
                pieces.take_if(|own| matches!(&own[..], [Piece::Text(text)] if text == "inherit" || text == CURRENT));
            }
            match pieces {
                Some(pieces) => self.write_pieces(property, pieces, scope)?,
                None if property == "color" && element.parent_element().is_none() => {
                    self.out.text += " color=\"";
                    self.out.push_gap(Gap::Color(CURRENT.into(), scope.scheme));
                    self.out.text.push('"');
                }
                None => {}
            }
        }
        Ok(())
    }

    fn write_pieces(&mut self, property: &str, pieces: Vec<Piece>, scope: &mut Scope) -> Result<(), String> {
        self.out.text.extend([" ", property, "=\""]);
        for piece in pieces {
            let written = match piece {
                Piece::Text(text) => {
                    self.out.follows_color |= text == CURRENT;
                    self.out.push_escaped(&text);
                    text
                }
                Piece::Color(color) => self.write_color(color, scope)?,
            };
            if property == "color" {
                scope.color = Some(written.into());
            }
        }
        self.out.text.push('"');
        Ok(())
    }

    /// Writes a colour, or a gap for it, and gives the shortest text that stands for it.
    fn write_color(&mut self, mut color: String, scope: &Scope) -> Result<String, String> {
        if let Some(own) = &scope.color {
            color.make_ascii_lowercase();
            self.loader.spend_bytes(color.matches("currentcolor").count() * own.len())?;
            color = color.replace("currentcolor", own);
        }
        let (follows_color, follows_theme) =
            (has_current(&color), scope.scheme == Scheme::Either && follows_scheme(&color));
        if follows_color || follows_theme {
            self.out.follows_color |= follows_color;
            self.out.follows_theme |= follows_theme;
            self.out.push_gap(Gap::Color(color.clone(), scope.scheme));
            return Ok(color);
        }
        let fixed = scope.scheme.evaluate(&color, Palette::DEFAULT).to_string();
        self.out.text += &fixed;
        Ok(fixed)
    }
}
