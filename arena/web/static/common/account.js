// Whom this browser is signed in as in this competition, and the dialog for signing in.
// The window gets an "account" event whenever that changes, in this tab or in another.

import { onAddress, setAddress } from "arena/common/address.js";
import { byId, find, findAll, partsOf, saveFile } from "arena/common/dom.js";
import { onSubmit, valuesOf } from "arena/common/elements.js";
import { clearError, showError } from "arena/common/errors.js";
import { BASE, call, isRefused } from "arena/common/server.js";
import { forThisBrowser, forThisTab } from "arena/common/storage.js";

const BAD_TOKEN = "That token is not known here. Check that you copied all of it, or ask the organiser for a new one.";
const BAD_LINK =
  "That invitation does not work. Check that you opened the whole link. If it has been replaced, ask the organiser for the new one.";
const dialog = find("#account-dialog", HTMLDialogElement);
const parts = partsOf(dialog);
const form = find("form", HTMLFormElement, dialog);
// A key opens one competition only, so each has a place of its own.
const STORED_AS = storedAs(BASE);
let shown = forThisBrowser.get(STORED_AS);
/** @type {Holder | null} Whom an invitation is for, while another is signed in. */
let invited = null;

/** Whoever is signed in, with or without a team.
 * @returns {Holder | null} */
export function holder() {
  return JSON.parse(shown ?? "null");
}

/** The team that this browser acts for, and the key that it does so with.
 * @returns {Api.Credentials | null} */
export function account() {
  const me = holder();
  return me?.name ? { name: me.name, token: me.token } : null;
}

/** The token with which this browser is signed in to any of the server's competitions.
 * @param {string} base @returns {string | undefined} */
export function tokenFor(base) {
  return (base === BASE ? account() : forThisBrowser.json(storedAs(base)))?.token;
}

/** @param {string} base */
function storedAs(base) {
  return `account${base}`;
}

/** Ask the server whose key this is now, since a person may change teams, and a team its name. */
export async function renewHolder() {
  const token = holder()?.token;
  const now = token && (await holderOf(token, BAD_TOKEN).catch(() => null));
  if (now && now.token === holder()?.token) setAccount(now);
}

/** Go on with a key that has replaced the one in use, and ask the visitor to keep it.
 * @param {string} token */
export function showNewKey(token) {
  setAccount({ name: null, ...holder(), token });
  showAccount({ isNew: true });
  openDialog();
  parts.copy.focus();
}

/** @param {Holder | null} who */
function called(who) {
  return who?.person?.name ?? who?.name ?? "";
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
    if (isRefused(error, "bad_token")) await renewHolder();
    throw explained(error, name);
  }
}

/** The same error, which says what to do if the team's token is the cause.
 * @param {unknown} error @param {string | undefined} name */
export function explained(error, name) {
  if (isRefused(error, "bad_token")) {
    error.message = account()?.name === name
      ? `The token of ${called(holder())} no longer works, so the organiser may have reset it. Sign out, and sign in with the new one.`
      : `You are no longer in ${name}.`;
  }
  return error;
}

/** @param {Holder | null} who */
function setAccount(who) {
  forThisBrowser.set(STORED_AS, who && JSON.stringify({ name: who.name, token: who.token, person: who.person ?? undefined }));
  noticeChange();
}

/** Release 2 kept one token for all of a server's competitions. The first that it opens takes it over. */
async function takeOverOldToken() {
  /** @type {Holder | null} */
  const old = BASE && !shown ? forThisBrowser.json("account") : null;
  const now = old && (await holderOf(old.token, BAD_TOKEN).catch(() => null));
  if (!now || shown) return;
  setAccount(now);
  forThisBrowser.set("account", null);
}

/** A key of the staff is for their own page, which keeps it for this tab only. Gives whether it is one.
 * @param {Holder} who */
function leadsToStaffPage({ token, person }) {
  if (!person || person.role === "student") return false;
  forThisTab.set("secret", token);
  dialog.close();
  if (document.getElementById("organiser")) dispatchEvent(new Event("changed"));
  else location.replace(`${BASE}/admin`);
  return true;
}

function noticeChange() {
  if (shown === forThisBrowser.get(STORED_AS)) return;
  shown = forThisBrowser.get(STORED_AS);
  showAccount();
  dispatchEvent(new Event("account"));
}

function showAccount({ isNew = false } = {}) {
  const me = holder();
  byId("account").textContent = me ? called(me) : "Sign in";
  parts.title.textContent = isNew ? "Keep your token" : invited ? "Your invitation" : me ? (me.person ? "You" : "Your team") : "Sign in";
  for (const each of dialog.querySelectorAll("[data-own-name]")) each.textContent = called(me);
  for (const each of dialog.querySelectorAll("[data-invited-name]")) each.textContent = called(invited);
  parts.token.textContent = me?.token ?? "";
  parts.sharing.textContent = me?.person ? "It is yours alone, so share it with nobody." : "Share it only with your team.";
  parts["no-team"].hidden = !me || Boolean(me.name);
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

/** @param {string} token @param {string} ifUnknown @returns {Promise<Holder>} */
async function holderOf(token, ifUnknown) {
  try {
    /** @type {Api.SignedIn} */
    const { name, person } = await call("/me", { token });
    return { name, token, person };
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
    const who = await holderOf(tokenIn(token), BAD_TOKEN);
    if (!leadsToStaffPage(who)) setAccount(who);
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
    const who = await holderOf(tokenIn(token), BAD_LINK);
    setAddress({ token: null });
    if (leadsToStaffPage(who)) return;
    if (holder() && JSON.stringify(holder()?.person ?? holder()?.name) !== JSON.stringify(who.person ?? who.name)) {
      invited = who;
      showAccount();
      openDialog();
      parts.switch.focus();
    } else {
      setAccount(who);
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
    const [name, token] = [called(holder()), holder()?.token];
    const text = `${holder()?.person ? "Person" : "Team"}: ${name}\nToken: ${token}\nSign in: ${location.origin}${BASE}/team#token=${token}\n`;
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
if (holder()?.person) renewHolder();
takeOverOldToken();
onAddress(({ token }) => token !== undefined && acceptInvitation(token));
