// The list of games. It changes only when asked to, and Back comes to it as it was left.

import { setQuery } from "arena/common/address.js";
import { around, byId, find } from "arena/common/dom.js";
import { localiseTimes } from "arena/common/elements.js";
import { REFRESH_MS, redraw } from "arena/common/redraw.js";
import { fetchPage, poll } from "arena/common/server.js";

const list = byId("games");
const newer = find("#newer", HTMLAnchorElement);
const filters = find("#filters", HTMLFormElement);

/** @param {Document} root */
function idsIn(root) {
  return [...root.querySelectorAll("#games .id")].map((each) => Number(each.textContent));
}

// A tournament's games do not end in the order of their ids, so any new id counts.
async function lookForNewer() {
  if (!newer.hidden) return;
  const [page, known] = [await fetchPage(newer.href), idsIn(document)];
  if (idsIn(page).every((id) => known.includes(id))) return;
  if (known.length || new URLSearchParams(location.search).has("before")) newer.hidden = false;
  else {
    localiseTimes(page);
    redraw(list, ...find("#games", HTMLElement, page).childNodes);
  }
}

list.addEventListener("click", (event) => {
  const [latest] = idsIn(document);
  if (latest && around(event, "a")) setQuery("before", `${latest + 1}`);
});
filters.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!`${value}`.trim()) formData.delete(name);
});
// After Back, the fields say what the list shows, and not what was typed to leave it.
addEventListener("pageshow", ({ persisted }) => persisted && filters.reset());
poll(lookForNewer, 2 * REFRESH_MS);
