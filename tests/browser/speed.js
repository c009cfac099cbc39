// Times a tick in the browser beside the same tick natively: node speed.js
// AGON must name a release binary. Both sides include the lab's recording.
import { test } from "node:test";
import { agon, open } from "./page.js";

const RUNS = 5;
const median = (all) => all.sort((a, b) => a - b)[all.length >> 1];

for (const scenario of ["horde-1000", "horde-10000"]) {
  test(scenario, async (t) => {
    const bench = () => JSON.parse(agon("bench", scenario, "--recording", "--json")).median_ms;
    const native = Math.min(...Array.from({ length: RUNS }, bench));
    
    const game = await open(t, { query: `?scenario=${scenario}`, viewport: { width: 160, height: 120 } });
    // Drawing in software would take the processor from the tick. And with the page's clock running
    // fast, each frame runs several ticks in a row, as the native benchmark does.
    await game.page.evaluate(() => {
      for (const draw of ["drawElements", "drawElementsInstanced", "bufferSubData"]) gl[draw] = () => {};
      const [now, start] = [Date.now, Date.now()];
      Date.now = () => start + 10 * (now() - start);
    });
    await game.press(..."======");
    const runs = [];
    while (runs.length < RUNS) {
      await game.press("r");
      await game.until((it) => it.tick < 300);
      const times = [];
      await game.until((it) => (it.tick > 300 && times.push(it.stats.tick_ms), it.tick >= 600));
      runs.push(median(times));
    }
    const web = Math.min(...runs);
    console.log(`${scenario}: native ${native.toFixed(3)} ms, web ${web.toFixed(3)} ms, ${(web / native).toFixed(2)}x`);
  });
}
