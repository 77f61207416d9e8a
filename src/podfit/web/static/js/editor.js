// An input editor: a text area with line numbers, plus attachments that are too large for it.

/** @import { Attachment, EditorState, EditorTitle } from "./types.js" */
import { createButton } from "./components.js";
import { getElement, h, setChildren } from "./dom.js";
import { formatSize } from "./formatting.js";

/** Must equal the bridge's limit on the length of editor text. */
const MAX_TEXT_LENGTH = 256 * 1024;
let lastAttachmentId = 0;

/** @type {EditorState} */
export const EMPTY_STATE = { text: "", files: [] };

/** @param {EditorState} state */
export const isEmpty = ({ text, files }) => !text.trim() && !files.length;

/**
 * @param {string} name
 * @param {BlobPart} content
 * @returns {Attachment}
 */
export const createAttachment = (name, content) => ({
  id: ++lastAttachmentId,
  name,
  blob: new Blob([content]),
});

export class InputEditor {
  /** @type {Attachment[]} */
  #files = [];
  #lineCount = 0;
  #isAppending = false;
  #textArea;
  #gutter;
  #fileList;
  #fileInput;
  #onEdit;

  /**
   * @param {EditorTitle} title
   * @param {object} handlers
   * @param {(replaced?: boolean) => void} handlers.onEdit True if a paste replaced all text.
   * @param {(files: File[], adding: boolean) => void} handlers.onFilesSelect
   * @param {() => void} handlers.onClear
   */
  constructor(title, handlers) {
    this.title = title;
    this.element = getElement(`#${title.toLowerCase()}-box`, HTMLElement);
    this.#textArea = getElement("textarea", HTMLTextAreaElement, this.element);
    this.#gutter = getElement(".gutter", HTMLElement, this.element);
    this.#fileList = getElement(".files", HTMLElement, this.element);
    this.#fileInput = getElement("[type=file]", HTMLInputElement, this.element);
    this.#onEdit = handlers.onEdit;

    let isReplacing = false;
    this.#textArea.addEventListener("beforeinput", ({ inputType, data }) => {
      const isPaste = inputType.startsWith("insertFrom") || (data?.length ?? 0) > 1;
      isReplacing = isPaste && this.#isAllSelected;
    });
    this.#textArea.addEventListener("input", () => {
      this.#updateLineNumbers();
      handlers.onEdit(isReplacing);
      isReplacing = false;
    });
    this.#textArea.addEventListener("scroll", () => this.#updateLineNumbers());
    this.#textArea.addEventListener("paste", (event) => this.#handlePaste(event));
    this.#fileInput.addEventListener("change", () => {
      handlers.onFilesSelect([...(this.#fileInput.files ?? [])], this.#isAppending);
      this.#fileInput.value = "";
    });
    getElement(".pick", HTMLElement, this.element).addEventListener("click", () =>
      this.openFilePicker(false),
    );
    getElement(".clear", HTMLElement, this.element).addEventListener("click", handlers.onClear);
    this.#updateLineNumbers();
  }

  /** @returns {EditorState} */
  get state() {
    return { text: this.#textArea.value, files: this.#files };
  }

  set state({ text, files }) {
    const isTooLong = text.length > MAX_TEXT_LENGTH;
    if (text !== this.#textArea.value) {
      this.#textArea.value = isTooLong ? "" : text;
      this.#textArea.setSelectionRange(0, 0);
      this.#textArea.scrollTo(0, 0);
    }
    this.#setFiles(
      isTooLong ? [...files, createAttachment(`${this.title} (changed)`, text)] : files,
    );
    this.#updateLineNumbers();
  }

  /** @param {boolean} isAppending If false, the selected files replace the current content. */
  openFilePicker(isAppending) {
    this.#isAppending = isAppending;
    this.#fileInput.click();
  }

  /** @param {number} line */
  scrollToLine(line) {
    const lineHeight = Number.parseFloat(getComputedStyle(this.#textArea).lineHeight);
    this.#textArea.scrollTo(0, (line - 0.5) * lineHeight - this.#textArea.clientHeight / 2);
  }

  /** @param {string} previousText */
  scrollToFirstChange(previousText) {
    const previousLines = previousText.split("\n");
    const changedIndex = this.#textArea.value
      .split("\n")
      .findIndex((line, i) => line !== previousLines[i]);
    if (changedIndex >= 0) this.scrollToLine(changedIndex + 1);
  }

  /** @param {number} line */
  selectLine(line) {
    const lines = this.#textArea.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.#textArea.focus();
    this.#textArea.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.scrollToLine(line);
  }

  get #isAllSelected() {
    const { value, selectionStart, selectionEnd } = this.#textArea;
    const unselectedText = value.slice(0, selectionStart) + value.slice(selectionEnd);
    return isEmpty({ text: unselectedText, files: this.#files });
  }

  /** @param {ClipboardEvent} event */
  #handlePaste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= MAX_TEXT_LENGTH) return;
    event.preventDefault();
    const replaced = this.#isAllSelected;
    // Unlike setRangeText, execCommand records the deletion in the browser's undo history.
    if (this.#textArea.selectionStart < this.#textArea.selectionEnd) document.execCommand("delete");
    this.#updateLineNumbers();
    this.#setFiles([...this.#files, createAttachment("Pasted text", text)]);
    this.#onEdit(replaced);
  }

  /** @param {Attachment[]} files */
  #setFiles(files) {
    this.#files = files;
    /** @param {Attachment} file */
    const removeFile = (file) => {
      this.#setFiles(files.filter((other) => other !== file));
      this.#textArea.focus();
      this.#onEdit();
    };
    setChildren(
      this.#fileList,
      files.map((file) =>
        h(
          "li",
          "",
          h("code", "", file.name),
          h("span", "muted", formatSize(file.blob.size)),
          createButton(
            ["Remove", h("span", "unseen", ` ${file.name}`)],
            () => removeFile(file),
            "quiet",
          ),
        ),
      ),
      files.length > 0 && h("li", "muted", "Read in full. Text below is added to it."),
    );
  }

  #updateLineNumbers() {
    const lines = this.#textArea.value.split("\n").length;
    if (lines !== this.#lineCount) {
      this.#lineCount = lines;
      this.#gutter.textContent = Array.from({ length: lines }, (_, i) => i + 1).join("\n");
    }
    this.#gutter.scrollTop = this.#textArea.scrollTop;
  }
}
