// A canvas over Plotly's layers, for the few marks that change at every step or glide.
// Plotly redraws a whole plot for any change, which takes longer than a frame.

import { el } from "./dom.js";

export class Overlay {
  node = el("canvas", { class: "cs-canvas", "aria-hidden": "true" });

  /** Takes the same traces as Plotly does, as far as marks.js writes them. */
  draw(traces, view, look) {
    if (!traces.length && !this.hasInk) return;
    this.hasInk = traces.length > 0;
    const context = view.cleared(this.node);
    for (const trace of traces) {
      const points = trace.x.map((x, i) => (x === null ? null : view.toPixels(x, trace.y[i])));
      (trace.marker ? markers : lines)(context, points, trace, look);
    }
  }
}

function lines(context, points, { line, fillcolor }) {
  context.beginPath();
  points.forEach(
    (point, i) => point && (points[i - 1] ? context.lineTo(...point) : context.moveTo(...point)),
  );
  context.setLineDash(line.dash?.split(",").map(parseFloat) ?? []);
  Object.assign(context, { strokeStyle: line.color, lineWidth: line.width, fillStyle: fillcolor });
  if (fillcolor) context.fill();
  context.stroke();
}

function markers(context, points, { marker: { symbol, color, size, line } }, look) {
  context.setLineDash([]);
  points.forEach(([x, y], i) => {
    const isRing = symbol[i].endsWith("-open");
    const path = new Path2D();
    path.addPath(new Path2D(look.path(symbol[i])), new DOMMatrix([size / 2, 0, 0, size / 2, x, y]));
    Object.assign(context, {
      strokeStyle: isRing ? color[i] : line.color,
      lineWidth: line.width,
      fillStyle: color[i],
    });
    if (!isRing) context.fill(path);
    context.stroke(path);
  });
}
