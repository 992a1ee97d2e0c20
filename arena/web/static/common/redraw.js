// The one way in which a part of a page is drawn again, whether a script or the server made it.
// The parts that are marked `data-refresh` keep themselves current with it.

import { findAll, html } from "arena/common/dom.js";
import { localiseTimes } from "arena/common/elements.js";
import { fetchPage, poll } from "arena/common/server.js";

export const REFRESH_MS = 1500;
const RESTING_MS = 8000;
const FOCUSABLE = "a, button, input, summary, [tabindex]";
/** @type {WeakMap<Element, string>} The markup that each container was last given. */
const drawn = new WeakMap();
let pointerMovedAt = 0;

/** Whether `container` shows the content of `fresh` already.
 * @param {Element} container @param {Element} fresh */
function isDrawn(container, fresh) {
  return (drawn.get(container) ?? container.innerHTML) === fresh.innerHTML;
}

/** Put `children` in `container`, unless it shows the same already. The keyboard's focus survives, and so do sideways
 * scrolling and whether a `details` with an id is open. The markup must say all that a listener depends on.
 * @param {HTMLElement} container @param {Child[]} children */
export function redraw(container, ...children) {
  const fresh = html("div", {}, ...children);
  if (isDrawn(container, fresh)) return;
  drawn.set(container, fresh.innerHTML);
  const refocus = focusKeeper(container);
  const opened = findAll("details[id]", HTMLDetailsElement, container);
  const scrolled = findAll(".scrolls", Element, container).map((each) => each.scrollLeft);
  container.replaceChildren(...fresh.childNodes);
  for (const { id, open } of opened) document.getElementById(id)?.toggleAttribute("open", open);
  for (const [at, each] of findAll(".scrolls", Element, container).entries()) each.scrollLeft = scrolled[at] ?? 0;
  refocus?.();
}

/** If the focus is in `container`, a function that gives it to the new element of that id or link, or else to `container`.
 * @param {HTMLElement} container */
function focusKeeper(container) {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement && container.contains(focused))) return null;
  const nameOf = (/** @type {Element} */ element) => element.id || element.getAttribute("href");
  const alike = () => findAll(FOCUSABLE, HTMLElement, container).filter((each) => nameOf(each) === nameOf(focused));
  const place = alike().indexOf(focused);
  return () => {
    const successor = alike()[place] ?? container;
    if (successor === container) container.tabIndex = -1;
    successor.focus({ preventScroll: true });
  };
}

/** Whether the mouse is on a link in this element, or on one that a change of its height would move. A mouse that has
 * come to rest there is not pointing.
 * @param {Element} element */
export function isPointingFrom(element) {
  const isInUse = matchMedia("(hover: hover)").matches && Date.now() - pointerMovedAt < RESTING_MS;
  const link = isInUse && document.querySelector("main a:hover");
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

for (const type of ["pointermove", "wheel"]) addEventListener(type, () => (pointerMovedAt = Date.now()), { passive: true });
