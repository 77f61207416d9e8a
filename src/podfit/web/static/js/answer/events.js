// The explanation of a FailedScheduling message, derived from its text only.

/** @import { SchedulingEvent } from "../types.js" */
import {
  renderCommand,
  renderParagraphs,
  renderSection,
  renderTable,
  renderVerdict,
} from "../components.js";
import { h } from "../dom.js";
import { pluralize } from "../formatting.js";
import { DUMP_COMMAND } from "./placeholders.js";

const MAX_EVENTS = 20;

/** @param {SchedulingEvent["reasons"]} reasons */
function renderReasons(reasons) {
  const rows = reasons
    .toSorted((a, b) => (b.count ?? 0) - (a.count ?? 0))
    .map(({ count: nodeCount, text, meaning }) =>
      h(
        "tr",
        "",
        h("td", "number", nodeCount?.toLocaleString("en") ?? "–"),
        h("td", "", h("code", "", text), h("div", "muted", meaning)),
      ),
    );
  return renderSection("Reasons", renderTable("The message's reasons", ["Count", "Reason"], rows));
}

/** @param {SchedulingEvent["conclusions"][number]} conclusion */
const renderConclusion = ([title, sentences]) =>
  renderSection(
    title,
    h(
      "ul",
      "",
      sentences.map((text) => h("li", "", text)),
    ),
  );

/** @param {SchedulingEvent} event */
function renderEvent(event) {
  return h(
    "div",
    "event",
    renderVerdict(
      event.reasons.length ? "bad" : "unsure",
      event.summary,
      renderParagraphs([...event.notes, `${event.origin} This goes by the message alone.`]),
    ),
    event.reasons.length > 0 && renderReasons(event.reasons),
    event.conclusions.map(renderConclusion),
    event.preemption && renderSection("Preemption", h("p", "", event.preemption)),
    renderSection(
      "Next",
      h("p", "", "For every reason on every node, run this and drop the file on the page:"),
      renderCommand(DUMP_COMMAND),
      event.next_steps.map((step) => [h("p", "", `${step.why}:`), renderCommand(step.command)]),
    ),
  );
}

/** @param {SchedulingEvent[]} events */
export const renderEvents = (events) => [
  ...events.slice(0, MAX_EVENTS).map(renderEvent),
  events.length > MAX_EVENTS &&
    h("p", "muted", `The JSON has ${pluralize(events.length - MAX_EVENTS, "more message")}.`),
];
