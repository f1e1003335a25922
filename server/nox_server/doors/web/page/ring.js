// A short note and a buzz, where the browser allows them.

let audio = null;

// Sound is allowed only once the person has touched the page.
for (const kind of ["touchend", "click", "keydown"]) {
  addEventListener(kind, () => (audio ??= new AudioContext()).resume().catch(() => {}), true);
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
