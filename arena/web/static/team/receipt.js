// The receipt for an upload, as its team, the editor and the organiser show it.

import { counted, html } from "../common/dom.js";
import { facts, formatBytes, moment, tag } from "../common/elements.js";

const KINDS = { "bot.py": "Python file", "bot.ipynb": "Notebook", "bot.zip": "Zip" };

export function isPending({ status }) {
  return status === "queued" || status === "checking";
}

export function statusTag({ status, plays }) {
  if (plays) return tag("plays", "good");
  return status === "failed" ? tag("failed", "warning") : tag(status === "passed" ? "loads" : status);
}

export function describeFile({ file, size }) {
  return `${KINDS[file]}, ${formatBytes(size)}`;
}

export function describeWait({ status, ahead, wait_seconds: seconds }) {
  if (status === "checking") return "It is being built and loaded now.";
  const place = ahead ? `${counted(ahead, "upload")} ${ahead === 1 ? "is" : "are"} ahead of it` : "It is next in the queue";
  return `${place}: about ${seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`}.`;
}

// Its headline, and the rest in words.
export function verdictOn(upload) {
  const { version, status, plays, message } = upload;
  if (isPending(upload)) return [`Version ${version} has been received.`, `${describeWait(upload)} You may close this page.`];
  if (status === "failed") return [`Version ${version} does not load, so it was not entered.`, message.split("\n")[0]];
  return plays ? [`Version ${version} is entered.`, "It loads, and plays for the team."] : [`Version ${version} loads.`, "Another version plays."];
}

// The traceback, or the build's output.
export function logOf({ message }) {
  const log = message?.split("\n").slice(1).join("\n");
  return log && html("pre", { tabindex: 0 }, log);
}

export function receiptDetails(upload) {
  return facts([
    ["Received", moment(upload.received_at, { isExact: true })],
    ["File", describeFile(upload)],
    ["Receipt", `No. ${upload.id}`],
    ["SHA-256", html("code", {}, upload.sha256)],
  ]);
}
