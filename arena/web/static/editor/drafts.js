// The drafts that this browser keeps for one account. Each tab writes only to one of its own.

import { randomId } from "arena/common/elements.js";
import { forThisTab, forThisBrowser } from "arena/common/storage.js";

const MOST_KEPT = 30;

/** @param {string} key */
function kept(key) {
  /** @type {Draft | null} */
  const draft = forThisBrowser.json(key);
  return draft && { ...draft, key };
}

export class Drafts {
  #prefix;

  /** `owner` is empty for a visitor who is not signed in.
   * @param {string} competition @param {string} owner */
  constructor(competition, owner) {
    this.#prefix = `draft/${competition}/${owner}/`;
  }

  /** Every draft, the latest first. */
  all() {
    const keys = forThisBrowser.keys().filter((key) => key.startsWith(this.#prefix));
    return keys.flatMap((key) => kept(key) ?? []).sort((a, b) => b.savedAt - a.savedAt);
  }

  /** What this tab last showed, if anything.
   * @returns {Draft | null} */
  own() {
    return forThisTab.json(this.#prefix);
  }

  /** Note what this tab shows, and leave its draft as it is. The next save begins another.
   * @param {Draft} draft */
  hold({ text, savedAt }) {
    forThisTab.set(this.#prefix, JSON.stringify({ key: null, text, savedAt }));
  }

  /** Save the tab's draft. Gives whether the browser has kept it.
   * @param {string} text */
  save(text) {
    const [own, savedAt] = [this.own(), Date.now()];
    // A duplicated tab starts with the same key, and the second to write must take another.
    const ownKey = own?.key && kept(own.key)?.text === own.text && own.key;
    const key = ownKey || this.#prefix + randomId();
    if (!ownKey) this.#makeRoom(text);
    forThisTab.set(this.#prefix, JSON.stringify({ key, text, savedAt }));
    return forThisBrowser.set(key, JSON.stringify({ text, savedAt }));
  }

  // Takes the tab's draft out of the browser, once it has gone to another account.
  release() {
    const key = this.own()?.key;
    if (key) forThisBrowser.set(key, null);
    forThisTab.set(this.#prefix, null);
  }

  /** @param {string} text */
  #makeRoom(text) {
    const seen = new Set([text]);
    for (const draft of this.all()) {
      if (seen.has(draft.text) || seen.size >= MOST_KEPT) forThisBrowser.set(draft.key, null);
      else seen.add(draft.text);
    }
  }
}
