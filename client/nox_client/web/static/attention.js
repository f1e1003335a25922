// A short note and a buzz, and keeping the screen on, where the browser allows them.

/** @type {AudioContext | null} */
let audio = null;
/** @type {Promise<WakeLockSentinel | void> | null} */
let lock = null;

// Sound is allowed only once the person has touched the page.
for (const kind of ["touchend", "click", "keydown"]) {
  addEventListener(kind, () => {
    if (globalThis.AudioContext) (audio ??= new AudioContext()).resume().catch(() => {});
  }, true);
}

export function ring() {
  if (!audio) return;
  navigator.vibrate?.(120);
  if (audio.state !== "running") return;
  const note = new OscillatorNode(audio, { frequency: 880 });
  const volume = new GainNode(audio, { gain: 0.15 });
  volume.gain.setTargetAtTime(0, audio.currentTime, 0.08);
  note.connect(volume).connect(audio.destination);
  note.start();
  note.stop(audio.currentTime + 0.4);
}

export function stayAwake() {
  // A browser takes the lock away from a page that is hidden.
  if (document.body.classList.contains("awake") && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => {});
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

document.addEventListener("visibilitychange", stayAwake);
