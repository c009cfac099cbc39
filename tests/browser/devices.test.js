import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { BROWSERS, agon, open } from "./page.js";

const BUTTON = { A: 0, B: 1, X: 2, Start: 9, Down: 13 };
const degrees = ([x, y]) => (Math.atan2(y, x) * 180) / Math.PI;

// Runs in the page: a standard pad, in the second of the browser's slots.
function standInPad() {
  window.rumbles = [];
  window.pad = {
    index: 1, connected: true, mapping: "standard", axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false })),
    vibrationActuator: { playEffect: async (_, effect) => rumbles.push(effect) },
  };
  navigator.getGamepads = () => [null, pad];
}

for (const browser of BROWSERS) {
  test(`a pad alone opens the sandbox, aims, hits and is missed, in ${browser}`, async (t) => {
    const game = await open(t, { browser, before: standInPad });
    const tap = async (...buttons) => {
      for (const [button, pressed] of buttons.flatMap((it) => [[it, true], [it, false]])) {
        await game.evaluate(([button, pressed]) => (pad.buttons[button].pressed = pressed), [button, pressed]);
        await game.frames(2);
      }
    };
    const lean = (axes) => game.evaluate((axes) => (pad.axes = axes), axes);
    await tap(BUTTON.Down, BUTTON.Down, BUTTON.A);
    await game.until((it) => it.scenario === "sandbox" && it.device === "pad");
    await lean([1, 0, 0.94, -0.34]);
    const { aim } = await game.until((it) => it.player[0] > 0.6);
    assert(Math.abs(degrees(aim) - 20) < 0.6, `${aim}`);
    await tap(BUTTON.X);
    await game.until((it) => it.hits > 0);
    await game.picture(`pad-${browser}`);
    assert(await game.evaluate(() => rumbles.length > 0 && rumbles.every((it) => it.strongMagnitude > 0 && it.duration < 500)));

    await game.evaluate(() => (pad.connected = false));
    await game.until((it) => it.screen === "Paused" && it.notice?.includes("unplugged"));
    if (browser === "chromium") assert.match(agon("sim", await game.download("y")), /damage +player → medusa/);
  });

  test(`the mouse aims and attacks, and is the lab's in a pause, in ${browser}`, async (t) => {
    const game = await open(t, { browser, query: "?scenario=sandbox" });
    const { mouse } = game.page;
    await game.evaluate(() => addEventListener("contextmenu", (event) => (window.menu = !event.defaultPrevented)));
    await mouse.move(300, 100);
    await mouse.move(900, 200, { steps: 3 });
    const { aim } = await game.until((it) => it.device === "mouse" && it.aim[1] > 0);
    assert(degrees(aim) > 10 && degrees(aim) < 40, `${aim}`);
    await game.page.keyboard.down("d");
    await game.until((it) => it.player[0] > 0.6);
    await game.page.keyboard.up("d");
    await mouse.click(900, 200, { button: "right" });
    await game.until((it) => it.hits > 0);
    assert.deepEqual(await game.evaluate(() => [window.menu, glcanvas.style.cursor]), [false, "crosshair"]);
    await game.press("p");
    await mouse.click(900, 200);
    assert((await game.settle()).paused);
  });

  test(`/, ' and \` are the game's, and the browser's shortcuts are not, in ${browser}`, async (t) => {
    const game = await open(t, { browser, query: "?scenario=arena" });
    await game.press("/");
    await game.page.keyboard.type("event log");
    await game.press("Enter", "'", "`");
    assert.equal((await game.settle()).screen, "Overlays");
    await game.press("Escape");

    const taken = await game.evaluate(() => {
      const keys = [{ code: "KeyT", key: "t", metaKey: true }, { code: "KeyY", key: "y", metaKey: true }, { code: "KeyL", key: "l", ctrlKey: true },
        { code: "ArrowLeft", key: "ArrowLeft", altKey: true }, { code: "F5", key: "F5" }, { code: "F12", key: "F12" }];
      return keys.filter((key) => !glcanvas.dispatchEvent(new KeyboardEvent("keydown", { ...key, cancelable: true })));
    });
    const { keys, notice } = await game.settle();
    assert.deepEqual([taken, keys, notice], [[], "fight", null]);
    const { overlays } = JSON.parse(await game.evaluate(() => localStorage.getItem("agon.settings")));
    assert.deepEqual(overlays.slice(3), ["velocity", "log"]);
  });
}

test("under a Russian layout T opens Tuning and types nothing, and under a French one Ctrl+Z goes by its letter", async (t) => {
  const game = await open(t, { query: "?scenario=arena" });
  const send = (key) => game.evaluate((key) => ["keydown", "keyup"].forEach((sort) => glcanvas.dispatchEvent(new KeyboardEvent(sort, { ...key, bubbles: true }))), key);
  await send({ code: "KeyT", key: "е" });
  await game.press("ArrowRight");
  assert.equal((await game.settle()).edits, 1);
  await send({ code: "KeyW", key: "z", ctrlKey: true });
  assert.equal((await game.settle()).edits, 0);
});

test("a hit is heard through the limiter, and Save to config is one download", async (t) => {
  const listen = () => {
    const { start } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function () {
      heard.push(Math.max(...this.buffer.getChannelData(0).slice(0, 9000)));
      start.call(this);
    };
  };
  const game = await open(t, { query: "?scenario=knockback&set=player.knockback=3&set=combat.stagger=0.3", before: listen });
  await game.press("Shift");
  await game.page.waitForTimeout(500);
  await game.until((it) => it.hits > 0);
  assert(await game.evaluate(() => heard.length >= 2 && heard.every((peak) => peak > 0.1 && peak < 1)));

  const zip = readFileSync(await game.download("t", "Tab", "Tab", "Tab", "Enter"), "latin1");
  assert.match(zip, /^PK[^]*"knockback": 3,/);
  assert.match(zip, /combat\.json[^]*"stagger": 0.3,/);
});
