// The player inside Streamlit. There is one for the tab, however often Streamlit draws the page.
//
// Streamlit draws the menus and the settings. It is asked to run again when those must change,
// and its `data` say how many such calls it has heard, and which `menu` and `page` it is on.

import { pageInAddress } from "../player/address.js";
import { Client } from "../player/client.js";
import { Socket } from "./socket.js";

const CALM_MS = 60;
const PATIENCE_MS = 1500;

class Mount {
  #socket = new Socket();
  #page = pageInAddress();
  #calls = 0;
  #isDue = false;
  #timer = null;

  constructor({ words }, ready) {
    const [send, heard] = [(request) => this.#socket.send(request), (m) => this.#heard(m)];
    this.client = new Client({ send, heard, ready, words });
    this.#socket.open(this.client);
    addEventListener("popstate", () => (this.#page = pageInAddress()));
  }

  drawn({ parentElement, data, setStateValue }) {
    Object.assign(this, { data, setStateValue });
    if (this.client.root.parentNode !== parentElement) parentElement.append(this.client.root);
    this.client.player?.refresh();
    if (this.#page !== pageInAddress()) {
      this.#page = pageInAddress();
      this.client.follow();
    }
    if (data.calls === this.#calls && !this.#isDue) clearTimeout(this.#timer);
    this.#turn();
  }

  #heard({ key, redraw }) {
    if (!key) return;
    const isNew = key !== this.key;
    this.key = key;
    if (isNew || (redraw && !this.client.requests.dragging)) {
      this.#isDue = true;
      this.#later(isNew ? 0 : CALM_MS, PATIENCE_MS);
    }
    this.#turn();
  }

  /** A call is lost while Streamlit is away from its server, so it is made until it is heard. */
  #later(ms, patience) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#isDue = false;
      this.setStateValue("call", { tab: this.key, number: ++this.#calls });
      this.#later(patience, Math.min(1.5 * patience, 6000));
    }, ms);
  }

  /**
   * The session has gone to another page: move the address there, and Streamlit with it, as Back
   * would. That waits until no run of the script is on its way, which would put the old page back.
   */
  #turn() {
    const { data, client } = this;
    const page = client.view?.page;
    const isCalm = data.calls === this.#calls && !this.#isDue && data.page === page;
    if (page === this.#page || !isCalm || !client.write(true)) return;
    dispatchEvent(new PopStateEvent("popstate"));
  }
}

let mount = null;

export default function (component, ready) {
  mount ??= new Mount(component.data, ready);
  mount.drawn(component);
}
