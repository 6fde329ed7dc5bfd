//! The pages of keys that a keyboard can show.

use std::sync::{Arc, LazyLock, OnceLock};

use super::KeyboardAccents;
use super::alphabets::{self, ALPHABETS, Alphabet};
use super::notation::{Function, KeySpec, SYMBOLS};
use crate::error::quote;
use crate::{Data, Error, ErrorKind, Fault, Form, Key, Keys, Result};

const LETTERS: [&str; 4] = [
    "q w e r t y u i o p",
    "a s d f g h j k l",
    "{shift}*1.5 z x c v b n m {backspace}*1.5",
    "{symbols}*1.5 @ {space} . {enter}*1.5 {hide}",
];
const NUMBER: [&str; 4] = ["1 2 3 {backspace}", "4 5 6 -", "7 8 9 +", ", 0 . {enter}"];
const PIN: [&str; 4] = ["1 2 3", "4 5 6", "7 8 9", "{backspace} 0 {enter}"];
/// Each gets a last row, which leads back to the first page of its layout.
const SYMBOL_PAGES: [(&str, [&str; 3]); 2] = [
    (SYMBOLS, ["1 2 3 4 5 6 7 8 9 0", "@ # € & * - + ( ) /", "{page:#+=}*1.5 ! ? ' \" : ; _ {backspace}*1.5"]),
    ("#+=", ["[ ] { } < > ^ ~ ` |", "$ £ ¥ % = \\ § ° × ÷", "{page:?123}*1.5 « » ¡ ¿ – • … {backspace}*1.5"]),
];

/// The keys of a [`Keyboard`](crate::Keyboard): pages of rows, each row a string of keys with spaces between them.
///
/// A key types its text, or does what its braces name, such as `{backspace}`. `docs/keyboard.md` lists those.
///
/// ```
/// use rimlight::KeyboardLayout;
///
/// let seats = KeyboardLayout::new(["A B C D", "1 2 3 4", "{backspace}*2 {enter:Book}*2"])?;
/// let typo = KeyboardLayout::new(["A B {entre}"]).unwrap_err();
/// assert!(typo.to_string().starts_with("row 1: unknown key `{entre}`"));
/// # Ok::<(), rimlight::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct KeyboardLayout {
    pages: Arc<[Page]>,
    written: Written,
    origin: Origin,
}

#[derive(Clone, Copy, Debug)]
enum Origin {
    Rows,
    /// The letters of a keyboard that was given no layout, which follow the language while there are translations.
    Unset,
    Auto,
    /// With its index in [`ALPHABETS`].
    Alphabet(usize),
}

/// An unset layout equals the letters that it starts as.
impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Rows | Self::Unset, Self::Rows | Self::Unset) | (Self::Auto, Self::Auto) => true,
            (Self::Alphabet(one), Self::Alphabet(other)) => one == other,
            _ => false,
        }
    }
}

/// The pages as they were given, to be read back.
#[derive(Clone, Debug)]
struct Written(Arc<[WrittenPage]>);

/// Layouts with the same keys are equal, however they were spelt.
impl PartialEq for Written {
    fn eq(&self, _other: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug, Default)]
struct WrittenPage {
    name: String,
    rows: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Page {
    pub name: String,
    pub rows: Vec<Vec<KeySpec>>,
}

/// What is wrong with a layout, and in which page and row, counted from 0.
#[derive(Debug)]
struct Flaw {
    page: usize,
    row: Option<usize>,
    message: String,
}

impl KeyboardLayout {
    /// What the keys that lead back to a page with no name of its own show.
    const FIRST_PAGE: &str = "ABC";

    /// QWERTY, with two pages of digits and symbols.
    pub fn letters() -> Self {
        Self::built_in(LETTERS)
    }

    /// Stands for the layout [of the keyboard's language](Self::for_language), whatever that is at the time.
    pub fn auto() -> Self {
        Self { origin: Origin::Auto, ..Self::letters() }
    }

    pub(super) fn unset() -> Self {
        Self { origin: Origin::Unset, ..Self::letters() }
    }

    /// The letters of a language, given as a tag such as `de-CH`. Arabic, French, German, Greek, Hebrew, Russian, Spanish and
    /// Turkish have their own, and the rest [QWERTY](Self::letters).
    pub fn for_language(language: &str) -> Self {
        alphabets::index_for(language).map_or_else(Self::letters, Self::of_alphabet)
    }

    fn of_alphabet(index: usize) -> Self {
        static PARSED: [OnceLock<KeyboardLayout>; ALPHABETS.len()] = [const { OnceLock::new() }; _];
        let parse = || Self::parse(&pages_of(&ALPHABETS[index])).expect("the built-in layouts are sound");
        Self { origin: Origin::Alphabet(index), ..PARSED[index].get_or_init(parse).clone() }
    }

    /// Digits, signs and decimal marks.
    pub fn number() -> Self {
        Self::built_in(NUMBER)
    }

    /// Digits, Backspace and Enter.
    pub fn pin() -> Self {
        Self::built_in(PIN)
    }

    fn built_in(rows: [&str; 4]) -> Self {
        static PARSED: LazyLock<[([&str; 4], KeyboardLayout); 3]> = LazyLock::new(|| {
            [LETTERS, NUMBER, PIN]
                .map(|rows| (rows, KeyboardLayout::new(rows).expect("the built-in layouts are sound")))
        });
        PARSED.iter().find(|(own, _)| *own == rows).expect("it is built in").1.clone()
    }

    /// A layout of one page.
    ///
    /// # Errors
    /// If there is no row, a row has no key, or a key is not valid.
    pub fn new(rows: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        Self::from_pages([(Self::FIRST_PAGE, rows)])
    }

    /// A layout of pages, each with its name and its rows. It opens on the first.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if there is no page, a name is not one word or is used twice, or a key turns to a page
    /// that is not there, or none turns to one that is.
    pub fn from_pages(
        pages: impl IntoIterator<Item = (impl AsRef<str>, impl IntoIterator<Item = impl AsRef<str>>)>,
    ) -> Result<Self> {
        let pages = Vec::from_iter(pages.into_iter().map(|(name, rows)| WrittenPage {
            name: name.as_ref().to_owned(),
            rows: rows.into_iter().map(|row| row.as_ref().to_owned()).collect(),
        }));
        Self::parse(&pages).map_err(|Flaw { page, row, message }| {
            let page = (pages.len() > 1).then(|| format!("page {}: ", quote(&pages[page].name)));
            let row = row.map(|row| format!("row {}: ", row + 1));
            Error::new(ErrorKind::Invalid, page.into_iter().chain(row).chain([message]).collect::<String>())
        })
    }

    /// The name of a built-in layout, a list of rows, or a list of pages.
    pub(super) fn form() -> Form<Self> {
        const NO_ROW: &str = "there must be at least one row";
        let rows = Form::pattern(r"\S", "1 2 3 {backspace}").list(usize::MAX, "rows").non_empty(NO_ROW);
        let name = Key::new(
            "name",
            "One word, by which a key `{page:NAME}` turns to this page.",
            Form::pattern(r"^\S+$", "main"),
            |page: &WrittenPage| page.name.clone(),
            |page, name| page.name = name,
        );
        let own_rows = Key::new(
            "rows",
            "Its rows, each a string of keys with spaces between them.",
            rows.clone(),
            |page: &WrittenPage| page.rows.clone(),
            |page, rows| page.rows = rows,
        );
        let page =
            Form::table(WrittenPage::default, Keys::new().with_key(name.required()).with_key(own_rows.required()));
        let one_page = rows.map(
            |rows| vec![WrittenPage { name: Self::FIRST_PAGE.to_owned(), rows }],
            |pages| match &pages[..] {
                [page] if page.name == Self::FIRST_PAGE => page.rows.clone(),
                _ => Vec::new(),
            },
        );
        let pages = page.list(usize::MAX, "pages").non_empty(NO_ROW);
        let written = one_page.or(pages).expecting("the name of a layout, a list of rows or a list of pages");
        let written = written
            .try_map(|pages, data| Self::parse(&pages).map_err(|flaw| flaw.placed(data)), |own| own.written.0.to_vec());
        // A layout is parsed only once it is named.
        let names = ["letters", "number", "pin", "auto"].into_iter().chain(ALPHABETS.iter().map(|own| own.name));
        let names = Vec::from_iter(names.map(|name| (name, Some(name))));
        Form::choice("layout", &names).map(Self::named, Self::name).or(written)
    }

    fn named(name: Option<&str>) -> Self {
        match name {
            Some("number") => Self::number(),
            Some("pin") => Self::pin(),
            Some("auto") => Self::auto(),
            _ => ALPHABETS.iter().position(|own| Some(own.name) == name).map_or_else(Self::letters, Self::of_alphabet),
        }
    }

    fn name(&self) -> Option<&'static str> {
        match self.origin {
            Origin::Auto => Some("auto"),
            Origin::Alphabet(index) => Some(ALPHABETS[index].name),
            Origin::Rows | Origin::Unset => {
                ["letters", "number", "pin"].into_iter().find(|&name| Self::named(Some(name)) == *self)
            }
        }
    }

    fn parse(written: &[WrittenPage]) -> Result<Self, Flaw> {
        let Some(WrittenPage { name: first, .. }) = written.first() else {
            return Err(Flaw { page: 0, row: None, message: "a layout needs at least one page".to_owned() });
        };
        let mut pages = Vec::new();
        for WrittenPage { name, rows } in written {
            pages.push(Page::parse(name, &Vec::from_iter(rows.iter().map(String::as_str)), &pages)?);
        }
        let has = |pages: &[Page], name: &str| pages.iter().any(|page| page.name == name);
        let last_row = format!("{{page:{first}}}*1.5 , {{space}} . {{enter}}*1.5 {{hide}}");
        for (name, rows) in SYMBOL_PAGES {
            if !has(&pages, name) && pages.iter().flat_map(Page::links).any(|(_, to)| to == name) {
                pages.push(Page::parse(name, &[&rows[..], &[&last_row]].concat(), &pages)?);
            }
        }
        for (index, page) in pages.iter().enumerate() {
            if let Some((row, to)) = page.links().find(|(_, to)| !has(&pages, to)) {
                let known = Vec::from_iter(pages.iter().map(|page| quote(&page.name))).join(", ");
                let message = format!("there is no page {}; the layout has {known}", quote(to));
                return Err(Flaw { page: index, row: Some(row), message });
            }
        }
        let is_reached = |page: &Page| {
            pages.iter().filter(|other| other.name != page.name).flat_map(Page::links).any(|(_, to)| to == page.name)
        };
        match (1..pages.len()).find(|&index| !is_reached(&pages[index])) {
            Some(page) => {
                let key = quote(&format!("{{page:{}}}", pages[page].name));
                Err(Flaw { page, row: None, message: format!("no key turns to this page; add {key} to another") })
            }
            None => Ok(Self { pages: pages.into(), written: Written(written.into()), origin: Origin::Rows }),
        }
    }

    pub(super) fn pages(&self) -> &[Page] {
        &self.pages
    }

    pub(super) fn follows_language(&self, has_translations: bool) -> bool {
        match self.origin {
            Origin::Auto => true,
            Origin::Unset => has_translations,
            Origin::Rows | Origin::Alphabet(_) => false,
        }
    }

    /// What its keys offer on a keyboard that sets no accents.
    pub(super) fn accents(&self) -> Option<KeyboardAccents> {
        match self.origin {
            Origin::Alphabet(index) => Some(KeyboardAccents::latin_after(ALPHABETS[index].accents)),
            Origin::Rows | Origin::Unset | Origin::Auto => {
                (self.pages == Self::letters().pages).then(KeyboardAccents::latin)
            }
        }
    }
}

fn pages_of(alphabet: &Alphabet) -> Vec<WrittenPage> {
    let page = |name: &str, rows: &[&str], last: &str| WrittenPage {
        name: name.to_owned(),
        rows: rows.iter().copied().chain([last]).map(str::to_owned).collect(),
    };
    let latin = KeyboardLayout::FIRST_PAGE;
    let Some(own) = alphabet.own_script else { return vec![page(latin, &alphabet.rows, LETTERS[3])] };
    let last_row = |first: &str, second: &str, sign: char| {
        format!("{{page:{first}}}*1.25 {{page:{second}}}*1.25 {sign} {{space}} . {{enter}}*1.5 {{hide}}")
    };
    let letters = [
        page(own, &alphabet.rows, &last_row(SYMBOLS, latin, '@')),
        page(latin, &LETTERS[..3], &last_row(SYMBOLS, own, '@')),
    ];
    // A digit in an address must not cost the way back to Latin letters.
    let symbols = SYMBOL_PAGES.map(|(name, rows)| page(name, &rows, &last_row(own, latin, ',')));
    letters.into_iter().chain(symbols).collect()
}

impl Flaw {
    /// Blames the page or the row in a list of pages or of rows.
    fn placed(self, layout: &Data) -> Fault {
        let page = layout.as_list().and_then(|pages| pages.get(self.page)).filter(|page| page.get("rows").is_some());
        let rows = page.and_then(|page| page.get("rows")).unwrap_or(layout).as_list().unwrap_or_default();
        self.row.and_then(|row| rows.get(row)).or(page).unwrap_or(layout).fault(self.message)
    }
}

impl Page {
    fn parse(name: &str, rows: &[&str], earlier: &[Page]) -> Result<Self, Flaw> {
        let flaw = |row, message| Flaw { page: earlier.len(), row, message };
        if name.is_empty() || name.contains(|character: char| character.is_whitespace() || character.is_control()) {
            return Err(flaw(None, format!("the name of a page must be one word, not {}", quote(name))));
        }
        if earlier.iter().any(|page| page.name == name) {
            return Err(flaw(None, format!("two pages have the name {}", quote(name))));
        }
        if rows.is_empty() {
            return Err(flaw(None, "there must be at least one row".to_owned()));
        }
        let row = |(index, row): (usize, &&str)| match row.split_whitespace().map(KeySpec::parse).collect() {
            Ok(keys) if !Vec::is_empty(&keys) => Ok(keys),
            Ok(_) => Err(flaw(Some(index), "a row needs at least one key".to_owned())),
            Err(message) => Err(flaw(Some(index), message)),
        };
        Ok(Self { name: name.to_owned(), rows: rows.iter().enumerate().map(row).collect::<Result<_, _>>()? })
    }

    /// The pages that its keys turn to, each with the row of the key.
    fn links(&self) -> impl Iterator<Item = (usize, &str)> {
        let keys = self.rows.iter().enumerate().flat_map(|(index, row)| row.iter().map(move |key| (index, key)));
        keys.filter_map(|(row, key)| if let Function::Page(to) = &key.function { Some((row, &**to)) } else { None })
    }
}
