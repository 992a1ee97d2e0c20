// The projector view: its buttons, and the size of type at which all of it fits.

import { byId, find } from "arena/common/dom.js";
import { attempt } from "arena/common/errors.js";

const [SMALLEST, STEP] = [0.4, 0.04];
const shown = byId("shown");

function fit() {
  const area = find(".scrolls", HTMLElement, shown);
  for (let size = 1; size >= SMALLEST; size -= STEP) {
    shown.style.setProperty("--fit", `${size}`);
    if (area.scrollHeight <= area.clientHeight && area.scrollWidth <= area.clientWidth) return;
  }
}

new ResizeObserver(fit).observe(shown);
new MutationObserver(fit).observe(shown, { childList: true });

const fullScreen = byId("full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => {
  attempt(fullScreen, () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
});
byId("other-theme").addEventListener("click", () => byId("theme").click());
