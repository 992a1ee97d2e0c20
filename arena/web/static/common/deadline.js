// The deadline that a page shows: that of the team which is signed in, or else everybody's.

import { tokenFor } from "arena/common/account.js";
import { countDown } from "arena/common/countdown.js";
import { findAll, html } from "arena/common/dom.js";
import { moment } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { BASE, call, poll } from "arena/common/server.js";

const REFRESH_MS = 15_000;

/** What comes next for a milestone, in words, and when.
 * @param {Api.MilestoneTimes} milestone @returns {[string, string | null]} */
function nextOf({ state, opens, deadline, closes, is_extended: isExtended }) {
  if (state === "upcoming") return ["Opens: ", opens];
  if (state === "late") return ["Late uploads until ", closes];
  return [isExtended ? "Extended to " : "Deadline: ", deadline];
}

/** Fill a place, which has an element for the countdown and one for the date.
 * @param {HTMLElement} place @param {Api.MilestoneTimes} milestone @param {Work} onPassed */
function show(place, milestone, onPassed) {
  const [countdown, date] = findAll(":scope > span", HTMLElement, place);
  const [words, time] = nextOf(milestone);
  place.hidden = !time;
  if (!time) return;
  const ending = { upcoming: "to go", open: "left", late: "left (late)", closed: "left" }[milestone.state];
  // The server takes uploads for the whole of the deadline's second.
  countDown(countdown, time, () => milestone.state === "closed" || setTimeout(onPassed, 1000), ending);
  redraw(date, milestone.title && html("b", {}, `${milestone.title}. `), words, moment(time, { isExact: true }));
}

/** Keep every `[data-own-deadline]` current. The window gets a "deadline" event when one passes or moves. */
export function showDeadlines() {
  const places = findAll("[data-own-deadline]", HTMLElement);
  if (!places.length) return;
  const onPassed = () => dispatchEvent(new Event("deadline"));
  const isForStaff = places.some((each) => each.dataset.ownDeadline === "everybody");
  const tokenAt = (/** @type {string} */ base) => (isForStaff ? undefined : tokenFor(base));
  /** @param {string} base */
  const refreshFor = async (base) => {
    const token = tokenAt(base);
    /** @type {Api.Milestones} */
    const { milestones } = await call("/milestones", { token, base });
    const current = milestones.find((each) => each.is_current);
    if (!current || token !== tokenAt(base)) return;
    for (const place of places.filter((each) => baseOf(each) === base)) {
      if (token || place.dataset.ownDeadline !== "signed-in") show(place, current, onPassed);
      else place.hidden = true;
    }
  };
  const baseOf = (/** @type {HTMLElement} */ place) => place.dataset.of ?? BASE;
  const refresh = () => Promise.all([...new Set(places.map(baseOf))].map(refreshFor));
  const { now } = poll(refresh, REFRESH_MS);
  for (const event of ["account", "deadline", "changed"]) addEventListener(event, now);
}
