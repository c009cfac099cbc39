// Plays the game's sounds through Web Audio, which mixes them on its own thread.
// src/app/host/web.rs is the other half. Where the browser refuses, there is silence.
"use strict";

var agonSound = (() => {
  const clips = [];
  let limiter;
  // Both are made at the first key, click or sound, since a browser plays nothing before one.
  let context;
  let bus;

  const floats = (object) => new Float32Array(consume_js_object(object).buffer);

  function wake() {
    if (!context && limiter) {
      context = new AudioContext({ latencyHint: "interactive" });
      // A shaper's curve spans -1 to 1, so the mix is scaled down to that first.
      bus = new GainNode(context, { gain: 1 / limiter.span });
      bus.connect(new WaveShaperNode(context, { curve: limiter.curve })).connect(context.destination);
    }
    if (context.state !== "running") context.resume().catch(() => {});
  }

  function play(clip, gain) {
    // What was asked for while the page was silent must not all come at once later.
    if (context?.state !== "running") return wake();
    if (!clip.buffer) {
      clip.buffer = new AudioBuffer({ length: clip.samples.length, sampleRate: clip.rate });
      clip.buffer.copyToChannel(clip.samples, 0);
    }
    const source = new AudioBufferSourceNode(context, { buffer: clip.buffer });
    source.connect(new GainNode(context, { gain })).connect(bus);
    source.start();
  }

  for (const gesture of ["keydown", "pointerdown"]) addEventListener(gesture, () => attempt(wake));

  return {
    imports: {
      agon_load_sound: (sound, samples, rate) => (clips[sound] = { samples: floats(samples), rate }),
      agon_load_limiter: (curve, span) => (limiter = { curve: floats(curve), span }),
      agon_play: (sound, gain) => attempt(() => play(clips[sound], gain)),
    },
  };
})();
