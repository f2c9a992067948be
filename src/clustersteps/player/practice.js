// Practice: the run stops before each decision, and the student makes it.
import { button, el, filled, rich } from "./dom.js";

/** Marks that would give an answer away. */
const TELLING = new Set(["ball", "lit", "region", "border", "value", "coming"]);
const REACH = 45;

export class Practice {
  on = false;
  #prompt = el("p", { class: "cs-prompt", "aria-live": "polite" });
  #options = el("div", { class: "cs-options" });
  node = el("div", { class: "cs-practice", hidden: true }, this.#prompt, this.#options);
  /** The options that the student gave, by step. */
  #given = new Map();
  #picked = [];
  /** The step whose question was called up by going forward. */
  #called = null;
  #hinted = false;

  /** `redraw()` paints the step again; `fresh()` asks for another problem. */
  constructor(clock, redraw, fresh) {
    Object.assign(this, { clock, redraw, fresh });
    clock.holds = (step) => this.on && this.#isOpen(step);
    clock.addEventListener("held", () => this.#set(() => (this.#called = clock.at)));
  }

  toggle() {
    this.on = !this.on;
    if (this.on) this.#restart();
    this.redraw();
  }

  /** Another run is another problem, but the same run in another language is not. */
  load(trace, words, hasServer) {
    const isNew = trace.problem !== this.trace?.problem;
    Object.assign(this, { trace, words, hasServer });
    if (isNew && this.on) this.#restart();
  }

  /** The question that waits for an answer now, if any. */
  get asking() {
    const { at } = this.clock;
    const question = this.on && this.#isOpen(at) && this.#question(at);
    const isDue = this.#called === at || (question?.at_once && !this.#given.has(at - 1));
    return question && isDue ? question : null;
  }

  get hidesNumbers() {
    return Boolean(this.asking) && !this.#hinted;
  }

  /** The frame without what would give an answer away. A dendrogram's layout would, all along. */
  censored(frame) {
    const question = this.asking;
    const [plot] = frame.plots;
    if (this.clock.at === this.clock.last) return frame;
    if (!question) return { ...frame, question: null, plots: [plot] };
    const marks = Object.fromEntries(
      Object.entries(plot.marks).filter(([, mark]) => !TELLING.has(mark?.role)),
    );
    const unnamed = question.options.filter(({ at, label }) => at && label === null);
    if (!marks.names && unnamed.length) {
      const [at, texts] = [unnamed.flatMap((o) => o.at.slice(0, 2)), unnamed.map((o) => o.text)];
      marks.options = { kind: "labels", role: "name", at, texts, classes: texts.map(() => 0) };
    }
    const at = this.#picked.flatMap((index) => question.options[index].at);
    marks.picked = { kind: "dots", role: "current", at, classes: Array(at.length / 2).fill(0) };
    return { ...frame, plots: [{ ...plot, marks }] };
  }

  pick(index) {
    const question = this.asking;
    if (!question?.options[index]) return false;
    const others = this.#picked.filter((other) => other !== index);
    this.#picked = others.length < this.#picked.length ? others : [...others, index];
    if (this.#picked.length === question.right.length) {
      this.#given.set(this.clock.at, this.#picked);
      this.#picked = [];
      this.clock.jump(this.clock.at + 1);
    }
    return this.redraw();
  }

  /** A click on the plot picks the option with the nearest point. */
  click(viewport, pixel) {
    const options = this.asking?.options ?? [];
    const owners = options.flatMap(({ at }, index) => Array((at?.length ?? 0) / 2).fill(index));
    const places = options.flatMap(({ at }) => at ?? []);
    this.pick(owners[viewport.nearest(places, pixel, REACH)]);
  }

  show(look) {
    this.node.hidden = !this.on;
    if (!this.on) return;
    const { at, last } = this.clock;
    const state = [this.trace.id, at, !this.asking, this.#given.size, this.#picked, this.#hinted];
    const key = JSON.stringify([state, look.key]);
    if (key === this.key) return;
    this.key = key;
    const hadFocus = this.node.contains(document.activeElement);
    const [text, buttons] = this.asking ? this.#ask(look) : this.#tell(at, at === last);
    this.#prompt.replaceChildren(...text);
    this.#options.replaceChildren(...buttons);
    if (hadFocus) buttons[0]?.focus();
  }

  #ask(look) {
    const { prompt, options } = this.asking;
    const option = ({ text, label }, index) =>
      button(
        { "aria-pressed": String(this.#picked.includes(index)) },
        () => this.pick(index),
        el("kbd", {}, String(index + 1)),
        el("span", {}, ...(label ? [look.marker(label)] : []), ...rich(text)),
      );
    const hint = button(
      { class: "cs-reveal", "aria-pressed": String(this.#hinted) },
      () => this.#set(() => (this.#hinted = !this.#hinted)),
      this.words.reveal,
    );
    return [rich(prompt), [...options.map(option), hint]];
  }

  #tell(at, isOver) {
    const { words } = this;
    const fresh = this.hasServer ? [button({}, this.fresh, words.fresh)] : [];
    if (!this.trace.asks) return [[words.too_large], fresh];
    const verdict = this.#given.has(at - 1) ? this.#verdict(at - 1) : [];
    if (!isOver) {
      const onward = button({}, () => this.clock.forward(), words.go_on, " →");
      return [verdict.length ? verdict : [words.practising], [onward]];
    }
    const steps = [...this.#given.keys()];
    const counts = { right: steps.filter((step) => this.#isRight(step)).length, all: steps.length };
    const score = el("b", { class: "cs-score" }, filled(words.score, counts));
    return [
      [...verdict, score],
      [...fresh, button({}, () => this.#restart(), words.again)],
    ];
  }

  #verdict(step) {
    if (this.#isRight(step)) return [el("b", { class: "cs-right" }, "✓ ", this.words.right)];
    const { options, right, why } = this.#question(step);
    const answer = right.flatMap((index, n) => [n ? " + " : " ", ...rich(options[index].text)]);
    return [el("b", { class: "cs-wrong" }, "✗ ", this.words.wrong), ...answer, ". ", ...rich(why)];
  }

  #isRight(step) {
    return this.#question(step).right.every((index) => this.#given.get(step).includes(index));
  }

  #question(step) {
    return this.trace.frame(step)?.question;
  }

  /** A frame that has not come yet may have a question too. */
  #isOpen(step) {
    return !this.#given.has(step) && this.#question(step) !== null;
  }

  #restart() {
    this.#given.clear();
    [this.#picked, this.#called] = [[], null];
    this.clock.jump(0);
  }

  #set(change) {
    change();
    this.redraw();
  }
}
