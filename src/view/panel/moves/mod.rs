//! Any move of any weapon or kind: its strikes and windows on a timeline, while it loops against a
//! target. Every change is an edit of the draft, like one made in the tuning panel.

mod bars;
mod sheet;
mod show;

use std::sync::Arc;

use glam::Vec2;

use super::{Intent, tuning::nudged, type_into};
use crate::{
    json::{Fault, Path},
    lab::{Owner, Rehearsal},
    scenario::{CheckedDraft, Scenario},
    sim::{Sim, Who},
    tuning::{Name, Range, Setting},
    view::{
        keys::{Caps, Control},
        list::{List, Nav, cycle},
    },
};
use bars::Grip;
use sheet::{Line, SORTS, Sheet};

pub(super) fn hints(keys: &Caps) -> Vec<(String, &'static str)> {
    let pair = |one, other| format!("{} {}", keys.cap(one), keys.cap(other));
    vec![
        ("↑ ↓".to_owned(), "pick a row"),
        ("← →".to_owned(), "change it"),
        ("Enter".to_owned(), "use or type it"),
        ("Del".to_owned(), "leave it out"),
        (pair(Control::WalkLeft, Control::WalkRight), "move the strike"),
        (pair(Control::WalkDown, Control::WalkUp), "stretch it"),
        (keys.cap(Control::Slow), "slow"),
        ("Esc".to_owned(), "back to the fight"),
    ]
}

/// What is being looked at.
#[derive(Clone, Debug, PartialEq)]
struct Pick {
    owner: Owner,
    name: Name,
    /// The kind that a weapon's move is made against.
    against: Name,
}

/// The Moves panel.
pub struct Moves {
    pick: Pick,
    /// Which of the move's strikes, as they are written.
    strike: usize,
    /// Which of [`SORTS`] is added next.
    sort: &'static str,
    list: List,
    /// A value that is being typed.
    typed: Option<String>,
    /// Why the last change was refused.
    refusal: Option<String>,
    /// The bar being dragged, by which part, and from where on the screen.
    drag: Option<(usize, Grip, f32)>,
    sheet: Sheet,
    /// The move on a loop, and the scenario and the pick that it shows.
    rehearsal: Option<(Option<Rehearsal>, Arc<Scenario>, Pick)>,
}

impl Default for Moves {
    fn default() -> Self {
        let owner = Owner::Weapon(Name::new("sword"));
        let (list, typed, refusal, drag, sheet, rehearsal) = Default::default();
        let pick = Pick { owner, name: Name::new("light"), against: Name::new("minotaur") };
        Self { pick, strike: 0, sort: SORTS[0], list, typed, refusal, drag, sheet, rehearsal }
    }
}

/// `current` if it is among `all`, and otherwise the first of them.
fn among<T: PartialEq + Clone>(all: &[T], current: &T) -> T {
    cycle(all, current, 0)
}

impl Moves {
    pub(super) fn typing(&self) -> bool {
        self.typed.is_some()
    }

    pub(super) fn stop_typing(&mut self) {
        (self.typed, self.refusal, self.drag) = (None, None, None);
    }

    /// Goes to the moves of an enemy that has been picked in the fight. The first time, it goes
    /// to those of the weapon in hand otherwise.
    pub fn open(&mut self, sim: &Sim, picked: Option<Who>) {
        let rules = sim.rules();
        self.pick.owner = match picked {
            Some(Who::Enemy(enemy)) => Owner::Kind(rules.kind(enemy.kind).name.clone()),
            _ if self.rehearsal.is_none() => {
                Owner::Weapon(rules.weapon_name(sim.player().weapon).clone())
            }
            _ => return,
        };
    }

    /// Brings the rows and the loop up to date with the draft.
    pub fn follow(&mut self, draft: &CheckedDraft) {
        let (scenario, pick) = (draft.scenario(), &mut self.pick);
        let rules = &scenario.setup.rules;
        let current = |(_, of, old): &(_, _, Pick)| Arc::ptr_eq(of, scenario) && old == pick;
        if self.rehearsal.as_ref().is_some_and(current) && self.sheet.strike == self.strike {
            return;
        }
        pick.owner = among(&Owner::all(rules), &pick.owner);
        pick.against = among(&Vec::from_iter(rules.enemies.keys().cloned()), &pick.against);
        pick.name = among(&sheet::names(&pick.owner, rules), &pick.name);
        self.sheet = Sheet::of(draft, pick, self.strike);
        self.strike = self.sheet.strike;
        let rehearsal = Rehearsal::of(scenario, &pick.owner, &pick.name, &pick.against);
        let rehearsal = rehearsal.map_err(|fault| self.refusal = Some(fault.to_string())).ok();
        self.rehearsal = Some((rehearsal, scenario.clone(), pick.clone()));
    }

    /// The move on a loop, as [`Self::follow`] left it.
    pub fn rehearsal(&self) -> Option<&Rehearsal> {
        self.rehearsal.as_ref()?.0.as_ref()
    }

    /// Lets the loop run on.
    pub fn advance(&mut self, seconds: f32) {
        self.rehearsal.iter_mut().flat_map(|it| &mut it.0).for_each(|it| it.advance(seconds));
    }

    /// Moves the strike that is picked by a tick, to one side; or stretches it, up or down.
    pub fn nudge(&mut self, way: Vec2, draft: &CheckedDraft) -> Option<Intent> {
        self.follow(draft);
        let bar = self.sheet.bars.iter().find(|it| it.strike == Some(self.strike))?;
        let (grip, by) = if way.x == 0.0 { (Grip::End, way.y) } else { (Grip::Body, way.x) };
        self.set(vec![bar.dragged(grip, by as i32)?], draft)
    }

    pub(super) fn key(&mut self, nav: Nav, draft: &CheckedDraft) -> Option<Intent> {
        self.follow(draft);
        self.refusal = None;
        let line = self.sheet.lines.get(self.list.selected)?.clone();
        match (self.typed.take(), nav, &line) {
            (Some(typed), Nav::Accept, Line::Value(field)) if !typed.is_empty() => {
                let intent = self.set(vec![Setting::typed(field.path.clone(), &typed)], draft);
                self.typed = intent.is_none().then_some(typed);
                return intent;
            }
            (Some(_), Nav::Accept | Nav::Back, _) => {}
            (Some(mut typed), ..) => {
                type_into(&mut typed, nav);
                self.typed = Some(typed);
            }
            (None, Nav::Delete, Line::Value(field)) => {
                return self.set(vec![sheet::left_out(&field.path)], draft);
            }
            (None, Nav::Accept | Nav::Left | Nav::Right, _) => {
                return self.work(line, nav.sideways(), draft);
            }
            (None, ..) => self.list.steer(nav, self.sheet.lines.len()),
        }
        None
    }

    /// Uses a row: by Enter, or `by` a step to one side.
    fn work(&mut self, line: Line, by: Option<i32>, draft: &CheckedDraft) -> Option<Intent> {
        let (rules, pick, step) = (&draft.scenario().setup.rules, &mut self.pick, by.unwrap_or(1));
        match (line, by) {
            (Line::Owner, _) => {
                (pick.owner, self.strike) = (cycle(&Owner::all(rules), &pick.owner, step), 0)
            }
            (Line::Move, _) => {
                (pick.name, self.strike) =
                    (cycle(&sheet::names(&pick.owner, rules), &pick.name, step), 0)
            }
            (Line::Against, _) => {
                pick.against =
                    cycle(&Vec::from_iter(rules.enemies.keys().cloned()), &pick.against, step)
            }
            (Line::Strike, _) => {
                self.strike =
                    cycle(&Vec::from_iter(0..self.sheet.strikes.len()), &self.strike, step)
            }
            (Line::AddStrike, Some(by)) => self.sort = cycle(&SORTS, &self.sort, by),
            (Line::AddStrike, None) => {
                let intent = self.set(vec![self.sheet.with_strike(self.sort)], draft)?;
                self.strike = self.sheet.strikes.len();
                return Some(intent);
            }
            (Line::RemoveStrike, None) => {
                return self.set(vec![self.sheet.without_strike()], draft);
            }
            (Line::AddMove, None) => {
                let (name, settings) = sheet::new_move(pick, rules);
                let intent = self.set(settings, draft)?;
                (self.pick.name, self.strike) = (name, 0);
                return Some(intent);
            }
            (Line::RemoveMove, None) => {
                let settings = sheet::without_move(pick, rules);
                return self.set(settings, draft);
            }
            (Line::Absent(setting), _) => return self.set(vec![setting], draft),
            (Line::Value(field), None) if !matches!(field.range, Range::Choice(_)) => {
                self.typed = Some(String::new())
            }
            (Line::Value(field), _) => {
                return self
                    .set(vec![Setting { value: nudged(&field, step)?, path: field.path }], draft);
            }
            (Line::Save, None) => return Some(Intent::SaveConfig(draft.edits().to_vec())),
            (Line::RemoveStrike | Line::AddMove | Line::RemoveMove | Line::Save, Some(_)) => {}
        }
        None
    }

    /// Asks for a draft with these values, or shows why there can be none.
    fn set(&mut self, settings: Vec<Setting>, draft: &CheckedDraft) -> Option<Intent> {
        let own = self.pick.owner.path();
        let words = |Fault { path, cause, .. }| match path.0.strip_prefix(&*own.0) {
            Some(rest @ [_, ..]) => format!("{}: {cause}", Path(rest.to_vec())),
            _ => format!("{path}: {cause}"),
        };
        let new = draft.edited(&self.sheet.spelled_out(settings));
        self.refusal = new.as_ref().err().cloned().map(words);
        Some(Intent::Revise(new.ok()?.into()))
    }
}
