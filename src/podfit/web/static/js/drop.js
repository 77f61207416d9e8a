// Drag-and-drop of files onto any part of the page.

/** @param {(files: File[], target: Node) => void} onDrop */
export function registerDropHandler(onDrop) {
  /** @param {DragEvent} event */
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  /** @param {boolean} isActive */
  const setHighlight = (isActive) => document.body.classList.toggle("dropping", isActive);
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setHighlight(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || setHighlight(false));
  addEventListener("drop", (event) => {
    setHighlight(false);
    if (!hasFiles(event)) return;
    event.preventDefault();
    const target = event.target instanceof Node ? event.target : document.body;
    onDrop([...(event.dataTransfer?.files ?? [])], target);
  });
}
