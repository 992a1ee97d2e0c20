// The pairs of entries that share code, with each passage beside its counterpart.

import { byId, find, html } from "arena/common/dom.js";
import { onSubmit } from "arena/common/elements.js";
import { ask } from "arena/admin/organiser.js";

export const title = "Shared code";

// Comparing takes a while, so it is done only when asked for.
export function show() {}

onSubmit(find("#compare-code", HTMLFormElement), async ({ milestone, percent }) => {
  const zip = find("#earlier-class", HTMLInputElement).files?.[0];
  const query = new URLSearchParams({ milestone, min_share: `${Number(percent) / 100}` });
  if (zip) query.set("archive", zip.name.replace(/\.zip$/i, "").slice(0, 60));
  byId("shared-code").replaceChildren();
  /** @type {Api.SharedCode} */
  const { summary, pairs, notes, skipped } = await ask(`similar?${query}`, { method: "POST", body: zip });
  const unread = html("section", { class: "card" }, html("h2", {}, "Not compared"), html("ul", {}, ...skipped.map((each) => html("li", {}, each))));
  byId("shared-code").replaceChildren(
    html("p", {}, summary),
    ...notes.map((each) => html("p", { class: "card" }, each)),
    ...pairs.map(pair),
    ...(skipped.length ? [unread] : []));
});

/** @param {Api.SharedPair} pair */
function pair({ a, b, share, passages }) {
  const name = (/** @type {string} */ text) => html("bdi", { class: "name" }, text);
  const card = html("details", { class: "card" }, html("summary", {}, html("b", {}, `${Math.round(share * 100)}%`), " ", name(a), " and ", name(b)));
  // Only now, since all the pairs together can have a hundred thousand lines.
  const open = () => card.append(
    html("div", { class: "sides names" }, html("h2", {}, name(a)), html("h2", {}, name(b))),
    ...passages.map((sides) => html("div", { class: "sides" }, ...sides.map(excerpt))));
  card.addEventListener("toggle", open, { once: true });
  return card;
}

/** @param {Api.SharedPassage} passage */
function excerpt({ file, lines }) {
  const code = lines.map(({ number, text, kind }) => html("span", { class: kind, "data-line": number }, `${text}\n`));
  return html("div", {}, html("h3", {}, file), html("pre", {}, ...code));
}
