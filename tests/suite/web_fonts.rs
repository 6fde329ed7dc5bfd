//! Fonts in WOFF and WOFF2.

use rimlight::testing::Harness;
use rimlight::{Bitmap, ErrorKind, Label, Ui};

fn long(bytes: &[u8], at: usize) -> usize {
    u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

fn longs(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_be_bytes()).collect()
}

fn font() -> &'static [u8] {
    dejavu::serif::italic()
}

/// Each table's tag and bytes.
fn tables() -> Vec<(&'static [u8], &'static [u8])> {
    let entries = (0..long(font(), 4) >> 16).map(|index| &font()[12 + 16 * index..]);
    entries.map(|entry| (&entry[..4], &font()[long(entry, 8)..][..long(entry, 12)])).collect()
}

/// A zlib stream. The pixels of a PNG are one, but start each row with the byte of its filter, so `bytes` must start with 0.
fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, bytes.len() as u32 - 1, 1);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header().unwrap().write_image_data(&bytes[1..]).unwrap();
    let at = file.windows(4).position(|tag| tag == b"IDAT").unwrap();
    file[at + 4..][..long(&file, at - 4)].to_vec()
}

fn woff() -> Vec<u8> {
    let (tables, mut directory, mut body) = (tables(), Vec::new(), Vec::new());
    let start = 44 + 20 * tables.len();
    for &(tag, table) in &tables {
        let stored = if [b"cmap", b"name"].iter().any(|own| *own == tag) { zlib(table) } else { table.to_vec() };
        directory.extend([tag, &longs(&[start + body.len(), stored.len(), table.len(), 0])].concat());
        body.extend(stored);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    let header = longs(&[long(font(), 0), start + body.len(), tables.len() << 16, font().len(), 0, 0, 0, 0, 0, 0]);
    [b"wOFF".to_vec(), header, directory, body].concat()
}

/// A Brotli stream of meta-blocks that are not compressed.
fn brotli(bytes: &[u8]) -> Vec<u8> {
    let blocks = bytes.chunks(1 << 16).enumerate().flat_map(|(index, block)| {
        // The first starts with a bit for the size of the window.
        let header = ((block.len() as u32 - 1) << 3 | 1 << 19) << u32::from(index == 0);
        [&header.to_le_bytes()[..3], block].concat()
    });
    blocks.chain([3]).collect()
}

fn woff2() -> Vec<u8> {
    let (tables, mut directory) = (tables(), Vec::new());
    for &(tag, table) in &tables {
        // For these two, it is version 3 that has no transform.
        directory.push(if tag == b"glyf" || tag == b"loca" { 0xff } else { 0x3f });
        directory.extend(tag);
        let digits = (0..4).rev().map(|place| (place, table.len() >> (7 * place))).filter(|&(_, rest)| rest > 0);
        directory.extend(digits.map(|(place, rest)| rest as u8 & 0x7f | u8::from(place > 0) << 7));
    }
    let body = brotli(&Vec::from_iter(tables.iter().flat_map(|(_, table)| table.iter().copied())));
    let length = (48 + directory.len() + body.len()).next_multiple_of(4);
    let header = longs(&[long(font(), 0), length, tables.len() << 16, font().len(), body.len(), 0, 0, 0, 0, 0, 0]);
    let mut file = [b"wOF2".to_vec(), header, directory, body].concat();
    file.resize(length, 0);
    file
}

fn shown(mut ui: Ui) -> Bitmap {
    ui.add(ui.root(), Label::new("Office, Жук"));
    Harness::new(ui, 120, 24).bitmap()
}

fn from_bytes(bytes: Vec<u8>) -> rimlight::Result<Bitmap> {
    let mut ui = Ui::from_toml("font = 'DejaVu Serif'")?;
    ui.load_font_bytes("web", bytes)?;
    Ok(shown(ui))
}

#[test]
fn a_web_font_draws_as_the_font_in_it_does_however_it_is_loaded() {
    let (expected, folder) = (from_bytes(font().to_vec()).unwrap(), tempfile::tempdir().unwrap());
    assert!(expected != shown(Ui::new()));
    for (name, bytes) in [("a.woff", woff()), ("a.woff2", woff2())] {
        std::fs::write(folder.path().join(name), &bytes).unwrap();
        assert!(from_bytes(bytes).unwrap() == expected, "{name}");
        for scene in [format!("font = '{name}'"), format!("fonts = ['{name}']\nfont = 'DejaVu Serif'")] {
            let path = folder.path().join("scene.toml");
            std::fs::write(&path, &scene).unwrap();
            assert!(shown(Ui::load(path).unwrap()) == expected, "{scene}");
        }
    }
}

#[test]
fn a_bad_web_font_is_refused_with_the_cause() {
    let with = |mut file: Vec<u8>, at: usize, value: usize| {
        file[at..at + 4].copy_from_slice(&longs(&[value]));
        file
    };
    let cases = [
        (woff()[..9000].to_vec(), "WOFF font: the file is cut short"),
        (woff2()[..9000].to_vec(), "WOFF2 font: the file is cut short"),
        (woff2()[..10].to_vec(), "WOFF2 font: the file is cut short"),
        (with(woff(), 44 + 12, 4_000_000_000), "past the limit of 128 MiB"),
        (with(woff(), 44 + 12, 100_000_000), "100 times its own size"),
        (with(woff2(), 16, 4_000_000_000), "past the limit of 128 MiB"),
        (with(woff(), 12, 0), "0 tables"),
        (with(woff(), 44 + 4, 4_000_000_000), "damaged"),
        (with(woff2(), 20, 77), "damaged"),
    ];
    for (bytes, cause) in cases {
        let error = from_bytes(bytes).unwrap_err();
        let message = error.to_string();
        assert!(
            error.kind() == ErrorKind::Invalid && message.starts_with("web: ") && message.contains(cause),
            "{error}"
        );
    }
}
