// Under the ready lessons: one from a file, which the browser then keeps.

import { button, el } from "../player/dom.js";

export function ownLesson(mine, { words, most_bytes }, ask) {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (file) ask({ "open-lesson": await file.slice(0, most_bytes + 1).text() });
    target.value = "";
  };
  const give = () => button({ class: "app-use" }, () => ask(mine.ask), words.give);
  return [
    el("h2", {}, words.my_lesson),
    ...(mine ? [el("p", { class: "site-row" }, el("b", {}, mine.title), give())] : []),
    el("label", { class: "site-row" }, words.open_lesson, el("input", { type: "file", onchange })),
  ];
}
