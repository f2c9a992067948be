// A plot that stands alone on a page, such as the order lab's charts.

import { el, plain } from "../player/dom.js";
import { Look } from "../player/look.js";
import { Plot } from "../player/plot.js";
import { unpack } from "../player/trace.js";

const plots = new WeakMap();

export default async function ({ parentElement, data, setTriggerValue }, ready) {
  await ready;
  if (!plots.has(parentElement)) {
    plots.set(parentElement, new Plot());
    parentElement.append(
      el("div", { class: "cs-player cs-alone", role: "img" }, plots.get(parentElement).node),
    );
  }
  const plot = plots.get(parentElement);
  const root = plot.node.parentNode;
  const message = await unpack(data);
  root.style.height = `${message.height}px`;
  root.ariaLabel = plain(message.plot.title);
  const clicked = ({ view }, pixel) =>
    message.plot.picks && setTriggerValue("pick", view.toPoint(pixel)[0]);
  plot.show(message.plot, { look: new Look(root, message.palette), words: message.words, clicked });
  return () => plot.destroy();
}
