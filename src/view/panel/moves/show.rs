//! Draws the Moves panel: its rows at the side, and its timeline where the fight's would be.

use egui::{Align2, Context, CursorIcon, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::{Grip, Line, Moves, sheet::sort_of};
use crate::{
    json::Path,
    lab::Owner,
    scenario::CheckedDraft,
    tuning::Ticks,
    view::{
        list::{Nav, Row, Style},
        panel::{Intent, Lab, draft_dock, meter::LABELS, reserve, small, tuning::written},
        theme::{self, BLOOD, CLAY, CREAM, FADED, GLAZE, GOLD, UMBER, faded},
    },
};

const ROW: f32 = 19.0;
/// The room under the rows, for a few words on one.
const FOOT: f32 = 62.0;
/// The height of all the bars together, and the most of one.
const BARS: f32 = 126.0;
const BAR: f32 = 18.0;
/// A press this many points from a bar's end stretches it.
const END: f32 = 8.0;

impl Moves {
    fn row(&self, line: &Line, typed: Option<&str>, draft: &CheckedDraft) -> Row {
        let (sheet, strike) = (&self.sheet, self.sheet.path.key("strikes").index(self.strike));
        let label = |path: &Path| match path.0.strip_prefix(&*strike.0) {
            Some(rest) => format!("      {}", Path(rest.to_vec())),
            None => Path(path.0[sheet.path.0.len()..].to_vec()).to_string(),
        };
        let heading = |label, value: String| Row { colour: CLAY, ..Row::choice(label, value) };
        match line {
            Line::Owner => match &self.pick.owner {
                Owner::Weapon(name) => heading("Weapon, or kind", name.title()),
                Owner::Kind(name) => heading("Kind, or weapon", name.title()),
            },
            Line::Move => heading("Move", self.pick.name.to_string()),
            Line::Against => Row::choice("Against", self.pick.against.title()),
            Line::AddMove if matches!(self.pick.owner, Owner::Weapon(_)) => {
                Row::action("Add a move to this chain")
            }
            Line::AddMove => Row::action("Add an attack"),
            Line::RemoveMove => Row::action("Remove this move"),
            Line::Strike => heading(
                "Strike",
                format!(
                    "{} of {}: {}",
                    self.strike + 1,
                    sheet.strikes.len(),
                    sort_of(&sheet.strikes[self.strike])
                ),
            ),
            Line::AddStrike => Row::choice("Add a strike", self.sort),
            Line::RemoveStrike => Row::action("Remove this strike"),
            Line::Value(field) => {
                let edited = draft.edits().iter().any(|it| it.path.overlaps(&field.path));
                let value = typed.map_or_else(|| written(field), |it| format!("{it}|"));
                Row {
                    colour: if edited { GOLD } else { CREAM },
                    ..Row::choice(label(&field.path), value)
                }
            }
            Line::Absent(setting) => {
                Row { colour: FADED, value: "none".into(), ..Row::new(label(&setting.path)) }
            }
            Line::Save => Row::action("Save the edits to config"),
        }
    }

    pub(in crate::view::panel) fn show(
        &mut self,
        ui: &mut Ui,
        draft: &CheckedDraft,
        focused: bool,
    ) -> Option<Nav> {
        self.follow(draft);
        let (lines, mut list) = (&self.sheet.lines, self.list);
        let area = reserve(ui, ROW * ((ui.available_height() - FOOT) / ROW).floor().max(3.0));
        let row = |index: usize| {
            self.row(
                &lines[index],
                self.typed.as_deref().filter(|_| index == self.list.selected),
                draft,
            )
        };
        let style = Style { row: ROW, menu: false, focused };
        let clicked = list.show(ui, area.with_max_x(area.max.x - 4.0), style, lines.len(), row);
        ui.separator();
        match (&self.refusal, lines.get(list.selected)) {
            (Some(cause), _) => small(ui, format!("✗ Refused: {cause}"), BLOOD),
            (_, Some(Line::Value(field))) => small(ui, &field.meaning, FADED),
            (_, Some(Line::Absent(_))) => {
                small(ui, "Enter puts it in, and Del leaves it out again.", FADED)
            }
            (_, Some(Line::AddStrike)) => {
                small(ui, "← → picks the sort, and Enter adds one where the last ends.", FADED)
            }
            _ => {}
        }
        if std::mem::replace(&mut self.list, list).selected != list.selected {
            self.stop_typing();
        }
        clicked
    }

    /// Draws the timeline, and says what a drag or a button asked for.
    pub(in crate::view::panel) fn show_timeline(
        &mut self,
        context: &Context,
        lab: &Lab,
    ) -> Option<Intent> {
        let mut dragged = None;
        let pressed = draft_dock(context, ("move", lab.keys), |ui| {
            dragged = self.bars(ui, lab.draft);
            format!("{} · drag a bar to move it, or its end to stretch it", self.sheet.path)
        });
        dragged.or(pressed)
    }

    fn bars(&mut self, ui: &mut Ui, draft: &CheckedDraft) -> Option<Intent> {
        let whole = reserve(ui, BARS + BAR);
        let (plot, bars) = (
            whole.with_min_x(whole.min.x + LABELS).with_min_y(whole.min.y + BAR),
            &self.sheet.bars,
        );
        let end = bars.iter().map(|it| it.start + it.length).max().unwrap_or_default();
        // Whole half seconds, so that the scale seldom changes under a hand.
        let span = (end.0 + end.0 / 6 + 3).next_multiple_of(30);
        let (tick, height) = (plot.width() / span as f32, (BARS / bars.len() as f32).min(BAR));
        let x = |ticks: f32| plot.min.x + tick * ticks;
        let painter = ui.painter().with_clip_rect(whole);
        painter.rect_filled(plot, 2.0, UMBER);
        for mark in (0..span).step_by(span.div_ceil(90) as usize * 6) {
            let at = pos2(x(mark as f32), plot.min.y);
            painter.vline(at.x, plot.y_range(), Stroke::new(1.0, faded(GLAZE, 0.5)));
            painter.text(
                at,
                Align2::LEFT_BOTTOM,
                format!("{:.1} s", Ticks(mark).seconds()),
                theme::body(10.0),
                FADED,
            );
        }

        let (pointer, pressed, down) = ui.input(|it| {
            (it.pointer.latest_pos(), it.pointer.primary_pressed(), it.pointer.primary_down())
        });
        let by = |from: f32| pointer.map_or(0.0, |at| ((at.x - from) / tick).round());
        for (index, bar) in bars.iter().enumerate() {
            let (mut start, mut length) = (bar.start.0 as f32, bar.length.0 as f32);
            match self.drag.filter(|it| it.0 == index) {
                Some((_, Grip::Body, from)) => start = (start + by(from)).max(0.0),
                Some((_, Grip::End, from)) => length = (length + by(from)).max(0.0),
                None => {}
            }
            let corner = pos2(x(start), plot.min.y + height * index as f32 + 1.0);
            let rect = Rect::from_min_size(corner, vec2((tick * length).max(5.0), height - 2.0));
            let picked = bar.strike == Some(self.strike);
            painter.rect_filled(rect, 2.0, bar.colour);
            if picked {
                painter.rect_stroke(rect, 2.0, Stroke::new(1.5, CREAM), StrokeKind::Outside);
            }
            let (font, ink) = (theme::body(height.min(11.5)), if picked { CREAM } else { FADED });
            painter.text(
                pos2(whole.min.x, rect.center().y),
                Align2::LEFT_CENTER,
                &bar.label,
                font.clone(),
                ink,
            );
            let ticks = if length > 0.0 {
                format!("{length} t from {start}")
            } else {
                format!("at {start}")
            };
            painter.text(
                rect.right_center() + vec2(6.0, 0.0),
                Align2::LEFT_CENTER,
                ticks,
                font,
                ink,
            );

            let reach = rect.expand2(vec2(END / 2.0, 1.0));
            let Some(at) = pointer.filter(|&at| reach.contains(at)) else { continue };
            let Some(grip) = bar.grip(at.x > rect.max.x - END.min(rect.width() / 3.0)) else {
                continue;
            };
            let cursor =
                if grip == Grip::End { CursorIcon::ResizeHorizontal } else { CursorIcon::Grab };
            ui.interact(reach, ui.id().with(("bar", index)), Sense::drag()).on_hover_cursor(cursor);
            if pressed {
                (self.drag, self.strike) =
                    (Some((index, grip, at.x)), bar.strike.unwrap_or(self.strike));
            }
        }
        if let Some(now) = self.rehearsal().and_then(|it| it.playhead()) {
            painter.vline(x(now), plot.y_range(), Stroke::new(1.5, GOLD));
        }
        let (index, grip, from) = self.drag.take_if(|_| !down).filter(|it| by(it.2) != 0.0)?;
        let (bar, whole) = (bars.get(index)?, by(from) as i32);
        let edit = |by| Vec::from_iter(bar.dragged(grip, by));
        // A drag past what the tuning allows goes as far as it can.
        let steps = Vec::from_iter((1..=whole.abs()).map(|it| it * whole.signum()));
        let allowed =
            steps.partition_point(|&by| draft.edited(&self.sheet.spelled_out(edit(by))).is_ok());
        self.set(edit(steps[allowed.saturating_sub(1)]), draft)
    }
}
