// The marks that `arena grade` last gave the uploads, and which of them are out of date.

import { byId, counted, html } from "arena/common/dom.js";
import { empty, facts, moment, table, tag } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { ask } from "arena/admin/organiser.js";

export const title = "Marks";

/** @param {Overview} overview */
export async function show({ entrants }) {
  /** @type {Marks} */
  const marks = await ask("marks");
  const marked = new Map(marks.teams.map(({ name, version }) => [name, version]));
  const changed = entrants.filter(({ name, upload, banned }) => (banned ? null : upload) !== (marked.get(name) ?? null)).map(({ name }) => name);
  byId("marks-files").hidden = !marks.marked_at;
  redraw(byId("marks"), ...view(marks, changed));
}

/** @param {Marks} marks @param {string[]} changed */
function view({ marked_at: markedAt, points, teams }, changed) {
  if (!markedAt) return [empty("The uploads have not been marked yet.")];
  const titles = Object.keys(points);
  const most = Number(Object.values(points).reduce((sum, each) => sum + each, 0).toFixed(2));
  const columns = [["Team", "team"], [`Total (${most})`, "number figure"], ...titles.map((each) => [`${each} (${points[each]})`, "wide-only number"]), ["Evidence", "evidence"]];
  const row = (/** @type {TeamMarks} */ team) => [
    [team.name, team.version && html("small", {}, html("code", {}, team.version))],
    `${team.total}`,
    ...titles.map((each) => `${team.marks[each]}`),
    evidence(team, titles, changed.includes(team.name)),
  ];
  const warning = `${counted(changed.length, "entry has", "entries have")} changed since then: ${changed.join(", ")}. Mark again.`;
  return [
    html("p", {}, "Marked on ", moment(markedAt), ". ", changed.length > 0 && html("strong", { class: "error" }, warning)),
    table(columns, teams.map(row)),
  ];
}

/** @param {TeamMarks} team @param {string[]} titles @param {boolean} hasChanged */
function evidence({ name, marks, evidence: reasons, luck, problem }, titles, hasChanged) {
  const lines = titles.map((each) => [`${each}: ${marks[each]}`, `${reasons[each]} ${luck[each] ?? ""}`]);
  const flags = [hasChanged && tag("out of date", "warning"), problem && tag("has a note", "warning"), Object.keys(luck).length > 0 && tag("luck")];
  return html("details", { id: `marks/${name}` },
    html("summary", { id: `why/${name}` }, "Why ", ...flags),
    facts([["Note", problem], ...lines]));
}
