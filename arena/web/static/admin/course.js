// The tab Course: tying a course system's course, fetching its roster, and whose marks its gradebook lacks.

import { addressed, setAddress } from "arena/common/address.js";
import { byId, counted, html } from "arena/common/dom.js";
import { onPress, table } from "arena/common/elements.js";
import { attempt, showError } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";
import { isRefused } from "arena/common/server.js";
import { forThisTab } from "arena/common/storage.js";
import { ask, change } from "arena/admin/organiser.js";
import { listOfChanges } from "arena/admin/roster-load.js";

export const title = "Course";
const MOST_ROWS = 100;
const UNTIED = "No course is tied to this competition. Add the tool Dots Arena to your course in Moodle or Canvas, and open it there. If the course system does not offer it, ask the arena's organiser to register it.";
/** @type {Api.RosterChanges | null} */
let fetched = null;

export async function show() {
  /** @type {[Api.CourseStatus, unknown]} */
  const [{ course, sent = 0, unreached = [], fault }] = await Promise.all([ask("lti/course"), showOffer()]);
  redraw(byId("course-text"), course ? `This competition is tied to ${course.title} at ${course.issuer}.` : UNTIED);
  byId("course-actions").hidden = byId("course-marks").hidden = !course;
  const lacking = unreached.length ? `, and lacks ${unreached.length.toLocaleString("en")}` : "";
  redraw(byId("marks-sent"), sent || lacking ? `It has ${counted(sent, "released mark")}${lacking}.` : "Marks are sent as soon as they are released.");
  byId("marks-fault").hidden = !fault;
  redraw(byId("marks-fault"), fault && `${fault} The arena keeps trying.`);
  const rows = unreached.slice(0, MOST_ROWS).map(({ label, milestone, points, cause }) => [[label, html("small", {}, `${milestone}: ${points} points`)], cause]);
  redraw(byId("unreached"),
    rows.length && table([["Not reached"], ["Why"]], rows),
    unreached.length > MOST_ROWS && html("p", { class: "note" }, "The command arena admin lti status lists them all."));
}

async function showOffer() {
  const { offer } = addressed();
  try {
    /** @type {Api.OfferedCourse | null} */
    const course = offer ? await ask(`lti/offers/${encodeURIComponent(offer)}`) : null;
    byId("course-offer").hidden = !course;
    redraw(byId("offer-text"), course && `The link in ${course.title} at ${course.issuer} was opened by ${course.opened_by}.`);
  } catch (error) {
    if (!isRefused(error, "not_found", "not_allowed")) throw error;
    forgetOffer();
    showError(error, byId("course"));
  }
}

function forgetOffer() {
  setAddress({ offer: null });
  forThisTab.set("offer", null);
  byId("course-offer").hidden = true;
  byId("course").focus();
}

/** @param {string} action @param {object} body */
async function act(action, body = {}) {
  /** @type {Api.Done} */
  const { message } = await change(`lti/${action}`, { body });
  redraw(byId("course-news"), message);
}

async function fetchRoster() {
  /** @type {Api.RosterChanges} */
  const changes = await ask("lti/roster", { body: { dry_run: true } });
  fetched = changes;
  redraw(byId("fetched-changes"), ...listOfChanges(changes));
  byId("fetched").hidden = false;
  byId("fetched").focus();
}

async function apply() {
  if (!fetched || (fetched.question && !confirm(`${fetched.question} Withdraw them?`))) return;
  try {
    /** @type {Api.RosterChanges} */
    const { people } = await change("lti/roster", { body: { confirm: fetched.digest } });
    redraw(byId("course-news"), `The roster has ${counted(people, "person", "people")}.`);
    discardFetched();
  } catch (error) {
    if (!isRefused(error, "unconfirmed")) throw error;
    await fetchRoster();
    throw new Error("The class has changed meanwhile, so nothing was done. These are the changes now.");
  }
}

function discardFetched() {
  fetched = null;
  byId("fetched").hidden = true;
  byId("course").focus();
}

// A teacher who goes off to the campus's sign-in comes back to the course that they were tying.
const offer = addressed().offer ?? forThisTab.get("offer");
forThisTab.set("offer", offer);
if (offer) setAddress({ tab: "course", offer });
onPress(byId("tie-course"), async () => {
  await act("tie", { offer: addressed().offer });
  forgetOffer();
  await attempt(byId("fetch-roster"), fetchRoster, byId("course"));
});
onPress(byId("discard-offer"), forgetOffer);
onPress(byId("fetch-roster"), fetchRoster);
onPress(byId("apply-fetched"), apply);
onPress(byId("discard-fetched"), discardFetched);
onPress(byId("send-marks"), () => act("send"));
onPress(byId("untie-course"), () => confirm("Its link will stop working, and no more marks are sent. Untie the course?") && act("untie"));
