// Unpacks a recording and answers questions about any moment of it.

export function decode(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

function unpack(base64) {
  return new Response(new Blob([decode(base64)]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
}

export class Recording {
  static async from(packed) {
    return new Recording(JSON.parse(await unpack(packed.scene)), packed.minds);
  }

  constructor({ stage, frames, shapes, counters }, minds) {
    Object.assign(this, stage);
    this.floors = (stage.floors.length ? stage.floors : [["", 0]]).map(([name, z]) => ({ name, z }));
    this.kinds = stage.kinds.map(([name, colour, icon, radius]) => ({ name, colour, icon, radius }));
    this.shapes = shapes.map((shape) => JSON.parse(shape));
    this.counters = counters.map((name) => ({ name, values: [] }));
    this.frames = frames.length ? frames : [{ characters: [], shapes: [], fields: [], counters: [], events: [] }];
    this.last = this.frames.length - 1;
    this.events = [];
    this.packedMinds = minds;
    this.minds = new Map();

    const latest = new Map();
    this.frames.forEach((frame, index) => {
      const characters = new Map();
      for (const [id, kind, x, y, z] of frame.characters) {
        const character = { id, kind: this.kinds[kind], x, y, z, heading: -Math.PI / 2 };
        const before = latest.get(id);
        if (before && (before.x !== x || before.y !== y)) before.heading = Math.atan2(y - before.y, x - before.x);
        if (before) character.heading = before.heading;
        latest.set(id, character);
        characters.set(id, character);
      }
      frame.characters = characters;
      for (const [counter, value] of frame.counters) this.counters[counter].values[index] = value;
      for (const [text, id] of frame.events) this.events.push({ frame: index, text, id });
    });
    this.everyone = latest;
  }

  seconds(frame) {
    return this.start + frame * this.period;
  }

  floorOf(z) {
    return Math.max(
      0,
      this.floors.findLastIndex((floor) => floor.z <= z + 1e-3),
    );
  }

  nameOf(id) {
    return this.names[id] ?? `${this.everyone.get(id)?.kind.name ?? "Character"} ${id}`;
  }

  /** The characters at a time counted in frames, part of the way to where the next frame has them. */
  charactersAt(time) {
    const next = this.frames[Math.floor(time) + 1]?.characters;
    const share = time % 1;
    return [...this.frames[Math.floor(time)].characters.values()].map((from) => {
      const to = next?.get(from.id) ?? from;
      return { ...from, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    });
  }

  async loadMind(id) {
    if (this.minds.has(id) || !this.packedMinds[id]) return;
    const lines = (await unpack(this.packedMinds[id])).trimEnd().split("\n");
    this.minds.set(
      id,
      lines.map((line) => JSON.parse(line)),
    );
  }

  thought(id, frame) {
    return this.minds.get(id)?.findLast(([since]) => since <= frame)?.[1];
  }
}
