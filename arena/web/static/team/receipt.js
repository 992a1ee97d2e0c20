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
export function statusTag({ status, plays, held }) {
  if (held && status === "passed") return tag(plays ? "plays, but earns nothing" : "earns nothing", "warning");
  if (plays) return tag("plays", "good");
  return status === "failed" ? tag("failed", "warning") : tag(status === "passed" ? "loads" : status);
}

/** @param {Api.Submitted} upload */
export function describeFile({ file, size }) {
  return `${KINDS[file]}, ${formatBytes(size)}`;
}

/** @param {Api.Submitted} upload */
export function describeWait({ status, ahead, wait_seconds: seconds }) {
  if (status === "checking") return "It is being built and loaded now.";
  const place = ahead ? `${counted(ahead, "upload")} ${ahead === 1 ? "is" : "are"} ahead of it` : "It is next in the queue";
  return `${place}: about ${!seconds || seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}.`;
}

/** What has come of an upload: a headline, and the rest in words.
 * @param {Api.Submitted} upload @returns {[string, string]} */
export function verdictOn(upload) {
  const [headline, rest] = outcomeOf(upload);
  return [headline, [rest, upload.counting, upload.notice].filter(Boolean).join(" ")];
}

/** @param {Api.Submitted} upload @returns {[string, string]} */
function outcomeOf(upload) {
  const { version, status, plays, message } = upload;
  if (isPending(upload)) return [`Version ${version} has been received.`, `${describeWait(upload)} You may close this page.`];
  if (status === "failed") return [`Version ${version} does not load, so it was not entered.`, message?.split("\n")[0] ?? ""];
  if (status === "skipped") return [`Version ${version} was not checked.`, "A newer upload had passed by its turn."];
  if (plays && upload.counting) return [`Version ${version} loads.`, "It plays on the ladder."];
  return plays ? [`Version ${version} is entered.`, "It loads, and plays for the team."] : [`Version ${version} loads.`, "Another version plays."];
}

/** The traceback, or the build's output.
 * @param {Api.Submitted} upload */
export function logOf({ message }) {
  const log = message?.split("\n").slice(1).join("\n");
  return log && html("pre", { tabindex: 0 }, log);
}

/** @param {Api.Submitted} upload */
export function receiptDetails(upload) {
  return facts([
    ["Received", moment(upload.received_at, { isExact: true })],
    ["Sent by", upload.sender],
    ["File", describeFile(upload)],
    ["Receipt", `No. ${upload.id}`],
    ["SHA-256", html("code", {}, upload.sha256)],
  ]);
}
