// The explanation of one pod: its verdict, the node grid and the fixes.

/** @import { Actions, ExplainView, Tone, Verdict } from "../types.js" */
import {
  createButton,
  createGlyph,
  createTag,
  renderCommand,
  renderParagraphs,
  renderSection,
  renderVerdict,
} from "../components.js";
import { h } from "../dom.js";
import { pluralize } from "../formatting.js";
import { renderEvents } from "./events.js";
import { createFindingsTag, renderFindings } from "./findings.js";
import { renderFixes } from "./fixes.js";
import { renderGrid } from "./grid.js";
import { renderOverview } from "./overview.js";
import { renderScores } from "./scores.js";
import { renderUnchecked } from "./unchecked.js";

/** @type {Record<Verdict, Tone>} */
const VERDICT_TONES = {
  fits: "good",
  "may-fit": "unsure",
  preempts: "unsure",
  pending: "bad",
  gated: "bad",
  invalid: "bad",
};

/**
 * @param {ExplainView} view
 * @param {Actions} actions
 */
function renderPodSelector({ pods, index }, actions) {
  const chips = pods.map((pod) =>
    createButton(
      [
        createGlyph(VERDICT_TONES[pod.verdict]),
        pod.name,
        pod.alike > 0 && ` and ${pod.alike.toLocaleString("en")} alike`,
        createFindingsTag(pod.findings),
        h("span", "unseen", `: ${pod.verdict}`),
      ],
      () => actions.selectPod(pod.index),
      { class: "chip", "aria-pressed": String(pod.index === index) },
    ),
  );
  return h("fieldset", "chooser", h("legend", "unseen", "Each is judged alone"), chips);
}

/** @param {ExplainView} view */
function renderNextSteps({ hold, headings }) {
  const items = hold?.next_steps.map((step) =>
    h("div", "", h("p", "", `${step.why}:`), renderCommand(step.command)),
  );
  return items && renderSection(headings.steps, items);
}

/** @param {ExplainView} view */
function renderPreferences({ preferences, headings }) {
  const items = preferences.map(({ text, met, weight }) =>
    h(
      "li",
      "",
      createTag(met ? "good" : "unsure", met ? "met" : "not met"),
      ` ${text}`,
      weight !== null && h("span", "muted", ` (weight ${weight})`),
    ),
  );
  return renderSection(headings.preferences, h("ul", "plain", items));
}

/** @param {ExplainView} view */
function renderEvent({ event, cross_check: crossCheck, other_event: otherEvent, headings }) {
  return renderSection(
    headings.event,
    event && h("pre", "wrapped", event),
    crossCheck &&
      h("p", "", createGlyph(crossCheck.agrees ? "good" : "unsure"), ` ${crossCheck.message}`),
    otherEvent && h("pre", "wrapped", otherEvent),
  );
}

/**
 * @param {ExplainView} view
 * @param {Actions} actions
 */
export function renderExplanation(view, actions) {
  const findingsSection = renderFindings(view.findings, actions);
  // A schedulable pod can still be misconfigured, so without fixes its findings come first.
  const severeCount = view.findings.filter(({ severity }) => severity !== "note").length;
  const showFindingsFirst = severeCount > 0 && !view.fixes.length;
  const caveat =
    showFindingsFirst &&
    VERDICT_TONES[view.verdict] !== "bad" &&
    h(
      "p",
      "",
      createTag("unsure", pluralize(severeCount, "finding")),
      " It may not do what was meant: see below.",
    );
  return [
    view.overview && renderOverview(view.overview, view.index, actions),
    view.pods.length > 1 && renderPodSelector(view, actions),
    renderVerdict(view.tone, view.headline, caveat, renderParagraphs(view.notes)),
    view.placement.map(([heading, sentences]) =>
      renderSection(heading, renderParagraphs(sentences)),
    ),
    renderNextSteps(view),
    view.grid.rows.length + view.grid.pools.length > 0 && renderGrid(view, actions),
    showFindingsFirst && findingsSection,
    view.preferences.length > 0 && view.headings.preferences !== "" && renderPreferences(view),
    renderScores(view.grid),
    ...renderFixes(view, actions),
    !showFindingsFirst && findingsSection,
    view.verdict !== "invalid" && renderUnchecked(view.unchecked, actions),
    (view.event || view.cross_check) && renderEvent(view),
    view.events.length > 0 && h("div", "part", renderEvents(view.events)),
  ];
}
