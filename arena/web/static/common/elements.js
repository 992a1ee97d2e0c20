// Small parts that pages share: buttons, file pickers, links, times, tables and tags.

import { addressWith } from "arena/common/address.js";
import { find, findAll, formatTime, html } from "arena/common/dom.js";
import { attempt } from "arena/common/errors.js";

/** @type {Intl.DateTimeFormatOptions} */
const FULL = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" };

/** A button that does `work`, and shows its failure in the `.error` of its card.
 * @param {Child} label @param {Work} work @param {Attributes} attributes */
export function actionButton(label, work, attributes = {}) {
  const button = html("button", { type: "button", ...attributes }, label);
  return onPress(button, work);
}

/** Have a button do `work`. The second click of a double click does nothing, even if the first one's work has
 * ended.
 * @param {HTMLElement} button @param {Work} work */
export function onPress(button, work) {
  button.addEventListener("click", (event) => {
    if (event.detail < 2) attempt(button, work, button.closest(".card, dialog"));
  });
  return button;
}

/** @param {HTMLFormElement} form @param {(values: Record<string, string>) => unknown} work */
export function onSubmit(form, work) {
  const button = find("button:not([type=button])", HTMLElement, form);
  button.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(button, () => work(valuesOf(form)));
  });
}

/** The text of a form's fields, by their names.
 * @param {HTMLFormElement} form @returns {Record<string, string>} */
export function valuesOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
}

/** A link to this page with some of its state changed. The rest is taken as it is at the click.
 * @param {Changes} changes @param {Attributes} attributes @param {Child[]} children */
export function stateLink(changes, attributes, ...children) {
  const link = html("a", { href: addressWith(changes), ...attributes }, ...children);
  link.addEventListener("click", () => (link.href = addressWith(changes)));
  return link;
}

/** @param {string} text @param {string} tone */
export function tag(text, tone = "") {
  return html("span", { class: `tag ${tone}` }, text);
}

/** An element that shows a time, as `formatTime` writes it.
 * @param {string} time @param {{ isExact?: boolean }} [options] */
export function moment(time, { isExact = false } = {}) {
  return html("time", { datetime: time }, formatTime(time, isExact));
}

/** Put the server's times in the visitor's zone: the hour if it is today and else the date; with `data-full`, both.
 * @param {ParentNode} root */
export function localiseTimes(root) {
  for (const time of findAll("time", HTMLTimeElement, root)) {
    const date = new Date(time.dateTime);
    const isToday = date.toDateString() === new Date().toDateString();
    time.title = date.toLocaleString();
    time.textContent = date.toLocaleString([], "full" in time.dataset ? FULL : isToday ? { timeStyle: "short" } : { dateStyle: "medium" });
  }
}

/** A table. `columns` has a heading and a class for each, and a row's first cell is its heading.
 * @param {string[][]} columns @param {(Child | Child[])[][]} rows */
export function table(columns, rows) {
  /** @param {Child | Child[]} content @param {number} at */
  const cell = (content, at) =>
    html(at ? "td" : "th", { class: columns[at][1], scope: at ? null : "row" }, ...[content].flat());
  return html(
    "table",
    { class: "plain" },
    html("thead", {}, html("tr", {}, ...columns.map(([title, kind]) => html("th", { class: kind }, title)))),
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map(cell)))),
  );
}

/** @param {Child[][]} pairs */
export function facts(pairs) {
  const shown = pairs.filter(([, value]) => value);
  return html("dl", { class: "facts" }, ...shown.flatMap(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]));
}

/** @param {string} text */
export function empty(text) {
  return html("p", { class: "empty" }, text);
}

/** @param {number} size */
export function formatBytes(size) {
  if (size < 2 ** 10) return `${size} bytes`;
  const [unit, name] = size < 2 ** 20 ? [2 ** 10, "KB"] : [2 ** 20, "MB"];
  return `${Number((size / unit).toFixed(1))} ${name}`;
}

/** An id that cannot be guessed. Not `randomUUID`, which a page has only over HTTPS. */
export function randomId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** `button` opens the browser's dialog for `input`, unless its work is still under way.
 * @param {HTMLElement} button @param {HTMLInputElement} input @param {(files: File[], hasFolder: boolean) => void} take */
export function onFileChosen(button, input, take) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || input.click());
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // or choosing the same file after an edit does nothing
    if (files.length) take(files, false);
  });
}

/** Take files that are dropped anywhere on the page, since the browser would otherwise leave it to show them.
 * `zone` has the class "ready" while they are over the page.
 * @param {(files: File[], hasFolder: boolean) => void} take @param {HTMLElement | null} zone */
export function onFileDropped(take, zone = null) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      const { files, items } = event.dataTransfer;
      event.preventDefault();
      zone?.classList.toggle("ready", type === "dragover");
      if (type === "drop" && files.length) take([...files], [...items].some((item) => item.webkitGetAsEntry()?.isDirectory));
    });
  }
}
