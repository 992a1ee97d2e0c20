// Two of a team's uploads, compared line by line.

import { callAs } from "arena/common/account.js";
import { addressed, setAddress } from "arena/common/address.js";
import { byId, counted, find, findAll, html } from "arena/common/dom.js";
import { moment, tag, valuesOf } from "arena/common/elements.js";
import { clearError, showError } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";

const [card, form] = [byId("comparison"), find("#compare", HTMLFormElement)];
/** @type {Team | null} */
let shownFor = null;
let asked = "";

/** @param {Team | null} team */
export async function showComparison(team) {
  shownFor = team;
  const uploads = team?.entry.uploads ?? [];
  const pair = ["old", "new"].map((side) => uploads.find(({ id }) => id === Number(addressed()[side]))?.id ?? "");
  card.hidden = uploads.length < 2;
  findAll("select", HTMLSelectElement, form).forEach((select, side) => {
    redraw(select, new Option("Choose a version", ""), ...uploads.map(option));
    select.value = `${pair[side]}`;
  });
  const wanted = pair.every(Boolean) ? `/diff?old=${pair[0]}&new=${pair[1]}` : "";
  if (wanted === asked) return;
  asked = wanted;
  clearError(card);
  redraw(byId("diff"), wanted && html("p", { class: "muted" }, "Comparing…"));
  if (!wanted || !team) return;
  /** @type {Promise<Api.Diff>} */
  const answer = callAs(team, wanted);
  const diff = await answer.catch((error) => void (wanted === asked && showError(error, card)));
  if (wanted !== asked) return;
  redraw(byId("diff"), diff && summary(diff), ...(diff?.files.map(fileView) ?? []));
  if (document.activeElement === card) card.scrollIntoView();
}

/** @param {Api.Submitted} upload */
function option({ id, version, received_at: at }) {
  return new Option(`${version}, ${moment(at).textContent}`, `${id}`);
}

/** @param {Api.Diff} diff */
function summary({ files, unchanged, left_out: leftOut }) {
  const differing = files.length + leftOut;
  const words = [
    differing ? `${counted(differing, "file differs", "files differ")}.` : "The two are the same.",
    differing && unchanged && `${counted(unchanged, "is", "are")} the same.`,
    leftOut && `Only the first ${files.length} are listed.`,
  ];
  return html("p", { role: "status" }, words.filter(Boolean).join(" "));
}

/** @param {Api.FileDiff} file */
function fileView({ path, change, hunks = [], note }) {
  const title = html("summary", {}, html("code", {}, path), " ", tag(change, { added: "good", removed: "warning", changed: "" }[change]));
  const body = note ? html("p", { class: "note" }, note) : html("div", { class: "diff" }, ...hunks.map(hunkView));
  return html("details", { open: "" }, title, body);
}

/** @param {Api.DiffLine[]} lines */
function hunkView(lines) {
  const hunk = html("div", { class: "hunk" });
  for (const line of lines) {
    const sign = line.old === null ? "+" : line.new === null ? "−" : "";
    const margin = [line.old, line.new, sign].map((each) => html("span", { class: "margin" }, `${each ?? ""}`));
    hunk.append(html(line.old === null ? "ins" : line.new === null ? "del" : "div", {}, ...margin, html("span", {}, line.text)));
  }
  return hunk;
}

form.addEventListener("change", () => {
  setAddress(valuesOf(form));
  showComparison(shownFor);
});
