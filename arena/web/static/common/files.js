// The ways in which a visitor gives a page a file: by choosing it, or by dropping it.

/** `button` opens the browser's dialog for `input`, unless its work is still under way.
 * @param {HTMLElement} button @param {HTMLInputElement} input @param {(files: File[], hasFolder: boolean) => void} take */
export function onFileChosen(button, input, take) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || input.click());
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = ""; // or choosing the same file after an edit does nothing
    if (files.length) take(files, false);
  });
}

/** Take files that are dropped anywhere on the page, since the browser would otherwise leave it to show them.
 * `zone` has the class "ready" while they are over the page.
 * @param {(files: File[], hasFolder: boolean) => void} take @param {HTMLElement | null} zone */
export function onFileDropped(take, zone = null) {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      const { files, items } = event.dataTransfer;
      event.preventDefault();
      zone?.classList.toggle("ready", type === "dragover");
      if (type === "drop" && files.length) take([...files], [...items].some((item) => item.webkitGetAsEntry()?.isDirectory));
    });
  }
}
