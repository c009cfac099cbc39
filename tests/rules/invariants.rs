//! What must hold after every tick of any fight. `examples/soak.rs` checks the same.

use std::collections::{BTreeMap, BTreeSet};

use agon::sim::{ActorId, Body, EnemyRef, Event, Outcome, Projectile, Sim, Stage, What, Who};
use agon::tuning::Act;

/// How far into a wall rounding may leave a body, in metres.
const ROUNDING: f32 = 0.001;

/// Watches one fight from its first tick.
#[derive(Default)]
pub struct Invariants {
    /// For each enemy that has announced a windup, how many results it has yet to announce.
    results: BTreeMap<ActorId, usize>,
    /// The ticks for which the player must yet be free, to have been held no more than half.
    owed: u32,
    outcome: Option<Outcome>,
    /// An edit can change what the rest of a move under way is, and so its results.
    edited: BTreeSet<ActorId>,
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise()) }
}

impl Invariants {
    /// Looks at the tick that has just run, and says what is wrong with it.
    pub fn check(&mut self, sim: &Sim) -> Result<(), String> {
        self.check_tick(sim).map_err(|fault| format!("tick {}: {fault}", sim.now()))
    }

    fn check_tick(&mut self, sim: &Sim) -> Result<(), String> {
        self.owed = self.owed.saturating_sub(1);
        // A shot's hit comes long after its move, and is no result of the one under way.
        let followers = sim.events().iter().skip(1).map(|it| Some(&it.what)).chain([None]);
        for (event, next) in sim.events().iter().zip(followers) {
            if !matches!(
                (&event.what, next),
                (What::Attack { stage: Stage::Hit, .. }, Some(What::ProjectileHit))
            ) {
                self.hear(sim, event)?;
            }
        }
        if !sim.player().airborne() {
            check_body(sim, Who::Player, &sim.player().body)?;
        }
        for enemy in &mut sim.world().query::<EnemyRef>() {
            let (left, kind) =
                (self.results.get(&enemy.enemy.id), sim.rules().kind(enemy.enemy.kind));
            let told = match enemy.attacks.under_way(kind) {
                Some(_) => left.is_some(),
                None => left.is_none_or(|&left| left == 0),
            };
            let told = told || self.edited.contains(&enemy.enemy.id);
            require(enemy.vitals.alive() && told, || {
                format!(
                    "{} is dead, or its events hide its {:?}",
                    sim.name(enemy.who()),
                    enemy.attacks
                )
            })?;
            // One that follows another cannot strike on that tick, even with no windup.
            let timed = enemy
                .attacks
                .under_way(kind)
                .filter(|(it, _)| !it.winding || it.starts != sim.now());
            // After an edit, a lunge or a leap still runs its old length.
            let carried_on =
                enemy.attacks.travel().is_some() && self.edited.contains(&enemy.enemy.id);
            if let Some((doing, attack)) = timed.filter(|_| !carried_on) {
                require(
                    doing.end(attack) > sim.now() || enemy.status.freeze.covers(sim.now()),
                    || format!("the attack of {} is overdue", sim.name(enemy.who())),
                )?;
            }
            if !enemy.attacks.airborne() {
                check_body(sim, enemy.who(), enemy.body)?;
            }
        }
        for shot in &mut sim.world().query::<&Projectile>() {
            let finite = shot.at().is_finite() && shot.velocity().is_finite();
            require(finite && shot.height().is_finite(), || format!("not finite: {shot:?}"))?;
        }
        Ok(())
    }

    fn hear(&mut self, sim: &Sim, event: &Event) -> Result<(), String> {
        let source = event.source.map_or(ActorId::PLAYER, Who::id);
        let on_player = event.target == Some(Who::Player);
        let attack = |prefix| match event.source {
            Some(Who::Enemy(enemy)) => sim.rules().kind(enemy.kind).attack_named(prefix),
            _ => None,
        };
        // Of a move that shoots, only the shots are counted.
        let shoots = |prefix| attack(prefix).is_none_or(|it| it.shot().is_some());
        let results = |prefix| {
            let counts =
                |act: &Act| if shoots(prefix) { matches!(act, Act::Arrow(_)) } else { act.hurts() };
            attack(prefix).map_or(0, |it| it.strikes.iter().filter(|it| counts(&it.act)).count())
        };
        let starts = matches!(
            event.what,
            What::Attack { stage: Stage::Windup { .. }, .. } | What::ChargeStart
        );
        if starts && self.edited.remove(&source) {
            self.results.remove(&source);
        }
        let allowed = match &event.what {
            What::Retune => {
                let has_strikes = |id: ActorId| {
                    sim.who(id).is_some_and(
                        |who| matches!(who, Who::Enemy(it) if !sim.rules().kind(it.kind).plain),
                    )
                };
                self.edited.extend(self.results.keys().filter(|&&id| has_strikes(id)));
                true
            }
            What::Attack { .. } | What::ChargeEnd { .. } if self.edited.contains(&source) => true,
            What::Attack { stage: Stage::Windup { .. }, prefix } => {
                self.results.insert(source, results(prefix)).unwrap_or(0) == 0
            }
            What::ChargeStart => self.results.insert(source, 1).unwrap_or(0) == 0,
            What::Attack { stage: Stage::Hit | Stage::Whiff { .. }, prefix } if shoots(prefix) => {
                true
            }
            What::Attack { stage: Stage::Interrupted, .. } => {
                self.results.remove(&source).is_some()
            }
            What::Attack { stage: Stage::Cancelled, .. } => {
                self.results.insert(source, 0).is_some()
            }
            What::Attack { .. } | What::ChargeEnd { .. } => self
                .results
                .get_mut(&source)
                .is_some_and(|left| left.checked_sub(1).map(|it| *left = it).is_some()),
            What::Death { .. } => {
                event.target.inspect(|dead| _ = self.results.remove(&dead.id())).is_some()
            }
            What::Freeze { ticks, .. } if on_player => {
                std::mem::replace(&mut self.owed, 2 * ticks.0) == 0
                    || sim.rules().combat.holds_chain
            }
            What::Damage { amount, .. } => *amount >= 1 && !(on_player && self.outcome.is_some()),
            What::Knockback(push) => push.direction.is_normalized() && push.velocity.is_finite(),
            What::Victory => self.outcome.replace(Outcome::Victory).is_none(),
            What::Defeat => self.outcome.replace(Outcome::Defeat).is_none(),
            What::Spawn => {
                self.outcome.take_if(|outcome| *outcome == Outcome::Victory);
                true
            }
            _ => true,
        };
        require(allowed && event.at.is_finite(), || format!("this cannot be: {event:?}"))
    }
}

fn check_body(sim: &Sim, who: Who, body: &Body) -> Result<(), String> {
    let (terrain, radius, at) = (sim.terrain(), sim.radius(who) - ROUNDING, body.at);
    let sound = at.is_finite()
        && body.velocity.is_finite()
        && terrain.bounds().grown(-radius).contains(at)
        && terrain.walls().iter().all(|wall| wall.nearest(at).distance(at) >= radius);
    require(sound, || format!("{} is in a wall, or not finite: {body:?}", sim.name(who)))
}
