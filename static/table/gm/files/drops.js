/** The two ways in for a file. */

/** @param {(file: File) => void} take */
export function watchDrops(take) {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}

/** It stays on the page, since an iPhone may collect a loose one while its picker is open. */
const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });

/** @param {(file: File) => void} take */
export function pickFile(take) {
  document.body.append(input);
  input.value = "";
  input.onchange = () => input.files?.[0] && take(input.files[0]);
  input.click();
}
