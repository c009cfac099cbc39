//! The last two seconds of the player and one enemy, a sample a tick: what the frame meter and the
//! inspector show.

use super::{History, Timeline};
use crate::{
    scenario::{Fight, report::ActorState},
    sim::{Action, ActorId, Command, Hitbox, Motion, Phase, Sim, Stage, Tick, What, Who},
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
}

/// Who could act first after a blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange {
    /// The tick of the blow.
    pub tick: Tick,
    /// How many ticks sooner the player could attack than the enemy had its body back; negative
    /// if later.
    pub advantage: i32,
}

/// A window on the recent past.
#[derive(Default)]
pub struct Watch {
    samples: Vec<Sample>,
    of: Option<Subject>,
}

/// What a window's samples belong to.
#[derive(Clone, Copy, PartialEq)]
struct Subject {
    actor: ActorId,
    enemy: ActorId,
    history: History,
}

impl Watch {
    /// How many ticks it holds.
    pub const SPAN: Ticks = Ticks(120);

    /// The samples, oldest first.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Takes a sample of the tick that has just run, if it follows on from the last. This is
    /// cheap, so call it after every tick.
    pub fn keep_up(&mut self, timeline: &Timeline) {
        let follows = self.samples.last().is_some_and(|last| last.tick.next() == timeline.now());
        if let Some(Subject { actor, enemy, history }) = self.of
            && follows
            && history == timeline.history()
        {
            self.push(sample(timeline.fight(), actor, enemy));
        }
    }

    /// Brings the window to the current tick, running the recent past again if it has to.
    /// `actor` is the one inspected, and `enemy` the one in the frame meter.
    pub fn show(&mut self, timeline: &Timeline, actor: ActorId, enemy: ActorId) {
        let (now, of) =
            (timeline.now(), Some(Subject { actor, enemy, history: timeline.history() }));
        let last = self.samples.last().map_or(Tick::START, |last| last.tick);
        if self.of == of && last == now {
            return;
        }
        if self.of != of || last > now || now.since(last) > Self::SPAN {
            self.samples.clear();
        }
        self.of = of;
        let known = self.samples.last().map_or(now.back(Self::SPAN), |last| last.tick);
        let mut fight = timeline.fork(known);
        while fight.sim.now() < now {
            fight.step(&timeline.recording().inputs(fight.sim.now().next()));
            if fight.sim.now() > known {
                self.push(sample(&fight, actor, enemy));
            }
        }
    }

    fn push(&mut self, sample: Sample) {
        if self.samples.len() == Self::SPAN.0 as usize {
            self.samples.remove(0);
        }
        self.samples.push(sample);
    }

    /// Each blow after which both came free, with the measured advantage.
    pub fn exchanges(&self) -> Vec<Exchange> {
        let blows = self.samples.iter().enumerate().filter(|(_, sample)| sample.exchange);
        let measured = blows.filter_map(|(index, blow)| {
            let after = || self.samples[index + 1..].iter();
            let player = after().position(|it| it.ready)?;
            let enemy = after().position(|it| {
                it.enemy.is_some_and(|cell| !matches!(cell, Cell::Stagger | Cell::Freeze))
            })?;
            Some(Exchange { tick: blow.tick, advantage: enemy as i32 - player as i32 })
        });
        measured.collect()
    }
}

fn sample(fight: &Fight, actor: ActorId, enemy: ActorId) -> Sample {
    let (sim, player, now) = (&fight.sim, fight.sim.player(), fight.sim.now());
    let presses = fight.commands().iter().filter_map(|command| match command {
        Command::Press { action, .. } => Some(*action),
        _ => None,
    });
    let between =
        |a: Option<Who>, b: Option<Who>| a == Some(Who::Player) && b.map(Who::id) == Some(enemy);
    let exchange = sim.events().iter().any(|it| {
        matches!(it.what, What::Damage { .. })
            && (between(it.source, it.target) || between(it.target, it.source))
    });
    let swung = sim.events().iter().any(|it| matches!(it.what, What::Swing { .. }));
    let cell = player_cell(sim);
    Sample {
        tick: now,
        player: cell,
        shielded: player.invulnerable(now),
        ready: swung || (player.cooldown.left(now) == Ticks::ZERO && cell != Cell::Freeze),
        presses: presses.collect(),
        enemy: enemy_cell(sim, enemy),
        claims: claims(sim, actor),
        speed: sim.body(actor).map_or(0.0, |body| body.pace().length()),
        exchange,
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
        let resolves = matches!(
            event.what,
            What::TouchAttackHit
                | What::Attack { stage: Stage::Fired | Stage::Whiff { .. } | Stage::Hit, .. }
        );
        resolves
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
