// The team that this browser is signed in as, and the dialog for becoming one.
// The window gets an "account" event whenever that changes, in this tab or in another.

import { onAddress, setAddress } from "arena/common/address.js";
import { byId, find, findAll, partsOf, saveFile } from "arena/common/dom.js";
import { onSubmit, valuesOf } from "arena/common/elements.js";
import { clearError, showError } from "arena/common/errors.js";
import { BASE, call, isRefused } from "arena/common/server.js";
import { forThisBrowser } from "arena/common/storage.js";

const BAD_TOKEN = "That token is not known here. Check that you copied all of it, or ask the organiser for a new one.";
const BAD_LINK =
  "That invitation does not work. Check that you opened the whole link. If your team has been reset, ask the organiser for its new one.";
const dialog = find("#account-dialog", HTMLDialogElement);
const parts = partsOf(dialog);
const form = find("form", HTMLFormElement, dialog);
let shown = forThisBrowser.get("account");
/** @type {Api.Credentials | null} The team of an invitation, while another is signed in. */
let invited = null;

/** @returns {Api.Credentials | null} */
export function account() {
  return JSON.parse(shown ?? "null");
}

/** The account, after asking the visitor to sign in if need be. It is null if they would rather not. */
export async function requireAccount() {
  if (!account()) {
    openDialog();
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  }
  return account();
}

/** Ask the API about a team's own things. No refusal makes the browser forget the token, since this may be its only
 * copy, and a ban can be lifted.
 * @template T @param {Api.Credentials} team @param {string} path @param {Asking} options @returns {Promise<T>} */
export async function callAs({ name, token }, path, options = {}) {
  try {
    return await call(`/bots/${name}${path}`, { ...options, token });
  } catch (error) {
    throw explained(error, name);
  }
}

/** The same error, which says what to do if the team's token is the cause.
 * @param {unknown} error @param {string | undefined} name */
export function explained(error, name) {
  if (isRefused(error, "bad_token")) {
    error.message = `The token of ${name} no longer works, so the organiser may have reset it. Sign out, and sign in with the new one.`;
  }
  return error;
}

/** @param {Api.Credentials | null} credentials */
function setAccount(credentials) {
  forThisBrowser.set("account", credentials && JSON.stringify({ name: credentials.name, token: credentials.token }));
  noticeChange();
}

function noticeChange() {
  if (shown === forThisBrowser.get("account")) return;
  shown = forThisBrowser.get("account");
  showAccount();
  dispatchEvent(new Event("account"));
}

function showAccount({ isNew = false } = {}) {
  const me = account();
  byId("account").textContent = me?.name ?? "Sign in";
  parts.title.textContent = isNew ? "Keep your token" : invited ? "Your invitation" : me ? "Your team" : "Sign in";
  for (const each of dialog.querySelectorAll("[data-own-name]")) each.textContent = me?.name ?? "";
  for (const each of dialog.querySelectorAll("[data-invited-name]")) each.textContent = invited?.name ?? "";
  parts.token.textContent = me?.token ?? "";
  parts.copy.textContent = "Copy";
  parts.secret.toggleAttribute("open", isNew);
  form.hidden = Boolean(me);
  parts.known.hidden = !me;
  parts.welcome.hidden = parts.done.hidden = !isNew;
  parts.invitation.hidden = !invited;
  parts["sign-out"].hidden = isNew || Boolean(invited);
}

function openDialog() {
  if (!dialog.open) dialog.showModal();
  if (!form.hidden) find("fieldset:enabled > label > input", HTMLElement, form).focus();
}

function showMode() {
  for (const fields of findAll("[data-mode]", HTMLFieldSetElement, form)) {
    fields.hidden = fields.disabled = fields.dataset.mode !== valuesOf(form).mode;
  }
}

/** @param {string} token @param {string} ifUnknown */
async function holderOf(token, ifUnknown) {
  try {
    /** @type {Api.SignedIn} */
    const { name } = await call("/me", { token });
    return { name, token };
  } catch (error) {
    throw isRefused(error, "bad_token") ? new Error(ifUnknown) : error;
  }
}

/** The token in what was pasted, which may have spaces, quotes or the rest of an invitation around it.
 * @param {string} text */
function tokenIn(text) {
  return /[0-9a-f]{40}/i.exec(text.split("token=").at(-1) ?? "")?.[0].toLowerCase() ?? text.trim();
}

/** @param {Record<string, string>} values */
async function signIn({ token, name, join_code }) {
  clearError(parts.problem);
  if (token !== undefined) {
    setAccount(await holderOf(tokenIn(token), BAD_TOKEN));
    dialog.close();
  } else {
    setAccount(await call("/bots", { body: { name: name.trim(), join_code } }));
    showAccount({ isNew: true });
    parts.copy.focus();
  }
  form.reset();
  showMode();
}

/** Sign in with an invitation. Its token comes after the #, which no server or proxy sees.
 * @param {string} token */
async function acceptInvitation(token) {
  try {
    const team = await holderOf(tokenIn(token), BAD_LINK);
    if (account() && account()?.name !== team.name) {
      invited = team;
      showAccount();
      openDialog();
      parts.switch.focus();
    } else {
      setAccount(team);
      dialog.close();
    }
  } catch (error) {
    openDialog();
    showError(error, parts.problem);
  }
  setAddress({ token: null });
}

const actions = {
  close: () => dialog.close(),
  done: () => dialog.close(),
  stay: () => dialog.close(),
  switch() {
    setAccount(invited);
    dialog.close();
  },
  "sign-out"() {
    if (!confirm("To sign in again you will need your token or invitation. Sign out?")) return;
    setAccount(null);
    dialog.close();
  },
  // The clipboard's own API is there only over HTTPS.
  copy() {
    getSelection()?.selectAllChildren(parts.token);
    if (document.execCommand("copy")) parts.copy.textContent = "Copied";
  },
  save() {
    const { name, token } = account() ?? {};
    const text = `Team: ${name}\nToken: ${token}\nSign in: ${location.origin}${BASE}/team#token=${token}\n`;
    saveFile(new Blob([text]), `${name}-token.txt`);
  },
};
for (const [part, action] of Object.entries(actions)) parts[part].addEventListener("click", action);
dialog.addEventListener("close", () => {
  if (dialog.open) return; // the event comes late, and an invitation has opened it again
  invited = null;
  clearError(parts.problem);
  showAccount();
});
byId("account").addEventListener("click", openDialog);
form.addEventListener("change", showMode);
onSubmit(form, signIn);
addEventListener("storage", noticeChange);
addEventListener("pageshow", noticeChange); // Back can bring a page up as it was before a sign-out
showMode();
showAccount();
onAddress(({ token }) => token !== undefined && acceptInvitation(token));
