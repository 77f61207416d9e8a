// localStorage access: the mock exam, and progress in the file format of `podfit practice`.

class StorageEntry {
  #key;
  /** The in-memory value, used if localStorage is unavailable. @type {string | null} */
  #fallbackValue = null;

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
  }

  get isPersistent() {
    return this.#fallbackValue === null;
  }

  load() {
    try {
      return this.#fallbackValue ?? localStorage.getItem(this.#key) ?? "";
    } catch {
      this.#fallbackValue = "";
      return this.#fallbackValue;
    }
  }

  /** @param {string} text Replaces the stored value atomically. An empty string removes it. */
  save(text) {
    try {
      if (text) localStorage.setItem(this.#key, text);
      else localStorage.removeItem(this.#key);
      this.#fallbackValue = null;
    } catch {
      this.#fallbackValue = text;
    }
  }

  /**
   * Saves the result of `transform`, which runs again if another tab saves in the meantime.
   * @param {(text: string) => Promise<string>} transform
   */
  async update(transform) {
    for (;;) {
      const original = this.load();
      const updated = await transform(original);
      if (this.load() === original) return this.save(updated);
    }
  }
}

export const progressStore = new StorageEntry("podfit.progress");
export const examStore = new StorageEntry("podfit.exam");
