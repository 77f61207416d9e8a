// The Practice home page: readiness by topic, and the buttons that start a round or an exam.

/** @import { Engine } from "../engine/engine.js" */
/** @import { Example, Readiness } from "../types.js" */
import {
  createButton,
  createTag,
  downloadFile,
  renderSection,
  renderVerdict,
} from "../components.js";
import { h, setChildren } from "../dom.js";
import { createAttachment } from "../editor.js";
import { InputError } from "../engine/engine.js";
import { capitalize } from "../formatting.js";
import { loadExamState, openExam, restoreView, startExam } from "./exam.js";
import { startRound } from "./round.js";
import { examStore, progressStore } from "./store.js";
import { PracticeView } from "./view.js";

export class Practice {
  #view;

  /**
   * @param {Engine} engine
   * @param {(example: Example) => void} openInTester
   */
  constructor(engine, openInTester) {
    this.#view = new PracticeView(engine, openInTester, () => this.#showHome());
  }

  /** Renders on the first call only, and restores an open exam after a reload. */
  activate() {
    const view = this.#view;
    if (view.element.hasChildNodes()) return;
    setChildren(view.element, h("p", "muted", "The exercises appear once the engine has started…"));
    view.runAction(() => restoreView(view));
  }

  async #showHome(statusMessage = "") {
    const view = this.#view;
    let topics;
    try {
      topics = await view.engine.call("overview", { saved: progressStore.load() });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const text = `${capitalize(error.message)}. It was left as it is: save a copy, or erase it.`;
      return view.show(
        renderVerdict("bad", "Your progress cannot be read.", h("p", "", text)),
        this.#renderProgressControls(statusMessage),
      );
    }
    const examState = loadExamState();
    view.show(
      h("h2", { tabindex: -1 }, "Practise for the CKA, or your first shift on call"),
      h(
        "p",
        "lead",
        "Each exercise is a situation with four options. Answer first; the engine then tries all " +
          "four. Names and numbers vary, and what you miss comes back.",
      ),
      h(
        "p",
        "tools",
        view.createButton("Practise all topics", () => startRound(view, null), "primary"),
        view.createButton("Start a timed mock exam", () => startExam(view)),
        examState && view.createButton("Review your last exam", () => openExam(view)),
      ),
      renderSection(
        "Readiness by topic",
        h(
          "ul",
          "topics",
          topics.map((topic) => this.#renderTopic(topic)),
        ),
      ),
      this.#renderProgressControls(statusMessage),
    );
  }

  /** @param {Readiness} readiness */
  #renderTopic({ topic, title, total, right, standing, ready }) {
    return h(
      "li",
      "",
      h("strong", "", title),
      h("progress", { value: right, max: total || 1, "aria-hidden": "true" }),
      h("span", "muted", `${standing} `, ready && createTag("good", "ready")),
      this.#view.createButton(["Practise", h("span", "unseen", ` ${title}`)], () =>
        startRound(this.#view, topic),
      ),
    );
  }

  /** @param {string} statusMessage */
  #renderProgressControls(statusMessage) {
    const storageNote = progressStore.isPersistent
      ? "Which exercises you got right is kept in this browser, and nowhere else."
      : "This browser refuses to store progress, so it lasts only as long as the tab.";
    const eraseProgress = async () => {
      progressStore.save("");
      examStore.save("");
      await this.#showHome();
    };
    const getPrompt = () => ({ question: "Erase all progress?", yes: "Erase", no: "Keep it" });
    const fileInput = h("input", { type: "file", accept: ".json,application/json", hidden: true });
    fileInput.addEventListener("change", () =>
      this.#view.runAction(() => this.#importProgress(fileInput.files?.[0])),
    );
    const toolbar = h(
      "p",
      "tools",
      progressStore.load() &&
        createButton("Save a copy", () => downloadFile("progress.json", progressStore.load())),
      createButton("Load a copy", () => fileInput.click()),
      progressStore.load() &&
        this.#view.createConfirmButton("Erase progress", getPrompt, eraseProgress),
      fileInput,
    );
    const statusElement = statusMessage && h("p", { role: "status" }, statusMessage);
    return renderSection("Your progress", h("p", "muted", storageNote), toolbar, statusElement);
  }

  /** @param {File | undefined} sourceFile Its answers are merged into the stored progress. */
  async #importProgress(sourceFile) {
    if (!sourceFile) return;
    const file = createAttachment(sourceFile.name, await sourceFile.arrayBuffer());
    let statusMessage = `The answers in ${file.name} were added to your progress.`;
    try {
      await progressStore.update((saved) => this.#view.engine.call("load", { saved, file }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      statusMessage = `Nothing was loaded. ${error.file ?? "This browser"}: ${error.message}.`;
    }
    await this.#showHome(statusMessage);
    this.#view.element.querySelector("[role=status]")?.scrollIntoView();
  }
}
