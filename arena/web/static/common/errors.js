// Showing what went wrong: beside its cause, in an `.error`, or else at the foot of the window.

import { html } from "./dom.js";

const general = document.querySelector("#problem");

// `place` is an `.error`, or something that holds one, such as a form.
function placeIn(place) {
  return (place?.matches(".error") ? place : place?.querySelector(".error")) ?? general;
}

// `error` is an Error or a sentence. A request that the visitor gave up is no error.
export function showError(error, place) {
  if (error.name === "AbortError") return;
  const [shown, message] = [placeIn(place), error.message ?? error];
  if (shown.textContent === message) return; // or a poll that keeps failing scrolls to it each time
  shown.setAttribute("role", "alert");
  shown.textContent = message;
  if (shown === general) shown.append(html("button", { class: "quiet", click: () => clearError() }, "Dismiss"));
  else shown.scrollIntoView({ block: "nearest" });
}

export function clearError(place) {
  placeIn(place).replaceChildren();
}

// Does a control's work and shows its failure. Until it ends, a second press does nothing; the
// control stays focusable, so that the keyboard keeps its place. Gives what `work` gave, if it did.
export async function attempt(control, work, place = control.closest("form")) {
  if (control.getAttribute("aria-disabled") === "true") return undefined;
  control.setAttribute("aria-disabled", "true");
  clearError(place);
  try {
    return await work();
  } catch (error) {
    return showError(error, place);
  } finally {
    control.removeAttribute("aria-disabled");
  }
}

addEventListener("unhandledrejection", (event) => showError(event.reason));
