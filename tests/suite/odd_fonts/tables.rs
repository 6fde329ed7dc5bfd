//! Builds small fonts. In each, glyph 1 is an L that is 6 by 8 tenths of an em, and glyph 2 is blank.

use std::collections::BTreeMap;

pub const ELL: u16 = 1;
pub const BLANK: u16 = 2;
/// From the top.
pub const ELL_ROWS: [[bool; 6]; 8] = {
    let stem = [true, true, false, false, false, false];
    [stem, stem, stem, stem, stem, stem, [true; 6], [true; 6]]
};

pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

pub fn longs(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_be_bytes()).collect()
}

#[derive(Clone)]
pub struct TestFont(BTreeMap<&'static str, Vec<u8>>);

impl TestFont {
    /// A TrueType font of the family `Odd`, in which each of `characters` is the L.
    pub fn new(characters: &str) -> Self {
        let head =
            words(&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 600, 800, 0, 8, 2, 1, 0]);
        let hhea = words(&[1, 0, 800, -200, 0, 1000, 0, 0, 600, 1, 0, 0, 0, 0, 0, 0, 0, 3]);
        let name = [words(&[0, 1, 18, 3, 1, 0x409, 1, 6, 0]), words(&[0x4f, 0x64, 0x64])].concat();
        let ell =
            [words(&[1, 0, 0, 600, 800, 5, 0]), vec![1; 6], words(&[0, 600, 0, -400, 0, -200, 0, 0, 200, 0, 600, 0])];
        Self(BTreeMap::from([("head", head), ("hhea", hhea), ("name", name)]))
            .with("maxp", words(&[0, 0x5000, 3]))
            .with("hmtx", words(&[1000, 0, 1000, 0, 1000, 0]))
            .with_glyph(ell.concat())
            .with_map([3, 10], &Vec::from_iter(characters.chars().map(|character| (character, ELL))))
    }

    pub fn with(mut self, tag: &'static str, table: Vec<u8>) -> Self {
        self.0.insert(tag, table);
        self
    }

    pub fn without(mut self, tag: &str) -> Self {
        self.0.remove(tag);
        self
    }

    pub fn without_outlines(self) -> Self {
        self.without("glyf").without("loca")
    }

    /// Puts these bytes in place of the L's.
    pub fn with_glyph(self, data: Vec<u8>) -> Self {
        self.with("loca", longs(&[0, 0, data.len(), data.len()])).with("glyf", data)
    }

    pub fn with_map(self, [platform, encoding]: [i32; 2], pairs: &[(char, u16)]) -> Self {
        let mut groups =
            Vec::from_iter(pairs.iter().map(|&(code, glyph)| longs(&[code as usize, code as usize, glyph.into()])));
        groups.sort();
        let header = longs(&[12, 12 << 16, 16 + 12 * groups.len(), 0, groups.len()]);
        self.with("cmap", [words(&[0, 1, platform, encoding]), header, groups.concat()].concat())
    }

    /// A map and a name in Mac Roman alone. The family is `Café`.
    pub fn with_mac_map(self, codes: &[u8]) -> Self {
        let glyph =
            |code| if codes.contains(&code) { ELL as u8 } else { BLANK as u8 * u8::from([0, b' '].contains(&code)) };
        let map = [words(&[0, 1, 1, 0, 0, 12, 0, 262, 0]), (0..=255).map(glyph).collect()].concat();
        self.with("cmap", map).with("name", [words(&[0, 1, 18, 1, 0, 0, 1, 4, 0]), b"Caf\x8e".into()].concat())
    }

    /// A static CFF2 table. The L is a subroutine of the last font DICT; any before that have one that is blank.
    pub fn with_cff2(self, font_dicts: usize) -> Self {
        let index = |items: &[Vec<u8>]| {
            let ends = (0..=items.len()).map(|count| 1 + items[..count].concat().len());
            [longs(&[items.len()]), vec![4], longs(&Vec::from_iter(ends)), items.concat()].concat()
        };
        let offset = |value| [vec![29], longs(&[value])].concat();
        let mut ell = vec![139, 139, 21];
        ell.extend(
            [600, 200, -400, 600, -200].into_iter().flat_map(|step| [vec![28], words(&[step])].concat()).chain([6]),
        );

        let mut table = [vec![2, 0, 5, 0, 20], vec![0; 20], longs(&[0])].concat();
        let mut add = |part: Vec<u8>| {
            table.extend(&part);
            offset(table.len() - part.len())
        };
        let glyphs = add(index(&[vec![], vec![32, 10], vec![]]));
        let selector = add(vec![3, 0, 2, 0, 0, 0, 0, 1, font_dicts as u8 - 1, 0, 3]);
        let dicts = Vec::from_iter((1..=font_dicts).map(|number| {
            let subroutine = if number == font_dicts { ell.clone() } else { vec![] };
            [vec![139 + 2], add([vec![139 + 2, 19], index(&[subroutine])].concat()), vec![18]].concat()
        }));
        let top = [glyphs, vec![17], selector, vec![12, 37], add(index(&dicts)), vec![12, 36]].concat();
        table[5..25].copy_from_slice(&top);
        self.without_outlines().with("CFF2", table)
    }

    /// The L as a bitmap of 10 pixels to the em, in tables such as `["EBLC", "EBDT"]`.
    pub fn with_bitmap(self, [places, data]: [&'static str; 2], format: i32, depth: u8, pixels: Vec<u8>) -> Self {
        let size = [longs(&[56, 24, 1, 0]), vec![0; 24], words(&[1, 1]), vec![10, 10, depth, 1]].concat();
        let index = [words(&[1, 1, 0, 8, 1, format]), longs(&[4, 0, 5 + pixels.len()])].concat();
        self.with(places, [longs(&[2 << 16, 1]), size, index].concat())
            .with(data, [longs(&[2 << 16]), vec![8, 6, 0, 8, 10], pixels].concat())
    }

    pub fn with_sbix(self, format: &[u8; 4], picture: &[u8]) -> Self {
        let end = 28 + picture.len();
        let strike = [words(&[10, 72]), longs(&[20, 20, end, end, 0]), format.into(), picture.into()].concat();
        self.with("sbix", [words(&[1, 1]), longs(&[1, 12]), strike].concat())
    }

    pub fn with_svg(self) -> Self {
        let document = b"<svg xmlns='http://www.w3.org/2000/svg'><path id='glyph1' d='M0 0h600v-800z'/></svg>";
        let list = [words(&[1, 1, 1]), longs(&[14, document.len()]), document.into()].concat();
        self.with("SVG ", [words(&[0]), longs(&[10, 0]), list].concat())
    }

    /// Makes the L one layer of COLR, which is this glyph in the palette's colour with this index. Only 0 is there.
    pub fn with_layer(self, glyph: u16, color: i32) -> Self {
        self.with("COLR", words(&[0, 1, 0, 14, 0, 20, 1, 1, 0, 1, glyph.into(), color]))
            .with("CPAL", [words(&[0, 1, 1, 1, 0, 14, 0]), vec![0, 0, 255, 255]].concat())
    }

    /// An axis from 0 to 1 that moves the L half an em to the right.
    pub fn with_axis(self, tag: &[u8; 4]) -> Self {
        let axis = [tag.to_vec(), longs(&[0, 0, 1 << 16, 256])].concat();
        let deltas = [vec![0, 0x45], words(&[500; 6]), vec![0x83, 0x89]].concat();
        let data = [words(&[1, 10, deltas.len() as i32, 0xa000, 0x4000]), deltas].concat();
        let header = [words(&[1, 0, 1, 0, 0, 36, 3, 1, 0, 36]), longs(&[0, 0, data.len(), data.len()])].concat();
        self.with("fvar", [words(&[1, 0, 16, 2, 1, 20, 0, 8]), axis].concat()).with("gvar", [header, data].concat())
    }

    /// A feature that turns the glyph `from` into `to`.
    pub fn with_feature(self, tag: &[u8; 4], from: u16, to: u16) -> Self {
        let scripts = [words(&[1]), b"DFLT".into(), words(&[8, 4, 0, 0, 0xffff, 1, 0])].concat();
        let features = [words(&[1]), tag.into(), words(&[8, 0, 1, 0])].concat();
        let lookups = words(&[1, 4, 1, 0, 1, 8, 2, 8, 1, to.into(), 1, 1, from.into()]);
        self.with("GSUB", [words(&[1, 0, 10, 30, 44]), scripts, features, lookups].concat())
    }

    /// The font, as it would stand at `start` in a file.
    pub fn bytes_at(&self, start: usize) -> Vec<u8> {
        let (mut directory, mut tables) = (words(&[1, 0, self.0.len() as i32, 0, 0, 0]), Vec::<u8>::new());
        for (tag, table) in &self.0 {
            directory.extend(tag.bytes().chain(longs(&[
                0,
                start + 12 + 16 * self.0.len() + tables.len(),
                table.len(),
            ])));
            tables.extend(table);
            tables.resize(tables.len().next_multiple_of(4), 0);
        }
        [directory, tables].concat()
    }
}
