// A lesson from a file, which the browser then keeps. A set of homework is such a file too.

import { button, el } from "../player/dom.js";

export function ownLesson(mine, frame, ask) {
  const { words } = frame;
  const give = () => button({ class: "app-use" }, () => ask(mine.ask), words.give);
  return [
    el("h2", {}, words.my_lesson),
    ...(mine ? [el("p", { class: "site-row" }, el("b", {}, mine.title), give())] : []),
    opener(frame, ask),
  ];
}

export const homework = (_, frame, ask) => [
  el("h1", {}, frame.titles.homework),
  el("p", {}, frame.words.homework),
  opener(frame, ask),
];

function opener({ words, most_bytes }, ask) {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (file) ask({ "open-lesson": await file.slice(0, most_bytes + 1).text() });
    target.value = "";
  };
  const input = el("input", { type: "file", onchange });
  return el("label", { class: "site-row" }, words.open_lesson, input);
}
