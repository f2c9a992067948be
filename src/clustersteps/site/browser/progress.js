// A line that says what is being waited for, how far it is, and perhaps how to end the wait.

import { button, el } from "../player/dom.js";

/** Work that is done sooner than this is not spoken of, and costs the page no layout. */
const NOTICED_MS = 700;
const OFTEN_SHORT = ["working", "tracing"];

export class Progress {
  /** What is being waited for, if anything. */
  kind = null;
  #text = el("span", { role: "status" });
  #bar = el("progress");
  #action = null;
  #button = button({}, () => this.#action());
  #timer = null;
  node = el(
    "div",
    { class: "site-progress site-ui", hidden: true },
    this.#text,
    this.#bar,
    this.#button,
  );

  /** `way` is a button's text and action. */
  show(kind, text, way = []) {
    this.#action = way[1];
    if (kind === this.kind && text === this.text) return;
    const reveal = () => {
      this.#text.textContent = this.#bar.ariaLabel = text;
      this.#button.textContent = way[0];
      this.#button.hidden = !way.length;
      this.node.dataset.kind = kind;
      this.node.hidden = false;
    };
    const isStillLoading = this.kind === "loading" && kind === "waiting";
    if (!isStillLoading) this.hide();
    Object.assign(this, { kind, text });
    if (OFTEN_SHORT.includes(kind)) this.#timer = setTimeout(reveal, NOTICED_MS);
    else reveal();
  }

  share(share) {
    if (share) this.#bar.value = share;
    else this.#bar.removeAttribute("value");
  }

  hide() {
    clearTimeout(this.#timer);
    this.share(null);
    this.kind = null;
    this.node.toggleAttribute("hidden", true);
  }
}
