// The checks that were skipped, and the commands that fetch their missing input.

/** @import { Actions, Unchecked } from "../types.js" */
import { createButton, createTag, renderCommand, renderSection } from "../components.js";
import { h } from "../dom.js";

/**
 * @param {Unchecked[]} entries
 * @param {Actions} actions
 */
export function renderUnchecked(entries, actions) {
  if (!entries.length) {
    const text = "Nothing that the default scheduler goes by is missing from the input.";
    return renderSection("Not covered", h("p", "muted", text));
  }
  const items = entries
    .toSorted((a, b) => Number(b.decisive) - Number(a.decisive))
    .map(({ sentence, how, decisive }) =>
      h(
        "li",
        "",
        h(
          "p",
          "",
          decisive
            ? createTag("unsure", "could change the answer")
            : createTag("plain", "seldom matters"),
          ` ${sentence}`,
        ),
        how && renderCommand(how),
      ),
    );
  const editorTitles = [...new Set(entries.map(({ box }) => box))].sort();
  return renderSection(
    "Not covered",
    h("ul", "plain", items),
    h(
      "p",
      "tools muted",
      entries.some(({ how }) => how) && "Save what a command prints, and then:",
      editorTitles.map((box) =>
        createButton(box === "Pod" ? "Open a manifest in Pod" : "Add a file to Cluster", () =>
          actions.addFile(box),
        ),
      ),
    ),
  );
}
