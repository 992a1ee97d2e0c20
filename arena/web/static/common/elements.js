// Small parts that pages share: buttons, links, tables and tags, and redrawing them.

import { addressWith } from "./address.js";
import { html } from "./dom.js";
import { attempt } from "./errors.js";

const drawn = new WeakMap();

// Fills `container` with what `build` makes of `data`, unless it shows that already. An element
// with an id keeps the keyboard's focus, and stays open if it is a `details`.
export function redraw(container, data, build) {
  const key = JSON.stringify(data);
  if (drawn.get(container) === key) return;
  drawn.set(container, key);
  const focused = container.contains(document.activeElement) && document.activeElement.id;
  const opened = [...container.querySelectorAll("details[id]")].map(({ id, open }) => [id, open]);
  container.replaceChildren(...[build(data)].flat().filter(Boolean));
  for (const [id, open] of opened) document.getElementById(id)?.toggleAttribute("open", open);
  if (focused === false) return;
  const successor = document.getElementById(focused) ?? container;
  if (successor === container) container.tabIndex = -1;
  successor.focus({ preventScroll: true });
}

export function byId(id) {
  return document.getElementById(id);
}

// Its failure is shown in the `.error` of its card.
export function actionButton(label, work, attributes = {}) {
  const button = html("button", { type: "button", ...attributes }, label);
  return onPress(button, work);
}

// The second click of a double click does nothing, even if the first one's work has ended.
export function onPress(button, work) {
  button.addEventListener("click", (event) => {
    if (event.detail < 2) attempt(button, work, button.closest(".card, dialog"));
  });
  return button;
}

export function onSubmit(form, work) {
  const button = form.querySelector("button:not([type=button])");
  button.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(button, () => work(new FormData(form)));
  });
}

// A link to this page with some of its state changed. The rest is taken as it is at the click.
export function stateLink(changes, attributes, ...children) {
  const click = ({ currentTarget }) => (currentTarget.href = addressWith(changes));
  return html("a", { href: addressWith(changes), click, ...attributes }, ...children);
}

export function tag(text, tone = "") {
  return html("span", { class: `tag ${tone}` }, text);
}

// To the second and with the time zone, where a deadline may hang on it.
export function moment(time, { isExact = false } = {}) {
  const style = { dateStyle: "medium", timeStyle: isExact ? "long" : "short" };
  return html("time", { datetime: time }, new Date(time).toLocaleString([], style));
}

// `columns` has a heading and a class for each. A row's first cell is its heading.
export function table(columns, rows) {
  const cell = (content, at) =>
    html(at ? "td" : "th", { class: columns[at][1], scope: at ? null : "row" }, ...[content].flat());
  return html(
    "table",
    { class: "plain" },
    html("thead", {}, html("tr", {}, ...columns.map(([title, kind]) => html("th", { class: kind }, title)))),
    html("tbody", {}, ...rows.map((row) => html("tr", {}, ...row.map(cell)))),
  );
}

export function facts(pairs) {
  const shown = pairs.filter(([, value]) => value);
  return html("dl", { class: "facts" }, ...shown.flatMap(([term, value]) => [html("dt", {}, term), html("dd", {}, value)]));
}

export function empty(text) {
  return html("p", { class: "empty" }, text);
}

export function formatBytes(size) {
  if (size < 2 ** 10) return `${size} bytes`;
  const [unit, name] = size < 2 ** 20 ? [2 ** 10, "KB"] : [2 ** 20, "MB"];
  return `${Number((size / unit).toFixed(1))} ${name}`;
}

// It cannot be guessed. Not `randomUUID`, which a page has only over HTTPS.
export function randomId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}
