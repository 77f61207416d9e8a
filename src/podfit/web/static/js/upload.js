// Routes dropped and selected files to the input editors.

/** @import { Engine } from "./engine/engine.js" */
/** @import { Attachment, EditorTitle, Inputs, OpenedFile } from "./types.js" */
import { createAttachment, isEmpty } from "./editor.js";
import { INPUT_KEYS } from "./input-form.js";

/**
 * @param {Engine} engine
 * @param {File[]} files
 * @param {{editorTitle?: EditorTitle | undefined, isAppending?: boolean}} destination
 *   Without `editorTitle`, the content of each file selects its editor.
 * @returns {Promise<(before: Inputs, isExample: boolean) => {inputs: Inputs, notice: string, replaced: EditorTitle[]}>}
 */
export async function loadFiles(engine, files, { editorTitle, isAppending = false }) {
  /** @type {Map<EditorTitle, (OpenedFile & {file: Attachment})[]>} */
  const filesByEditor = new Map();
  for (const sourceFile of files) {
    // Copy the content: a File becomes unreadable if it changes on disk.
    const file = createAttachment(sourceFile.name, await sourceFile.arrayBuffer());
    const opened = await engine.call("open", { file });
    const title = (opened.only_there ? opened.box : (editorTitle ?? opened.box)) ?? "Cluster";
    filesByEditor.set(title, [...(filesByEditor.get(title) ?? []), { ...opened, file }]);
  }
  return (previousInputs, isExample) => {
    const inputs = { ...previousInputs };
    /** @type {EditorTitle[]} */
    const replaced = [];
    const notices = [...filesByEditor].map(([title, openedFiles]) => {
      const [previousState, attachments] = [
        previousInputs[INPUT_KEYS[title]],
        openedFiles.map(({ file }) => file),
      ];
      const names = attachments.map(({ name }) => name).join(", ");
      const shouldAppend =
        title === "Cluster" &&
        (isAppending || (!isExample && openedFiles.every(({ adds }) => adds)));
      if (shouldAppend && !isEmpty(previousState)) {
        inputs.cluster = { ...previousState, files: [...previousState.files, ...attachments] };
        return `Added ${names} to Cluster.`;
      }
      const text = openedFiles.length === 1 && openedFiles[0]?.text;
      inputs[INPUT_KEYS[title]] = text ? { text, files: [] } : { text: "", files: attachments };
      replaced.push(title);
      return `Opened ${names} in ${title}.`;
    });
    return { inputs, notice: notices.join(" "), replaced };
  };
}
