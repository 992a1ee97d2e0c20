// Counting down to a deadline by the server's clock.

import { poll, serversLead } from "arena/common/server.js";

const SET_EVERY_MS = 30_000;
const TICK_MS = 250;
const URGENT_MS = 3_600_000;
/** @type {Map<HTMLElement, { end: number, onClosed: Work, ending: string }>} */
const counting = new Map();
/** @type {number | null} By how many milliseconds the server's clock leads the browser's. */
let ahead = null;
let isRunning = false;

/** Shows "2 days 3 h left", and then "Closed", in `element`. It may be called again with another deadline, or with
 * null to stop. `onClosed` is called once, when no time is left.
 * @param {HTMLElement} element @param {string | null | undefined} deadline @param {Work} onClosed
 * @param {string} ending */
export function countDown(element, deadline, onClosed = () => {}, ending = "left") {
  if (deadline) counting.set(element, { end: new Date(deadline).getTime(), onClosed, ending });
  else counting.delete(element);
  element.setAttribute("role", "timer");
  element.classList.add("countdown");
  if (!deadline) element.textContent = "";
  tick();
  if (isRunning) return;
  isRunning = true;
  poll(setClock, SET_EVERY_MS);
  setInterval(tick, TICK_MS);
}

async function setClock() {
  ahead = await serversLead();
  tick();
}

function tick() {
  if (ahead === null) return;
  for (const [element, { end, onClosed, ending }] of counting) {
    const left = end - Date.now() - ahead;
    const text = left > 0 ? `${inUnits(left)} ${ending}` : "Closed";
    if (element.textContent !== text) element.textContent = text;
    element.dataset.state = left <= 0 ? "closed" : left < URGENT_MS ? "urgent" : "open";
    if (left > 0) continue;
    counting.delete(element);
    onClosed();
  }
}

/** A span of time in words. It is rounded down, so that nobody is promised time that they do not have.
 * @param {number} ms */
function inUnits(ms) {
  const [days, hours, minutes, seconds] = [86_400, 3600, 60, 1].map((unit) => Math.floor(ms / 1000 / unit));
  if (days) return `${days} ${days === 1 ? "day" : "days"} ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes % 60} min`;
  return minutes ? `${minutes} min ${seconds % 60} s` : `${seconds} s`;
}
