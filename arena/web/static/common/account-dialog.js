// The dialog for registering, signing in and signing out, and the links that sign a browser in.

import { account, called, holder, setAccount } from "arena/common/account.js";
import { onAddress, setAddress } from "arena/common/address.js";
import { pause } from "arena/common/connection.js";
import { byId, find, findAll, html, partsOf, saveFile } from "arena/common/dom.js";
import { actionButton, onPress, onSubmit, valuesOf } from "arena/common/elements.js";
import { clearError, showError } from "arena/common/errors.js";
import { BASE, call, isRefused } from "arena/common/server.js";
import { basesSignedIn, endKeys, holderAt, keepHolder, linksAt, noteLink, sendEndings } from "arena/common/signed-in.js";
import { forThisTab } from "arena/common/storage.js";
import { forgetAll, sendAll, unsentAt } from "arena/common/unsent.js";

const dialog = find("#account-dialog", HTMLDialogElement);
const KEY = dialog.dataset.key;
const BAD_TOKEN = `That ${KEY} is not known here. Check that you copied all of it. A link stops working once a browser that opened it has signed out.`;
const BAD_LINK = `That link does not work. It stops once a browser that opened it has signed out. Sign in with the ${KEY} that came with it.`;
const IN_HISTORY = `A link that was opened here holds the ${KEY} itself. If others use this browser, delete its history.`;
const NOT_ENDED = "You are signed out. But the server did not answer, so a link in this browser's history works until the site is next opened here.";
const SENDING_MS = 5000;
const parts = partsOf(dialog);
const form = find("form", HTMLFormElement, dialog);
/** @type {"usual" | "new" | "leaving"} */
let step = "usual";
/** @type {{ who: Api.BrowserKey, link: string } | null} Whom a link is for, while another is signed in. */
let invited = null;

/** The account, after asking the visitor to sign in if need be. It is null if they would rather not. */
export async function requireAccount() {
  if (!account()) {
    openDialog();
    await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  }
  return account();
}

/** Sign in with a token that has just been made, and ask the visitor to keep it.
 * @param {string} token @param {string} [name] */
export async function showNewKey(token, name) {
  // This is its only copy, so the browser holds the token itself if it can get no key of its own.
  setAccount(await browserKeyFor(token, BAD_TOKEN).catch(() => ({ name: name ?? null, ...holder(), token })));
  parts.token.textContent = token;
  show("new");
  openDialog();
  parts.copy.focus();
}

/** @param {typeof step} next */
function show(next = "usual") {
  step = next;
  const me = holder();
  const titles = { new: `Keep your ${KEY}`, leaving: "Before you sign out", usual: me?.person ? "You" : "Your team" };
  byId("account").textContent = me ? called(me) : "Sign in";
  parts.title.textContent = invited ? "Your invitation" : me ? titles[step] : "Sign in";
  for (const each of dialog.querySelectorAll("[data-own-name]")) each.textContent = called(me);
  for (const each of dialog.querySelectorAll("[data-invited-name]")) each.textContent = invited && called(invited.who);
  parts.sharing.textContent = me?.person ? "It is yours alone, so share it with nobody." : "Share it only with your team.";
  parts["no-team"].hidden = !me || Boolean(me.name);
  parts.copy.textContent = "Copy";
  parts.secret.toggleAttribute("open", step !== "usual");
  form.hidden = Boolean(me);
  parts.known.hidden = !me;
  parts.welcome.hidden = parts.done.hidden = step !== "new";
  parts.leaving.hidden = parts.leave.hidden = step !== "leaving";
  parts.invitation.hidden = !invited;
  parts["sign-out"].hidden = step !== "usual" || Boolean(invited);
  if (step === "usual") parts.token.textContent = "";
  parts.warnings.replaceChildren(...(step === "leaving" ? everyBase() : invited ? [BASE] : []).flatMap(warningsAt));
}

/** What signing out of a competition would lose, or leave behind.
 * @param {string} base */
function warningsAt(base) {
  const lost = unsentAt(base).map(({ owner, text }) =>
    html("p", { class: "card verdict bad" },
      owner ? "Some code has not reached the server. " : "Some code was typed here without signing in. ",
      "Signing out deletes it. ",
      actionButton("Download it", () => saveFile(new Blob([text]), "unsent.py"))));
  return linksAt(base).includes(null) ? [html("p", { class: "card verdict bad" }, IN_HISTORY), ...lost] : lost;
}

function everyBase() {
  return [...new Set([BASE, ...basesSignedIn()])];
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

// The browser does not keep the lasting token, so it has to ask for it.
async function showToken() {
  const me = holder();
  if (!me || !parts.secret.hasAttribute("open") || parts.token.textContent) return;
  /** @type {Api.NewKey} */
  const { token } = await call("/me/token", { token: me.token, body: {} }).catch((error) => {
    showError(error, parts.problem);
    return { token: me.isBrowsers ? "" : me.token };
  });
  if (me.token === holder()?.token) parts.token.textContent = token;
}

/** @param {string} token @param {string} ifUnknown @returns {Promise<Api.BrowserKey & Holder>} */
async function browserKeyFor(token, ifUnknown) {
  try {
    return { ...(await call("/browsers", { body: { token } })), isBrowsers: true };
  } catch (error) {
    throw isRefused(error, "bad_token") ? new Error(ifUnknown) : error;
  }
}

/** The token in what was pasted, which may have spaces, quotes or the rest of an invitation around it.
 * @param {string} text */
function tokenIn(text) {
  return /[0-9a-f]{40}/i.exec(text.split("token=").at(-1) ?? "")?.[0].toLowerCase() ?? text.trim().slice(0, 100);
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

/** @param {Record<string, string>} values */
async function signIn({ token, name, join_code }) {
  clearError(parts.problem);
  if (token !== undefined) {
    const who = await browserKeyFor(tokenIn(token), BAD_TOKEN);
    if (!leadsToStaffPage(who)) setAccount(who);
    dialog.close();
  } else {
    /** @type {Api.Credentials} */
    const made = await call("/bots", { body: { name: name.trim(), join_code } });
    await showNewKey(made.token, made.name);
  }
  form.reset();
  showMode();
}

/** Sign in with a link. Its token comes after the #, which no server or proxy sees, but the browser's history does.
 * @param {string} link */
async function followLink(link) {
  noteLink(BASE, link);
  try {
    const who = await browserKeyFor(link, BAD_LINK);
    const earlier = holder();
    setAddress({ token: null });
    if (who.shown === "own" || who.shown === "invitation") noteLink(BASE, null);
    if (leadsToStaffPage(who)) return;
    if (earlier && (earlier.holder ? earlier.holder !== who.holder : called(earlier) !== called(who))) {
      await sendUnsent([BASE]);
      invited = { who, link };
      show();
      openDialog();
      parts.switch.focus();
    } else {
      setAccount(who);
      dialog.close();
      sendEndings(BASE, earlier?.token);
    }
  } catch (error) {
    if (!holder()) for (const choice of findAll("[type=radio][value=token]", HTMLElement, form)) choice.click();
    openDialog();
    showError(error, parts.problem);
  }
  setAddress({ token: null });
}

/** @param {string[]} bases */
function sendUnsent(bases) {
  return Promise.race([Promise.all(bases.map(sendAll)), pause(SENDING_MS)]);
}

// Out of every competition on this server, since whoever sits down next could open any of them.
async function signOut() {
  const endings = everyBase().map((base) => {
    const ending = endKeys(base, holderAt(base)?.token);
    keepHolder(base, null);
    forgetAll(base);
    return ending;
  });
  endings.push(sendEndings(BASE, forThisTab.get("secret")));
  forThisTab.set("secret", null);
  setAccount(null);
  dialog.close();
  if ((await Promise.all(endings)).includes(false)) showError(NOT_ENDED);
  else if (document.getElementById("organiser")) location.reload();
}

const actions = {
  close: () => dialog.close(),
  done: () => dialog.close(),
  stay: () => dialog.close(),
  switch() {
    if (!invited) return;
    const { who, link } = invited;
    invited = null;
    endKeys(BASE, holder()?.token, link);
    forgetAll(BASE);
    setAccount(who);
    dialog.close();
  },
  async "sign-out"() {
    await sendUnsent(everyBase());
    show("leaving");
    parts.leave.focus();
  },
  leave: signOut,
  // The clipboard's own API is there only over HTTPS.
  copy() {
    getSelection()?.selectAllChildren(parts.token);
    if (document.execCommand("copy")) parts.copy.textContent = "Copied";
  },
  save() {
    const [name, token] = [called(holder()), parts.token.textContent];
    const text = `${holder()?.person ? "Person" : "Team"}: ${name}\nYour ${KEY}: ${token}\nSign in at: ${location.origin}${BASE}/team\n`;
    if (token) saveFile(new Blob([text]), `${name}-${KEY}.txt`);
  },
};
for (const [part, action] of Object.entries(actions)) onPress(parts[part], action);
dialog.addEventListener("close", () => {
  if (dialog.open) return; // the event comes late, and a link has opened it again
  if (invited) sendEndings(BASE, invited.who.token);
  invited = null;
  clearError(parts.problem);
  show();
});
parts.secret.addEventListener("toggle", showToken);
byId("account").addEventListener("click", openDialog);
form.addEventListener("change", showMode);
onSubmit(form, signIn);
addEventListener("account", () => show());
showMode();
show();
onAddress(({ token }) => token !== undefined && followLink(tokenIn(token)));
