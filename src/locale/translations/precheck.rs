//! Finds what fluent-syntax must not be given: nesting that would overflow its stack, and escapes on which it panics.

/// How deep placeables and calls may nest.
const DEEPEST: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Placeable,
    Call,
    /// The text after `->`, where quotes and parentheses mean nothing.
    Variants,
}

/// Where the first such thing is, and what is wrong with it.
pub(super) fn first_fault(text: &str) -> Option<(usize, String)> {
    let (bytes, mut open, mut at) = (text.as_bytes(), Vec::new(), 0);
    while let Some(&byte) = bytes.get(at) {
        let is_code = matches!(open.last(), Some(Inside::Placeable | Inside::Call));
        let starts_line = at == 0 || bytes[at - 1] == b'\n';
        match byte {
            b'#' if starts_line => at += text[at..].find('\n').unwrap_or(text.len() - at),
            // No code has this sign, so a brace was left open, and the parser has gone on to the next message.
            b'=' if is_code => open.clear(),
            b'{' => open.push(Inside::Placeable),
            b'(' if is_code => open.push(Inside::Call),
            b'}' => _ = open.pop(),
            b')' => _ = open.pop_if(|inside| *inside == Inside::Call),
            b'>' if is_code && bytes[at - 1] == b'-' => *open.last_mut()? = Inside::Variants,
            b'"' if is_code => match end_of_string(bytes, at + 1) {
                Ok(end) => at = end,
                Err(escape) => return Some((escape, "`\\u` needs 4 hexadecimal digits, and `\\U` needs 6".into())),
            },
            _ => {}
        }
        if open.len() > DEEPEST {
            return Some((at, format!("braces and parentheses may nest at most {DEEPEST} deep")));
        }
        at += 1;
    }
    None
}

/// Where a string ends, or else where it has an escape that is cut short by a character outside ASCII.
fn end_of_string(bytes: &[u8], mut at: usize) -> Result<usize, usize> {
    loop {
        let digits = match bytes.get(at..).unwrap_or_default() {
            [] | [b'"' | b'\n', ..] => return Ok(at),
            [b'\\', b'u', ..] => 4,
            [b'\\', b'U', ..] => 6,
            [b'\\', b'\\' | b'"', ..] => 0,
            _ => {
                at += 1;
                continue;
            }
        };
        if bytes[at + 2..].iter().take(digits).find(|byte| !byte.is_ascii_hexdigit()).is_some_and(|end| !end.is_ascii())
        {
            return Err(at);
        }
        at += 2;
    }
}
