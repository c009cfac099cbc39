//! Where players were hurt, and where they fell, on each arena.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::Vec2;
use maud::{Markup, html};

use crate::{
    json::counted,
    lab::experiment::playtest::{Playtest, cause},
    scenario::{Fate, Incident},
    sim::{Terrain, geometry::Rect},
};

/// Wounds are pooled in squares, this many to an arena's longer side.
const CELLS: f32 = 48.0;

/// One arena, and all that befell anyone on it.
pub struct Map<'a> {
    fight: &'a str,
    terrain: &'a Arc<Terrain>,
    waves: BTreeSet<u32>,
    /// The damage taken in each square.
    wounds: BTreeMap<[i32; 2], u64>,
    /// Each death, with its number in the report.
    deaths: Vec<(usize, &'a Incident)>,
}

/// The arenas, in the order in which they were first fought on.
pub fn maps(playtest: &Playtest) -> Vec<Map<'_>> {
    let (mut maps, mut deaths) = (Vec::<Map>::new(), 0);
    for go in &playtest.goes {
        for (&wave, (_, terrain)) in &go.waves {
            let known = maps.iter().position(|it| it.fight == go.fight && it.terrain == terrain);
            let (waves, wounds, own) = Default::default();
            let map = match known {
                Some(index) => &mut maps[index],
                None => {
                    maps.push_mut(Map { fight: &go.fight, terrain, waves, wounds, deaths: own })
                }
            };
            map.waves.extend((wave > 0).then_some(wave));
            for incident in go.incidents.iter().filter(|it| it.wave == wave) {
                let cell = (Vec2::from(incident.at) / map.cell()).round().as_ivec2().to_array();
                incident
                    .damage
                    .into_iter()
                    .for_each(|it| *map.wounds.entry(cell).or_default() += u64::from(it));
                if incident.event == Fate::Death {
                    deaths += 1;
                    map.deaths.push((deaths, incident));
                }
            }
        }
    }
    maps
}

fn area(rect: Rect, class: &str) -> Markup {
    html! { rect class=(class) x=(rect.min.x) y=(-rect.max.y) width=(rect.size().x) height=(rect.size().y) {} }
}

impl Map<'_> {
    fn cell(&self) -> f32 {
        self.terrain.bounds().size().max_element() / CELLS
    }

    pub fn figure(&self) -> Markup {
        let (bounds, cell) = (self.terrain.bounds(), self.cell());
        let (seen, most) = (bounds.grown(cell), self.wounds.values().max().copied().unwrap_or(1));
        let waves = match (self.waves.first(), self.waves.last()) {
            (Some(first), Some(last)) if first < last => format!(", waves {first} to {last}"),
            (first, _) => first.map(|it| format!(", wave {it}")).unwrap_or_default(),
        };
        html! {
            figure {
                svg viewBox={(seen.min.x) " " (-seen.max.y) " " (seen.size().x) " " (seen.size().y)} role="img" {
                    (area(seen, "rim"))
                    (area(bounds, "floor"))
                    @for lava in self.terrain.hazards() { (area(*lava, "lava")) }
                    @for wall in self.terrain.walls() { (area(*wall, "wall")) }
                    @for (&[x, y], &damage) in &self.wounds {
                        @let radius = cell * (0.18 + 0.62 * (damage as f32 / most.max(1) as f32).sqrt());
                        circle.wound cx=(x as f32 * cell) cy=(-y as f32 * cell) r={(format!("{radius:.3}"))} { title { (damage) " damage" } }
                    }
                    @for (number, death) in &self.deaths {
                        a href={"#death-" (number)} {
                            g.death transform={"translate(" (death.at[0]) " " (-death.at[1]) ") scale(" (cell / 10.0) ")"} {
                                title { "Death " (number) ": " (cause(death)) }
                                circle r="8.5" {}
                                text y="3.2" { (number) }
                            }
                        }
                    }
                }
                figcaption {
                    b { (self.fight) (waves) }
                    span { (self.wounds.values().sum::<u64>()) " damage · " (counted(self.deaths.len(), "death")) }
                }
            }
        }
    }
}
