// Colours and marker shapes. The palette comes from Python; the theme, from the page.

import { svg } from "./dom.js";

/** Plotly's markers as paths of radius about 1, for where we draw them ourselves. */
export const PATHS = {
  circle: "M1 0A1 1 0 1 1 -1 0A1 1 0 1 1 1 0Z",
  square: "M-.9-.9H.9V.9H-.9Z",
  "triangle-up": "M-1.15.75H1.15L0-1.2Z",
  diamond: "M1.25 0L0 1.25L-1.25 0L0-1.25Z",
  "triangle-down": "M-1.15-.75H1.15L0 1.2Z",
  cross: "M1.2.4H.4V1.2H-.4V.4H-1.2V-.4H-.4V-1.2H.4V-.4H1.2Z",
  pentagon: "M1.05-.3L.65.95H-.65L-1.05-.3L0-1.1Z",
};

export class Look {
  constructor(root, palette) {
    const style = getComputedStyle(root);
    const [red, green, blue] = style.color.match(/[\d.]+/g).map(Number);
    this.dark = red + green + blue > 384;
    this.ink = style.color;
    this.paper = style.backgroundColor;
    this.font = style.fontFamily;
    this.size = parseFloat(style.fontSize);
    this.faint = (alpha) => `rgba(${red},${green},${blue},${alpha})`;
    this.colours = this.dark ? palette.dark : palette.light;
    this.shapes = palette.shapes;
    this.ramp = this.dark ? palette.ramp.toReversed() : palette.ramp;
    this.unclassed = this.dark ? "#79818f" : "#a9b0bb";
    this.key = [this.ink, this.paper, this.size].join();
  }

  /** The same look, in which class k wears the marker of class `numbers[k]`. */
  renumbered(numbers) {
    const number = (label) => numbers[label] ?? label + numbers.length;
    return Object.assign(Object.create(this), { number, key: this.key + numbers });
  }

  number(label) {
    return label;
  }

  /** How much larger than usual everything is drawn. */
  get scale() {
    return this.size / 15;
  }

  colour(label, alpha = 1) {
    const hex =
      label > 0 ? this.colours[(this.number(label) - 1) % this.colours.length] : this.unclassed;
    return alpha === 1
      ? hex
      : hex +
          Math.round(alpha * 255)
            .toString(16)
            .padStart(2, "0");
  }

  shape(label) {
    return label > 0 ? this.shapes[(this.number(label) - 1) % this.shapes.length] : "circle";
  }

  /** The diameter of an object's marker, when there are this many. */
  dot(count) {
    return Math.max(3.5, Math.min(12, 26 / count ** 0.22)) * this.scale;
  }

  marker(label) {
    const path = svg("path", { d: PATHS[this.shape(label)], fill: this.colour(label) });
    const box = { class: "cs-marker", viewBox: "-1.3 -1.3 2.6 2.6", "aria-hidden": "true" };
    return svg("svg", box, path);
  }
}
