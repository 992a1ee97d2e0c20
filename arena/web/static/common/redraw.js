// The one way in which a part of a page is drawn again, whether a script or the server made it.

import { findAll, html } from "arena/common/dom.js";

const FOCUSABLE = "a, button, input, summary, [tabindex]";
/** @type {WeakMap<Element, string>} The markup that each container was last given. */
const drawn = new WeakMap();

/** Whether `container` shows the content of `fresh` already.
 * @param {Element} container @param {Element} fresh */
export function isDrawn(container, fresh) {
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
