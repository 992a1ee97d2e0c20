// Keeping the parts of a page that are marked `data-refresh` current, without moving what is in use.

import { findAll } from "arena/common/dom.js";
import { localiseTimes } from "arena/common/elements.js";
import { isDrawn, redraw } from "arena/common/redraw.js";
import { fetchPage, poll } from "arena/common/server.js";

export const REFRESH_MS = 1500;

/** Whether the mouse is on a link in this element, or on one that a change of its height would move.
 * @param {Element} element */
export function isPointingFrom(element) {
  const link = matchMedia("(hover: hover)").matches && document.querySelector("main a:hover");
  if (!link || element.contains(link)) return Boolean(link);
  const [own, its] = [element, link].map((each) => each.getBoundingClientRect());
  return own.bottom <= its.top && own.left < its.right && its.left < own.right;
}

/** @param {Element} root */
function linksIn(root) {
  return [...root.querySelectorAll("a")].map((link) => link.getAttribute("href"));
}

/** Whether a change would get in the visitor's way. Figures may change at any time, but links stay put under the
 * mouse, and none vanishes under the keyboard.
 * @param {Element} region @param {Element} fresh */
function mustWait(region, fresh) {
  const links = linksIn(fresh);
  const focused = region.querySelector("a:focus-visible");
  if (region.matches(":active") || (focused && !links.includes(focused.getAttribute("href")))) return true;
  return isPointingFrom(region) && links.join() !== linksIn(region).join();
}

export function keepRefreshing() {
  const regions = findAll("[data-refresh]", HTMLElement);
  const refresh = async () => {
    const page = await fetchPage(location.href);
    localiseTimes(page);
    for (const region of regions) {
      const fresh = page.getElementById(region.id);
      const isHeld = region.classList.toggle("held", fresh !== null && !isDrawn(region, fresh) && mustWait(region, fresh));
      if (fresh && !isHeld) redraw(region, ...fresh.childNodes);
    }
  };
  if (regions.length) setTimeout(() => poll(refresh, REFRESH_MS), REFRESH_MS);
}
