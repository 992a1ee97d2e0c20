// `#move=12` in the address is the position after twelve moves.

import { addressWith, addressed, setAddress } from "arena/common/address.js";
/** @import { Viewer } from "arena/viewer/viewer.js" */

const COPIED_MS = 1500;
const SETTLE_MS = 300; // browsers limit how often an address may change

export function linkedMove() {
  const { move } = addressed();
  return /^\d+$/.test(move) ? Number(move) : undefined;
}

/** Have the address and `link` follow the viewer, so that a reload comes back to the same move.
 * @param {Viewer} viewer @param {HTMLAnchorElement} link */
export function keepLinked(viewer, link) {
  const label = link.textContent;
  let timer = 0;
  viewer.addEventListener("draw", () => {
    const isKept = !viewer.isFollowing || linkedMove() === viewer.at;
    link.href = addressWith({ move: viewer.at });
    clearTimeout(timer);
    timer = setTimeout(() => setAddress({ move: isKept ? viewer.at : null }), SETTLE_MS);
  });
  addEventListener("hashchange", () => viewer.isLoaded && viewer.go(linkedMove() ?? Infinity));
  link.addEventListener("click", async (event) => {
    event.preventDefault();
    clearTimeout(timer);
    setAddress({ move: viewer.at });
    try {
      await navigator.clipboard.writeText(link.href);
      link.textContent = "Link copied";
    } catch {
      link.textContent = "Now in the address bar"; // plain HTTP has no clipboard
    }
    setTimeout(() => (link.textContent = label), COPIED_MS);
  });
}
