// The list of games. It changes only when asked to, and Back comes to it as it was left.

import { setQuery } from "../common/address.js";
import { REFRESH_MS } from "../common/refresh.js";
import { fetchPage, poll } from "../common/server.js";
import { localiseTimes } from "../common/times.js";

const list = document.querySelector("#games");
const newer = document.querySelector("#newer");
const filters = document.querySelector("#filters");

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
    list.replaceChildren(...page.querySelector("#games").childNodes);
    localiseTimes(list);
  }
}

list.addEventListener("click", ({ target }) => {
  const [latest] = idsIn(document);
  if (latest && target.closest("a")) setQuery("before", latest + 1);
});
filters.addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value.trim()) formData.delete(name);
});
// After Back, the fields say what the list shows, and not what was typed to leave it.
addEventListener("pageshow", ({ persisted }) => persisted && filters.reset());
poll(lookForNewer, 2 * REFRESH_MS);
