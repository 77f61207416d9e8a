// The input form: the three editors, and whether the user or the page wrote their text.

/** @import { EditorState, EditorTitle, Inputs } from "./types.js" */
import { getElement } from "./dom.js";
import { EMPTY_STATE, InputEditor, isEmpty } from "./editor.js";
import { InputStash, isSameState } from "./stash.js";

/** @type {Record<EditorTitle, "cluster" | "pod" | "options">} */
export const INPUT_KEYS = { Cluster: "cluster", Pod: "pod", Options: "options" };

export class InputForm {
  /** @type {Record<EditorTitle, InputEditor>} */
  editors;
  #stash;
  #completeCheckbox = getElement("#complete", HTMLInputElement);
  #versionDropdown = getElement("#version", HTMLSelectElement);
  /** @type {Set<EditorTitle>} Editors whose content has no other copy. */
  #userEditedTitles = new Set();
  /** @type {Set<string>} Texts that the page generated for a specific cluster. */
  #generatedTexts = new Set();
  /** If true, `complete` describes an example, and must not apply to the user's own cluster. */
  isCompleteSetByExample = false;

  /**
   * @param {object} handlers
   * @param {() => void} handlers.onEdit
   * @param {() => void} handlers.onClusterReplace Called when a paste replaces all text.
   * @param {() => void} handlers.onSettingChange
   * @param {(title: EditorTitle, state: EditorState, notice: string) => void} handlers.setInput
   * @param {(files: File[], destination: {editorTitle: EditorTitle, isAppending: boolean}) => void} handlers.onFilesSelect
   */
  constructor(handlers) {
    /** @param {EditorTitle} title */
    const createEditor = (title) =>
      new InputEditor(title, {
        onEdit: (replaced) => {
          this.#userEditedTitles.add(title);
          if (title === "Cluster") this.#completeCheckbox.checked = this.userState.complete;
          handlers.onEdit();
          if (title === "Cluster" && replaced) handlers.onClusterReplace();
        },
        onFilesSelect: (files, isAppending) =>
          handlers.onFilesSelect(files, { editorTitle: title, isAppending }),
        onClear: () => handlers.setInput(title, EMPTY_STATE, `Cleared ${title}.`),
      });
    this.editors = {
      Cluster: createEditor("Cluster"),
      Pod: createEditor("Pod"),
      Options: createEditor("Options"),
    };
    this.#stash = new InputStash(({ title, state }) =>
      handlers.setInput(title, state, `Your earlier text is back in ${title}.`),
    );
    this.#completeCheckbox.addEventListener("change", () => {
      this.isCompleteSetByExample = false;
      handlers.onSettingChange();
    });
    this.#versionDropdown.addEventListener("change", handlers.onSettingChange);
    addEventListener("beforeunload", (event) => {
      if (this.#userEditedEditors.length || !this.#stash.isEmpty) event.preventDefault();
    });
  }

  /** @returns {Inputs} */
  get state() {
    return {
      cluster: this.editors.Cluster.state,
      pod: this.editors.Pod.state,
      options: this.editors.Options.state,
      complete: this.#completeCheckbox.checked,
      version: this.#versionDropdown.value,
    };
  }

  /** Overwritten user-entered text is added to the stash. */
  set state(inputs) {
    const changedEditors = Object.values(this.editors).filter(
      ({ title, state }) => !isSameState(state, inputs[INPUT_KEYS[title]]),
    );
    for (const { title, state } of this.#userEditedEditors.filter((editor) =>
      changedEditors.includes(editor),
    )) {
      this.#stash.add({ title, state });
    }
    for (const editor of changedEditors) {
      editor.state = inputs[INPUT_KEYS[editor.title]];
      if (this.#stash.remove(editor.state)) this.#userEditedTitles.add(editor.title);
      else this.#userEditedTitles.delete(editor.title);
    }
    this.#completeCheckbox.checked = inputs.complete;
  }

  /** @returns {Inputs} */
  get userState() {
    return {
      ...this.state,
      complete: this.#completeCheckbox.checked && !this.isCompleteSetByExample,
    };
  }

  get #userEditedEditors() {
    return [...this.#userEditedTitles]
      .map((title) => this.editors[title])
      .filter((editor) => !isEmpty(editor.state));
  }

  /** @param {string[]} texts */
  markGenerated(...texts) {
    for (const text of texts) this.#generatedTexts.add(text);
  }

  /** @param {EditorState} state */
  isGenerated(state) {
    return !isEmpty(state) && !state.files.length && this.#generatedTexts.has(state.text);
  }
}
