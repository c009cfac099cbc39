//! The mouse in a fight. It aims and attacks while the player is playing, and is otherwise the lab's.

use egui::Pos2;

use super::Presses;
use crate::{
    app::{
        App, Keyholder,
        session::{
            analog::{Aim, Analog},
            controller::Switch,
        },
    },
    sim::Who,
    view::{
        actor_at,
        keys::{Control, Device},
    },
};

/// In points: a smaller movement is a knock on the desk.
const DELIBERATE: f32 = 8.0;
/// Once it has been still for this many seconds, an attack key takes the aim back.
const IDLE: f32 = 0.5;

/// What is known of the mouse.
#[derive(Default)]
pub struct Mouse {
    /// Whether its buttons are the fight's just now.
    pub plays: bool,
    /// Whether it has attacked since the keys or a pad last had the aim.
    pub(super) has_attacked: bool,
    /// Whether its last press was one of a run that began in the fight.
    pub mashed: bool,
    presses: Presses,
    at: Option<Pos2>,
    /// Where it was when it last moved in earnest, and when that was.
    moved: Option<(Pos2, f32)>,
}

impl Mouse {
    pub(super) fn is_idle(&self, now: f32) -> bool {
        self.moved.is_none_or(|(_, then)| now - then >= IDLE)
    }
}

impl App {
    /// With the lab open, only one who was already fighting by mouse goes on doing so.
    pub(super) fn mouse_may_play(&self) -> bool {
        let (mouse, view) = (&self.shell.mouse, self.canvas.camera.view);
        self.keyholder() == Keyholder::Fight
            && self.session().is_some_and(|it| it.is_live())
            && (mouse.has_attacked || !self.shell.panels.open)
            && (mouse.at.is_some_and(|at| view.contains(at))
                || (mouse.has_attacked && !self.shell.panels.open))
    }

    pub(super) fn move_mouse(&mut self, pixels: Pos2) {
        let at = pixels / self.canvas.context.pixels_per_point();
        let mouse = &mut self.shell.mouse;
        mouse.at = Some(at);
        if mouse.moved.get_or_insert((at, f32::MIN)).0.distance(at) >= DELIBERATE {
            mouse.moved = Some((at, self.age));
            if self.mouse_may_play() {
                self.turn_to(Device::Mouse);
            }
        }
    }

    pub(super) fn click(&mut self, control: Control, down: bool) {
        let mouse = &mut self.shell.mouse;
        if down {
            mouse.mashed = mouse.presses.note(self.age) && mouse.has_attacked;
        }
        if !down {
            self.release(Switch::Mouse(control));
        } else if self.mouse_may_play() {
            self.turn_to(Device::Mouse);
            self.shell.mouse.has_attacked = true;
            self.route(Switch::Mouse(control), None, Some(control), false);
        }
    }

    /// Figures stand up from their discs, so a pointer on one means its feet.
    pub(super) fn mouse_analog(&self) -> Analog {
        let Some((at, game)) = self.shell.mouse.at.zip(self.game.as_ref()) else {
            return Analog::default();
        };
        let (spot, sim) =
            (self.canvas.camera.ground(at) + game.jolt, game.session.timeline().sim());
        let enemy = actor_at(spot, sim).filter(|&who| who != Who::Player);
        let feet = enemy.and_then(|who| sim.body(who.id())).map(|body| body.at);
        Analog { aim: Aim::At(feet.unwrap_or(spot)), ..Analog::default() }
    }
}
