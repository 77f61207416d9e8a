// Renders an exercise: its problem, its four options and its solution.

/** @import { Child } from "../dom.js" */
/** @import { Problem, Solution } from "../types.js" */
import {
  createTag,
  renderInlineCode,
  renderSection,
  renderTable,
  renderVerdict,
} from "../components.js";
import { h } from "../dom.js";

/** @param {Problem["nodes"]} nodes */
function renderNodeTable(nodes) {
  /** @type {[string, string[][]][]} */
  const allColumns = [
    ["Labels", nodes.map((node) => node.labels)],
    ["Taints", nodes.map((node) => (node.cordoned ? ["cordoned", ...node.taints] : node.taints))],
    ["Room", nodes.map((node) => node.room)],
    ["Running", nodes.map((node) => node.pods)],
  ];
  const columns = allColumns.filter(([, cells]) => cells.some((cell) => cell.length));
  const rows = nodes.map(({ name }, i) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, h("code", "", name)),
      columns.map(([, cells]) =>
        h(
          "td",
          "",
          cells[i]?.map((text) => h("div", "", text)),
        ),
      ),
    ),
  );
  return renderTable("The nodes", ["Node", ...columns.map(([title]) => title)], rows, "nodes");
}

/** @param {Problem} problem */
export const renderProblem = (problem) => [
  h("h2", { tabindex: -1 }, problem.title),
  h("p", "lead", renderInlineCode(problem.situation)),
  renderNodeTable(problem.nodes),
  problem.others.length > 0 &&
    h(
      "ul",
      "plain",
      problem.others.map((line) => h("li", "", h("code", "", line))),
    ),
  h("pre", "wrapped", problem.pod),
  h("p", "", h("strong", "", problem.status)),
  problem.event && h("pre", "wrapped", problem.event),
  h("p", "goal", h("strong", "", "Goal: "), renderInlineCode(problem.goal)),
];

/**
 * @param {Problem} problem
 * @param {string | null} selectedLetter
 * @param {{onSelect?: (letter: string) => void, onSubmit(letter: string | null): void}} handlers
 * @param {Child} buttons
 */
export function renderChoices(problem, selectedLetter, handlers, buttons) {
  const options = problem.options.map(({ letter, text }) => {
    const radio = h("input", {
      type: "radio",
      name: "option",
      value: letter,
      checked: letter === selectedLetter,
    });
    radio.required = !handlers.onSelect;
    radio.addEventListener("change", () => handlers.onSelect?.(letter));
    return h("label", "option", radio, h("b", "", letter), h("span", "", renderInlineCode(text)));
  });
  const form = h(
    "form",
    "part",
    h("fieldset", "", h("legend", "muted", problem.question), options),
    h("div", "tools", buttons),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handlers.onSubmit(new FormData(form).get("option")?.toString() ?? null);
  });
  return form;
}

/**
 * @param {Solution} solution
 * @param {string | null} selectedLetter
 */
export function renderSolution(
  { result: [headline, tone], options, best, trap, terms },
  selectedLetter,
) {
  const optionItems = options.map(({ letter, text, temptation, result, why }) =>
    h(
      "li",
      letter === best ? "option best" : "option",
      h("b", "", letter),
      h(
        "div",
        "",
        h("p", "", h("strong", "", renderInlineCode(text))),
        h(
          "p",
          "tools",
          createTag(result[1], result[0]),
          letter === selectedLetter && createTag("plain", "your answer"),
        ),
        h("p", "muted", renderInlineCode(temptation)),
        h("p", "", "What happens: ", why),
      ),
    ),
  );
  return h(
    "div",
    "part",
    renderVerdict(tone, headline),
    h("ul", "plain judged", optionItems),
    renderSection("The common trap", h("p", "", renderInlineCode(trap))),
    renderSection(
      "Key terms",
      h(
        "dl",
        "",
        terms.map(({ term, meaning }) => [
          h("dt", "", term),
          h("dd", "", renderInlineCode(meaning)),
        ]),
      ),
    ),
  );
}
