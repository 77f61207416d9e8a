// Renders a view of any kind, with the common footer.

/** @import { Actions, LintView, View } from "../types.js" */
import { renderCommand, renderVerdict, SEVERITY_TONES } from "../components.js";
import { h } from "../dom.js";
import { renderCapacity } from "./capacity.js";
import { renderDrift } from "./drift.js";
import { renderEvents } from "./events.js";
import { renderExplanation } from "./explanation.js";
import { renderFindings, SEVERITIES } from "./findings.js";
import { renderJson } from "./json.js";
import { renderOptions, renderOptionsPrompt } from "./options.js";
import { DUMP_COMMAND } from "./placeholders.js";
import { renderPlan } from "./plan.js";
import { renderUnchecked } from "./unchecked.js";

/**
 * @param {LintView} view
 * @param {Actions} actions
 */
function renderLint(view, actions) {
  const maxSeverity = SEVERITIES.find((level) =>
    view.findings.some(({ severity }) => severity === level),
  );
  return [
    renderVerdict(
      maxSeverity ? SEVERITY_TONES[maxSeverity] : "plain",
      view.headline,
      h(
        "p",
        "",
        "Cluster has no nodes, so this is a review of the manifest alone. " +
          "To see where it can land, fill in Cluster too:",
      ),
      renderCommand(DUMP_COMMAND),
    ),
    maxSeverity && renderFindings(view.findings, actions),
    view.events.length > 0 && h("div", "part", renderEvents(view.events)),
    renderUnchecked(view.unchecked, actions),
  ];
}

/**
 * @param {View} view
 * @param {Actions} actions
 */
function renderBody(view, actions) {
  switch (view.kind) {
    case "explain":
      return renderExplanation(view, actions);
    case "lint":
      return renderLint(view, actions);
    case "plan":
      return renderPlan(view, actions);
    case "try":
      return renderOptions(view, actions);
    case "no-options":
      return renderOptionsPrompt(actions);
    case "capacity":
      return renderCapacity(view, actions);
    case "drift":
      return renderDrift(view, actions);
    case "events":
      return renderEvents(view.events);
    case "idle": {
      const nextStep = `Cluster has ${view.nodes}. Put a manifest into Pod to see where it would land.`;
      const hasUnchecked = view.unchecked.length > 0;
      return [
        renderVerdict(hasUnchecked ? "unsure" : "plain", view.headline, h("p", "", nextStep)),
        hasUnchecked && renderUnchecked(view.unchecked, actions),
      ];
    }
  }
}

/**
 * @param {View} view
 * @param {Actions} actions
 */
export function renderReport(view, actions) {
  const content = h(
    "div",
    "",
    view.pasted && h("div", "pasted", renderEvents(view.pasted)),
    renderBody(view, actions),
  );
  const commands = [...content.querySelectorAll(".command code")];
  const hasKubectlCommand = commands.some((code) => code.textContent?.includes("kubectl "));
  const footer = [
    hasKubectlCommand && h("p", "part", view.context_warning),
    view.passed_over !== "" && h("p", "part muted", view.passed_over),
    view.kind !== "no-options" && [
      view.kind !== "events" && h("p", "part muted", view.version),
      renderJson(actions),
    ],
  ];
  return h("div", "", [...content.childNodes], footer);
}
