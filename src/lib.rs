//! Agon: a top-down Greek-myth combat prototype, and a lab for tuning how its hits feel.
//!
//! Data goes one way: keys and scripts become [`sim::Command`]s, [`sim::Sim::step`] turns those
//! into state and [`sim::Event`]s, and the view draws them. Each module below imports only from
//! those before it: [`json`], [`tuning`], [`sim`], [`scenario`], [`lab`], [`view`], [`app`], `cli`.
//!
//! ```
//! use agon::{scenario::{Fight, Loader}, sim::{Action, Command}};
//!
//! let text = r#"{"spawns": [{"kind": "shade", "at": [1.2, 0], "ai": false}]}"#;
//! let mut fight = Fight::new(Loader::default().parse("example", text.as_bytes())?);
//! fight.step(&[Command::press(Action::Attack)]);
//! while !fight.sim.events().iter().any(|event| event.what.name() == "knockback") {
//!     fight.step(&[]);
//! }
//! assert_eq!(fight.sim.now().0, 3);
//! # Ok::<(), agon::json::Error>(())
//! ```

pub mod app;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
#[cfg(not(target_arch = "wasm32"))]
pub mod files;
pub mod json;
pub mod lab;
pub mod scenario;
pub mod sim;
pub mod tuning;
pub mod view;
