//! Finds installed fonts by family. The system is scanned at the first request.

#[cfg(not(feature = "system-fonts"))]
pub(super) use absent::System;
#[cfg(feature = "system-fonts")]
pub(super) use present::System;

#[cfg(feature = "system-fonts")]
mod present {
    use std::path::PathBuf;

    use fontdb::{Database, FaceInfo, Family, Source, Style};

    use crate::text::face::Traits;

    #[derive(Default)]
    pub struct System(Option<Database>);

    impl System {
        /// The file and the index of the face of `family` that best suits `weight`.
        pub fn find(&mut self, family: &str, weight: u16) -> Option<(PathBuf, u32)> {
            let database = self.0.get_or_insert_with(|| {
                let mut database = Database::new();
                database.load_system_fonts();
                database
            });
            let (generic, usual): (_, &[&str]) = match family {
                "serif" => (Family::Serif, &["Noto Serif", "DejaVu Serif", "Liberation Serif"]),
                "monospace" => (Family::Monospace, &["Noto Sans Mono", "DejaVu Sans Mono", "Liberation Mono"]),
                _ => (Family::Name(family), &[]),
            };
            std::iter::once(database.family_name(&generic)).chain(usual.iter().copied()).find_map(|family| {
                let faces = database
                    .faces()
                    .filter(|face| face.families.iter().any(|(name, _)| name.eq_ignore_ascii_case(family)));
                let files = faces.filter_map(|face| match &face.source {
                    Source::File(path) => Some((traits(face).mismatch(weight), path, face.index)),
                    _ => None,
                });
                // Ties go by path, so that the order of a directory's listing has no say.
                files.min().map(|(_, path, index)| (path.clone(), index))
            })
        }
    }

    fn traits(face: &FaceInfo) -> Traits {
        Traits { weights: [face.weight.0; 2], slanted: face.style != Style::Normal, width: face.stretch.to_number() }
    }
}

#[cfg(not(feature = "system-fonts"))]
mod absent {
    #[derive(Default)]
    pub struct System(());

    impl System {
        pub fn find(&mut self, _family: &str, _weight: u16) -> Option<(std::path::PathBuf, u32)> {
            None
        }
    }
}
