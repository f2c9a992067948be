// The objects in their order of presentation, filling with colour as the run goes.

import { el, label, rich } from "./dom.js";

const MOST_NAMED = 30;

export class Strip {
  node = el("div", { class: "cs-strip", role: "group" });
  #canvas = el("canvas", { height: 1 });
  #cursor = el("span", { class: "cs-cursor" });
  #cells = [];

  load(trace, words) {
    this.order = trace.order;
    this.labels = null;
    label(this.node, words.order);
    const named = trace.order.length <= MOST_NAMED;
    const short = trace.order.length > 20 || (trace.names && trace.order.length > 10);
    const name = (x) => (short ? [String(x + 1)] : rich(trace.objectName(x)));
    this.#cells = named
      ? trace.order.map((x) => el("span", { class: "cs-cell" }, el("span", {}, ...name(x))))
      : [];
    this.#canvas.width = trace.order.length;
    this.node.replaceChildren(...(named ? this.#cells : [this.#canvas, this.#cursor]));
  }

  show({ labels, current }, look) {
    const repaint = labels !== this.labels || look !== this.look;
    [this.labels, this.look] = [labels, look];
    this.#cells.forEach((cell, place) => {
      const x = this.order[place];
      cell.style.setProperty("--class", labels[x] ? look.colour(labels[x]) : "");
      cell.classList.toggle("cs-in-hand", x === current);
    });
    if (this.#cells.length) return;
    if (repaint) this.#paint(labels, look);
    this.#cursor.hidden = current === null;
    this.#cursor.style.left = `${(100 * (this.order.indexOf(current) + 0.5)) / this.order.length}%`;
  }

  /** One pixel an object; the page stretches or shrinks it to fit. */
  #paint(labels, look) {
    const image = new ImageData(this.order.length, 1);
    const colours = look.colours.map((hex) =>
      [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)).concat(255),
    );
    this.order.forEach((x, place) => {
      if (labels[x]) image.data.set(colours[(labels[x] - 1) % colours.length], 4 * place);
    });
    this.#canvas.getContext("2d").putImageData(image, 0, 0);
  }
}
