// The ways in which a visitor gives a page a file: by choosing it, or by dropping it.

// `button` opens the browser's dialog for `input`, unless its work is still under way.
export function onFileChosen(button, input, take) {
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || input.click());
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // or choosing the same file after an edit does nothing
    if (files.length) take(files);
  });
}

// Anywhere on the page, since the browser would otherwise leave it to show the file. `take` is
// also told whether one is a folder. `zone` has the class "ready" while they are over the page.
export function onFileDropped(take, zone = null) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      const { types, files, items } = event.dataTransfer;
      if (!types.includes("Files")) return;
      event.preventDefault();
      zone?.classList.toggle("ready", type === "dragover");
      if (type === "drop" && files.length) take([...files], [...items].some((item) => item.webkitGetAsEntry()?.isDirectory));
    });
  }
}
