//! The pads that are plugged in, through gilrs.

use gilrs::{
    Axis, Gilrs,
    ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks},
};
use glam::Vec2;
use strum::VariantArray;

use crate::{
    app::{PadState, host::PadId},
    view::{feel::Rumble, keys::Button},
};

pub struct Gamepads {
    gilrs: Gilrs,
    /// The last rumble, which stops if it is dropped.
    rumbling: Option<Effect>,
}

fn in_gilrs(button: Button) -> gilrs::Button {
    use gilrs::Button::*;
    match button {
        Button::South => South,
        Button::East => East,
        Button::West => West,
        Button::North => North,
        Button::LeftBumper => LeftTrigger,
        Button::RightBumper => RightTrigger,
        Button::LeftTrigger => LeftTrigger2,
        Button::RightTrigger => RightTrigger2,
        Button::Select => Select,
        Button::Start => Start,
        Button::LeftStick => LeftThumb,
        Button::RightStick => RightThumb,
        Button::Up => DPadUp,
        Button::Down => DPadDown,
        Button::Left => DPadLeft,
        Button::Right => DPadRight,
    }
}

impl Gamepads {
    pub fn open() -> Option<Self> {
        Some(Self { gilrs: Gilrs::new().ok()?, rumbling: None })
    }

    pub fn read(&mut self) -> Vec<(PadId, PadState)> {
        // A button that has gone down and up again since the last frame counts as down for this one.
        let events = Vec::from_iter(std::iter::from_fn(|| self.gilrs.next_event()));
        let state = |(id, pad): (gilrs::GamepadId, gilrs::Gamepad)| {
            let tapped = |button| {
                let mut own = events.iter().filter(|it| it.id == id);
                own.any(|it| matches!(it.event, gilrs::EventType::ButtonPressed(which, _) if which == button))
            };
            let is_down = |it: &Button| pad.is_pressed(in_gilrs(*it)) || tapped(in_gilrs(*it));
            let stick = |x, y| Vec2::new(pad.value(x), pad.value(y));
            let state = PadState {
                left: stick(Axis::LeftStickX, Axis::LeftStickY),
                right: stick(Axis::RightStickX, Axis::RightStickY),
                ..PadState::holding(Button::VARIANTS.iter().copied().filter(is_down))
            };
            (PadId(id.into()), state)
        };
        self.gilrs.gamepads().map(state).collect()
    }

    pub fn rumble(&mut self, pad: PadId, Rumble { strength, seconds }: Rumble) {
        let ids = self
            .gilrs
            .gamepads()
            .filter(|(id, it)| PadId((*id).into()) == pad && it.is_ff_supported());
        let ids = Vec::from_iter(ids.map(|(id, _)| id));
        let play_for = Ticks::from_ms((seconds * 1000.0) as u32);
        let pulse = BaseEffect {
            kind: BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 },
            scheduling: Replay { play_for, ..Default::default() },
            ..Default::default()
        };
        let effect = EffectBuilder::new()
            .add_effect(pulse)
            .repeat(Repeat::For(play_for))
            .gamepads(&ids)
            .finish(&mut self.gilrs);
        self.rumbling = effect.ok().filter(|it| it.play().is_ok());
    }
}
