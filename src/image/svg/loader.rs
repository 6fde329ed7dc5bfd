//! Reads an SVG, with the pictures that are embedded in it, under one set of limits.

use std::collections::BTreeSet;

use foldhash::HashMap;
use resvg::usvg::roxmltree::{self, ParsingOptions};

use super::cost::{self, Styling};
use super::document::{Document, Embedded};
use super::template::Template;
use super::{color::Palette, encoding, rewrite};
use crate::error::quote;
use crate::limits::{SVG_BYTES, SVG_ELEMENTS};

/// How much text may be read and written as style sheets are applied, and variables and entities are expanded.
const MOST_BYTES: usize = 4 * SVG_BYTES;
const MOST_WARNINGS: usize = 20;

#[derive(Default)]
pub(super) struct Loader {
    name: String,
    /// What the style sheets will cost resvg, and what they cost here.
    styling: Styling,
    pub cascading: Styling,
    bytes: usize,
    characters: BTreeSet<char>,
    /// Each comes before the drawing that it is in, and has the count of its elements.
    embedded: Vec<(Embedded, f64)>,
    /// For each `data:` URL, the address that stands for it, unless it cannot be drawn.
    addresses: HashMap<String, Option<String>>,
    #[cfg(feature = "svg-images")]
    pixels: usize,
    #[cfg(feature = "svg-images")]
    nesting: u32,
    warnings: Vec<String>,
}

pub(super) fn parse_xml(text: &str) -> Result<roxmltree::Document<'_>, String> {
    let syntax = ParsingOptions { allow_dtd: true, nodes_limit: 4 * SVG_ELEMENTS, ..Default::default() };
    roxmltree::Document::parse_with_options(text, syntax).map_err(|cause| cause.to_string())
}

/// `name` is for warnings.
pub(super) fn load(name: &str, bytes: &[u8]) -> Result<Document, String> {
    if bytes.len() > SVG_BYTES {
        return Err(format!("it is larger than the limit of {} MiB", SVG_BYTES >> 20));
    }
    let mut loader = Loader { name: name.to_owned(), ..Loader::default() };
    let (main, elements) = loader.drawing(bytes)?;
    for warning in &loader.warnings {
        warn!("{name}: {warning}");
    }
    let embedded = Vec::from_iter(loader.embedded.into_iter().map(|(picture, _)| picture));
    let templates = embedded.iter().filter_map(Embedded::drawing).chain([&main]);
    let bytes = templates.map(|own| own.text.len() + 4 * own.gap_bytes()).sum::<usize>();
    let parses = 1 + u64::from(main.needs_widths());
    let work = parses * (5000.0 * elements + 20.0 * bytes as f64 + loader.styling.work()) as u64;
    Ok(Document { name: loader.name, main, embedded, characters: loader.characters.into_iter().collect(), work })
}

impl Loader {
    /// A drawing, and the count of its elements.
    fn drawing(&mut self, bytes: &[u8]) -> Result<(Template, f64), String> {
        let text = encoding::decode(bytes)?;
        self.spend_bytes(cost::entity_bytes(&text))?;
        let original = parse_xml(&text)?;
        let Some(template) = rewrite::rewrite(&original, self)? else {
            let elements = cost::elements(&original, &mut self.styling, &|_| 0.0)?;
            return Ok((Template::whole(text.to_string()), elements));
        };
        // Only now can it be seen what a variable refers to.
        let elements_at =
            |address: &str| Embedded::index(address).and_then(|own| self.embedded.get(own)).map_or(0.0, |own| own.1);
        let elements = cost::elements(
            &parse_xml(&template.fill(Palette::DEFAULT, &HashMap::default()))?,
            &mut self.styling,
            &elements_at,
        )?;
        Ok((template, elements))
    }

    pub fn spend_bytes(&mut self, count: usize) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(count).saturating_add(4);
        if self.bytes > MOST_BYTES {
            return Err(format!(
                "with its entities, styles and variables written out, it is past the limit of {} MiB",
                MOST_BYTES >> 20
            ));
        }
        Ok(())
    }

    pub fn warn(&mut self, warning: String) {
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn warn_of_file(&mut self, address: &str) {
        self.warn(format!("an SVG reads no other file, so {} is not drawn; embed it", quote(address)));
    }

    pub fn note_text(&mut self, text: &str) -> Result<(), String> {
        if cfg!(feature = "svg-text") {
            self.characters.extend(text.chars().map(|own| if own.is_control() { ' ' } else { own }));
        } else if !text.trim().is_empty() {
            self.warn("<text> in an SVG needs rimlight's `svg-text` feature, which this build lacks".into());
        }
        self.spend_bytes(text.len())
    }

    /// Takes in the picture that an `<image>` names, and gives the address that stands for it from here on.
    pub fn embed(&mut self, address: &str) -> Result<Option<String>, String> {
        self.spend_bytes(address.len())?;
        if !address.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            self.warn_of_file(address);
            return Ok(None);
        }
        if let Some(known) = self.addresses.get(address) {
            return Ok(known.clone());
        }
        let short = match self.decode(address) {
            Ok(picture) => {
                self.embedded.push(picture);
                Some(Embedded::address(self.embedded.len() - 1))
            }
            // A picture that is damaged or of an unknown format is no reason to lose the rest.
            Err(cause) if !["limit", "too large"].iter().any(|word| cause.contains(word)) => {
                self.warn(format!("an <image> in an SVG is not drawn: {cause}"));
                None
            }
            Err(cause) => return Err(format!("in an <image>: {cause}")),
        };
        self.addresses.insert(address.to_owned(), short.clone());
        Ok(short)
    }

    #[cfg(not(feature = "svg-images"))]
    fn decode(&mut self, _: &str) -> Result<(Embedded, f64), String> {
        Err("that needs rimlight's `svg-images` feature, which this build lacks".into())
    }

    #[cfg(feature = "svg-images")]
    fn decode(&mut self, address: &str) -> Result<(Embedded, f64), String> {
        use crate::image::{codec, markup};

        /// resvg makes two copies of a bitmap as it draws it.
        const MOST_PIXELS: usize = crate::limits::PICTURE_PIXELS / 2;
        const MOST_NESTING: u32 = 3;

        let url = data_url::DataUrl::process(address).map_err(|_| "its `data:` URL has no comma")?;
        let (bytes, _) = url.decode_to_vec().map_err(|_| "its `data:` URL is not valid Base64")?;
        if markup::is_svg(&bytes) {
            if self.nesting == MOST_NESTING {
                return Err(format!("SVGs are embedded deeper than the limit of {MOST_NESTING}"));
            }
            self.nesting += 1;
            let drawing = self.drawing(&bytes);
            self.nesting -= 1;
            return drawing.map(|(template, elements)| (Embedded::Drawing(template), elements));
        }
        self.pixels += codec::header(&self.name, &bytes)?.size.area();
        if self.pixels > MOST_PIXELS {
            return Err(format!(
                "the embedded bitmaps are past the limit of {} million pixels",
                MOST_PIXELS / 1_000_000
            ));
        }
        Ok((Embedded::Bitmap(super::levels::Levels::new(&codec::decode(&bytes)?)?), 1.0))
    }
}
