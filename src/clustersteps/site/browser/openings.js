// Each page's opening run was made with the site. It can be stepped while Python is on its way.

import { Storage } from "../player/storage.js";
import { build, madeAhead } from "./files.js";

const NOT_OF_THE_RUN = ["step", "present", "practice", "check", "embed", "embed_options"];

const spelled = (query, leftOut) =>
  String([...new URLSearchParams(query)].filter(([name]) => !leftOut.includes(name)).sort());

export class Openings {
  /** `address` is the one that the tab began with. */
  static async of(address) {
    return new Openings(await new Storage(() => {}).hello(), address);
  }

  constructor({ records, tab, languages }, { query, returning }) {
    Object.assign(this, { records, tab });
    const asked = !returning && new URLSearchParams(query).get("lang");
    const wanted = [asked, tab?.locale[0], records.language, ...languages];
    this.lang = [...wanted.map((tag) => tag?.split?.("-")[0]), "en"].find((lang) =>
      build.languages.includes(lang),
    );
  }

  /** The message that Python would send for this address, if it was made ahead. */
  async message({ page, query }) {
    const { records, tab, lang } = this;
    if (!build.pages.includes(page) || tab?.drawing) return null;
    if (tab && String(tab.locale) !== `${lang},2`) return null;
    const message = await madeAhead(`openings/${page}.${lang}`).catch(() => null);
    if (!message) return null;
    if (tab) delete message.tab;
    const step = new URLSearchParams(query).get("step");
    if (!step && !spelled(query, [...NOT_OF_THE_RUN, "lang"])) {
      const isSetUp =
        tab || Object.keys(records).some((key) => key.startsWith(`settings/${page}/`));
      return message.address && isSetUp ? null : message;
    }
    const isSame = spelled(query, NOT_OF_THE_RUN) === spelled(message.address, NOT_OF_THE_RUN);
    if (!message.address || !isSame || !/^[1-9]\d{0,8}$/.test(step)) return null;
    message.show.place.step = step - 1;
    return message;
  }
}
