// The node map: requests per node, by pool and zone. Large clusters use squares, not cards.

/** @import { NodeGroup, NodeMap, NodeTile, ResourceBar } from "../types.js" */
import { h, setChildren } from "../dom.js";
import { pluralize } from "../formatting.js";

const MOST_REQUESTED_LABEL = "Fullest resource";
const MAX_LARGE_CARDS = 16;
const MAX_LARGE_SQUARES = 600;
/** @type {Record<string, string>} */
const SHORT_NAMES = { memory: "mem", "pod slots": "pods" };

/** @type {[kind: string, text: string, shows: (tile: NodeTile) => boolean][]} */
const LEGEND = [
  ["daemons", "DaemonSets", ({ bars }) => bars.some((bar) => bar.daemon_sets > 0)],
  ["pods", "Requested", ({ bars }) => bars.some((bar) => bar.requested !== null)],
  ["arrived", "Pods that arrive", ({ bars }) => bars.some((bar) => bar.arrived > 0)],
  ["closed", "Tainted or unavailable", (tile) => tile.closed],
  ["unknown", "Unknown", ({ bars }) => bars.some((bar) => bar.requested === null)],
  ["added", "New node", (tile) => tile.change === "added"],
  ["removed", "Removed", (tile) => tile.change === "removed"],
  ["stuck", "Stuck", (tile) => tile.stuck],
];

/** @param {NodeTile} tile */
const getStateClasses = ({ change, closed, stuck }) =>
  [change, closed && "closed", stuck && "stuck"].filter(Boolean).join(" ");

/**
 * Sets widths through the CSSOM, because the Content Security Policy blocks `style` attributes.
 * @param {string} className
 * @param {ResourceBar | undefined} bar
 */
function renderGauge(className, bar) {
  const element = h("span", `gauge ${className}${bar?.requested === null ? " unknown" : ""}`);
  if (bar?.requested) {
    element.style.setProperty("--daemons", `${bar.daemon_sets}%`);
    element.style.setProperty("--stayed", `${bar.requested - bar.arrived}%`);
    element.style.setProperty("--requested", `${bar.requested}%`);
  }
  return element;
}

/** @param {NodeTile} tile */
function renderNodeCard(tile) {
  const bars = tile.bars.map((bar) => [
    h("span", "what", SHORT_NAMES[bar.resource] ?? bar.resource.replace(/^.*\//, "")),
    renderGauge("", bar),
    h("span", "", bar.percent),
  ]);
  return h(
    "li",
    `node ${getStateClasses(tile)}`,
    h("b", "", tile.name.replace(/^([^.]*[a-z][^.]*)\..*/, "$1")),
    bars.length > 0 && h("div", "bars", ...bars),
    tile.notes.map((note) => h("div", "", note)),
    tile.taints && h("span", "unseen", `Tainted ${tile.taints}`),
  );
}

/**
 * @param {NodeTile} tile
 * @param {string} resource
 */
function selectBar({ bars }, resource) {
  if (resource !== MOST_REQUESTED_LABEL) return bars.find((bar) => bar.resource === resource);
  return bars.toSorted((left, right) => (right.requested ?? -1) - (left.requested ?? -1))[0];
}

/**
 * Sorts stuck nodes first, then by descending requests, with unavailable nodes last.
 * @param {NodeTile[]} tiles
 * @param {string} resource
 */
function sortTiles(tiles, resource) {
  const ranked = tiles.map((tile) => {
    const bar = selectBar(tile, resource);
    return { tile, bar, rank: tile.stuck ? 200 : (bar?.requested ?? -1) - (tile.closed ? 200 : 0) };
  });
  return ranked.sort((left, right) => right.rank - left.rank);
}

/** @param {NodeTile} tile */
const renderNodeDetails = ({ name, bars, notes, taints }) => [
  h("b", "", name),
  [
    "",
    ...bars.map((bar) => `${bar.resource} ${bar.amounts}`),
    ...notes,
    ...(taints ? [`Tainted ${taints}`] : []),
  ].join(" · "),
];

/** @param {NodeMap} picture */
export function renderNodeMap({ cards, bands, left_out: omittedCount }) {
  const tiles = bands.flatMap(([, blocks]) => blocks.flatMap((block) => block.tiles));
  const resources = new Set(tiles.flatMap(({ bars }) => bars.map((bar) => bar.resource)));
  const resourceDropdown = h(
    "select",
    "",
    [MOST_REQUESTED_LABEL, ...resources].map((name) => h("option", "", name)),
  );
  const searchInput = h("input", { type: "search", spellcheck: "false" });
  const detailsElement = h("p", { class: "told", role: "status" });
  const layoutClass = cards ? "cards" : tiles.length > MAX_LARGE_SQUARES ? "dots" : "squares";
  const body = h("div", `picture ${layoutClass}${tiles.length <= MAX_LARGE_CARDS ? " large" : ""}`);
  /** @type {Map<Element, NodeTile>} */
  const tilesByElement = new Map();

  /** @param {NodeGroup} block */
  function renderGroup({ title, summary, tiles: groupTiles }) {
    /**
     * @param {HTMLElement} element
     * @param {NodeTile} tile
     */
    const registerTile = (element, tile) => tilesByElement.set(element, tile) && element;
    const nodes = cards
      ? h(
          "ul",
          "nodes",
          groupTiles.map((tile) => registerTile(renderNodeCard(tile), tile)),
        )
      : h(
          "div",
          { class: "nodes", role: "img", "aria-label": `${title}: ${summary}` },
          sortTiles(groupTiles, resourceDropdown.value).map(({ tile, bar }) =>
            registerTile(renderGauge(`node ${getStateClasses(tile)}`, bar), tile),
          ),
        );
    return h(
      "div",
      "block",
      h("p", "", h("b", "", title), " ", h("span", "muted", summary)),
      nodes,
    );
  }

  /** @param {Element | null | undefined} element */
  function showDetails(element) {
    const tile = element && tilesByElement.get(element);
    body.querySelector(".picked")?.classList.remove("picked");
    element?.classList.add("picked");
    setChildren(
      detailsElement,
      tile ? renderNodeDetails(tile) : searchInput.value.trim() && "No node has such a name.",
    );
  }

  function applySearch() {
    const text = searchInput.value.trim().toLowerCase();
    const matches = [...tilesByElement].filter(([, { name }]) => text && name.includes(text));
    showDetails((matches.find(([, { name }]) => name === text) ?? matches[0])?.[0]);
  }

  function renderGroups() {
    tilesByElement.clear();
    setChildren(
      body,
      ...bands.map(([title, blocks]) => [
        title && h("h4", "", title),
        h("div", "band", blocks.map(renderGroup)),
      ]),
    );
    applySearch();
  }

  body.addEventListener("pointerover", ({ target }) => {
    const node = target instanceof Element && target.closest(".node");
    if (node) showDetails(node);
  });
  body.addEventListener(
    "pointerleave",
    ({ pointerType }) => pointerType === "mouse" && applySearch(),
  );
  searchInput.addEventListener("input", applySearch);
  resourceDropdown.addEventListener("change", renderGroups);
  renderGroups();
  const legend = LEGEND.filter(([, , appliesTo]) => tiles.some(appliesTo));
  return h(
    "div",
    "picture-frame",
    !cards &&
      h(
        "div",
        "tools",
        h("label", "field", "Fill by", resourceDropdown),
        h("label", "field", "Find a node", searchInput),
      ),
    h(
      "p",
      "legend",
      legend.map(([className, text]) => h("span", "", h("span", `gauge key ${className}`), text)),
      h("span", "", "Point at a node, or tap it, for its figures."),
    ),
    body,
    omittedCount > 0 &&
      h("p", "muted", `The picture leaves out ${pluralize(omittedCount, "more group")}.`),
    detailsElement,
  );
}
