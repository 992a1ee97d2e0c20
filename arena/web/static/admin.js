// The organiser's page. The secret is kept for this tab only.

import { html } from "./dom.js";
import { BASE, call } from "./server.js";
import { forThisTab } from "./storage.js";

const REFRESH_MS = 3000;
const byId = (id) => document.getElementById(id);
const form = byId("tournament");
const ticked = new Map();
let shown = "";

function ask(path, body) {
  return call(`/admin/${path}`, { body, token: forThisTab.get("secret") });
}

function notify(mood, ...content) {
  Object.assign(byId("notice"), { hidden: false, className: `card verdict ${mood}` });
  byId("notice").replaceChildren(...content);
  byId("notice").scrollIntoView({ block: "nearest" });
}

function lock(reason = "") {
  forThisTab.set("secret", null);
  byId("desk").hidden = byId("notice").hidden = true;
  byId("unlock").hidden = false;
  byId("unlock").querySelector(".error").textContent = reason;
}

function actionButton(label, question, path, onDone = () => {}) {
  const click = async () => {
    if (question && !confirm(question)) return;
    await ask(path, {}).then(onDone, (error) => notify("bad", error.message));
    await refresh();
  };
  return html("button", { type: "button", class: "quiet", id: path, click }, label);
}

function entrantRow({ name, banned, connections, uploaded, rating }) {
  const presence = [connections && "connected", uploaded && "uploaded"].filter(Boolean).join(", ");
  const change = (event) => ticked.set(name, event.target.checked);
  const box = html("input", { type: "checkbox", id: `enter/${name}`, value: name, "data-rating": rating ?? 0, change });
  Object.assign(box, { disabled: banned, checked: !banned && (ticked.get(name) ?? Boolean(presence)) });
  const showToken = ({ token }) => notify("good", `The new token of ${name}: `, html("code", {}, token));
  const tag = `tag ${banned ? "warning" : presence && "good"}`;
  return html(
    "tr",
    {},
    html("th", { class: "who", scope: "row" }, html("label", {}, box, html("span", { class: "name" }, name))),
    html("td", { class: "roomy" }, html("span", { class: tag }, banned ? "banned" : presence || "away")),
    html("td", { class: "roomy" }, rating === null ? "" : `${Math.round(rating)}`),
    html(
      "td",
      {},
      actionButton("Reset", `Give ${name} a new token? Its old one stops working.`, `entrants/${name}/reset`, showToken),
      banned
        ? actionButton("Unban", null, `entrants/${name}/unban`)
        : actionButton("Ban", `Ban ${name}?`, `entrants/${name}/ban`),
    ),
  );
}

function runningRow(id) {
  const link = html("a", { href: `${BASE}/tournaments/${id}` }, `Tournament ${id} is being played`);
  return html("p", { class: "title" }, link, actionButton("Stop", `End ${id} for good?`, `tournaments/${id}/stop`));
}

function show({ entrants, running, join_code: joinCode }) {
  const focused = document.activeElement.id;
  byId("entrants").replaceChildren(...entrants.map(entrantRow));
  byId("running").replaceChildren(...running.map(runningRow));
  byId("nobody").hidden = entrants.length > 0;
  byId("join-code").hidden = !joinCode;
  byId("join-code").querySelector("code").textContent = joinCode;
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

async function refresh() {
  if (!forThisTab.get("secret")) return;
  try {
    const found = await ask("entrants");
    if (shown !== JSON.stringify(found)) show(found);
    shown = JSON.stringify(found);
    byId("desk").hidden = false;
    byId("unlock").hidden = true;
  } catch (error) {
    if (error.code === "bad_secret") lock("That is not this server's secret.");
  }
}

async function startTournament() {
  const fields = new FormData(form);
  const numbers = ["games", "rounds", "opening"].filter((key) => fields.get(key));
  const boxes = [...byId("entrants").querySelectorAll(":checked")];
  const entrants = boxes.sort((a, b) => b.dataset.rating - a.dataset.rating).map((box) => box.value);
  const bots = [...entrants, ...fields.getAll("house")];
  if (bots.length < 2) throw new Error("Tick at least two bots.");
  const request = Object.fromEntries(numbers.map((key) => [key, Number(fields.get(key))]));
  const { id } = await ask("tournaments", { ...request, format: fields.get("format"), bots });
  location.assign(`${BASE}/tournaments/${id}`);
}

byId("unlock").addEventListener("submit", (event) => {
  event.preventDefault();
  forThisTab.set("secret", event.target.elements.secret.value.trim());
  event.target.reset();
  refresh();
});
byId("lock").addEventListener("click", () => lock());
form.addEventListener("change", () => {
  form.elements.rounds.disabled = form.elements.format.value !== "swiss";
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  startTournament().catch((error) => notify("bad", error.message));
});
setInterval(refresh, REFRESH_MS);
refresh();
