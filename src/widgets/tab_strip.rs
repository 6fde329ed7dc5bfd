//! Where the tabs of a strip lie, and how it scrolls when they do not fit.

use super::look::{centered, mirrored, pen};
use super::scroller::Scroller;
use crate::{
    Brush, Color, Context, Event, Gradient, Look, Measurer, NodeView, Painter, Path, Point, Rect, Size, States, Tabs,
    Text, Width,
};

/// The height of the strip, in ems.
pub(super) const HEIGHT: f32 = 2.75;
/// The room on each side of a caption, and the least to which that shrinks, in ems.
const PADDING: f32 = 1.0;
const LEAST_PADDING: f32 = 0.25;
/// The room for the arrow at an end past which there are more tabs, and the length over which captions fade before it, in ems.
const ARROW: f32 = 0.875;
/// The room that is left beside a tab that is brought into view, in ems.
const CLEARANCE: f32 = 2.0 * ARROW;

/// The width that each tab would like.
pub(super) fn widths(captions: &[Text], measurer: &mut Measurer<'_>) -> Vec<f32> {
    let sides = measurer.part_padding(Tabs::TAB).map(|own| own.left + own.right);
    let (padding, least) =
        (sides.unwrap_or(2.0 * PADDING * measurer.font_size()), measurer.part_size(Tabs::TAB, Size::ZERO));
    measurer.inside_part(Tabs::TAB, |measurer| {
        let mut width = |caption| measurer.text_in(caption, Width::Natural).size().width + padding;
        captions.iter().map(|caption| width(caption).max(least.width)).collect()
    })
}

/// The room on each side of a caption, and the least to which that shrinks.
pub(super) fn padding(view: &NodeView<'_>) -> [f32; 2] {
    let em = view.font_size();
    view.part_padding(Tabs::TAB).map_or([PADDING * em, LEAST_PADDING * em], |own| [own.left.midpoint(own.right); 2])
}

pub(super) fn area(view: &NodeView<'_>) -> Rect {
    let tab = view.part_size(Tabs::TAB, Size::new(0.0, HEIGHT * view.font_size()));
    Rect { height: view.part_size(Tabs::STRIP, tab).height, ..view.rect() }
}

#[derive(Debug)]
pub(super) struct TabStrip {
    scroller: Scroller,
    /// The tab that was selected when the user scrolled away. Without one, the selected tab is kept in view.
    left_at: Option<usize>,
}

/// The tabs of a strip in its node.
pub(super) struct Placed {
    pub boxes: Vec<Rect>,
    /// How far they can be scrolled, and how far they are.
    range: f64,
    offset: f64,
}

impl Placed {
    /// How plainly the left end and the right tell that there is more, from 0 to 1.
    fn hints(&self, view: &NodeView<'_>) -> [f32; 2] {
        let [start, end] =
            [self.offset, self.range - self.offset].map(|more| (more as f32 / view.font_size()).min(1.0));
        if view.is_right_to_left() { [end, start] } else { [start, end] }
    }

    /// The brush for the caption of a tab, which fades where it nears an arrow.
    pub fn ink(&self, view: &NodeView<'_>, tab: Rect, color: Color) -> Brush {
        let (em, width, [left, right]) = (view.font_size(), view.rect().width, self.hints(view));
        let (caption, arrow) = (tab.inset([0.0, padding(view)[0]]), ARROW * em);
        let is_near = left > 0.0 && caption.x < 2.0 * arrow || right > 0.0 && caption.right() > width - 2.0 * arrow;
        if !is_near || tab.right() < 0.0 || tab.x > width {
            return color.into();
        }
        let stops = [(arrow, left), (2.0 * arrow, 0.0), (width - 2.0 * arrow, 0.0), (width - arrow, right)];
        let stop = |(x, fading): (f32, f32)| ((x - caption.x) / caption.width, color.faded(1.0 - fading));
        Gradient::linear(90.0, stops.map(stop)).into()
    }

    /// Cuts off the tabs that are scrolled away, and draws an arrow towards them.
    pub fn paint_ends(&self, painter: &mut Painter<'_>, color: Brush) {
        let (strip, em, [left, right]) = (area(painter), painter.font_size(), self.hints(painter));
        if self.range > 0.0 {
            painter.set_clip(painter.rect().inset([-1e5, 0.0]));
        }
        let ends = [(left, 0.0, em), (right, strip.width, -em)].into_iter().enumerate();
        for (index, (strength, edge, inwards)) in ends.filter(|(_, end)| end.0 > 0.0) {
            let (tip, back, y) = (edge + 0.25 * inwards, edge + 0.55 * inwards, strip.center().y);
            let states = painter.states().with(States::HOVERED | States::PRESSED, false);
            let arrow = painter.nth_part(Tabs::ARROW, index, states, Look::new().with_color(color.clone()));
            let faded = Look::clone(&arrow).with_opacity(arrow.opacity().unwrap_or(1.0) * strength);
            let usual = centered(Point::new(tip.midpoint(back), y), Size::new(0.8 * em, 0.6 * em));
            let wider = painter.part_size(Tabs::ARROW, usual.size()).width - usual.width;
            let aside = Point::new(inwards.signum() * wider / 2.0, 0.0);
            painter.draw_part_with(
                &arrow.with_look(faded),
                painter.part_rect(Tabs::ARROW, usual.moved(aside)),
                |painter, room| {
                    // A picture cannot turn, so it lies behind the sign and does not replace it.
                    let (Point { x, y: down }, half) = (room.center() - usual.center(), room.height / 2.0);
                    let (back, y) = (back + x, y + down);
                    let path =
                        Path::builder().move_to(back, y - half).line_to(tip + x, y).line_to(back, y + half).build();
                    painter.stroke_path(&path, pen(painter, 0.11), painter.color());
                },
            );
        }
    }
}

impl TabStrip {
    pub fn new() -> Self {
        Self { scroller: Scroller::new(), left_at: None }
    }

    /// Whether the user has scrolled it, and another tab has been selected since.
    pub fn is_outdated(&self, selected: usize) -> bool {
        self.left_at.is_some_and(|left_at| left_at != selected)
    }

    /// Stops any fling, and keeps the selected tab in view from now on.
    pub fn follow_selection(&mut self) {
        self.scroller.set_offset(self.scroller.offset());
        self.left_at = None;
    }

    /// The same, and it moves no further from where it is `placed` than it must.
    pub fn follow_selection_from(&mut self, placed: &Placed) {
        self.scroller.set_offset([placed.offset, 0.0]);
        self.left_at = None;
    }

    /// Tabs that do not fit all shrink alike, as long as that cuts no caption. Otherwise they scroll.
    pub fn place(&self, view: &NodeView<'_>, widths: &[f32], selected: usize) -> Placed {
        let (strip, em, [padding, least]) = (area(view), view.font_size(), padding(view));
        let slack = if padding == least { 0.0 } else { 2.0 * (PADDING - LEAST_PADDING) * em };
        let squeeze = (strip.width / widths.iter().sum::<f32>()).min(1.0);
        let fits = widths.iter().all(|width| width * (1.0 - squeeze) <= slack);
        let next = |x: &mut f32, &width: &f32| {
            let rect = Rect { x: *x, width: if fits { width * squeeze } else { width.min(strip.width) }, ..strip };
            *x = rect.right();
            Some(rect)
        };
        let mut boxes: Vec<_> = widths.iter().scan(0.0, next).collect();
        let range = boxes.last().filter(|_| !fits).map_or(0.0, |last| (last.right() - strip.width).max(0.0).into());
        self.scroller.set_range([range, 0.0]);
        let mut offset = self.scroller.offset()[0];
        if let Some(tab) = boxes.get(selected).filter(|_| self.left_at != Some(selected)) {
            offset = (offset + way_to(view, tab.moved(Point::new(-offset as f32, 0.0)))).clamp(0.0, range);
        }
        // Whole units keep the captions and the mark under them from snapping to pixels apart.
        let shift = Point::new(-offset.round() as f32, 0.0);
        boxes.iter_mut().for_each(|rect| *rect = mirrored(view, rect.moved(shift), strip));
        Placed { boxes, range, offset }
    }

    /// Takes an event that may scroll it, and tells whether it used it.
    pub fn event(&mut self, event: &Event, placed: &Placed, selected: usize, context: &mut Context<'_>) -> bool {
        if self.left_at != Some(selected) {
            self.follow_selection_from(placed);
        }
        let used = match *event {
            // Most wheels turn only up and down.
            Event::Wheel(at, Point { x, y }) if y.abs() > x.abs() => {
                let by = Point::new(if context.is_right_to_left() { -y } else { y }, 0.0);
                self.scroller.event(&Event::Wheel(at, by), context, false)
            }
            Event::Reveal(tab) => {
                let way = way_to(context, mirrored(context, tab, area(context)));
                self.scroller.set_offset([(placed.offset + way).min(placed.range), 0.0]);
                true
            }
            _ => self.scroller.event(event, context, false),
        };
        if used {
            self.left_at = Some(selected);
        }
        used
    }
}

/// How much further a strip must scroll to show a tab, whose box is given before any mirroring.
fn way_to(view: &NodeView<'_>, tab: Rect) -> f64 {
    let room = view.rect().width;
    let shown = tab.inset([0.0, -(CLEARANCE * view.font_size()).min((room - tab.width) / 2.0).max(0.0)]);
    Scroller::way_to(shown.x.into(), shown.right().into(), room.into())
}
