// One run on screen: its plots and its strip, and beside them the words and the numbers.

import { Chart } from "./chart.js";
import { el, rich, write } from "./dom.js";
import { Plot } from "./plot.js";
import { Strip } from "./strip.js";
import { Tables } from "./tables.js";

export class View {
  plots = [];
  strip = new Strip();
  #tables = new Tables();
  #chart = new Chart();
  #plots = el("div", { class: "cs-plots" });
  #gauge = el("span", { class: "cs-gauge" });
  #note = el("span", { class: "cs-note" });
  #code = el("ol", { class: "cs-code" });
  #sentence = el("p", { class: "cs-sentence", "aria-live": "polite", "aria-atomic": "true" });
  #shown = {};

  onward = el("div", { class: "cs-onward" });

  /** `clicked(plot, pixel)` hears of clicks on the plots. */
  constructor(clicked) {
    this.clicked = clicked;
    const status = el("div", { class: "cs-status" }, this.#gauge, this.#note);
    this.stage = el("div", { class: "cs-stage" }, status, this.#plots, this.strip.node);
    this.side = el(
      "div",
      { class: "cs-side" },
      this.#code,
      this.#sentence,
      this.onward,
      this.#tables.node,
      this.#chart.node,
    );
  }

  load(trace, words) {
    this.trace = trace;
    this.#code.ariaLabel = words.code;
    this.#code.replaceChildren(
      ...trace.code.map(({ text, depth }) =>
        el("li", { style: `--depth:${depth}` }, el("span", {}, ...rich(text))),
      ),
    );
    this.strip.load(trace, words);
    this.#chart.load(trace, words);
  }

  /** Draw a step, and say whether it could be: its frame may not have arrived yet. */
  show(step, look, words) {
    const { trace } = this;
    const index = Math.min(step, trace.rounds.length - 1);
    const frame = trace.frame(index);
    if (!frame) return false;
    const before = this.#shown;
    if (before.trace === trace && before.index === index && before.look === look) return true;
    this.#shown = { trace, index, look };
    const context = { look, words, trace, clicked: this.clicked };
    while (this.plots.length > frame.plots.length) this.plots.pop().destroy();
    frame.plots.forEach(({ title }, at) => {
      const { node } = (this.plots[at] ??= new Plot());
      const home = title ? this.side : this.#plots;
      if (node.parentNode !== home) home.append(node);
    });
    const mayGlide = before.trace === trace && before.index < index;
    frame.plots.forEach((plot, at) => this.plots[at].show(plot, context, mayGlide));
    write(this.#gauge, frame.gauge);
    write(this.#note, frame.plots[0].axes.note ?? this.hint);
    write(this.#sentence, frame.sentence);
    trace.code.forEach(
      ({ key }, at) => (this.#code.children[at].ariaCurrent = key === frame.line ? "step" : null),
    );
    this.strip.show(frame, look);
    this.#chart.show(index);
    this.#tables.show(frame, context, before.trace !== trace || before.index !== index);
    return true;
  }

  destroy() {
    for (const plot of this.plots) plot.destroy();
    this.stage.remove();
    this.side.remove();
  }
}
