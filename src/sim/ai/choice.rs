//! Which attack an enemy makes, and when.

use super::{ARRIVED, Brain, Mind, Task, line::has_line, place::Stance, turns::Turns};
use crate::{
    sim::{
        EnemyMut, Mover, Refusal, State, Target,
        moves::{enemy as attack, summon},
    },
    tuning::{Act, Attack, Form, Kind, Rules, Ticks},
};

/// For this many free ticks an enemy holds its other attacks back to line up an overdue one.
const INSISTENCE: u16 = 120;

fn began(enemy: &mut EnemyMut, attack: &Attack) {
    *enemy.brain = Brain { task: Task::Attack(attack.slot), ..Brain::new(enemy.brain.mind) };
}

/// Starts the attack that opens a new phase, if there is one. Says whether it is busy with that.
pub fn open_phase(
    enemy: &mut EnemyMut,
    state: &mut State,
    rules: &Rules,
    kind: &Kind,
    turns: &mut Turns,
) -> bool {
    while enemy.condition.phases_opened < enemy.condition.phases_started {
        let opener =
            kind.openers.get(usize::from(enemy.condition.phases_opened)).copied().flatten();
        let Some(attack) =
            opener.map(|slot| kind.attack(slot)).filter(|_| state.player.vitals.alive())
        else {
            enemy.condition.phases_opened += 1;
            continue;
        };
        let held = enemy.status.freeze.covers(state.now) || enemy.status.stun.covers(state.now);
        if !held && turns.admit(enemy, state.now, kind) {
            enemy.condition.phases_opened += 1;
            attack::begin(enemy, state, rules, attack);
            began(enemy, attack);
        }
        return true;
    }
    false
}

/// Whether the AI may pick an attack, and it would do something.
fn is_open(attack: &Attack, enemy: &EnemyMut) -> bool {
    let in_vain =
        |act: &Act| matches!(act, Act::Summon(it) if summon::room(it, enemy.condition) == 0);
    attack.allowed_in(enemy.condition.phase()) && !attack.strikes.iter().all(|it| in_vain(&it.act))
}

/// The attack that has been ready for longest, if that is too long. Priority alone would let two
/// quick attacks starve a third, and would never step back for a ring.
pub fn overdue<'a>(
    enemy: &mut EnemyMut,
    state: &State,
    rules: &Rules,
    kind: &'a Kind,
) -> Option<&'a Attack> {
    if kind.plain {
        return None;
    }
    let ready_for = |attack: &Attack| enemy.attacks.ready_for(attack.slot, state.now);
    let open = kind.attacks.iter().rev().filter(|it| is_open(it, enemy));
    let goal = open
        .max_by_key(|it| ready_for(it))
        .filter(|it| ready_for(it) > rules.combat.ai.overdue.ticks())?;
    // While the player is out of everything's range, nothing is being held back.
    let player = state.player.body.disc(rules.player.radius.get());
    let tempted =
        kind.attacks.iter().any(|it| is_open(it, enemy) && player.within(it.band.1, enemy.body.at));
    enemy.brain.insisted += u16::from(tempted);
    if enemy.brain.insisted > INSISTENCE {
        enemy.brain.insisted = 0;
        enemy.attacks.make_ready(goal.slot, state.now);
        return None;
    }
    Some(goal)
}

/// Triggers the attacks that can reach the player, by priority, until one is accepted. Trying them
/// all is what keeps a cooling charge from starving the axe. With a `goal`, it tries only that.
pub fn pick(
    enemy: &mut EnemyMut,
    state: &mut State,
    rules: &Rules,
    (kind, stance): (&Kind, Stance),
    goal: Option<&Attack>,
    turns: &mut Turns,
) -> bool {
    if enemy.brain.mind != Mind::Hunting || !state.player.vitals.alive() {
        return false;
    }
    let (at, now, player) =
        (enemy.body.at, state.now, state.player.body.disc(rules.player.radius.get()));
    let waited = std::mem::take(&mut enemy.brain.waited);
    for attack in goal.map_or(&kind.attacks[..], std::slice::from_ref) {
        let (near, far) = attack.band;
        if !player.within(far, at)
            || (near > 0.0 && player.at.distance(at) < near)
            || !(kind.plain || is_open(attack, enemy))
        {
            continue;
        }
        let good_moment = if attack.form == Form::Melee {
            let ai = &rules.combat.ai;
            enemy.brain.waited = Ticks(waited.0 + 1);
            player.within((far * ai.step_in.get()).max(stance.stop()) + ARRIVED, at)
                || waited >= ai.patience.ticks()
                || kind.stats.speed.get() == 0.0
                || near > 0.0
        } else {
            // One that would only be refused for its cooldown again spares the look along its line.
            let refused_alike = enemy.attacks.refusal(attack.slot) == Some(Refusal::Cooldown)
                && enemy.attacks.cooldown_left(attack.slot, now) > Ticks::ZERO
                && !enemy.status.freeze.covers(now);
            !refused_alike && has_line(at, attack, Mover::of(kind), state, rules)
        };
        let able =
            |enemy: &EnemyMut| attack::check(enemy, state, rules, attack, Target::Player).is_none();
        if good_moment && turns.are_taken() && able(enemy) && !turns.admit(enemy, now, kind) {
            return false;
        } else if good_moment && attack::trigger(enemy, state, rules, attack, Target::Player) {
            began(enemy, attack);
            return true;
        }
    }
    false
}
