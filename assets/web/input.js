// The keyboard and the pads, as imports of the game. src/app/host/web.rs is the other half.
"use strict";

var agonInput = (() => {
  const surface = document.getElementById("glcanvas");
  // The game's names for keys, where they are not the browser's without a prefix.
  const NAMES = {
    Quote: "Apostrophe", Backquote: "GraveAccent", BracketLeft: "LeftBracket", BracketRight: "RightBracket",
    ShiftLeft: "LeftShift", ShiftRight: "RightShift",
  };
  // Reload, full screen, the developer's tools, and the keys of the system.
  const BROWSERS_OWN = /^(F5|F1[1-9]|Control|Alt|Meta|OS|Audio|Media|Browser|Print|Context|Caps|Num(?!pad))/;
  const keys = [];
  const held = new Set();

  const nameOf = (code) => NAMES[code] ?? code.replace(/^(Key|Arrow)/, "").replace("Digit", "Key").replace("Numpad", "Kp");

  function tell(sort, name, { letter = "", shift = false, ctrl = false, repeat = false } = {}) {
    keys.push({ sort, name, letter, shift: Number(shift), ctrl: Number(ctrl), repeat: Number(repeat) });
  }

  function release(code) {
    if (held.delete(code)) tell("up", nameOf(code));
  }

  surface.addEventListener("keydown", (event) => {
    const { code, key, shiftKey: shift, repeat } = event;
    const letter = [...key].length === 1 ? key : "";
    // AltGr comes as Ctrl with Alt on Windows, and types letters.
    const types = event.getModifierState("AltGraph");
    if (!types && (event.ctrlKey || event.metaKey || event.altKey)) {
      // Only undo and redo are taken. They go by their letters, where the layout has Latin ones.
      const name = /^[a-z]$/i.test(key) ? key.toUpperCase() : nameOf(code);
      if (event.altKey || !(name === "Z" || (name === "Y" && !event.metaKey))) return;
      tell("down", name, { shift, ctrl: true });
    } else if (BROWSERS_OWN.test(code)) {
      return;
    } else {
      held.add(code);
      tell("down", types ? "" : nameOf(code), { letter, shift, repeat });
    }
    event.preventDefault();
  });

  // macOS does not report a key that comes up while Cmd is down.
  addEventListener("keyup", ({ code, key }) => (key === "Meta" ? [...held] : [code]).forEach(release));

  // Only some browsers tell the layout. In the others the game learns it as keys are pressed.
  const tellLayout = () => attempt(() => navigator.keyboard.getLayoutMap().then(
    (layout) => layout.forEach((letter, code) => tell("legend", nameOf(code), { letter })),
    () => {},
  ));
  addEventListener("focus", tellLayout);

  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  // So that a button that is let go outside the page is still heard.
  surface.addEventListener("pointerdown", ({ pointerId }) => attempt(() => surface.setPointerCapture(pointerId)));

  // A frame may be forbidden the pads.
  const pads = () => attempt(() => [...navigator.getGamepads()], []).filter((pad) => pad?.connected);

  // Six numbers a pad: its index, a bit for each button, and both sticks.
  function describe({ index, buttons, axes, mapping }) {
    const bits = buttons.slice(0, 16).reduce((sum, button, place) => sum + (button.pressed << place), 0);
    // On a pad that the browser does not know, the third and fourth axes may be triggers, at rest at -1.
    const sticks = [0, 1, 2, 3].map((axis) => (axis < 2 || mapping === "standard" ? axes[axis] ?? 0 : 0));
    return [index, bits, ...sticks];
  }

  return {
    /** Takes the keys from gl.js, once the game has started. */
    start() {
      surface.onkeydown = surface.onkeyup = surface.onkeypress = null;
      keys.length = 0;
      tellLayout();
    },
    imports: {
      agon_take_key: () => js_object(keys.shift()),
      agon_pads: () => js_object(new Uint8Array(new Float32Array(pads().flatMap(describe)).buffer)),
      agon_rumble(index, strength, seconds) {
        const effect = { duration: 1000 * seconds, strongMagnitude: strength, weakMagnitude: strength };
        attempt(() => pads().find((pad) => pad.index === index).vibrationActuator.playEffect("dual-rumble", effect).catch(() => {}));
      },
    },
  };
})();
