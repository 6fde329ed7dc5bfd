//! Shows the variants of a key that is held, and types the one on which the finger lifts.
//!
//! The key has typed its own text as it went down, so that two thumbs keep their order. A variant takes the place of that.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::casing::Casing;
use super::key::{WORD, caption, caption_size, is_word, paint_caption};
use super::typing::{Shift, strike, takes_text};
use super::{Keyboard, Palette, ROW};
use crate::widgets::floating::{is_near, lift, menu_skin, screen_for, settle};
use crate::{
    Action, Handle, Input, Interaction, Measurement, Measurer, Modifiers, Node, NodeId, Overlay, Painter, Part,
    PixelPoint, Point, Pointer, Rect, Role, Semantics, Shadow, Size, Skin, States, TextField, TextStyle, Theme,
    ThemeColor, Ui, Value, Widget, Width,
};

/// In ems: the least and the most width of a letter's cell, the least room between two captions, and that around them all.
const WIDTHS: [f32; 2] = [2.25, 3.0];
const BETWEEN: f32 = 0.75;
const PADDING: f32 = 0.25;
const MARGIN: f32 = 4.0;

/// How many logical pixels a finger may slip from where it went down, and still choose nothing.
const SLOP: f32 = 10.0;

/// A key with variants that is down.
#[derive(Debug)]
pub(super) struct HeldKey {
    key: NodeId,
    typed: String,
    variants: Vec<String>,
    field: NodeId,
    /// The field's selection before the key typed.
    before: Option<Range<usize>>,
    /// The [`digest`] that the field has for as long as nothing but the key has changed it.
    expected: Option<u64>,
    open: Option<Open>,
}

#[derive(Clone, Debug)]
struct Open {
    pointer: Pointer,
    pressed_at: PixelPoint,
    picker: Handle<Picker>,
    /// The field's selection after the key typed.
    after: Option<Range<usize>>,
}

/// The box of variants. The key keeps the pointer, so this only shows them.
struct Picker {
    variants: Vec<Handle<Variant>>,
    columns: usize,
    cell: Size,
}

struct Variant {
    text: String,
    caption_size: f32,
    lit: bool,
}

fn selection(ui: &Ui, field: NodeId) -> Option<Range<usize>> {
    ui.get(field)?.semantics().selection.map(|[anchor, caret]| anchor.min(caret)..anchor.max(caret))
}

/// Stands for a field's text and selection, as they are or as they would be after typing, so that no password is copied
/// to be kept. There is none for a widget that does not tell them.
fn digest(ui: &Ui, field: NodeId, mut typed: Option<&str>) -> Option<u64> {
    let (mut text, mut selected) = match (ui.downcast::<TextField>(field), ui.get(field)?.semantics()) {
        (Some(field), _) => {
            let filtered = typed.and_then(|typed| ui[field].filtered_typing(typed));
            typed = typed.filter(|_| filtered.is_none());
            filtered.unwrap_or_else(|| (ui[field].text().to_owned(), ui[field].selection()))
        }
        (None, Semantics { value: Some(Value::Text(text)), password: false, .. }) => (text, selection(ui, field)?),
        (None, _) => return None,
    };
    if let Some(typed) = typed {
        text = [text.get(..selected.start)?, typed, text.get(selected.end..)?].concat();
        selected = selected.start + typed.len()..selected.start + typed.len();
    }
    let mut hasher = DefaultHasher::new();
    (text, selected).hash(&mut hasher);
    Some(hasher.finish())
}

impl Keyboard {
    /// Notes a key that is about to type `typed`, which Shift has made of `plain`.
    pub(super) fn hold(
        ui: &mut Ui,
        own: Handle<Self>,
        key: NodeId,
        [plain, typed]: [&str; 2],
        shift: Shift,
        casing: Casing,
    ) {
        let keyboard = &ui[own];
        let Some(accents) = keyboard.accents.clone().or_else(|| keyboard.shown_layout().accents()) else { return };
        let mut variants = Vec::new();
        for variant in accents.of(plain) {
            let variant = match shift.pick(variant, None, casing) {
                // Where `i` and `ı` have one capital, the dotted one is what is missing.
                capital if capital == typed && variant == "ı" => "İ".to_owned(),
                other => other,
            };
            if variant != typed && !variants.contains(&variant) {
                variants.push(variant);
            }
        }
        if let Some(field) = ui.focus().filter(|&field| takes_text(ui, field) && !variants.is_empty()) {
            let (expected, typed, before) = (digest(ui, field, Some(typed)), typed.to_owned(), selection(ui, field));
            ui[own].held = Some(HeldKey { key, typed, variants, field, before, expected, open: None });
        }
    }

    pub(super) fn open_picker(ui: &mut Ui, own: Handle<Self>, key: NodeId, pointer: Pointer, start: Point) {
        let pressed_at = ui.get(key).is_some().then(|| ui.node_to_screen(key, start));
        let is_due = |held: &&HeldKey| held.key == key && held.open.is_none() && ui.focus() == Some(held.field);
        let Some((held, pressed_at)) = ui[own].held.as_ref().filter(is_due).zip(pressed_at) else { return };
        let (texts, after) = (held.variants.clone(), selection(ui, held.field));
        let picker = Picker::add(ui, key, texts);
        if let Some(held) = &mut ui[own].held {
            held.open = Some(Open { pointer, pressed_at, picker, after });
        } else {
            ui.remove(picker);
        }
    }

    fn picker_of(&self, key: NodeId, pointer: Pointer) -> Option<Open> {
        self.held.as_ref().filter(|held| held.key == key)?.open.clone().filter(|open| open.pointer == pointer)
    }

    /// Lights the variant for a point of the key, and returns its text.
    pub(super) fn slide(ui: &mut Ui, own: Handle<Self>, key: NodeId, pointer: Pointer, at: Point) -> Option<String> {
        let Open { picker, pressed_at, .. } = ui[own].picker_of(key, pointer)?;
        settle(ui);
        let variants = ui.get(picker)?.variants.clone();
        let (on_screen, whole) = (ui.node_to_screen(key, at), ui.view(key).rect());
        let is_choosing = !is_near(ui, pressed_at, on_screen, SLOP) && !ui.is_obscured(key, whole);
        let lit = Picker::variant_at(ui, picker, key, at).filter(|_| is_choosing);
        for variant in variants {
            if ui.get(variant).is_some_and(|own| own.lit != (lit == Some(variant))) {
                ui[variant].lit = lit == Some(variant);
            }
        }
        Some(ui.get(lit?)?.text.clone())
    }

    /// Closes the picker, and types the variant at the point of the key where the pointer lifted, if it did.
    pub(super) fn lift(ui: &mut Ui, own: Handle<Self>, key: NodeId, pointer: Pointer, at: Option<Point>) {
        let Some(Open { after, .. }) = ui[own].picker_of(key, pointer) else {
            ui[own].held.take_if(|held| held.key == key && held.open.is_none());
            return;
        };
        let variant = at.and_then(|at| Self::slide(ui, own, key, pointer, at));
        let Some((held, variant)) = Self::let_go(ui, own).zip(variant) else { return };
        // Had the text changed or the caret moved meanwhile, the variant would replace something else.
        let is_as_typed = digest(ui, held.field, None) == held.expected && selection(ui, held.field) == after;
        if ui.focus() == Some(held.field) && is_as_typed {
            let kept = held.select_typed(ui, after);
            ui.input(Input::Text(kept + &variant));
        }
    }

    /// Closes any picker, and returns the key that was held.
    pub(super) fn let_go(ui: &mut Ui, own: Handle<Self>) -> Option<HeldKey> {
        ui.get(own)?.held.as_ref()?;
        let held = ui[own].held.take()?;
        if let Some(open) = &held.open {
            ui.remove(open.picker);
        }
        Some(held)
    }

    pub(super) fn let_go_if_focus_moved(ui: &mut Ui, own: Handle<Self>) {
        if ui[own].held.as_ref().is_some_and(|held| ui.focus() != Some(held.field)) {
            Self::let_go(ui, own);
        }
    }
}

impl HeldKey {
    /// Selects what the key typed, which is nothing if the field was full. A mark can be selected only with the letter that
    /// it joined, so this returns what must be typed again.
    fn select_typed(&self, ui: &mut Ui, after: Option<Range<usize>>) -> String {
        let (Some((before, after)), Some(Value::Text(text))) =
            (self.before.clone().zip(after), ui[self.field].semantics().value)
        else {
            // A widget that tells of no selection may still know Backspace.
            for _ in self.typed.graphemes(true) {
                strike(ui, "Backspace", Modifiers::NONE);
            }
            return String::new();
        };
        let graphemes = text.get(..after.end).unwrap_or_default().grapheme_indices(true).rev();
        let typed = graphemes.take_while(|(at, grapheme)| at + grapheme.len() > before.start && after.is_empty());
        let Some((start, _)) = typed.take(self.typed.graphemes(true).count()).last() else { return String::new() };
        ui.perform(self.field, Action::SetSelection(start, after.end));
        text.get(start..before.start).unwrap_or_default().to_owned()
    }
}

impl Picker {
    /// Adds one to a key, with equal cells that hold the widest caption.
    fn add(ui: &mut Ui, key: NodeId, texts: Vec<String>) -> Handle<Self> {
        let (em, size, screen) = (ui.view(key).font_size(), ui.view(key).rect().size(), screen_for(ui, key));
        let mut cell = Size::new(size.width.max(WIDTHS[0] * em).min(WIDTHS[1] * em), size.height.min(ROW * em));
        let share = if texts.iter().any(|text| is_word(text)) { WORD } else { 1.0 };
        let font_size = share * caption_size(em, Rect::at(Point::ZERO, cell));
        let picker = Node::new(Self { variants: Vec::new(), columns: 1, cell });
        let picker = ui.add(key, picker.with_margin(MARGIN));
        let variant = |text| Node::new(Variant { text, caption_size: font_size, lit: false }).with_position(0.0, 0.0);
        let variants = Vec::from_iter(texts.into_iter().map(|text| ui.add(picker, variant(text))));
        settle(ui);
        if ui.get(picker).is_none() {
            return picker;
        }
        for &variant in &variants {
            cell.width = cell.width.max(ui.view(variant).rect().width + BETWEEN * em);
        }

        // With half the height, it fits over its key or under it.
        let room = Size::new(screen.width - 2.0 * MARGIN, screen.height / 2.0);
        let styled = ui.view(picker).part_padding(Keyboard::ACCENTS);
        let (scale, columns, rows) = Self::fit(variants.len(), cell, styled.map_or(PADDING * em, |own| own.left), room);
        let (cell, usual) = (Size::new(cell.width * scale, cell.height * scale), 2.0 * PADDING * em * scale);
        let [across, down] = styled.map_or([usual; 2], |own| [own.left + own.right, own.top + own.bottom]);
        for (index, &variant) in variants.iter().enumerate() {
            let variant = &mut ui[variant];
            variant.set_position(cell.width * (index % columns) as f32, cell.height * (index / columns) as f32);
            variant.set_size(cell.width, cell.height);
            variant.caption_size *= scale;
        }
        ui[picker].set_font_size(em * scale);
        ui[picker].set_size(cell.width * columns as f32 + across, cell.height * rows as f32 + down);
        *ui[picker] = Self { variants, columns, cell };
        picker
    }

    /// The scale at which so many cells fit the room, and their columns and rows.
    fn fit(count: usize, cell: Size, padding: f32, room: Size) -> (f32, usize, usize) {
        let mut best = (0.0, count, 1);
        for rows in 1..=count {
            let columns = count.div_ceil(rows);
            let across = room.width / (cell.width * columns as f32 + 2.0 * padding);
            let scale = across.min(room.height / (cell.height * rows as f32 + 2.0 * padding)).min(1.0);
            if scale > best.0 {
                best = (scale, columns, rows);
            }
        }
        best
    }

    /// The variant nearest to a point of the key. A finger may slide along the key's own row, as it then hides none of them.
    /// There is none on the key itself, so a slow tap changes nothing, and none far off.
    fn variant_at(ui: &mut Ui, picker: Handle<Self>, key: NodeId, at: Point) -> Option<Handle<Variant>> {
        let whole = ui.view(key).rect();
        let [point, top, bottom] = [at, whole.origin(), Point::new(0.0, whole.bottom())].map(|point| {
            let on_screen = ui.node_to_screen(key, point);
            ui.screen_to_node(picker, on_screen)
        });
        let (Self { variants, columns, cell }, content) = (&*ui[picker], ui.view(picker).content_rect());
        let (from, to) = (content.y.min(top.y).min(bottom.y), content.bottom().max(top.y).max(bottom.y));
        let reach = Rect { y: from, height: to - from, ..content }.inset([-cell.height / 2.0, -cell.width / 2.0]);
        if !reach.contains(point) || whole.contains(at) && !content.contains(point) {
            return None;
        }
        let column = (((point.x - content.x) / cell.width) as usize).min(columns - 1);
        let row = (((point.y - content.y) / cell.height) as usize).min((variants.len() - 1) / columns);
        variants.get(row * columns + column).or(variants.last()).copied()
    }
}

impl Widget for Picker {
    fn paint(&self, _painter: &mut Painter<'_>) {}

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        menu_skin(theme, em).with_background(Palette::of(theme).letter).with_padding(PADDING * em)
    }

    fn default_box_shadow(&self) -> Option<Shadow> {
        Some(lift(16.0))
    }

    fn part(&self) -> Option<Part> {
        Some(Keyboard::ACCENTS)
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn overlay(&self) -> Option<Overlay> {
        Some(Overlay::above().with_over_docks(true).with_plain_text(true))
    }

    fn interaction(&self) -> Interaction {
        Interaction::Keyboard
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Menu).with_name("Accents")
    }

    fn kind(&self) -> &'static str {
        "keyboard-accents"
    }
}

impl Widget for Variant {
    fn paint(&self, painter: &mut Painter<'_>) {
        paint_caption(painter, &self.text, painter.rect(), self.caption_size);
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        let skin = Skin::new().with_radius(theme.radius() * em / 16.0);
        if self.lit { skin.with_background(ThemeColor::Accent).with_color(ThemeColor::OnAccent) } else { skin }
    }

    fn states(&self) -> States {
        States::NONE.with(States::SELECTED, self.lit)
    }

    fn part(&self) -> Option<Part> {
        Some(Keyboard::ACCENT)
    }

    fn borrows_parts(&self) -> bool {
        true
    }

    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        measurer.text_in(&caption(&self.text, TextStyle::new().with_font_size(self.caption_size)), Width::Natural)
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::MenuItem).with_name(&self.text)
    }

    fn kind(&self) -> &'static str {
        "keyboard-accent"
    }
}
