// Whether the server is answering. While it is not, the page says so and its data is marked stale.

import { byId } from "arena/common/dom.js";

/** What the paths of this competition begin with. */
export const BASE = document.body.dataset.base ?? "";

const QUIET_MS = 3000;
const PROBE_TIMEOUT_MS = 4000;
const PROBE_EVERY_MS = 1000;
const notice = byId("offline");
let heardAt = Date.now();
/** @type {Work[] | null} While offline, those to wake when the server is back. */
let waiting = null;

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

function isOffline() {
  return waiting !== null;
}

/** @returns {Promise<void>} */
export function whenOnline() {
  return new Promise((resolve) => (waiting ? waiting.push(resolve) : resolve()));
}

/** Whether the server itself has answered: not a proxy's page, a plain 503, or the word of a server that is
 * stopping.
 * @param {Response} response */
export function isAnswer({ status, headers }) {
  return status < 502 || (headers.get("Content-Type") === "application/json" && !headers.has("Retry-After"));
}

export function noteAnswer() {
  heardAt = Date.now();
  if (!waiting) return;
  for (const wake of waiting) wake();
  waiting = null;
  showState();
}

export function noteSilence() {
  if (waiting) return;
  waiting = [];
  showState();
}

function showState() {
  const since = new Date(heardAt).toLocaleTimeString();
  notice.textContent = waiting ? `Offline, retrying… This page is as it was at ${since}.` : "";
  document.documentElement.classList.toggle("offline", isOffline());
  dispatchEvent(new Event(waiting ? "server-lost" : "server-back"));
}

// A frozen server closes nothing, so only a question with a time limit can tell.
async function keepProbing() {
  for (;;) {
    await pause(PROBE_EVERY_MS);
    if (!waiting && (document.hidden || Date.now() - heardAt < QUIET_MS)) continue;
    const askedAt = Date.now();
    const signal = AbortSignal.timeout(PROBE_TIMEOUT_MS);
    const response = await fetch(`${BASE}/api/health`, { signal, cache: "no-store" }).catch(() => null);
    if (response && isAnswer(response)) noteAnswer();
    else if (heardAt <= askedAt) noteSilence();
  }
}

keepProbing();
