//! Checks that summons name kinds that exist, and cannot grow without bound.

use std::collections::BTreeMap;

use crate::{
    json::{Fault, Path, unknown},
    tuning::{Name, enemies::EnemyTuning},
};

/// The most enemies that one can have alive at once, through its summons and theirs.
const MAX_BROOD: u32 = 1000;
/// And the most generations of them.
const MAX_GENERATIONS: usize = 8;

type Kinds = BTreeMap<Name, EnemyTuning>;

pub fn check_summons(kinds: &Kinds) -> Result<(), Fault> {
    let mut known = BTreeMap::new();
    kinds.keys().try_for_each(|name| brood(name, kinds, &mut Vec::new(), &mut known).map(drop))
}

/// The most that a kind can have alive. `line` is those who led to it, and `known` each answer so far.
fn brood<'a>(
    name: &'a Name,
    kinds: &'a Kinds,
    line: &mut Vec<&'a str>,
    known: &mut BTreeMap<&'a Name, u32>,
) -> Result<u32, Fault> {
    if let Some(&most) = known.get(name) {
        return Ok(most);
    }
    line.push(name);
    let mut total = 0;
    for (prefix, attack) in &kinds[name].attacks {
        for (index, strike) in attack.strikes.iter().flatten().enumerate() {
            let Some(summon) = &strike.summon else { continue };
            let path = Path::of("enemies").key(name).key("attacks").key(prefix).key("strikes");
            let refuse =
                |key, cause| Err(Fault::new(path.index(index).key("summon").key(key), cause));
            if !kinds.contains_key(&summon.kind) {
                return refuse("kind", unknown("kind", &summon.kind, kinds.keys()));
            } else if line.contains(&&*summon.kind) {
                return refuse(
                    "kind",
                    format!(
                        "this could grow without bound: {} → {}",
                        line.join(" → "),
                        summon.kind
                    ),
                );
            } else if line.len() > MAX_GENERATIONS {
                return refuse("kind", format!("summons go at most {MAX_GENERATIONS} deep"));
            }
            total += summon.most.get() * (1 + brood(&summon.kind, kinds, line, known)?);
            if total > MAX_BROOD {
                return refuse(
                    "most",
                    format!("one {name} could bring in {total} enemies: at most {MAX_BROOD}"),
                );
            }
        }
    }
    line.pop();
    known.insert(name, total);
    Ok(total)
}
