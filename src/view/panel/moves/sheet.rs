//! The rows of one move, read off the tuning, and the edits that add to it or take from it.

use serde_json::{Value, json};

use super::{Pick, bars::Bar};
use crate::{
    json::{Path, Segment},
    lab::Owner,
    scenario::{CheckedDraft, Layer},
    tuning::{Field, Form, Name, Range, Rules, Setting, catalogue, units::plain},
};

/// The keys that say what a strike is.
pub const SORTS: [&str; 7] = ["blade", "arrow", "area", "lunge", "leap", "guard", "summon"];

/// One row.
#[derive(Clone, Debug)]
pub enum Line {
    Owner,
    Move,
    Against,
    AddMove,
    RemoveMove,
    Strike,
    AddStrike,
    RemoveStrike,
    Value(Field),
    /// A field that the move leaves out, with the value that it would start with.
    Absent(Setting),
    Save,
}

#[derive(Default)]
pub struct Sheet {
    /// Where the move is in the tuning.
    pub path: Path,
    /// Its strikes as they are written; or as they would be, for an attack that has only the one
    /// that its own fields describe.
    pub strikes: Vec<Value>,
    implied: bool,
    /// The one whose fields are listed.
    pub strike: usize,
    pub lines: Vec<Line>,
    pub bars: Vec<Bar>,
}

pub fn names(owner: &Owner, rules: &Rules) -> Vec<Name> {
    owner.moves(rules).into_iter().map(|(it, _)| it.name.clone()).collect()
}

pub fn sort_of(strike: &Value) -> &'static str {
    SORTS.into_iter().find(|sort| strike.get(sort).is_some()).unwrap_or_default()
}

/// Takes a field out; or all that holds it, where that cannot stand without it.
pub fn left_out(path: &Path) -> Setting {
    let whole = |it: &Segment| matches!(it, Segment::Key(key) if ["effect", "long_press"].contains(&&**key));
    let depth = path.0.iter().position(whole).map_or(path.0.len(), |it| it + 1);
    Setting { path: Path(path.0[..depth].to_vec()), value: Value::Null }
}

/// A new move, and its name. A weapon's goes at the end of the picked move's chain.
pub fn new_move(Pick { owner, name, .. }: &Pick, rules: &Rules) -> (Name, Vec<Setting>) {
    let (taken, moves) = (names(owner, rules), owner.moves(rules));
    let stem = if matches!(owner, Owner::Weapon(_)) { "move" } else { "attack" };
    let mut numbered = (1..).map(|number| Name::new(&format!("{stem}{number}")));
    let new = numbered.find(|it| !taken.contains(it)).unwrap_or_else(|| name.clone());
    let set = |path, value| Setting { path, value };
    if let Owner::Kind(_) = owner {
        let attack = json!({"kind": "melee", "weapon": {"name": "Blow", "damage": 10, "windup": 0.6},
            "range": 2.5, "cooldown": 2, "recovery": 0.4, "strikes": [{"area": {"radius": 2.5, "arc": 120}}]});
        return (new.clone(), vec![set(owner.path().key("attacks").key(&new), attack)]);
    }
    let first = moves.iter().find(|(it, _)| it.name == *name);
    let chain = std::iter::successors(first, |(it, _)| moves.get(it.next?.index()));
    let last = chain.take(moves.len()).find(|(it, _)| it.next.is_none());
    let made =
        set(owner.path().key("moves").key(&new), json!({"strikes": [{"blade": {"sweep": -90}}]}));
    let link = last.map(|(_, path)| set(path.key("next"), json!(new)));
    (new, [made].into_iter().chain(link).collect())
}

/// Takes the picked move away, with whatever leads to it.
pub fn without_move(Pick { owner, name, .. }: &Pick, rules: &Rules) -> Vec<Setting> {
    let moves = owner.moves(rules);
    let Some((gone, path)) = moves.iter().find(|(it, _)| it.name == *name) else {
        return Vec::new();
    };
    let links = moves.iter().flat_map(|(it, path)| {
        let leads = [("next", it.next), ("long_press", it.long_press.map(|(_, slot)| slot))];
        leads
            .into_iter()
            .filter(|(_, to)| *to == Some(gone.slot))
            .map(|(key, _)| left_out(&path.key(key)))
    });
    links.chain([Setting { path: path.clone(), value: Value::Null }]).collect()
}

impl Sheet {
    pub fn of(draft: &CheckedDraft, pick: &Pick, strike: usize) -> Self {
        let (rules, mut tree) = (&*draft.scenario().setup.rules, draft.tree(Layer::Edit).clone());
        let Some((made, path)) =
            pick.owner.moves(rules).into_iter().find(|(it, _)| it.name == pick.name)
        else {
            return Self { lines: vec![Line::Owner, Line::AddMove, Line::Save], ..Self::default() };
        };
        let attack = match &pick.owner {
            Owner::Kind(kind) => {
                rules.kind_named(kind).ok().and_then(|id| rules.kind(id).attack_named(&pick.name))
            }
            Owner::Weapon(_) => None,
        };
        let written = path.key("strikes").get(&tree).and_then(Value::as_array).cloned();
        let strikes = written.clone().unwrap_or_else(|| match attack.map(|it| it.form) {
            Some(Form::Melee) => {
                vec![json!({"at": 0, "area": {"radius": path.key("range").get(&tree)}})]
            }
            Some(Form::Ranged) => vec![json!({"at": 0, "arrow": {"count": 1, "spread": 0}})],
            _ => Vec::new(),
        });
        let (implied, strike) =
            (written.is_none() && !strikes.is_empty(), strike.min(strikes.len().saturating_sub(1)));
        if implied {
            let _ = path.key("strikes").set(&mut tree, strikes.clone().into());
        }

        let (fields, own) = (catalogue(&tree), path.key("strikes").index(strike));
        let moves = Vec::from_iter(names(&pick.owner, rules).iter().map(|it| json!(it)));
        let line = |field: &Field| {
            let range = match (field.path.to_string(), &field.range) {
                (path, Range::Text) if path.ends_with(".next") || path.ends_with(".move") => {
                    Range::Choice(moves.clone())
                }
                (path, Range::Text) if path.ends_with("summon.kind") => {
                    Range::Choice(rules.enemies.keys().map(|it| json!(it)).collect())
                }
                (_, range) => range.clone(),
            };
            Line::Value(Field { range, ..field.clone() })
        };
        let absent = |(path, value): (Path, Value)| {
            path.get(&tree).is_none().then(|| Line::Absent(Setting { path, value }))
        };
        let other = moves.iter().find(|it| **it != json!(pick.name)).cloned();

        let mut lines = vec![Line::Owner, Line::Move];
        lines.extend(attack.is_none().then_some(Line::Against));
        lines.extend([Line::AddMove, Line::RemoveMove]);
        if let Some(picked) = strikes.get(strike) {
            lines.extend([Line::Strike, Line::AddStrike, Line::RemoveStrike]);
            let (shape, rest): (Vec<&Field>, Vec<&Field>) = fields
                .iter()
                .filter(|it| own.overlaps(&it.path))
                .partition(|it| it.path.0.len() > own.0.len() + 1);
            lines.extend(shape.into_iter().map(line));
            let round = picked["area"].get("radius").is_some();
            let cuts = [("arc", json!(120)), ("inner", json!(1))]
                .map(|(key, it)| (own.key("area").key(key), it));
            lines.extend(cuts.into_iter().filter(|_| round).filter_map(absent));
            let hurts = SORTS[..3].contains(&sort_of(picked));
            let counts =
                |it: &&Field| hurts || sort_of(picked) == "guard" || it.path == own.key("at");
            lines.extend(rest.into_iter().filter(counts).map(line));
            lines.extend(
                absent((own.key("effect"), json!({"kind": "freeze", "seconds": 0.5})))
                    .filter(|_| hurts),
            );
        }
        let is_the_moves =
            |it: &&Field| path.overlaps(&it.path) && !path.key("strikes").overlaps(&it.path);
        lines.extend(fields.iter().filter(is_the_moves).map(line));
        let optional = match attack {
            Some(_) => vec![("next", other), ("track", Some(json!(0.5)))],
            None => vec![
                ("next", other.clone()),
                ("cancel", Some(json!(0))),
                ("long_press", other.map(|it| json!({"seconds": 0.5, "move": it}))),
            ],
        };
        lines.extend(
            optional.into_iter().filter_map(|(key, value)| absent((path.key(key), value?))),
        );
        lines.push(Line::Save);
        let bars = Bar::all((made, &path), &strikes, attack.map(|it| it.form), rules);
        Self { path, strikes, implied, strike, lines, bars }
    }

    /// The same settings; after the strike that the attack only implies, if they change that.
    pub fn spelled_out(&self, settings: Vec<Setting>) -> Vec<Setting> {
        let path = self.path.key("strikes");
        let needed = self.implied && settings.iter().any(|it| it.path.0.starts_with(&path.0));
        needed
            .then(|| Setting { path, value: self.strikes.clone().into() })
            .into_iter()
            .chain(settings)
            .collect()
    }

    /// Adds a strike where the last one ends.
    pub fn with_strike(&self, sort: &str) -> Setting {
        let end = |it: &Value| {
            it["at"].as_f64().unwrap_or(0.0) + it[sort_of(it)]["seconds"].as_f64().unwrap_or(0.2)
        };
        let at =
            plain((self.strikes.iter().map(end).fold(0.0, f64::max) * 1000.0).round() / 1000.0);
        let shape = match sort {
            "blade" => json!({"sweep": 90}),
            "area" => json!({"radius": 2.5}),
            "summon" => json!({"kind": "shade", "count": 2, "most": 4}),
            _ => json!({}),
        };
        let all = self.strikes.iter().cloned().chain([json!({"at": at, sort: shape})]);
        Setting { path: self.path.key("strikes"), value: all.collect() }
    }

    pub fn without_strike(&self) -> Setting {
        let mut all = self.strikes.clone();
        all.remove(self.strike);
        Setting { path: self.path.key("strikes"), value: all.into() }
    }
}
