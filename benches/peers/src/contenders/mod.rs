//! Who competes, and at what.

pub mod lvgl;
mod slint;
mod tiny_skia;
mod vello_cpu;

pub use self::slint::FIRST_FRAME_ENVIRONMENT;
use crate::layout::LIST_ROWS;
use crate::workloads::{self, Workload};
use crate::{immediate, panel, paragraphs, photo};

/// A workload, before it is given to a contender.
#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Dashboard,
    FirstFrame,
    OneValue,
    Labels,
    LabelsChanging,
    Scroll,
    Panel,
    Chart,
    Table,
    Paragraph,
    ParagraphWorld,
    Photo,
}

impl Task {
    pub const ALL: [Self; 12] = [
        Self::Dashboard,
        Self::FirstFrame,
        Self::OneValue,
        Self::Labels,
        Self::LabelsChanging,
        Self::Scroll,
        Self::Panel,
        Self::Chart,
        Self::Table,
        Self::Paragraph,
        Self::ParagraphWorld,
        Self::Photo,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Dashboard => "dashboard",
            Self::FirstFrame => "first-frame",
            Self::OneValue => "one-value",
            Self::Labels => "labels",
            Self::LabelsChanging => "labels-changing",
            Self::Scroll => "scroll",
            Self::Panel => "panel",
            Self::Chart => "chart",
            Self::Table => "table",
            Self::Paragraph => "paragraph",
            Self::ParagraphWorld => "paragraph-world",
            Self::Photo => "photo",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|task| task.name() == name)
    }

    /// Whether it is one of those in `panel`.
    fn is_panel(self) -> bool {
        matches!(self, Self::Panel | Self::Chart | Self::Table)
    }

    /// Its text, if it only lays that out.
    fn prose(self) -> Option<&'static str> {
        match self {
            Self::Paragraph => Some(paragraphs::ENGLISH),
            Self::ParagraphWorld => Some(paragraphs::WORLD),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Contender {
    Rimlight,
    Lvgl,
    Slint,
    VelloCpu,
    TinySkia,
    CosmicText,
    FastImageResize,
    /// Copies a frame, as a yardstick.
    Memcpy,
}

impl Contender {
    pub const ALL: [Self; 8] = [
        Self::Rimlight,
        Self::Lvgl,
        Self::Slint,
        Self::VelloCpu,
        Self::TinySkia,
        Self::CosmicText,
        Self::FastImageResize,
        Self::Memcpy,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rimlight => "rimlight",
            Self::Lvgl => "lvgl",
            Self::Slint => "slint",
            Self::VelloCpu => "vello_cpu",
            Self::TinySkia => "tiny-skia",
            Self::CosmicText => "cosmic-text",
            Self::FastImageResize => "fast_image_resize",
            Self::Memcpy => "memcpy",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|contender| contender.name() == name)
    }

    pub fn is_peer(self) -> bool {
        !matches!(self, Self::Rimlight | Self::Memcpy)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Entry {
    pub task: Task,
    pub contender: Contender,
}

impl Entry {
    pub fn all() -> impl Iterator<Item = Self> {
        let pairs = Task::ALL.into_iter().flat_map(|task| Contender::ALL.map(|contender| Self { task, contender }));
        pairs.filter(|entry| match entry.contender {
            Contender::Rimlight => true,
            Contender::CosmicText => entry.task.prose().is_some(),
            Contender::FastImageResize => entry.task == Task::Photo,
            _ if entry.task.prose().is_some() || entry.task == Task::Photo => false,
            // It would choose the best instructions for itself.
            Contender::VelloCpu if crate::SIMD.is_some() => false,
            Contender::Lvgl => true,
            Contender::Slint | Contender::VelloCpu | Contender::TinySkia => !entry.task.is_panel(),
            Contender::Memcpy => entry.task == Task::Dashboard,
        })
    }

    /// Loads the font, builds the scene and allocates the frame.
    pub fn start(self) -> Box<dyn Workload> {
        let prose = || self.task.prose().expect("only such a task is given to these");
        match self.contender {
            Contender::Rimlight => match self.task {
                Task::Dashboard | Task::FirstFrame => Box::new(workloads::dashboard()),
                Task::OneValue => Box::new(workloads::one_value()),
                Task::Labels | Task::LabelsChanging => Box::new(workloads::labels(self.task == Task::LabelsChanging)),
                Task::Scroll => Box::new(workloads::scroll(LIST_ROWS)),
                Task::Panel => Box::new(panel::dashboard()),
                Task::Chart => Box::new(panel::chart()),
                Task::Table => Box::new(panel::table()),
                Task::Paragraph | Task::ParagraphWorld => Box::new(paragraphs::rimlight(prose())),
                Task::Photo => Box::new(photo::rimlight()),
            },
            Contender::Lvgl => lvgl::start(self.task),
            Contender::Slint => slint::start(self.task),
            Contender::VelloCpu => immediate::start(vello_cpu::Vello::new(self.task), self.task),
            Contender::TinySkia => immediate::start(tiny_skia::TinySkia::new(), self.task),
            Contender::CosmicText => Box::new(paragraphs::cosmic_text(prose())),
            Contender::FastImageResize => Box::new(photo::fast_image_resize()),
            Contender::Memcpy => Box::new(workloads::FrameCopy::new()),
        }
    }
}
