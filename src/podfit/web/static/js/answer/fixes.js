// Fixes with their diffs and commands, hints, and changes that do not fix the pod.

/** @import { Actions, ExplainView, Fix, Tone } from "../types.js" */
import {
  createButton,
  createCopyButton,
  createGlyph,
  createTag,
  renderCommand,
  renderSection,
} from "../components.js";
import { h } from "../dom.js";

/** @type {Record<Fix["risk"], Tone>} */
const RISK_TONES = { safe: "good", weakens: "plain", cluster: "unsure", disruptive: "bad" };
/** @type {Record<string, string>} */
const LINE_CLASSES = { "+": "added", "-": "removed", "@": "place" };

/** @param {string[]} lines */
function renderDiff(lines) {
  // Strip the common indentation, which is large in a pod template.
  const codeLines = lines.filter((line) => line[0] !== "@" && line.slice(1).trim());
  const commonIndent = Math.min(...codeLines.map((line) => line.slice(1).search(/\S/)));
  const lineElements = lines.map((line) =>
    h(
      "span",
      LINE_CLASSES[line.charAt(0)],
      line[0] === "@"
        ? `${line.slice(3).replace(/:(\d+)$/, ", line $1")}\n`
        : `${line[0]} ${line.slice(1 + commonIndent)}\n`,
    ),
  );
  return h("pre", "diff", lineElements);
}

/**
 * @param {Fix} fix
 * @param {string} id
 * @param {() => void} [onApply]
 */
export function renderFixCard(fix, id, onApply) {
  const diffLines = [...fix.diff, ...fix.cluster_diff];
  const copyDiffButton = createCopyButton(() => `${diffLines.join("\n")}\n`, "Copy diff");
  copyDiffButton.setAttribute("aria-describedby", id);
  const isShortDiff = fix.cluster_diff.length <= 6;
  return h(
    "li",
    fix.is_harmful ? "fix harmful" : "fix",
    h(
      "div",
      "fix-head",
      h("h4", { id }, fix.summary),
      diffLines.length > 0 && copyDiffButton,
      fix.can_apply &&
        onApply &&
        createButton("Apply", onApply, { class: "apply", "aria-describedby": id }),
    ),
    h("p", "", createTag(RISK_TONES[fix.risk], fix.risk_words), ` ${fix.remarks.join(" ")}`),
    fix.diff.length > 0 && renderDiff(fix.diff),
    fix.cluster_diff.length > 0 &&
      (isShortDiff
        ? renderDiff(fix.cluster_diff)
        : h("details", "", h("summary", "", "The change in full"), renderDiff(fix.cluster_diff))),
    fix.commands.map(renderCommand),
  );
}

/**
 * @param {Fix[]} fixes
 * @param {number} podIndex The index of the pod or workload in the result.
 * @param {Actions} actions
 */
export const renderFixCards = (fixes, podIndex, actions) => [
  h(
    "ol",
    "fixes",
    fixes.map((fix, i) =>
      renderFixCard(fix, `fix-${podIndex}-${i}`, () => actions.applyFix(podIndex, i, fix.summary)),
    ),
  ),
  fixes.some((fix) => fix.can_apply) && h("p", "muted", "Apply edits only the text on this page."),
];

/**
 * @param {string} heading
 * @param {ExplainView["hints"]} hints
 */
export function renderHints(heading, hints) {
  const items = hints.map((hint) =>
    h("div", "", h("p", "", hint.text), hint.command && renderCommand(hint.command)),
  );
  return items.length > 0 && renderSection(heading, items);
}

/**
 * @param {ExplainView} view
 * @param {Actions} actions
 */
export function renderFixes(view, actions) {
  const nonFixItems = view.non_fixes.map(({ summary, why }) =>
    h("li", "who", createGlyph("bad"), h("div", "", summary, h("div", "muted", why))),
  );
  const showFixes = view.hold ? view.fixes.length > 0 : view.verdict === "pending";
  return [
    renderHints(view.headings.hints, view.hints),
    showFixes &&
      renderSection(
        view.headings.fixes,
        view.fixes.length
          ? renderFixCards(view.fixes, view.index, actions)
          : h(
              "p",
              "",
              "No change that podfit tried gets it to land. Start with the first row of the grid: it is the nearest miss.",
            ),
        view.cut_short && h("p", "muted", view.cut_short),
      ),
    nonFixItems.length > 0 && renderSection(view.headings.non_fixes, h("ul", "plain", nonFixItems)),
  ];
}
