//! Chooses among the screens that are there now. The choice never depends on what was chosen before.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use drm::control::connector::{self, State};

use super::card::{Card, has_screen};
use super::fbdev::{self, Fbdev};
use super::route::Route;
use super::{cards, frame_buffers, refusal};
use crate::error::{Error, Result, quote};
use crate::outlet::kiosk::console::explain;
use crate::outlet::kiosk::{DisplayKind, Kiosk};

pub(in crate::outlet::kiosk::console) enum Choice {
    Drm(Route),
    Fbdev(Fbdev),
    /// There is no screen for now, for this reason.
    Nothing(String),
}

pub(in crate::outlet::kiosk::console) struct Chooser<'a> {
    pub options: &'a Kiosk,
    /// The card in use, and those on which a better screen may appear. On a card with no master, the kernel lights any
    /// screen that connects, as some monitors do each time that they lose the signal.
    held: Vec<Rc<Card>>,
}

impl<'a> Chooser<'a> {
    pub fn new(options: &'a Kiosk) -> Self {
        Self { options, held: Vec::new() }
    }

    /// Has the next choice open each card afresh.
    pub fn let_go(&mut self) {
        self.held.clear();
    }

    pub fn choose(&mut self) -> Result<Choice> {
        let (options, held) = (self.options, std::mem::take(&mut self.held));
        let (mut cards, mut frame_buffers) = (cards(), frame_buffers());
        if let Some(given) = &options.device {
            let Ok(real) = given.canonicalize() else {
                return Ok(Choice::Nothing(format!("{} does not exist", given.display())));
            };
            [&mut cards, &mut frame_buffers].into_iter().for_each(|paths| paths.retain(|path| *path == real));
            let fault = match (options.display, cards.is_empty(), frame_buffers.is_empty()) {
                (_, true, true) => {
                    Some("it is neither a card such as /dev/dri/card0 nor a frame buffer such as /dev/fb0")
                }
                (DisplayKind::Drm, true, _) => Some("it is a frame buffer, and DRM was asked for"),
                (DisplayKind::Fbdev, _, true) => Some("it is a DRM card, and fbdev was asked for"),
                _ => None,
            };
            fault.map_or(Ok(()), |fault| Err(refusal(given, fault)))?;
        }

        if options.display != DisplayKind::Fbdev {
            match self.choose_card(&cards, &held)? {
                Some(Choice::Nothing(reason)) => return Ok(self.choose_panel(&frame_buffers, reason)),
                Some(choice) => return Ok(choice),
                None => {}
            }
        }
        match (options.display, frame_buffers.first()) {
            (DisplayKind::Drm, _) => Ok(Choice::Nothing("there is no card with a connector in /dev/dri".into())),
            (_, None) => Ok(Choice::Nothing("there is no graphics device".into())),
            (_, Some(path)) => Fbdev::open(path).map(Choice::Fbdev).map_err(|cause| refusal(path, cause)),
        }
    }

    /// A frame buffer with a panel of its own, for when the cards have nothing to show on.
    fn choose_panel(&self, frame_buffers: &[PathBuf], mut reason: String) -> Choice {
        let Kiosk { display, connector, mode, .. } = self.options;
        if *display != DisplayKind::Drm && connector.is_none() && mode.is_none() {
            for path in frame_buffers.iter().filter(|path| !fbdev::belongs_to_a_card(path)) {
                match Fbdev::open(path) {
                    Ok(screen) => return Choice::Fbdev(screen),
                    Err(cause) => reason = format!("{reason}; {}: {cause}", path.display()),
                }
            }
        }
        Choice::Nothing(reason)
    }

    /// `None` if no card has a connector.
    fn choose_card(&mut self, paths: &[PathBuf], held: &[Rc<Card>]) -> Result<Option<Choice>> {
        let (options, mut survey, mut fault) = (self.options, Survey::default(), None);
        let found = paths.iter().flat_map(|path| survey.screens(path, held, options));
        let route = first_usable(found.map(|found| (found.1.state(), found)), |(card, connector)| {
            let route = Route::new(card.clone(), &connector, options);
            route.map_err(|cause| _ = fault.get_or_insert(refusal(&card.path, cause))).ok()
        });
        let Survey { to_hold, mut seen, refused } = survey;
        self.held = to_hold;
        if let Some(route) = route {
            return Ok(Some(Choice::Drm(route)));
        }
        match (fault.or(refused), &options.connector) {
            (Some(error), _) => Err(error),
            _ if seen.is_empty() => Ok(None),
            (None, Some(asked)) if !seen.iter().any(|name| is_asked(name, options)) => {
                Err(refusal(&paths[0], format!("there is no connector {}, only {}", quote(asked), seen.join(", "))))
            }
            _ => {
                seen.retain(|name| is_asked(name, options));
                Ok(Some(Choice::Nothing(format!("nothing is connected to {}", seen.join(", ")))))
            }
        }
    }
}

fn is_asked(name: &str, options: &Kiosk) -> bool {
    options.connector.as_ref().is_none_or(|asked| asked.eq_ignore_ascii_case(name))
}

/// What has been learnt of the cards so far.
#[derive(Default)]
struct Survey {
    to_hold: Vec<Rc<Card>>,
    /// The names of their connectors.
    seen: Vec<String>,
    /// Why the first that could not be opened could not.
    refused: Option<Error>,
}

impl Survey {
    /// The screens of a card that may be used. Each connector is probed only when the iterator gets to it.
    fn screens(
        &mut self,
        path: &Path,
        held: &[Rc<Card>],
        options: &Kiosk,
    ) -> impl Iterator<Item = (Rc<Card>, connector::Info)> + use<> {
        let kept = held.iter().find(|card| card.path == path && !card.connectors().is_empty());
        let mut asked = Vec::new();
        match kept.cloned().map_or_else(|| Card::open(path).map(Rc::new), Ok) {
            Err(cause) => _ = self.refused.get_or_insert(refusal(path, explain(&cause, "video"))),
            Ok(card) => {
                for connector in card.connectors() {
                    let name = connector.to_string();
                    asked.extend(is_asked(&name, options).then(|| (card.clone(), connector)));
                    self.seen.push(name);
                }
                self.to_hold.extend((card.is_ours && !asked.is_empty()).then_some(card));
            }
        }
        asked.into_iter().filter_map(|(card, old)| card.probe(&old).filter(has_screen).map(|new| (card, new)))
    }
}

/// Tries the screens that are surely there as they are found, and then those that only may be, such as composite's.
fn first_usable<S, T>(found: impl Iterator<Item = (State, S)>, mut attempt: impl FnMut(S) -> Option<T>) -> Option<T> {
    let mut unsure = Vec::new();
    for (state, screen) in found {
        if state != State::Connected {
            unsure.push(screen);
        } else if let Some(usable) = attempt(screen) {
            return Some(usable);
        }
    }
    unsure.into_iter().find_map(attempt)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screen_that_is_surely_there_comes_first_and_nothing_after_it_is_probed() {
        let screens = [(State::Unknown, "composite"), (State::Connected, "HDMI-A-1"), (State::Connected, "HDMI-A-2")];
        let choose = |refused: &[&str]| {
            let mut probed = 0;
            let found = screens.into_iter().inspect(|_| probed += 1);
            (first_usable(found, |name| (!refused.contains(&name)).then_some(name)), probed)
        };
        assert_eq!(choose(&[]), (Some("HDMI-A-1"), 2));
        assert_eq!(choose(&["HDMI-A-1"]), (Some("HDMI-A-2"), 3));
        assert_eq!(choose(&["HDMI-A-1", "HDMI-A-2"]), (Some("composite"), 3));
    }
}
