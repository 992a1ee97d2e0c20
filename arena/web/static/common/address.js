// A page's state in its address, as `#move=12&tab=log`, so that reload, Back and links keep it.
// What the server must see, such as a list's filters, is in the query instead.

export function addressed() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

// The address with these changes. An empty or null value takes its key out.
export function addressWith(changes) {
  const entries = Object.entries({ ...addressed(), ...changes });
  const kept = entries.filter(([key, value]) => key && (value ?? "") !== "");
  return location.href.split("#")[0] + (kept.length ? `#${new URLSearchParams(kept)}` : "");
}

// With `isStep`, Back undoes it.
export function setAddress(changes, { isStep = false } = {}) {
  const address = addressWith(changes);
  if (address !== location.href) history[isStep ? "pushState" : "replaceState"](history.state, "", address);
}

export function setQuery(key, value) {
  const address = new URL(location);
  address.searchParams.set(key, value);
  history.replaceState(history.state, "", address);
}

// Calls `show` with the state now, and whenever the visitor changes it: by Back, a link or typing.
export function onAddress(show) {
  addEventListener("hashchange", () => show(addressed()));
  show(addressed());
}

// Keeps a form's named fields in the address. Passwords and files stay out, and so do defaults.
export function keepInAddress(form) {
  const fields = () => [...form.elements].filter(({ name, type }) => name && !["password", "file"].includes(type));
  const isTick = (field) => ["checkbox", "radio"].includes(field.type);
  const valueOf = (name) => new FormData(form).getAll(name).join(",");
  const defaults = Object.fromEntries(fields().map(({ name }) => [name, valueOf(name)]));
  form.autocomplete = "off"; // or the browser puts its own memory over ours
  form.addEventListener("input", ({ target: { name } }) => {
    if (!fields().some((field) => field.name === name)) return;
    setAddress({ [name]: valueOf(name) === defaults[name] ? null : valueOf(name) || "," });
  });
  onAddress((state) => {
    for (const field of fields()) {
      const value = state[field.name] ?? defaults[field.name] ?? "";
      if (isTick(field)) field.checked = value.split(",").includes(field.value);
      else if (!field.options || [...field.options].some((option) => option.value === value)) {
        field.value = value === "," ? "" : value;
      }
    }
  });
}
