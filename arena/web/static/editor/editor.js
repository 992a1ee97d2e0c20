// The editor's page: Run, Stop and Submit, and what comes of them.

import { requireAccount } from "arena/common/account-dialog.js";
import { account, callAs, explained, holder } from "arena/common/account.js";
import { keepInAddress } from "arena/common/address.js";
import { pause } from "arena/common/connection.js";
import { byId, find, html, saveFile, withLocalTimes } from "arena/common/dom.js";
import { actionButton, onFileChosen, onFileDropped, onPress, valuesOf } from "arena/common/elements.js";
import { attempt, clearError, messageOf, showError } from "arena/common/errors.js";
import { BASE, call, isRefused } from "arena/common/server.js";
import { isBad, isPending, mayChoose, verdictOn } from "arena/team/receipt.js";
import { Viewer } from "arena/viewer/viewer.js";
import { CodeArea } from "arena/editor/code-area.js";
import { chooseEarlier, textOfFile } from "arena/editor/earlier-code.js";
import { KeptCode } from "arena/editor/kept-code.js";
import { Prints } from "arena/editor/prints.js";
import { Program } from "arena/editor/program.js";

const RECEIPT_MS = 700;
const UNDO = "Undo brings the earlier program back.";
const { needsName, starter = "" } = byId("editor-page").dataset;
const [result, problem, settings] = [byId("result"), byId("editor-problem"), find("#settings", HTMLFormElement)];
const instructions = [...result.childNodes];
const code = new CodeArea(byId("code"), "Your bot's code");
const viewer = new Viewer(byId("viewer"));
const prints = new Prints(byId("prints"), viewer);
/** @type {Program} */
let program;
/** @type {KeptCode} */
let kept;
let codeLoaded = Promise.resolve(); // done when the account's latest code is in the editor
/** @type {AbortController | null} */
let running = null;

/** @param {string} tone @param {string} headline @param {Child[]} rest */
function report(tone, headline, ...rest) {
  result.className = `card verdict ${tone}`;
  result.replaceChildren(html("p", {}, html("strong", {}, headline), " ", ...rest));
}

/** Add a fault to the report, and mark its line. `detail` is a cause in one line, then any traceback. `source` is
 * the code that it is about.
 * @param {string} detail @param {number | null | undefined} line @param {string} source @param {string} tone */
function addFault(detail, line, source, tone = "error") {
  const [cause, ...traceback] = detail.split("\n");
  if (code.text === source) code.mark(line, cause, tone);
  if (traceback.length) result.append(html("pre", { tabindex: 0 }, traceback.join("\n")));
  if (line) result.append(html("button", { click: () => code.goTo(line) }, `Go to line ${line}`));
}

/** @param {Replay} replay @param {number} seat */
function showGame(replay, seat) {
  const moves = replay.moves.map((move) => ({ ...move, refusal: null }));
  viewer.load({ ...replay, moves, forfeits: [], output: [] });
  byId("game").hidden = false;
  prints.show(replay.output[seat], moves.length);
}

/** @param {Omit<Api.Run, "replay"> & { replay: Replay }} run @param {{ source: string, seat: number }} asked */
function showRun({ replay, error, line, refusal, refusal_line: refusalLine }, { source, seat }) {
  showGame(replay, seat);
  if (error) {
    report("bad", replay.outcome, error.split("\n")[0]);
    addFault(error, line, source);
  } else {
    report(replay.winner === seat ? "good" : "", replay.outcome, refusal && `It sent an invalid move, and was asked again. ${refusal}`);
    if (refusal) addFault(refusal, refusalLine, source, "warning");
  }
  result.scrollIntoView({ block: "nearest" });
}

async function run() {
  if (needsName === "true" && !account()) {
    if (!(await requireAccount())) return;
    await codeLoaded;
  }
  const me = account();
  const body = { source: code.text, opponent: valuesOf(settings).opponent, seat: Number(valuesOf(settings).seat) };
  running = new AbortController();
  const signal = AbortSignal.any([running.signal, program.signal]);
  program.send();
  code.mark(null);
  report("", `Playing against ${body.opponent}…`);
  byId("stop").setAttribute("aria-disabled", "false");
  try {
    showRun(await call("/runs", { body, token: me?.token, signal }), body);
  } catch (error) {
    if (running.signal.aborted) report("", "Stopped.");
    else if (!signal.aborted) report("bad", "It did not run.", messageOf(explained(error, me?.name)));
  } finally {
    running = null;
    byId("stop").setAttribute("aria-disabled", "true");
  }
}

async function submit() {
  const source = code.text;
  if (!(await requireAccount())) return;
  await codeLoaded;
  if (code.text !== source) return report("", "Nothing was submitted.", "This is your latest code. Press Submit to hand it in.");
  const [me, { signal }] = [account(), program];
  if (!me) return;
  program.send();
  code.mark(null);
  report("", "Handing it in…");
  /** @type {Api.Submitted} */
  let receipt;
  /** @type {Api.TeamEntry | undefined} */
  let entry;
  try {
    entry = /** @type {Api.TeamEntry} */ ( await callAs(me, "/entry", { signal, repeatable: false }));
    const warnings = [await kept.question(entry), ...entry.late_warnings.map(({ message }) => withLocalTimes(message))].filter(Boolean);
    if (warnings.length && !confirm([...warnings, "Hand it in?"].join("\n\n"))) return report("", "Nothing was submitted.");
    receipt = await callAs(me, "/source?wait=false", { method: "PUT", body: source, signal });
    while (isPending(receipt)) {
      report("", ...verdictOn(receipt));
      await pause(RECEIPT_MS);
      receipt = await callAs(me, `/uploads/${receipt.id}`, { signal });
    }
  } catch (error) {
    if (signal.aborted) return;
    if (!isRefused(error, "does_not_load")) return report("bad", "", messageOf(error));
    receipt = /** @type {Api.LoadFailure} */ (error.answer);
  }
  kept.noteSubmitted(receipt);
  const link = html("a", { href: `${BASE}/team#upload=${receipt.id}` }, "See the receipt");
  report(isBad(receipt) ? "bad" : "good", ...verdictOn(receipt), " ", link);
  const problem = receipt.message ?? receipt.fault;
  if (problem) addFault(problem, receipt.line, source);
  if (receipt.fault && entry && mayChoose(receipt, entry)) result.append(" ", actionButton("Enter it anyway", () => insist(me, receipt)));
  result.scrollIntoView({ block: "nearest" });
  if (receipt.moves !== null) showGame((await callAs(me, `/uploads/${receipt.id}/game`, { signal })).replay, 0);
}

/** @param {Api.Credentials} me @param {Api.Submitted} upload */
async function insist(me, { id, version }) {
  const { signal } = program;
  await callAs(me, "/entry", { body: { version }, signal });
  /** @type {Api.Submitted} */
  const receipt = await callAs(me, `/uploads/${id}`, { signal });
  kept.noteSubmitted(receipt);
  report("bad", ...verdictOn(receipt));
}

/** @param {string} text @param {string} title */
function open(text, title) {
  program.load(text);
  report("", `${title} is open.`, `Nothing has been submitted. ${UNDO}`);
}

// Nothing of the account that was signed in stays on the page.
function showAccount() {
  program?.close();
  if (program?.me || running) {
    result.className = "card verdict";
    result.replaceChildren(...instructions);
    byId("game").hidden = true;
    prints.show([]);
  }
  clearError(problem);
  program = new Program(code, starter, holder());
  kept = new KeptCode(program, code, open);
  const { signal } = program;
  byId("code").ariaBusy = "true";
  codeLoaded = kept.begin().catch((error) => showError(error, problem));
  codeLoaded.then(() => signal.aborted || byId("code").removeAttribute("aria-busy"));
}

/** @param {File[]} files */
function openFile([file]) {
  attempt(byId("open"), async () => open(await textOfFile(file), file.name), problem);
}

const actions = {
  stop: () => running?.abort(),
  undo: () => code.perform("undo"),
  redo: () => code.perform("redo"),
  find: () => code.perform("replace"),
  earlier: () => chooseEarlier(program, kept, open),
  download: () => saveFile(new Blob([code.text]), `${account()?.name ?? "mybot"}.py`),
  reset: () => open(starter, "The starter"),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
onPress(byId("run"), run);
onPress(byId("submit"), submit);
onFileChosen(byId("open"), find("#file", HTMLInputElement), openFile);
onFileDropped(openFile);
code.bind({ win: "Ctrl-Enter", mac: "Command-Enter|Ctrl-Enter" }, () => byId("run").click());
code.bind({ win: "Ctrl-S", mac: "Command-S" }, () => program.send());
keepInAddress(settings);
addEventListener("account", showAccount);
showAccount();
