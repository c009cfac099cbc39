//! The what-if's table, into which a wanted result can be typed.

use egui::{Label, RichText, Sense, Ui, vec2};

use super::Tuner;
use crate::{
    json::{counted, number},
    lab::{Goal, Measure, Subject, Target, WhatIf, prose},
    tuning::Field,
    view::{
        list::{Nav, cycle},
        panel::{Intent, Lab, heading, small, type_into},
        theme::{self, CREAM, FADED, GHOST, GOLD},
    },
};

impl Tuner {
    /// Takes a key while a result is being typed. `field` is the value that is to follow.
    pub(super) fn type_result(
        &mut self,
        nav: Nav,
        field: Option<Field>,
        lab: &Lab,
    ) -> Option<Intent> {
        let (measure, typed) = self.wanted.as_mut()?;
        match nav {
            Nav::Up | Nav::Down => {
                *measure =
                    cycle(Measure::OF_A_STRETCH, measure, if nav == Nav::Up { -1 } else { 1 })
            }
            Nav::Accept if !typed.is_empty() => {
                let target = target(*measure, typed, field, lab);
                self.wanted.take_if(|_| target.is_ok());
                self.search_spent = true;
                return target
                    .map(|it| Intent::Solve(it.into()))
                    .map_err(|cause| self.refusal = Some(cause.into()))
                    .ok();
            }
            Nav::Accept | Nav::Back => self.wanted = None,
            _ => type_into(typed, nav),
        }
        None
    }

    /// What is being typed, when there is no table yet to type it into.
    pub(super) fn question(&self, ui: &mut Ui) {
        let Some((measure, typed)) = &self.wanted else { return };
        heading(ui, "The result that you want of the last blow");
        small(ui, format!("{}: {typed}|", measure.label().replace("First", "Its")), GOLD);
        small(ui, "↑ ↓ pick another result. Enter finds the value.", FADED);
    }

    pub(super) fn table(&mut self, ui: &mut Ui, what_if: &WhatIf, lab: &Lab) {
        let (from, until) = (what_if.takes.base.from, what_if.takes.base.until());
        heading(ui, &format!("What if: ticks {from} to {until}, same inputs"));
        let words = match &what_if.subject {
            Subject::Blow(blow) => {
                let short =
                    if what_if.is_cut_short() { " The recording ends mid-slide." } else { "" };
                format!("{}, on tick {}.{short}", prose::blow(blow, lab.timeline.sim()), blow.tick)
            }
            Subject::NoBlow(0) => "No blow has landed yet.".to_owned(),
            Subject::NoBlow(tried) => {
                format!("No recent blow is changed ({} tried).", counted(*tried, "blow"))
            }
        };
        small(ui, words, GHOST);
        let grid = egui::Grid::new("what if").min_col_width(62.0).min_row_height(14.0);
        grid.spacing(vec2(6.0, 1.0)).show(ui, |ui| {
            for (name, colour) in [("", FADED), ("was", FADED), ("ghost", GHOST), ("change", FADED)]
            {
                small(ui, name, colour);
            }
            ui.end_row();
            for row in what_if.differences() {
                let [base, changed, change] = row.columns();
                let (plain, ghost) =
                    if change.is_empty() { (FADED, FADED) } else { (CREAM, GHOST) };
                small(ui, what_if.label(row.measure), plain);
                small(ui, base, plain);
                let cell = match self.wanted.as_ref().filter(|(measure, _)| *measure == row.measure)
                {
                    Some((_, typed)) => RichText::new(format!("= {typed}|")).color(GOLD),
                    None => RichText::new(changed).color(ghost).underline(),
                };
                if ui.add(Label::new(cell.font(theme::body(12.0))).sense(Sense::click())).clicked()
                {
                    (self.wanted, self.typed) = (Some((row.measure, String::new())), None);
                }
                small(ui, change, GOLD);
                ui.end_row();
            }
        });
    }
}

fn target(
    measure: Measure,
    typed: &str,
    field: Option<Field>,
    lab: &Lab,
) -> Result<Target, &'static str> {
    let value = number(typed.trim()).and_then(|it| it.as_f64()).filter(|&it| it >= 0.0);
    let last_blow =
        || lab.timeline.journal().last_blow(lab.timeline.now()).cloned().map(Subject::Blow);
    Ok(Target {
        goal: Goal { measure, value: value.ok_or("a result is a number, 0 or more")? },
        field: field
            .filter(|it| it.value.is_number())
            .ok_or("pick a value that is a number, to follow the result")?,
        subject: lab
            .what_if
            .map(|it| it.subject.clone())
            .or_else(last_blow)
            .ok_or("no blow has landed yet")?,
    })
}
