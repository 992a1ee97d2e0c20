// A page's state in its address, as `#move=12&tab=log`, so that reload, Back and links keep it.
// What the server must see, such as a list's filters, is in the query instead.

export function addressed() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** The address with these changes. An empty or null value takes its key out.
 * @param {Changes} changes */
export function addressWith(changes) {
  const entries = Object.entries({ ...addressed(), ...changes }).map(([key, value]) => [key, `${value ?? ""}`]);
  const kept = entries.filter(([key, value]) => key && value);
  return location.href.split("#")[0] + (kept.length ? `#${new URLSearchParams(kept)}` : "");
}

/** Change the page's state. If that `isStep`, Back undoes it.
 * @param {Changes} changes @param {{ isStep?: boolean }} [options] */
export function setAddress(changes, { isStep = false } = {}) {
  const address = addressWith(changes);
  if (address !== location.href) history[isStep ? "pushState" : "replaceState"](history.state, "", address);
}

/** @param {string} key @param {string} value */
export function setQuery(key, value) {
  const address = new URL(location.href);
  address.searchParams.set(key, value);
  history.replaceState(history.state, "", address);
}

/** Calls `show` with the state now, and whenever the visitor changes it: by Back, a link or typing.
 * @param {(state: Record<string, string>) => void} show */
export function onAddress(show) {
  addEventListener("hashchange", () => show(addressed()));
  show(addressed());
}

/** Keeps a form's named fields in the address. Passwords and files stay out, and so do defaults.
 * @param {HTMLFormElement} form */
export function keepInAddress(form) {
  const fields = () => [...form.elements]
    .filter((each) => each instanceof HTMLInputElement || each instanceof HTMLSelectElement)
    .filter(({ name, type }) => name && !["password", "file"].includes(type));
  const entered = (/** @type {string} */ name) => new FormData(form).getAll(name).join(",");
  const defaults = Object.fromEntries(fields().map(({ name }) => [name, entered(name)]));
  form.autocomplete = "off"; // or the browser puts its own memory over ours
  form.addEventListener("input", ({ target }) => {
    const name = fields().find((field) => field === target)?.name;
    if (name) setAddress({ [name]: entered(name) === defaults[name] ? null : entered(name) || "," });
  });
  onAddress((state) => {
    for (const field of fields()) {
      const value = state[field.name] ?? defaults[field.name] ?? "";
      const isInput = field instanceof HTMLInputElement;
      if (isInput && ["checkbox", "radio"].includes(field.type)) field.checked = value.split(",").includes(field.value);
      else if (isInput || [...field.options].some((option) => option.value === value)) field.value = value === "," ? "" : value;
    }
  });
}
