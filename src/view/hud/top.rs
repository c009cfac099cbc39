//! The bar along the top: health, dash, weapons, items, and the fight's name.

use egui::{
    Align2, Color32, Context, Painter, Pos2, Rect, Stroke, StrokeKind, TopBottomPanel, Vec2, pos2,
    vec2,
};
use strum::VariantArray;

use super::meter;
use crate::{
    sim::Sim,
    tuning::Item,
    view::{
        Canvas,
        banner::Banner,
        keys::{Caps, Control, Device},
        theme::{self, BLOOD, CLAY, CREAM, FADED, GLAZE, GOLD, PALE_CLAY, RED, faded},
        things::{item_prop, weapon_prop},
    },
};

const SLOT: f32 = 36.0;
/// From one slot to the next, with room for a key between them.
const PITCH: f32 = SLOT + 28.0;
const MOST_WEAPONS: usize = 8;
/// At this share of full health or less, the bar turns bright.
const LOW_HEALTH: f32 = 0.3;

/// The words in the top bar.
pub struct Heading {
    /// The fight's name, and the line under it.
    pub name: Banner,
    /// Why time is not simply running, and what to do about it.
    pub state: Option<Banner>,
}

/// Draws the bar.
pub fn top_bar(context: &Context, sim: &Sim, keys: &Caps, heading: &Heading, canvas: &mut Canvas) {
    let frame = egui::Frame::NONE.fill(GLAZE);
    let panel = TopBottomPanel::top("hud").exact_height(44.0).frame(frame);
    panel.show_separator_line(false).show(context, |ui| {
        let (painter, bar) = (ui.painter(), ui.max_rect());
        let (width, pitch) =
            if theme::is_cramped(context) { (100.0, SLOT + 15.0) } else { (210.0, PITCH) };
        let health = Rect::from_min_size(bar.min + vec2(12.0, 8.0), vec2(width, 20.0));
        vitals(painter, health, sim);

        let mut slots =
            Slots { painter, pitch, at: pos2(health.max.x + pitch - 14.0, bar.center().y) };
        slots.weapons(sim, keys, canvas);
        slots.at.x += 16.0;
        slots.items(sim, keys, canvas);

        let room = painter.with_clip_rect(bar.with_min_x(slots.at.x - SLOT));
        // Where there is room for only one, the state matters more than the name.
        if let Some(state) = heading.state.as_ref().filter(|_| theme::is_cramped(context)) {
            words(&room, pos2(bar.max.x - 12.0, bar.min.y), state);
            return;
        }
        let name = words(&room, pos2(bar.max.x - 12.0, bar.min.y), &heading.name);
        if let Some(state) = &heading.state {
            words(&room, pos2(name.min.x.min(bar.max.x - 200.0) - 30.0, bar.min.y), state);
        }
    });
}

/// The health bar, and the dash's under it.
fn vitals(painter: &Painter, rect: Rect, sim: &Sim) {
    let (player, tuning) = (sim.player(), &sim.rules().player);
    let share = player.vitals.share_of(tuning.health);
    meter(painter, rect, share, if share > LOW_HEALTH { RED } else { BLOOD });
    painter.rect_stroke(rect, 2.0, Stroke::new(1.0, PALE_CLAY), StrokeKind::Outside);
    let label =
        if player.immortal { "invulnerable".to_owned() } else { player.vitals.health.to_string() };
    painter.text(rect.center(), Align2::CENTER_CENTER, label, theme::heading(13.0), CREAM);

    let waiting = player.dash_ready.since(sim.now()).share_of(tuning.dash.cycle());
    let dash = Rect::from_min_size(rect.left_bottom() + vec2(0.0, 4.0), vec2(rect.width(), 4.0));
    meter(painter, dash, 1.0 - waiting, if waiting > 0.0 { FADED } else { CREAM });
}

/// Lays slots out from left to right.
struct Slots<'a> {
    painter: &'a Painter,
    pitch: f32,
    /// The middle of the next one.
    at: Pos2,
}

impl Slots<'_> {
    fn add(&mut self, cap: &str, badge: &str, fill: Color32) -> Rect {
        let rect = Rect::from_center_size(self.at, Vec2::splat(SLOT));
        let (beside, font) = (rect.translate(vec2(-4.0, 0.0)), theme::strong(12.0));
        self.painter.rect_filled(rect, 3.0, fill);
        self.painter.text(beside.left_top(), Align2::RIGHT_TOP, cap, font.clone(), CREAM);
        self.painter.text(beside.left_bottom(), Align2::RIGHT_BOTTOM, badge, font, GOLD);
        self.at.x += self.pitch;
        rect
    }

    fn weapons(&mut self, sim: &Sim, keys: &Caps, canvas: &mut Canvas) {
        let player = sim.player();
        for (index, carried) in player.arsenal.iter().enumerate().take(MOST_WEAPONS) {
            let in_hand = carried.weapon == player.weapon;
            let control = Control::WEAPONS.get(index).filter(|_| keys.device != Device::Pad);
            let cap = control.map_or(String::new(), |&it| keys.cap(it));
            let badge = if carried.upgraded { "★" } else { "" };
            let rect = self.add(&cap, badge, if in_hand { PALE_CLAY } else { faded(CLAY, 0.75) });
            if in_hand {
                let cooling = rect.height() * player.cooldown.share_left(sim.now());
                let shade = rect.with_min_y(rect.max.y - cooling);
                self.painter.rect_filled(shade, 3.0, faded(GLAZE, 0.4));
                self.painter.rect_stroke(rect, 3.0, Stroke::new(2.0, CREAM), StrokeKind::Outside);
            }
            let prop = weapon_prop(sim.rules(), carried.weapon);
            canvas.icon(prop, rect.center(), SLOT - 2.0, if in_hand { 1.0 } else { 0.9 });
        }
    }

    fn items(&mut self, sim: &Sim, keys: &Caps, canvas: &mut Canvas) {
        for &item in Item::VARIANTS {
            let count = sim.player().items[item];
            let (fill, opacity) = if count > 0 { (0.8, 1.0) } else { (0.2, 0.3) };
            let cap = keys.cap(Control::using(item));
            let rect = self.add(&cap, &count.to_string(), faded(CLAY, fill));
            canvas.icon(item_prop(item), rect.center(), SLOT - 9.0, opacity);
        }
    }
}

/// Two lines that end at a corner of the bar's top edge. Says what they cover.
fn words(painter: &Painter, corner: Pos2, words: &Banner) -> Rect {
    let line = |down: f32, text: &str, font, colour| {
        painter.text(corner + Vec2::Y * down, Align2::RIGHT_CENTER, text, font, colour)
    };
    let first = line(15.0, &words.headline, theme::heading(15.0), words.colour);
    first.union(line(33.0, &words.text, theme::body(11.5), FADED))
}
