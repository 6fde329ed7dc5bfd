//! Two panes that share their room.

use super::split_bar::{Bar, Drag};
use crate::builders::builders;
use crate::{
    Arrangement, Extent, Form, Handle, Key, Kind, Node, NodeId, Orientation, Painter, Part, Signal, Size, Track,
    Tracks, Ui, Widget,
};

/// The thickness of the bar, in ems.
pub(super) const THICKNESS: f32 = 0.5;

/// Two children, with a bar between them that the user drags, or moves with the arrow keys, Page Up, Page Down, Home and End.
///
/// Each pane fills its share within its own least and greatest size, and is clipped. While one is hidden, the other has all the
/// room. The bar is a child that the split makes.
///
/// ```
/// use rimlight::{Extent, Panel, Split, Ui};
///
/// let mut ui = Ui::new();
/// let split = ui.add(ui.root(), Split::new().with_ratio(0.1).with_size(408.0, 300.0));
/// let side = ui.add(split, Panel::new().with_min_size(120.0, Extent::Auto));
/// let main = ui.add(split, Panel::new());
/// assert_eq!([side, main].map(|pane| ui.rect(pane).width.round()), [120.0, 280.0]);
/// ```
#[derive(Debug)]
pub struct Split {
    /// As it was set, so that it holds again once there is room for it.
    ratio: f64,
    orientation: Orientation,
    /// Unless it has fewer than two panes.
    pub(super) sharing: Option<Sharing>,
    /// The least width and height that its panes need together.
    least: [f32; 2],
    pub(super) bar: Option<Handle<Bar>>,
    pub(super) drag: Option<Drag>,
}

/// What the panes have to share, as of the last layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sharing {
    /// The design units along the split that the bar leaves.
    pub room: f32,
    thickness: f32,
    /// The least and the greatest ratio that the sizes of the panes allow.
    pub range: [f64; 2],
}

impl Split {
    /// The user moved the bar to this ratio. A drag sends many.
    pub const CHANGED: Signal<Self, f64> = Signal::new("changed");
    /// The band between the panes. The width in its `size` is its thickness, whichever way it runs.
    pub const BAR: Part = Part::new(
        "bar",
        "The band between the panes. The width in its `size` is its thickness, whichever way it runs.",
    );
    /// The mark in the middle of the bar. Its `size` is [thickness, length].
    pub const GRIP: Part = Part::new("grip", "The mark in the middle of the bar. Its `size` is [thickness, length].");

    /// An empty split, whose panes will lie side by side and have half each.
    pub fn new() -> Node<Self> {
        let orientation = Orientation::Horizontal;
        Node::new(Self { ratio: 0.5, orientation, sharing: None, least: [0.0; 2], bar: None, drag: None })
    }

    /// The share of the room that the first pane is to have, from 0 to 1.
    pub fn ratio(&self) -> f64 {
        self.ratio
    }

    /// Sets the share of the first pane. It gets more or less while the sizes of the panes call for that.
    pub fn set_ratio(&mut self, ratio: f64) {
        self.ratio = if ratio.is_nan() { 0.5 } else { ratio.clamp(0.0, 1.0) };
    }

    /// Which way the panes follow each other.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// Puts the panes side by side, as by default, or one above the other.
    pub fn set_orientation(&mut self, orientation: Orientation) {
        self.orientation = orientation;
    }

    pub(super) fn is_vertical(&self) -> bool {
        self.orientation == Orientation::Vertical
    }

    /// The nearest to a ratio that the sizes of the panes allow.
    pub(super) fn allowed(&self, ratio: f64) -> f64 {
        self.sharing.map_or(ratio, |Sharing { range: [least, most], .. }| ratio.min(most).max(least))
    }

    /// The least and the greatest length that a pane takes along an axis, with its margins. Percentages are of `whole`.
    fn lengths_of(ui: &Ui, pane: NodeId, axis: usize, whole: f32) -> [f32; 2] {
        let resolve = |extent| match extent {
            Extent::Auto => None,
            Extent::Units(units) => Some(units),
            Extent::Percent(percent) => Some(whole * percent / 100.0),
        };
        let (node, margin) = (&ui[pane], ui[pane].margin());
        let inner = ui.downcast::<Self>(pane).map_or(0.0, |inner| ui[inner].least[axis]);
        let least = resolve(node.min_size()[axis]).unwrap_or(0.0).max(inner);
        let margins = [margin.left + margin.right, margin.top + margin.bottom][axis];
        [least + margins, resolve(node.max_size()[axis]).unwrap_or(f32::INFINITY).max(least) + margins]
    }

    fn share(ui: &Ui, split: Handle<Self>, panes: [NodeId; 2]) -> Sharing {
        let (view, axis) = (ui.view(split), usize::from(ui[split].is_vertical()));
        let thickness = view.part_size(Self::BAR, Size::new(THICKNESS * view.font_size(), 0.0)).width;
        let room = ([view.content_rect().width, view.content_rect().height][axis] - thickness).max(0.0);
        let [first, second] = panes.map(|pane| Self::lengths_of(ui, pane, axis, room));
        // Where the sizes cannot all hold, a least beats a greatest, and the first pane beats the second.
        let most = first[1].min(room - second[0]).max(first[0]);
        let least = first[0].max(room - second[1]).min(most);
        let ratio = |length: f32| (f64::from(length) / f64::from(room)).clamp(0.0, 1.0);
        Sharing { room, thickness, range: if room > 0.0 { [least, most].map(ratio) } else { [0.0, 1.0] } }
    }

    fn least_size(ui: &Ui, split: Handle<Self>, panes: &[NodeId], bar: f32) -> [f32; 2] {
        let (view, along) = (ui.view(split), usize::from(ui[split].is_vertical()));
        let padding = [view.rect().width - view.content_rect().width, view.rect().height - view.content_rect().height];
        [0, 1].map(|axis| {
            let lengths = panes.iter().map(|&pane| Self::lengths_of(ui, pane, axis, 0.0)[0]);
            padding[axis].round() + if axis == along { lengths.sum::<f32>() + bar } else { lengths.fold(0.0, f32::max) }
        })
    }

    pub(super) fn declare() -> Kind<Self> {
        Kind::new("split", "Two panes, with a bar between them to drag.", Self::new)
            .with_key(
                Key::new(
                    "ratio",
                    "The first pane's share of the room, as far as the panes' `min-size` and `max-size` allow.",
                    Form::real(0.0..=1.0),
                    Self::ratio,
                    Self::set_ratio,
                )
                .editable(),
            )
            .with_key(Key::new(
                "orientation",
                "Whether the panes lie side by side, or one above the other.",
                Orientation::form(),
                Self::orientation,
                Self::set_orientation,
            ))
            .with_signal(Self::CHANGED, "The user moved the bar; the value is `ratio`. A drag sends many.")
            .with_part(Self::BAR)
            .with_part(Self::GRIP)
    }
}

impl Node<Split> {
    builders! { Split:
        with_ratio = set_ratio(ratio: f64);
        with_orientation = set_orientation(orientation: Orientation);
    }
}

impl Widget for Split {
    fn paint(&self, _painter: &mut Painter<'_>) {}

    fn arrangement(&self) -> Arrangement {
        let (mut tracks, rest) = (Tracks::default(), Track::Share(1.0));
        // A percentage counts as `auto` while the split is measured, so its own size does not follow the bar.
        let along = self.sharing.map_or(vec![rest], |Sharing { room, thickness, .. }| {
            let share = self.allowed(self.ratio) * f64::from(room) / f64::from(room + thickness).max(1e-6);
            vec![Track::Percent((100.0 * share) as f32), Track::Units(thickness), rest]
        });
        let (columns, rows) = if self.is_vertical() { (vec![rest], along) } else { (along, vec![rest]) };
        tracks.set_columns(columns);
        tracks.set_rows(rows);
        Arrangement::Grid(tracks)
    }

    fn update(ui: &mut Ui, split: Handle<Self>) {
        let is_pane = |&child: &NodeId| {
            let node = &ui[child];
            node.visible()
                && node.position().is_none()
                && node.overlay().is_none()
                && ui.downcast::<Bar>(child).is_none()
        };
        let panes = Vec::from_iter(ui.children(split).filter(is_pane).take(2));
        let sharing = <[NodeId; 2]>::try_from(&*panes).ok().map(|panes| Self::share(ui, split, panes));
        let least = Self::least_size(ui, split, &panes, sharing.map_or(0.0, |own| own.thickness));
        for pane in panes {
            if !ui[pane].clip() {
                ui[pane].set_clip(true);
            }
        }
        if ui[split].sharing != sharing {
            ui[split].sharing = sharing;
        }
        Bar::follow(ui, split);
        if ui[split].least != least {
            ui[split].least = least;
            if let Some(outer) = ui.parent(split).and_then(|parent| ui.downcast(parent)) {
                Self::update(ui, outer);
            }
        }
    }

    fn kind(&self) -> &'static str {
        "split"
    }
}
