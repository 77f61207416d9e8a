// A practice round: each solution is shown as soon as its exercise is answered.

/** @import { PracticeView } from "./view.js" */
import { renderVerdict } from "../components.js";
import { h } from "../dom.js";
import { renderChoices, renderProblem, renderSolution } from "./exercise.js";
import { progressStore } from "./store.js";
import { generateSeed } from "./view.js";

const EXERCISES_PER_ROUND = 5;

/**
 * @param {PracticeView} view
 * @param {string | null} topic
 */
export async function startRound(view, topic) {
  const request = {
    saved: progressStore.load(),
    topic,
    count: EXERCISES_PER_ROUND,
    seed: generateSeed(),
  };
  const variants = await view.engine.call("next", request);
  let correctCount = 0;

  function showSummary() {
    const retryNote =
      correctCount < variants.length && "What you missed comes back, with other names and numbers.";
    view.show(
      renderVerdict(
        retryNote ? "plain" : "good",
        `${correctCount} of ${variants.length} right.`,
        h("p", "", retryNote),
      ),
      h(
        "p",
        "tools part",
        view.createButton("Another round", () => startRound(view, topic), "primary"),
        view.createButton("Back to topics", view.showHome),
      ),
    );
  }

  /** @param {number} index */
  async function showExercise(index) {
    const variant = variants[index];
    if (!variant) return showSummary();
    const problem = await view.engine.call("problem", { variant });
    const header = h(
      "p",
      "tools between",
      h("span", "muted", `Exercise ${index + 1} of ${variants.length}`),
      view.createButton("Back to topics", view.showHome, "quiet"),
    );
    /** @param {string | null} letter */
    const onSubmit = (letter) =>
      view.runAction(async () => {
        const solution = await view.engine.call("solution", { variant, given: letter });
        await view.recordMarks([[variant.name, letter === solution.best]]);
        correctCount += Number(letter === solution.best);
        const label = index + 1 < variants.length ? "Next exercise" : "Finish";
        const nextButton = view.createButton(label, () => showExercise(index + 1), "primary");
        view.show(
          header,
          renderProblem(problem),
          renderSolution(solution, letter),
          h("p", "tools part", nextButton, view.createTesterButton(problem)),
        );
      });
    const buttons = [h("button", "primary", "Check answer"), view.createTesterButton(problem)];
    view.show(header, renderProblem(problem), renderChoices(problem, null, { onSubmit }, buttons));
  }

  await showExercise(0);
}
