//! Two takes of one fight, over its arena.

use egui::Color32;
use glam::Vec2;
use svg::{
    Node,
    node::element::{Circle, Group, SVG},
};

use super::{MARGIN, TOP, hex, line, page, plate, words};
use crate::{
    lab::{Comparison, Take},
    sim::geometry::Rect,
    view::theme::{CLAY, CREAM, GLAZE, GOLD, INK, PUSH, UMBER},
};

const ROOM: Vec2 = Vec2::new(852.0, 520.0);
/// The floor that is shown round the paths, in metres.
const SURROUND: f32 = 1.5;
/// Past this many actors, their names would hide their paths.
const NAMED: usize = 16;

/// Maps the part of the arena that anyone moved in onto the picture.
struct View {
    seen: Rect,
    scale: f32,
}

impl View {
    fn of(comparison: &Comparison) -> Self {
        let points = [&*comparison.base, &comparison.changed]
            .into_iter()
            .flat_map(|take| take.tracks.values())
            .flat_map(|it| &it.points);
        let (min, max) =
            points.fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        let scale = (ROOM / (max - min + 2.0 * SURROUND)).min_element();
        Self { seen: Rect::around((min + max) / 2.0, ROOM / scale), scale }
    }

    fn point(&self, at: Vec2) -> Vec2 {
        Vec2::new(at.x - self.seen.min.x, self.seen.max.y - at.y) * self.scale
    }

    fn ring(&self, at: Vec2, radius: f32) -> Circle {
        Circle::new()
            .set("cx", self.point(at).x)
            .set("cy", self.point(at).y)
            .set("r", radius * self.scale)
            .set("fill", "none")
    }

    /// Thin lines for all movement, thick ones for slides, and a ring where each actor ends.
    fn take(&self, take: &Take, colour: Color32) -> Group {
        let mut group = Group::new().set("stroke", hex(colour)).set("stroke-width", 2);
        for track in take.tracks.values() {
            group.append(line(track.points.iter().map(|&at| self.point(at)), 1.5, colour));
            if let Some(&end) = track.points.last() {
                group.append(self.ring(end, take.fight.sim.radius(track.who)));
            }
        }
        for slide in take.slides() {
            group.append(line(slide.path(take.until()).map(|at| self.point(at)), 5.0, colour));
        }
        group
    }
}

pub fn draw(comparison: &Comparison, title: &str, change: &str) -> String {
    let (view, sim) = (View::of(comparison), &comparison.base.fight.sim);
    let mut floor = SVG::new()
        .set("x", MARGIN)
        .set("y", TOP)
        .set("width", ROOM.x)
        .set("height", ROOM.y)
        .add(plate(Vec2::ZERO, ROOM, UMBER));
    let terrain = sim.terrain();
    for (boxes, colour) in
        [(&[terrain.bounds()][..], CLAY), (terrain.hazards(), GOLD), (terrain.walls(), GLAZE)]
    {
        for rect in boxes {
            floor.append(plate(
                view.point(rect.min.with_y(rect.max.y)),
                rect.size() * view.scale,
                colour,
            ));
        }
    }
    floor.append(view.take(&comparison.base, INK).set("transform", "translate(0 -2.5)"));
    floor.append(
        view.take(&comparison.changed, PUSH)
            .set("transform", "translate(0 2.5)")
            .set("stroke-dasharray", "7 4"),
    );
    for track in comparison.base.tracks.values().take(NAMED) {
        let Some(&start) = track.points.first() else { continue };
        floor.append(view.ring(start, 4.0 / view.scale).set("fill", hex(CREAM)));
        floor.append(
            words(view.point(start) + Vec2::new(-8.0, -8.0), &sim.name(track.who), GLAZE)
                .set("text-anchor", "end")
                .set("font-weight", "bold"),
        );
    }
    let metre = Vec2::new(16.0, ROOM.y - 16.0);
    floor.append(line([metre, metre + Vec2::X * view.scale], 2.0, CREAM));
    floor.append(words(metre - Vec2::Y * 7.0, "1 m", CREAM));
    let key = format!(
        "Dark and solid: as it is. Blue and dashed: with {change}. A dot is a start, \
         a ring an end, a thick line a slide."
    );
    page(ROOM + Vec2::new(2.0 * MARGIN, TOP + MARGIN), title, &key).add(floor).to_string()
}
