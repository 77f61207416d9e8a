// The grid of filter results: one row per group of nodes, one column per rule.

/** @import { Actions, Cell, ExplainView, Grid, GridRow, PoolRow, Tone, ViewSelection } from "../types.js" */
import { createButton, createGlyph, renderSection, renderTable } from "../components.js";
import { h, setChildren } from "../dom.js";
import { getErrorMessage, pluralize } from "../formatting.js";

/** @type {Record<Cell, [string, string]>} */
const CELL_LABELS = {
  passes: ["✓", "no objection"],
  refuses: ["✕", "refuses"],
  hidden: ["(✕)", "refuses, and the event hides it"],
};
/** @type {Record<GridRow["state"], [Tone, string]>} */
const STATE_LABELS = {
  wins: ["good", "Lands here"],
  fits: ["good", "Fits"],
  "may-win": ["unsure", "Would win, if it fits"],
  "may-fit": ["unsure", "May fit"],
  preempts: ["unsure", "Lands here by evicting pods"],
  refuses: ["bad", ""],
};

/** @type {Partial<Record<GridRow["state"], string>>} Labels for nodes that share the top score. */
const TIE_LABELS = {
  wins: "Ties for first",
  "may-win": "Would tie for first, if it fits",
};

/** @param {Cell} cell */
const renderCellMark = (cell) =>
  h("span", { class: `mark ${cell}`, "aria-hidden": "true" }, CELL_LABELS[cell][0]);

/**
 * @param {GridRow} row
 * @param {string} domain The common suffix of all node names, which is omitted.
 */
function renderNodeNames({ nodes, count: total }, domain) {
  const [firstName, ...otherNames] = nodes.map((name) =>
    name.slice(0, name.length - domain.length),
  );
  const unlistedCount = total - nodes.length;
  return [
    h("code", { title: nodes[0] ?? "" }, firstName),
    otherNames.length > 0 &&
      h(
        "details",
        "",
        h("summary", "", `and ${(total - 1).toLocaleString("en")} more`),
        otherNames.map((name) => h("code", "", name)),
        unlistedCount > 0 && `and ${pluralize(unlistedCount, "other")}`,
      ),
  ];
}

/** @param {string} text Long text is collapsed to one line, to limit the row height. */
const renderBackground = (text) =>
  text.length > 45 ? h("details", "background", h("summary", "", text)) : h("div", "muted", text);

/**
 * @param {GridRow} row
 * @param {boolean} isTied
 */
function renderReasons({ state, refusals, fit, variants }, isTied) {
  const hasScores = fit && Object.keys(fit.scores).length > 0;
  const reasons = refusals.map(({ text, background, hidden }) =>
    h(
      "li",
      "",
      text,
      hidden && [" ", h("span", "tag hidden", "not in the event")],
      background && renderBackground(background),
    ),
  );
  if (state === "refuses") {
    const variantsText = `Or ${pluralize(variants, "other reason")} under the same rules.`;
    return h("ul", "plain", reasons, variants > 0 && h("li", "muted", variantsText));
  }
  return [
    h("strong", "", (isTied && TIE_LABELS[state]) || STATE_LABELS[state][1]),
    hasScores && h("span", "muted", ` · score ${fit.score}`),
    !fit && !reasons.length && h("span", "muted", " · ranked lower"),
    reasons.length > 0 && h("ul", "plain", reasons),
  ];
}

/**
 * @param {PoolRow} pool
 * @param {number} ruleCount
 */
function renderPoolRow({ name, tone, lines, notes }, ruleCount) {
  const nameElement = h("div", "", h("code", "", name), h("div", "muted", "node pool"));
  const items = [
    ...lines.map((line) => h("li", "", line)),
    ...notes.map((note) => h("li", "muted", note)),
  ];
  return h(
    "tr",
    `row-pool ${tone === "good" ? "row-wins" : ""}`,
    h("th", { scope: "row" }, h("div", "who", createGlyph(tone), nameElement)),
    h("td", { class: "why", colspan: ruleCount + 1 }, h("ul", "plain", items)),
  );
}

/** @param {Grid} grid */
export function renderGridTable({ rules, rows, pools, domain }) {
  const topRankedCount = rows.reduce(
    (sum, row) => sum + (row.state in TIE_LABELS ? row.count : 0),
    0,
  );
  const nodeRows = rows.map((row) =>
    h(
      "tr",
      `row-${row.state}`,
      h(
        "th",
        { scope: "row" },
        h(
          "div",
          "who",
          createGlyph(STATE_LABELS[row.state][0]),
          h("div", "", renderNodeNames(row, domain)),
        ),
      ),
      row.cells.map((cell) =>
        h("td", "cell", renderCellMark(cell), h("span", "unseen", CELL_LABELS[cell][1])),
      ),
      h(
        "td",
        "why",
        row.place && h("div", "muted", row.place),
        renderReasons(row, topRankedCount > 1),
      ),
    ),
  );
  const usedCellKinds = /** @type {Cell[]} */ (Object.keys(CELL_LABELS)).filter((cell) =>
    rows.some((row) => row.cells.includes(cell)),
  );
  return [
    renderTable(
      "Nodes against rules",
      ["Node", ...rules, "Why"],
      [...pools.map((pool) => renderPoolRow(pool, rules.length)), ...nodeRows],
      "grid",
    ),
    h(
      "p",
      "legend",
      usedCellKinds.map((cell) => h("span", "", renderCellMark(cell), CELL_LABELS[cell][1])),
      h(
        "span",
        "",
        rules.length
          ? "Rules that refuse none of these nodes are left out."
          : "No rule refuses any node.",
      ),
    ),
  ];
}

/**
 * @param {ExplainView} view
 * @param {Actions} actions
 */
export function renderGrid(view, actions) {
  const body = h("div");
  /** @type {ViewSelection} */
  let selection = { pod: view.index };

  /** @param {Grid} grid */
  function updateTable(grid) {
    const omittedText =
      grid.left_out > 0 && `${pluralize(grid.left_out, "more node")} fail in other ways. `;
    const others = grid.others && `${grid.others} `;
    setChildren(
      body,
      grid.rows.length + grid.pools.length
        ? renderGridTable(grid)
        : h("p", "muted", "No node has that in its name."),
      (omittedText || others || grid.rows.some((row) => row.variants > 0)) &&
        h(
          "p",
          "",
          omittedText,
          others,
          !selection.everything &&
            createButton("Show more", () => updateSelection({ everything: true })),
        ),
    );
  }

  /** @param {ViewSelection} change */
  async function updateSelection(change) {
    const requestedSelection = { ...selection, ...change };
    selection = requestedSelection;
    try {
      const updatedView = await actions.fetchView(requestedSelection);
      if (selection === requestedSelection && updatedView.kind === "explain")
        updateTable(updatedView.grid);
      if (change.everything) body.querySelector("div")?.focus({ preventScroll: true });
    } catch (error) {
      setChildren(body, h("p", "", getErrorMessage(error)));
    }
  }

  const searchInput = h("input", { type: "search", spellcheck: "false" });
  searchInput.addEventListener("input", () => updateSelection({ node: searchInput.value }));
  updateTable(view.grid);
  return renderSection(
    "Nodes against rules",
    view.grid.grouped &&
      h(
        "div",
        "tools",
        h("label", "field", "Find a node", searchInput),
        h("span", "muted", "Nodes that stand alike share a row, led by the nearest to fitting."),
      ),
    body,
  );
}
