// Dragging a mark on the plot. A ring follows the pointer at once; the run follows when it comes.

import { el } from "./dom.js";

const REACH = { mouse: 11, touch: 18 };
const STILL = 6;
/** Among more marks than this, a finger could not scroll the page. */
const MOST_TOUCHED = 100;

export class Grip {
  node = el("div", { class: "cs-grip", hidden: true });
  isHeld = false;
  #isPressed = false;

  constructor(plot) {
    this.plot = plot;
  }

  /** Listen on the plot's node, once it has one. */
  attach(node) {
    node.addEventListener("pointerdown", (down) => this.#press(down));
    node.addEventListener("pointermove", (event) =>
      node.classList.toggle("cs-grabbable", !event.buttons && Boolean(this.#under(event))),
    );
    const stay = (event) => this.#isPressed && event.cancelable && event.preventDefault();
    node.addEventListener("touchmove", stay, { passive: false });
  }

  #under(event) {
    const { plot, view, context } = this.plot;
    if (!plot?.marks.objects || plot.drawing || !view) return null;
    const isTouch = event.pointerType === "touch";
    for (const what of context.movable?.() ?? []) {
      const at = plot.marks[what]?.at ?? [];
      if (isTouch && at.length > 2 * MOST_TOUCHED) continue;
      const index = view.nearest(at, this.plot.pixel(event), isTouch ? REACH.touch : REACH.mouse);
      if (index !== null) return { what, index };
    }
    return null;
  }

  #press(down) {
    const mark = !down.button && down.isPrimary && this.#under(down);
    if (!mark) return;
    down.preventDefault(); // Plotly would begin to zoom.
    this.#isPressed = true;
    const { view, context } = this.plot;
    const { left, top } = this.plot.node.getBoundingClientRect();
    const move = { ...mark, stroke: String(Math.random()) };
    const follow = ({ clientX, clientY }) => {
      this.isHeld ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) >= STILL;
      if (!this.isHeld) return;
      const pixel = view.within([clientX - left, clientY - top]);
      this.node.hidden = false;
      this.node.style.cssText = `left:${pixel[0]}px;top:${pixel[1]}px`;
      move.to = view.toPoint(pixel);
      context.moved({ ...move }, true);
    };
    const release = () => {
      listening.abort();
      this.isHeld = this.#isPressed = false;
      this.node.hidden = true;
      if (move.to) context.moved(move, false);
    };
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("pointermove", follow, { signal });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal });
  }
}
