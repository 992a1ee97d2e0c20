// On every page: the account, the theme, local times, countdowns, and staying current.

import "arena/common/account-dialog.js";
import { showDeadlines } from "arena/common/deadline.js";
import { byId, find } from "arena/common/dom.js";
import { localiseTimes } from "arena/common/elements.js";
import { keepRefreshing } from "arena/common/redraw.js";
import { forThisBrowser } from "arena/common/storage.js";

byId("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
  forThisBrowser.set("theme", dataset.theme === system ? null : dataset.theme);
});
localiseTimes(document);
keepRefreshing();
showDeadlines();
// Without a change to the address, which holds the page's state.
find(".skip", HTMLElement).addEventListener("click", (event) => {
  event.preventDefault();
  byId("main").focus();
});
