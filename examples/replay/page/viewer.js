// Ties the page together: the playhead, the selection, and the controls that change them.

import { byId, clock, element } from "./elements.js";
import { inspect } from "./inspector.js";
import { MapView } from "./map.js";
import { showCounters, showEvents, showHeading, showLegend, showRoster } from "./panels.js";
import { Recording } from "./recording.js";

class Viewer {
  recording = null;
  /** The playhead, in frames. */
  time = 0;
  playing = false;
  following = false;
  selected = null;
  /** The character that the camera follows, if that is not the selected one. */
  anchor = null;
  /** Gets a clicked character's id, or null, and the point on the map. A live page may replace it. */
  onClick = (id) => this.select(id);
  #panelsFrame = null;
  #stale = true;

  constructor() {
    this.map = new MapView(byId("map"), {
      onClick: (id, point) => this.onClick(id, point),
      onPan: () => this.follow(false),
      onChange: () => (this.#stale = true),
    });
    byId("follow").onclick = () => this.follow(!this.following);
    byId("fit").onclick = () => this.fit();
    byId("who").onchange = ({ target }) => this.select(target.value === "" ? null : Number(target.value));
    let before = performance.now();
    const animate = (now) => {
      requestAnimationFrame(animate);
      if (this.recording) this.#update(Math.max(0, Math.min(0.25, (now - before) / 1000)));
      before = now;
    };
    requestAnimationFrame(animate);
  }

  /** Shows a finished recording, with the controls to move through it. */
  async open(packed) {
    const recording = (this.recording = await Recording.from(packed));
    const speeds = [0.25, 0.5, 1, 2, 4, 8].map((times) => times * recording.speed);
    byId("speed").replaceChildren(...speeds.map((speed) => element("option", { value: speed }, `${speed}×`)));
    byId("speed").value = recording.speed;
    byId("scrub").max = recording.last;
    byId("scrub").oninput = ({ target }) => this.seek(Number(target.value));
    byId("play").onclick = () => this.play(!this.playing);
    addEventListener("keydown", (event) => this.#press(event));
    showHeading(recording);
    showRoster(recording, null);

    const link = new URLSearchParams(location.hash.slice(1));
    if (link.has("t")) this.seek(Math.round((Number(link.get("t")) - recording.start) / recording.period));
    else this.play(true);
    await this.select(link.has("select") ? Number(link.get("select")) : recording.selected);
    if (link.has("zoom")) {
      this.map.zoom = Math.max(1, Number(link.get("zoom")) || 1);
      this.follow(true);
    }
  }

  /** Plays the latest moments of a live game at `speed`, or stands still at 0. The camera and selection stay. */
  async show(packed, speed) {
    const recording = await Recording.from(packed);
    await recording.loadMind(this.selected);
    // Earlier events keep their place in time, which is now before the first frame.
    const shift = this.recording ? (recording.start - this.recording.start) / recording.period : 0;
    const earlier = (this.recording?.events ?? []).map((event) => ({ ...event, frame: event.frame - shift }));
    recording.events.unshift(...earlier.filter(({ frame }) => frame < 0).slice(-5));
    Object.assign(recording, { speed });
    Object.assign(this, { recording, time: speed ? 0 : recording.last, playing: speed > 0 });
    byId("transport").hidden = true;
    showHeading(recording);
    if (document.activeElement !== byId("who")) showRoster(recording, this.selected);
    this.#panelsFrame = null;
  }

  play(playing) {
    if (playing && this.time >= this.recording.last) this.time = 0;
    this.playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
  }

  seek(frame) {
    this.play(false);
    this.time = Math.max(0, Math.min(this.recording.last, frame || 0));
    this.#stale = true;
  }

  async select(id) {
    this.selected = id;
    byId("who").value = id ?? "";
    await this.recording?.loadMind(id);
    this.#panelsFrame = null;
  }

  follow(following) {
    this.following = following;
    byId("follow").setAttribute("aria-pressed", following);
    this.#stale = true;
  }

  fit() {
    Object.assign(this.map, { zoom: 1, centre: null });
    this.follow(false);
  }

  #press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
    if (event.key === " " && event.target.matches("button")) return;
    const step = event.shiftKey ? 10 : 1;
    const action = {
      " ": () => this.play(!this.playing),
      ArrowLeft: () => this.seek(Math.floor(this.time) - step),
      ArrowRight: () => this.seek(Math.floor(this.time) + step),
      f: () => this.follow(!this.following),
      0: () => this.fit(),
      Escape: () => this.select(null),
    }[event.key];
    if (action) event.preventDefault();
    action?.();
  }

  #update(seconds) {
    const { recording } = this;
    if (this.playing) {
      this.time += (seconds * Number(byId("speed").value || recording.speed)) / recording.period;
      if (this.time >= recording.last) this.seek(recording.last);
      this.#stale = true;
    }
    const frame = Math.floor(this.time);
    if (frame !== this.#panelsFrame) {
      this.#panelsFrame = frame;
      this.#stale = true;
      byId("scrub").value = frame;
      byId("clock").textContent = `${clock(recording.seconds(frame))} / ${clock(recording.seconds(recording.last))}`;
      byId("inspector").replaceChildren(...inspect(recording, this.selected, frame));
      showCounters(recording, frame);
      showLegend(recording, frame);
      showEvents(recording, frame, (event) => {
        this.seek(event.frame);
        if (event.id !== null) this.select(event.id);
      });
    }
    if (this.#stale)
      this.map.draw(recording, this.time, this.selected, this.following && (this.anchor ?? this.selected));
    this.#stale = false;
  }
}

export const viewer = new Viewer();
// For the browser's console, and for tests.
globalThis.viewer = viewer;
