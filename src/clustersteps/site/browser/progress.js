// A line that says what is being waited for, how far it is, and perhaps how to end the wait.

import { button, el } from "../player/dom.js";

export class Progress {
  #text = el("span", { role: "status" });
  #bar = el("progress");
  #action = null;
  #button = button({}, () => this.#action());
  node = el(
    "div",
    { class: "site-progress site-ui", hidden: true },
    this.#text,
    this.#bar,
    this.#button,
  );

  /** `way` is a button's text and action. The style sheet holds back a wait that is short. */
  show(kind, text, way = []) {
    if (kind !== this.node.dataset.kind) this.share(null);
    this.node.dataset.kind = kind;
    this.node.hidden = false;
    if (text !== this.#text.textContent) this.#text.textContent = this.#bar.ariaLabel = text;
    [this.#button.textContent, this.#action] = way;
    this.#button.hidden = !way.length;
  }

  share(share) {
    if (share) this.#bar.value = share;
    else this.#bar.removeAttribute("value");
  }

  hide() {
    this.node.hidden = true;
    delete this.node.dataset.kind;
  }
}
