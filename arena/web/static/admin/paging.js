// Long lists, a page at a time. The address keeps where the page begins, as `from`.

import { addressed, keepInAddress, setAddress } from "arena/common/address.js";
import { html } from "arena/common/dom.js";
import { stateLink } from "arena/common/elements.js";

const PAGE = 100;

/** The query for the page in view.
 * @param {Record<string, string>} filters */
export function pageQuery(filters) {
  const given = Object.entries(filters).filter(([, value]) => value);
  return new URLSearchParams([...given, ["offset", `${first()}`], ["limit", `${PAGE}`]]);
}

function first() {
  return Math.max(0, Math.floor(Number(addressed().from)) || 0);
}

/** The links to the pages before and after the one in view.
 * @param {string} list @param {number} found */
export function pageLinks(list, found) {
  const from = first();
  return (from > 0 || found > PAGE) && html("div", { class: "row" },
    from > 0 && stateLink({ from: Math.max(0, from - PAGE) || null }, { id: `${list}-before` }, "Previous"),
    from < found && html("span", { class: "muted" }, `${from + 1} to ${Math.min(from + PAGE, found)}`),
    from + PAGE < found && stateLink({ from: from + PAGE }, { id: `${list}-after` }, "Next"));
}

/** Have a list start again from its first page whenever its search form is changed.
 * @param {HTMLFormElement} form */
export function searchWith(form) {
  keepInAddress(form);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    setAddress({ from: null });
    dispatchEvent(new Event("changed"));
  });
}
