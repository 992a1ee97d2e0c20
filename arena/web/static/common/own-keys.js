// The card in which a person makes and revokes their own keys: on the team's page, and on the staff's.

import { byId, find, html } from "arena/common/dom.js";
import { actionButton, moment, onSubmit, tag } from "arena/common/elements.js";
import { redraw } from "arena/common/redraw.js";

const KINDS = { invitation: "The key in your invitation", link: "The link in your invitation", own: "A key that you made", browser: "A browser that signed in" };

/** Bring the card to life, and return the function that shows keys in it, or hides it.
 * @param {<T>(path: string, body: object) => Promise<T>} change Asks under /api/me, and has the page show the outcome. */
export function keysCard(change) {
  const form = find("#add-key", HTMLFormElement);
  onSubmit(form, async ({ label }) => {
    /** @type {Api.NewKey} */
    const { token } = await change("keys", { label });
    form.reset();
    redraw(byId("new-key"), html("p", {}, "Copy it now, since it is not shown again. It signs you in, and works with --token:"), html("pre", { class: "command" }, token));
  });

  /** @param {Api.OwnKey} key */
  function row({ id, kind, label, created_at: createdAt, is_in_use: isInUse }) {
    const name = label || KINDS[kind];
    const revoke = () => confirm(`Revoke "${name}"? It stops working at once. Each browser that has signed in has a key of its own in this list.`) && change(`keys/${id}/revoke`, {});
    return html("li", {},
      html("div", { class: "title" },
        html("span", {}, name, " ", html("small", {}, moment(createdAt))),
        isInUse ? tag("this browser") : actionButton("Revoke", revoke, { id: `revoke-${id}`, "aria-label": `Revoke: ${name}` })));
  }

  return (/** @type {Api.OwnKeys | null} */ keys) => {
    byId("keys-card").hidden = !keys;
    redraw(byId("keys"), ...(keys?.keys ?? []).map(row));
  };
}
