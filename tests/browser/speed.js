// Times a tick in the browser beside the same tick natively: node speed.js [SCENARIO...]
// AGON must name a release binary. Both sides run the same code, with the lab's recording, and
// give the least mean of their runs.
import { test } from "node:test";
import { agon, open } from "./page.js";

const RUNS = 5;
const asked = process.argv.slice(2);

for (const scenario of asked.length ? asked : ["horde-100", "horde-1000", "horde-10000", "horde"]) {
  test(scenario, async (t) => {
    const bench = () => JSON.parse(agon("bench", scenario, "--recording", "--json")).mean_ms;
    const native = Math.min(...Array.from({ length: RUNS }, bench));
    const game = await open(t, { query: `?scenario=${scenario}&bench` });
    const { notice } = await game.until((status) => status.notice);
    const web = Number(notice.match(/takes ([\d.]+) ms/)[1]);
    console.log(`${scenario}: native ${native.toFixed(4)} ms, web ${web.toFixed(4)} ms, ${(web / native).toFixed(2)}x`);
  });
}
