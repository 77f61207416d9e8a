// The result of simulating each of the user's options.

/** @import { Actions, TryView } from "../types.js" */
import {
  createButton,
  createTag,
  renderParagraphs,
  renderSection,
  renderTable,
  renderVerdict,
} from "../components.js";
import { h } from "../dom.js";
import { renderUnchecked } from "./unchecked.js";

const SAMPLE_OPTIONS = `options:
  - name: Tolerate the spot taint
    changes:
      - patch: {spec: {tolerations: [{key: spot, operator: Exists, effect: NoSchedule}]}}
  - name: Drop the nodeSelector and the affinity
    changes:
      - patch: {spec: {nodeSelector: null, affinity: null}}
  - name: Run three copies
    replicas: 3
# A change can also be one of these:
#   - delete: {kind: Pod, name: trainer}
#   - {target: {kind: Node, name: node-1}, patch: {spec: {unschedulable: false}}}
# To say where the pod should land, add a goal:
# goal: {nodes: disk=ssd}
`;

/** @param {Actions} actions */
export const renderOptionsPrompt = (actions) =>
  renderVerdict(
    "plain",
    "Write your ideas into Options, and press Test.",
    h(
      "p",
      "",
      "Each is simulated on a copy of the cluster, and the least risky that works is named.",
    ),
    createButton("Start from a sample", () => actions.loadSampleOptions(SAMPLE_OPTIONS)),
  );

/**
 * @param {TryView} view
 * @param {Actions} actions
 */
export function renderOptions(view, actions) {
  const rows = view.options.map(({ name, outcome, tone, why, risk, best }) =>
    h(
      "tr",
      best ? "best" : "",
      h("th", { scope: "row" }, name),
      h("td", "outcome", createTag(tone, best ? "works best" : outcome.replace("-", " "))),
      h("td", "", why, risk && h("div", "muted", risk)),
    ),
  );
  return [
    renderVerdict(view.tone, view.headline, renderParagraphs(view.notes)),
    renderSection(
      "Your options",
      renderTable("Your options", ["Option", "Outcome", "Why"], rows, "tried"),
    ),
    view.unchecked.length > 0 && renderUnchecked(view.unchecked, actions),
  ];
}
