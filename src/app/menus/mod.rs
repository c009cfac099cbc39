//! The open menus, and moving through them.

mod controls;
mod entries;
mod show;

pub use entries::{Entry, arenas, kept, lessons};

use super::{Request, Settings, game::Game, shelf::WorkId};
use crate::view::{
    feel::Effect,
    keys::{Caps, Control},
    list::{List, Nav, type_into},
};

/// A menu's page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Page {
    Title,
    Lessons,
    #[strum(to_string = "Lessons done")]
    LessonsDone,
    #[strum(to_string = "Arenas and duels")]
    Arenas,
    Settings,
    Keys,
    #[strum(to_string = "Pad")]
    Buttons,
    #[strum(to_string = "Press a key or a button")]
    Rebind(Slot),
    Commands,
    Overlays,
    Help,
    #[strum(to_string = "Paused")]
    Pause,
    Result,
}

/// A place for a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub control: Control,
    pub second: bool,
    pub on_pad: bool,
}

/// What the menus read.
#[derive(Clone, Copy)]
pub struct About<'a> {
    settings: &'a Settings,
    caps: &'a Caps,
    game: Option<&'a Game>,
}

impl<'a> About<'a> {
    pub fn new(settings: &'a Settings, caps: &'a Caps, game: Option<&'a Game>) -> Self {
        Self { settings, caps, game }
    }
}

/// What a row does.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    Continue(WorkId),
    Trials,
    Open(String),
    Page(Page),
    Close,
    Resume,
    Restart,
    Study,
    /// The same as the control's key does.
    Control(Control),
    /// The same, once the menus have closed.
    Command(Control),
    Host(Request),
    Volume,
    ReducedMotion,
    AimAssist,
    Effect(Effect),
    Rebind(Slot),
    BindEnter,
    DefaultKeys,
    DefaultButtons,
}

struct Menu {
    page: Page,
    list: List,
    /// Which of a row's several things left and right have picked: a key, or a piece of work.
    column: usize,
    /// The rows that are read once, as it opens.
    listed: Vec<Entry>,
    /// What has been typed into its search.
    query: String,
    /// Whether it was last drawn on a small screen.
    cramped: bool,
}

/// The open menus, innermost last.
#[derive(Default)]
pub struct Menus(Vec<Menu>);

impl Menus {
    /// The page that is showing.
    pub fn top(&self) -> Option<Page> {
        self.0.last().map(|menu| menu.page)
    }

    /// Whether the title screen hides any fight.
    pub fn on_title(&self) -> bool {
        self.0.first().is_some_and(|menu| menu.page == Page::Title)
    }

    /// Opens a page over whatever is showing.
    pub fn open(&mut self, page: Page) {
        self.open_listing(page, Vec::new(), None);
    }

    /// Opens a page of scenarios or of work, on the row that makes a choice if there is one.
    pub fn open_listing(&mut self, page: Page, listed: Vec<Entry>, first: Option<Choice>) {
        let place = listed.iter().position(|it| Some(&it.choice) == first.as_ref()).unwrap_or(0);
        let mut menu = Menu {
            page,
            list: List::default(),
            column: 0,
            listed,
            query: String::new(),
            cramped: false,
        };
        if page == Page::Title {
            (menu.column, self.0) = (place, Vec::new());
        } else {
            menu.list.selected = place;
        }
        self.0.push(menu);
    }

    pub fn close(&mut self) {
        self.0.pop();
    }

    pub fn close_all(&mut self) {
        self.0.clear();
    }

    /// Gives a key to the page that is showing, and says what it chose.
    pub fn key(&mut self, nav: Nav, about: About) -> Option<Choice> {
        let menu = self.0.last_mut()?;
        if menu.page == Page::Commands && matches!(nav, Nav::Text(_) | Nav::Backspace) {
            type_into(&mut menu.query, nav);
            menu.list.selected = 0;
        }
        let entries = menu.entries(about);
        menu.list.steer(nav, entries.len());
        let choice = entries.into_iter().nth(menu.list.selected).map(|entry| entry.choice);
        match (nav, &choice) {
            (Nav::Back, _) => return (menu.page != Page::Title).then_some(Choice::Close),
            (Nav::Left, Some(Choice::Rebind(_) | Choice::Continue(_))) => {
                menu.column = menu.column.saturating_sub(1);
            }
            (Nav::Right, Some(Choice::Rebind(_))) => menu.column = 1,
            (Nav::Right, Some(Choice::Continue(_))) => {
                menu.column = (menu.column + 1).min(menu.listed.len() - 1);
            }
            (Nav::Accept | Nav::Left | Nav::Right, _) => return choice,
            _ => {}
        }
        None
    }
}
