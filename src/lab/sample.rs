//! What the player and one enemy were doing on one tick, in the frame meter's terms.

use crate::{
    scenario::{Fight, report::ActorState},
    sim::{Action, ActorId, Command, Hitbox, Motion, Phase, Sim, Tick, What, Who},
    tuning::{Attack, Ticks},
};

/// What an actor was doing on one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs)]
pub enum Cell {
    Free,
    Windup,
    Active,
    Recovery,
    Stagger,
    Freeze,
    Rush,
    Invulnerable,
}

/// One tick of the player and the watched enemy.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// Which tick.
    pub tick: Tick,
    /// What the player was doing.
    pub player: Cell,
    /// Whether they were invulnerable as well.
    pub shielded: bool,
    /// Whether they could start an attack.
    pub ready: bool,
    /// What was pressed.
    pub presses: Vec<Action>,
    /// What the enemy was doing, if it was there.
    pub enemy: Option<Cell>,
    /// What wanted the watched actor's body, with its owner first.
    pub claims: Vec<Motion>,
    /// How fast the watched actor really moved.
    pub speed: f32,
    /// Whether one of the two hurt the other.
    pub exchange: bool,
    /// Whether both were alive at its end.
    pub both_alive: bool,
}

impl Sample {
    /// The tick that has just run. `actor` is the one inspected, and `enemy` the one in the meter.
    pub(super) fn of(fight: &Fight, actor: ActorId, enemy: ActorId) -> Self {
        let (sim, player, now) = (&fight.sim, fight.sim.player(), fight.sim.now());
        let presses = fight.commands().iter().filter_map(|command| match command {
            Command::Press { action, .. } => Some(*action),
            _ => None,
        });
        let between = |a: Option<Who>, b: Option<Who>| {
            a == Some(Who::Player) && b.map(Who::id) == Some(enemy)
        };
        let exchange = sim.events().iter().any(|it| {
            matches!(it.what, What::Damage { .. })
                && (between(it.source, it.target) || between(it.target, it.source))
        });
        let swung = sim.events().iter().any(|it| matches!(it.what, What::Swing { .. }));
        let cell = player_cell(sim);
        Self {
            tick: now,
            player: cell,
            shielded: player.invulnerable(now),
            ready: swung || (player.cooldown.left(now) == Ticks::ZERO && cell != Cell::Freeze),
            presses: presses.collect(),
            enemy: enemy_cell(sim, enemy),
            claims: claims(sim, actor),
            speed: sim.body(actor).map_or(0.0, |body| body.pace().length()),
            exchange,
            both_alive: player.vitals.alive() && sim.who(enemy).is_some(),
        }
    }
}

fn player_cell(sim: &Sim) -> Cell {
    let (player, now) = (sim.player(), sim.now());
    let shot = sim.events().iter().any(|event| event.what == What::Shoot);
    [
        (shot || sim.world().query::<&Hitbox>().iter().len() > 0, Cell::Active),
        (player.held(now).is_some(), Cell::Freeze),
        (player.winding_up(), Cell::Windup),
        (player.dash.covers(now), Cell::Rush),
        (player.cooldown.left(now) > Ticks::ZERO, Cell::Recovery),
        (player.invulnerable(now), Cell::Invulnerable),
    ]
    .into_iter()
    .find_map(|(applies, cell)| applies.then_some(cell))
    .unwrap_or(Cell::Free)
}

fn enemy_cell(sim: &Sim, id: ActorId) -> Option<Cell> {
    let struck = sim.events().iter().any(|event| {
        event.what.is_enemys_strike()
            && event.source.map(Who::id) == Some(id)
            && sim.body(id).is_some_and(|body| body.at == event.at)
    });
    sim.enemy(id, |enemy| {
        let attacks = &sim.rules().kind(enemy.enemy.kind).attacks;
        let cooling =
            |attack: &Attack| enemy.attacks.cooldown_left(attack.slot, sim.now()) > Ticks::ZERO;
        let spent = if attacks.is_empty() {
            sim.now() < enemy.attacks.touch.ready
        } else {
            attacks.iter().all(cooling)
        };
        match enemy.status.motion {
            _ if struck => Cell::Active,
            Motion::Rush => Cell::Rush,
            Motion::Stagger => Cell::Stagger,
            Motion::Freeze => Cell::Freeze,
            Motion::Windup => Cell::Windup,
            Motion::Steer if spent => Cell::Recovery,
            Motion::Steer => Cell::Free,
        }
    })
}

/// The owner of an actor's velocity on the last tick, then each claim that it overrode.
fn claims(sim: &Sim, id: ActorId) -> Vec<Motion> {
    let Some(owner) = ActorState::of(sim, id).map(|state| state.motion) else {
        return Vec::new();
    };
    let overridden = sim.enemy(id, |enemy| {
        let kind = sim.rules().kind(enemy.enemy.kind);
        // A rush that starts at the end of a tick had no claim on that tick's movement.
        let phase = match (owner, enemy.attacks.phase) {
            (Motion::Windup, _) => Phase::Idle,
            (_, phase) => phase,
        };
        let all = Motion::claims(sim.now(), enemy.status, phase, kind, &sim.rules().combat);
        all.skip_while(|&claim| claim != owner).skip(1).collect()
    });
    let steering = || if owner == Motion::Steer { Vec::new() } else { vec![Motion::Steer] };
    let overridden: Vec<Motion> =
        overridden.filter(|it: &Vec<Motion>| !it.is_empty()).unwrap_or_else(steering);
    [owner].into_iter().chain(overridden).collect()
}
