//! One card of facts for each actor, placed where it covers no other card and no figure that
//! matters.

use std::collections::BTreeMap;

use egui::{Color32, Rect, Shape, Stroke, Vec2 as Size, pos2, vec2};

use crate::{
    sim::{ActorId, Who},
    view::{
        Camera, Canvas, Moment,
        canvas::Layer,
        shown::{InView, Look},
        theme::{self, CHALK, CREAM, INK, faded},
    },
};

/// Only the nearest actors get cards; more could not be read.
const MOST: usize = 7;
/// Cards keep off this many figures, the nearest; and cover at most this share of the view.
const FIGHTERS: usize = 16;
const MOST_COVERED: f32 = 0.16;
const LINE: f32 = 14.0;
const PAD: Size = vec2(5.0, 2.0);
/// Widths are rounded up to this, so that a card does not quiver as its digits change.
const WIDTH_STEP: f32 = 14.0;

/// One line of a card.
pub struct Row {
    pub text: String,
    pub colour: Color32,
    /// How full its bar is, if it is a timer.
    pub fill: Option<f32>,
    pub opacity: f32,
}

impl Row {
    pub fn new(text: String, colour: Color32) -> Self {
        Self { text, colour, fill: None, opacity: 1.0 }
    }
}

#[derive(Default)]
pub struct Cards {
    rows: BTreeMap<ActorId, Vec<Row>>,
    marks: Vec<Rect>,
}

impl Cards {
    pub fn add(&mut self, id: ActorId, row: Row) {
        self.rows.entry(id).or_default().push(row);
    }

    /// Asks that cards keep off a disc of the floor.
    pub fn avoid(&mut self, at: glam::Vec2, radius: f32, camera: &Camera) {
        self.marks.push(Rect::from_center_size(
            camera.point(at),
            Size::splat(2.0 * radius * camera.scale + 8.0),
        ));
    }

    pub fn draw(mut self, moment: &Moment, shown: &InView, canvas: &mut Canvas) {
        let camera = canvas.camera;
        let figures = figures(moment, shown, &camera);
        let player = figures[0];
        // The one being inspected has a card even if no overlay has anything to say of it.
        self.rows.extend(
            moment.selected.filter(|it| !self.rows.contains_key(it)).map(|it| (it, Vec::new())),
        );
        let mut placed_cards: Vec<_> = figures
            .iter()
            .filter(|it| self.rows.contains_key(&it.0) && camera.view.intersects(it.1))
            .take(shown.room_for(MOST))
            .collect();
        // The picked one first; then the oldest, so that a card keeps its place as distances change.
        placed_cards.sort_by_key(|(id, _)| (moment.selected != Some(*id), *id));
        self.marks.extend(&canvas.words);
        let crowded = placed_cards.len() > 2;
        let mut taken = canvas.covered.clone();
        let fighters: Vec<Rect> =
            figures.iter().take(FIGHTERS).map(|it| it.1.shrink(3.0)).collect();
        let mut room = camera.view.area() * MOST_COVERED;
        for &(id, figure) in placed_cards {
            let mut rows = self.rows.remove(&id).unwrap_or_default();
            // Among many, a card may stand too far from its figure for the tether alone to tell.
            let picked = moment.selected == Some(id);
            let opacity = rows.iter().map(|row| row.opacity).fold(f32::from(picked), f32::max);
            if let Some(who) = moment.sim.who(id).filter(|_| crowded || rows.is_empty()) {
                let name = moment.sim.name(who);
                rows.insert(0, Row { opacity, ..Row::new(name.to_string(), CREAM) });
            }
            let texts: Vec<_> =
                rows.iter().map(|row| canvas.galley(&row.text, theme::strong(11.0))).collect();
            let widest = texts.iter().map(|text| text.size().x).fold(0.0, f32::max);
            let size = vec2((widest / WIDTH_STEP).ceil() * WIDTH_STEP, LINE * rows.len() as f32)
                + 2.0 * PAD;
            let away = if figure.center().x < player.1.center().x { -1.0 } else { 1.0 };
            let clear =
                |of: &[Rect], shun: &[Rect]| place(figure, size, away, camera.view, of, shun);
            let off_fighters = clear(&[&taken[..], &fighters].concat(), &self.marks);
            let place = match picked {
                true => off_fighters
                    .or_else(|| clear(&taken, &fighters))
                    .or_else(|| clear(&[], &fighters)),
                // In a throng there is no ground that is free of figures.
                false if shown.all.len() > FIGHTERS => off_fighters
                    .or_else(|| clear(&[&taken[..], &fighters[..1]].concat(), &fighters)),
                false => off_fighters,
            };
            let Some(card) = place.filter(|it| picked || it.area() <= room) else { continue };
            room -= card.area();
            taken.push(card.expand(2.0));

            let tether =
                [card.clamp(figure.center()), figure.scale_from_center(0.85).clamp(card.center())];
            canvas.add(
                Layer::Air,
                Shape::line_segment(tether, Stroke::new(1.5, faded(CHALK, 0.8 * opacity))),
            );
            canvas.add(Layer::Air, Shape::rect_filled(card, 3.0, faded(INK, 0.97 * opacity)));
            for ((index, row), text) in (0_u8..).zip(&rows).zip(texts) {
                let corner = card.min + PAD + vec2(0.0, LINE * f32::from(index));
                if let Some(fill) = row.fill {
                    let bar = Rect::from_min_size(
                        corner + vec2(-2.0, 1.0),
                        vec2((size.x - 2.0 * PAD.x + 4.0) * fill.clamp(0.0, 1.0), LINE - 1.0),
                    );
                    canvas.add(
                        Layer::Air,
                        Shape::rect_filled(bar, 2.0, faded(row.colour, 0.3 * row.opacity)),
                    );
                }
                canvas.add(Layer::Air, Shape::galley(corner, text, faded(row.colour, row.opacity)));
            }
        }
    }
}

/// Where the player's figure is on the screen, then each detailed enemy's, nearest first.
pub(super) fn figures(moment: &Moment, shown: &InView, camera: &Camera) -> Vec<(ActorId, Rect)> {
    let bounds = |at, look: Look| camera.rect(look.bounds(at));
    let player = (ActorId::PLAYER, bounds(moment.player_at(), Look::of(Who::Player, moment.sim)));
    let enemies =
        shown.near.iter().map(|it| (it.enemy.id, bounds(it.at, shown.look(it.enemy.kind))));
    [player].into_iter().chain(enemies).collect()
}

/// The place near a figure that is clear of all that is `taken`, and hides the least of what is to
/// be shunned, if there is one.
fn place(
    figure: Rect,
    size: Size,
    away: f32,
    view: Rect,
    taken: &[Rect],
    shunned: &[Rect],
) -> Option<Rect> {
    let reach = (figure.size() + size) / 2.0 + vec2(6.0, 4.0);
    let ways = [
        (0.0, -1.0),
        (0.55, -1.0),
        (1.0, -0.5),
        (0.0, 1.0),
        (0.55, 1.0),
        (-0.55, -1.0),
        (-1.0, -0.5),
        (1.0, 0.6),
        (-1.0, 0.6),
    ];
    let spots = [1.0, 1.5, 2.1, 2.8, 3.6]
        .into_iter()
        .flat_map(|ring| ways.map(|(x, y)| figure.center() + vec2(x * away, y) * reach * ring));
    let inner = view.shrink2(size / 2.0 + vec2(2.0, 2.0));
    let cards = spots.map(|at| {
        Rect::from_center_size(
            pos2(at.x.min(inner.max.x).max(inner.min.x), at.y.min(inner.max.y).max(inner.min.y)),
            size,
        )
    });
    let cost = |(rank, card): &(usize, Rect)| {
        rank + 12 * shunned.iter().filter(|other| other.shrink(3.0).intersects(*card)).count()
    };
    let free =
        cards.enumerate().filter(|(_, card)| taken.iter().all(|other| !other.intersects(*card)));
    free.min_by_key(cost).map(|(_, card)| card)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cards_for_one_spot_never_overlap_or_leave_the_view() {
        let view = Rect::from_min_size(pos2(0.0, 0.0), vec2(1280.0, 640.0));
        for middle in [view.center(), view.min, view.max] {
            let (figure, mut taken) =
                (Rect::from_center_size(middle, vec2(40.0, 80.0)), Vec::new());
            while let Some(card) = place(figure, vec2(150.0, 46.0), 1.0, view, &taken, &[]) {
                assert!(
                    view.contains_rect(card)
                        && taken.iter().all(|other: &Rect| !other.intersects(card))
                );
                taken.push(card);
            }
            assert!(taken.len() >= 2, "only {} fit at {middle}", taken.len());
        }
    }
}
