// Times the web build: node speed.js. AGON must name a release binary.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { agon, open, out } from "./page.js";

const RUNS = 5;

// Both sides run the same code, with the lab's recording, and give the least mean of their runs.
for (const scenario of ["horde-100", "horde-1000", "horde-10000", "horde"]) {
  test(scenario, async (t) => {
    const bench = () => JSON.parse(agon("bench", scenario, "--recording", "--json")).mean_ms;
    const native = Math.min(...Array.from({ length: RUNS }, bench));
    const game = await open(t, { query: `?scenario=${scenario}&bench`, realTime: true });
    const { notice } = await game.until((status) => status.notice);
    const web = Number(notice.match(/takes ([\d.]+) ms/)[1]);
    console.log(`${scenario}: native ${native.toFixed(4)} ms, web ${web.toFixed(4)} ms, ${(web / native).toFixed(2)}x`);
  });
}

test("start, frame and replay", async (t) => {
  const game = await open(t, { query: "?scenario=horde", realTime: true, viewport: { width: 640, height: 360 } });
  await game.page.addInitScript(() => {
    const watcher = new MutationObserver(() => (window.firstFrame ??= performance.now()));
    watcher.observe(document, { subtree: true, attributeFilter: ["data-status"] });
  });
  await game.page.reload();
  await game.until((it) => it.screen);
  console.log(`from the request to the first frame: ${(await game.page.evaluate(() => firstFrame)).toFixed(0)} ms`);

  // Drawing in software would take the processor from what is being timed.
  await game.page.evaluate(() => (gl.drawElementsInstanced = gl.drawElements = () => {}));
  await game.press(..."----");
  const { stats } = await game.until((it) => it.tick > 300);
  console.log(`building a frame of the horde: ${stats.build_ms.toFixed(2)} ms`);

  agon("sim", join(import.meta.dirname, "../../benches/brawl.json"), "--record", "brawl-replay.json", "--force");
  await game.drop("replay.json", readFileSync(join(out, "brawl-replay.json")));
  const dropped = Date.now();
  await game.until((it) => it.notice?.includes("all 36000 ticks"));
  console.log(`loading a ten-minute replay: ${Date.now() - dropped} ms`);
});
