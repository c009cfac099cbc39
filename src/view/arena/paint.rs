//! The colours and the ornament of each ware. Every floor is of a middle tone, so that black
//! figures, red warnings and pale trails read on all of them.

use egui::Color32;

use crate::{
    sim::Ware,
    view::{art::Prop, theme::rgb},
};

/// What is drawn over a floor, faintly.
#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    Flagstones,
    Rosettes,
    Waves,
    Chequer,
    Lozenges,
}

pub struct Paint {
    /// The floor, in its middle and at its rim.
    pub lit: Color32,
    pub rim: Color32,
    /// The ground of the border and the frieze.
    pub band: Color32,
    /// The ornament.
    pub ink: Color32,
    /// The tops of walls.
    pub stone: Color32,
    pub tile: Prop,
    pub pattern: Pattern,
}

impl Paint {
    pub fn of(ware: Ware) -> Self {
        use {Pattern::*, Prop::*, Ware::*};
        let (colours, tile, pattern) = match ware {
            Attic => ([0xd27c47, 0xb25c33, 0xe0935c, 0x1a1210, 0xe9d3a8], Meander, Flagstones),
            Corinthian => ([0xd9b877, 0xbd9453, 0xe8cf9a, 0x5c1c33, 0xf0e2c4], Rays, Rosettes),
            Minoan => ([0x8fb5a8, 0x5d8c8c, 0xe0cfa4, 0x173f58, 0xeadfc0], Spiral, Waves),
            Geometric => ([0xa3928a, 0x74645f, 0xb8a796, 0x241a1c, 0xd2c8be], Zigzag, Chequer),
            White => ([0xd8cfbe, 0xb4a892, 0xefe6d2, 0x96690f, 0xfaf4e6], Leaves, Lozenges),
        };
        let [lit, rim, band, ink, stone] = colours.map(rgb);
        Self { lit, rim, band, ink, stone, tile, pattern }
    }
}
