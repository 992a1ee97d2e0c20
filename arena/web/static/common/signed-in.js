// What a browser keeps of being signed in: for each competition a key of its own, and the links that it has opened.
// Signing out ends all those on the server, so that neither its storage nor its history opens anything afterwards.

import { call, isRefused } from "arena/common/server.js";
import { forThisBrowser } from "arena/common/storage.js";

// Each is followed by a competition's base, since a key opens only one.
const [ACCOUNT, LINKS, ENDING] = ["account", "links", "ending"];

/** @param {string} base @returns {Holder | null} */
export function holderAt(base) {
  return forThisBrowser.json(ACCOUNT + base);
}

/** @param {string} base @param {Holder | null} who */
export function keepHolder(base, who) {
  const kept = who && { name: who.name, token: who.token, person: who.person ?? undefined, holder: who.holder, isBrowsers: who.isBrowsers };
  forThisBrowser.set(ACCOUNT + base, kept && JSON.stringify(kept));
}

/** The competitions that this browser is signed in to. */
export function basesSignedIn() {
  return forThisBrowser.after(ACCOUNT);
}

/** Note a link that is now in the history. `token` is null if it holds a lasting token, which cannot be ended.
 * @param {string} base @param {string | null} token */
export function noteLink(base, token) {
  addTo(LINKS + base, [token]);
}

/** @param {string} base @returns {(string | null)[]} */
export function linksAt(base) {
  return forThisBrowser.json(LINKS + base) ?? [];
}

/** End a key of this browser's and all the links that it has opened, but for one to `spare`.
 * @param {string} base @param {string | null | undefined} token @param {string} [spare] */
export function endKeys(base, token, spare) {
  const links = linksAt(base);
  forThisBrowser.set(LINKS + base, spare && links.includes(spare) ? JSON.stringify([spare]) : null);
  addTo(ENDING + base, links.filter((link) => link && link !== spare));
  return sendEndings(base, token);
}

/** End a key that this browser has no use for.
 * @param {string} base @param {string | null} [token] */
export async function sendEndings(base, token) {
  // Links wait in the storage while the server is away. The key must not, so it is only forgotten.
  const links = /** @type {string[]} */ (forThisBrowser.json(ENDING + base) ?? []);
  const tokens = token ? [token, ...links] : links;
  try {
    if (tokens.length) await call("/browsers/sign-out", { base, body: { tokens }, keepalive: true });
  } catch (error) {
    if (!isRefused(error, 404)) return false;
  }
  if (forThisBrowser.get(ENDING + base) === JSON.stringify(links)) forThisBrowser.set(ENDING + base, null);
  return true;
}

/** @param {string} key @param {(string | null)[]} more */
function addTo(key, more) {
  const all = new Set([.../** @type {string[]} */ (forThisBrowser.json(key) ?? []), ...more]);
  if (all.size) forThisBrowser.set(key, JSON.stringify([...all]));
}

for (const base of forThisBrowser.after(ENDING)) sendEndings(base);
