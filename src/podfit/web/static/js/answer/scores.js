// The table of each feasible node's score by plugin.

/** @import { Grid } from "../types.js" */
import { renderSection, renderTable } from "../components.js";
import { h } from "../dom.js";

const MAX_NODES = 4;
/** @type {Record<string, string>} */
const PLUGIN_DESCRIPTIONS = {
  TaintToleration: "few untolerated PreferNoSchedule taints",
  NodeAffinity: "preferred node labels",
  NodeResourcesFit: "room left over",
  PodTopologySpread: "an even spread",
  InterPodAffinity: "preferred neighbours",
  NodeResourcesBalancedAllocation: "CPU and memory in balance",
  ImageLocality: "images already there",
};

/** @param {Grid} grid */
export function renderScores({ rows, domain }) {
  const rankedNodes = rows.flatMap(({ fit, count }) => (fit ? [{ ...fit, count }] : []));
  const topNodes = rankedNodes.slice(0, MAX_NODES);
  const plugins = Object.keys(topNodes[0]?.scores ?? {});
  if (!plugins.length) return null;
  const maxScore = Math.max(1, ...topNodes.flatMap((fit) => Object.values(fit.scores)));
  const pluginRows = plugins.map((plugin) => {
    const pluginScores = topNodes.map((fit) => fit.scores[plugin] ?? 0);
    const hasDifferentScores = new Set(pluginScores).size > 1;
    return h(
      "tr",
      hasDifferentScores ? "differs" : "",
      h(
        "th",
        { scope: "row" },
        plugin.split(/(?=[A-Z])/).map((word) => [word, h("wbr")]),
        h("div", "muted", PLUGIN_DESCRIPTIONS[plugin]),
      ),
      pluginScores.map((value) => {
        const bar = h("span", "bar");
        bar.style.width = `${(100 * value) / maxScore}%`;
        return h("td", "", String(value), bar);
      }),
    );
  });
  const totalRow = h(
    "tr",
    "total",
    h("th", { scope: "row" }, "Total"),
    topNodes.map((fit) => h("td", "", String(fit.score))),
  );
  const headings = topNodes.map(({ node, count }) => [
    h("code", "", node.slice(0, node.length - domain.length)),
    count > 1 && h("div", "muted", `and ${(count - 1).toLocaleString("en")} more`),
  ]);
  return renderSection(
    rankedNodes.length > topNodes.length
      ? `Score by plugin, for the best ${MAX_NODES}`
      : "Score by plugin",
    renderTable("Weighted scores", ["Plugin", ...headings], [...pluginRows, totalRow], "scores"),
  );
}
