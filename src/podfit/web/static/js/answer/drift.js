// The drift report: running pods that violate their constraints or could not be rescheduled.

/** @import { Actions, DriftView } from "../types.js" */
import { createTag, renderSection, renderTable, renderVerdict } from "../components.js";
import { h } from "../dom.js";
import { pluralize } from "../formatting.js";
import { renderUnchecked } from "./unchecked.js";

/**
 * @param {DriftView} view
 * @param {Actions} actions
 */
export function renderDrift(view, actions) {
  const rows = view.rows.map(({ workload, pods, breaks, stranded }) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, workload, h("div", "muted", pods)),
      h(
        "td",
        "",
        breaks.map((text) => h("div", "", createTag("unsure", "breaks its rule"), ` ${text}`)),
        stranded && h("div", "", createTag("bad", "stranded"), ` ${stranded}`),
      ),
    ),
  );
  const text = rows.length
    ? "Kubernetes checks these rules only when it schedules a pod, so these stay until they are deleted."
    : "This checks that each running pod in Cluster keeps its own rules, and could be scheduled again.";
  return [
    renderVerdict(
      view.tone,
      view.headline,
      ...[text, ...view.notes].map((note) => h("p", "", note)),
    ),
    rows.length > 0 &&
      renderSection(
        "What has drifted",
        renderTable("Drifted workloads", ["Workload", "What is wrong"], rows),
        view.left_out > 0 &&
          h("p", "muted", `The JSON has ${pluralize(view.left_out, "more workload")}.`),
      ),
    renderUnchecked(view.unchecked, actions),
  ];
}
