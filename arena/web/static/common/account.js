// Whom this browser is signed in as in this competition.
// The window gets an "account" event whenever that changes, in this tab or in another.

import { BASE, call, isRefused } from "arena/common/server.js";
import { holderAt, keepHolder } from "arena/common/signed-in.js";

let shown = JSON.stringify(holderAt(BASE));

/** Whoever is signed in, with or without a team.
 * @returns {Holder | null} */
export function holder() {
  return JSON.parse(shown);
}

/** The team that this browser acts for, and the key that it does so with.
 * @returns {Api.Credentials | null} */
export function account() {
  const me = holder();
  return me?.name ? { name: me.name, token: me.token } : null;
}

/** The token with which this browser is signed in to any of the server's competitions.
 * @param {string} base @returns {string | undefined} */
export function tokenFor(base) {
  return (base === BASE ? account() : holderAt(base))?.token;
}

/** Ask the server whose key this is now, since a person may change teams, and a team its name. */
export async function renewHolder() {
  const me = holder();
  const now = me && (await nowOf(me));
  if (now && now.token === holder()?.token) setAccount(now);
}

/** @param {Holder} who @returns {Promise<Holder | null>} */
function nowOf(who) {
  return call("/me", { token: who.token }).then((now) => ({ ...who, ...now }), () => null);
}

/** @param {Holder | null} who */
export function called(who) {
  return who?.person?.name ?? who?.name ?? "";
}

/** Ask the API about a team's own things. No refusal makes the browser forget the token, since this may be its only
 * copy, and a ban can be lifted.
 * @template T @param {Api.Credentials} team @param {string} path @param {Asking} options @returns {Promise<T>} */
export async function callAs({ name, token }, path, options = {}) {
  try {
    return await call(`/bots/${name}${path}`, { ...options, token });
  } catch (error) {
    if (isRefused(error, "bad_token")) await renewHolder();
    throw explained(error, name);
  }
}

/** The same error, which says what to do if the team's token is the cause.
 * @param {unknown} error @param {string | undefined} name */
export function explained(error, name) {
  if (isRefused(error, "bad_token")) {
    error.message = account()?.name === name
      ? `This browser's key for ${called(holder())} no longer works, so it may have been revoked or reset. Sign out, and sign in again.`
      : `You are no longer in ${name}.`;
  }
  return error;
}

/** @param {Holder | null} who */
export function setAccount(who) {
  keepHolder(BASE, who);
  noticeChange();
}

function noticeChange() {
  if (shown === JSON.stringify(holderAt(BASE))) return;
  shown = JSON.stringify(holderAt(BASE));
  dispatchEvent(new Event("account"));
}

/** Release 2 kept one token for all of a server's competitions. The first that it opens takes it over. */
async function takeOverOldToken() {
  const old = BASE && !holder() ? holderAt("") : null;
  const now = old && (await nowOf(old));
  if (!now || holder()) return;
  setAccount(now);
  keepHolder("", null);
}

addEventListener("storage", noticeChange);
addEventListener("pageshow", noticeChange); // Back can bring a page up as it was before a sign-out
if (holder()?.person || !holder()?.holder) renewHolder();
takeOverOldToken();
