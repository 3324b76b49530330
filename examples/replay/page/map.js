// The map: one panel a floor under one camera, with panning, zooming and picking.

import { paintIcon, paintShape, paintText } from "./paint.js";
import { decode } from "./recording.js";

const MARGIN = 18;
const PICK_PIXELS = 16;
const TRAIL_FRAMES = 40;

export class MapView {
  zoom = 1;
  /** The point in the middle of each panel, or null for the middle of the map. */
  centre = null;
  views = [];
  drawn = [];

  constructor(canvas, { onClick, onPan, onChange }) {
    this.canvas = canvas;
    let drag = null;
    canvas.addEventListener("pointerdown", (event) => {
      drag = { x: event.offsetX, y: event.offsetY, moved: false };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y }) => {
      canvas.style.cursor = this.characterAt(x, y) === null ? "" : "pointer";
      const view = this.views[0];
      if (!drag || !view || (!drag.moved && Math.hypot(x - drag.x, y - drag.y) < 5)) return;
      this.centre = [view.centre[0] - (x - drag.x) / view.scale, view.centre[1] - (y - drag.y) / view.scale];
      view.centre = this.centre;
      drag = { x, y, moved: true };
      onPan();
    });
    canvas.addEventListener("pointerup", ({ offsetX: x, offsetY: y }) => {
      if (drag && !drag.moved) onClick(this.characterAt(x, y), this.viewAt(x, y)?.toGame(x, y));
      drag = null;
    });
    canvas.addEventListener(
      "wheel",
      (event) => {
        const view = this.viewAt(event.offsetX, event.offsetY);
        if (!view) return;
        event.preventDefault();
        const zoom = Math.max(1, Math.min(40, this.zoom * Math.exp(-event.deltaY / 400)));
        const fixed = view.toGame(event.offsetX, event.offsetY);
        this.centre = zoom === 1 ? null : fixed.map((at, axis) => at + ((view.centre[axis] - at) * this.zoom) / zoom);
        this.zoom = zoom;
        onChange();
      },
      { passive: false },
    );
    new ResizeObserver(onChange).observe(canvas);
  }

  viewAt(x, y) {
    return this.views.findLast((view) => x >= view.left && y >= view.top);
  }

  characterAt(x, y) {
    let nearest = { id: null, distance: PICK_PIXELS };
    for (const { id, at, radius } of this.drawn) {
      const distance = Math.hypot(at[0] - x, at[1] - y) - radius;
      if (distance < nearest.distance) nearest = { id, distance };
    }
    return nearest.id;
  }

  /** Lays the floors out in the grid that draws them largest. */
  layOut({ floors, size }) {
    const heading = floors.length > 1 ? 12 : 0;
    const grids = floors.map((_, index) => {
      const columns = index + 1;
      const [width, height] = [
        this.canvas.clientWidth / columns,
        this.canvas.clientHeight / Math.ceil(floors.length / columns),
      ];
      return {
        columns,
        width,
        height,
        fit: Math.min((width - 2 * MARGIN) / size[0], (height - 2 * MARGIN - heading) / size[1]),
      };
    });
    const { columns, width, height, fit } = grids.reduce((best, grid) => (grid.fit > best.fit ? grid : best));
    const scale = Math.max(fit, 1e-6) * this.zoom;
    const centre = this.centre ?? [size[0] / 2, size[1] / 2];
    this.views = floors.map(({ name, z }, index) => {
      const [left, top] = [(index % columns) * width, Math.floor(index / columns) * height];
      const origin = [left + width / 2 - centre[0] * scale, top + (height + heading) / 2 - centre[1] * scale];
      const toPixels = ([x, y]) => [origin[0] + x * scale, origin[1] + y * scale];
      const toGame = (x, y) => [(x - origin[0]) / scale, (y - origin[1]) / scale];
      return { index, name, z, left, top, width, height, scale, centre, toPixels, toGame };
    });
  }

  draw(recording, time, selected, followedId) {
    const characters = recording.charactersAt(time);
    const followed = characters.find(({ id }) => id === followedId);
    if (followed) this.centre = [followed.x, followed.y];
    this.layOut(recording);
    this.canvas.width = this.canvas.clientWidth * devicePixelRatio;
    this.canvas.height = this.canvas.clientHeight * devicePixelRatio;
    const context = this.canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    this.drawn = [];
    for (const view of this.views) {
      context.save();
      context.beginPath();
      context.rect(view.left, view.top, view.width, view.height);
      context.clip();
      const labels = drawGround(context, view, recording, recording.frames[Math.floor(time)]);
      drawTrail(context, view, recording, Math.floor(time), selected);
      for (const label of labels) paintText(context, ...label);
      const here = characters.filter(({ z }) => recording.floorOf(z) === view.index);
      here.sort((a, b) => (a.id === selected) - (b.id === selected));
      for (const character of here)
        this.drawCharacter(context, view, character, character.id === selected && recording.nameOf(selected));
      paintText(context, view.name, view.left + MARGIN, view.top + 14, "#e4eaf4", "left");
      context.restore();
    }
  }

  drawCharacter(context, view, { id, kind, x, y, heading }, name) {
    const at = view.toPixels([x, y]);
    const radius = Math.max(3.6, Math.min(14, kind.radius * view.scale));
    const inside =
      at[0] >= view.left && at[0] <= view.left + view.width && at[1] >= view.top && at[1] <= view.top + view.height;
    if (inside) this.drawn.push({ id, at, radius });
    paintIcon(context, kind, ...at, radius, heading);
    if (!name) return;
    context.beginPath();
    context.arc(...at, radius + 6, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: "#fff", lineWidth: 1.5 }).stroke();
    paintText(context, name, at[0], at[1] - radius - 16, "#fff");
  }
}

function drawGround(context, view, recording, frame) {
  const labels = [];
  const paint = (shape, colour) => {
    const here =
      shape.points.length && (shape.form === "sphere" || recording.floorOf(shape.points[0][2]) === view.index);
    if (here) paintShape(context, view, shape, labels, colour);
  };
  for (const shape of recording.scenery) paint(shape);
  for (const [field, strengths] of frame.fields) {
    const [, colour, cells] = recording.fields[field];
    decode(strengths).forEach((strength, cell) => {
      context.globalAlpha = strength / 255;
      if (strength && cells[cell]) paint(cells[cell], colour);
    });
    context.globalAlpha = 1;
  }
  for (const shape of frame.shapes) paint(recording.shapes[shape]);
  return labels;
}

function drawTrail(context, view, recording, now, id) {
  for (let frame = now; frame > Math.max(0, now - TRAIL_FRAMES); frame--) {
    const ends = [frame - 1, frame].map((index) => recording.frames[index].characters.get(id));
    if (!ends.every((end) => end && recording.floorOf(end.z) === view.index)) continue;
    context.beginPath();
    for (const { x, y } of ends) context.lineTo(...view.toPixels([x, y]));
    const opacity = 0.7 * (1 - (now - frame) / TRAIL_FRAMES);
    Object.assign(context, { strokeStyle: `rgb(255 255 255 / ${opacity})`, lineWidth: 1.5, lineCap: "butt" }).stroke();
  }
}
