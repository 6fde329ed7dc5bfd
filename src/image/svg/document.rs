//! An SVG that has been read, from which a tree can be built in any colour and any fonts.

use std::panic::{AssertUnwindSafe, catch_unwind};

use foldhash::HashMap;
use resvg::usvg::{Group, ImageKind, Node, Options, Resolvers, Tree};

use super::MAX_DEPTH;
use super::color::Palette;
use super::faces::Faces;
use super::levels::Levels;
use super::loader::parse_xml;
use super::template::Template;

#[cfg_attr(not(feature = "svg-images"), expect(dead_code))]
pub(super) enum Embedded {
    Bitmap(Levels),
    Drawing(Template),
}

impl Embedded {
    const SCHEME: &str = "embedded:";

    pub fn address(index: usize) -> String {
        format!("{}{index}", Self::SCHEME)
    }

    pub fn index(address: &str) -> Option<usize> {
        address.strip_prefix(Self::SCHEME)?.parse().ok()
    }

    pub fn bitmap(&self) -> Option<&Levels> {
        if let Self::Bitmap(levels) = self { Some(levels) } else { None }
    }

    pub fn drawing(&self) -> Option<&Template> {
        if let Self::Drawing(template) = self { Some(template) } else { None }
    }
}

pub(super) struct Document {
    /// For warnings.
    pub name: String,
    pub main: Template,
    /// Each comes before the drawing that it is in.
    pub embedded: Vec<Embedded>,
    /// Those of all its text, each once and in order.
    pub characters: String,
    /// That of building a tree.
    pub work: u64,
}

impl Document {
    pub fn bitmaps(&self) -> impl Iterator<Item = &Levels> {
        self.embedded.iter().filter_map(Embedded::bitmap)
    }

    /// `levels` tells how often each of the bitmaps is halved. Those past its end are whole.
    pub fn tree(&self, palette: Palette, faces: &Faces, levels: &[u8]) -> Result<Tree, String> {
        let (mut pictures, mut levels) = (Vec::new(), levels.iter().copied());
        for embedded in &self.embedded {
            pictures.push(match embedded {
                Embedded::Bitmap(bitmap) => bitmap.at(levels.next().unwrap_or(0)),
                // As in a browser, it inherits no colour. It is drawn on the stack of the drawing around it.
                Embedded::Drawing(template) => {
                    let palette = Palette { is_dark: palette.is_dark, ..Palette::DEFAULT };
                    let tree = build(template, palette, faces, &pictures, MAX_DEPTH / 4);
                    if let (Err(cause), true) = (&tree, faces.is_asking()) {
                        warn!("{}: an <image> in an SVG is not drawn: {cause}", self.name);
                    }
                    tree.ok().map(ImageKind::SVG)
                }
            });
        }
        build(&self.main, palette, faces, &pictures, MAX_DEPTH)
    }
}

fn build(
    template: &Template,
    palette: Palette,
    faces: &Faces,
    pictures: &[Option<ImageKind>],
    max_depth: u32,
) -> Result<Tree, String> {
    let mut widths = HashMap::default();
    if template.needs_widths() && !faces.is_asking() {
        measure(parse(&template.fill(palette, &widths), faces, pictures, max_depth)?.root(), &mut widths);
    }
    parse(&template.fill(palette, &widths), faces, pictures, max_depth)
}

fn measure(group: &Group, widths: &mut HashMap<String, f32>) {
    for node in group.children() {
        match node {
            Node::Group(inner) => measure(inner, widths),
            Node::Text(text) => drop(widths.insert(text.id().to_owned(), text.bounding_box().width())),
            Node::Path(_) | Node::Image(_) => {}
        }
    }
}

fn parse(text: &str, faces: &Faces, pictures: &[Option<ImageKind>], max_depth: u32) -> Result<Tree, String> {
    // By default, an `<image>` may read any file.
    let mut resolvers = faces.resolvers();
    resolvers.image_href.resolve_string = Box::new(|address, _, _| pictures.get(Embedded::index(address)?)?.clone());
    resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
    let (xml, options) = (parse_xml(text)?, Options { max_depth, font_family: String::new(), ..Options::default() });
    let resolvers: &Resolvers<'_> = &resolvers;
    // resvg panics on some lines whose spans join letters in different ways.
    let tree = catch_unwind(AssertUnwindSafe(|| Tree::from_xmltree(&xml, &options, resolvers)));
    tree.map_err(|_| "its text cannot be set")?.map_err(|cause| cause.to_string())
}
