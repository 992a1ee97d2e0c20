// On a bot's page, what only its owner may see.

import { account, callAs } from "arena/common/account.js";
import { html, partsOf } from "arena/common/dom.js";
import { clearError, showError } from "arena/common/errors.js";
import { redraw } from "arena/common/redraw.js";
import { BASE } from "arena/common/server.js";

const NOTHING = "Its latest games hold none. A bot on your own machine prints there.";
const section = document.getElementById("output");
const invitation = section && partsOf(section).games.firstElementChild;
let asking = new AbortController();

/** @param {Api.GameOutput} game @param {number} place */
function entry({ id, opponent, output, failure }, place) {
  const printed = output.map(({ text }) => text).join("");
  return html(
    "details",
    { open: place === 0 ? "" : null },
    html("summary", {}, `Game ${id} against ${opponent} `, failure && html("span", { class: "tag warning" }, "forfeited")),
    html("a", { href: `${BASE}/games/${id}` }, `Replay game ${id}`),
    ...[failure, printed].filter(Boolean).map((text) => html("pre", { tabindex: 0 }, text)),
  );
}

/** @param {HTMLElement} section */
async function showOutput(section) {
  const [me, list] = [account(), partsOf(section).games];
  asking.abort(); // or a late answer shows the prints after a sign-out
  clearError(section);
  if (!me || me.name !== section.dataset.bot) return redraw(list, invitation?.cloneNode(true));
  asking = new AbortController();
  redraw(list);
  try {
    /** @type {Api.Outputs} */
    const { games } = await callAs(me, "/output", { signal: asking.signal });
    redraw(list, ...games.map(entry), !games.length && html("p", { class: "empty" }, NOTHING));
  } catch (error) {
    showError(error, section);
  }
}

if (section) {
  addEventListener("account", () => showOutput(section));
  showOutput(section);
}
