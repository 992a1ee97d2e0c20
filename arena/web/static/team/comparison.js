// Two of a team's uploads, compared line by line.

import { callAs } from "../common/account.js";
import { addressed, setAddress } from "../common/address.js";
import { counted, html } from "../common/dom.js";
import { byId, moment, redraw, tag } from "../common/elements.js";
import { clearError, showError } from "../common/errors.js";

const [card, form] = [byId("comparison"), byId("compare")];
let shownFor = null;
let asked = null;

export async function showComparison(team) {
  shownFor = team;
  const uploads = team?.entry.uploads ?? [];
  const pair = ["old", "new"].map((side) => uploads.find(({ id }) => id === Number(addressed()[side]))?.id ?? "");
  card.hidden = uploads.length < 2;
  [...form.elements].forEach((select, side) => {
    redraw(select, uploads.map(({ id }) => id), () => [new Option("Choose a version", ""), ...uploads.map(option)]);
    select.value = pair[side];
  });
  const wanted = pair.every(Boolean) ? `/diff?old=${pair[0]}&new=${pair[1]}` : null;
  if (wanted === asked) return;
  asked = wanted;
  clearError(card);
  byId("diff").replaceChildren(wanted ? html("p", { class: "muted" }, "Comparing…") : "");
  if (!wanted) return;
  const diff = await callAs(team, wanted).catch((error) => void (wanted === asked && showError(error, card)));
  if (wanted !== asked) return;
  byId("diff").replaceChildren(...(diff ? [summary(diff), ...diff.files.map(fileView)] : []));
  if (document.activeElement === card) card.scrollIntoView();
}

function option({ id, version, received_at: at }) {
  return new Option(`${version}, ${moment(at).textContent}`, id);
}

function summary({ files, unchanged, left_out: leftOut }) {
  const differing = files.length + leftOut;
  const words = [
    differing ? `${counted(differing, "file differs", "files differ")}.` : "The two are the same.",
    differing && unchanged && `${counted(unchanged, "is", "are")} the same.`,
    leftOut && `Only the first ${files.length} are listed.`,
  ];
  return html("p", { role: "status" }, words.filter(Boolean).join(" "));
}

function fileView({ path, change, hunks, note }) {
  const title = html("summary", {}, html("code", {}, path), " ", tag(change, { added: "good", removed: "warning" }[change]));
  const body = note ? html("p", { class: "note" }, note) : html("div", { class: "diff" }, ...hunks.map(hunkView));
  return html("details", { open: "" }, title, body);
}

function hunkView(lines) {
  const hunk = html("div", { class: "hunk" });
  for (const line of lines) {
    const [kind, sign] = line.old === null ? ["ins", "+"] : line.new === null ? ["del", "−"] : ["div", ""];
    const margin = [line.old, line.new, sign].map((each) => html("span", { class: "margin" }, `${each ?? ""}`));
    hunk.append(html(kind, {}, ...margin, html("span", {}, line.text)));
  }
  return hunk;
}

form.addEventListener("change", () => {
  setAddress(Object.fromEntries(new FormData(form)));
  showComparison(shownFor);
});
