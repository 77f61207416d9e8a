// The reference page: scheduling basics, and the documentation of each lint rule.

/** @import { Rule } from "./types.js" */
import { createTag, renderInlineCode, SEVERITY_TONES } from "./components.js";
import { h, matchesFilter, setChildren } from "./dom.js";

const BASICS = [
  [
    "Required rules refuse, preferred rules rank.",
    "A preference that no node meets changes nothing, and nothing says so.",
  ],
  [
    "Expressions are ANDed, terms are ORed.",
    "One more entry in `nodeSelectorTerms` widens the choice of nodes.",
  ],
  [
    "A toleration allows, and does not attract.",
    "To send a pod to a node, it needs a selector or an affinity too.",
  ],
  ["Requests count, not usage.", "An idle node is full if its pods have requested all of it."],
  [
    "The event shows each node's first refusal only.",
    "The order is: cordon, taints, node labels, host ports, resources, volumes, spread, pod affinity.",
  ],
];

/** @param {Rule} rule */
const renderRule = ({ name, severity, title, explanation }) =>
  h(
    "article",
    { class: "rule", id: `rule-${name}`, tabindex: -1 },
    h("h3", "", title),
    h("p", "", createTag(SEVERITY_TONES[severity], severity), " ", h("code", "muted", name)),
    explanation.split("\n\n").map((paragraph) => h("p", "", renderInlineCode(paragraph))),
  );

/** @param {Rule[]} rules */
export function renderReference(rules) {
  const ruleElements = rules.map(renderRule);
  const searchInput = h("input", { type: "search", spellcheck: "false" });
  const statusMessage = h("p", { class: "muted", role: "status" });
  searchInput.addEventListener("input", () => {
    for (const ruleElement of ruleElements)
      ruleElement.hidden = !matchesFilter(ruleElement, searchInput.value);
    setChildren(
      statusMessage,
      ruleElements.every((ruleElement) => ruleElement.hidden) &&
        "No rule has that text. Try one word.",
    );
  });
  return [
    h("h2", "", "How the scheduler reads a pod"),
    h(
      "ul",
      "basics",
      BASICS.map(([summary, detail = ""]) =>
        h("li", "", h("strong", "", summary), " ", renderInlineCode(detail)),
      ),
    ),
    h("h2", "", "Rules that fail silently"),
    h(
      "p",
      "muted",
      "The tester looks for each of these. The severity is the gravest that it gives.",
    ),
    h("label", "field", "Find a rule", searchInput),
    statusMessage,
    ruleElements,
  ];
}
