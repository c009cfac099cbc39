//! What the player and one enemy were doing on one tick, in the frame meter's terms.

use crate::{
    scenario::{Fight, report::ActorState},
    sim::{Action, ActorId, Beat, Claims, Command, Doing, Motion, Sim, Tick, What, Who},
    tuning::{Attack, Move, Ticks},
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
    Stun,
    Rush,
    Guard,
    Invulnerable,
}

/// A stretch of time in which a press or a blow means something else than usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Window {
    /// A blow from in front is parried.
    Parry,
    /// It is guarded.
    Guard,
    /// A dash ends the move.
    Cancel,
    /// The same button makes the next move.
    Chain,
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
    /// Which of their windows were open.
    pub windows: Vec<Window>,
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
            Command::Press { action, .. } | Command::Down { action, .. } => Some(*action),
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
            ready: swung
                || (player.cooldown.left(now) == Ticks::ZERO
                    && !matches!(cell, Cell::Freeze | Cell::Recovery)),
            windows: windows(sim),
            presses: presses.collect(),
            enemy: enemy_cell(sim, enemy),
            claims: claims(sim, actor),
            speed: sim.body(actor).map_or(0.0, |body| body.pace().length()),
            exchange,
            both_alive: player.vitals.alive() && sim.who(enemy).is_some(),
        }
    }
}

fn windows(sim: &Sim) -> Vec<Window> {
    let (player, now) = (sim.player(), sim.now());
    let guard = player.under_way().and_then(|(doing, made)| doing.guard(made, now));
    let guard = guard.map(|(it, _)| if it.parry { Window::Parry } else { Window::Guard });
    let cancel = (player.can_cancel(now) == Some(true)).then_some(Window::Cancel);
    let chain = player.chain.filter(|&(.., until)| now <= until).map(|_| Window::Chain);
    [guard, cancel, chain].into_iter().flatten().collect()
}

fn move_cell(doing: &Doing, made: &Move, now: Tick) -> Cell {
    match doing.beat(made, now) {
        _ if doing.guard(made, now).is_some() => Cell::Guard,
        (Beat::Strike, strike, _) if strike.act.hurts() => Cell::Active,
        (Beat::Strike, ..) if doing.travel.is_some() => Cell::Rush,
        (Beat::Strike, ..) => Cell::Active,
        (Beat::Windup, ..) => Cell::Windup,
        (Beat::Recovery, ..) => Cell::Recovery,
    }
}

fn player_cell(sim: &Sim) -> Cell {
    let (player, now) = (sim.player(), sim.now());
    let making = player.under_way().map(|(doing, made)| move_cell(doing, made, now));
    let striking = making == Some(Cell::Active)
        || (making.is_none() && player.struck.is_some_and(|it| it.on == now));
    [
        (striking, Cell::Active),
        (player.held(now).is_some(), Cell::Freeze),
        (making == Some(Cell::Guard), Cell::Guard),
        (making == Some(Cell::Windup), Cell::Windup),
        (making == Some(Cell::Rush) || player.dash.covers(now), Cell::Rush),
        (making.is_some() || player.cooldown.left(now) > Ticks::ZERO, Cell::Recovery),
        (player.invulnerable(now), Cell::Invulnerable),
    ]
    .into_iter()
    .find_map(|(applies, cell)| applies.then_some(cell))
    .unwrap_or(Cell::Free)
}

fn enemy_cell(sim: &Sim, id: ActorId) -> Option<Cell> {
    sim.enemy(id, |enemy| {
        let (now, kind) = (sim.now(), sim.rules().kind(enemy.enemy.kind));
        let making = enemy.attacks.under_way(kind).map(|(doing, it)| move_cell(doing, it, now));
        let struck = enemy.attacks.struck.is_some_and(|it| it.on == now && it.until <= now.next());
        let attacks = &kind.attacks;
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
            Motion::Stun => Cell::Stun,
            Motion::Windup => Cell::Windup,
            Motion::Leap | Motion::Lunge | Motion::Attack => making.unwrap_or(Cell::Recovery),
            // One that was accepted on this tick has yet to have the body.
            Motion::Steer => making
                .filter(|_| enemy.attacks.under_way(kind).is_some_and(|(_, it)| it.walk > 0.0))
                .unwrap_or(if spent { Cell::Recovery } else { Cell::Free }),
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
        let all = Claims::of_enemy(sim.now(), enemy.status, enemy.attacks, kind)
            .in_order(&sim.rules().combat);
        all.skip_while(|&claim| claim != owner).skip(1).collect()
    });
    let steering = || if owner == Motion::Steer { Vec::new() } else { vec![Motion::Steer] };
    let overridden: Vec<Motion> =
        overridden.filter(|it: &Vec<Motion>| !it.is_empty()).unwrap_or_else(steering);
    [owner].into_iter().chain(overridden).collect()
}
