// On every page: the theme, local times, and keeping the parts marked `data-refresh` current.

import "./account.js";
import "./errors.js";
import { fetchPage, poll } from "./server.js";
import { lasting } from "./storage.js";

const REFRESH_MS = 1500;
const FOCUSABLE = "a, button, [tabindex]";
const regions = new Map([...document.querySelectorAll("[data-refresh]")].map((r) => [r, r.innerHTML]));

function localiseTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const date = new Date(time.dateTime);
    const isToday = date.toDateString() === new Date().toDateString();
    time.title = date.toLocaleString();
    time.textContent = date.toLocaleString([], isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
  }
}

// The keyboard's place and any sideways scrolling survive.
function replaceContent(region, fresh) {
  const focused = [...region.querySelectorAll(FOCUSABLE)].indexOf(document.activeElement);
  const scrolled = [...region.querySelectorAll(".scrolls")].map((each) => each.scrollLeft);
  region.replaceChildren(...fresh.childNodes);
  region.querySelectorAll(".scrolls").forEach((each, at) => (each.scrollLeft = scrolled[at] ?? 0));
  region.querySelectorAll(FOCUSABLE)[focused]?.focus({ preventScroll: true });
  localiseTimes(region);
}

async function refresh() {
  const page = await fetchPage(location.href);
  for (const [region, shown] of regions) {
    const fresh = page.getElementById(region.id);
    if (fresh && fresh.innerHTML !== shown && !region.matches(":active")) {
      regions.set(region, fresh.innerHTML);
      replaceContent(region, fresh);
    }
  }
}

document.querySelector("#theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
  lasting.set("theme", dataset.theme === system ? null : dataset.theme);
});
localiseTimes(document);
// Without a change to the address, which holds the page's state.
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  document.querySelector("#main").focus();
});
if (regions.size) setTimeout(() => poll(refresh, REFRESH_MS), REFRESH_MS);
