//! What is shown round a fight: health, weapons, keys, boss bars and banners.

use egui::{
    Align2, Color32, Context, Painter, Pos2, Rect, RichText, Sense, Stroke, StrokeKind,
    TopBottomPanel, Ui, pos2, vec2,
};
use strum::VariantArray;

use super::{
    Canvas, Moment,
    keys::{Bindings, Control},
    overlay::{Overlay, Overlays, legend},
    theme::{self, BLOOD, CLAY, CREAM, FADED, GLAZE, GOLD, PALE_CLAY, RED, UMBER, faded},
    things::{item_prop, weapon_prop},
};
use crate::{
    sim::{Enemy, Sim, Vitals, What},
    tuning::{Item, Ticks},
};

/// The controls that pick the first four weapons.
pub const WEAPON_KEYS: [Control; 4] =
    [Control::Weapon1, Control::Weapon2, Control::Weapon3, Control::Weapon4];
const ITEM_KEYS: [Control; 3] = [Control::Bomb, Control::Trap, Control::Gorgon];
const SLOT: f32 = 36.0;
/// How long a wave's banner stays up, in ticks.
const BANNER: u32 = 300;

/// A key, drawn as one.
pub fn keycap(ui: &mut Ui, cap: &str) {
    let text = ui.painter().layout_no_wrap(cap.to_owned(), theme::strong(10.5), CREAM);
    let (rect, _) =
        ui.allocate_exact_size(vec2((text.size().x + 6.0).max(15.0), 15.0), Sense::hover());
    ui.painter().rect(rect, 3.0, UMBER, Stroke::new(1.0, faded(FADED, 0.5)), StrokeKind::Inside);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, CREAM);
}

/// A key and what it does.
pub fn hint(ui: &mut Ui, cap: &str, meaning: &str) {
    keycap(ui, cap);
    ui.label(RichText::new(meaning).font(theme::body(11.5)).color(FADED));
    ui.add_space(5.0);
}

fn meter(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect_filled(rect, 2.0, UMBER);
    painter.rect_filled(
        rect.with_max_x(rect.min.x + rect.width() * share.clamp(0.0, 1.0)),
        2.0,
        colour,
    );
}

/// The words in the top bar.
pub struct Heading<'a> {
    /// The fight's name.
    pub title: &'a str,
    /// The line under it.
    pub detail: String,
    /// Why time is not simply running, and what to do about it.
    pub state: Option<(String, String, Color32)>,
}

/// The bar along the top: health, dash, weapons, items, and the fight's name.
pub fn top_bar(
    context: &Context,
    sim: &Sim,
    keys: &Bindings,
    heading: &Heading,
    canvas: &mut Canvas,
) {
    let frame = egui::Frame::NONE.fill(GLAZE);
    TopBottomPanel::top("hud").exact_height(44.0).frame(frame).show_separator_line(false).show(
        context,
        |ui| {
            let (painter, bar) = (ui.painter(), ui.max_rect());
            let (now, player, rules) = (sim.now(), sim.player(), sim.rules());
            let health = Rect::from_min_size(bar.min + vec2(12.0, 8.0), vec2(210.0, 20.0));
            let share = player.vitals.health as f32 / rules.player.health.get() as f32;
            meter(painter, health, share, if share > 0.3 { RED } else { BLOOD });
            painter.rect_stroke(health, 2.0, Stroke::new(1.0, PALE_CLAY), StrokeKind::Outside);
            let label = if player.immortal {
                "invulnerable".to_owned()
            } else {
                player.vitals.health.to_string()
            };
            painter.text(
                health.center(),
                Align2::CENTER_CENTER,
                label,
                theme::heading(13.0),
                CREAM,
            );
            let dash = &rules.player.dash;
            let waiting = player.dash_ready.since(now).0 as f32
                / (dash.seconds.ticks().0 + dash.cooldown.ticks().0) as f32;
            let dash_bar = Rect::from_min_size(
                health.left_bottom() + vec2(0.0, 4.0),
                vec2(health.width(), 4.0),
            );
            meter(painter, dash_bar, 1.0 - waiting, if waiting > 0.0 { FADED } else { CREAM });

            let mut at = pos2(health.max.x + 50.0, bar.center().y);
            let cooling =
                player.cooldown.left(now).0 as f32 / player.cooldown.length().0.max(1) as f32;
            for (index, carried) in player.arsenal.iter().enumerate().take(8) {
                let in_hand = carried.weapon == player.weapon;
                let cap =
                    WEAPON_KEYS.get(index).map_or(String::new(), |&control| keys.cap(control));
                let rect = slot(
                    painter,
                    at,
                    &cap,
                    if carried.upgraded { "★" } else { "" },
                    if in_hand { PALE_CLAY } else { faded(CLAY, 0.75) },
                );
                if in_hand {
                    painter.rect_filled(
                        rect.with_min_y(rect.max.y - rect.height() * cooling),
                        3.0,
                        faded(GLAZE, 0.4),
                    );
                    painter.rect_stroke(rect, 3.0, Stroke::new(2.0, CREAM), StrokeKind::Outside);
                }
                canvas.icon(
                    weapon_prop(rules, carried.weapon),
                    at,
                    SLOT - 2.0,
                    if in_hand { 1.0 } else { 0.9 },
                );
                at.x += SLOT + 28.0;
            }
            at.x += 16.0;
            for (&item, control) in Item::VARIANTS.iter().zip(ITEM_KEYS) {
                let count = player.count(item);
                slot(
                    painter,
                    at,
                    &keys.cap(control),
                    &count.to_string(),
                    faded(CLAY, if count > 0 { 0.8 } else { 0.2 }),
                );
                canvas.icon(item_prop(item), at, SLOT - 9.0, if count > 0 { 1.0 } else { 0.3 });
                at.x += SLOT + 28.0;
            }
            let room = ui.painter().with_clip_rect(bar.with_min_x(at.x - SLOT));
            let pair = |x: f32, (first, second): (&str, &str), colour| {
                let first = room.text(
                    pos2(x, bar.min.y + 15.0),
                    Align2::RIGHT_CENTER,
                    first,
                    theme::heading(15.0),
                    colour,
                );
                first.union(room.text(
                    pos2(x, bar.min.y + 33.0),
                    Align2::RIGHT_CENTER,
                    second,
                    theme::body(11.5),
                    FADED,
                ))
            };
            let named = pair(bar.max.x - 12.0, (heading.title, &heading.detail), CREAM);
            if let Some((state, advice, colour)) = &heading.state {
                pair(named.min.x.min(bar.max.x - 200.0) - 30.0, (state, advice), *colour);
            }
        },
    );
}

fn slot(painter: &Painter, at: Pos2, cap: &str, badge: &str, fill: Color32) -> Rect {
    let rect = Rect::from_center_size(at, vec2(SLOT, SLOT));
    painter.rect_filled(rect, 3.0, fill);
    painter.text(
        rect.left_top() + vec2(-4.0, 0.0),
        Align2::RIGHT_TOP,
        cap,
        theme::strong(12.0),
        CREAM,
    );
    painter.text(
        rect.left_bottom() + vec2(-4.0, 0.0),
        Align2::RIGHT_BOTTOM,
        badge,
        theme::strong(12.0),
        GOLD,
    );
    rect
}

/// The bar along the bottom: the keys, and the overlays' legend. Says which overlay was clicked.
pub fn key_bar(context: &Context, keys: &Bindings, overlays: &Overlays) -> Option<Overlay> {
    let frame = egui::Frame::NONE.fill(GLAZE).inner_margin(egui::Margin::symmetric(10, 2));
    let bar = TopBottomPanel::bottom("keys").frame(frame).show_separator_line(false);
    let shown = bar.show(context, |ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 0.0);
        ui.horizontal_wrapped(|ui| {
            use Control::*;
            hint(
                ui,
                &[WalkUp, WalkLeft, WalkDown, WalkRight].map(|it| keys.cap(it)).concat(),
                "walk",
            );
            let hints = [
                (Attack, "light"),
                (Heavy, "heavy"),
                (Dash, "dash"),
                (KeepAim, "keep aim"),
                (NextWeapon, "next weapon"),
                (Restart, "restart"),
                (Pause, "pause"),
                (StepBack, "tick back"),
                (StepForward, "tick on"),
                (PreviousHit, "last hit"),
                (Lab, "lab"),
                (Tune, "tune"),
                (Sandbox, "sandbox"),
                (SaveReplay, "save replay"),
                (Help, "all keys"),
            ];
            hints.into_iter().for_each(|(control, meaning)| hint(ui, &keys.cap(control), meaning));
            hint(ui, "Esc", "menu");
        });
        ui.horizontal_wrapped(|ui| legend::draw(ui, overlays, keys)).inner
    });
    shown.inner
}

/// A headline over a line of text, on a black ribbon whose top is at `top`. Says what it covers.
pub fn banner(
    painter: &Painter,
    top: Pos2,
    (headline, text): (&str, &str),
    colour: Color32,
    opacity: f32,
) -> Rect {
    let width = (painter.clip_rect().width() - 80.0).min(720.0);
    let lines = [
        (headline, theme::heading(22.0), colour),
        (text, theme::body(14.0), if headline.is_empty() { colour } else { CREAM }),
    ];
    let galleys: Vec<_> = (lines.into_iter().filter(|(text, ..)| !text.is_empty()))
        .map(|(text, font, colour)| {
            let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, colour, width);
            job.halign = egui::Align::Center;
            painter.layout_job(job)
        })
        .collect();
    let size = galleys
        .iter()
        .fold(vec2(0.0, 0.0), |size, it| vec2(size.x.max(it.size().x), size.y + it.size().y));
    let rect = Rect::from_min_size(top - vec2(size.x / 2.0 + 18.0, 0.0), size + vec2(36.0, 14.0));
    let mut painter = painter.clone();
    painter.set_opacity(opacity.clamp(0.0, 1.0));
    painter.rect(rect, 2.0, faded(GLAZE, 0.92), Stroke::new(1.0, PALE_CLAY), StrokeKind::Inside);
    galleys.into_iter().fold(top.y + 7.0, |y, galley| {
        let next = y + galley.size().y;
        painter.galley(pos2(top.x, y), galley, colour);
        next
    });
    rect
}

/// Boss bars, then the outcome's banner or the wave's, from the top of the view down.
pub fn announcements(
    painter: &Painter,
    moment: &Moment,
    verdict: Option<(&str, String, Color32)>,
    canvas: &mut Canvas,
) {
    let (view, sim) = (painter.clip_rect(), moment.sim);
    let mut y = view.min.y + 4.0;
    let mut enemies = sim.world().query::<(&Enemy, &Vitals)>();
    let kinds =
        enemies.iter().map(|(enemy, vitals)| (enemy.id, sim.rules().kind(enemy.kind), vitals));
    let mut bosses: Vec<_> = kinds.filter(|(_, kind, _)| kind.stats.boss).take(3).collect();
    bosses.sort_unstable_by_key(|(id, ..)| *id);
    let room =
        view.width().min(1000.0) * if bosses.len() > 1 { 0.84 } else { 0.5 } / bosses.len() as f32;
    for (place, (_, kind, vitals)) in (0_u8..).zip(&bosses) {
        let x = view.center().x + room * (f32::from(place) - (bosses.len() - 1) as f32 / 2.0);
        let bar = Rect::from_center_size(pos2(x, view.min.y + 14.0), vec2(room - 16.0, 18.0));
        canvas.covered.push(bar.expand(4.0));
        painter.rect(bar.expand(2.0), 2.0, GLAZE, Stroke::new(1.0, CREAM), StrokeKind::Outside);
        meter(painter, bar, vitals.health as f32 / kind.stats.health.get() as f32, RED);
        painter.text(
            bar.center(),
            Align2::CENTER_CENTER,
            kind.name.title().to_uppercase(),
            theme::heading(13.0),
            CREAM,
        );
        y = bar.max.y + 8.0;
    }
    let marks = moment.journal.marks().iter().rev().skip_while(|(tick, _)| *tick > sim.now());
    let recent = marks.take_while(|(tick, _)| sim.now().since(*tick) <= Ticks(BANNER));
    let start = recent
        .flat_map(|&(tick, _)| moment.journal.events(tick..=tick))
        .find(|it| matches!(it.what, What::WaveStart { .. }));
    let top = pos2(view.center().x, y);
    if let Some((headline, text, colour)) = verdict {
        canvas.covered.push(banner(painter, top, (headline, &text), colour, 1.0));
    } else if let Some((start, wave)) = start.zip(sim.waves().current()) {
        let title = wave
            .title
            .as_ref()
            .map_or(format!("Wave {}", sim.waves().started), |title| title.to_string());
        let (age, hint) = (moment.age(start.tick), wave.hint.as_deref().unwrap_or_default());
        let opacity = (age / 10.0).min((BANNER as f32 - age) / 30.0);
        canvas.covered.push(banner(painter, top, (&title, hint), GOLD, opacity));
    }
}

/// A lesson's words, in a strip of their own under the fight.
pub fn caption(
    context: &Context,
    (headline, colour): (&str, Color32),
    text: &str,
    hints: &[(String, &str)],
) {
    let frame = egui::Frame::NONE.fill(UMBER).inner_margin(egui::Margin::symmetric(16, 8));
    TopBottomPanel::bottom("caption")
        .min_height(86.0)
        .frame(frame)
        .show_separator_line(false)
        .show(context, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(headline).font(theme::heading(18.0)).color(colour));
                ui.add_space(14.0);
                hints.iter().for_each(|(cap, meaning)| hint(ui, cap, meaning));
            });
            ui.label(RichText::new(text).font(theme::body(15.0)));
        });
}
