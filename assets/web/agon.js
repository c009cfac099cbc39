// Loads the game, and gives it what only the page has. The other half is src/app/host/web.rs.
// gl.js and sapp_jsutils.js come from crates. They and index.html define the globals used here.
"use strict";

var agonStart = (() => {
  const PREFIX = "agon.";
  // Browsers refuse a page that changes its address much more often than this, in milliseconds.
  const ADDRESS_GAP = 400;
  // One byte past the game's own limit, so that it is the one to say so.
  const MOST_BYTES = (64 << 20) + 1;
  const element = (id) => document.getElementById(id);
  const surface = element("glcanvas");
  const inbox = [];
  // The game's link, and the work that it stands for, which a reload is told of.
  let wanted;
  let addressTimer;
  // While the game is `interrupted`, what it stores is held here, since storage may be full or forbidden.
  const unstored = new Map();
  let interrupted = false;

  // Files that come together are passed on together.
  async function receive(files, isFolder = () => false) {
    surface.focus();
    const read = async (file, index) => {
      const text = file.name;
      if (isFolder(index)) return { sort: "folder", text };
      try {
        return { sort: "file", text, bytes: new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()) };
      } catch (error) {
        return { sort: "warning", text: `${text} cannot be read: ${error.message}` };
      }
    };
    inbox.push(...(await Promise.all([...files].map(read))));
  }

  const addressOf = (link) => location.href.replace(/[?#].*/s, "") + link;

  const setAddress = (address, work) => attempt(() => (history.replaceState({ work }, "", address), true), false);

  function followWanted() {
    const sent = wanted;
    setAddress(addressOf(sent.link), sent.work);
    addressTimer = setTimeout(() => (wanted === sent ? (addressTimer = undefined) : followWanted()), ADDRESS_GAP);
  }

  function store(key, value) {
    localStorage.setItem(key, value);
    unstored.delete(key);
  }

  function save(name, bytes) {
    attempt(() => {
      const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
    // A frame may block a download, and does not say so. So there the text is offered too.
    if (window.top === window) return;
    const [tray, isText] = [element("tray"), name.endsWith(".json")];
    const box = Object.assign(tray.querySelector("textarea"), { value: isText ? new TextDecoder().decode(bytes) : "", hidden: !isText });
    const instead = isText ? "Copy this text into a file of that name." : "Open Agon in a tab of its own.";
    tray.querySelector("span").textContent = `If ${name} did not come, the page round Agon blocks downloads. ${instead}`;
    box.onfocus = () => box.select();
    tray.querySelector("button").onclick = (event) => {
      event.preventDefault();
      tray.hidden = true;
      surface.focus();
    };
    tray.hidden = false;
  }

  const imports = {
    agon_now: () => performance.now() / 1000,
    agon_time: () => Date.now(),
    agon_address: () => js_object(location.search + location.hash),
    agon_has_flag: (name) => new URLSearchParams(location.search).has(consume_js_object(name)),
    agon_has_run: () => wanted !== undefined,
    agon_was_showing: () => wanted?.work ?? history.state?.work ?? 0,
    agon_set_link(link, work) {
      const first = wanted === undefined;
      wanted = { link: consume_js_object(link), work };
      // The address that the page came with stays until the draft changes, so that a slip in it can be corrected.
      if (first) setAddress(location.href, work || history.state?.work);
      else if (addressTimer === undefined) followWanted();
    },
    async agon_copy_link(link) {
      const address = addressOf(consume_js_object(link));
      try {
        await navigator.clipboard.writeText(address);
        inbox.push({ sort: "news", text: "Copied the link." });
      } catch {
        const instead = setAddress(address, wanted.work) ? "Copy it from the address bar." : "Save a replay instead.";
        inbox.push({ sort: "warning", text: `This browser does not let Agon copy the link. ${instead}` });
      }
    },
    agon_store_names() {
      const keys = [...new Set([...attempt(() => Object.keys(localStorage), []), ...unstored.keys()])];
      return js_object(keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)).join("\n"));
    },
    agon_store_read(name) {
      const key = PREFIX + consume_js_object(name);
      return js_object(unstored.get(key) ?? attempt(() => localStorage.getItem(key)) ?? undefined);
    },
    // It gives the name of the error, if there is one.
    agon_store_write(name, text) {
      const [key, value] = [PREFIX + consume_js_object(name), consume_js_object(text)];
      try {
        if (interrupted) unstored.set(key, value);
        else store(key, value);
        return js_object("");
      } catch (error) {
        return js_object(error.name);
      }
    },
    agon_store_remove(name) {
      const key = PREFIX + consume_js_object(name);
      unstored.delete(key);
      attempt(() => localStorage.removeItem(key));
    },
    agon_prefers_reduced_motion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
    agon_download: (name, bytes) => save(consume_js_object(name), consume_js_object(bytes)),
    agon_pick_file() {
      const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".json", multiple: true });
      picker.onchange = () => receive(picker.files);
      attempt(() => picker.click());
    },
    agon_take_message: () => js_object(inbox.shift()),
    agon_report(object) {
      surface.dataset.status = consume_js_object(object);
      const { screen, notice } = JSON.parse(surface.dataset.status);
      const spoken = notice ?? screen;
      if (element("spoken").textContent !== spoken) element("spoken").textContent = spoken;
      if (!element("progress").hidden) element("cover").hidden = true;
    },
    agon_crashed: (message) => fail(consume_js_object(message)),
  };

  async function download(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    const progress = element("progress");
    // A compressed response's length is not that of what is read, so its bar just keeps moving.
    const length = response.headers.has("content-encoding") ? 0 : Number(response.headers.get("content-length"));
    let received = 0;
    const counter = new TransformStream({
      transform(chunk, stream) {
        received += chunk.length;
        if (length) progress.value = received / length;
        stream.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter)).arrayBuffer();
  }

  // Starts the game afresh. It opens the work that it was last showing.
  async function run(module) {
    const { exports } = await WebAssembly.instantiate(module, importObject);
    [wasm_memory, wasm_exports] = [exports.memory, exports];
    exports.main();
    agonInput.start();
    // gl.js's own handler cuts a file's name short if it has accents, and reads a file of any size.
    window.ondrop = (event) => {
      event.preventDefault();
      const entries = [...event.dataTransfer.items].filter(({ kind }) => kind === "file").map((item) => item.webkitGetAsEntry());
      receive(event.dataTransfer.files, (index) => entries[index]?.isDirectory);
    };
    surface.focus();
  }

  // All that was drawn with is lost with the context, so the game keeps its run and starts again.
  function surviveLostGraphics(module) {
    surface.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      interrupted = true;
      wasm_exports.agon_closing();
      interrupted = false;
      cancelAnimationFrame(animation_frame_timeout);
      cover("The browser has taken the graphics away. Your run is kept, and comes back with them. If they do not return, reload the page.");
    });
    surface.addEventListener("webglcontextrestored", async () => {
      // gl.js adds its listeners again, and a wheel would count twice.
      surface.addEventListener = () => {};
      await run(module);
      inbox.push({ sort: "news", text: "The graphics are back. The fight is paused where it was." });
    });
  }

  // In place of gl.js's load(), which has no progress and tells only the console when it fails.
  async function start() {
    if (location.protocol === "file:") throw new Error("it must be served, not opened as a file; try: python3 -m http.server");
    if (!document.createElement("canvas").getContext("webgl")) throw new Error("this browser has WebGL turned off; turn on hardware acceleration, or try another");
    const bytes = await download("agon.wasm").catch((error) => failToLoad("agon.wasm", error.message));
    const module = await WebAssembly.compile(bytes).catch(() => {
      failToLoad("agon.wasm", "it is cut short, the host sent something else, or this browser is from before 2023");
    });
    register_plugins(plugins);
    Object.assign(importObject.env, imports, agonInput.imports, agonSound.imports);
    add_missing_functions_stabs(module);
    await run(module);
    surviveLostGraphics(module);
    addEventListener("pagehide", () => wasm_exports.agon_closing());
    // A link that differs only after its # does not load the page again.
    addEventListener("hashchange", () => inbox.push({ sort: "link", text: location.search + location.hash }));
    if (matchMedia("(any-hover: none) and (any-pointer: coarse)").matches) {
      inbox.push({ sort: "warning", text: "Agon needs a keyboard or a gamepad. It cannot be played by touch." });
    }
  }

  return () => start().catch((error) => fail(`Agon could not start: ${error.message}.`));
})();
