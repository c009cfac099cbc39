//! Whether an attack from some spot would get to the player, were they to stand still.

use glam::Vec2;

use crate::{
    sim::{Flight, Mover, State, geometry::SLOP, moves::enemy::aim_at_player},
    tuning::{Attack, FlightPath, Form, Rules, Shot},
};

/// A level shot is worth taking within this share of the miss that would still graze.
const SURE_HIT: f32 = 0.8;

/// How far from the player's row a level shot may be taken.
fn row_slack(shot: &Shot, rules: &Rules) -> f32 {
    SURE_HIT * (rules.player.radius.get() + shot.radius)
}

pub fn has_line(at: Vec2, attack: &Attack, mover: Mover, state: &State, rules: &Rules) -> bool {
    let (terrain, player) = (&state.terrain, state.player.body.at);
    match (attack.form, attack.shot()) {
        (Form::Charge, _) => {
            let contact = mover.radius + rules.player.radius.get() + rules.combat.contact.get();
            let meets = player + (at - player).clamp_length_max(contact);
            terrain.clear_run(at, meets, mover) && terrain.in_sight(at, player)
        }
        (Form::Ranged, Some(shot)) => match shot.path {
            FlightPath::Vertical => true,
            FlightPath::Aimed => terrain.in_sight(at, player),
            FlightPath::Level => {
                let (off, graze) = ((player - at).abs(), rules.player.radius.get() + shot.radius);
                let short_by = (off.x - shot.range).max(0.0);
                off.y <= row_slack(&shot, rules)
                    && off.with_x(short_by).length() <= graze + SLOP
                    && terrain.in_sight(at, player.with_y(at.y))
            }
            FlightPath::Arc => {
                let aim = aim_at_player(at, Vec2::X, state, rules);
                let flight = Flight::launch(at, &shot, &aim, 0.0, terrain, rules);
                flight.wall_between(0.0, flight.seconds, terrain).is_none()
            }
        },
        (Form::Ranged, None) if attack.homes() || attack.band().is_none() => true,
        _ => terrain.in_sight(at, player),
    }
}
