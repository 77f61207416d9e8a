// State shared by rounds and exams: the container element, the engine and saved progress.

/** @import { Child } from "../dom.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Example, Problem } from "../types.js" */
import { createButton, renderVerdict } from "../components.js";
import { getElement, h, setChildren } from "../dom.js";
import { capitalize, getErrorMessage } from "../formatting.js";
import { progressStore } from "./store.js";

export const generateSeed = () => Math.floor(Math.random() * 1e6);

export class PracticeView {
  element = getElement("#view-practice", HTMLElement);
  #openInTester;

  /**
   * @param {Engine} engine
   * @param {(example: Example) => void} openInTester
   * @param {() => Promise<void>} showHome
   */
  constructor(engine, openInTester, showHome) {
    this.engine = engine;
    this.#openInTester = openInTester;
    this.showHome = showHome;
  }

  /** @param {Child[]} content Its last `h2`, which is the newest content, receives focus. */
  show(...content) {
    setChildren(this.element, ...content);
    const headings = [...this.element.querySelectorAll("h2")];
    if (headings.length < 2 && !this.element.hidden) scrollTo(0, 0);
    headings.at(-1)?.focus();
  }

  /** @param {() => Promise<void>} action */
  async runAction(action) {
    // Ignore clicks while an action runs, or an answer would be recorded twice.
    if (this.element.ariaBusy) return;
    this.element.ariaBusy = "true";
    try {
      await action();
    } catch (error) {
      this.show(
        renderVerdict("bad", "That did not work.", h("p", "", capitalize(getErrorMessage(error)))),
        h("p", "", this.createButton("Back to topics", this.showHome)),
      );
    }
    this.element.ariaBusy = null;
  }

  /**
   * @param {Child} label
   * @param {() => Promise<void>} action
   */
  createButton(label, action, className = "") {
    return createButton(label, () => this.runAction(action), className);
  }

  /**
   * Creates a button that asks for confirmation before it runs the irreversible `action`.
   * @param {string} label
   * @param {() => {question: string, yes: string, no: string}} getPrompt
   * @param {() => Promise<void>} action
   */
  createConfirmButton(label, getPrompt, action, className = "") {
    const showPrompt = () => {
      const { question, yes, no } = getPrompt();
      const cancelButton = createButton(no, () => {
        prompt.replaceWith(element);
        element.focus();
      });
      const prompt = h("span", { class: "tools asking", role: "alert" }, question);
      prompt.append(this.createButton(yes, action), cancelButton);
      element.replaceWith(prompt);
      cancelButton.focus();
    };
    const element = createButton(label, showPrompt, className);
    return element;
  }

  /** @param {Problem} problem */
  createTesterButton({ title, cluster_yaml: cluster, pod_yaml: pod, complete }) {
    const lesson = "The exercise is still open under Practice.";
    return createButton("Open in the tester", () =>
      this.#openInTester({ title, lesson, cluster, pod, complete }),
    );
  }

  /** @param {[string, boolean][]} marks */
  async recordMarks(marks) {
    const when = Date.now() / 1000;
    await progressStore.update((saved) => this.engine.call("record", { saved, marks, when }));
  }
}
