//! Writes the Rust table that `src/view/art/atlas.rs` includes.

use std::fmt::Write;

use crate::Result;
use crate::atlas::Sprite;
use crate::drawing::Prop;
use crate::figure::{Figure, Key, Part};

pub fn write(
    figures: &[Figure],
    props: &[Prop],
    weapons: &[Prop],
    sprites: &[Sprite],
) -> Result<String> {
    let generic = figures.iter().position(|figure| figure.name == "generic");
    let generic = generic.ok_or("figures/generic.svg is missing")?;
    let most_parts = figures.iter().map(|figure| figure.parts.len()).max().unwrap_or(0);
    let mut out = String::new();
    writeln!(out, "pub const GENERIC: usize = {generic};")?;
    writeln!(out, "pub const MOST_PARTS: usize = {most_parts};")?;
    writeln!(out, "pub static RIGS: [Rig; {}] = [", figures.len())?;
    for Figure { name, gait, radius, height, whole, parts } in figures {
        let whole = sprite(&sprites[whole.0]);
        writeln!(out, "Rig {{ name: {name:?}, gait: Gait::{gait}, radius: {radius:?},")?;
        writeln!(out, "height: {height:?}, whole: {whole}, parts: &[")?;
        for each in parts {
            writeln!(out, "{},", part(each, sprites))?;
        }
        writeln!(out, "] }},")?;
    }
    writeln!(out, "];")?;
    writeln!(out, "pub static WEAPONS: [(&str, Still); {}] = [", weapons.len())?;
    for Prop { name, size, sprite: id } in weapons {
        let (size, sprite) = (vector(*size), sprite(&sprites[id.0]));
        writeln!(out, "({name:?}, Still {{ size: {size}, sprite: {sprite} }}),")?;
    }
    writeln!(out, "];")?;
    for prop in props {
        let name = prop.name.to_uppercase().replace('-', "_");
        let (size, sprite) = (vector(prop.size), sprite(&sprites[prop.sprite.0]));
        writeln!(out, "pub static {name}: Still = Still {{ size: {size}, sprite: {sprite} }};")?;
    }
    Ok(out)
}

fn part(part: &Part, sprites: &[Sprite]) -> String {
    let Part { role, parent, phase, plumb, .. } = part;
    let (sprite, pivot) = (sprite(&sprites[part.sprite.0]), vector(part.pivot));
    let [windup, strike, rush] = [part.windup, part.strike, part.rush].map(key);
    let [aim, grip, sole] = [part.aim.map(key), part.grip.map(key), part.sole.map(vector)]
        .map(|value| value.map_or("None".to_owned(), |value| format!("Some({value})")));
    format!(
        "Part {{ role: Role::{role}, sprite: {sprite}, parent: {parent:?}, pivot: {pivot}, \
         phase: {phase:?}, plumb: {plumb:?}, windup: {windup}, strike: {strike}, rush: {rush}, \
         aim: {aim}, grip: {grip}, sole: {sole} }}"
    )
}

fn sprite(sprite: &Sprite) -> String {
    let ([min, max], [uv_min, uv_max]) = (sprite.corners.map(vector), sprite.uv.map(vector));
    format!("Sprite {{ min: {min}, max: {max}, uv_min: {uv_min}, uv_max: {uv_max} }}")
}

fn key([turn, x, y]: Key) -> String {
    format!("Key {{ turn: {turn:?}, shift: {} }}", vector([x, y]))
}

fn vector([x, y]: [f32; 2]) -> String {
    format!("Vec2::new({x:?}, {y:?})")
}
