// Starting a tournament, or the final.

import { keepInAddress } from "../common/address.js";
import { counted, html } from "../common/dom.js";
import { byId, empty, onPress, onSubmit, randomId, redraw } from "../common/elements.js";
import { BASE } from "../common/server.js";
import { forThisTab } from "../common/storage.js";
import { ask, change } from "./organiser.js";
import { presenceTag } from "./team.js";

export const title = "Tournaments";
const form = byId("tournament");
// The ticks are too many for the address. A team that is not among them is ticked if it can play.
const [TICKS, FINAL] = [`ticks${BASE}`, `final${BASE}`];
const ticks = new Map(JSON.parse(forThisTab.get(TICKS)));
let entrants = [];
// The server starts one tournament for one key, however often Start is pressed.
let key = randomId();

export function show(overview) {
  entrants = overview.entrants.filter(({ banned }) => !banned);
  showTicks();
  showRounds();
  return showFinal(overview.tournaments.find(({ role }) => role === "final"));
}

function isTicked({ name, uploaded, connections }) {
  return ticks.get(name) ?? (uploaded || (connections > 0 && byId("organiser").dataset.entries === "any"));
}

function showTicks() {
  const box = (team) => html("label", {},
    html("input", { type: "checkbox", id: `enter/${team.name}`, value: team.name, "aria-label": team.name }),
    html("span", { class: "name" }, team.name), presenceTag(team));
  const listed = entrants.map((team) => [team.name, presenceTag(team).textContent]);
  redraw(byId("ticks"), listed, () => (entrants.length ? entrants.map(box) : empty("Nobody has registered yet.")));
  for (const team of entrants) byId(`enter/${team.name}`).checked = isTicked(team);
  const ticked = entrants.filter(isTicked).length;
  Object.assign(byId("tick-all"), { checked: ticked > 0 && ticked === entrants.length, indeterminate: ticked > 0 && ticked < entrants.length });
  byId("ticked-count").textContent = `(${ticked} of ${entrants.length} ticked)`;
}

function showRounds() {
  form.elements.rounds.disabled = form.elements.format.value !== "swiss";
}

async function startTournament(fields) {
  const seeded = entrants.filter(isTicked).sort((a, b) => (b.rating ?? 0) - (a.rating ?? 0));
  const bots = [...seeded.map(({ name }) => name), ...fields.getAll("house")];
  if (bots.length < 2) throw new Error("Tick at least two bots.");
  const numbers = ["games", "rounds", "opening"].filter((name) => fields.get(name)).map((name) => [name, Number(fields.get(name))]);
  const body = { ...Object.fromEntries(numbers), format: fields.get("format"), boxes: fields.get("boxes")?.trim() || null, bots, key };
  const { id } = await ask("tournaments", { body });
  location.assign(`${BASE}/tournaments/${id}`);
}

async function preview() {
  try {
    return await ask("final");
  } catch (error) {
    if (error.status !== 400) throw error;
    return { obstacle: error.message };
  }
}

function noteList(notes) {
  return notes.length && html("ul", { class: "notes" }, ...notes.map((note) => html("li", {}, note)));
}

async function showFinal(last) {
  const isOn = Boolean(last && !last.finished);
  const next = isOn ? null : await preview();
  const started = JSON.parse(forThisTab.get(FINAL));
  const notes = last && started?.id === last.id ? started.notes : [];
  redraw(byId("final-state"), [last?.id, isOn, notes, next], () => [
    last && html("p", {}, html("a", { href: `${BASE}/tournaments/${last.id}`, id: "last-final" }, last.title), isOn ? " is being played." : " is over."),
    `${notes}` !== `${next?.notes}` && noteList(notes),
    next && html("p", {}, next.obstacle ?? `If ${last ? "another" : "it"} starts now: ${next.about}.`),
    next?.notes && noteList(next.notes),
  ]);
  byId("start-final").textContent = last ? "Start another final" : "Start the final";
  byId("start-final").hidden = isOn || Boolean(next.obstacle);
}

async function startFinal() {
  const { teams, notes } = await ask("final");
  if (!confirm([`Start the final among ${counted(teams.length, "team")}?`, ...notes].join("\n\n"))) return;
  forThisTab.set(FINAL, JSON.stringify(await change("final")));
  byId("final").focus();
}

byId("entrant-choice").addEventListener("change", ({ target }) => {
  const names = target.id === "tick-all" ? entrants.map(({ name }) => name) : [target.value];
  for (const name of names) ticks.set(name, target.checked);
  forThisTab.set(TICKS, JSON.stringify([...ticks]));
  key = randomId();
  showTicks();
});
keepInAddress(form);
form.addEventListener("input", () => ((key = randomId()), showRounds()));
addEventListener("pageshow", () => (key = randomId()));
onSubmit(form, startTournament);
onPress(byId("start-final"), startFinal);
