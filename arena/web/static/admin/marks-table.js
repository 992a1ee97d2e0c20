// A marking as a table with a row a team, each of which opens to the lines that its total is the sum of.

import { html, withLocalTimes } from "arena/common/dom.js";
import { moment, stateLink, table, tag } from "arena/common/elements.js";
import { pointsText, teamOrNull } from "arena/common/regrade.js";

const BESIDE = { late: "Late", adjustment: "Adjusted" };

/** @param {Api.Marks} marks */
export function marksTable({ marking, points, teams, out_of_date: stale }) {
  const titles = Object.keys(points);
  const lines = teams.flatMap((team) => team.lines);
  const beside = Object.entries(BESIDE).filter(([kind]) => lines.some((line) => line.kind === kind));
  const changed = new Set(stale.map(({ team }) => team));
  const columns = [
    ["Team", "team who"],
    [`Total (${sumOf(Object.values(points))})`, "number figure"],
    ...titles.map((each) => [`${each} (${points[each]})`, "wide-only number"]),
    ...beside.map(([, heading]) => [heading, "wide-only number"]),
    ["Evidence", "evidence"],
  ];
  const row = (/** @type {Api.TeamJson} */ team) => [
    [html("span", { class: "name" }, teamOrNull(team.name) ?? "No team"), html("small", { class: "name" }, namesOf(team.members)), team.version && html("small", {}, html("code", {}, team.version))],
    pointsText(team.total),
    ...team.lines.slice(0, titles.length).map((line) => (line.author ? pointsText(line.points) : "–")),
    ...beside.map(([kind]) => sumOf(team.lines.filter((line) => line.kind === kind).map((line) => line.points))),
    reasons(team, marking, changed.has(team.name)),
  ];
  return html("div", { class: "scrolls" }, table(columns, teams.map(row)));
}

/** @param {Api.MemberJson[]} members */
function namesOf(members) {
  return members.map((each) => each.name || each.id || each.email).join(", ");
}

/** @param {number[]} numbers */
function sumOf(numbers) {
  return pointsText(numbers.reduce((sum, each) => sum + each, 0));
}

/** @param {Api.TeamJson} team @param {number | null} marking @param {boolean} hasChanged */
function reasons({ name, lines, luck, problem, members, tournaments, unmatched }, marking, hasChanged) {
  const apart = members.filter((each) => each.lines.length > 0);
  const flags = [
    hasChanged && tag("out of date", "warning"),
    unmatched ? tag("matches nobody", "warning") : problem && tag("has a note", "warning"),
    Object.keys(luck).length > 0 && tag("luck"),
    apart.length > 0 && tag("members differ"),
  ];
  const games = (/** @type {string} */ mark) =>
    tournaments[mark]?.length > 0 && stateLink({ marking, of: name, mark }, {}, `Games: ${tournaments[mark].join(", ")}`);
  /** @param {Api.Line} line */
  const item = (line) => [
    html("dt", {}, `${line.title}: ${pointsText(line.points)}`),
    html("dd", {}, ...(line.kind === "played" ? [`${line.reason} ${luck[line.title] ?? ""} `, games(line.title)] : signed(line))),
    ...line.replaces.map((old) => html("dd", { class: "muted" }, `Before, ${pointsText(old.points)}: `, ...signed(old))),
  ];
  const own = (/** @type {Api.MemberJson} */ member) => [
    html("p", {}, html("strong", { class: "name" }, `${member.name || member.id || member.email} has ${pointsText(member.total)}, with:`)),
    html("dl", { class: "facts" }, ...member.lines.flatMap(item)),
  ];
  return html("details", { id: `marks/${name}` },
    html("summary", { id: `why/${name}` }, "Why ", ...flags),
    html("dl", { class: "facts" },
      ...(problem ? [html("dt", {}, "Note"), html("dd", {}, withLocalTimes(problem))] : []),
      ...lines.flatMap(item)),
    ...apart.flatMap(own));
}

/** @param {Api.Line} line */
function signed({ reason, author, at }) {
  return at ? [`${reason} (${author}, `, moment(at), ")"] : [author ? `${reason} (${author})` : reason];
}
