// The organiser's requests. The secret is kept for this tab only.

import { call } from "../common/server.js";
import { forThisTab } from "../common/storage.js";

export function secret() {
  return forThisTab.get("secret");
}

export function setSecret(text) {
  forThisTab.set("secret", text);
}

export function ask(path, options = {}) {
  return call(`/admin/${path}`, { ...options, token: secret() });
}

// Ask for a change, and then have the page show it.
export async function change(path, options = { body: {} }) {
  try {
    return await ask(path, options);
  } finally {
    dispatchEvent(new Event("changed"));
  }
}
