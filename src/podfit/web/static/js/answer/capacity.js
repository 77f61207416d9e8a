// The capacity report: requested resources and headroom.

/** @import { Actions, CapacityView } from "../types.js" */
import { renderParagraphs, renderSection, renderTable, renderVerdict } from "../components.js";
import { h } from "../dom.js";
import { renderNodeMap } from "./node-map.js";
import { renderUnchecked } from "./unchecked.js";

/**
 * @param {string} label
 * @param {string[][]} all The first row holds the headings.
 */
function renderDataTable(label, [headings = [], ...rows]) {
  const tableRows = rows.map(([name = "", ...cells]) =>
    h(
      "tr",
      "",
      h("th", { scope: "row", class: name.startsWith(" ") && "share" }, name.trim()),
      cells.map((cell) => h("td", cell.includes("\n") ? "lines" : "", cell)),
    ),
  );
  const headerCells = headings.map((heading) => heading || h("span", "unseen", label));
  return renderTable(label, headerCells, tableRows, "figures");
}

/**
 * @param {CapacityView} view
 * @param {Actions} actions
 */
export const renderCapacity = (view, actions) => [
  renderVerdict(view.tone, view.headline, renderParagraphs(view.notes)),
  view.free_room.length > 0 &&
    renderSection(
      "Free room",
      h("p", "", view.yardstick),
      renderDataTable("Free room", view.free_room),
      h("p", "", `The largest pod that fits: ${view.largest}.`),
    ),
  renderSection("The nodes", renderNodeMap(view.picture)),
  renderSection("Each group", renderDataTable("Each group", view.groups)),
  view.requesters.length > 0 &&
    renderSection("Who requests most", renderDataTable("Who requests most", view.requesters)),
  view.pools.length > 0 &&
    renderSection(
      "Room to grow",
      h(
        "dl",
        "",
        ...view.pools.map(([name, headroom]) => [h("dt", "", name), h("dd", "", headroom)]),
      ),
    ),
  renderUnchecked(view.unchecked, actions),
];
