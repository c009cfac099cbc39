//! Black-figure art, as textured quads. Nothing here needs a window.
//!
//! The build script turns `assets/art` into [`ATLAS_PNG`] and a table of jointed figures;
//! [`Sprites`] poses them and writes vertices. Screen coordinates are points, with y down.

mod atlas;
mod figure;
mod finish;
mod pose;
mod prop;
mod rig;
mod skeleton;
mod sprites;
#[cfg(test)]
mod tests;

pub use figure::{Figure, Stance};
pub use finish::Finish;
pub use pose::Pose;
pub use prop::Prop;
pub use sprites::{Held, Sprites};

/// The texture that every sprite samples, with premultiplied alpha.
pub const ATLAS_PNG: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/atlas.png"));

/// TrueType fonts, cut down to Latin-1.
pub mod fonts {
    /// Noto Sans Regular, which also has more Latin, Greek and Cyrillic.
    pub const BODY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/body.ttf"));
    /// Noto Sans Bold.
    pub const STRONG: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/strong.ttf"));
    /// DejaVu Serif Bold.
    pub const HEADING: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/heading.ttf"));
    /// Arrows, shapes and ticks from DejaVu Sans, as a fallback for the others.
    pub const SYMBOLS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/symbols.ttf"));
}
