// Releasing the marking in view to its students, and answering their requests for a regrade.

import { byId, counted, find, html } from "arena/common/dom.js";
import { actionButton, moment, onPress, onSubmit, stateLink } from "arena/common/elements.js";
import { clearError } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";
import { regradeItem } from "arena/common/regrade.js";
import { ask, change } from "arena/admin/organiser.js";

const LISTED = 50;
const form = find("#answer", HTMLFormElement);
/** @type {{ milestone: string | null, marking: number | null }} */
let inView = { milestone: null, marking: null };
let answering = 0;

/** Say what students see of the milestone in view, and offer to release its latest marking.
 * @param {Api.Marks | null} marks */
export function showRelease(marks) {
  inView = { milestone: marks?.milestone ?? null, marking: marks?.marking ?? null };
  const own = (marks?.markings ?? []).filter((each) => each.milestone === inView.milestone && !each.trial);
  const [latest, released] = [own.at(-1), own.findLast((each) => each.released_at)];
  byId("release").hidden = !latest || latest === released || latest.marking !== inView.marking;
  const said = released?.released_at
    ? [`Students see marking ${released.marking}, which ${released.released_by} released on `, moment(released.released_at), ". Points that you enter show at once."]
    : ["Students see nothing of these marks until a teacher releases them."];
  redraw(byId("release-state"), ...(latest ? said : []));
}

/** @param {Api.Regrades} found @param {boolean} hasMilestones */
export function showRegrades({ regrades }, hasMilestones) {
  const [waiting, answered] = [regrades.filter((each) => !each.author), regrades.filter((each) => each.author).reverse()];
  /** @param {Api.RegradeJson} each */
  const item = (each) => {
    const { id, person, team, milestone, marking, mark, author } = each;
    const heading = `${id}. ${person ? `${person} of ${team}` : team}: ${hasMilestones ? `${milestone}, ` : ""}${mark ?? "the marks as a whole"}`;
    return regradeItem(each, heading, html("div", { class: "row actions" },
      !author && actionButton("Answer", () => begin(each, heading), { id: `answer-${id}`, "aria-label": `Answer regrade ${id}` }),
      stateLink({ milestone, marking }, {}, `Marking ${marking}`)));
  };
  const list = (/** @type {Api.RegradeJson[]} */ some) => [
    html("ul", { class: "items" }, ...some.slice(0, LISTED).map(item)),
    some.length > LISTED && html("p", { class: "note" }, `And ${some.length - LISTED} more, which \`arena admin regrades --all\` lists.`),
  ];
  byId("regrades").hidden = !regrades.length;
  redraw(byId("regrades"),
    html("h2", {}, `${counted(waiting.length, "regrade")} to answer`),
    ...list(waiting),
    answered.length > 0 && html("details", { id: "answered" }, html("summary", {}, `${answered.length} answered`), ...list(answered)));
}

/** @param {Api.RegradeJson} regrade @param {string} heading */
function begin({ id, person, question }, heading) {
  if (id !== answering) form.reset();
  answering = id;
  clearError(form);
  redraw(byId("answering"), html("strong", { class: "name" }, heading), html("p", { class: "typed" }, question));
  byId("whole-team").hidden = !person;
  form.hidden = false;
  find("textarea", HTMLElement, form).focus();
}

onPress(byId("release"), async () => {
  const asked = inView;
  /** @type {Api.Released} */
  const { marking, people, notes } = await ask("releases", { body: { ...asked, dry_run: true } });
  const question = `Release marking ${marking} to ${counted(people, "person", "people")}? That cannot be taken back.`;
  if (confirm([question, ...notes].join("\n\n"))) await change("releases", { body: asked });
});
onSubmit(form, async ({ answer, points, whole_team: isForTeam }) => {
  await change(`regrades/${answering}/answer`, { body: { answer, points: Number(points), whole_team: Boolean(isForTeam && Number(points)) } });
  form.hidden = true;
  byId("regrades").focus();
});
onPress(byId("cancel-answer"), () => (form.hidden = true));
