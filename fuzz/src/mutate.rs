//! Changes an input so that it is likely still to parse, which a change of random bytes seldom does.

use std::ops::Range;
use std::sync::LazyLock;

use fastrand::Rng;
use rimlight::{KeyInfo, Loader};

use crate::expression::{around, expression, path, pick, pointer};

const EXTREMES: &str = "0 -0.0 1 -1 2 0.5 0.001 0.0001 1e-7 1e-20 1e-38 1e-45 0.999999 16 45 89.9999 90 100 180 255 256 \
    999 1000 -1000 10000 16384 65536 1000000 9999999 10000000 -10000000 2147483647 1e15 -1e15 1e38 -1e38 1e308 nan inf";
const VALUES: &str = r#"null true 0 -1 2.5 "a" "b" [] {} [1,2] {"sku":"a"} {"sku":"z","tags":[1]} [{"sku":1}]"#;

static LOADER: LazyLock<Loader> = LazyLock::new(Loader::new);
static SHARED_KEYS: LazyLock<Vec<KeyInfo>> = LazyLock::new(|| LOADER.shared_keys());

/// The body of a `fuzz_mutator!`. It may add any line of `lines`.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32, lines: &[&str]) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    let text = str::from_utf8(&data[..size]).ok().and_then(|text| {
        let (range, new) = edit(text, lines, &mut rng)?;
        Some([&text[..range.start], &new, &text[range.end..]].concat())
    });
    match text.filter(|text| text.len() <= max_size) {
        Some(text) => {
            data[..text.len()].copy_from_slice(text.as_bytes());
            text.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

/// A part of `text`, and what replaces it.
fn edit(text: &str, lines: &[&str], rng: &mut Rng) -> Option<(Range<usize>, String)> {
    let places = |words: &[&str]| Vec::from_iter(words.iter().flat_map(|&word| text.match_indices(word).map(|m| m.0)));
    // What is in the first string that stands as a value after this place.
    let value_after = |at: usize| {
        let start = at + [": \"", "= \""].iter().filter_map(|sign| text[at..].find(sign)).min()? + 3;
        Some(start..start + text[start..].find('"')?)
    };
    let has_data = !places(&["bind", "data", "assign"]).is_empty();
    match rng.u8(..if has_data { 28 } else { 16 }) {
        0..4 => Some((rng.choice(numbers(text))?, pick(rng, EXTREMES).to_owned())),
        4..7 => {
            let number = f64::from(rng.i32(-300..1000)) / rng.choice([1.0, 10.0, 100.0, 1000.0])?;
            Some((rng.choice(numbers(text))?, if rng.bool() { number.abs().ceil() } else { number }.to_string()))
        }
        7..9 => {
            let kinds = Vec::from_iter(LOADER.kinds().map(|kind| kind.name()).chain(["root"]));
            let quoted = Vec::from_iter(kinds.iter().map(|kind| format!("\"{kind}\"")));
            let at = rng.choice(places(&Vec::from_iter(quoted.iter().map(String::as_str))))? + 1;
            Some((at..at + text[at..].find('"')?, rng.choice(kinds)?.to_owned()))
        }
        9..12 => {
            let at = rng.choice(places(&["\"kind\":", "\"set\":", "kind ="]))?;
            // The kind, or the id that stands for it, is the first string after that.
            let named = text.get(at + 6..)?.split('"').nth(1)?;
            let own = LOADER.kinds().filter(|kind| kind.name() == named).flat_map(|kind| kind.keys());
            let key = rng.choice(Vec::from_iter(own.collect::<Vec<_>>().repeat(3).into_iter().chain(&*SHARED_KEYS)))?;
            let value = serde_json::to_string(&key.sample(|count| rng.usize(..count))).ok()?;
            let key = match rng.u8(..if has_data { 6 } else { 24 }) {
                0..2 => format!("\"bind\": {{\"{}\": \"{}\"}}", key.name(), expression(rng, 1)),
                2 => format!("\"for\": \"it in {}\"", if rng.bool() { "items".into() } else { expression(rng, 2) }),
                _ => format!("\"{}\":{value}", key.name()),
            };
            let key = if text[at..].starts_with('"') { key } else { key.replace("\":", "\" = ") };
            Some((at..at, key + if text[..at].ends_with('\n') { "\n" } else { ", " }))
        }
        12..14 | 16..18 => {
            let at = rng.choice(places(&["\n"]))?;
            let line = rng.choice(Vec::from_iter(lines.iter().flat_map(|lines| lines.lines())))?;
            Some((at..at, format!("\n{line}")))
        }
        18..24 => {
            let mut range =
                value_after(rng.choice(places(&["bind", "assign", "for =", "\"for\"", "key =", "value ="]))?)?;
            range.start += text[range.clone()].strip_prefix("it in ").map_or(0, |_| "it in ".len());
            let new = if rng.bool() { around(rng, &text[range.clone()], 1) } else { expression(rng, 2) };
            Some((range, new))
        }
        24 => Some((value_after(rng.choice(places(&["\"path\"", "\"from\""]))?)?, pointer(rng).to_owned())),
        25 if !lines.is_empty() => {
            let step = if rng.bool() {
                format!(r#"{{"assign": {{"{}": "{}"}}}}"#, path(rng), expression(rng, 2))
            } else {
                let (op, value) = (pick(rng, "add remove replace move copy test"), pick(rng, VALUES));
                let (from, path) = (pointer(rng), pointer(rng));
                format!(r#"{{"data": [{{"op": "{op}", "from": "{from}", "path": "{path}", "value": {value}}}]}}"#)
            };
            let at = rng.choice(places(&["\n"]))?;
            Some((at..at, format!("\n{step}")))
        }
        // Two steps become one line, which is planned as a whole.
        26 if !lines.is_empty() => {
            let at = rng.choice(places(&["}\n{"]))? + 1;
            let (start, end) = (text[..at].rfind('\n')? + 1, at + 1 + text[at + 1..].find('\n')?);
            Some((start..end, format!("[{}, {}]", &text[start..at], &text[at + 1..end])))
        }
        27 => {
            let start = rng.choice(places(&["\n"]))?;
            Some((start..start + 1 + text[start + 1..].find('\n')?, String::new()))
        }
        _ => None,
    }
}

/// The numbers that are not part of a word or a colour.
fn numbers(text: &str) -> Vec<Range<usize>> {
    let mut start = 0;
    let words = text.split_inclusive(|c: char| c.is_ascii() && !c.is_alphanumeric() && !"#.-".contains(c));
    Vec::from_iter(words.filter_map(|word| {
        let at = start;
        start += word.len();
        let word = word.trim_end_matches(|c: char| !c.is_ascii_digit());
        word.parse::<f64>().ok().map(|_| at..at + word.len())
    }))
}
