// Serves the web build from a sub-path, and drives it in Chromium.
// AGON_WEB is the built folder, AGON the native binary, CHROMIUM the browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join, resolve } from "node:path";
import { chromium } from "playwright-core";

const root = resolve(import.meta.dirname, "../..");
const site = process.env.AGON_WEB ?? join(root, "dist");
const binary = process.env.AGON ?? join(root, "target/debug/agon");
const BASE = "/some/sub%20path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Where pictures and downloads are left, to look at. */
export const out = join(root, "target/browser");
mkdirSync(out, { recursive: true });

/** Runs the native binary, and returns its output. It throws on any exit code but 0. */
export const agon = (...args) => execFileSync(binary, args, { cwd: out, encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

function serve(missing) {
  const server = createServer((request, response) => {
    const path = request.url.split("?")[0];
    const name = path === BASE ? "index.html" : basename(path);
    try {
      assert(path.startsWith(BASE) && name !== missing);
      const body = readFileSync(join(site, name));
      // As the plainest hosts do, it does not know the type of a wasm file.
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  return new Promise((done) => server.listen(0, "127.0.0.1", () => done(server)));
}

/** Opens the game for one test, which fails if the console shows any error. */
export async function open(test, { query = "", missing, ...options } = {}) {
  const server = await serve(missing);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"],
  });
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, permissions, ...options });
  const errors = [];
  test.after(async () => {
    await browser.close();
    server.close();
    if (!missing) assert.deepEqual(errors, []);
  });
  return tab(context, `http://127.0.0.1:${server.address().port}${BASE}${query}`, errors, missing);
}

async function tab(context, address, errors, missing) {
  const page = await context.newPage();
  page.setDefaultTimeout(180_000);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(address);

  const game = {
    page,
    /** Opens another tab of the same browser. */
    tab: (address) => tab(context, address, errors),
    async reload() {
      await page.reload();
      return game.until((status) => status.screen);
    },
    /** Presses a key that copies a link, and returns the link. */
    async copy(key) {
      await page.evaluate(() => navigator.clipboard.writeText(""));
      await game.press(key);
      for (;;) {
        const link = await page.evaluate(() => navigator.clipboard.readText());
        if (link) return link;
        assert(!(await game.settle()).notice?.includes("too l"));
      }
    },
    /** What the game last said is on the screen. */
    status: () => page.evaluate(() => JSON.parse(document.getElementById("glcanvas").dataset.status ?? "{}")),
    /** Waits for a status, doing `meanwhile` between looks. */
    async until(done, meanwhile = () => page.waitForTimeout(50)) {
      for (const deadline = Date.now() + 180_000; ; await meanwhile()) {
        const status = await game.status();
        if (done(status)) return status;
        assert.deepEqual(errors, []);
        assert(Date.now() < deadline, `waiting for ${done}, with ${JSON.stringify(status)}`);
      }
    },
    /** Waits until the game has had every key so far, and has reported since. */
    async settle() {
      await page.evaluate(async () => {
        for (let frame = 0; frame < 8; frame++) await new Promise(requestAnimationFrame);
      });
      return game.status();
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Presses the keys that save a file, and returns its path. */
    async download(...keys) {
      const [download] = await Promise.all([page.waitForEvent("download"), game.press(...keys)]);
      const path = join(out, download.suggestedFilename());
      await download.saveAs(path);
      return path;
    },
    async drop(name, bytes) {
      const dataTransfer = await page.evaluateHandle(([name, base64]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
        return transfer;
      }, [name, Buffer.from(bytes).toString("base64")]);
      await page.dispatchEvent("#glcanvas", "drop", { dataTransfer });
    },
    picture: (name) => page.screenshot({ path: join(out, `${name}.png`) }),
  };
  if (!missing) await game.until((status) => status.screen);
  return game;
}
