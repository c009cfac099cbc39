//! What is on the screen, in brief: for screen readers, and for whatever drives the page.

use serde::Serialize;

use super::App;
use crate::{
    lab::Mark,
    scenario::AttemptNumber,
    sim::{Outcome, Tick},
    view::{keys::Device, overlay::Stats, panel::Page},
};

/// Who has the keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Keyholder {
    #[default]
    Menu,
    Tuning,
    Moves,
    Sandbox,
    Fight,
}

/// What is on the screen, in brief.
#[derive(Clone, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct Status {
    pub screen: String,
    pub keys: Keyholder,
    pub device: Device,
    pub scenario: Option<String>,
    pub edits: usize,
    pub attempt: AttemptNumber,
    pub tick: Tick,
    pub end: Tick,
    pub paused: bool,
    pub loading: bool,
    pub what_if: bool,
    /// Whether a what-if, a value or the frame meter is still being worked out.
    pub working: bool,
    pub player: Option<glam::Vec2>,
    pub aim: Option<glam::Vec2>,
    pub hits: usize,
    pub kills: usize,
    pub outcome: Option<Outcome>,
    /// Every message, a line each.
    pub notice: Option<String>,
    pub stats: Stats,
}

impl App {
    pub(super) fn keyholder(&self) -> Keyholder {
        match (self.shell.menus.top(), self.shell.panels.focus()) {
            (Some(_), _) => Keyholder::Menu,
            (None, Some(Page::Tuning)) => Keyholder::Tuning,
            (None, Some(Page::Moves)) => Keyholder::Moves,
            (None, Some(Page::Sandbox)) => Keyholder::Sandbox,
            (None, Some(Page::Inspector) | None) => Keyholder::Fight,
        }
    }

    /// What is on the screen, in brief.
    pub fn status(&self) -> Status {
        let notices = Vec::from_iter(self.shell.notices.texts());
        let base = Status {
            screen: self.shell.menus.top().map_or("fight".to_owned(), |page| page.to_string()),
            keys: self.keyholder(),
            device: self.shell.caps.device,
            notice: (!notices.is_empty()).then(|| notices.join("\n")),
            stats: self.shell.stats,
            ..Status::default()
        };
        let Some(game) = self.shown_game() else { return base };
        let (session, timeline) = (&game.session, game.session.timeline());
        let count =
            |wanted| timeline.journal().marks().iter().filter(|(_, mark)| *mark == wanted).count();
        Status {
            scenario: Some(game.draft().scenario().name.clone()),
            edits: game.draft().edits().len(),
            attempt: session.run().shown(),
            tick: timeline.now(),
            end: timeline.end(),
            paused: session.paused(),
            loading: session.loading().is_some(),
            what_if: session.what_if().is_some(),
            working: session.is_studying()
                || (self.shell.panels.open && session.watch().is_behind()),
            player: Some(timeline.sim().player().body.at),
            aim: Some(timeline.sim().player().aim),
            hits: count(Mark::Hit),
            kills: count(Mark::Kill),
            outcome: timeline.sim().outcome(),
            ..base
        }
    }
}
