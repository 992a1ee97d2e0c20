// Keeping the parts of a page that are marked `data-refresh` current, without moving what is in use.

import { fetchPage, poll } from "./server.js";
import { localiseTimes } from "./times.js";

export const REFRESH_MS = 1500;
const FOCUSABLE = "a, button, summary, [tabindex]";
// Not the content, in which times are localised, but its source.
const shown = new Map([...document.querySelectorAll("[data-refresh]")].map((region) => [region, region.innerHTML]));

// Whether the mouse is on a link in this element, or on one that a change of its height would move.
export function isPointingFrom(element) {
  const link = matchMedia("(hover: hover)").matches && document.querySelector("main a:hover");
  if (!link || element.contains(link)) return Boolean(link);
  const [own, its] = [element, link].map((each) => each.getBoundingClientRect());
  return own.bottom <= its.top && own.left < its.right && its.left < own.right;
}

function linksIn(root) {
  return [...root.querySelectorAll("a")].map((link) => link.getAttribute("href"));
}

// Figures may change at any time, but links stay put under the mouse, and none vanishes under the keyboard.
function mustWait(region, fresh) {
  const links = linksIn(fresh);
  const focused = region.querySelector("a:focus-visible");
  if (region.matches(":active") || (focused && !links.includes(focused.getAttribute("href")))) return true;
  return isPointingFrom(region) && links.join() !== linksIn(region).join();
}

// The keyboard's place and any sideways scrolling survive.
function replaceContent(region, fresh) {
  const href = document.activeElement.getAttribute("href");
  const alike = () => [...region.querySelectorAll(FOCUSABLE)].filter((each) => each.getAttribute("href") === href);
  const focused = alike().indexOf(document.activeElement);
  const scrolled = [...region.querySelectorAll(".scrolls")].map((each) => each.scrollLeft);
  shown.set(region, fresh.innerHTML);
  region.replaceChildren(...fresh.childNodes);
  region.querySelectorAll(".scrolls").forEach((each, at) => (each.scrollLeft = scrolled[at] ?? 0));
  alike()[focused]?.focus({ preventScroll: true });
  localiseTimes(region);
}

async function refresh() {
  const page = await fetchPage(location.href);
  for (const [region, source] of shown) {
    const fresh = page.getElementById(region.id);
    const isOld = Boolean(fresh) && fresh.innerHTML !== source;
    if (!region.classList.toggle("held", isOld && mustWait(region, fresh)) && isOld) replaceContent(region, fresh);
  }
}

if (shown.size) setTimeout(() => poll(refresh, REFRESH_MS), REFRESH_MS);
