// The tables behind a step. A cell with a formula shows it when it is clicked.

import { button, el, plain, rich, write } from "./dom.js";

export class Tables {
  #scroller = el("div", { class: "cs-tables", tabindex: 0, role: "group" });
  #formula = el("p", { class: "cs-formula", "aria-live": "polite" });
  node = el("div", { class: "cs-numbers" }, this.#scroller, this.#formula);
  /** The table, row and column that was clicked. */
  #picked = null;

  show(frame, context, isNewStep) {
    const { tables, labels } = frame;
    if (isNewStep) {
      const opened = tables.findIndex((table) => table.opened);
      this.#picked = opened < 0 ? null : [opened, ...tables[opened].opened];
    }
    this.#scroller.ariaLabel = context.words.tables;
    const pick = (place) => {
      this.#picked = place;
      const hadFocus = this.#scroller.contains(document.activeElement);
      this.show(frame, context, false);
      if (hadFocus) this.#scroller.querySelector(".cs-picked button").focus();
    };
    const build = (table, index) => this.#table(table, index, labels, context.look, pick);
    this.#scroller.replaceChildren(...tables.map(build));
    const [table, row, column] = this.#picked ?? [];
    const formula = tables[table]?.rows[row]?.[column]?.[1];
    const hasFormulas = tables.some(({ rows }) =>
      rows.some((cells) => cells.some((cell) => cell[1])),
    );
    write(this.#formula, formula ?? (hasFormulas ? context.words.formula : ""));
    this.#formula.classList.toggle("cs-hint", !formula);
    if (isNewStep) this.#scrollToFocus(tables);
  }

  #table({ caption, head, rows, chosen, focus }, index, labels, look, pick) {
    const isName = ([, , x, label]) => x !== null || label !== null;
    const content = (data) => {
      const [text, , x, label] = data;
      const marker = isName(data) ? [look.marker(label ?? labels[x])] : [];
      return [...marker, ...rich(text)];
    };
    const cell = (data, row, column) => {
      if (!column) return el("th", { scope: "row", title: plain(data[0]) }, ...content(data));
      const place = [index, row, column];
      const marks = [
        chosen[row] === column && "cs-chosen",
        String(place) === String(this.#picked) && "cs-picked",
        isName(data) && "cs-name",
      ];
      const inside = data[1] ? [button({}, () => pick(place), ...content(data))] : content(data);
      const title = isName(data) && plain(data[0]);
      return el("td", { class: marks.filter(Boolean).join(" "), title }, ...inside);
    };
    const line = (cells, row) =>
      el(
        "tr",
        { class: focus.includes(row) && "cs-focus" },
        ...cells.map((data, column) => cell(data, row, column)),
      );
    const heading = (data) =>
      data[0].join("")
        ? el("th", { scope: "col", title: plain(data[0]) }, ...content(data))
        : el("td");
    const isMatrix =
      head.length > 2 && rows.every((row, at) => plain(row[0][0]) === plain(head[at + 1]?.[0]));
    return el(
      "table",
      { class: isMatrix && "cs-matrix" },
      el("caption", {}, ...rich(caption)),
      el("thead", {}, el("tr", {}, ...head.map(heading))),
      el("tbody", {}, ...rows.map(line)),
    );
  }

  #scrollToFocus(tables) {
    if (tables[0]?.rows.length < 5 && tables.length === 1) return;
    const box = this.#scroller;
    const row = box.firstElementChild?.querySelector(".cs-focus");
    if (!row) {
      if (tables.length > 1) box.scrollTop = 0;
      return;
    }
    const top = row.getBoundingClientRect().top - box.getBoundingClientRect().top;
    const spare = 1.2 * row.offsetHeight;
    if (top < spare || top > box.clientHeight - spare) box.scrollTop += top - box.clientHeight / 2;
  }
}
