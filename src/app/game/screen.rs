//! Lays out the fight between its bars and panels.

use egui::{Context, LayerId};

use super::{Game, captions};
use crate::{
    app::Shell,
    lab::Journal,
    view::{
        Camera, Canvas, Moment, actor_at,
        banner::Banner,
        feel::Effect,
        hud::{self, Hints},
        keys::Control,
        list::Nav,
        overlay::{self, Overlays},
        panel::{Intent, Page},
        theme::CREAM,
    },
};

/// In points a metre: a what-if is shown this close if it fits, since slides differ by centimetres.
const CLOSE_UP: f32 = 56.0;
/// The room round a what-if's ground, in metres, for the figures that stand on it.
const HEADROOM: f32 = 2.2;

const ZOOM_STEP: f32 = 1.25;

impl Game {
    /// Draws the frame, and acts on the mouse.
    pub fn show(&mut self, context: &Context, canvas: &mut Canvas, shell: &mut Shell) {
        let mut intents = self.show_surroundings(context, canvas, shell);
        self.show_arena(context, canvas, shell);
        let labs = shell.menus.top().is_none() && !shell.mouse.plays;
        if labs && !self.pull(context, canvas.camera, shell) {
            intents.extend(self.point(context, canvas.camera, shell));
        }
        intents.into_iter().for_each(|intent| self.intend(intent, shell));
    }

    /// Draws the bars and panels, which leave the fight the rest of the window.
    fn show_surroundings(
        &mut self,
        context: &Context,
        canvas: &mut Canvas,
        shell: &mut Shell,
    ) -> Vec<Intent> {
        let (keys, panels) = (&shell.caps, &mut shell.panels);
        if panels.focus() == Some(Page::Sandbox) {
            panels.sandbox.follow(&self.draft);
        }
        if panels.focus() == Some(Page::Moves) {
            panels.moves.follow(&self.draft);
        }
        let preview = panels.preview();
        let detail = captions::detail(self, preview.is_some());
        let heading = hud::Heading {
            name: Banner::new(self.draft.scenario().title(), detail, CREAM),
            state: captions::state(self, panels.focus(), keys),
        };
        hud::top_bar(
            context,
            preview.unwrap_or(self.session.timeline().sim()),
            keys,
            &heading,
            canvas,
        );
        let overlays = self.overlays(&shell.settings);
        let player = self.session.timeline().sim().player();
        let usual = if panels.open { Hints::Lab(player) } else { Hints::Playing(player) };
        let hints = panels.hints(keys).map_or(usual, Hints::Panel);
        let clicked = hud::key_bar(context, keys, hints, overlays).filter(|_| !shell.mouse.plays);
        let mut intents = Vec::from_iter(clicked.map(Control::showing).map(Intent::Control));
        if panels.open {
            // Each frame of loading would sample another two seconds.
            if self.session.loading().is_none() {
                self.spotlight.follow(self.session.timeline(), !self.session.paused());
                let (actor, enemy) = (self.spotlight.actor(), self.spotlight.enemy());
                self.session.observe(actor.id(), enemy.map(|it| it.id()));
            }
            intents.extend(panels.show(context, &self.lab(keys)));
        }
        if let Some(words) = captions::lesson(self) {
            let next = if self.session.in_the_past() { "take over" } else { "next lesson" };
            hud::caption(context, &words, next, keys);
        }
        intents
    }

    fn show_arena(&mut self, context: &Context, canvas: &mut Canvas, shell: &Shell) {
        let (session, view, effects) =
            (&self.session, context.available_rect(), shell.settings.effects());
        let zoom = libm::powf(ZOOM_STEP, self.zoom.into());
        let inspecting = shell.panels.open && shell.panels.page == Page::Inspector;
        let moment = Moment {
            sim: session.timeline().sim(),
            journal: session.timeline().journal(),
            alpha: session.alpha(),
            effects: &effects,
            overlays: self.overlays.as_ref().unwrap_or(&shell.settings.overlays),
            selected: inspecting.then(|| self.spotlight.actor().id()),
            what_if: session.what_if().map(|it| &it.takes),
            stats: shell.stats,
        };
        if let Some(sim) = shell.panels.preview() {
            let (journal, overlays, sandbox) =
                (&Journal::default(), &Overlays::new(), &shell.panels.sandbox);
            canvas.camera = Camera::frame(view, sim.terrain().bounds(), sandbox.focus(), zoom);
            Moment { sim, journal, overlays, alpha: 1.0, what_if: None, ..moment }.draw(canvas);
            return sandbox.draw_marks(&self.draft, canvas);
        }
        if let Some(rehearsal) = shell.panels.rehearsal() {
            let (sim, journal) = (rehearsal.timeline().sim(), rehearsal.timeline().journal());
            canvas.camera = Camera::frame(view, sim.terrain().bounds(), glam::Vec2::ZERO, zoom);
            return Moment { sim, journal, alpha: rehearsal.alpha(), what_if: None, ..moment }
                .draw(canvas);
        }
        let arena = moment.sim.terrain().bounds();
        let frame = |zoom| Camera::frame(view, arena, moment.player_at(), zoom);
        canvas.camera = match session.what_if() {
            Some(what_if) => {
                let (whole, ground) = (frame(1.0), what_if.ground.grown(HEADROOM));
                whole.close_up(arena, ground, CLOSE_UP.max(whole.scale), zoom)
            }
            None if !effects.contains(&Effect::Framing) => frame(zoom),
            None if self.zoom == 0 => self.framing.follow(&moment, frame(1.0)),
            None => frame(zoom * self.framing.closeness()),
        };
        canvas.camera = self.pull.as_ref().map_or(canvas.camera, |it| it.camera);
        canvas.camera.centre -= self.jolt;

        let painter = context.layer_painter(LayerId::background()).with_clip_rect(view);
        let outcome = captions::outcome(self, &shell.caps);
        hud::announcements(
            &painter,
            &moment,
            outcome.filter(|_| shell.menus.top().is_none()),
            canvas,
        );
        moment.draw(canvas);
        self.grip(shell).into_iter().for_each(|it| overlay::draw_grip(it.end, canvas));
    }

    /// Lets the mouse act on the arena: it builds in the sandbox, and otherwise picks an actor.
    fn point(&mut self, context: &Context, camera: Camera, shell: &mut Shell) -> Option<Intent> {
        let (at, pressed, moved) = context.input(|input| {
            let pointer = &input.pointer;
            (pointer.hover_pos(), pointer.primary_pressed(), pointer.delta() != egui::Vec2::ZERO)
        });
        let spot = camera.ground(at.filter(|&at| camera.view.contains(at))?);
        if shell.panels.preview().is_some() {
            if pressed || moved {
                shell.panels.sandbox.point_at(spot);
            }
            let uses_tool = pressed && shell.panels.sandbox.places();
            return uses_tool.then(|| shell.panels.key(Nav::Accept, &self.lab(&shell.caps)))?;
        } else if pressed && shell.panels.rehearsal().is_none() {
            shell.panels.release_keys();
            // A click on nobody leaves the choice to the lab again.
            self.spotlight.picked = actor_at(spot, self.session.timeline().sim());
            self.spotlight.picked.inspect(|_| shell.panels.turn_to(Page::Inspector));
        }
        None
    }
}
