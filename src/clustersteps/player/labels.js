// Labels over the plot, each on the side of its point where it covers least.

import { el, plain, rich } from "./dom.js";

const SIDES = [
  [1, -1],
  [1, 0],
  [0, -1],
  [-1, -1],
  [1, 1],
  [-1, 0],
  [0, 1],
  [-1, 1],
];
// Names go first and heed only the markers, so that they seldom move from step to step.
const TURNS = ["leaf", "row", "name", "prototype", "value"];
const ruler = el("canvas").getContext("2d");

function overlap(a, b) {
  const width = Math.min(a.x + a.w, b.x + b.w) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.h, b.y + b.h) - Math.max(a.y, b.y);
  return width > 0 && height > 0 ? width * height : 0;
}

/** Subscripts are set smaller. */
function widthOf(text) {
  const runs = typeof text === "string" ? [text] : text;
  const scale = (run) => (typeof run !== "string" && /[_^]/.test(run[1]) ? 0.75 : 1);
  return runs.reduce((sum, run) => sum + ruler.measureText(plain([run])).width * scale(run), 0);
}

function* candidates([x, y], w, h, gap, role) {
  if (role === "leaf") return yield { x: x - w / 2, y: y + 3, w, h };
  if (role === "row") return yield { x: x - w - 4, y: y - h / 2, w, h };
  if (role === "value") yield { x: x - w / 2, y: y - h / 2, w, h };
  for (const reach of [gap, gap + 0.8 * h]) {
    for (const [side, dy] of SIDES) {
      const dx = role === "prototype" ? -side : side;
      const away = dx && dy ? 0.62 * reach : reach;
      const [left, top] = [x + dx * (away + w / 2) - w / 2, y + dy * (away + h / 2) - h / 2];
      // A far label could be taken for a neighbour's, which is worse than grazing a marker.
      yield { x: left, y: top, w, h, penalty: reach > gap ? 0.12 * w * h : 0 };
    }
  }
}

function squares(marks, role, view, radius) {
  return marks
    .filter((mark) => mark.kind === "dots" && mark.role === role && mark.classes.length <= 100)
    .flatMap(({ at, classes }) => classes.map((_, i) => view.toPixels(at[2 * i], at[2 * i + 1])))
    .map(([x, y]) => ({ x: x - radius, y: y - radius, w: 2 * radius, h: 2 * radius }));
}

export function placeLabels(marks, view, look) {
  const { left, top, width, height } = view.box;
  const frame = { x: left, y: top, w: width, h: height };
  const taken = ["object", "prototype", "query"].flatMap((role) =>
    squares(marks, role, view, 8 * look.scale),
  );
  const nodes = [];
  ruler.font = `600 ${look.size}px ${look.font}`;
  for (const role of TURNS) {
    for (const { at, texts, classes } of marks.filter(
      (m) => m.kind === "labels" && m.role === role,
    )) {
      texts.forEach((text, index) => {
        const point = view.toPixels(at[2 * index], at[2 * index + 1]);
        if (!overlap({ x: point[0], y: point[1], w: 1, h: 1 }, frame)) return;
        const w = Math.min(widthOf(text), 10 * look.size) + (role === "value" ? 6 : 3);
        const h = 1.1 * look.size;
        let [best, least] = [null, Infinity];
        for (const box of candidates(
          point,
          w,
          h,
          (role === "prototype" ? 16 : 13) * look.scale,
          role,
        )) {
          const outside = w * h - overlap(box, frame);
          const cost = taken.reduce(
            (sum, other) => sum + overlap(box, other) * (other.weight ?? 1),
            2 * outside + (box.penalty ?? 0),
          );
          if (cost < least - 1) [best, least] = [box, cost];
        }
        taken.push({ ...best, weight: 4 });
        const style = `left:${best.x + w / 2}px;top:${best.y + h / 2}px`;
        const colour = classes[index] ? `;--class:${look.colour(classes[index])}` : "";
        nodes.push(
          el("span", { class: `cs-label cs-${role}`, style: style + colour }, ...rich(text)),
        );
      });
    }
  }
  return nodes;
}
