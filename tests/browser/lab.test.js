import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BROWSERS, agon, open, out } from "./page.js";

test("a designer hits, rewinds, retunes, sees the ghost, saves the replay and loads it", async (t) => {
  const game = await open(t, { query: "?scenario=sandbox" });
  // Near enough for a second swing to reach Medusa after her slide.
  await game.page.keyboard.down("d");
  await game.until((it) => it.player[0] > 0.7);
  await game.page.keyboard.up("d");
  await game.press("j");
  const hit = await game.until((it) => it.hits > 0);
  await game.until((it) => it.tick > hit.tick + 40);

  await game.press("[");
  const rewound = await game.until((it) => it.paused);
  assert(rewound.tick <= hit.tick && rewound.end > hit.tick + 40);

  await game.press("t");
  await game.page.keyboard.type("player.knockback");
  await game.press("Enter", "4", "Enter");
  await game.until((it) => it.what_if && it.tick > rewound.tick + 15);
  await game.picture("what-if");
  await game.page.waitForURL(/\?scenario=sandbox&set=player.knockback=4$/);

  const config = await game.download("Tab", "Tab", "Tab", "Enter");
  assert.match(readFileSync(config, "utf8"), /Every weapon shares[^]*"knockback": 4,/);

  await game.press("Escape", "p");
  await game.until((it) => !it.paused && it.tick > rewound.tick + 40);
  await game.press("j");
  await game.until((it) => it.hits > 1);
  const replay = await game.download("p", "y");
  const pushes = agon("sim", replay, "--json").trim().split("\n").map((line) => JSON.parse(line)).filter((it) => it.event === "knockback");
  assert.deepEqual(pushes.map((it) => it.strength), [2, 4]);

  const { end } = await game.settle();
  await game.drop("replay.json", readFileSync(replay));
  await game.until((it) => it.notice?.includes(`Replay loaded: all ${end} ticks match its hashes. This is attempt 2`));
});

for (const browser of BROWSERS) test(`10,000 ticks of every kind hash the same in ${browser} as natively`, async (t) => {
  // Everyone lives throughout, so that every sort of attack is still in the air at the end.
  const scenario = JSON.parse(readFileSync(join(import.meta.dirname, "../../assets/scenarios/menagerie.json")));
  scenario.tuning = { player: { health: 1e6, attack: 1 }, enemies: Object.fromEntries(scenario.spawns.map(({ kind }) => [kind, { health: 1e5 }])) };
  writeFileSync(join(out, "long.json"), JSON.stringify({ ...scenario, ticks: 10_000 }));
  const log = agon("sim", "long.json", "--record", "long-replay.json", "--force");
  assert.match(log, /^ +9\d\d\d +rockAttackFired/m);
  const replay = JSON.parse(readFileSync(join(out, "long-replay.json")));

  const game = await open(t, { browser });
  await game.drop("long-replay.json", JSON.stringify(replay));
  assert.equal((await game.until((it) => it.notice)).notice, "Replay loaded: all 10000 ticks match its hashes.");

  replay.replay.hashes[120] = "00000000" + replay.replay.hashes[120].slice(8);
  await game.drop("altered.json", JSON.stringify(replay));
  await game.until((it) => it.notice?.includes("departs from its recording at tick 7201"));
});

for (const browser of BROWSERS) test(`every sort of strike hashes the same in ${browser} as natively`, async (t) => {
  const manual = readFileSync(join(import.meta.dirname, "../../docs/moves.md"), "utf8");
  const [weapons, enemies, scenario] = manual.split("```json").slice(1).map((it) => JSON.parse(it.split("```")[0]));
  enemies.gorgon_queen.health = 3000;
  enemies.gorgon_queen.phases[0].below = 0.95;
  enemies.skeleton = { health: 1e4, shield: {}, attacks: { meleeAttack: { strikes: [{ guard: { parry: true } }, { at: 0.3, lunge: {} }, { at: 0.3, blade: { sweep: 140 } }] } } };
  const spawns = [...scenario.spawns, { kind: "skeleton", at: [-5, 2], count: 3 }];
  const script = [{ tick: 9, do: "attack", every: 25 }, { tick: 200, do: "heavy", every: 310 }];
  const all = { ...scenario, ticks: 6000, expect: [], player: { weapons: Object.keys(weapons), upgraded: true }, spawns, script };
  writeFileSync(join(out, "strikes.json"), JSON.stringify({ ...all, tuning: { weapons, enemies, player: { health: 1e6 } } }));
  const log = agon("sim", "strikes.json", "--record", "strikes-replay.json", "--force");
  for (const event of ["area", "lunge", "leap", "guard", "guarded", "parried", "arrival", "sprayFired", "slam", "poiseBroken"]) {
    assert.match(log, new RegExp(`^ +\\d+ +${event} `, "m"), event);
  }

  const game = await open(t, { browser });
  await game.drop("strikes-replay.json", readFileSync(join(out, "strikes-replay.json"), "utf8"));
  assert.equal((await game.until((it) => it.notice)).notice, "Replay loaded: all 6000 ticks match its hashes.");
});

test("a link can time its scenario, and leaves it paused at the start", async (t) => {
  const game = await open(t, { query: "?scenario=horde-100&bench" });
  const { notice, paused, tick } = await game.until((it) => it.notice);
  assert.match(notice, /^A tick of horde-100 takes \d+\.\d{4} ms here\.$/);
  assert.deepEqual([paused, tick], [true, 0]);
});
