// Filling the marking in view into the teacher's own Moodle worksheet or Canvas gradebook.

import { byId, find, html, saveFile } from "arena/common/dom.js";
import { onSubmit } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { ask } from "arena/admin/organiser.js";

const form = find("#gradebook", HTMLFormElement);
/** @type {number | null} */
let shown = null;

/** @param {number | null} marking */
export function offerGradebook(marking) {
  if (marking !== shown) redraw(byId("gradebook-notes"));
  shown = marking;
  form.hidden = marking === null;
}

onSubmit(form, async ({ column }) => {
  const file = find("[type=file]", HTMLInputElement, form).files?.[0];
  if (!file) return;
  const query = new URLSearchParams({ marking: `${shown}`, file: file.name.slice(0, 100) });
  if (column.trim()) query.set("column", column);
  redraw(byId("gradebook-notes"));
  /** @type {Api.FilledGradebook} */
  const { content, notes } = await ask(`gradebook?${query}`, { method: "PUT", body: file });
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  saveFile(new Blob([bytes], { type: "text/csv" }), `${file.name.replace(/\.csv$/i, "")}-filled.csv`);
  redraw(byId("gradebook-notes"), ...notes.map((each) => html("p", { class: "name" }, each)));
});
