// The code that has not reached the server yet, which is all the code that a browser keeps. Any page sends it on.
// What a visitor types has no owner. It becomes the code of whoever signs in in that tab, and nobody else's.

import { randomId } from "arena/common/elements.js";
import { BASE, call } from "arena/common/server.js";
import { holderAt } from "arena/common/signed-in.js";
import { forThisBrowser, forThisTab } from "arena/common/storage.js";

const KEEPALIVE_BYTES = 60_000; // a browser finishes no larger request once its page has gone
const TABS_DRAFT = `tabs-draft${BASE}`;
/** @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @param {string} base */
function prefixAt(base) {
  return `unsent${base}:`;
}

/** The latest first.
 * @param {string} base @returns {Unsent[]} */
export function unsentAt(base) {
  const all = forThisBrowser.after(prefixAt(base)).map((id) => /** @type {Unsent} */ (forThisBrowser.json(prefixAt(base) + id)));
  return all.sort((a, b) => b.typedAt - a.typedAt);
}

/** Gives whether it will outlast the page.
 * @param {Unsent} draft */
export function keep(draft, base = BASE) {
  return forThisBrowser.set(prefixAt(base) + draft.id, JSON.stringify(draft));
}

/** @param {string} id */
export function forget(id, base = BASE) {
  forThisBrowser.set(prefixAt(base) + id, null);
}

/** @param {string} base */
export function forgetAll(base) {
  for (const { id } of unsentAt(base)) forget(id, base);
}

/** The id of the draft that this tab last had in the editor. */
export function tabsDraft() {
  return forThisTab.get(TABS_DRAFT);
}

/** @param {string} id */
export function setTabsDraft(id) {
  forThisTab.set(TABS_DRAFT, id);
}

/** Save a draft on the server, and forget it here unless more has been typed meanwhile.
 * @param {Unsent} draft */
export async function send({ id, revision, text, typedAt, team, owner }, base = BASE) {
  const me = holderAt(base);
  if (!me || me.holder !== owner) throw new Error("You are no longer signed in.");
  const body = { source: text, revision, team, age_seconds: Math.max(0, Date.now() - typedAt) / 1000 };
  const keepalive = new Blob([JSON.stringify(body)]).size < KEEPALIVE_BYTES;
  /** @type {Api.DraftSaved} */
  const saved = await call(`/me/drafts/${id}`, { base, body, token: me.token, keepalive });
  const now = unsentAt(base).find((each) => each.id === id);
  if (now) forget(id, base);
  if (now && now.text !== text) keep({ ...now, id: saved.id, revision: saved.revision }, base);
  return saved;
}

/** Do some sending after all that came before it, so that each save knows the revision of the last.
 * @template T @param {() => Promise<T>} work */
export function inTurn(work) {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}

/** Send all that belongs to whoever is signed in. What fails stays, and the editor and signing out tell of it.
 * @param {string} base */
export function sendAll(base) {
  return inTurn(async () => {
    for (const draft of unsentAt(base).reverse()) {
      if (draft.owner) await send(draft, base).catch(() => {});
    }
  });
}

/** Give whoever has signed in what this tab's visitor typed. */
function adopt() {
  const [me, typed] = [holderAt(BASE), unsentAt(BASE).find(({ id, owner }) => id === tabsDraft() && !owner)];
  if (me?.holder && typed) keep({ ...typed, owner: me.holder, team: me.name });
}

/** Releases 1 and 2 kept drafts in the browser for good. A team's wait there until it signs in. */
function takeOverOldDrafts() {
  const me = holderAt(BASE);
  const ours = new RegExp(`^(?:-[^/]+|/${BASE || "[^/]+"}/([^/]*)/[^/]+)$`);
  for (const rest of forThisBrowser.after("draft")) {
    const [isOurs, team] = ours.exec(rest) ?? [];
    if (!isOurs || (team && !(me?.holder && team === me.name))) continue;
    const stored = forThisBrowser.get(`draft${rest}`) ?? "";
    const { text, savedAt } = team === undefined ? { text: stored, savedAt: Date.now() } : JSON.parse(stored);
    const whose = team ? { owner: me?.holder ?? null, team } : { owner: null, team: null };
    if (keep({ id: randomId(), revision: 0, text, typedAt: savedAt, ...whose })) forThisBrowser.set(`draft${rest}`, null);
  }
  for (const rest of forThisTab.after("draft/")) forThisTab.set(`draft/${rest}`, null);
}

function catchUp() {
  takeOverOldDrafts();
  adopt();
  sendAll(BASE);
}

addEventListener("account", catchUp);
addEventListener("server-back", catchUp);
catchUp();
