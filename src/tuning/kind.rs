//! An enemy kind as the simulation reads it: checked, with its weapons looked up.

use std::cmp::Reverse;

use super::{
    Charge, Combat, Effect, FlightPath, Interval, Name, Seconds, Ticks, Tuning,
    enemies::{AttackKind, AttackTuning, EnemyTuning, WeaponChoice},
    rules::check_key,
    units::{Count, MAX_BODY_SPEED, Metres, Share},
};
use crate::json::{Fault, Path, unknown};

/// The most attacks that one kind may have, its charge included.
pub const MAX_ATTACKS: usize = 8;

/// Event names that the charge, the touch and shots already use.
const RESERVED_PREFIXES: [&str; 3] = ["charge", "touchAttack", "projectile"];

/// Which of its kind's attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u8);

impl Slot {
    /// The place in any list that has an entry for each attack.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// One kind of enemy.
#[derive(Clone, Debug, PartialEq)]
pub struct Kind {
    /// Its key in `enemies.json`.
    pub name: Name,
    /// Its numbers, as written.
    pub stats: EnemyTuning,
    /// Its charge, melee and ranged attacks, highest priority first.
    pub attacks: Vec<Attack>,
}

/// What every attack has, whatever it does when it resolves.
#[derive(Clone, Debug, PartialEq)]
pub struct Attack {
    /// Its place among its kind's attacks.
    pub slot: Slot,
    /// Starts the name of each of its events, and is the name of its trigger.
    pub prefix: Name,
    /// What results call it.
    pub weapon: Name,
    /// Whether `weapon` is one of `weapons.json`, which can drop.
    pub held: bool,
    /// Before difficulty.
    pub damage: f64,
    /// From the attacker's centre to the target's nearest edge.
    pub range: f32,
    /// From being accepted to resolving.
    pub windup: Ticks,
    /// From ending to being ready.
    pub cooldown: Ticks,
    /// The push on the player.
    pub knockback: f32,
    /// The highest is tried first.
    pub priority: u32,
    /// What it does when it resolves.
    pub form: Form,
}

/// What an attack does when it resolves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Hits all round.
    Melee,
    /// Fires a shot.
    Ranged(Ranged),
    /// Starts a rush.
    Charge(Charge),
}

/// The shot of a ranged attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranged {
    /// How it flies.
    pub path: FlightPath,
    /// Along the ground, or downward on the vertical path.
    pub speed: f32,
    /// The shot's radius.
    pub radius: f32,
    /// The share of the target's motion that the aim allows for.
    pub lead: f32,
    /// The radius that it hits where its flight ends.
    pub splash: f32,
    /// A hold on whatever it hits.
    pub effect: Option<Effect>,
}

impl Kind {
    /// The radius of its body.
    pub fn radius(&self) -> f32 {
        self.stats.radius.get()
    }

    /// The attack in a slot.
    pub fn attack(&self, slot: Slot) -> &Attack {
        &self.attacks[slot.index()]
    }

    /// The attack with an event prefix.
    pub fn attack_named(&self, prefix: &str) -> Option<&Attack> {
        self.attacks.iter().find(|attack| &*attack.prefix == prefix)
    }

    /// Whether it has a charge that is armored.
    #[inline]
    pub fn armored(&self) -> bool {
        self.stats.charge.is_some_and(|charge| charge.armored)
    }

    /// How long a push staggers it.
    pub fn stagger(&self, combat: &Combat) -> Ticks {
        combat.stagger.ticks().scaled(self.stats.stagger_scale.get().into())
    }

    /// How fast it rushes, if it has a charge.
    pub fn rush_speed(&self) -> f32 {
        let factor = self.stats.charge.map_or(0.0, |charge| charge.speed_multiplier.get());
        self.stats.speed.get() * factor as f32
    }

    pub(super) fn compile(name: &Name, stats: &EnemyTuning, all: &Tuning) -> Result<Self, Fault> {
        let path = Path::of("enemies").key(name);
        check_key(&path, name)?;
        let mut attacks = Vec::new();
        if let Some(charge) = stats.charge {
            attacks.push(compile_charge(&path, stats, charge)?);
        }
        for (prefix, attack) in &stats.attacks {
            attacks.push(compile_attack(&path.key("attacks").key(prefix), prefix, attack, all)?);
        }
        if attacks.len() > MAX_ATTACKS {
            let cause =
                format!("{} attacks: at most {MAX_ATTACKS}, with the charge", attacks.len());
            return Err(Fault::new(path.key("attacks"), cause));
        }
        attacks.sort_by_key(|attack| Reverse(attack.priority));
        for (index, attack) in (0..).zip(&mut attacks) {
            attack.slot = Slot(index);
        }
        Ok(Self { name: name.clone(), stats: stats.clone(), attacks })
    }
}

fn compile_charge(kind: &Path, stats: &EnemyTuning, charge: Charge) -> Result<Attack, Fault> {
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
    Ok(Attack {
        slot: Slot(0),
        prefix: Name::new("charge"),
        weapon: Name::new("charge"),
        held: false,
        damage: stats.base_attack.get() * charge.damage_multiplier.get(),
        range: charge.range.get(),
        windup: charge.windup.ticks(),
        cooldown: charge.cooldown.ticks(),
        knockback: charge.knockback.get(),
        priority: charge.priority.get(),
        form: Form::Charge(charge),
    })
}

fn compile_attack(
    path: &Path,
    prefix: &Name,
    attack: &AttackTuning,
    all: &Tuning,
) -> Result<Attack, Fault> {
    check_key(path, prefix)?;
    if RESERVED_PREFIXES.contains(&&**prefix) {
        let cause = format!("the prefix `{prefix}` is taken: Agon's own events start with it");
        return Err(Fault::new(path.clone(), cause));
    }
    let (weapon, damage, windup, source) = match &attack.weapon {
        WeaponChoice::Natural(own) => (&own.name, own.damage, own.windup, path.key("weapon")),
        WeaponChoice::Held(name) => {
            let source = Path::of("weapons").key(name);
            let held = match all.weapons.get(name) {
                None => Err(unknown("weapon", name, all.weapons.keys())),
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
    let form = match attack.kind {
        AttackKind::Melee => melee(path, attack)?,
        AttackKind::Ranged => ranged(path, attack)?,
    };
    check_windup(path, attack.cooldown, source.key("windup"), windup)?;
    Ok(Attack {
        slot: Slot(0),
        prefix: prefix.clone(),
        weapon: weapon.clone(),
        held: matches!(attack.weapon, WeaponChoice::Held(_)),
        damage: damage.get(),
        range: attack.range.get(),
        windup: windup.ticks(),
        cooldown: attack.cooldown.ticks(),
        knockback: attack.knockback.get(),
        priority: attack.priority.map_or(0, Count::get),
        form,
    })
}

fn melee(path: &Path, attack: &AttackTuning) -> Result<Form, Fault> {
    let ranged_only = [
        ("path", attack.path.is_some()),
        ("speed", attack.speed.is_some()),
        ("radius", attack.radius.is_some()),
        ("lead", attack.lead.is_some()),
        ("splash", attack.splash.is_some()),
        ("effect", attack.effect.is_some()),
    ];
    match ranged_only.into_iter().find(|&(_, given)| given) {
        Some((key, _)) => {
            Err(Fault::new(path.key(key), "only a ranged attack has this")
                .against(path.key("kind")))
        }
        None => Ok(Form::Melee),
    }
}

fn ranged(path: &Path, attack: &AttackTuning) -> Result<Form, Fault> {
    let missing = |key| {
        Fault::new(path.key(key), "missing: a ranged attack needs it").against(path.key("kind"))
    };
    if let Some(Effect { seconds, .. }) = attack.effect
        && attack.cooldown.written() < 2.0 * seconds.written()
    {
        let cause = format!(
            "{} is too short for an effect of {seconds}: the victim must get a turn, so the \
             least allowed is {} s",
            attack.cooldown,
            2.0 * seconds.written()
        );
        let other = path.key("effect").key("seconds");
        return Err(Fault::new(path.key("cooldown"), cause).against(other));
    }
    Ok(Form::Ranged(Ranged {
        path: attack.path.ok_or_else(|| missing("path"))?,
        speed: attack.speed.ok_or_else(|| missing("speed"))?.get(),
        radius: attack.radius.map_or(0.0, Metres::get),
        lead: attack.lead.map_or(0.0, Share::get),
        splash: attack.splash.map_or(0.0, Metres::get),
        effect: attack.effect,
    }))
}

fn check_windup(attack: &Path, cooldown: Interval, at: Path, windup: Seconds) -> Result<(), Fault> {
    if windup.ticks() < cooldown.ticks() {
        return Ok(());
    }
    let cause = format!("{cooldown} must be longer than the windup of {windup} ({at})");
    Err(Fault::new(attack.key("cooldown"), cause).against(at))
}
