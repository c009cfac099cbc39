//! Draws a fight from its state and its journal. Nothing here can change one, and only [`gpu`]
//! needs a window.

mod actors;
mod arena;
pub mod art;
pub mod banner;
mod blades;
mod camera;
mod canvas;
mod curves;
mod effects;
pub mod feel;
mod framing;
mod ghost;
pub mod gpu;
pub mod hud;
pub mod keys;
pub mod list;
pub mod menu;
pub mod overlay;
pub mod panel;
mod shown;
pub mod synth;
pub mod theme;
mod things;
mod warnings;

use glam::Vec2;

pub use camera::Camera;
pub use canvas::Canvas;
use feel::Effects;
pub use framing::Framing;
use overlay::{Overlays, Stats};
pub use shown::actor_at;

use crate::{
    lab::{Comparison, Journal},
    sim::{ActorId, Body, Event, Sim, Tick},
    tuning::Ticks,
};

/// One instant of a fight, and how to show it.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    /// The state after the current tick.
    pub sim: &'a Sim,
    /// What led up to it.
    pub journal: &'a Journal,
    /// How far through the current tick, from 0 to 1.
    pub alpha: f32,
    /// The effects that are on.
    pub effects: &'a Effects,
    /// The overlays that are on.
    pub overlays: &'a Overlays,
    /// The actor being inspected.
    pub selected: Option<ActorId>,
    /// The same inputs under another tuning.
    pub what_if: Option<&'a Comparison>,
    /// What the last frames cost.
    pub stats: Stats,
}

impl Moment<'_> {
    fn now(&self) -> Tick {
        self.sim.now()
    }

    /// The fight's own time, which stands still in a pause and runs backward in a rewind.
    fn seconds(&self) -> f32 {
        // Wrapped, so that hours in there is still precision enough to animate with.
        ((self.now().0 % 36_000) as f32 + self.alpha) * Ticks(1).seconds()
    }

    /// How many ticks ago something happened, with the part of this one that has been drawn.
    fn age(&self, tick: Tick) -> f32 {
        (self.now().since(tick).0 as f32 + self.alpha - 1.0).max(0.0)
    }

    /// Where a body is drawn.
    fn place(&self, body: &Body) -> Vec2 {
        body.between(self.alpha)
    }

    /// Where the player is drawn.
    pub fn player_at(&self) -> Vec2 {
        self.place(&self.sim.player().body)
    }

    /// Their figure turns only once the aim is clearly to the left.
    fn player_faces_left(&self) -> bool {
        self.sim.player().aim.x < -0.1
    }

    /// The events of the last `ticks`, newest first, each with its age.
    fn recent(&self, ticks: Ticks) -> impl Iterator<Item = (&Event, f32)> + Clone {
        let events = self.journal.recent(self.now(), ticks).rev();
        events.map(|event| (event, self.age(event.tick)))
    }

    /// Draws the fight, back to front.
    pub fn draw(&self, canvas: &mut Canvas) {
        let shown = shown::InView::of(self, &canvas.camera);
        arena::draw(self, canvas);
        things::draw_lying(self, canvas);
        warnings::draw(self, &shown, canvas);
        ghost::draw(self, canvas);
        actors::draw(self, &shown, canvas);
        things::draw_flying(self, canvas);
        effects::draw(self, canvas);

        overlay::draw(self, &shown, canvas);
    }
}
