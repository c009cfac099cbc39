//! One attack of an enemy's: a [`Move`], and when it may be made.

use std::{collections::BTreeMap, ops::Deref};

use crate::{
    json::{Fault, Path, unknown},
    tuning::{
        Act, Anchor, Effect, Extent, Interval, Move, Name, Seconds, Shot, Strike,
        enemies::{AttackKind, AttackTuning, Charge, EnemyTuning, WeaponChoice},
        name::check_key,
        units::{Count, MAX_BODY_SPEED, Share},
        weapons::WeaponTuning,
    },
};

/// Event names that the charge, the touch and shots already use.
const RESERVED_PREFIXES: [&str; 3] = ["charge", "touchAttack", "projectile"];

/// How the AI stands for an attack, and which checks its trigger has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Form {
    Melee,
    Ranged,
    Charge,
}

/// An enemy's move, and when it may be made.
#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    /// What it does.
    pub made: Move,
    /// Which sort it is.
    pub form: Form,
    /// Before each strike's factor, and difficulty.
    pub damage: f64,
    /// The push on the player, before each strike's factor.
    pub knockback: f32,
    /// It starts only with the target's nearest edge this near to the attacker's centre.
    pub range: f32,
    /// Within that range, the nearest and the farthest that it can land.
    pub band: (f32, f32),
    /// The highest is tried first.
    pub priority: u32,
    /// The phases in which the AI picks it, if not all.
    pub phases: Option<Vec<u32>>,
    /// Whether the AI picks it at all.
    pub ai: bool,
}

impl Deref for Attack {
    type Target = Move;

    fn deref(&self) -> &Move {
        &self.made
    }
}

fn numbers(phases: &Option<Vec<Count>>) -> Option<Vec<u32>> {
    phases.as_ref().map(|all| all.iter().map(|it| it.get()).collect())
}

impl Attack {
    /// Whether it is one blow all round its owner, as far as its range.
    pub fn is_circle(&self) -> bool {
        let circle = Extent::Round { inner: 0.0, radius: self.range, arc: 360.0 };
        matches!(&*self.strikes, [only] if only.act == Act::Area(circle, Anchor::default()))
    }

    /// Whether the AI may pick it in a phase.
    pub fn allowed_in(&self, phase: u32) -> bool {
        self.ai && self.phases.as_ref().is_none_or(|all| all.contains(&phase))
    }

    pub(super) fn of_charge(
        kind: &Path,
        stats: &EnemyTuning,
        charge: &Charge,
    ) -> Result<Self, Fault> {
        let path = kind.key("charge");
        if stats.touch.is_some() {
            let cause = "a kind has `touch` or `charge`, not both: a charge brings its own touch";
            return Err(Fault::new(kind.key("touch"), cause).against(path));
        }
        let speed = f64::from(stats.speed.get()) * charge.speed_multiplier.get();
        if speed > MAX_BODY_SPEED {
            let cause = format!("it would rush at {speed:.0} m/s: at most {MAX_BODY_SPEED} m/s");
            return Err(Fault::new(path.key("speed_multiplier"), cause).against(kind.key("speed")));
        }
        check_windup(&path, charge.cooldown, path.key("windup"), charge.windup)?;
        let Charge { end_on_hit, armored, ai, .. } = *charge;
        let speed = stats.speed.get() * charge.speed_multiplier.get() as f32;
        let rush =
            Strike::plain(Act::Rush { speed, ticks: charge.rush.ticks(), end_on_hit, armored });
        let name = Name::new("charge");
        Ok(Self {
            made: Move {
                held: false,
                windup: charge.windup.ticks(),
                recovery: charge.recovery.ticks(),
                walk: 0.0,
                track: charge.track.map_or(0.0, Share::get),
                ..Move::new(&name, &name, vec![rush], charge.cooldown.ticks())
            },
            form: Form::Charge,
            damage: stats.base_attack.get() * charge.damage_multiplier.get(),
            knockback: charge.knockback.get(),
            range: charge.range.get(),
            band: (0.0, charge.range.get()),
            priority: charge.priority.get(),
            phases: numbers(&charge.phases),
            ai,
        })
    }

    pub(super) fn compile(
        path: &Path,
        prefix: &Name,
        attack: &AttackTuning,
        weapons: &BTreeMap<Name, WeaponTuning>,
    ) -> Result<Self, Fault> {
        check_key(path, prefix)?;
        if RESERVED_PREFIXES.contains(&&**prefix) {
            let cause = format!("the prefix `{prefix}` is taken: Agon's own events start with it");
            return Err(Fault::new(path.clone(), cause));
        }
        let (weapon, damage, windup, source) = match &attack.weapon {
            WeaponChoice::Natural(own) => (&own.name, own.damage, own.windup, path.key("weapon")),
            WeaponChoice::Held(name) => {
                let source = Path::of("weapons").key(name);
                let held = match weapons.get(name) {
                    None => Err(unknown("weapon", name, weapons.keys())),
                    Some(weapon) => weapon
                        .held
                        .as_ref()
                        .ok_or(format!("no enemy can hold `{name}`: {source} has no `held`")),
                };
                let refuse = |cause| Fault::new(path.key("weapon"), cause).against(source.clone());
                let held = held.map_err(refuse)?;
                (name, held.damage, held.windup, source.key("held"))
            }
        };
        let mut made = Move {
            held: matches!(attack.weapon, WeaponChoice::Held(_)),
            windup: windup.ticks(),
            recovery: attack.recovery.ticks(),
            walk: attack.walk.get(),
            ..Move::new(prefix, weapon, strikes(path, attack)?, attack.cooldown.ticks())
        };
        check_windup(path, attack.cooldown, source.key("windup"), windup)?;
        made.track = attack.track.map_or(f32::from(made.shot().is_some()), Share::get);
        let range = attack.range.get();
        let (near, far) = made.band().filter(|_| !made.homes()).unwrap_or((0.0, range));
        Ok(Self {
            made,
            form: if attack.kind == AttackKind::Melee { Form::Melee } else { Form::Ranged },
            damage: damage.get(),
            knockback: attack.knockback.get(),
            range,
            band: (near, far.clamp(0.0, range)),
            priority: attack.priority.map_or(0, Count::get),
            phases: numbers(&attack.phases),
            ai: attack.ai,
        })
    }
}

/// Those that are written, or else the one that the attack's own fields describe.
fn strikes(path: &Path, attack: &AttackTuning) -> Result<Vec<Strike>, Fault> {
    let refuse = |key, cause| Fault::new(path.key(key), cause).against(path.key("kind"));
    let ranged_only = [
        ("path", attack.path.is_some()),
        ("speed", attack.speed.is_some()),
        ("radius", attack.radius.is_some()),
        ("lead", attack.lead.is_some()),
        ("splash", attack.splash.is_some()),
        ("effect", attack.effect.is_some()),
    ];
    let mut given = ranged_only.into_iter().filter(|&(_, given)| given).map(|(key, _)| key);
    if let Some(key) = given.next().filter(|_| attack.kind == AttackKind::Melee) {
        return Err(refuse(key, "only a ranged attack has this"));
    }
    let written = attack.strikes.iter().flatten().enumerate();
    let effects = written.map(|(index, it)| (path.key("strikes").index(index), it.effect));
    for (owner, effect) in [(path.clone(), attack.effect)].into_iter().chain(effects) {
        effect.map(|it| check_effect(path, attack.cooldown, &owner, it)).transpose()?;
    }
    let mut strikes = match (&attack.strikes, attack.kind) {
        (Some(written), _) => Strike::compile_all(written, attack.arrow(), &path.key("strikes"))?,
        (None, AttackKind::Melee) => {
            let circle = Extent::Round { inner: 0.0, radius: attack.range.get(), arc: 360.0 };
            vec![Strike::plain(Act::Area(circle, Anchor::Owner))]
        }
        (None, _) if attack.path.is_none() || attack.speed.is_none() => {
            let key = if attack.path.is_none() { "path" } else { "speed" };
            return Err(refuse(key, "missing: a ranged attack needs it"));
        }
        (None, _) => vec![Strike::plain(Act::Arrow(Shot::of(attack.arrow())))],
    };
    for strike in strikes.iter_mut().filter(|it| it.act.hurts()) {
        strike.force.effect = strike.force.effect.or(attack.effect);
    }
    Ok(strikes)
}

fn check_effect(
    attack: &Path,
    cooldown: Interval,
    owner: &Path,
    effect: Effect,
) -> Result<(), Fault> {
    let (seconds, least) = (effect.seconds, 2.0 * effect.seconds.written());
    if cooldown.written() >= least {
        return Ok(());
    }
    let cause = format!(
        "{cooldown} is too short for an effect of {seconds}: the victim must get a turn, so the \
         least allowed is {least} s"
    );
    Err(Fault::new(attack.key("cooldown"), cause).against(owner.key("effect").key("seconds")))
}

fn check_windup(attack: &Path, cooldown: Interval, at: Path, windup: Seconds) -> Result<(), Fault> {
    if windup.ticks() < cooldown.ticks() {
        return Ok(());
    }
    let cause = format!("{cooldown} must be longer than the windup of {windup} ({at})");
    Err(Fault::new(attack.key("cooldown"), cause).against(at))
}
