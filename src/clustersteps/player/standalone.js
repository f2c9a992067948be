// The player in an exported page: one run, and no server to ask for another.

import { Player } from "./player.js";
import { unpack } from "./trace.js";

export async function start(base64) {
  const { show, changes } = await unpack(
    Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
  );
  const player = new Player({ ask() {}, moved() {}, broke: reportError });
  document.querySelector("main").append(player.root);
  player.takeModes();
  player.load(show, true);
  player.complete(changes);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.restyle());
}
