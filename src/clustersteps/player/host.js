// The player inside Streamlit: two components' worth of messages, and the address bar.
//
// `mount` gets each run's header with the one frame on screen, so that a change shows at once.
// `deliver` gets the rest a moment later, and reports the step so that Python knows it.

import { Player } from "./player.js";
import { unpack } from "./trace.js";

const REPORT_MS = 350;
const ADDRESS_MS = 120;
const GIVE_UP_MS = 15000;

let current = null;

/** Streamlit's dialog about a lost server would cover a run that needs none. Its badge stays. */
function dismissWhileOffline() {
  if (document.querySelector('[data-test-connection-state="CONNECTED"]')) return;
  document.querySelector('[role="dialog"] button[aria-label="Close"]')?.click();
}

class Host {
  /** Changes that the server has not confirmed yet. One request is in flight at a time. */
  #changes = {};
  #sent = 0;
  #waiting = false;
  #more = false;
  #timers = {};
  #queue = Promise.resolve();
  #dialogs = new MutationObserver(dismissWhileOffline);

  constructor(parent) {
    this.parent = parent;
    this.player = new Player({
      ask: (...request) => this.#ask(...request),
      moved: () => this.#moved(),
    });
    parent.append(this.player.root);
    this.player.takeModes();
    this.#dialogs.observe(document.body, { childList: true });
  }

  /** Messages are unpacked asynchronously, but take effect in the order they came. */
  take(bytes, use) {
    const unpacked = unpack(bytes);
    this.#queue = this.#queue.then(async () => use(await unpacked)).catch(reportError);
  }

  load(show) {
    if (current !== this) return;
    // After a long sleep the server has forgotten us, and the address is the better record.
    if (this.show && show.session !== this.show.session) return location.reload();
    this.show = show;
    this.path = location.pathname;
    const isLatest = show.answers >= this.#sent && !this.#more;
    this.player.load(show, isLatest);
    this.player.complete(this.changes ?? {});
    document.documentElement.lang = show.words.lang;
    this.#writeAddress();
    if (show.answers >= this.#sent) this.#answered();
  }

  destroy() {
    this.player.destroy();
    this.#dialogs.disconnect();
    Object.values(this.#timers).forEach(clearTimeout);
  }

  get #place() {
    const { clock, place, subject } = this.player;
    return {
      step: clock.wanted === Infinity ? "last" : clock.wanted,
      token: place?.token,
      subject,
    };
  }

  #ask(changes, dragging) {
    Object.assign(this.#changes, changes);
    this.dragging = Boolean(dragging);
    this.#more = true;
    if (!this.#waiting) this.#send();
  }

  #send() {
    this.#sent = Math.max(this.#sent, this.show.answers) + 1;
    const request = {
      number: this.#sent,
      changes: this.#changes,
      dragging: this.dragging,
      place: this.#place,
    };
    [this.#changes, this.#more, this.#waiting] = [{}, false, true];
    this.request(request);
    this.#later("answer", GIVE_UP_MS, () => this.#answered());
    this.player.root.ariaBusy = true;
  }

  #answered() {
    clearTimeout(this.#timers.answer);
    this.#waiting = false;
    this.player.root.ariaBusy = null;
    if (this.#more) this.#send();
  }

  #moved() {
    if (!this.show) return;
    this.#later("address", ADDRESS_MS, () => this.#writeAddress());
    this.#later("report", REPORT_MS, () => {
      const place = JSON.stringify(this.#place);
      if (place === this.reported || this.#waiting || this.dragging || this.player.clock.playing)
        return;
      this.reported = place;
      this.report?.(this.#place);
    });
  }

  #writeAddress() {
    if (location.pathname !== this.path || this.dragging) return;
    const query = new URLSearchParams(location.search);
    const kept = ["embed", "embed_options"].flatMap((key) =>
      query.getAll(key).map((value) => `&${key}=${encodeURIComponent(value)}`),
    );
    kept.push(...this.player.modes.map((mode) => `&${mode}=yes`));
    history.replaceState(
      history.state,
      "",
      `?${this.show.link}${kept.join("")}&step=${this.player.clock.at + 1}`,
    );
  }

  #later(name, ms, action) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(action, ms);
  }
}

/** Streamlit calls this again on every change of data or theme, and cleans up only at the end. */
export function mount({ parentElement, data, setStateValue }) {
  if (current?.parent !== parentElement) {
    current?.destroy();
    current = new Host(parentElement);
  }
  const host = current;
  host.request = (request) => setStateValue("request", request);
  host.take(data, (show) => host.load(show));
  return () => {
    if (current !== host) return;
    host.destroy();
    current = null;
  };
}

export function deliver({ data, setStateValue }) {
  const host = current;
  if (!host) return;
  host.report = (place) => setStateValue("place", place);
  host.take(data, (changes) => {
    host.changes = changes;
    host.player.complete(changes);
  });
}

export { chart } from "./alone.js";
