//! What each key and button is for. Every control has up to two of each, and none needs Ctrl or Alt.

mod bindings;
mod button;
mod caps;
mod key;

use macroquad::input::KeyCode;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

pub use bindings::{Bindable, Bindings};
pub use button::Button;
pub use caps::{Caps, Device};
pub use key::Key;

use super::overlay::Overlay;
use crate::tuning::Item;

macro_rules! controls {
    ($($group:literal { $($name:ident $label:literal [$($key:ident),*] $([$($button:ident),*])?;)* })*) => {
        /// Something that a key or a pad's button does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, VariantArray)]
        #[serde(rename_all = "snake_case")]
        pub enum Control {
            $($(#[doc = $label] $name,)*)*
        }

        impl Control {
            /// The controls, under the headings that the help gives them.
            pub const GROUPS: &[(&str, &[Self])] = &[$(($group, &[$(Self::$name),*])),*];

            /// What the help and the settings call it.
            pub fn label(self) -> &'static str {
                match self { $($(Self::$name => $label,)*)* }
            }

            fn default_keys(self) -> &'static [Key] {
                match self { $($(Self::$name => &[$(Key(KeyCode::$key)),*],)*)* }
            }

            fn default_buttons(self) -> &'static [Button] {
                match self { $($(Self::$name => &[$($(Button::$button),*)?],)*)* }
            }
        }
    };
}

controls! {
    "Fight" {
        WalkUp "Walk up" [W, Up];
        WalkLeft "Walk left" [A, Left];
        WalkDown "Walk down" [S, Down];
        WalkRight "Walk right" [D, Right];
        Attack "Light attack" [J, X] [West, RightBumper];
        Heavy "Heavy attack" [K, C] [North, RightTrigger];
        Dash "Dash" [Space, Z] [South, LeftBumper];
        KeepAim "Hold to keep the aim" [L, LeftShift] [LeftTrigger];
        Weapon1 "First weapon" [Key1, Kp1];
        Weapon2 "Second weapon" [Key2, Kp2];
        Weapon3 "Third weapon" [Key3, Kp3];
        Weapon4 "Fourth weapon" [Key4, Kp4];
        NextWeapon "Next weapon" [Q] [East];
        Bomb "Freeze bomb" [E] [Left];
        Trap "Freeze trap" [F] [Down];
        Gorgon "Gorgon's head" [G] [Right];
        Restart "Restart, or retry the wave" [R];
        Help "Help" [H];
    }
    "Time" {
        Pause "Pause" [P];
        StepBack "One tick back" [Comma];
        StepForward "One tick on" [Period];
        JumpBack "Ten ticks back" [N, PageUp];
        JumpForward "Ten ticks on" [M, PageDown];
        PreviousHit "Previous hit" [LeftBracket, Home];
        NextHit "Next hit" [RightBracket, End];
        Slow "Slow motion" [B];
        TakeOver "Take over; next lesson" [Enter, KpEnter] [RightStick];
        EarlierAttempt "Earlier attempt" [Semicolon];
        SaveState "Save the state" [Key7];
        LoadState "Load the state" [Key8];
    }
    "Lab" {
        Commands "Search the commands" [Slash] [Select];
        Lab "Show the lab" [Tab];
        Inspect "Inspect the next actor" [I];
        Tune "Tuning" [T];
        Moves "Moves" [Backslash];
        Sandbox "Sandbox" [U];
        Undo "Undo; also Ctrl+Z" [Backspace];
        Redo "Redo; also Ctrl+Y" [Insert];
        SaveReplay "Save a replay" [Y];
        CopyLink "Copy the link" [Key5];
        CopyReplayLink "Copy a link to this tick" [Key6];
        Flip "Flip a lesson's rule" [V] [LeftStick];
        ZoomOut "Zoom out" [Minus, KpSubtract];
        ZoomIn "Zoom in" [Equal, KpAdd];
    }
    "Overlays" {
        AllOverlays "All overlays" [O] [Up];
        OverlayMenu "Choose overlays" [GraveAccent];
        ShowKnockback "Knockback and slams" [F1];
        ShowStagger "Stagger and poise" [F2];
        ShowFreeze "Freeze" [F3];
        ShowBodies "Hitboxes, bodies, shields" [F4];
        ShowVelocity "Velocities" [Apostrophe, F5];
        ShowLog "Event log" [F6];
        ShowRanges "Ranges" [F7];
        ShowTimers "Windups and cooldowns" [F8];
        ShowAi "AI tasks, turns, refusals" [F9];
        ShowPaths "Projectile paths" [F10];
        ShowPlayer "Hold and immunity" [Key9];
        ShowStats "Times and counts" [Key0];
    }
}

impl Control {
    /// The controls that pick the first weapons.
    pub const WEAPONS: [Self; 4] = [Self::Weapon1, Self::Weapon2, Self::Weapon3, Self::Weapon4];

    /// The control that uses an item.
    pub fn using(item: Item) -> Self {
        match item {
            Item::Bomb => Self::Bomb,
            Item::Trap => Self::Trap,
            Item::Gorgon => Self::Gorgon,
        }
    }

    /// The control that toggles an overlay.
    pub fn showing(overlay: Overlay) -> Self {
        match overlay {
            Overlay::Knockback => Self::ShowKnockback,
            Overlay::Stagger => Self::ShowStagger,
            Overlay::Freeze => Self::ShowFreeze,
            Overlay::Bodies => Self::ShowBodies,
            Overlay::Velocity => Self::ShowVelocity,
            Overlay::Log => Self::ShowLog,
            Overlay::Ranges => Self::ShowRanges,
            Overlay::Timers => Self::ShowTimers,
            Overlay::Ai => Self::ShowAi,
            Overlay::Paths => Self::ShowPaths,
            Overlay::Player => Self::ShowPlayer,
            Overlay::Stats => Self::ShowStats,
        }
    }

    /// Whether it goes on while its key is held.
    pub fn repeats(self) -> bool {
        use Control::*;
        matches!(
            self,
            StepBack | StepForward | JumpBack | JumpForward | PreviousHit | NextHit | Undo | Redo
        )
    }
}
