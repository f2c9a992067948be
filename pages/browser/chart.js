// A figure inside Streamlit.

import { Figure } from "../player/figure.js";
import { unpack } from "../player/trace.js";

const figures = new WeakMap();

export default async function ({ parentElement, data, setTriggerValue }, ready) {
  await ready;
  if (!figures.has(parentElement)) {
    figures.set(parentElement, new Figure());
    parentElement.append(figures.get(parentElement).node);
  }
  const figure = figures.get(parentElement);
  figure.show(await unpack(data), (changes) => setTriggerValue("pick", changes));
  return () => figure.destroy();
}
