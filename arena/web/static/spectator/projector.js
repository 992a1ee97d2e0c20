// The projector view's buttons.

import { byId } from "arena/common/dom.js";
import { attempt } from "arena/common/errors.js";

const fullScreen = byId("full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => {
  attempt(fullScreen, () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
});
byId("other-theme").addEventListener("click", () => byId("theme").click());
