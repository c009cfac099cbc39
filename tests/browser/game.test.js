import assert from "node:assert/strict";
import { test } from "node:test";
import { BROWSERS, clay, open } from "./page.js";

for (const browser of BROWSERS) test(`keys alone go from the title to a first kill, in ${browser}`, async (t) => {
  const game = await open(t, { browser });
  assert.equal((await game.status()).screen, "Title");
  await game.picture("title");
  await game.press("Enter");
  await game.until((it) => it.scenario === "trials");
  const ways = ["d", "w", "a", "s"];
  await game.until((it) => it.kills > 0, async () => {
    const { hits } = await game.status();
    await game.press("j");
    await game.frames(32);
    // Turn after a miss.
    if ((await game.status()).hits === hits) await game.press(ways[ways.push(ways.shift()) - 1]);
  });
  assert(clay(await game.picture(`first-kill-${browser}`)) > 0.35);
});

test("a defeat reaches the result screen, which restarts the run", async (t) => {
  const game = await open(t, { query: "?scenario=trials&set=player.health=1" });
  const lost = await game.until((it) => it.screen === "Result");
  assert.equal(lost.outcome, "defeat");
  await game.picture("result");
  await game.press("ArrowDown", "Enter");
  const again = await game.until((it) => it.screen === "fight");
  assert(again.end < lost.end && again.attempt === 2 && again.outcome === null);
});

test("no bound key scrolls or reloads a tall page", async (t) => {
  const game = await open(t, { query: "?scenario=sandbox" });
  await game.page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("div"), { style: "height: 4000px" }));
    window.scrollTo(0, 100);
    window.sameLoad = true;
  });
  const named = "ArrowUp ArrowDown ArrowLeft ArrowRight Space Shift Tab Enter PageUp PageDown Home End Backspace Delete";
  const keys = [...named.split(" "), ..."wasdjkxczlqefgrpnmbiyvoh123456789,.;[]\\-=0tu/`'", ...[1, 2, 3, 4, 6, 7, 8, 9, 10].map((n) => `F${n}`)];
  for (const key of keys) {
    await game.press(key);
    if ("htu/`".includes(key)) await game.press("Escape");
    if (key.length > 1) await game.settle();
    assert.deepEqual(await game.page.evaluate(() => [window.scrollY, window.sameLoad, document.activeElement.id]), [100, true, "glcanvas"], key);
  }
});

test("losing focus pauses, and the player stands still afterward", async (t) => {
  const game = await open(t, { query: "?scenario=sandbox" });
  await game.page.keyboard.down("a");
  await game.until((it) => it.player[0] < -1.2);
  const focus = (has) => game.page.evaluate((has) => {
    document.hasFocus = () => has;
    dispatchEvent(new Event(has ? "focus" : "blur"));
  }, has);
  await focus(false);
  const paused = await game.until((it) => it.paused);
  await focus(true);
  await game.press("p");
  assert.deepEqual((await game.until((it) => it.tick > paused.tick + 20)).player, paused.player);
});

test("settings are kept, and damaged ones are set aside", async (t) => {
  const game = await open(t, { query: "?scenario=arena" });
  const stored = () => game.page.evaluate(() => ({ ...localStorage }));
  await game.press("F6");
  await game.settle();
  if ((await game.reload()).screen === "Title") await game.press("Enter");
  await game.press("F4");
  await game.settle();
  assert.deepEqual(JSON.parse((await stored())["agon.settings"]).overlays, ["knockback", "stagger", "freeze", "bodies", "log"]);

  await game.page.evaluate(() => localStorage.setItem("agon.settings", "{ half"));
  await game.page.reload();
  await game.until((it) => it.notice?.includes("set aside"));
  assert.equal((await stored())["agon.settings-damaged"], "{ half");
});

test("it fills a resized window at twice the density", async (t) => {
  const game = await open(t, { query: "?scenario=knockback", deviceScaleFactor: 2, viewport: { width: 700, height: 500 } });
  await game.page.setViewportSize({ width: 960, height: 540 });
  await game.settle();
  assert.deepEqual(await game.page.evaluate(() => [glcanvas.width, glcanvas.height]), [1920, 1080]);
  assert(clay(await game.picture("high-dpi")) > 0.35);
});

test("a bad link and a bad file get messages, as text", async (t) => {
  const game = await open(t, { query: "?scenario=arena&set=player.knockbak=<b>3" });
  await game.until((it) => it.notice?.includes("did you mean `knockback`"));
  await game.drop("<i>café.json", Buffer.from('\ufeff{"spawns": [{"kind": "shad", "at": [0, 0]}]}', "utf16le"));
  await game.until((it) => it.notice?.includes("<i>café.json:1: spawns[0].kind"));
  assert.equal(await game.page.locator("#spoken > *").count(), 0);
});
