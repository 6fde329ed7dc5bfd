//! Finds installed fonts, by family or by the characters that they have. The system is scanned at the first request.
//!
//! Every order here comes from names and paths, so the order of a directory's listing has no say.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use fontdb::{Database, Family, Source, Style};
use unicode_script::Script;

use super::face::{Traits, Wish, has_color};
use super::fallback::{Need, Region};
use super::names::Names;
use crate::cache::Cache;
use crate::work::Work;

#[derive(Default)]
pub(super) struct System(Option<Installed>);

struct Installed {
    database: Database,
    /// Sorted by path.
    faces: Vec<InstalledFace>,
    /// The best face of each family, in the order that they are tried for a script.
    orders: Cache<(Script, Region, Wish), Rc<[usize]>>,
}

struct InstalledFace {
    file: (PathBuf, u32),
    id: fontdb::ID,
    families: Vec<String>,
    traits: Traits,
    /// The scan gives only the usual names of its family. The rest are read when no font has a name among those.
    names: OnceCell<Names>,
    repertoire: OnceCell<Repertoire>,
}

#[derive(Default)]
struct Repertoire {
    /// The first and the last code point of each run, in order.
    runs: Vec<[u32; 2]>,
    has_color: bool,
}

impl System {
    /// The file and the index of the face of `family` that best suits `wish`, or else of the face with that name.
    pub fn find(&mut self, family: &str, wish: Wish) -> Option<(PathBuf, u32)> {
        let Installed { database, faces, .. } = self.0.get_or_insert_with(Installed::scan);
        let (generic, usual): (_, &[&str]) = match family {
            "serif" => (Family::Serif, &["Noto Serif", "DejaVu Serif", "Liberation Serif"]),
            "monospace" => (Family::Monospace, &["Noto Sans Mono", "DejaVu Sans Mono", "Liberation Mono"]),
            _ => (Family::Name(family), &[]),
        };
        let best = |test: &dyn Fn(&InstalledFace) -> bool| {
            let members = faces.iter().filter(|face| test(face));
            members.min_by_key(|face| face.traits.mismatch(wish)).map(|face| face.file.clone())
        };
        let mut families = std::iter::once(database.family_name(&generic)).chain(usual.iter().copied());
        (families.find_map(|family| best(&|face| face.families.iter().any(|name| name.eq_ignore_ascii_case(family)))))
            .or_else(|| best(&|face| face.names(database).has_family(family)))
            .or_else(|| best(&|face| face.names(database).has_own(family)))
    }

    /// The face that lists all the characters needed, after `skip` better ones that do.
    pub fn covering(&mut self, need: &Need, wish: Wish, skip: usize) -> Option<(PathBuf, u32)> {
        let installed = self.0.get_or_insert_with(Installed::scan);
        let order = installed.order(need.script, need.region, wish);
        Work::Text.spend(order.len(), 30);
        let mut suitable = order.iter().map(|&index| &installed.faces[index]).filter(|face| {
            let read = || installed.database.with_face_data(face.id, Repertoire::read).flatten().unwrap_or_default();
            let repertoire = face.repertoire.get_or_init(read);
            need.accepts(repertoire.has_color) && need.characters.iter().all(|&character| repertoire.has(character))
        });
        suitable.nth(skip).map(|face| face.file.clone())
    }
}

impl InstalledFace {
    fn names(&self, database: &Database) -> &Names {
        let read = |bytes: &[u8], index| {
            let table = ttf_parser::RawFace::parse(bytes, index).ok()?.table(ttf_parser::Tag::from_bytes(b"name"))?;
            Some(Names::read(ttf_parser::name::Table::parse(table)?.names))
        };
        self.names.get_or_init(|| database.with_face_data(self.id, read).flatten().unwrap_or_default())
    }
}

impl Installed {
    fn scan() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let faces = database.faces().filter(|face| !face.families.is_empty()).filter_map(|face| {
            let Source::File(path) = &face.source else { return None };
            let (slanted, width) = (face.style != Style::Normal, face.stretch.to_number());
            Some(InstalledFace {
                file: (path.clone(), face.index),
                id: face.id,
                families: face.families.iter().map(|(name, _)| name.clone()).collect(),
                traits: Traits { weights: [face.weight.0; 2], slanted, width },
                names: OnceCell::new(),
                repertoire: OnceCell::new(),
            })
        });
        let mut faces: Vec<_> = faces.collect();
        faces.sort_by(|a, b| a.file.cmp(&b.file));
        Self { database, faces, orders: Cache::new(256 << 10) }
    }

    fn order(&mut self, script: Script, region: Region, wish: Wish) -> Rc<[usize]> {
        self.orders.get_or_insert((script, region, wish), || {
            let mut families = BTreeMap::<&str, usize>::new();
            for (index, face) in self.faces.iter().enumerate() {
                let best = families.entry(&face.families[0]).or_insert(index);
                if face.traits.mismatch(wish) < self.faces[*best].traits.mismatch(wish) {
                    *best = index;
                }
            }
            let mut order: Vec<_> = families.into_iter().collect();
            order.sort_by_cached_key(|&(family, _)| unsuitability(family, script, region));
            (order.len() * size_of::<usize>(), order.into_iter().map(|(_, index)| index).collect())
        })
    }
}

/// Families that are named for the script come first, and plain sans-serif ones before the rest, to suit the default.
fn unsuitability(family: &str, script: Script, region: Region) -> impl Ord + use<> {
    let has_word = |word: &str| family.split(' ').any(|own| own == word);
    let for_script = match script {
        Script::Han | Script::Hiragana | Script::Katakana | Script::Hangul | Script::Bopomofo => {
            has_word(match region {
                Region::Japan => "JP",
                Region::Korea => "KR",
                Region::China => "SC",
                Region::Taiwan => "TC",
                Region::HongKong => "HK",
            })
        }
        _ => family.replace(' ', "").contains(&script.full_name().replace('_', "")),
    };
    let last_resort = family.replace(' ', "").contains("LastResort");
    (last_resort, !for_script, has_word("Mono"), !has_word("Sans"), !has_word("Noto"), family.len())
}

impl Repertoire {
    fn read(bytes: &[u8], index: u32) -> Option<Self> {
        let face = ttf_parser::Face::parse(bytes, index).ok()?;
        let mut runs: Vec<[u32; 2]> = Vec::new();
        for table in face.tables().cmap?.subtables.into_iter().filter(ttf_parser::cmap::Subtable::is_unicode) {
            table.codepoints(|code| match runs.last_mut() {
                Some([_, last]) if last.checked_add(1) == Some(code) => *last = code,
                _ => runs.push([code; 2]),
            });
        }
        runs.sort_unstable();
        runs.dedup_by(|later, earlier| {
            let overlaps = later[0] <= earlier[1];
            earlier[1] = if overlaps { earlier[1].max(later[1]) } else { earlier[1] };
            overlaps
        });
        runs.shrink_to_fit();
        Some(Self { runs, has_color: has_color(&face) })
    }

    fn has(&self, character: char) -> bool {
        let code = u32::from(character);
        self.runs.get(self.runs.partition_point(|run| run[1] < code)).is_some_and(|run| run[0] <= code)
    }
}

#[cfg(test)]
mod tests {
    use crate::text::{Fonts, Shaped, TextStyle};

    #[test]
    #[cfg(feature = "default-font")]
    fn the_system_is_scanned_only_for_a_font_or_a_character_that_is_missing() {
        let scans = |text: &str, style: TextStyle| {
            let mut fonts = Fonts::new();
            Shaped::new(text.into(), &style, &[], false, &mut fonts);
            fonts.system.is_some_and(|system| system.0.is_some())
        };
        assert!(!scans(
            "Café\u{a0}Ωμέγα\t© →\r\n\u{200b}Да",
            TextStyle::new().with_font("Inter Variable").with_font_weight(700)
        ));
        assert!(scans("骨", TextStyle::new()));
        assert!(scans("a", TextStyle::new().with_font("Nowhere")));
    }
}
