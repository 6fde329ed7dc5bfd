//! The letters of each language that has a layout of its own, and the accents that come first there.

pub(super) struct Alphabet {
    /// What a scene calls its layout.
    pub name: &'static str,
    /// The languages that it serves.
    tags: &'static [&'static str],
    /// The name of its page, if its letters are not Latin and so need a page of those beside them.
    pub own_script: Option<&'static str>,
    pub rows: [&'static str; 3],
    pub accents: &'static [&'static str],
}

pub(super) const ALPHABETS: [Alphabet; 8] = [
    Alphabet {
        name: "arabic",
        tags: &["ar"],
        own_script: Some("أبج"),
        rows: ["ض ص ث ق ف غ ع ه خ ح ج", "ش س ي ب ل ا ت ن م ك ط", "ذ ء ؤ ر ى ة و ز ظ د {backspace}"],
        accents: &[
            "ا أ إ آ",
            "ل لا لأ لإ لآ",
            "ي ئ",
            "ى ئ",
            "ء أ إ ئ",
            ". ، ؟ ؛",
            ", ،",
            "? ؟",
            "; ؛",
            "0 ٠",
            "1 ١",
            "2 ٢",
            "3 ٣",
            "4 ٤",
            "5 ٥",
            "6 ٦",
            "7 ٧",
            "8 ٨",
            "9 ٩",
        ],
    },
    Alphabet {
        name: "french",
        tags: &["fr"],
        own_script: None,
        rows: ["a z e r t y u i o p", "q s d f g h j k l m", "{shift}*1.5 w x c v b n ' {backspace}*1.5"],
        accents: &["a à â æ", "e é è ê ë", "i î ï", "o ô œ", "u ù û ü", "y ÿ", "' ’", "\" « »"],
    },
    Alphabet {
        name: "german",
        // Swiss keyboards are QWERTZ in every language.
        tags: &["de", "gsw", "fr-CH", "it-CH"],
        own_script: None,
        rows: ["q w e r t z u i o p ü", "a s d f g h j k l ö ä", "{shift}*1.5 y x c v b n m ß {backspace}*1.5"],
        accents: &["a ä", "e é", "o ö", "u ü", "ß ẞ", "\" „ “"],
    },
    Alphabet {
        name: "greek",
        tags: &["el"],
        own_script: Some("ΑΒΓ"),
        rows: [";|: ς ε ρ τ υ θ ι ο π", "α σ δ φ γ η ξ κ λ", "{shift}*1.5 ζ χ ψ ω β ν μ {backspace}*1.5"],
        accents: &["α ά", "ε έ", "η ή", "ι ί ϊ ΐ", "ο ό", "υ ύ ϋ ΰ", "ω ώ", "; ·", "\" « »"],
    },
    Alphabet {
        name: "hebrew",
        tags: &["he", "iw"],
        own_script: Some("אבג"),
        rows: ["' - ק ר א ט ו ן ם פ", "ש ד ג כ ע י ח ל ך ף", "ז ס ב ה נ מ צ ת ץ {backspace}"],
        accents: &["ג ג׳", "ז ז׳", "צ צ׳", "ץ ץ׳", "' ׳ ״", "- ־", "€ ₪"],
    },
    Alphabet {
        name: "russian",
        tags: &["ru"],
        own_script: Some("АБВ"),
        rows: ["й ц у к е н г ш щ з х", "ф ы в а п р о л д ж э", "{shift} я ч с м и т ь б ю {backspace}"],
        accents: &["е ё", "ь ъ", "# №", "€ ₽", "\" « »"],
    },
    Alphabet {
        name: "spanish",
        tags: &["es", "eu", "gl"],
        own_script: None,
        rows: ["q w e r t y u i o p", "a s d f g h j k l ñ", "{shift}*1.5 z x c v b n m {backspace}*1.5"],
        accents: &["a á ª", "e é", "i í", "o ó º", "u ú ü", "? ¿", "! ¡"],
    },
    Alphabet {
        name: "turkish",
        tags: &["tr"],
        own_script: None,
        rows: ["q w e r t y u ı o p ğ ü", "a s d f g h j k l ş i|İ", "{shift}*1.5 z x c v b n m ö ç {backspace}*1.5"],
        accents: &["a â", "i î", "u û", "€ ₺"],
    },
];

/// The index of the alphabet for a language tag, or else for the nearest of its parents that has one.
pub(super) fn index_for(language: &str) -> Option<usize> {
    let language = language.replace('_', "-");
    let tags = std::iter::successors(Some(&*language), |tag| Some(tag.rsplit_once('-')?.0));
    // Canada types French on QWERTY.
    tags.take_while(|tag| !tag.eq_ignore_ascii_case("fr-CA"))
        .find_map(|tag| ALPHABETS.iter().position(|own| own.tags.iter().any(|known| known.eq_ignore_ascii_case(tag))))
}
