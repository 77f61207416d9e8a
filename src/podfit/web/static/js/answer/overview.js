// The overview table of workloads. Selecting a row shows that workload's answer below it.

/** @import { Actions, Overview } from "../types.js" */
import { createButton, createGlyph, renderParagraphs, renderTable } from "../components.js";
import { h } from "../dom.js";
import { createFindingsTag } from "./findings.js";

/**
 * @param {Overview} view
 * @param {number} selectedIndex The index of the displayed pod in the full result.
 * @param {Actions} actions
 */
export function renderOverview({ headline, shared, columns, rows }, selectedIndex, actions) {
  const cells = rows.map((row) => [row.waiting, row.since, row.cause, row.fix]);
  const [firstHeading, ...headings] = columns;
  const nonEmptyColumns = headings.map((_, i) => i).filter((i) => cells.some((row) => row[i]));
  const tableRows = rows.map((row, rowIndex) =>
    h(
      "tr",
      row.index === selectedIndex ? "chosen" : "",
      h(
        "th",
        { scope: "row" },
        createButton(
          [createGlyph(row.tone), h("span", "", row.workload), createFindingsTag(row.findings)],
          () => actions.selectPod(row.index),
          {
            class: "chip",
            "aria-pressed": String(row.index === selectedIndex),
          },
        ),
      ),
      nonEmptyColumns.map((i) => h("td", i < 2 ? "figure" : "words", cells[rowIndex]?.[i])),
    ),
  );
  return h(
    "div",
    "overview",
    h("p", "overview-headline", headline),
    renderParagraphs(shared),
    renderTable(
      "Overview of the workloads",
      [firstHeading, ...nonEmptyColumns.map((i) => headings[i])],
      tableRows,
      "workload-list",
    ),
  );
}
