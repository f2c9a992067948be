// A topic's theory. KaTeX comes after the run, and only for a page with a formula.
/* global katex */

import { el, rich } from "../player/dom.js";
import { library, loaded } from "./files.js";

let coming = null;

/** Formulas wait until `first` has come. */
export function theory(pieces, words, first) {
  const piece = ({ tex, text }) => {
    if (!tex) return el("p", { class: "app-text" }, ...rich(text));
    const node = el("div", { class: "site-formula", tabindex: 0 });
    coming ??= first.then(() =>
      Promise.all([
        loaded("script", { src: library("katex/katex.min.js") }),
        loaded("link", { rel: "stylesheet", href: library("katex/katex.min.css") }),
      ]),
    );
    coming.then(
      () => katex.render(tex, node, { displayMode: true, throwOnError: false, strict: false }),
      () => (node.textContent = tex),
    );
    return node;
  };
  const body = el("div", { class: "site-theory" }, ...pieces.map(piece));
  return el("details", { class: "site-fold", open: true }, el("summary", {}, words.idea), body);
}
