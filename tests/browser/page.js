// Serves the web build from a sub-path, and drives it in a browser.
// AGON_WEB is the built folder, AGON the native binary, and CHROMIUM and FIREFOX the browsers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";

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

/** The share of a picture that is terracotta. */
export function clay(png) {
  const { data } = PNG.sync.read(Buffer.from(png));
  let count = 0;
  for (let at = 0; at < data.length; at += 4) count += data[at] > 170 && data[at + 1] > 80 && data[at + 1] < 135 && data[at + 2] < 85;
  return count / (data.length / 4);
}

/** `spoil` may give other bytes for a file, or null for none. */
function serve(spoil) {
  const server = createServer((request, response) => {
    const path = request.url.split("?")[0];
    const name = path === BASE ? "index.html" : basename(path);
    try {
      assert(path.startsWith(BASE));
      const body = spoil(name, readFileSync(join(site, name)));
      assert(body !== null);
      // As the plainest hosts do, it does not know the type of a wasm file.
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  return new Promise((done) => server.listen(0, "127.0.0.1", () => done(server)));
}

const which = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

// Each gives a browser, and a way to open a tab in it that runs some scripts first.
const LAUNCH = {
  async chromium(options, scripts) {
    const browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? which("chromium"),
      args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"],
    });
    const context = await browser.newContext(options);
    for (const script of scripts) await context.addInitScript(script);
    return { browser, newPage: () => context.newPage() };
  },
  // Playwright drives only its own build of Firefox. This one needs a display for WebGL, even with no window.
  async firefox({ viewport }, scripts) {
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? which("firefox-esr"), defaultViewport: viewport });
    const newPage = async () => {
      const page = await browser.newPage();
      for (const script of scripts) await page.evaluateOnNewDocument(script);
      return page;
    };
    return { browser, newPage };
  },
};

/** The names of the browsers. */
export const BROWSERS = Object.keys(LAUNCH);

// Runs in the page. The game gets a frame only when a test gives it one, each a sixtieth of a second
// after the last, and nothing is drawn except for a picture. So no test waits on software drawing.
function ownTheClock() {
  const real = requestAnimationFrame.bind(window);
  let [next, now] = [undefined, Date.now()];
  window.requestAnimationFrame = (callback) => (callback.name === "animation" ? ((next = callback), 1) : real(callback));
  window.cancelAnimationFrame = () => (next = undefined);
  Date.now = () => now;
  window.frames_ = (count, drawn) => {
    const { drawElementsInstanced, clear } = window.gl ?? {};
    if (next && !drawn) gl.drawElementsInstanced = gl.clear = () => {};
    const ran = next;
    for (let frame = 0; frame < count && next; frame++) {
      now += 1000 / 60;
      next();
    }
    if (ran) Object.assign(gl, { drawElementsInstanced, clear });
  };
}

/**
 * Opens the game for one test, which fails if the console shows any error.
 * `before` runs in the page first. `frame` has the attributes of an iframe on another site to put it in.
 */
export async function open(test, { query = "", browser: name = "chromium", spoil, before, frame, realTime, ...options } = {}) {
  const server = await serve(spoil ?? ((_, bytes) => bytes));
  const address = `http://127.0.0.1:${server.address().port}${BASE}${query}`;
  const host = createServer((_, response) => response.writeHead(200, { "content-type": "text/html" }).end(
    `<body style="margin: 0"><iframe src="${address}" width="960" height="600" style="border: 0" ${frame}></iframe><div style="height: 4000px"></div>`,
  ));
  await new Promise((done) => host.listen(0, "127.0.0.1", done));
  const permissions = frame ? undefined : ["clipboard-read", "clipboard-write"];
  const scripts = [realTime ? undefined : ownTheClock, before].filter(Boolean);
  const { browser, newPage } = await LAUNCH[name]({ viewport: { width: 1280, height: 720 }, permissions, ...options }, scripts);
  const errors = [];
  test.after(async () => {
    await browser.close();
    [server, host].forEach((it) => it.close());
    if (!spoil) assert.deepEqual(errors, []);
  });
  return tab(newPage, frame ? `http://localhost:${host.address().port}/` : address, errors, spoil);
}

async function tab(newPage, address, errors, spoilt) {
  const page = await newPage();
  page.setDefaultTimeout(120_000);
  // A frame's refusals are logged by the browser itself, and are what some tests are about.
  const refusal = /permissions policy|sandboxed|Download is disallowed/i;
  page.on("console", (message) => message.type() === "error" && !refusal.test(message.text()) && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(address);
  const inner = () => page.frames().at(-1);

  const game = {
    page,
    /** Runs a function in the game's own window. */
    evaluate: (...args) => inner().evaluate(...args),
    /** Gives the game some frames. */
    frames: (count) => game.evaluate((count) => window.frames_?.(count), count),
    /** Opens another tab of the same browser. */
    tab: (address) => tab(newPage, address, errors),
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
    status: () => game.evaluate(() => JSON.parse(document.getElementById("glcanvas").dataset.status ?? "{}")),
    /** Waits for a status, doing `meanwhile` between looks. */
    async until(done, meanwhile = () => game.frames(6)) {
      for (const deadline = Date.now() + 120_000; ; await meanwhile()) {
        const status = await game.status();
        if (done(status)) return status;
        assert.deepEqual(errors, []);
        assert(Date.now() < deadline, `waiting for ${done}, with ${JSON.stringify(status)}`);
      }
    },
    /** Waits until the game has had every key so far, and has reported since. */
    async settle() {
      await game.frames(6);
      return game.status();
    },
    async press(...keys) {
      for (const key of keys) {
        await page.keyboard.press(key);
        await game.frames(2);
      }
    },
    /** Presses the keys that save a file, and returns its path. */
    async download(...keys) {
      const [download] = await Promise.all([page.waitForEvent("download"), game.press(...keys)]);
      const path = join(out, download.suggestedFilename());
      await download.saveAs(path);
      return path;
    },
    drop: (name, bytes) => game.evaluate(([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
      glcanvas.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, [name, Buffer.from(bytes).toString("base64")]),
    async picture(name) {
      // In one of the browser's own frames, and another after it, so that it has reached the screen.
      await game.evaluate(async () => {
        await new Promise((done) => requestAnimationFrame(() => done(window.frames_?.(1, true))));
        await new Promise((done) => requestAnimationFrame(done));
      });
      return page.screenshot({ path: join(out, `${name}.png`) });
    },
  };
  if (!spoilt) await game.until((status) => status.screen);
  return game;
}
