// On every page: the account, the theme, local times, countdowns, and staying current.

import "./account.js";
import { countDown } from "./countdown.js";
import "./errors.js";
import "./refresh.js";
import { forThisBrowser } from "./storage.js";
import { localiseTimes } from "./times.js";

document.querySelector("#theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
  forThisBrowser.set("theme", dataset.theme === system ? null : dataset.theme);
});
localiseTimes(document);
// Without a change to the address, which holds the page's state.
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  document.querySelector("#main").focus();
});
for (const each of document.querySelectorAll("[data-deadline]")) countDown(each, each.dataset.deadline);
