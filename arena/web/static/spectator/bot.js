// On a bot's page, what only its owner may see.

import { account, callAs } from "../common/account.js";
import { html, partsOf } from "../common/dom.js";
import { clearError, showError } from "../common/errors.js";
import { BASE } from "../common/server.js";

const NOTHING = "Its latest games hold none. A bot on your own machine prints there.";
const section = document.querySelector("#output");
const list = section && partsOf(section).games;
const invitation = list?.firstElementChild;
let asking = null;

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

async function showOutput() {
  const me = account();
  asking?.abort(); // or a late answer shows the prints after a sign-out
  clearError(section);
  if (me?.name !== section.dataset.bot) return list.replaceChildren(invitation);
  const { signal } = (asking = new AbortController());
  list.replaceChildren();
  try {
    const { games } = await callAs(me, "/output", { signal });
    list.replaceChildren(...(games.length ? games.map(entry) : [html("p", { class: "empty" }, NOTHING)]));
  } catch (error) {
    showError(error, section);
  }
}

if (section) {
  addEventListener("account", showOutput);
  showOutput();
}
