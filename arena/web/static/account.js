// The entrant that this browser is signed in as, and the dialog for becoming one.

import { BASE, call } from "./server.js";
import { lasting } from "./storage.js";

const dialog = document.querySelector("#account-dialog");
const form = document.querySelector("#account-form");
let closeOnSuccess = false;

export function account() {
  return JSON.parse(lasting.get("account"));
}

export function setAccount(credentials) {
  lasting.set("account", credentials && JSON.stringify(credentials));
  showAccount();
  dispatchEvent(new Event("account"));
}

// Gives null if the visitor would rather not.
export async function requireAccount() {
  if (!account()) {
    closeOnSuccess = true;
    dialog.showModal();
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
    closeOnSuccess = false;
  }
  return account();
}

function showAccount() {
  const me = account();
  document.querySelector("#account").textContent = me?.name ?? "Sign in";
  document.querySelector("#account-known").hidden = !me;
  document.querySelector("#account-token").textContent = me?.token ?? "";
  const link = document.querySelector("#account-name");
  Object.assign(link, { textContent: me?.name ?? "", href: `${BASE}/bots/${me?.name}` });
  form.hidden = Boolean(me);
}

async function signIn({ mode, name, token, join_code: joinCode }) {
  name = name.trim();
  if (mode === "register") return call("/bots", { body: { name, join_code: joinCode } });
  token = token.trim();
  const found = await call(`/bots/${encodeURIComponent(name)}/output`, { token });
  return { name: found.name, token };
}

form.addEventListener("change", () => {
  for (const part of form.querySelectorAll("[data-mode]")) {
    part.hidden = part.dataset.mode !== form.elements.mode.value;
  }
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const problem = form.querySelector(".error");
  try {
    setAccount(await signIn(Object.fromEntries(new FormData(form))));
    problem.textContent = form.elements.token.value = "";
    if (closeOnSuccess) dialog.close();
  } catch (error) {
    problem.textContent = error.message;
  }
});
dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
document.querySelector("#account").addEventListener("click", () => dialog.showModal());
document.querySelector("#sign-out").addEventListener("click", () => {
  if (confirm("To sign in again you will need your token. Sign out?")) setAccount(null);
});
showAccount();

// An invitation has its token after the #, which no server or proxy sees.
const invitation = new URLSearchParams(location.hash.slice(1)).get("token");
if (invitation) {
  history.replaceState(null, "", location.pathname);
  call("/me", { token: invitation }).then(
    ({ name }) => setAccount({ name, token: invitation }),
    (error) => (dialog.showModal(), (form.querySelector(".error").textContent = error.message)),
  );
}
