// The projector view's buttons.

import { attempt } from "../common/errors.js";

const fullScreen = document.querySelector("#full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.addEventListener("click", () => {
  attempt(fullScreen, () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
});
document.querySelector("#other-theme").addEventListener("click", () => document.querySelector("#theme").click());
