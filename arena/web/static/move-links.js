// `#move=12` in the address is the position after twelve moves.

const COPIED_MS = 1500;

export function linkedMove() {
  const found = /^#move=(\d+)$/.exec(location.hash);
  return found ? Number(found[1]) : undefined;
}

export function keepLinked(viewer, link) {
  const label = link.textContent;
  viewer.addEventListener("draw", () => (link.href = `#move=${viewer.at}`));
  addEventListener("hashchange", () => viewer.game && viewer.go(linkedMove() ?? Infinity));
  link.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(link.href);
      link.textContent = "Link copied";
    } catch {
      link.textContent = "Now in the address bar"; // plain HTTP has no clipboard
    }
    setTimeout(() => (link.textContent = label), COPIED_MS);
  });
}
