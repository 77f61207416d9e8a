// The node map before a plan and after each of its stages.

/** @import { Actions, Stages } from "../types.js" */
import { renderParagraphs, renderSection } from "../components.js";
import { h, setChildren } from "../dom.js";
import { getErrorMessage } from "../formatting.js";
import { renderNodeMap } from "./node-map.js";

/**
 * @param {Stages} initialStages
 * @param {Actions} actions
 */
export function renderStages(initialStages, actions) {
  const body = h("div");
  const dropdown = h(
    "select",
    "",
    initialStages.names.map((name) => h("option", "", name)),
  );
  dropdown.selectedIndex = initialStages.chosen;
  /** @param {Stages} stages */
  const renderStage = ({ captions, picture }) =>
    setChildren(body, renderParagraphs(captions), renderNodeMap(picture));
  dropdown.addEventListener("change", async () => {
    const stage = dropdown.selectedIndex;
    body.ariaBusy = "true";
    try {
      const view = await actions.fetchView({ stage });
      if (view.kind === "plan" && stage === dropdown.selectedIndex) renderStage(view.stages);
    } catch (error) {
      setChildren(body, h("p", "", getErrorMessage(error)));
    }
    body.ariaBusy = null;
  });
  renderStage(initialStages);
  const stageSelector =
    initialStages.names.length > 1 && h("label", "field stage", "Stage", dropdown);
  return renderSection("The nodes", stageSelector, body);
}
