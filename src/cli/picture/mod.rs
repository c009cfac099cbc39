//! The SVG pictures that commands draw. All words go through the `svg` crate, which escapes them.

pub mod paths;
pub mod plot;

use egui::Color32;
use glam::Vec2;
use svg::{
    Document,
    node::element::{Polyline, Rectangle, Text},
};

use crate::view::theme::{CREAM, FADED, GLAZE};

/// Near the start of each picture, so that a later run may replace it.
pub const SIGNATURE: &str = "data-by=\"agon\"";
const MARGIN: f32 = 24.0;
/// Where a page's heading ends.
const TOP: f32 = 76.0;

pub fn hex(colour: Color32) -> String {
    colour.to_hex()[..7].to_owned()
}

fn page(size: Vec2, title: &str, subtitle: &str) -> Document {
    Document::new()
        .set("data-by", "agon")
        .set("viewBox", (0, 0, size.x, size.y))
        .set("width", size.x)
        .set("font-family", "sans-serif")
        .add(plate(Vec2::ZERO, size, GLAZE))
        .add(
            words(Vec2::new(MARGIN, 36.0), title, CREAM)
                .set("font-size", 20)
                .set("font-family", "serif")
                .set("font-weight", "bold"),
        )
        .add(words(Vec2::new(MARGIN, 58.0), subtitle, FADED))
}

fn words(at: Vec2, text: &str, colour: Color32) -> Text {
    // XML has no way to write these, and a title or a file's name may hold one.
    let unwritable = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    Text::new(text.replace(unwritable, " "))
        .set("x", at.x.round())
        .set("y", at.y.round())
        .set("font-size", 13)
        .set("fill", hex(colour))
}

fn plate(corner: Vec2, size: Vec2, colour: Color32) -> Rectangle {
    Rectangle::new()
        .set("x", corner.x)
        .set("y", corner.y)
        .set("width", size.x)
        .set("height", size.y)
        .set("fill", hex(colour))
}

fn line(points: impl IntoIterator<Item = Vec2>, width: f32, colour: Color32) -> Polyline {
    let mut points: Vec<String> =
        points.into_iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect();
    points.dedup();
    let stroke = Polyline::new().set("fill", "none").set("stroke-linejoin", "round");
    stroke.set("points", points.join(" ")).set("stroke", hex(colour)).set("stroke-width", width)
}
