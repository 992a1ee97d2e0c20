// The drafts that this browser keeps for one account. Each tab writes only to one of its own.

import { randomId } from "../common/elements.js";
import { forThisTab, forThisBrowser } from "../common/storage.js";

const MOST_KEPT = 30;

export class Drafts {
  #prefix;

  // `owner` is empty for a visitor who is not signed in.
  constructor(competition, owner) {
    this.#prefix = `draft/${competition}/${owner}/`;
  }

  // Each is `{ key, text, savedAt }`. The latest comes first.
  all() {
    const keys = forThisBrowser.keys().filter((key) => key.startsWith(this.#prefix));
    return keys.map((key) => ({ key, ...JSON.parse(forThisBrowser.get(key)) })).sort((a, b) => b.savedAt - a.savedAt);
  }

  // What this tab last showed, if anything.
  own() {
    return JSON.parse(forThisTab.get(this.#prefix));
  }

  // Leaves the tab's draft as it is. The next save begins another.
  hold({ text, savedAt }) {
    forThisTab.set(this.#prefix, JSON.stringify({ key: null, text, savedAt }));
  }

  // Gives whether the browser has kept it.
  save(text) {
    const [own, savedAt] = [this.own(), Date.now()];
    // A duplicated tab starts with the same key, and the second to write must take another.
    const isOurs = own?.key && JSON.parse(forThisBrowser.get(own.key))?.text === own.text;
    const key = isOurs ? own.key : this.#prefix + randomId();
    if (!isOurs) this.#makeRoom(text);
    forThisTab.set(this.#prefix, JSON.stringify({ key, text, savedAt }));
    return forThisBrowser.set(key, JSON.stringify({ text, savedAt }));
  }

  // Takes the tab's draft out of the browser, once it has gone to another account.
  release() {
    const key = this.own()?.key;
    if (key) forThisBrowser.set(key, null);
    forThisTab.set(this.#prefix, null);
  }

  #makeRoom(text) {
    const seen = new Set([text]);
    for (const draft of this.all()) {
      if (seen.has(draft.text) || seen.size >= MOST_KEPT) forThisBrowser.set(draft.key, null);
      else seen.add(draft.text);
    }
  }
}
