import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { agon, open } from "./page.js";

test("a built layout and its edits go by link to another tab, and undo takes an edit out of the address", async (t) => {
  const game = await open(t, { query: "?scenario=sandbox&set=player.knockback=4" });
  await game.press("u", "Enter", "ArrowDown", "w", "w", "w", "w", "Enter");
  await game.page.waitForURL(/set=player.knockback=4#draft=/);
  await game.picture("building");
  const link = await game.copy("5");

  await game.press("t", "ArrowRight");
  await game.page.waitForURL(/combat.stagger=0.3/);
  await game.press("Control+z");
  await game.page.waitForURL((url) => url.href === link);
  await game.page.close();

  const other = await game.tab(link);
  await other.until((it) => it.tick > 0 && it.edits === 1);
  const replay = JSON.parse(readFileSync(await other.download("y")));
  assert.deepEqual([replay.spawns.at(-1), replay.arena.walls.at(-1)], [{ kind: "shade", at: [4, 0] }, [3.5, 1.5, 4.5, 2.5]]);
});

test("a reload offers the Trials back, with the death and the retry", async (t) => {
  const game = await open(t, { query: "?scenario=trials&set=player.health=1" });
  await game.until((it) => it.screen === "Result");
  await game.press("r", "d");
  await game.until((it) => it.attempt === 2 && it.tick > 5);
  await game.press("p");
  const left = await game.settle();

  // Twice, since the title screen must go on offering it.
  await game.reload();
  assert.equal((await game.reload()).screen, "Title");
  await game.picture("continue");
  await game.press("Enter");
  const back = await game.until((it) => it.screen === "fight" && !it.loading);
  const facts = ({ attempt, tick, edits, player, paused }) => ({ attempt, tick, edits, player, paused });
  assert.deepEqual(facts(back), facts(left));
  const replay = await game.download("y");
  assert.match(agon("sim", replay, "--attempt", "1"), /defeat on tick/);
  await game.press("Tab", ";");
  await game.until((it) => it.attempt === 1 && !it.loading && it.outcome === "defeat");
  await game.picture("attempts");
});

test("a short replay is a link, even when it is pasted over the page's own", async (t) => {
  const game = await open(t, { query: "?scenario=knockback" });
  await game.until((it) => it.tick > 60);
  await game.press("[");
  const { tick } = await game.until((it) => it.paused);
  const link = await game.copy("6");
  await game.page.close();

  const other = await game.tab(link.replace(/#.*/, ""));
  await other.page.goto(link);
  const opened = await other.until((it) => it.notice?.includes("match its hashes"));
  assert.deepEqual([opened.tick, opened.paused], [tick, true]);
});

test("several files dropped together each get an answer", async (t) => {
  const game = await open(t, { query: "?scenario=arena" });
  await game.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const files = { "p.png": new Uint8Array([0x89, 0x50, 0, 0]), "a.json": "{}", "b.json": "{}", "player.json": '{"speed": 9}' };
    for (const [name, bytes] of Object.entries(files)) dataTransfer.items.add(new File([bytes], name));
    glcanvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  const { notice, edits } = await game.until((it) => it.scenario === "a");
  assert.match(notice, /p.png: not a JSON file[^]*not: b.json[^]*Applied player.json/);
  assert.equal(edits, 1);
});

test("a new move is made by keys alone, and goes by link to another tab", async (t) => {
  const game = await open(t, { query: "?scenario=sandbox" });
  await game.press("Backslash");
  await game.until((it) => it.keys === "moves");
  await game.press("ArrowDown", "ArrowDown", "ArrowDown", "Enter", "d", "d", "w");
  await game.page.waitForURL(/move1/);
  await game.picture("moves");
  const link = await game.copy("5");
  await game.page.close();

  const other = await game.tab(link);
  await other.until((it) => it.tick > 0 && it.edits === 2);
  const { sword } = JSON.parse(readFileSync(await other.download("y"))).replay.tuning.weapons;
  const [{ at, blade }] = sword.moves.move1.strikes;
  assert.deepEqual([[sword.light, ...Object.values(sword.moves)].filter((it) => it.next === "move1").length, at, blade.seconds], [1, 0.033, 0.267]);
});
