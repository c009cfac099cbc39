//! The combat rules, as small scenes with exact ticks and events. Each expected value is worked
//! out from `docs/rules.md`, not read off a run.

mod ai;
mod attacks;
mod bodies;
mod charge;
mod drops;
mod examples;
mod holds;
mod invariants;
mod knockback;
mod moves;
mod outcome;
mod player;
mod properties;
mod random_moves;
mod reach;
mod scene;
mod shots;
mod tempo;
