// Paints shapes and icons on a canvas. A `view` maps the game's units to pixels.

import { element } from "./elements.js";

const FULL_TURN = 2 * Math.PI;
const ICON_CORNERS = {
  arrow: [
    [1.35, 0],
    [-0.95, 0.9],
    [-0.45, 0],
    [-0.95, -0.9],
  ],
  square: [
    [0.85, 0.85],
    [-0.85, 0.85],
    [-0.85, -0.85],
    [0.85, -0.85],
  ],
  diamond: [
    [1.2, 0],
    [0, 1.2],
    [-1.2, 0],
    [0, -1.2],
  ],
};

function traceCross(context, x, y, radius) {
  for (const side of [-radius, radius]) {
    context.moveTo(x - radius, y + side);
    context.lineTo(x + radius, y - side);
  }
}

export function paintText(context, text, x, y, colour, align = "center") {
  Object.assign(context, { textAlign: align, textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
  Object.assign(context, {
    font: "11px Inter, 'Segoe UI', Helvetica, Arial, sans-serif",
    strokeStyle: "#080b12cc",
    fillStyle: colour,
  });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

export function paintIcon(context, { icon, colour }, x, y, radius, heading) {
  context.beginPath();
  const [cos, sin] = icon === "arrow" ? [Math.cos(heading), Math.sin(heading)] : [1, 0];
  if (icon === "dot") context.arc(x, y, radius, 0, FULL_TURN);
  for (const [u, v] of ICON_CORNERS[icon] ?? [])
    context.lineTo(x + (u * cos - v * sin) * radius, y + (u * sin + v * cos) * radius);
  context.closePath();
  Object.assign(context, { strokeStyle: "#080b12", fillStyle: colour, lineWidth: 2, lineJoin: "round" });
  context.stroke();
  context.fill();
}

export function swatch(kind) {
  const canvas = element("canvas", { className: "swatch", width: 32, height: 32 });
  paintIcon(canvas.getContext("2d"), kind, 16, 16, 11, -Math.PI / 2);
  return canvas;
}

/** Paints a shape, and adds its label to `labels` so that nothing is painted over it. */
export function paintShape(context, view, shape, labels, colour = shape.colour) {
  const points = shape.points.map(view.toPixels);
  const [x, y] = points[0];
  const height = shape.form === "sphere" ? shape.points[0][2] - view.z : 0;
  if (Math.abs(height) > shape.size) return;
  const size = Math.sqrt(shape.size ** 2 - height ** 2) * view.scale;
  const stroked = shape.form === "path" || shape.form === "cross";
  const round = shape.form === "circle" || shape.form === "sphere";

  context.beginPath();
  context.fillStyle = colour;
  if (round) context.arc(x, y, Math.max(size, 0.6), 0, FULL_TURN);
  if (shape.form === "cross") traceCross(context, x, y, Math.max(size, 2));
  if (shape.form === "rect") {
    // Whole pixels, so that no seam shows between the cells of a grid.
    const [left, top, right, bottom] = points.flat().map(Math.round);
    context.rect(left, top, Math.max(1, right - left), Math.max(1, bottom - top));
  }
  if (shape.form === "path" || shape.form === "polygon") for (const point of points) context.lineTo(...point);
  if (shape.form === "polygon") context.closePath();
  if (shape.form === "sphere" && size > 0) {
    const shading = context.createRadialGradient(x - size / 4, y - size / 4, 0, x, y, size);
    shading.addColorStop(0, `${colour.slice(0, 7)}14`);
    shading.addColorStop(1, colour);
    context.fillStyle = shading;
  }

  const width = shape.form === "path" ? Math.max(size, 1.3) : 1.3;
  const stroke = (strokeStyle, lineWidth) => {
    Object.assign(context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" }).stroke();
  };
  if (shape.dashed) context.setLineDash([2.5 * width, 3.5 * width]);
  if (!stroked) context.fill();
  if (shape.outline) stroke(shape.outline, stroked ? width + 2 : 1);
  if (stroked) stroke(colour, width);
  if (shape.dashed) context.setLineDash([]);

  if (!shape.label) return;
  const middle = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  const below = round || shape.form === "cross" ? size + 9 : 0;
  labels.push([shape.label, middle(0), middle(1) + below, shape.form === "text" ? colour : "#b4bfd2"]);
}
