// The marks that `arena grade` last gave the uploads, and which of them are out of date.

import { counted, html } from "../common/dom.js";
import { byId, empty, facts, moment, redraw, table, tag } from "../common/elements.js";
import { ask } from "./organiser.js";

export const title = "Marks";

export async function show({ entrants }) {
  const marks = await ask("marks");
  const marked = new Map(marks.teams.map(({ name, version }) => [name, version]));
  const changed = entrants.filter(({ name, upload, banned }) => (banned ? null : upload) !== (marked.get(name) ?? null)).map(({ name }) => name);
  byId("marks-files").hidden = !marks.marked_at;
  redraw(byId("marks"), [marks, changed], () => (marks.marked_at ? view(marks, changed) : empty("The uploads have not been marked yet.")));
}

function view({ marked_at: markedAt, points, teams }, changed) {
  const titles = Object.keys(points);
  const most = Number(Object.values(points).reduce((sum, each) => sum + each, 0).toFixed(2));
  const columns = [["Team", "team"], [`Total (${most})`, "number figure"], ...titles.map((each) => [`${each} (${points[each]})`, "wide-only number"]), ["Evidence", "evidence"]];
  const row = (team) => [
    [team.name, team.version && html("small", {}, html("code", {}, team.version))],
    `${team.total}`,
    ...titles.map((each) => `${team.marks[each]}`),
    evidence(team, titles, changed.includes(team.name)),
  ];
  const warning = `${counted(changed.length, "entry has", "entries have")} changed since then: ${changed.join(", ")}. Mark again.`;
  return [
    html("p", {}, "Marked on ", moment(markedAt), ". ", changed.length && html("strong", { class: "error" }, warning)),
    table(columns, teams.map(row)),
  ];
}

function evidence({ name, marks, evidence: reasons, luck, problem }, titles, hasChanged) {
  const lines = titles.map((each) => [`${each}: ${marks[each]}`, `${reasons[each]} ${luck[each] ?? ""}`]);
  const flags = [hasChanged && tag("out of date", "warning"), problem && tag("has a note", "warning"), Object.keys(luck).length && tag("luck")];
  return html("details", { id: `marks/${name}` },
    html("summary", { id: `why/${name}` }, "Why ", ...flags),
    facts([["Note", problem], ...lines]));
}
