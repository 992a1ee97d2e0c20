// The receipt for an upload, as its team, the editor and the organiser show it.

import { counted, html } from "arena/common/dom.js";
import { facts, formatBytes, moment, tag } from "arena/common/elements.js";

/** @type {Record<string, string>} */
const KINDS = { "bot.py": "Python file", "bot.ipynb": "Notebook", "bot.zip": "Zip" };

/** @param {Api.Submitted} upload */
export function isPending({ status }) {
  return status === "queued" || status === "checking";
}

/** @param {Api.Submitted} upload */
export function statusTag({ status, plays, held, fault, version, playing }) {
  if (held && status === "passed") return tag(plays ? "plays, but earns nothing" : "earns nothing", "warning");
  if (fault && status === "passed") return tag(plays ? "plays, but forfeits" : "forfeits", "warning");
  if (plays) return tag("plays", "good");
  if (status === "passed" && version === playing) return tag("sent twice");
  return status === "failed" ? tag("failed", "warning") : tag(status === "passed" ? "loads" : status);
}

/** @param {Api.Submitted} upload */
export function describeFile({ file, file_name: name, size }) {
  return `${name ?? KINDS[file]}, ${formatBytes(size)}`;
}

/** @param {Api.Submitted} upload */
export function describeWait({ status, ahead, wait_seconds: seconds }) {
  if (status === "checking") return "It is being built, loaded and tried now.";
  const place = ahead ? `${counted(ahead, "upload")} ${ahead === 1 ? "is" : "are"} ahead of it` : "It is next in the queue";
  return `${place}: about ${!seconds || seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}.`;
}

/** What has come of an upload: a headline, and the rest in words.
 * @param {Api.Submitted} upload @returns {[string, string]} */
export function verdictOn(upload) {
  const [headline, rest] = outcomeOf(upload);
  return [headline, [rest, upload.counting, upload.too_late, upload.notice].filter(Boolean).join(" ")];
}

/** @param {Api.Submitted} upload @returns {[string, string]} */
function outcomeOf(upload) {
  const { version, status, plays, message, fault, moves } = upload;
  if (isPending(upload)) return [`Version ${version} has been received.`, `${describeWait(upload)} You may close this page.`];
  if (status === "failed") return [`Version ${version} does not load, so it was not entered.`, message?.split("\n")[0] ?? ""];
  if (status === "skipped") return [`Version ${version} was not checked.`, "A newer upload had passed by its turn."];
  if (fault) {
    const cause = `After ${counted(moves ?? 0, "move")} of a short game: ${fault.split("\n")[0]}`;
    return plays ? [`Version ${version} plays, but it forfeits.`, cause] : [`Version ${version} forfeits, so version ${upload.playing} goes on playing.`, cause];
  }
  const tried = moves === null ? "" : moves ? `It made ${counted(moves, "move")} in a short game.` : "The check did not wait for its first move, so try it under Ask for a game.";
  const said = (/** @type {string} */ text) => `${text} ${tried}`.trim();
  if (plays && (upload.counting || upload.too_late)) return [`Version ${version} loads.`, said("It plays on the ladder.")];
  if (plays) return [`Version ${version} is entered.`, said("It loads, and plays for the team.")];
  return [`Version ${version} loads.`, `${tried} ${version === upload.playing ? "Another upload of the same version plays." : "Another version plays."}`.trim()];
}

/** Whether its receipt is bad news.
 * @param {Api.Submitted} upload */
export function isBad({ status, fault, held }) {
  return status === "failed" || Boolean(fault) || held;
}

/** Whether the team can have it play in place of what does.
 * @param {Api.Submitted} upload @param {Api.TeamEntry} entry */
export function mayChoose({ status, version, playing }, { milestones }) {
  return status === "passed" && version !== playing && milestones.some(({ state }) => state === "open");
}

/** The traceback, and the build's output.
 * @param {Api.Submitted} upload */
export function logOf({ message, fault, build_log: built }) {
  const log = (message ?? fault)?.split("\n").slice(1).join("\n");
  if (!log && built === null) return null;
  return html("div", { class: "stack" },
    log && html("pre", { tabindex: 0 }, log),
    built !== null && html("p", {}, built ? "Its build succeeded, and printed:" : "Its build succeeded, and printed nothing."),
    built && html("pre", { tabindex: 0 }, built));
}

/** @param {Api.Submitted} upload */
export function receiptDetails(upload) {
  return facts([
    ["Received", moment(upload.received_at, { isExact: true })],
    ["Sent by", upload.sender],
    ["File", describeFile(upload)],
    ["Note", upload.note],
    ["Receipt", `No. ${upload.id}`],
    ["SHA-256", html("code", {}, upload.sha256)],
  ]);
}
