// The plan report: replica placement, rollout results and outages.

/** @import { Actions, Outage, PlanView, PodOutcome, Table, WorkloadPlan } from "../types.js" */
import {
  createGlyph,
  createTag,
  renderCommand,
  renderParagraphs,
  renderSection,
  renderTable,
  renderVerdict,
} from "../components.js";
import { h } from "../dom.js";
import { capitalize, pluralize } from "../formatting.js";
import { renderFindings } from "./findings.js";
import { renderFixCard, renderFixCards, renderHints } from "./fixes.js";
import { renderGridTable } from "./grid.js";
import { renderStages } from "./stages.js";
import { renderUnchecked } from "./unchecked.js";

const MAX_STEPS = 6;

/** @param {WorkloadPlan} workload */
function renderWorkloadRow({
  name,
  placed,
  tone,
  remarks,
  has_details: hasDetails,
  zones,
  nodes,
  rollout,
  headroom,
  stopped_by: limit,
}) {
  const zoneElements = zones.map(([zone, podCount]) =>
    h("div", "zone", h("code", "", zone), h("b", "", String(podCount))),
  );
  return h(
    "tr",
    "",
    h(
      "th",
      { scope: "row" },
      h("div", "who", createGlyph(tone), name),
      remarks.map((text) => h("div", "muted", text)),
    ),
    h("td", "", placed),
    h("td", "", rollout ? createTag(rollout === "completes" ? "good" : "bad", rollout) : "none"),
    h("td", "", zoneElements, h("div", "muted", nodes || "none")),
    h(
      "td",
      "",
      headroom,
      !hasDetails && limit && h("details", "", h("summary", "", "Why no more"), limit),
    ),
  );
}

/**
 * @param {WorkloadPlan} workload
 * @param {number} index
 * @param {string} hintsHeading
 * @param {Actions} actions
 */
function renderShortfall(
  {
    title,
    has_details: hasDetails,
    nodes_needed: nodesNeeded,
    strategy,
    steps,
    grid,
    notes,
    hints,
    fixes,
  },
  index,
  hintsHeading,
  actions,
) {
  if (!hasDetails) return [];
  const lastSteps = steps.slice(-MAX_STEPS).map((step) => h("li", "", step));
  return [
    renderSection(
      title,
      lastSteps.length > 0 && [
        h("p", "muted", strategy),
        h("ol", { start: steps.length - lastSteps.length + 1 }, lastSteps),
      ],
      renderParagraphs(nodesNeeded ? [capitalize(nodesNeeded), ...notes] : notes),
      grid && grid.rows.length > 0 && renderGridTable(grid),
      grid &&
        grid.left_out > 0 &&
        h("p", "muted", `The JSON has ${pluralize(grid.left_out, "more node")}.`),
    ),
    renderHints(hintsHeading, hints),
    fixes.length > 0 &&
      renderSection("Fixes, each tried on the whole plan", renderFixCards(fixes, index, actions)),
  ];
}

/** @param {Table} table */
function renderAvailability({ title, headings, rows, footer }) {
  const rowElements = rows.map(([tone, [name, ...cells]]) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, name),
      cells.slice(0, -1).map((cell) => h("td", "", cell)),
      h("td", "", createTag(tone, cells.at(-1) ?? "")),
    ),
  );
  return renderSection(
    title,
    renderTable("Ready replicas", headings, rowElements, "availability"),
    renderParagraphs(footer ? [footer] : []),
  );
}

/** @param {PodOutcome[]} outcomes */
function renderPodOutcomes(outcomes) {
  const rows = outcomes.map(({ who, pods, fate, fine, what }) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, who, pods && h("div", "muted", pods)),
      h("td", "", createTag(fine ? "plain" : "bad", fate)),
      h("td", "", what),
    ),
  );
  return renderTable(
    "The outcome for each pod",
    ["What", "Outcome", "Where or why"],
    rows,
    "fates",
  );
}

/**
 * @param {Outage} outage
 * @param {number} index
 */
const renderOutage = (
  { title, tone, fates: outcomes, left_out: omittedCount, notes, commands, fixes },
  index,
) =>
  h(
    "div",
    "part",
    h("h3", "who outcome", createGlyph(tone), title),
    outcomes.length > 0 && renderPodOutcomes(outcomes),
    renderParagraphs(omittedCount ? [...notes, `The JSON has ${omittedCount} more.`] : notes),
    commands.map(renderCommand),
    fixes.length > 0 && [
      h("p", "muted", "Fixes, each tried on this outage:"),
      h(
        "ol",
        "fixes",
        fixes.map((fix, i) => renderFixCard(fix, `outage-fix-${index}-${i}`)),
      ),
    ],
  );

/**
 * @param {PlanView} view
 * @param {Actions} actions
 */
export function renderPlan(view, actions) {
  const headings = ["Workload", view.replicas_heading, "Rollout", "Zones and nodes", "Headroom"];
  const findings = view.workloads.flatMap((workload) => workload.findings);
  return [
    renderVerdict(view.tone, view.headline, renderParagraphs(view.notes)),
    view.workloads.length > 0 &&
      renderSection(
        "Workloads",
        renderTable("The workloads", headings, view.workloads.map(renderWorkloadRow), "workloads"),
      ),
    ...view.workloads.flatMap((workload, i) =>
      renderShortfall(workload, i, view.hints_heading, actions),
    ),
    ...view.displaced.map(([heading, rows]) => renderSection(heading, renderPodOutcomes(rows))),
    view.availability && renderAvailability(view.availability),
    ...view.outages.map(renderOutage),
    renderParagraphs(view.outage_remarks),
    renderStages(view.stages, actions),
    findings.length > 0 && renderFindings(findings, actions),
    renderUnchecked(view.unchecked, actions),
  ];
}
