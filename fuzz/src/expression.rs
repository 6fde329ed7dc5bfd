//! Makes up expressions and JSON Pointers, over the names that the seeds' data has.

use fastrand::Rng;

const PATHS: &str = "n flag name at form form.name form[name] items items[0] items[n] items[-1] items[1].sku \
    items[0].done items[0].tags it it.sku it.n it.done it.tags value loop loop.index now nothing";
const LITERALS: &str = "0 1 2 -1 0.5 40 1e308 9223372036854775807 -9223372036854775808 true none '' 'a' 'sku' 'é' 'red' \
    'ar' 'de-CH' 'EUR' 'long' '%5.2f' '%s' '2024-02-29' '9999-12-31T23:59:59Z' [] {}";
const FILTERS: &str = "abs capitalize default(@) default(@,true) first float format(@) int items join join(@) last \
    length list lower map(attribute='sku') map(attribute=@,default=@) map('string') map('default',@) max min reject \
    rejectattr('done') rejectattr('sku','eq',@) replace(@,@) reverse round round(@) select select('in',@) \
    selectattr(@) sort sort(attribute='sku') sort(reverse=@) string sum title trim trim(@) unique upper number \
    number(@) money('EUR') money(@) date date(@) time time(@)";
const TESTS: &str = "defined undefined none number string odd even eq(@) lt(@) ge(@) in(@)";
const OPERATORS: &str = "+ - * / // % ** ~ == != < >= and or in";
const FORMS: &str = "(@) -@ [@,@] {'sku':@} {@:@} (@)[@] (@)[@:] (@)[@:@:@] range(@) range(@,@,@) t(@) t('hi',name=@) \
    t('count',n=@)";
const POINTERS: &str = "/n /flag /name /at /form /form/name /items /items/- /items/0 /items/1 /items/2 /items/0/sku \
    /items/1/sku /items/0/done /items/1/n /items/0/tags /items/0/tags/- /items/00 /~0~1 /";

pub fn pick<'a>(rng: &mut Rng, words: &'a str) -> &'a str {
    rng.choice(Vec::from_iter(words.split_whitespace())).unwrap()
}

pub fn pointer(rng: &mut Rng) -> &'static str {
    if rng.u8(..20) == 0 { "" } else { pick(rng, POINTERS) }
}

pub fn path(rng: &mut Rng) -> &'static str {
    pick(rng, PATHS)
}

/// One that nests at most this deep. It has no double quotes.
pub fn expression(rng: &mut Rng, depth: u8) -> String {
    match rng.u8(..if depth == 0 { 3 } else { 8 }) {
        0..2 => path(rng).to_owned(),
        2 => pick(rng, LITERALS).to_owned(),
        _ => {
            let inner = expression(rng, depth - 1);
            around(rng, &inner, depth - 1)
        }
    }
}

/// An operation on `inner`, whose other operands nest at most this deep.
pub fn around(rng: &mut Rng, inner: &str, depth: u8) -> String {
    let form = match rng.u8(..10) {
        0..4 => format!("@ | {}", pick(rng, FILTERS)),
        4 => format!("@ is {}", pick(rng, TESTS)),
        5..7 => format!("@ {} @", pick(rng, OPERATORS)),
        7 => "@ if @ else @".to_owned(),
        _ => pick(rng, FORMS).to_owned(),
    };
    let mut parts = form.split('@');
    let start = [parts.next().unwrap(), inner, parts.next().unwrap()].concat();
    parts.fold(start, |whole, part| whole + &expression(rng, depth) + part)
}
