//! Lays out a frame: the fight between its bars and panels, and any menu over it.

use egui::{Context, LayerId};

use super::{App, captions};
use crate::{
    sim::{Sim, Who},
    view::{
        Camera, Moment,
        banner::Banner,
        hud,
        keys::Control,
        list::Nav,
        panel::{Intent, Page},
        theme::CREAM,
    },
};

/// In points a metre: a what-if is shown at least this close, since slides differ by centimetres.
const CLOSE_UP: f32 = 56.0;
/// A click this many metres beside a figure still picks it.
const NEAR_MISS: f32 = 0.3;

impl App {
    pub(super) fn show(&mut self, context: &Context) {
        let mut intents = self.show_surroundings(context);
        self.show_fight(context);
        if self.menus.is_empty() {
            intents.extend(self.point(context));
        } else {
            // The HUD's icons are drawn last of all, so the menu's shade does not reach them.
            for vertex in &mut self.canvas.icons.vertices {
                vertex.color = vertex.color.map(|byte| byte / 3);
            }
            if let Some(nav) = self.show_open_menu(context) {
                self.menu_key(nav);
            }
        }
        self.show_notices(context);
        intents.into_iter().for_each(|intent| self.intend(intent));
    }

    /// The page of the lab that is on the screen. There is none while a replay loads.
    fn shown_page(&self) -> Option<Page> {
        let ready = self.session()?.loading().is_none();
        (self.panels.open && ready).then_some(self.panels.page)
    }

    /// Draws the bars and panels, which leave the fight the rest of the window.
    fn show_surroundings(&mut self, context: &Context) -> Vec<Intent> {
        let in_lab = self.shown_page().is_some();
        let Some(game) = &mut self.game else { return Vec::new() };
        let (keys, timeline) = (&self.settings.keys, game.session.timeline());
        let detail = captions::detail(game, self.edits.all().len());
        let heading = hud::Heading {
            name: Banner::new(timeline.fight().scenario.title(), detail, CREAM),
            state: captions::state(game, keys),
        };
        hud::top_bar(context, timeline.sim(), keys, &heading, &mut self.canvas);
        let overlays = game.overlays.as_ref().unwrap_or(&self.settings.overlays);
        let clicked = hud::key_bar(context, keys, overlays);
        let mut intents = Vec::from_iter(clicked.map(Control::showing).map(Intent::Control));
        if in_lab {
            game.observe();
            intents.extend(self.panels.show(context, &game.bench(keys)));
        }
        if let Some(words) = captions::lesson(game) {
            hud::caption(context, &words, keys);
        }
        intents
    }

    fn show_fight(&mut self, context: &Context) {
        let Some(game) = &self.game else { return };
        let (session, page, effects) = (&game.session, self.shown_page(), self.settings.effects());
        let moment = Moment {
            sim: session.timeline().sim(),
            journal: session.timeline().journal(),
            alpha: session.alpha(),
            effects: &effects,
            overlays: game.overlays.as_ref().unwrap_or(&self.settings.overlays),
            selected: (page == Some(Page::Inspector)).then(|| game.inspected()),
            what_if: session.what_if(),
            stats: self.stats,
        };
        let (view, arena) = (context.available_rect(), moment.sim.terrain().bounds());
        let frame = |zoom| Camera::frame(view, arena, moment.player_at(), zoom);
        let closer = moment.what_if.map_or(1.0, |_| (CLOSE_UP / frame(1.0).scale).max(1.0));
        let canvas = &mut self.canvas;
        canvas.camera = frame(game.zoom * closer);
        canvas.camera.centre -= game.jolt;

        let painter = context.layer_painter(LayerId::background()).with_clip_rect(view);
        let outcome =
            captions::outcome(game, &self.settings.keys).filter(|_| self.menus.is_empty());
        hud::announcements(&painter, &moment, outcome, canvas);
        moment.draw(canvas);
        if page == Some(Page::Sandbox) {
            self.panels.sandbox.draw_cursor(moment.sim, canvas);
        }
    }

    /// Lets the mouse act on the arena: it builds in the sandbox, and otherwise picks an actor.
    fn point(&mut self, context: &Context) -> Option<Intent> {
        let building = self.shown_page() == Some(Page::Sandbox) && self.panels.sandbox.places();
        let (game, camera) = (self.game.as_mut()?, self.canvas.camera);
        let (at, pressed, moved) = context.input(|input| {
            let pointer = &input.pointer;
            (pointer.hover_pos(), pointer.primary_pressed(), pointer.delta() != egui::Vec2::ZERO)
        });
        let spot = camera.ground(at.filter(|&at| camera.view.contains(at))?);
        let sim = game.session.timeline().sim();
        if building && (pressed || moved) {
            self.panels.sandbox.point_at(spot, sim);
        }
        if building && pressed {
            return self.panels.key(Nav::Accept, &game.bench(&self.settings.keys));
        } else if pressed {
            self.panels.focused = false;
            game.session.selected = Some(actor_at(spot, sim)?.id());
            self.panels.turn_to(Page::Inspector);
        }
        None
    }
}

/// The actor whose figure is under a point. Figures stand up from their discs.
fn actor_at(spot: glam::Vec2, sim: &Sim) -> Option<Who> {
    let gap = |&who: &Who| {
        let (radius, feet) = (sim.radius(who), sim.body(who.id())?.at);
        let spine = feet.with_y(spot.y.clamp(feet.y, feet.y + 3.0 * radius));
        Some((who, spine.distance(spot) - radius)).filter(|(_, gap)| *gap < NEAR_MISS)
    };
    sim.actors().filter_map(|who| gap(&who)).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(who, _)| who)
}
