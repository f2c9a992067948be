// A text to copy. On a plain-http address, which is any in a room, there is no clipboard API.

import { button, el } from "../player/dom.js";

export default function ({ parentElement, data }) {
  const field = el("textarea", { readonly: true, rows: 4, "aria-label": data.copy }, data.text);
  const copy = button({ "aria-live": "polite" }, take, data.copy);
  function take() {
    field.focus();
    field.select();
    copy.textContent = document.execCommand("copy") ? data.copied : data.by_hand;
  }
  parentElement.querySelector(".app-copy")?.remove();
  parentElement.append(el("div", { class: "app-copy" }, field, copy));
}
