// Loads the game, and gives it what only the page has. The other half is src/app/host/web.rs.
// gl.js, audio.js and sapp_jsutils.js come from crates, and define the globals used here.
"use strict";

(() => {
  const SETTINGS = "agon.settings";
  // One byte past the game's own limit, so that it is the one to say so.
  const MOST_BYTES = (64 << 20) + 1;
  const element = (id) => document.getElementById(id);
  const surface = element("glcanvas");
  const inbox = [];
  // The link is rewritten only once the game has changed it, so a mistyped one can be corrected.
  let link;

  // Storage throws where a browser forbids it, as in some private windows and frames.
  function withStorage(work) {
    try {
      return work(localStorage);
    } catch {
      return null;
    }
  }

  // readAsText, unlike text(), honours a byte order mark.
  function receive(file) {
    if (!file) return;
    const reader = new FileReader();
    reader.onload = () => inbox.push({ name: file.name, bytes: new TextEncoder().encode(reader.result) });
    reader.readAsText(file.slice(0, MOST_BYTES));
    surface.focus();
  }

  const imports = {
    agon_now: () => performance.now() / 1000,
    agon_query: (name) => js_object(new URLSearchParams(location.search).getAll(consume_js_object(name)).join("\n")),
    agon_has_flag: (name) => new URLSearchParams(location.search).has(consume_js_object(name)),
    agon_set_link(scenario, settings) {
      const query = new URLSearchParams();
      const [name, lines] = [consume_js_object(scenario), consume_js_object(settings)];
      if (name) query.set("scenario", name);
      for (const line of lines.split("\n").filter(Boolean)) query.append("set", line);
      const search = String(query).replaceAll("%3D", "=");
      if (link !== undefined && link !== search) history.replaceState(null, "", search ? `?${search}` : location.pathname);
      link = search;
    },
    agon_load_settings: () => js_object(withStorage((store) => store.getItem(SETTINGS)) ?? ""),
    agon_set_settings_aside: () =>
      withStorage((store) => {
        store.setItem(`${SETTINGS}.damaged.${Date.now()}`, store.getItem(SETTINGS));
        store.removeItem(SETTINGS);
      }),
    agon_save_settings(object) {
      const text = consume_js_object(object);
      return withStorage((store) => (store.setItem(SETTINGS, text), true)) ?? false;
    },
    agon_prefers_reduced_motion: () => matchMedia("(prefers-reduced-motion: reduce)").matches,
    agon_download(name, text) {
      const href = URL.createObjectURL(new Blob([consume_js_object(text)], { type: "application/json" }));
      Object.assign(document.createElement("a"), { href, download: consume_js_object(name) }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    agon_pick_file() {
      const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
      picker.onchange = () => receive(picker.files[0]);
      picker.click();
    },
    agon_take_file: () => js_object(inbox.shift()),
    agon_report(object) {
      surface.dataset.status = consume_js_object(object);
      const { screen, notice } = JSON.parse(surface.dataset.status);
      const spoken = notice ?? screen;
      if (element("spoken").textContent !== spoken) element("spoken").textContent = spoken;
      if (!element("progress").hidden) element("cover").hidden = true;
    },
    agon_crashed: (message) => fail(consume_js_object(message)),
  };

  // gl.js stops the browser's own use of only some keys, and these would scroll the page.
  surface.addEventListener("keydown", (event) => {
    if (["PageUp", "PageDown", "Home", "End"].includes(event.key)) event.preventDefault();
  });

  async function download(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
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

  // In place of gl.js's load(), which has no progress and tells only the console when it fails.
  async function start() {
    if (location.protocol === "file:") throw new Error("it must be served, not opened as a file; try: python3 -m http.server");
    if (!document.createElement("canvas").getContext("webgl")) throw new Error("this browser has WebGL turned off");
    register_plugins(plugins);
    Object.assign(importObject.env, imports);
    const module = await WebAssembly.compile(await download("agon.wasm"));
    add_missing_functions_stabs(module);
    const { exports } = await WebAssembly.instantiate(module, importObject);
    [wasm_memory, wasm_exports] = [exports.memory, exports];
    plugins.forEach((plugin) => plugin.on_init?.());
    exports.main();
    // gl.js's own handler cuts a file's name short if it has accents, and reads a file of any size.
    window.ondrop = (event) => {
      event.preventDefault();
      receive(event.dataTransfer.files[0]);
    };
    surface.focus();
  }

  start().catch((error) => fail(`Agon could not start: ${error.message}.`));
})();
