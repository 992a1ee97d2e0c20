// On a bot's page, what only its owner may see.

import { account } from "./account.js";
import { html, partsOf } from "./dom.js";
import { BASE, call } from "./server.js";

const NOTHING = "Its latest games hold none. A bot on your own machine prints there.";
const section = document.querySelector("#output");
const list = section && partsOf(section).games;
const invitation = list?.firstElementChild;

function entry({ id, opponent, output, failure }, place) {
  const printed = output.map(({ text }) => text).join("");
  return html(
    "details",
    { open: place === 0 ? "" : null },
    html("summary", {}, html("a", { href: `${BASE}/games/${id}` }, `Game ${id}`), ` against ${opponent} `,
      failure && html("span", { class: "tag warning" }, "forfeited")),
    ...[failure, printed].filter(Boolean).map((text) => html("pre", { tabindex: 0 }, text)),
  );
}

async function showOutput() {
  const me = account();
  if (me?.name !== section.dataset.bot) return list.replaceChildren(invitation);
  try {
    const { games } = await call(`/bots/${me.name}/output`, { token: me.token });
    list.replaceChildren(...(games.length ? games.map(entry) : [html("p", { class: "empty" }, NOTHING)]));
  } catch (error) {
    list.replaceChildren(html("p", { class: "error" }, error.message));
  }
}

if (section) {
  addEventListener("account", showOutput);
  showOutput();
}
