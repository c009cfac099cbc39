//! The table that the build script generates: a rig for each figure and a still for each prop.

// A right angle in a drawing arrives here as 1.5707964.
#![allow(clippy::approx_constant)]

use glam::Vec2;

use super::rig::{Gait, Key, Part, Rig, Role, Sprite, Still};

include!(concat!(env!("OUT_DIR"), "/atlas.rs"));
