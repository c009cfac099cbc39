//! Points, boxes and arenas as a scenario writes them, and the checks on each.

use std::{ops::RangeInclusive, sync::Arc};

use glam::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    json::{Fault, Path},
    sim::{Terrain, Ware, geometry::Rect},
};

/// An arena's shortest and longest side. Within it, a position is exact to 0.03 mm.
const SIDES: RangeInclusive<f32> = 1.0..=1000.0;
const MAX_COORDINATE: f32 = 1e6;

/// `[x, y]`, in metres.
pub type Point = [f32; 2];
/// `[min_x, min_y, max_x, max_y]`, in metres.
pub type Corners = [f32; 4];

/// A box as a scenario writes it.
pub fn corners(rect: Rect) -> Corners {
    [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
}

/// The floor, centred on the origin, with x to the right and y up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct ArenaFile {
    /// Width and height.
    pub size: Point,
    /// Boxes that stop bodies, shots and melee: min x, min y, max x, max y.
    pub walls: Vec<Corners>,
    /// Boxes of lava: min x, min y, max x, max y.
    pub hazards: Vec<Corners>,
    /// How it is painted. The fight cannot see this.
    #[serde(skip_serializing_if = "super::is_default")]
    pub style: Ware,
}

impl Default for ArenaFile {
    fn default() -> Self {
        Self { size: [24.0, 14.0], walls: Vec::new(), hazards: Vec::new(), style: Ware::default() }
    }
}

pub fn point(point: Point, path: Path) -> Result<Vec2, Fault> {
    if point.iter().all(|x| x.abs() <= MAX_COORDINATE) {
        return Ok(point.into());
    }
    Err(Fault::new(path, format!("{point:?} is too far out: at most {MAX_COORDINATE} either way")))
}

pub fn rect(corners @ [x0, y0, x1, y1]: Corners, path: Path) -> Result<Rect, Fault> {
    let rect = Rect { min: point([x0, y0], path.clone())?, max: point([x1, y1], path.clone())? };
    if rect.size().min_element() > 0.0 {
        return Ok(rect);
    }
    let form = "a box is [min_x, min_y, max_x, max_y], with each max above its min";
    Err(Fault::new(path, format!("{corners:?} is not allowed: {form}")))
}

pub fn arena(file: &ArenaFile, path: &Path) -> Result<Arc<Terrain>, Fault> {
    if !file.size.iter().all(|side| SIDES.contains(side)) {
        let cause = format!(
            "{:?} is not allowed: each side is {} to {} m",
            file.size,
            SIDES.start(),
            SIDES.end()
        );
        return Err(Fault::new(path.key("size"), cause));
    }
    let boxes = |list: &[Corners], key| -> Result<Vec<Rect>, Fault> {
        list.iter().enumerate().map(|(index, &it)| rect(it, path.key(key).index(index))).collect()
    };
    let (walls, hazards) = (boxes(&file.walls, "walls")?, boxes(&file.hazards, "hazards")?);
    Ok(Arc::new(Terrain::new(file.size.into(), walls, hazards).painted(file.style)))
}

/// A body that only overlaps a wall is nudged out as it spawns. One whose centre is inside is an
/// error, since it could be meant for either side.
pub fn standing_place(
    at: Point,
    radius: f32,
    terrain: &Terrain,
    path: Path,
) -> Result<Vec2, Fault> {
    let (spot, size) = (point(at, path.clone())?, terrain.bounds().size());
    let cause = if !terrain.bounds().contains(spot) {
        format!("{at:?} is outside the arena, which is {} by {} m about 0, 0", size.x, size.y)
    } else if 2.0 * radius > size.min_element() {
        format!("a body of radius {radius} does not fit an arena of {} by {} m", size.x, size.y)
    } else if !terrain.in_sight(spot, spot) {
        format!("{at:?} is inside a wall")
    } else {
        return Ok(spot);
    };
    Err(Fault::new(path, cause))
}
