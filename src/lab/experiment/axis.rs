//! The values that a sweep tries.

use std::str::FromStr;

use serde_json::Value;

use crate::{
    json::{Path, number},
    tuning::{Setting, units::plain},
};

/// The most points in a grid.
pub const MAX_POINTS: usize = 10_000;

/// One field to vary, and what it takes in turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Axis {
    /// The field.
    pub path: Path,
    /// Its values.
    pub values: Vec<Value>,
}

/// Numbers with colons between them.
pub fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(':').map(|it| number(it.trim())?.as_f64()).collect()
}

fn steps(from: f64, to: f64, step: f64) -> Result<Vec<Value>, String> {
    // The nudge lets 0.1:0.3:0.1 reach 0.3, which binary puts a hair more than two steps away.
    let steps = (to - from) / step + 1e-9;
    if step == 0.0 || steps < 0.0 {
        return Err(format!("a step of {step} never gets from {from} to {to}"));
    } else if steps >= MAX_POINTS as f64 {
        return Err(format!("too many values: at most {MAX_POINTS}"));
    }
    let value = |index| format!("{:.11e}", from + step * f64::from(index)).parse().unwrap_or(from);
    Ok((0..=steps as u32).map(value).map(plain).collect())
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let examples = "such as player.knockback=1:3:0.5 or bot.tactic=mash,kite";
        let form = || format!("`{text}` is not PATH=FROM:TO:STEP or PATH=A,B,C, {examples}");
        let (path, values) = text.split_once('=').ok_or_else(form)?;
        let (path, listed): (Path, _) = (path.parse()?, values.split(',').map(str::trim));
        let values = match numbers(values).as_deref() {
            Some(&[from, to, step]) => steps(from, to, step)?,
            _ if values.contains(':') || listed.clone().any(str::is_empty) => return Err(form()),
            _ => listed.map(|it| Setting::typed(path.clone(), it).value).collect(),
        };
        Ok(Self { path, values })
    }
}

/// Every combination of the axes' values. The first axis changes fastest.
pub fn grid(axes: &[Axis]) -> Result<Vec<Vec<Setting>>, String> {
    let is_repeat =
        |(index, it): &(usize, &Axis)| axes[..*index].iter().any(|other| other.path == it.path);
    if let Some((_, twice)) = axes.iter().enumerate().find(is_repeat) {
        return Err(format!("{} is varied twice", twice.path));
    }
    let points = axes.iter().fold(1_usize, |count, axis| count.saturating_mul(axis.values.len()));
    if points > MAX_POINTS {
        return Err(format!("{points} combinations of values: at most {MAX_POINTS}"));
    }
    let point = |mut rest: usize| {
        let setting = |axis: &Axis| {
            let value = axis.values[rest % axis.values.len()].clone();
            rest /= axis.values.len();
            Setting { path: axis.path.clone(), value }
        };
        axes.iter().map(setting).collect()
    };
    Ok((0..points).map(point).collect())
}
