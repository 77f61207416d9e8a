// A timed mock exam. Solutions are hidden until it is submitted or its deadline passes.

/** @import { Exam, Grade } from "../types.js" */
/** @import { PracticeView } from "./view.js" */
import { createGlyph, renderTable, renderVerdict } from "../components.js";
import { announce, h } from "../dom.js";
import { InputError } from "../engine/engine.js";
import { pluralize } from "../formatting.js";
import { renderChoices, renderProblem, renderSolution } from "./exercise.js";
import { examStore } from "./store.js";
import { generateSeed } from "./view.js";

/**
 * The stored state of an exam. All tabs share it, so each step reads it before it writes.
 * @typedef {object} ExamState
 * @property {Exam} exam
 * @property {(string | null)[]} answers
 * @property {number} deadline Wall-clock time in milliseconds. It also identifies the attempt.
 * @property {number | null} index The exercise that is shown, or null for the results.
 * @property {boolean} isHandedIn
 * @property {boolean} isOpen
 */

/** @returns {ExamState | null} */
export function loadExamState() {
  try {
    const storedState = JSON.parse(examStore.load());
    return storedState.answers.length === storedState.exam.exercises.length ? storedState : null;
  } catch {
    return null;
  }
}

/**
 * Shows the stored exam if it is open, or else the topics.
 * @param {PracticeView} view
 * @returns {Promise<void>}
 */
export function restoreView(view) {
  return loadExamState()?.isOpen ? openExam(view) : view.showHome();
}

/**
 * Starts a new exam, unless another tab has one in progress, which is then continued.
 * @param {PracticeView} view
 */
export async function startExam(view) {
  const exam = await view.engine.call("exam", { seed: generateSeed() });
  const answers = exam.exercises.map(() => null);
  const deadline = Date.now() + exam.seconds * 1000;
  if (loadExamState()?.isHandedIn !== false) {
    /** @type {ExamState} */
    const state = { exam, answers, deadline, index: 0, isHandedIn: false, isOpen: true };
    examStore.save(JSON.stringify(state));
  }
  await openExam(view);
}

/** @param {PracticeView} view */
export async function openExam(view) {
  const state = loadExamState();
  await (state ? runExam(view, state) : view.showHome());
}

/**
 * @param {PracticeView} view
 * @param {ExamState} state
 */
async function runExam(view, state) {
  const { exam, deadline } = state;
  const clock = h("span", { class: "clock", role: "timer" });
  let timer = 0;

  const gradeAnswers = () => view.engine.call("grade", { exam, answers: state.answers });

  /** Reads the stored answers. Returns false if another tab has ended or replaced the exam. */
  function refreshState() {
    const stored = loadExamState();
    if (stored?.deadline !== deadline || stored.isHandedIn !== state.isHandedIn) return false;
    state.answers = stored.answers;
    return true;
  }

  /** @param {Partial<ExamState>} change Not saved if `refreshState` returns false. */
  function saveState(change) {
    if (!refreshState()) return false;
    examStore.save(JSON.stringify(Object.assign(state, { isOpen: true }, change)));
    return true;
  }

  function discardStaleView() {
    clearInterval(timer);
    return restoreView(view);
  }

  function updateClock() {
    const remainingSeconds = Math.max(0, Math.round((deadline - Date.now()) / 1000));
    clock.textContent = `${Math.floor(remainingSeconds / 60)}:${String(remainingSeconds % 60).padStart(2, "0")} left`;
    if (remainingSeconds === 60) announce("One minute is left.");
    if (!refreshState()) view.runAction(discardStaleView);
    else if (!remainingSeconds) view.runAction(submitExam);
  }

  /** @returns {Promise<void>} */
  async function submitExam() {
    clearInterval(timer);
    const gradedAnswers = JSON.stringify(state.answers);
    const grade = await gradeAnswers();
    if (refreshState() && JSON.stringify(state.answers) !== gradedAnswers) return submitExam();
    if (!saveState({ isHandedIn: true, index: null })) return discardStaleView();
    // Unanswered questions do not count toward readiness.
    const answeredMarks = grade.marks.filter((mark) => mark.given);
    await view.recordMarks(answeredMarks.map((mark) => [mark.name, mark.correct]));
    await showResults(grade);
  }

  function abandonExam() {
    if (refreshState()) examStore.save("");
    return discardStaleView();
  }

  function closeExam() {
    saveState({ isOpen: false });
    return view.showHome();
  }

  function getSubmitPrompt() {
    const unansweredCount = state.answers.filter((answer) => !answer).length;
    const suffix = unansweredCount
      ? `, with ${pluralize(unansweredCount, "question")} not answered`
      : "";
    return { question: `End the exam${suffix}?`, yes: "Hand in", no: "Go on" };
  }

  const getAbandonPrompt = () => ({
    question: "Throw away this exam and its answers?",
    yes: "Throw it away",
    no: "Go on",
  });

  /** @param {Grade} grade */
  async function showResults(grade) {
    if (!saveState({ index: null })) return discardStaleView();
    const rows = grade.marks.map(({ title, given, best, correct, result }, i) =>
      h(
        "tr",
        "",
        h(
          "th",
          { scope: "row" },
          view.createButton(title, () => showReview(grade, i), "quiet"),
        ),
        h("td", "", createGlyph(correct ? "good" : "bad"), ` ${result}`),
        h("td", "", given ?? "none"),
        h("td", "", best),
      ),
    );
    const [headline, tone] = grade.result;
    view.show(
      renderVerdict(tone, headline, h("p", "", "Open an exercise to see each option judged.")),
      h("div", "part", renderTable("Your marks", ["Exercise", "Mark", "Yours", "Best"], rows)),
      h("p", "part", view.createButton("Back to topics", closeExam, "primary")),
    );
  }

  /**
   * @param {Grade} grade
   * @param {number} index
   */
  async function showReview(grade, index) {
    const variant = exam.exercises[index];
    if (!variant) return;
    if (!saveState({ index })) return discardStaleView();
    const problem = await view.engine.call("problem", { variant });
    const given = state.answers[index] ?? null;
    const solution = await view.engine.call("solution", { variant, given });
    const backButton = view.createButton("Back to results", () => showResults(grade), "primary");
    view.show(
      renderProblem(problem),
      renderSolution(solution, given),
      h("p", "tools part", backButton, view.createTesterButton(problem)),
    );
  }

  /** @param {number} index */
  async function showQuestion(index) {
    const variant = exam.exercises[index];
    if (!variant) return submitExam();
    if (!saveState({ index })) return discardStaleView();
    const problem = await view.engine.call("problem", { variant });
    const handlers = {
      onSelect: (/** @type {string} */ letter) => {
        if (!refreshState()) return view.runAction(discardStaleView);
        return saveState({
          answers: state.answers.map((answer, i) => (i === index ? letter : answer)),
        });
      },
      onSubmit: () =>
        isLastQuestion ? submitButton.click() : view.runAction(() => showQuestion(index + 1)),
    };
    const isLastQuestion = index + 1 === exam.exercises.length;
    const submitButton = view.createConfirmButton(
      "Hand in now",
      getSubmitPrompt,
      submitExam,
      isLastQuestion ? "primary" : "quiet",
    );
    view.show(
      h(
        "p",
        "tools between",
        h("span", "muted", `Question ${index + 1} of ${exam.exercises.length}`),
        clock,
        view.createConfirmButton("Abandon", getAbandonPrompt, abandonExam, "quiet"),
      ),
      renderProblem(problem),
      renderChoices(problem, state.answers[index] ?? null, handlers, [
        !isLastQuestion && h("button", "primary", "Next"),
        index > 0 && view.createButton("Previous", () => showQuestion(index - 1)),
        submitButton,
      ]),
    );
  }

  async function resumeExam() {
    if (state.isHandedIn) {
      return state.index === null
        ? showResults(await gradeAnswers())
        : showReview(await gradeAnswers(), state.index);
    }
    if (Date.now() >= deadline) return submitExam();
    await showQuestion(state.index ?? 0);
    updateClock();
    timer = setInterval(updateClock, 1000);
  }

  // An exam saved by another release may name a removed exercise. Delete it, or every load fails.
  await resumeExam().catch((error) => {
    if (error instanceof InputError && refreshState()) examStore.save("");
    throw error;
  });
}
