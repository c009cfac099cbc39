//! Cuts a figure's drawing into jointed parts.

use resvg::usvg::roxmltree::Node;

use crate::Result;
use crate::atlas::{Atlas, SpriteId};
use crate::drawing::{Drawing, UNITS_PER_METRE, numbers};
use crate::raster::Raster;

/// Each value of `data-role`, with its variant of the game's `Role`.
const ROLES: [(&str, &str); 9] = [
    ("body", "Body"),
    ("head", "Head"),
    ("arm", "Arm"),
    ("off-arm", "OffArm"),
    ("leg", "Leg"),
    ("shin", "Shin"),
    ("wing", "Wing"),
    ("tail", "Tail"),
    ("fixed", "Fixed"),
];
const GAITS: [(&str, &str); 3] =
    [("biped", "Biped"), ("quadruped", "Quadruped"), ("hover", "Hover")];

/// A turn in radians, then a shift in metres.
pub type Key = [f32; 3];

pub struct Figure {
    pub name: String,
    pub gait: &'static str,
    pub radius: f32,
    pub height: f32,
    pub whole: SpriteId,
    pub parts: Vec<Part>,
}

/// The game's `Part` documents these fields.
pub struct Part {
    pub role: &'static str,
    pub sprite: SpriteId,
    pub parent: Option<usize>,
    pub pivot: [f32; 2],
    pub phase: f32,
    pub plumb: f32,
    pub windup: Key,
    pub strike: Key,
    pub rush: Key,
    pub aim: Option<Key>,
    pub grip: Option<Key>,
    pub sole: Option<[f32; 2]>,
}

pub fn cut(drawing: &Drawing, atlas: &mut Atlas) -> Result<Figure> {
    let groups: Vec<Node> = drawing.groups().collect();
    let mut whole: Option<Raster> = None;
    let bare: Vec<Raster> =
        groups.iter().map(|group| drawing.render_group(*group)).collect::<Result<_>>()?;
    let mut parts = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        let (part, raster) = cut_part(index, &groups, &bare, atlas).map_err(|error| {
            format!("part \"{}\": {error}", group.attribute("id").unwrap_or_default())
        })?;
        parts.push(part);
        match &mut whole {
            Some(whole) => whole.paint(&raster),
            None => whole = Some(raster),
        }
    }
    let lineage = |start| std::iter::successors(Some(start), |&part: &usize| parts[part].parent);
    if (0..parts.len()).any(|part| lineage(part).nth(parts.len()).is_some()) {
        return Err("the parts' data-parent attributes form a loop".into());
    }
    let whole = whole.ok_or("a figure needs at least one top-level group")?.trimmed()?;
    let [radius] = numbers(drawing.root(), "data-radius")?.ok_or("data-radius is missing")?;
    Ok(Figure {
        name: drawing.name.to_owned(),
        gait: choice(drawing.root(), "data-gait", &GAITS)?,
        radius: radius / UNITS_PER_METRE,
        height: -whole.corner[1],
        whole: atlas.add(whole),
        parts,
    })
}

fn cut_part(
    index: usize,
    groups: &[Node],
    bare: &[Raster],
    atlas: &mut Atlas,
) -> Result<(Part, Raster)> {
    let group = groups[index];
    let find = |id| {
        let found = groups.iter().position(|other| other.attribute("id") == Some(id));
        found.ok_or(format!("there is no part \"{id}\""))
    };
    let parent = group.attribute("data-parent").map(find).transpose()?;
    let pivot = point(group, "data-pivot")?.ok_or("data-pivot is missing")?;
    let [joint] = numbers(group, "data-joint")?.unwrap_or([12.0]);
    // Left closed, the rim would ring each joint and make a puppet of the figure.
    let raster = bare[index].rimmed(|x, y| {
        let [at_x, at_y] = bare[index].metres(x, y);
        let (across, down) = (at_x - pivot[0], at_y - pivot[1]);
        let distance = (across * across + down * down).sqrt() * UNITS_PER_METRE;
        let on_parent = parent.map_or(0.0, |parent| bare[parent].alpha(x, y));
        1.0 - on_parent * ((joint - distance) / 2.0).clamp(0.0, 1.0)
    });
    let part = Part {
        role: choice(group, "data-role", &ROLES)?,
        sprite: atlas.add(raster.trimmed()?),
        parent,
        pivot,
        phase: numbers(group, "data-phase")?.map_or(0.0, |[phase]| phase),
        plumb: key(group, "data-plumb")?.unwrap_or_default()[0],
        windup: key(group, "data-windup")?.unwrap_or_default(),
        strike: key(group, "data-strike")?.unwrap_or_default(),
        rush: key(group, "data-rush")?.unwrap_or_default(),
        aim: key(group, "data-aim")?,
        grip: key(group, "data-grip")?,
        sole: point(group, "data-sole")?,
    };
    Ok((part, raster))
}

fn point(node: Node, name: &str) -> Result<Option<[f32; 2]>> {
    Ok(numbers(node, name)?.map(|point| point.map(|units| units / UNITS_PER_METRE)))
}

fn key(node: Node, name: &str) -> Result<Option<Key>> {
    Ok(numbers(node, name)?
        .map(|[degrees, x, y]| [degrees.to_radians(), x / UNITS_PER_METRE, y / UNITS_PER_METRE]))
}

fn choice(node: Node, name: &str, choices: &[(&str, &'static str)]) -> Result<&'static str> {
    let found = choices.iter().find(|(word, _)| node.attribute(name) == Some(word));
    found.map(|(_, variant)| *variant).ok_or_else(|| {
        let words: Vec<&str> = choices.iter().map(|(word, _)| *word).collect();
        format!("{name} should be one of {}", words.join(", ")).into()
    })
}
