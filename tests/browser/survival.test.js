import assert from "node:assert/strict";
import { test } from "node:test";
import { clay, open } from "./page.js";

// Runs in the page.
function refuseEverything() {
  const refuse = () => {
    throw new DOMException("refused", "SecurityError");
  };
  Object.defineProperty(window, "localStorage", { get: refuse });
  history.replaceState = navigator.getGamepads = navigator.clipboard.writeText = navigator.keyboard.getLayoutMap = refuse;
  window.AudioContext = URL.createObjectURL = refuse;
}

for (const [name, before] of [["usual", undefined], ["refusing", refuseEverything]]) {
  test(`a lost WebGL context comes back with the run, paused, in a ${name} browser`, async (t) => {
    const game = await open(t, { query: "?scenario=sandbox&set=player.knockback=3", before });
    await game.page.keyboard.down("d");
    await game.until((it) => it.tick > 80);
    await game.page.keyboard.up("d");
    await game.press("j", "5", "y");
    const left = await game.until((it) => it.hits > 0);

    await game.evaluate(() => (window.loser = gl.getExtension("WEBGL_lose_context")).loseContext());
    await game.page.locator("#message", { hasText: "graphics" }).waitFor();
    await game.frames(60);
    await game.evaluate(() => loser.restoreContext());
    const back = await game.until((it) => it.notice?.includes("graphics are back") && !it.loading);
    assert(back.paused && back.hits === left.hits && back.edits === 1 && back.tick - left.tick <= 6 && back.tick >= left.tick);
    assert(clay(await game.picture("restored")) > 0.35);
    await game.press("p");
    await game.until((it) => it.tick > back.tick + 10);
  });
}

// As itch.io makes its frames; and one that is allowed nothing but to run.
const ITCH = 'allow="autoplay; fullscreen *; gamepad; gyroscope; accelerometer" scrolling="no" allowfullscreen';
for (const [name, frame] of [["itch.io's", ITCH], ["a strict", `sandbox="allow-scripts allow-same-origin" allow="gamepad 'none'"`]]) {
  test(`it plays in ${name} frame, which it does not scroll, and a replay can be had`, async (t) => {
    const game = await open(t, { query: "?scenario=sandbox", frame });
    await game.page.mouse.click(100, 20);
    await game.page.keyboard.down("ArrowRight");
    await game.until((it) => it.player[0] > 0.6);
    await game.page.keyboard.up("ArrowRight");
    await game.press("j");
    await game.until((it) => it.hits > 0);
    await game.press("Space", "ArrowDown", "y");
    assert(clay(await game.picture("frame")) > 0.2);
    assert.equal(await game.page.evaluate(() => scrollY), 0);
    const text = await game.evaluate(() => !tray.hidden && tray.querySelector("textarea").value);
    assert(JSON.parse(text).replay.inputs.length > 2);
  });
}

const SPOILS = {
  "is missing": () => null,
  "is cut short": (bytes) => bytes.subarray(0, bytes.length / 2),
  "is the host's fallback page": () => "<!doctype html><title>Not here</title>",
};
test("the page names a file that does not load, and says what to do", async (t) => {
  let [file, spoil] = ["agon.wasm", SPOILS["is missing"]];
  const { page } = await open(t, { spoil: (name, bytes) => (name === file ? spoil(bytes) : bytes) });
  for (file of ["agon.wasm", "gl.js", "sapp_jsutils.js", "input.js", "sound.js", "agon.js"]) {
    for (spoil of Object.values(SPOILS)) {
      await page.reload();
      await page.locator("#message", { hasText: new RegExp(`load ${file}: [^]*upload`) }).waitFor();
      assert(await page.locator("#progress").isHidden());
    }
  }
});

test("a phone is told that it needs keys or a pad", async (t) => {
  const game = await open(t, { isMobile: true, hasTouch: true, viewport: { width: 640, height: 400 } });
  await game.until((it) => it.notice?.includes("needs a keyboard or a gamepad"));
  await game.picture("phone");
});
