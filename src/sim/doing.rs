//! A move under way, and the timers round an enemy's moves.

use glam::Vec2;
use serde::Serialize;

use super::{Aim, Tick};
use crate::tuning::{Act, Attack, Guard, Kind, MAX_ATTACKS, Move, Slot, Strike, Style, Ticks};

/// A move under way, the player's or an enemy's. Its numbers stay in the [`Move`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doing {
    /// Which move.
    pub slot: Slot,
    /// The tick that its windup ends on, which its strikes' times count from.
    pub starts: Tick,
    /// Whether that has yet to come.
    pub winding: bool,
    /// Where it is aimed.
    pub aim: Aim,
    /// What is carrying its owner.
    pub travel: Option<Travel>,
    /// How many of its strikes have been made.
    pub made: u8,
    /// Whether the rest will never be.
    pub dropped: bool,
    /// The tick on which a rush ended, which its recovery counts from.
    pub(super) ended: Option<Tick>,
}

/// A strike that carries its owner, until the end of the tick that it `ends`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Travel {
    Lunge {
        velocity: Vec2,
        ends: Tick,
    },
    Leap {
        to: Vec2,
        began: Tick,
        ends: Tick,
    },
    /// Once it has `spent` its hit, it runs on through bodies.
    Rush {
        ends: Tick,
        spent: bool,
    },
}

/// The part of a move that its owner is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    /// A strike is still to come, and none is going on.
    Windup,
    /// A strike is going on.
    Strike,
    /// Every strike is over.
    Recovery,
}

impl Doing {
    pub(super) fn new(made: &Move, now: Tick, aim: Aim) -> Self {
        let (slot, starts) = (made.slot, now + made.windup);
        Self {
            slot,
            starts,
            winding: true,
            aim,
            travel: None,
            made: 0,
            dropped: false,
            ended: None,
        }
    }

    /// The strikes that have been made.
    fn past<'a>(&self, made: &'a Move) -> &'a [Strike] {
        &made.strikes[..made.strikes.len().min(self.made.into())]
    }

    /// The next strike, if one is still to come.
    pub fn coming<'a>(&self, made: &'a Move) -> Option<&'a Strike> {
        made.strikes.get(usize::from(self.made)).filter(|_| !self.dropped)
    }

    /// The strikes that are going on, latest first.
    pub fn current<'a>(
        &self,
        made: &'a Move,
        now: Tick,
    ) -> impl Iterator<Item = &'a Strike> + use<'a> {
        let Self { starts, ended, .. } = *self;
        let going =
            move |it: &&Strike| ended.is_none() && now < starts + it.end().max(it.at + Ticks(1));
        self.past(made).iter().rev().filter(going)
    }

    /// The guard that is up, and its strike.
    pub fn guard<'a>(&self, made: &'a Move, now: Tick) -> Option<(Guard, &'a Strike)> {
        let mut current = self.current(made, now).filter(|_| !self.dropped);
        current.find_map(|it| if let Act::Guard(guard) = it.act { Some((guard, it)) } else { None })
    }

    /// Whether its owner is in the air.
    #[inline]
    pub fn airborne(&self) -> bool {
        matches!(self.travel, Some(Travel::Leap { .. }))
    }

    /// Whether it takes up one of the enemies' turns. A chain keeps its turn to the end.
    pub fn has_turn(&self, made: &Move, now: Tick) -> bool {
        made.next.is_some() || self.beat(made, now).0 != Beat::Recovery
    }

    /// Whether it has run its whole length.
    pub(super) fn over(&self, made: &Move, now: Tick) -> bool {
        !self.winding
            && self.travel.is_none()
            && self.coming(made).is_none()
            && now >= self.end(made)
    }

    /// The tick on which it will have.
    pub fn end(&self, made: &Move) -> Tick {
        self.ended.unwrap_or(self.starts + made.active()) + made.recovery
    }

    /// Holds back what a tick's movement would have used up: its windup, or its lunge.
    pub(super) fn pause(&mut self) {
        if self.winding {
            self.starts = self.starts.next();
        } else if let Some(Travel::Lunge { ends, .. }) = &mut self.travel {
            *ends = ends.next();
        }
    }

    /// Puts off its strikes and its end by a tick. A freeze does this even on the tick that it
    /// lands, which is after the movement.
    pub(super) fn put_off(&mut self) {
        if !self.winding {
            (self.starts, self.ended) = (self.starts.next(), self.ended.map(Tick::next));
        }
    }

    /// Which part it is in, of which strike, and how much of that part has run, from 0 to 1.
    pub fn beat<'a>(&self, made: &'a Move, now: Tick) -> (Beat, &'a Strike, f32) {
        let (past, since) = (self.past(made), now.since(self.starts));
        let done = past.iter().map(Strike::end).max().unwrap_or_default();
        let last = past.last().unwrap_or(&made.strikes[0]);
        // A blade that is out during a lunge is what there is to see.
        let current =
            self.current(made, now).find(|it| it.act.hurts()).or(self.current(made, now).next());
        match (current, self.coming(made)) {
            (Some(it), _) => (
                Beat::Strike,
                it,
                Ticks(since.0.saturating_sub(it.at.0) + 1).share_of(it.act.length()),
            ),
            (None, Some(next)) => {
                let whole = if past.is_empty() {
                    made.windup + next.at
                } else {
                    Ticks(next.at.0.saturating_sub(done.0))
                };
                (Beat::Windup, next, 1.0 - (self.starts + next.at).since(now).share_of(whole))
            }
            (None, None) => {
                (Beat::Recovery, last, 1.0 - self.end(made).since(now).share_of(made.recovery))
            }
        }
    }
}

/// A strike that has been made. No rule depends on it: it is there for the follow-through to be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Struck {
    /// How it looks.
    pub style: Style,
    /// The tick that it was made on.
    pub on: Tick,
    /// And the tick that it was over.
    pub until: Tick,
}

/// Why a trigger was refused. The checks run in this order, and a refusal costs nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "camelCase")]
#[strum(serialize_all = "camelCase")]
pub enum Refusal {
    /// The attacker is frozen.
    Frozen,
    /// Its poise has been broken.
    Stunned,
    /// It is busy with an attack.
    WindingUp,
    /// It is in the recovery of one.
    Recovering,
    /// This attack is not ready.
    Cooldown,
    /// The trigger named no target.
    NoTarget,
    /// The target is something with no health.
    NoStats,
    /// The target is dead.
    TargetDead,
    /// The target is too far.
    OutOfRange,
    /// Melee only: a wall is between them.
    Blocked,
    /// Charges only: the attacker is staggered.
    Staggered,
}

/// The switch and counters of a touch attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TouchState {
    /// Whether it is switched on.
    pub on: bool,
    /// Its hits since it was last switched on.
    pub hits: u32,
    /// The first tick on which it can hit again.
    pub ready: Tick,
}

impl TouchState {
    pub(super) fn switch(&mut self, on: bool) {
        if on {
            self.hits = 0;
        }
        self.on = on;
    }
}

/// What an enemy's attacks are doing, and their timers.
#[derive(Clone, Debug, PartialEq)]
pub struct Attacks {
    /// The one that it is busy with. Most of a crowd has none, so it is kept out of line.
    pub doing: Option<Box<Doing>>,
    /// Its touch attack.
    pub touch: TouchState,
    /// Its last strike.
    pub struck: Option<Struck>,
    ready: [Tick; MAX_ATTACKS],
    pub(super) refusals: [Option<Refusal>; MAX_ATTACKS],
}

impl Attacks {
    pub(super) fn new(kind: &Kind) -> Self {
        let touch = TouchState { on: kind.stats.touch.is_some(), hits: 0, ready: Tick::START };
        let (doing, struck, ready, refusals) = Default::default();
        Self { doing, touch, struck, ready, refusals }
    }

    /// Whether the timers kept for one tuning of a kind mean the same under another.
    pub(super) fn same_layout(old: &Kind, new: &Kind) -> bool {
        let outline = |attack: &Attack| (attack.name.clone(), attack.form, attack.strikes.len());
        old.attacks.iter().map(outline).eq(new.attacks.iter().map(outline))
            && old.stats.touch.is_some() == new.stats.touch.is_some()
    }

    /// The move under way, and its attack.
    #[inline]
    pub fn under_way<'a>(&self, kind: &'a Kind) -> Option<(&Doing, &'a Attack)> {
        self.doing.as_deref().map(|doing| (doing, kind.attack(doing.slot)))
    }

    /// What is carrying it.
    #[inline]
    pub fn travel(&self) -> Option<Travel> {
        self.doing.as_ref()?.travel
    }

    /// Whether it is in the air.
    #[inline]
    pub fn airborne(&self) -> bool {
        self.doing.as_deref().is_some_and(Doing::airborne)
    }

    /// Whether other bodies stop at this one.
    #[inline]
    pub fn solid(&self) -> bool {
        !matches!(self.travel(), Some(Travel::Rush { spent: true, .. } | Travel::Leap { .. }))
    }

    /// How long until an attack is ready.
    pub fn cooldown_left(&self, slot: Slot, now: Tick) -> Ticks {
        self.ready[slot.index()].since(now)
    }

    /// How long an attack has been ready for.
    pub(super) fn ready_for(&self, slot: Slot, now: Tick) -> Ticks {
        now.since(self.ready[slot.index()])
    }

    pub(super) fn make_ready(&mut self, slot: Slot, on: Tick) {
        self.ready[slot.index()] = on;
    }

    /// Why an attack was last refused, unless it has been accepted since.
    pub fn refusal(&self, slot: Slot) -> Option<Refusal> {
        self.refusals[slot.index()]
    }

    /// However an attack ends, its cooldown starts.
    pub(super) fn finish(&mut self, attack: &Move, now: Tick) {
        self.doing = None;
        self.make_ready(attack.slot, now + attack.cooldown);
    }
}
