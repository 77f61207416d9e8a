// The filterable list of lint findings, with links to their source lines.

/** @import { Actions, Finding, Severity } from "../types.js" */
import { createButton, createTag, renderSection, SEVERITY_TONES } from "../components.js";
import { h, matchesFilter, setChildren } from "../dom.js";
import { capitalize, pluralize } from "../formatting.js";

/** @type {Severity[]} */
export const SEVERITIES = ["error", "warning", "note"];
const MAX_FINDINGS = 200;

/** @param {Severity[]} severities The severity of each finding of a workload. */
export function createFindingsTag(severities) {
  const maxSeverity = SEVERITIES.find((level) => severities.includes(level));
  return (
    maxSeverity && createTag(SEVERITY_TONES[maxSeverity], pluralize(severities.length, "finding"))
  );
}

/**
 * @param {Finding} finding
 * @param {Actions} actions
 */
function renderFinding({ rule, severity, message, file, line, help }, actions) {
  const selectLine = actions.getLineSelector(file, line);
  const location = [file, line && `line ${line}`].filter(Boolean).join(", ");
  return h(
    "li",
    `finding ${SEVERITY_TONES[severity]}`,
    h(
      "div",
      "tools",
      createTag(SEVERITY_TONES[severity], severity),
      h("a", { href: `#reference/${rule}` }, rule),
      selectLine ? createButton(`Line ${line}`, selectLine, "quiet") : h("span", "muted", location),
    ),
    h("p", "", message),
    help && h("p", "muted", help),
  );
}

/**
 * @param {Finding[]} findings
 * @param {Actions} actions
 */
export function renderFindings(findings, actions) {
  if (!findings.length) {
    const link = h("a", { href: "#reference" }, "rules that fail silently");
    return renderSection("Findings", h("p", "muted", "None: it breaks none of the ", link, "."));
  }
  const searchInput = h("input", { type: "search", spellcheck: "false" });
  const severityDropdown = h(
    "select",
    "",
    h("option", { value: "" }, `All (${findings.length})`),
    SEVERITIES.map((value) => {
      const findingCount = findings.filter(({ severity }) => severity === value).length;
      return h("option", { value }, `${capitalize(value)}s (${findingCount})`);
    }),
  );
  const cards = findings.map((finding) => renderFinding(finding, actions));
  const list = h("ul", "findings");
  const statusMessage = h("p", { class: "muted", role: "status" });

  function applyFilter() {
    const matchingCards = cards.filter(
      (card, i) =>
        (!severityDropdown.value || findings[i]?.severity === severityDropdown.value) &&
        matchesFilter(card, searchInput.value),
    );
    const visibleCards = matchingCards.slice(0, MAX_FINDINGS);
    setChildren(list, visibleCards);
    const totalLabel = pluralize(findings.length, "finding");
    setChildren(
      statusMessage,
      visibleCards.length < findings.length &&
        (visibleCards.length
          ? `Showing ${visibleCards.length} of ${totalLabel}.`
          : `No match among ${totalLabel}. Clear the filter to see all.`),
    );
  }

  const toolbar = h(
    "div",
    "tools",
    h("label", "field", "Filter", searchInput),
    h("label", "field", "Severity", severityDropdown),
  );
  toolbar.addEventListener("input", applyFilter);
  applyFilter();
  return renderSection("Findings", toolbar, list, statusMessage);
}
