// Keeps user-entered text that was overwritten, so that the user can restore it.

/** @import { EditorState, EditorTitle } from "./types.js" */
import { getElement, h, setChildren } from "./dom.js";
import { pluralize } from "./formatting.js";

/** @typedef {{title: EditorTitle, state: EditorState}} Entry */

/**
 * @param {EditorState} left
 * @param {EditorState} right
 */
export const isSameState = (left, right) => JSON.stringify(left) === JSON.stringify(right);

/** @param {Entry} entry */
function formatLabel({ title, state: { text, files } }) {
  const lines = text.trim().split("\n");
  const firstLine = lines[0]?.slice(0, 40);
  return `${title}: ${firstLine ? `${firstLine} (${pluralize(lines.length, "line")})` : files[0]?.name}`;
}

export class InputStash {
  /** @type {Entry[]} Most recent first. */
  #entries = [];
  #element = getElement("#shelf", HTMLElement);
  #dropdown = getElement("select", HTMLSelectElement, this.#element);

  /** @param {(entry: Entry) => void} onRestore */
  constructor(onRestore) {
    getElement("button", HTMLElement, this.#element).addEventListener("click", () => {
      const entry = this.#entries[this.#dropdown.selectedIndex];
      if (entry) onRestore(entry);
    });
  }

  get isEmpty() {
    return !this.#entries.length;
  }

  /** @param {Entry} entry */
  add(entry) {
    this.remove(entry.state);
    this.#setEntries([entry, ...this.#entries]);
  }

  /**
   * @param {EditorState} state
   * @returns {boolean} True if an entry had `state`.
   */
  remove(state) {
    const remainingEntries = this.#entries.filter((entry) => !isSameState(entry.state, state));
    const wasPresent = remainingEntries.length < this.#entries.length;
    this.#setEntries(remainingEntries);
    return wasPresent;
  }

  /** @param {Entry[]} entries */
  #setEntries(entries) {
    this.#entries = entries;
    this.#element.hidden = this.isEmpty;
    setChildren(
      this.#dropdown,
      entries.map((entry) => h("option", "", formatLabel(entry))),
    );
  }
}
