// The organiser's requests. The secret is kept for this tab only.

import { call } from "arena/common/server.js";
import { forThisTab } from "arena/common/storage.js";

export function secret() {
  return forThisTab.get("secret");
}

/** @param {string | null} text */
export function setSecret(text) {
  forThisTab.set("secret", text);
}

/** @template T @param {string} path @param {Asking} options @returns {Promise<T>} */
export function ask(path, options = {}) {
  return call(`/admin/${path}`, { ...options, token: secret() });
}

/** Ask for a change, and then have the page show it.
 * @template T @param {string} path @param {Asking} options @returns {Promise<T>} */
export async function change(path, options = { body: {} }) {
  try {
    return await ask(path, options);
  } finally {
    dispatchEvent(new Event("changed"));
  }
}
