// Marks → Plotly traces. Lines and areas take one trace a colour, so their number stays small.

const MOST_IN_SVG = 100;

const AREAS = {
  region: { fill: 0.09, line: 0.55, width: 1 },
  bar: { fill: 0.7, line: 1, width: 1 },
  hull: { fill: 0.1, line: 0.35, width: 1 },
  ball: { fill: 0.06, line: 0.6, width: 1.2 },
  lit: { fill: 0.12, line: 1, width: 2.2 },
};
const LINKS = {
  strained: { alpha: 0.3, width: 0.7 },
  edge: { alpha: 1, width: 1.8 },
  vote: { alpha: 0.9, width: 1.5 },
  spoke: { alpha: 0.45, width: 1 },
  trail: { alpha: 1, width: 2, dash: "dot" },
  candidate: { alpha: 1, width: 1.6, dash: "dash" },
  flagged: { alpha: 1, width: 2.2, dash: "dot" },
  chosen: { alpha: 1, width: 3 },
};
const LAYERS = [
  ...Object.keys(AREAS),
  ...Object.keys(LINKS),
  "past",
  "coming",
  "object",
  "prototype",
  "query",
  "anchor",
];

const column = (flat, offset) => flat.filter((_, index) => index % 2 === offset);

/** Gather each shape's points into the one line of its colour, with gaps between shapes. */
function byColour(classes, look, pointsOf) {
  const lines = new Map();
  classes.forEach((label, index) => {
    const key = look.colour(label);
    if (!lines.has(key)) lines.set(key, { label, x: [], y: [] });
    const line = lines.get(key);
    for (const [x, y] of pointsOf(index)) {
      line.x.push(x);
      line.y.push(y);
    }
    line.x.push(null);
    line.y.push(null);
  });
  return [...lines.values()];
}

function areas({ role, outlines, at, classes }, look) {
  const style = AREAS[role];
  function* corners(index) {
    const outline = outlines[index % outlines.length];
    for (let i = 0; i <= outline.length; i += 2) {
      const corner = i % outline.length;
      yield [outline[corner] + at[2 * index], outline[corner + 1] + at[2 * index + 1]];
    }
  }
  return byColour(classes, look, corners).map(({ label, x, y }) => ({
    x,
    y,
    mode: "lines",
    fill: "toself",
    fillcolor: look.colour(label, style.fill * (look.dark ? 1.4 : 1)),
    line: { color: look.colour(label, style.line), width: style.width * look.scale },
  }));
}

function links({ role, ends, classes }, look) {
  const { alpha, width, dash } = LINKS[role];
  const both = (index) => [
    ends.slice(4 * index, 4 * index + 2),
    ends.slice(4 * index + 2, 4 * index + 4),
  ];
  return byColour(classes, look, both).map(({ label, x, y }) => {
    const color = label ? look.colour(label, alpha) : look.faint(0.75 * alpha);
    return { x, y, mode: "lines", line: { color, width: width * look.scale, dash } };
  });
}

function dots({ role, at, classes }, look, objects) {
  const size = look.dot(objects);
  const coloured = {
    color: classes.map((label) => look.colour(label)),
    symbol: classes.map((label) => look.shape(label)),
  };
  const ring = { symbol: "circle-open", size: Math.max(size, 8) + 15 * look.scale };
  const markers = {
    object: { ...coloured, size, line: { color: look.paper, width: size > 7 ? 1 : 0.5 } },
    prototype: {
      ...coloured,
      size: (classes.length > 40 ? 10 : 16) * look.scale,
      line: { color: look.ink, width: (classes.length > 40 ? 1 : 2.2) * look.scale },
    },
    past: { ...coloured, size: 6 * look.scale, line: { color: look.ink, width: 1 } },
    coming: {
      symbol: "circle-open",
      size: size + 7 * look.scale,
      color: coloured.color,
      line: { width: 2 },
    },
    query: {
      color: classes.map((label) => (label ? look.colour(label) : look.paper)),
      symbol: classes.map(() => "star"),
      size: 20 * look.scale,
      line: { color: look.ink, width: 1.6 * look.scale },
    },
    anchor: {
      ...ring,
      symbol: "circle-cross-open",
      size: 26 * look.scale,
      color: coloured.color,
      line: { width: 2.5 },
    },
    current: { ...ring, color: look.ink, line: { width: 2 * look.scale } },
    flagged: { ...ring, size: size + 9 * look.scale, color: "#e5484d", line: { width: 2 } },
  };
  return [{ x: column(at, 0), y: column(at, 1), mode: "markers", marker: markers[role] }];
}

function shades({ role, at, values }, look) {
  const colorscale = look.ramp.map((colour, i) => [i / (look.ramp.length - 1), colour]);
  const [x, y] = [column(at, 0), column(at, 1)];
  if (role === "cells")
    return [{ type: "heatmap", x, y, z: values, zmin: 0, zmax: 100, colorscale, showscale: false }];
  const size = 1.25 * look.dot(values.length);
  const marker = {
    color: values,
    cmin: 0,
    cmax: 100,
    colorscale,
    size,
    line: { color: look.faint(0.6), width: 0.8 },
  };
  return [{ x, y, mode: "markers", marker }];
}

const DRAW = { areas, links, dots, shades };

/** Whether a mark has too many points for SVG, and goes on the canvas instead. */
export const isCloud = (mark) =>
  ["object", "prototype"].includes(mark.role) &&
  mark.kind === "dots" &&
  mark.classes.length > MOST_IN_SVG;

/** Whether a mark belongs to one step only. */
export const isPassing = ({ role }) =>
  ["current", "candidate", "chosen", "flagged", "lit", "vote", "coming"].includes(role);

/** `objects` is how many there are, which sets the size of markers. */
export function tracesOf(marks, look, objects) {
  const layer = ({ role, kind }) =>
    kind === "dots" && ["current", "flagged"].includes(role) ? 99 : LAYERS.indexOf(role);
  return marks
    .filter((mark) => (mark.classes ?? mark.values).length)
    .sort((a, b) => layer(a) - layer(b))
    .flatMap((mark) =>
      DRAW[mark.kind](mark, look, objects).map((trace) => ({ ...trace, name: mark.role })),
    );
}
