//! A keyboard on the screen.

mod accents;
mod alphabets;
mod casing;
mod cells;
mod icons;
mod key;
mod layout;
mod notation;
mod number_pad;
mod picker;
mod typing;

pub use self::accents::KeyboardAccents;
pub(super) use self::casing::Casing;
pub use self::layout::KeyboardLayout;
pub(super) use self::number_pad::NumberSigns;

use self::cells::Cells;
use self::key::KeyCap;
use self::picker::HeldKey;
use self::typing::{Repeat, Typing, takes_text};
use crate::builders::builders;
use crate::limits;
use crate::{
    Color, Extent, Form, Handle, InputMode, Interaction, Key, Kind, Length, Look, Measurement, Measurer, Node, NodeId,
    Overlay, Painter, Part, Rect, Role, Semantics, Size, Skin, Theme, ThemeColor, Ui, Widget, Width,
};

/// In ems: the height of a row, the room between keys, and the most that a letter of a docked keyboard is stretched to.
const ROW: f32 = 3.0;
const GAP: f32 = 0.375;
const WIDEST: f32 = 5.5;

/// Keys on the screen, which type into the focused field as a real keyboard does, and never take the focus.
///
/// It stands in the flow and is always shown, unless it is [docked](Self::set_docked).
///
/// ```
/// use rimlight::{InputMode, Keyboard, TextField, Ui};
///
/// let mut ui = Ui::new();
/// let amount = ui.add(ui.root(), TextField::new().with_input_mode(InputMode::Number).with_position(20.0, 540.0));
/// let keyboard = ui.add(ui.root(), Keyboard::new().with_docked(true));
/// ui.set_focus(amount);
/// assert!(ui.rect(amount).bottom() < ui.rect(keyboard).y);
/// ```
#[derive(Debug)]
pub struct Keyboard {
    layout: KeyboardLayout,
    number_layout: KeyboardLayout,
    pin_layout: KeyboardLayout,
    /// The layout of its language, and whether the `Ui` has translations, as of its last update.
    local_layout: KeyboardLayout,
    has_translations: bool,
    /// The pad for the number field that it is up for.
    number_pad: Option<(NumberSigns, KeyboardLayout)>,
    accents: Option<KeyboardAccents>,
    docked: bool,
    /// The field for which it is up, while it is docked.
    serves: Option<(NodeId, InputMode)>,
    typing: Typing,
    repeat: Option<Repeat>,
    held: Option<HeldKey>,
    keys: Vec<Handle<KeyCap>>,
}

impl Keyboard {
    /// The cap of a key, with its caption. The edge under it goes once it has a `box-shadow` or a picture. Shift is checked while it is on.
    pub const KEY: Part = Part::new(
        "key",
        "The cap of a key, with its caption. The edge under it goes once it has a `box-shadow` or a picture. Shift is checked while it is on.",
    );
    /// The cap of a key that types nothing, over `key`.
    pub const FUNCTION_KEY: Part =
        Part::new("function-key", "The cap of a key that types nothing, over `key`.").based_on(Self::KEY);
    /// The cap of Enter, over `key`.
    pub const ENTER_KEY: Part = Part::new("enter-key", "The cap of Enter, over `key`.").based_on(Self::KEY);
    /// The line along the top of a docked one. The height in its `size` is its thickness.
    pub const RULE: Part =
        Part::new("rule", "The line along the top of a docked one. The height in its `size` is its thickness.");
    /// The box of what a key offers by a long press.
    pub const ACCENTS: Part = Part::new("accents", "The box of what a key offers by a long press.");
    /// The box of each thing that it offers. The one under the finger is selected.
    pub const ACCENT: Part =
        Part::new("accent", "The box of each thing that it offers. The one under the finger is selected.");

    /// A keyboard of letters, in the flow.
    pub fn new() -> Node<Self> {
        Node::new(Self {
            layout: KeyboardLayout::unset(),
            number_layout: KeyboardLayout::number(),
            pin_layout: KeyboardLayout::pin(),
            local_layout: KeyboardLayout::letters(),
            has_translations: false,
            number_pad: None,
            accents: None,
            docked: false,
            serves: None,
            typing: Typing::default(),
            repeat: None,
            held: None,
            keys: Vec::new(),
        })
    }

    /// Whether it comes and goes at the bottom of the screen.
    pub fn docked(&self) -> bool {
        self.docked
    }

    /// Has it lie [along the bottom](Overlay::docked) of the screen while a field has the focus, with the layout for
    /// that field's [`InputMode`]. It then manages its own `visible`, and stays away while it is disabled.
    pub fn set_docked(&mut self, docked: bool) {
        self.docked = docked;
    }

    /// Its keys in the flow, or for text.
    pub fn layout(&self) -> &KeyboardLayout {
        &self.layout
    }

    /// Sets its keys in the flow, or for [`InputMode::Text`] while it is docked. Until they are set they are QWERTY, or
    /// [those of its language](KeyboardLayout::auto) while the `Ui` has translations.
    pub fn set_layout(&mut self, layout: KeyboardLayout) {
        self.change(|own| own.layout = layout);
    }

    /// Its keys for a number.
    pub fn number_layout(&self) -> &KeyboardLayout {
        &self.number_layout
    }

    /// Sets its keys for [`InputMode::Number`] while it is docked. While those are the [built-in ones](KeyboardLayout::number),
    /// a [`NumberField`](crate::NumberField) gets just the digits and the signs that it takes.
    pub fn set_number_layout(&mut self, layout: KeyboardLayout) {
        self.change(|own| own.number_layout = layout);
    }

    /// Its keys for a PIN.
    pub fn pin_layout(&self) -> &KeyboardLayout {
        &self.pin_layout
    }

    /// Sets its keys for [`InputMode::Pin`] while it is docked.
    pub fn set_pin_layout(&mut self, layout: KeyboardLayout) {
        self.change(|own| own.pin_layout = layout);
    }

    /// What its keys offer by a long press, if that is set.
    pub fn accents(&self) -> Option<&KeyboardAccents> {
        self.accents.as_ref()
    }

    /// Sets what the keys of all its layouts offer by a long press. While that is unset, the
    /// [built-in letters](KeyboardLayout::letters) offer [`KeyboardAccents::latin`], the layout of a language its own as well,
    /// and other layouts nothing.
    pub fn set_accents(&mut self, accents: impl Into<Option<KeyboardAccents>>) {
        self.accents = accents.into();
    }

    /// Starts afresh if `change` has it show another layout.
    fn change(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.shown_layout().clone();
        change(self);
        if *self.shown_layout() != before {
            self.typing = Typing::default();
        }
    }

    fn shown_layout(&self) -> &KeyboardLayout {
        let layout = match self.serves {
            Some((_, InputMode::Number)) => self.number_pad.as_ref().map_or(&self.number_layout, |(_, pad)| pad),
            Some((_, InputMode::Pin)) => &self.pin_layout,
            _ => &self.layout,
        };
        if layout.follows_language(self.has_translations) { &self.local_layout } else { layout }
    }

    /// Takes the language that is set on it, or else that of the field for which it is up, or else the one that it inherits.
    fn follow_language(ui: &mut Ui, own: Handle<Self>) {
        #[cfg(feature = "translations")]
        let has_translations = ui.translations().is_some();
        #[cfg(not(feature = "translations"))]
        let has_translations = false;
        let of_field = || ui.language_of(ui[own].serves?.0);
        let language = ui[own].language().or_else(of_field).or_else(|| ui.language_of(own));
        let layout = KeyboardLayout::for_language(language.unwrap_or_default());
        if (&ui[own].local_layout, ui[own].has_translations) != (&layout, has_translations) {
            ui[own].change(|own| (own.local_layout, own.has_translations) = (layout, has_translations));
        }
    }

    /// Comes and goes with the focus, and starts afresh for each field.
    fn follow_focus(ui: &mut Ui, own: Handle<Self>) {
        let docked = ui[own].docked;
        let field = ui.settled_focus().filter(|&node| docked && ui.view(own).is_enabled() && takes_text(ui, node));
        let serves = field.map(|node| (node, ui[node].semantics().input_mode)).filter(|own| own.1 != InputMode::None);
        if ui[own].serves != serves {
            (ui[own].serves, ui[own].typing) = (serves, Typing::default());
        }
        match (docked, serves.is_some()) {
            (true, false) if !ui[own].is_withdrawn() => ui[own].withdraw(),
            (true, true) if !ui[own].visible() => ui[own].set_visible(true),
            (false, _) if ui[own].is_withdrawn() => ui[own].set_visible(true),
            _ => {}
        }
    }

    /// Has a node for each key of the page, and changes only those that differ.
    fn arrange_keys(ui: &mut Ui, own: Handle<Self>) {
        let (keyboard, view) = (&ui[own], ui.view(own));
        let Cells { keys: cells, size } =
            Cells::of(&keyboard.shown_layout().pages()[keyboard.typing.page], keyboard.docked);
        let (room, shift, mut keys) = (view.content_rect(), keyboard.typing.shift, keyboard.keys.clone());
        let casing = Self::casing(ui, own);
        let widest = if keyboard.docked { WIDEST * view.font_size() } else { f32::INFINITY };
        let unit = Size::new((room.width / size.width).min(widest), room.height / size.height);
        let left = (room.width - unit.width * size.width) / 2.0;

        let specs = keys.iter().map(|&key| ui.get(key).map(|key| &key.spec));
        if !specs.eq(cells.iter().map(|(spec, _)| Some(spec))) {
            keys.into_iter().for_each(|key| _ = ui.remove(key));
            keys = cells.iter().map(|(spec, _)| ui.add(own, KeyCap::new(own, spec.clone()))).collect();
            ui[own].keys.clone_from(&keys);
        }
        for (key, (_, cell)) in keys.into_iter().zip(cells) {
            let position = [left + cell.x * unit.width, cell.y * unit.height]
                .map(|at| Length::Units(limits::COORDINATE.clamp(at)));
            let size = [cell.width * unit.width, unit.height].map(|side| Extent::Units(limits::DISTANCE.clamp(side)));
            if (ui[key].position(), ui[key].size()) != (Some(position), size) {
                ui[key].set_position(position[0], position[1]);
                ui[key].set_size(size[0], size[1]);
            }
            if (ui[key].shift, ui[key].casing) != (shift, casing) {
                (ui[key].shift, ui[key].casing) = (shift, casing);
            }
        }
    }
}

impl Node<Keyboard> {
    builders! { Keyboard:
        with_docked = set_docked(docked: bool);
        with_layout = set_layout(layout: KeyboardLayout);
        with_number_layout = set_number_layout(layout: KeyboardLayout);
        with_pin_layout = set_pin_layout(layout: KeyboardLayout);
        with_accents = set_accents(accents: impl Into<Option<KeyboardAccents>>);
    }
}

/// In either theme the letters are the lightest, and the tray is the furthest from them.
struct Palette {
    tray: Color,
    letter: Color,
    function: Color,
    /// What shows under each key.
    edge: Color,
}

impl Palette {
    fn of(theme: &Theme) -> Self {
        use ThemeColor::{Background, Border, Muted, Surface};
        let [page, surface, border, muted] = [Background, Surface, Border, Muted].map(|role| theme.color(role));
        match page.contrast() == Color::WHITE {
            true => {
                Self { tray: surface, letter: border.mix(muted, 0.12), function: surface.mix(border, 0.55), edge: page }
            }
            false => Self {
                tray: surface.mix(border, 0.4),
                letter: page,
                function: border.mix(muted, 0.08),
                edge: border.mix(muted, 0.35),
            },
        }
    }
}

impl Keyboard {
    pub(super) fn declare() -> Kind<Self> {
        Kind::new("keyboard", "An on-screen keyboard, which types into the focused field.", Self::new)
            .with_key(Key::new(
                "docked",
                "Lays it along the bottom of the screen, and only while a field has the focus.",
                Form::flag(),
                Self::docked,
                Self::set_docked,
            ))
            .with_key(Key::new(
                "layout",
                "Its keys: the name of a layout, a list of rows or a list of pages. Unset, it is `auto` in a scene with translations.",
                KeyboardLayout::form(),
                |own: &Self| own.layout.clone(),
                Self::set_layout,
            ))
            .with_key(Key::new(
                "number-layout",
                "What a docked one shows for a field whose `input-mode` is `number`.",
                KeyboardLayout::form(),
                |own: &Self| own.number_layout.clone(),
                Self::set_number_layout,
            ))
            .with_key(Key::new(
                "pin-layout",
                "What a docked one shows for a field whose `input-mode` is `pin`.",
                KeyboardLayout::form(),
                |own: &Self| own.pin_layout.clone(),
                Self::set_pin_layout,
            ))
            .with_key(Key::new(
                "accents",
                "What keys offer by a long press, each as in `e é è`. Unset, only the built-in layouts of letters offer any.",
                KeyboardAccents::form().optional(),
                |own: &Self| own.accents.clone(),
                |own, accents| own.accents = accents,
            ))
            .with_part(Self::KEY)
            .with_part(Self::FUNCTION_KEY)
            .with_part(Self::ENTER_KEY)
            .with_part(Self::RULE)
            .with_part(Self::ACCENTS)
            .with_part(Self::ACCENT)
    }
}

impl Widget for Keyboard {
    fn paint(&self, painter: &mut Painter<'_>) {
        if self.docked {
            let height = painter.part_size(Self::RULE, Size::new(0.0, painter.font_size() / 16.0)).height;
            let rule = painter.part(Self::RULE, Look::new().with_background(ThemeColor::Border));
            painter.draw_part(&rule, Rect { height, ..painter.rect() });
        }
    }

    /// It is as large as its largest page, so that turning one moves nothing.
    fn measure(&self, measurer: &mut Measurer<'_>) -> Measurement {
        let sizes = self.shown_layout().pages().iter().map(|page| Cells::of(page, self.docked).size);
        let (columns, rows) = sizes.fold((0.0, 0.0), |(x, y), size| (size.width.max(x), size.height.max(y)));
        let em = measurer.font_size();
        let (usual, gap) = (Size::new(f32::INFINITY, f32::INFINITY), GAP * em);
        let key = measurer.part_size(Self::KEY, usual);
        let natural = match key.width {
            f32::INFINITY => em * columns * if columns > 6.0 { 2.75 } else { 4.5 },
            width => columns * (width + gap),
        };
        let least = natural.min(1.5 * em * columns);
        let width = match measurer.available_width() {
            Width::Natural => natural,
            Width::Narrowest => least,
            Width::AtMost(width) => width.min(natural).max(least),
        };
        Measurement::new(width, if key.height == usual.height { ROW * em } else { key.height + gap } * rows)
    }

    fn skin(&self, theme: &Theme, em: f32) -> Skin {
        let radius = if self.docked { 0.0 } else { theme.radius() * em / 10.0 };
        let skin = Skin::new().with_background(Palette::of(theme).tray).with_tint(ThemeColor::Text);
        skin.with_radius(radius).with_padding(GAP * em * 0.75)
    }

    fn overlay(&self) -> Option<Overlay> {
        self.docked.then(Overlay::docked)
    }

    fn interaction(&self) -> Interaction {
        Interaction::Keyboard
    }

    fn update(ui: &mut Ui, own: Handle<Self>) {
        Self::follow_focus(ui, own);
        Self::follow_language(ui, own);
        Self::follow_number_field(ui, own);
        Self::let_go_if_focus_moved(ui, own);
        Self::arrange_keys(ui, own);
    }

    fn semantics(&self) -> Semantics {
        Semantics::new(Role::Group).with_name("Keyboard")
    }

    fn kind(&self) -> &'static str {
        "keyboard"
    }
}
