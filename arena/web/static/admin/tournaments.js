// Starting a tournament, or the final.

import { keepInAddress } from "arena/common/address.js";
import { byId, counted, find, findAll, html } from "arena/common/dom.js";
import { empty, onPress, onSubmit, randomId, valuesOf } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";
import { BASE, isRefused } from "arena/common/server.js";
import { forThisTab } from "arena/common/storage.js";
import { ask, change } from "arena/admin/organiser.js";
import { presenceTag } from "arena/admin/team.js";

export const title = "Tournaments";
const form = find("#tournament", HTMLFormElement);
const finalOf = find("#final-of", HTMLSelectElement);
// The ticks are too many for the address. A team that is not among them is ticked if it can play.
const [TICKS, FINAL] = [`ticks${BASE}`, `final${BASE}`];
/** @type {Map<string, boolean>} */
const ticks = new Map(forThisTab.json(TICKS));
/** @type {Api.Contender[]} */
let entrants = [];
// The server starts one tournament for one key, however often Start is pressed.
let key = randomId();

export async function show() {
  /** @type {Api.Contenders} */
  const { teams } = await ask("contenders");
  entrants = teams;
  showTicks();
  showRounds();
  return showFinal();
}

/** @param {Api.Contender} team */
function canPlay({ uploaded, connections }) {
  return uploaded || (connections > 0 && byId("organiser").dataset.entries === "any");
}

/** @param {Api.Contender} team */
function isTicked(team) {
  return ticks.get(team.name) ?? canPlay(team);
}

function showTicks() {
  const box = (/** @type {Api.Contender} */ team) => html("label", {},
    html("input", { type: "checkbox", id: `enter/${team.name}`, value: team.name, "aria-label": team.name }),
    html("span", { class: "name" }, team.name), presenceTag(team));
  redraw(byId("ticks"), ...entrants.map(box), !entrants.length && empty("Nobody has registered yet."));
  for (const [at, tick] of findAll("#ticks input", HTMLInputElement).entries()) tick.checked = isTicked(entrants[at]);
  const ticked = entrants.filter(isTicked).length;
  const isAll = ticked > 0 && entrants.filter(canPlay).every(isTicked);
  Object.assign(byId("tick-all"), { checked: isAll, indeterminate: ticked > 0 && !isAll });
  byId("ticked-count").textContent = `(${ticked} of ${entrants.length} ticked)`;
}

function showRounds() {
  find("[name=rounds]", HTMLInputElement, form).disabled = valuesOf(form).format !== "swiss";
}

/** @param {Record<string, string>} fields */
async function startTournament(fields) {
  const seeded = entrants.filter(isTicked).sort((a, b) => (b.rating ?? 0) - (a.rating ?? 0));
  const bots = [...seeded.map(({ name }) => name), ...new FormData(form).getAll("house")];
  if (bots.length < 2) throw new Error("Tick at least two bots.");
  const numbers = ["games", "rounds", "opening"].filter((name) => fields[name]).map((name) => [name, Number(fields[name])]);
  const body = { ...Object.fromEntries(numbers), format: fields.format, boxes: fields.boxes?.trim() || null, bots, key };
  /** @type {Api.TournamentLink} */
  const { id } = await ask("tournaments", { body });
  location.assign(`${BASE}/tournaments/${id}`);
}

function finalPath() {
  return `final?milestone=${finalOf.value}`;
}

/** @returns {Promise<Partial<Api.FinalPreview> & { obstacle?: string }>} */
async function preview() {
  try {
    return await ask(finalPath());
  } catch (error) {
    if (!isRefused(error, 400)) throw error;
    return { obstacle: error.message };
  }
}

/** @param {string[]} notes */
function noteList(notes) {
  return notes.length > 0 && html("ul", { class: "notes" }, ...notes.map((note) => html("li", {}, note)));
}

async function showFinal() {
  /** @type {Api.TournamentList} */
  const { tournaments: finals } = await ask(`finals?milestone=${finalOf.value}`);
  const [last, counts] = [finals.at(0), finals.find(({ finished, stopped }) => finished && !stopped)];
  const isOn = Boolean(last && !last.finished);
  const next = isOn ? null : await preview();
  /** @type {Api.TournamentLink | null} */
  const started = forThisTab.json(FINAL);
  const notes = (started?.id === last?.id && started?.notes) || [];
  redraw(byId("final-state"),
    last && html("p", {}, html("a", { href: `${BASE}/tournaments/${last.id}`, id: "last-final" }, last.title), isOn ? " is being played." : last.stopped ? " was stopped, and has no winner." : " is over."),
    counts && counts !== last && html("p", {}, html("a", { href: `${BASE}/tournaments/${counts.id}` }, counts.title), " is the latest that was played to its end, so it counts for marks."),
    `${notes}` !== `${next?.notes}` && noteList(notes),
    next && html("p", {}, next.obstacle ?? `If ${last ? "another" : "it"} starts now: ${next.about}.`),
    next?.notes && noteList(next.notes));
  byId("start-final").textContent = last ? "Start another final" : "Start the final";
  byId("start-final").hidden = isOn || Boolean(next?.obstacle);
}

async function startFinal() {
  /** @type {Api.FinalPreview} */
  const { teams, notes } = await ask(finalPath());
  if (!confirm([`Start the final among ${counted(teams.length, "team")}?`, ...notes].join("\n\n"))) return;
  forThisTab.set(FINAL, JSON.stringify(await change(finalPath())));
  byId("final").focus();
}

byId("entrant-choice").addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.id !== "tick-all") ticks.set(target.value, target.checked);
  else if (target.checked) ticks.clear();
  else for (const { name } of entrants) ticks.set(name, false);
  forThisTab.set(TICKS, JSON.stringify([...ticks]));
  key = randomId();
  showTicks();
});
keepInAddress(form);
finalOf.addEventListener("change", () => dispatchEvent(new Event("changed")));
form.addEventListener("input", () => (key = randomId()));
form.addEventListener("input", showRounds);
addEventListener("pageshow", () => (key = randomId()));
onSubmit(form, startTournament);
onPress(byId("start-final"), startFinal);
