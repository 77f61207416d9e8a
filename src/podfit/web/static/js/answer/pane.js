// The Answer region: its content, and its busy and stale states.

/** @import { Child } from "../dom.js" */
/** @import { Engine } from "../engine/engine.js" */
import { createButton } from "../components.js";
import { announce, getElement, h, setChildren } from "../dom.js";

/** Delays the progress indicator, so that a fast response does not flicker. */
const PROGRESS_DELAY_MS = 300;

/** @param {Element} element Tested for a top edge in the upper 60% of the viewport. */
function isInView(element) {
  const { top } = element.getBoundingClientRect();
  return top > -1 && top < innerHeight * 0.6;
}

export class AnswerPane {
  #region = getElement("#answer", HTMLElement);
  #notice = getElement("#notice", HTMLElement);
  #engine;
  #timer = 0;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** @param {Child} content */
  show(content) {
    clearTimeout(this.#timer);
    this.#region.ariaBusy = null;
    this.#region.className = "";
    setChildren(this.#region, content);
    const announcedElements = [
      this.#notice.querySelector("p"),
      this.#region.querySelector(".verdict h2"),
    ];
    announce(announcedElements.map((element) => element?.textContent).join(" "));
  }

  showProgress() {
    clearTimeout(this.#timer);
    this.#region.ariaBusy = "true";
    this.#disableApplyButtons();
    const renderProgress = () => {
      const text = this.#engine.isReady
        ? "Working…"
        : "This is answered once the engine has started…";
      const stopButton = createButton("Stop", () => this.#engine.stop());
      setChildren(
        this.#region,
        h("div", "waiting", h("progress", { "aria-label": "Working" }), text, stopButton),
      );
    };
    this.#timer = setTimeout(renderProgress, this.#engine.isReady ? PROGRESS_DELAY_MS : 0);
  }

  /**
   * @param {string | undefined} text
   * @param {() => void} onUndo
   */
  showNotice(text, onUndo) {
    setChildren(
      this.#notice,
      text && h("div", "notice", h("p", "", text), createButton("Undo", onUndo)),
    );
  }

  markStale() {
    const staleVerdict = this.#region.querySelector(".verdict");
    const text = "The inputs have changed since. Press Test or Ctrl+Enter for a new answer.";
    setChildren(this.#notice, staleVerdict && h("div", "notice", h("p", "", text)));
    this.#region.className = "stale";
    this.#disableApplyButtons();
  }

  /** Call this when the focused control has been removed. */
  focusRegion() {
    this.#region.focus({ preventScroll: true });
    this.scrollIntoView();
  }

  /** Focuses the selected workload's verdict, which is below the overview. */
  focusVerdict() {
    const headline = getElement(".verdict h2", HTMLElement, this.#region);
    headline.focus({ preventScroll: true });
    if (!isInView(headline)) headline.scrollIntoView({ block: "center" });
  }

  /** Also shows the query form, if both fit in the viewport. */
  scrollIntoView() {
    for (const element of [getElement(".outputs", HTMLElement), this.#notice, this.#region]) {
      if (!isInView(this.#region)) element.scrollIntoView();
    }
  }

  /** A fix is valid only for the inputs that it was computed from. */
  #disableApplyButtons() {
    for (const applyButton of this.#region.querySelectorAll(".apply"))
      applyButton.toggleAttribute("disabled", true);
  }
}
