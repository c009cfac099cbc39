//! The buttons of a standard gamepad.

use serde::{Deserialize, Serialize};

use super::{Bindable, Control};

/// A button, in the order of the web's standard gamepad. It is shown by its name on an Xbox pad.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Button {
    #[strum(to_string = "A")]
    South,
    #[strum(to_string = "B")]
    East,
    #[strum(to_string = "X")]
    West,
    #[strum(to_string = "Y")]
    North,
    #[strum(to_string = "LB")]
    LeftBumper,
    #[strum(to_string = "RB")]
    RightBumper,
    #[strum(to_string = "LT")]
    LeftTrigger,
    #[strum(to_string = "RT")]
    RightTrigger,
    #[strum(to_string = "Back")]
    Select,
    /// It cannot be bound: like Esc, it always leads to the menu, or out of one.
    Start,
    #[strum(to_string = "L3")]
    LeftStick,
    #[strum(to_string = "R3")]
    RightStick,
    #[strum(to_string = "▲")]
    Up,
    #[strum(to_string = "▼")]
    Down,
    #[strum(to_string = "◀")]
    Left,
    #[strum(to_string = "▶")]
    Right,
}

impl Bindable for Button {
    const SPARE: bool = true;

    fn defaults(control: Control) -> &'static [Self] {
        control.default_buttons()
    }
}
