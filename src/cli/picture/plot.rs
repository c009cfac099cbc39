//! A sweep's results against its first axis, with a line for each combination of the others.

use egui::Color32;
use glam::Vec2;
use svg::{
    Node,
    node::element::{Circle, Group},
};

use super::{MARGIN, TOP, hex, line, page, plate, words};
use crate::{
    lab::sweep::{Axis, Spread, Summary},
    view::theme::{CHALK, CLAY, CREAM, FADED, FREEZE, GHOST, PUSH, STAGGER, UMBER, WINDUP},
};

const PANEL: Vec2 = Vec2::new(250.0, 220.0);
const GUTTER: f32 = 48.0;
/// Each line has its own dashes as well as its own colour.
const PENS: [(Color32, &str); 6] = [
    (PUSH, "none"),
    (STAGGER, "7 3"),
    (WINDUP, "2 3"),
    (CHALK, "10 3 2 3"),
    (GHOST, "14 4"),
    (FREEZE, "4 6"),
];

type Meter = fn(&Summary) -> Option<Spread>;
const METERS: [(&str, Meter); 3] = [
    ("Win rate, %", |it| {
        let mean = 100.0 * it.win_rate();
        Some(Spread { mean, deviation: 0.0, least: mean, most: mean })
    }),
    ("Time to kill, s", |it| it.time_to_kill),
    ("Damage taken", |it| it.taken),
];

pub fn draw(title: &str, axis: Option<&Axis>, summaries: &[Summary]) -> String {
    let xs = axis.map_or(&[0.0][..], |axis| &axis.values);
    let series: Vec<&[Summary]> = summaries.chunks(xs.len()).collect();
    let keyed = if (2..=2 * PENS.len()).contains(&series.len()) { series.len() } else { 0 };
    let bottom = TOP + 24.0 + PANEL.y + 56.0;
    let size = Vec2::new(MARGIN + 3.0 * (PANEL.x + GUTTER) + 10.0, bottom + 20.0 * keyed as f32);
    let runs = summaries.first().map_or(0, |it| it.runs);
    let mut page = page(
        size,
        title,
        &format!("Means of {runs} fights a point. A bar runs from the least to the most."),
    );
    for (index, (name, meter)) in (0_u8..).zip(METERS) {
        let corner =
            Vec2::new(MARGIN + GUTTER - 14.0 + f32::from(index) * (PANEL.x + GUTTER), TOP + 24.0);
        let label = axis.map_or(String::new(), |axis| axis.path.to_string());
        page.append(panel(corner, xs, &series, meter));
        page.append(words(corner - Vec2::Y * 9.0, name, CLAY).set("font-weight", "bold"));
        page.append(
            words(corner + Vec2::new(PANEL.x / 2.0, PANEL.y + 36.0), &label, CREAM)
                .set("text-anchor", "middle")
                .set("font-size", 12),
        );
    }
    for ((row, points), (colour, dashes)) in
        (0_u8..).zip(&series[..keyed]).zip(PENS.into_iter().cycle())
    {
        let at = Vec2::new(MARGIN, bottom + 20.0 * f32::from(row));
        let others: Vec<String> = points[0].settings[1..].iter().map(ToString::to_string).collect();
        page.append(line([at, at + Vec2::X * 44.0], 2.0, colour).set("stroke-dasharray", dashes));
        page.append(words(at + Vec2::new(54.0, 4.0), &others.join(", "), CREAM));
    }
    page.to_string()
}

/// The least of 1, 2, 4, 6 and 10 times a power of ten that is not below `value`.
fn round_up(value: f64) -> f64 {
    let tens = std::iter::successors(Some(1.0), |ten| Some(ten * 10.0));
    tens.flat_map(|ten| [1.0, 2.0, 4.0, 6.0].map(|it| it * ten))
        .find(|&top| top >= value)
        .unwrap_or(value)
}

fn panel(corner: Vec2, xs: &[f64], series: &[&[Summary]], meter: Meter) -> Group {
    let top = round_up(
        series
            .iter()
            .flat_map(|it| it.iter().filter_map(meter))
            .map(|it| it.most)
            .fold(0.0, f64::max),
    );
    let place = |index: usize, value: f64| {
        let along = (index as f32 + 0.5) / xs.len() as f32;
        corner + PANEL * Vec2::new(along, 0.97 - 0.94 * (value / top) as f32)
    };
    let mut group = Group::new().add(plate(corner, PANEL, UMBER));
    for value in [0.0, top / 2.0, top] {
        let left = corner.with_y(place(0, value).y);
        group.append(line([left, left + Vec2::X * PANEL.x], 0.4, FADED));
        group.append(
            words(left + Vec2::new(-5.0, 4.0), &value.to_string(), FADED)
                .set("text-anchor", "end")
                .set("font-size", 11),
        );
    }
    for (index, x) in xs
        .iter()
        .enumerate()
        .step_by(xs.len().div_ceil(7))
        .filter(|_| !series[0][0].settings.is_empty())
    {
        let at = place(index, 0.0).with_y(corner.y + PANEL.y + 16.0);
        group.append(
            words(at, &x.to_string(), FADED).set("text-anchor", "middle").set("font-size", 11),
        );
    }
    for ((rank, points), (colour, dashes)) in
        series.iter().enumerate().zip(PENS.into_iter().cycle())
    {
        // Side by side, so that the bars of one point do not hide each other.
        let aside = Vec2::X * 8.0 * ((rank as f32 + 0.5) / series.len() as f32 - 0.5);
        let spreads: Vec<(usize, Spread)> =
            points.iter().enumerate().filter_map(|(index, it)| Some((index, meter(it)?))).collect();
        for run in spreads.chunk_by(|a, b| a.0 + 1 == b.0) {
            group.append(
                line(run.iter().map(|(index, it)| place(*index, it.mean) + aside), 2.0, colour)
                    .set("stroke-dasharray", dashes),
            );
        }
        for (index, spread) in spreads {
            let [mean, least, most] =
                [spread.mean, spread.least, spread.most].map(|value| place(index, value) + aside);
            group.append(line([least, most], 1.0, colour).set("opacity", 0.6));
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
