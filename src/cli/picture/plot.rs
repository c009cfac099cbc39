//! A sweep's results against its first axis, with a line for each combination of the others.

use egui::Color32;
use glam::Vec2;
use serde_json::Value;
use svg::{
    Node,
    node::element::{Circle, Group},
};

use super::{MARGIN, TOP, hex, line, page, plate, words};
use crate::{
    cli::sweep::{Sweep, typed},
    lab::{Measure, Unit, experiment::Summary},
    view::theme::{CHALK, CLAY, CREAM, FADED, FREEZE, GHOST, GOLD, PUSH, STAGGER, UMBER, WINDUP},
};

const PANEL: Vec2 = Vec2::new(250.0, 220.0);
/// From one panel to the next, and how many there are to a row.
const PITCH: Vec2 = Vec2::new(298.0, 300.0);
const ACROSS: usize = 3;
const ROW: f32 = 20.0;
/// Each line has its own dashes as well as its own colour.
const PENS: [(Color32, &str); 6] = [
    (PUSH, "none"),
    (STAGGER, "7 3"),
    (WINDUP, "2 3"),
    (CHALK, "10 3 2 3"),
    (GHOST, "14 4"),
    (FREEZE, "4 6"),
];

pub fn draw(title: &str, sweep: &Sweep) -> String {
    let xs = sweep.axes.first().map_or(&[][..], |axis| &axis.values);
    let series: Vec<&[Summary]> = sweep.summaries.chunks(xs.len().max(1)).collect();
    let keyed = if (2..=2 * PENS.len()).contains(&series.len()) { series.len() } else { 0 };
    let across = if sweep.measures.len() == ACROSS + 1 { ACROSS + 1 } else { ACROSS };
    let bottom = TOP + PITCH.y * sweep.measures.len().div_ceil(across) as f32;
    let unfinished: usize = sweep.summaries.iter().map(|it| it.unfinished).sum();
    let unfinished =
        (unfinished > 0).then(|| format!("{unfinished} of the fights were unfinished."));
    let notes = Vec::from_iter(sweep.caution().into_iter().chain(unfinished));
    let size = Vec2::new(
        MARGIN + across as f32 * PITCH.x + 10.0,
        bottom + ROW * (keyed + notes.len()) as f32,
    );
    let runs: usize = sweep.summaries.iter().map(|it| it.runs).sum();
    let mut page =
        page(size, title, &format!("Means, from {runs} fights in all. A bar is a 95% interval."));
    for (index, &measure) in sweep.measures.iter().enumerate() {
        let place = Vec2::new((index % across) as f32, (index / across) as f32);
        let corner = Vec2::new(MARGIN + 34.0, TOP + 24.0) + PITCH * place;
        let label = sweep.axes.first().map_or(String::new(), |axis| axis.path.to_string());
        page.append(panel(corner, xs, &series, measure));
        page.append(
            words(corner - Vec2::Y * 9.0, &measure.label(), CLAY).set("font-weight", "bold"),
        );
        let under = corner + Vec2::new(PANEL.x / 2.0, PANEL.y + 36.0);
        page.append(words(under, &label, CREAM).set("text-anchor", "middle").set("font-size", 12));
    }
    let mut rows = (0_u8..).map(|row| Vec2::new(MARGIN, bottom + ROW * f32::from(row)));
    let firsts = sweep.points.iter().step_by(xs.len().max(1)).take(keyed);
    for ((first, (colour, dashes)), at) in firsts.zip(PENS.into_iter().cycle()).zip(&mut rows) {
        let others: Vec<String> = first[1..].iter().map(ToString::to_string).collect();
        page.append(line([at, at + Vec2::X * 44.0], 2.0, colour).set("stroke-dasharray", dashes));
        page.append(words(at + Vec2::new(54.0, 4.0), &others.join(", "), CREAM));
    }
    notes.iter().zip(rows).for_each(|(note, at)| {
        page.append(words(at + Vec2::Y * 4.0, note, GOLD).set("font-size", 12))
    });
    page.to_string()
}

/// The least of 1, 2, 4, 6 and 10 times a power of ten that is not below `value`.
fn round_up(value: f64) -> f64 {
    let tens = std::iter::successors(Some(1.0), |ten| Some(ten * 10.0));
    tens.flat_map(|ten| [1.0, 2.0, 4.0, 6.0].map(|it| it * ten))
        .find(|&top| top >= value)
        .unwrap_or(value)
}

fn panel(corner: Vec2, xs: &[Value], series: &[&[Summary]], measure: Measure) -> Group {
    let estimates = series.iter().flat_map(|it| it.iter().filter_map(|it| it.estimate(measure)));
    let top = round_up(
        estimates.map(|it| it.interval.map_or(it.value, |it| it.high)).fold(0.0, f64::max),
    );
    let place = |index: usize, value: f64| {
        let along = (index as f32 + 0.5) / xs.len().max(1) as f32;
        corner + PANEL * Vec2::new(along, 0.97 - 0.94 * (value / top) as f32)
    };
    let small = |at, text: &str, anchor| {
        words(at, text, FADED).set("text-anchor", anchor).set("font-size", 11)
    };
    let mut group = Group::new().add(plate(corner, PANEL, UMBER));
    for value in [0.0, top / 2.0, top] {
        let left = corner.with_y(place(0, value).y);
        let text =
            if measure.unit() == Unit::Share { Unit::Share.show(value) } else { value.to_string() };
        group.append(line([left, left + Vec2::X * PANEL.x], 0.4, FADED));
        group.append(small(left + Vec2::new(-5.0, 4.0), &text, "end"));
    }
    for (index, x) in xs.iter().enumerate().step_by(xs.len().div_ceil(7).max(1)) {
        group.append(small(
            place(index, 0.0).with_y(corner.y + PANEL.y + 16.0),
            &typed(x),
            "middle",
        ));
    }
    for ((rank, points), (colour, dashes)) in
        series.iter().enumerate().zip(PENS.into_iter().cycle())
    {
        // Side by side, so that the bars of one point do not hide each other.
        let aside = Vec2::X * 12.0 * ((rank as f32 + 0.5) / series.len() as f32 - 0.5);
        let known = Vec::from_iter(
            points
                .iter()
                .enumerate()
                .filter_map(|(index, it)| Some((index, it.estimate(measure)?))),
        );
        // Nothing lies between two words.
        for run in known.chunk_by(|a, b| a.0 + 1 == b.0 && xs[a.0].is_number()) {
            let means = run.iter().map(|(index, it)| place(*index, it.value) + aside);
            group.append(line(means, 1.5, colour).set("stroke-dasharray", dashes));
        }
        for (index, estimate) in known {
            let ends = estimate.interval.into_iter().flat_map(|it| [it.low, it.high]);
            group.append(
                line(ends.map(|it| place(index, it) + aside), 5.0, colour).set("opacity", 0.45),
            );
            let mean = place(index, estimate.value) + aside;
            group.append(
                Circle::new()
                    .set("cx", mean.x)
                    .set("cy", mean.y)
                    .set("r", 3)
                    .set("fill", hex(colour)),
            );
        }
    }
    group
}
