// The editor: Run, Submit, files and the draft.

import { account, requireAccount, setAccount } from "./account.js";
import { CodeArea } from "./code-area.js";
import { html, textUrl } from "./dom.js";
import { BASE, call } from "./server.js";
import { lasting } from "./storage.js";
import { Viewer } from "./viewer.js";

const MAX_FILE_BYTES = 2 ** 20;
const byId = (id) => document.getElementById(id);
const { game, needsName } = byId("workshop").dataset;
const draftKey = `draft-${game}`;
const code = new CodeArea(byId("code"));
const starter = code.area.defaultValue;
const viewer = new Viewer(byId("viewer"));
let isBusy = false;

function report(mood, ...content) {
  byId("result").className = `card verdict ${mood}`;
  byId("result").replaceChildren(...content.filter(Boolean));
  byId("result").scrollIntoView({ block: "nearest" });
}

function reportFailure(headline, detail, line) {
  const [cause, ...traceback] = detail.split("\n");
  code.mark(line);
  report(
    "bad",
    html("p", {}, html("strong", {}, headline), " ", cause),
    traceback.length && html("pre", { tabindex: 0 }, traceback.join("\n")),
    line && html("button", { click: () => code.goTo(line) }, `Go to line ${line}`),
  );
}

// One request at a time. The buttons stay focusable meanwhile, so the keyboard keeps its place.
async function attempt(doing, work) {
  if (isBusy) return;
  setBusy(true);
  code.mark(null);
  report("", html("p", {}, doing));
  try {
    await work();
  } catch (error) {
    if (error.code === "bad_token") setAccount(null);
    if (error.code === "does_not_load") {
      reportFailure("It does not load, so it was not entered.", error.message, error.line);
    } else report("bad", html("p", {}, error.message));
  } finally {
    setBusy(false);
  }
}

function setBusy(busy) {
  isBusy = busy;
  for (const id of ["run", "submit"]) byId(id).setAttribute("aria-disabled", busy);
}

async function run() {
  if (needsName === "true" && !(await requireAccount())) return;
  const body = { source: code.text, opponent: byId("opponent").value, seat: Number(byId("seat").value) };
  await attempt(`Playing against ${body.opponent}…`, async () => {
    const { replay, error, line } = await call("/runs", { body, token: account()?.token });
    const printed = replay.output[body.seat].map(({ text }) => text).join("");
    viewer.load({ ...replay, forfeits: [], output: [] });
    byId("game").hidden = false;
    if (error) reportFailure(replay.outcome, error, line);
    else report(replay.winner === body.seat ? "good" : "", html("p", {}, html("strong", {}, replay.outcome)));
    if (printed) {
      const prints = html("pre", { id: "prints", tabindex: 0 }, printed);
      byId("result").append(html("h3", {}, "It printed"), prints);
      prints.scrollTop = prints.scrollHeight;
    }
  });
}

async function submit() {
  const me = await requireAccount();
  if (!me) return;
  await attempt("Checking that it loads…", async () => {
    const request = { method: "PUT", body: code.text, token: me.token };
    const { version } = await call(`/bots/${me.name}/source`, request);
    const page = html("a", { href: `${BASE}/bots/${me.name}` }, "Follow its games");
    report("good", html("p", {}, html("strong", {}, `Version ${version} is on the ladder.`), " ", page));
  });
}

function mayReplace() {
  return code.text === starter || confirm("Replace the code in the editor?");
}

async function restore() {
  const me = await requireAccount();
  if (!me || !mayReplace()) return;
  await attempt("Fetching it…", async () => {
    code.text = await call(`/bots/${me.name}/source`, { token: me.token });
    report("", html("p", {}, "This is your last submission."));
  });
}

// As editors and Windows shells save files.
function decoded(bytes) {
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

async function upload() {
  const [file] = byId("file").files;
  const text = file?.size <= MAX_FILE_BYTES ? decoded(new Uint8Array(await file.arrayBuffer())) : "\0";
  byId("file").value = "";
  if (text.includes("\0")) report("bad", html("p", {}, "Choose one Python file of up to 256 KB."));
  else if (mayReplace()) {
    code.text = text;
    await submit();
  }
}

const actions = {
  run,
  submit,
  restore,
  upload: () => byId("file").click(),
  download: () => html("a", { href: textUrl(code.text), download: `${account()?.name ?? "mybot"}.py` }).click(),
  reset: () => mayReplace() && (code.text = starter),
};
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
byId("file").addEventListener("change", upload);
code.area.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
});
code.text = lasting.get(draftKey) ?? starter;
code.area.addEventListener("input", () => lasting.set(draftKey, code.text));
