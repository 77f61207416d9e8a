// The `-o json` report. It can be large, so it is generated on demand.

/** @import { Actions } from "../types.js" */
import { createButton, createCopyButton, downloadFile } from "../components.js";
import { h, setChildren } from "../dom.js";
import { formatSize, getErrorMessage } from "../formatting.js";

const MAX_PREVIEW_LENGTH = 200_000;

/** @param {Actions} actions */
export function renderJson(actions) {
  const body = h("div");
  const details = h("details", "", h("summary", "", "Show JSON"), body);
  details.addEventListener("toggle", async () => {
    if (!details.open || body.hasChildNodes()) return;
    const text = await actions.fetchJson().catch(getErrorMessage);
    setChildren(
      body,
      h("pre", { class: "json", tabindex: 0 }, text.slice(0, MAX_PREVIEW_LENGTH)),
      text.length > MAX_PREVIEW_LENGTH &&
        h(
          "p",
          "muted",
          `This is the start of ${formatSize(text.length)}. Copy or save it for the rest.`,
        ),
    );
  });
  const saveButton = createButton(
    "Save JSON",
    async () => downloadFile("podfit.json", await actions.fetchJson()),
    "quiet",
  );
  return h(
    "div",
    "part as-json",
    h("div", "tools", createCopyButton(actions.fetchJson, "Copy JSON"), saveButton),
    details,
  );
}
