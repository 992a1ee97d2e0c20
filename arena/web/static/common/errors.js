// Showing what went wrong: beside its cause, in an `.error`, or else at the foot of the window.

import { byId, html } from "arena/common/dom.js";

const general = byId("problem");

/** Where an error goes. `place` is an `.error`, or something that holds one, such as a form.
 * @param {Element | null} [place] */
function placeIn(place) {
  return (place?.matches(".error") ? place : place?.querySelector(".error")) ?? general;
}

/** Show an Error or a sentence. A request that the visitor gave up is no error.
 * @param {unknown} error @param {Element | null} [place] */
export function showError(error, place) {
  if (error instanceof Error && error.name === "AbortError") return;
  const [shown, message] = [placeIn(place), messageOf(error)];
  if (shown.textContent === message) return; // or a poll that keeps failing scrolls to it each time
  shown.setAttribute("role", "alert");
  shown.textContent = message;
  if (shown === general) shown.append(html("button", { class: "quiet", click: () => clearError() }, "Dismiss"));
  else shown.scrollIntoView({ block: "nearest" });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}

/** @param {Element | null} [place] */
export function clearError(place) {
  placeIn(place).replaceChildren();
}

/** Take away what earlier actions have left, anywhere on the page. An `.error` that is marked `data-standing` tells of
 * a state and not of an action, so whoever shows it clears it. */
export function clearErrors() {
  for (const shown of document.querySelectorAll(".error[role=alert]:not([data-standing])")) shown.replaceChildren();
}

/** Do a control's work and show its failure, in place of all earlier ones. Until it ends, a second press does nothing;
 * the control stays focusable, so that the keyboard keeps its place.
 * @param {Element} control @param {Work} work @param {Element | null} place */
export async function attempt(control, work, place = control.closest("form")) {
  if (control.getAttribute("aria-disabled") === "true") return;
  control.setAttribute("aria-disabled", "true");
  clearErrors();
  try {
    await work();
  } catch (error) {
    showError(error, place);
  } finally {
    control.removeAttribute("aria-disabled");
  }
}

addEventListener("unhandledrejection", (event) => showError(event.reason));
addEventListener("hashchange", clearErrors);
