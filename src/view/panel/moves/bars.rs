//! A move as bars on a timeline, and the edit that dragging one makes.

use egui::Color32;
use serde_json::Value;

use super::sheet::sort_of;
use crate::{
    json::Path,
    lab::{Cell, Window},
    tuning::{Form, Move, Rules, Seconds, Setting, TICKS_PER_SECOND, Ticks, units::plain},
    view::panel::meter::{look, window_look},
};

/// The part of a bar that is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// It moves.
    Body,
    /// It stretches.
    End,
}

/// A field that is a time, and what it is now.
type Time = Option<(Path, Ticks)>;

/// A stretch of a move, in ticks from its start.
pub struct Bar {
    pub label: String,
    pub colour: Color32,
    pub start: Ticks,
    pub length: Ticks,
    /// Its place among the strikes, if it is one.
    pub strike: Option<usize>,
    moves: Time,
    stretches: Time,
}

impl Bar {
    fn new(label: &str, colour: Color32, start: Ticks, length: Ticks) -> Self {
        Self {
            label: label.to_owned(),
            colour,
            start,
            length,
            strike: None,
            moves: None,
            stretches: None,
        }
    }

    fn stretching(self, path: Path) -> Self {
        Self { stretches: Some((path, self.length)), ..self }
    }

    /// `form` is that of an enemy's attack, and none for a weapon's move.
    pub fn all(
        (made, path): (&Move, &Path),
        strikes: &[Value],
        form: Option<Form>,
        rules: &Rules,
    ) -> Vec<Self> {
        let (windup, mut bars) = (made.windup, Vec::new());
        let cell =
            |cell: Cell, start, length| Self::new(&cell.to_string(), look(cell).0, start, length);
        let window = |it: Window, start, length| {
            Self::new(&it.to_string(), window_look(it).0, start, length)
        };
        bars.extend(form.map(|form| {
            cell(Cell::Windup, Ticks::ZERO, windup).stretching(match form {
                Form::Charge => path.key("windup"),
                _ if made.held => Path::of("weapons").key(&made.weapon).key("held").key("windup"),
                _ => path.key("weapon").key("windup"),
            })
        }));
        if form == Some(Form::Charge) {
            bars.push(Self {
                strike: Some(0),
                ..cell(Cell::Rush, windup, made.active()).stretching(path.key("rush"))
            });
        }
        for (index, strike) in strikes.iter().enumerate() {
            let (sort, path) = (sort_of(strike), path.key("strikes").index(index));
            let ticks = |it: &Value| it.as_f64().map(|it| Seconds::of(it).ticks());
            let (at, length) =
                (ticks(&strike["at"]).unwrap_or_default(), ticks(&strike[sort]["seconds"]));
            let colour = look(match sort {
                "lunge" | "leap" => Cell::Rush,
                "guard" => Cell::Guard,
                _ => Cell::Active,
            });
            bars.push(Self {
                strike: Some(index),
                moves: Some((path.key("at"), at)),
                stretches: length.map(|it| (path.key(sort).key("seconds"), it)),
                ..Self::new(sort, colour.0, windup + at, length.unwrap_or_default())
            });
        }
        bars.push(
            cell(Cell::Recovery, windup + made.active(), made.recovery)
                .stretching(path.key("recovery")),
        );
        if form.is_none() {
            bars.push(Self::new("cooldown", look(Cell::Recovery).0, Ticks::ZERO, made.cooldown));
            bars.extend(made.cancel.map(|from| Self {
                moves: Some((path.key("cancel"), from)),
                ..window(Window::Cancel, from, Ticks(made.length().0.saturating_sub(from.0)))
            }));
            let chain = window(Window::Chain, made.busy(), rules.player.chain.ticks());
            bars.extend(made.next.map(|_| chain.stretching(Path::of("player").key("chain"))));
        }
        bars
    }

    /// What a press on it takes hold of.
    pub fn grip(&self, near_end: bool) -> Option<Grip> {
        match (&self.moves, &self.stretches) {
            (Some(_), Some(_)) if near_end => Some(Grip::End),
            (Some(_), _) => Some(Grip::Body),
            (None, stretches) => stretches.as_ref().map(|_| Grip::End),
        }
    }

    /// The edit that drags a part of it by some ticks.
    pub fn dragged(&self, grip: Grip, by: i32) -> Option<Setting> {
        let (path, old) = if grip == Grip::Body { &self.moves } else { &self.stretches }.clone()?;
        let seconds = f64::from(old.0.saturating_add_signed(by)) / f64::from(TICKS_PER_SECOND);
        Some(Setting { path, value: plain((seconds * 1000.0).round() / 1000.0) })
    }
}
