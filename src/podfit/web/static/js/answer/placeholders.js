// The welcome screen and the error screens, which are shown when there is no answer.

/** @import { Actions } from "../types.js" */
import { createButton, renderCommand, renderVerdict } from "../components.js";
import { h } from "../dom.js";
import { InputError, InternalError } from "../engine/engine.js";
import { capitalize, getErrorMessage } from "../formatting.js";

export const DUMP_COMMAND =
  "kubectl get nodes,pods,ns,pdb,quota,limits,priorityclasses,runtimeclasses,deploy,rs,sts,ds,jobs,cronjobs,hpa,svc,pvc,pv,sc,csinodes,csidrivers,csistoragecapacities,volumeattachments -A -o json > cluster.json";

export function renderWelcome(warning = "") {
  /** @type {(given: string, result: string) => HTMLElement[]} */
  const renderUseCase = (input, result) => [h("dt", "", input), h("dd", "", result)];
  return [
    warning &&
      renderVerdict("plain", warning, h("p", "", "Fill in either one, or pick an example.")),
    h(
      "div",
      "welcome",
      h("h2", "", "Why is my pod Pending?"),
      h(
        "p",
        "lead",
        "See where a pod can land, every reason why the other nodes refuse it, and the smallest " +
          "change that gets it scheduled, by the rules of kube-scheduler 1.29 to 1.36.",
      ),
      h("p", "", "Pick an example above, or run this and drop the file anywhere on the page:"),
      renderCommand(DUMP_COMMAND),
      h(
        "p",
        "",
        "To see whether an autoscaler adds a node, drop the output of podfit snapshot, which has " +
          "the pools. Node groups and instance types from aws, gcloud or az can go with it.",
      ),
      h(
        "dl",
        "",
        renderUseCase(
          "A cluster and a pod",
          "Where it lands, why not elsewhere, and fixes that were tried.",
        ),
        renderUseCase("Only a cluster", "The same, for every Pending pod in it."),
        renderUseCase(
          "Only a manifest",
          "What Kubernetes accepts in it, and then silently does wrong.",
        ),
        renderUseCase(
          "Only an event",
          "What a FailedScheduling message means, and what it may hide.",
        ),
      ),
      h(
        "p",
        "muted",
        "What you paste stays in this tab, and is not stored. Once the engine has loaded, the " +
          "page's security policy forbids any request, so you may go offline first.",
      ),
    ),
  ];
}

/**
 * @param {unknown} error
 * @param {Actions["getLineSelector"]} getLineSelector
 * @param {(error: InputError) => unknown} onMove Moves the input to the correct editor.
 */
export function renderError(error, getLineSelector, onMove) {
  if (error instanceof InputError) {
    const { file, line, message, move } = error;
    const selectLine = getLineSelector(file, line);
    const location = [file, line && `line ${line}`].filter(Boolean).join(", ");
    return renderVerdict(
      "bad",
      file ? `${file} cannot be used as it is.` : "That cannot be done.",
      h("p", "cause", `${location ? `${location}: ${message}` : capitalize(message)}`),
      selectLine && createButton(`Go to line ${line}`, selectLine),
      move &&
        createButton(move.swap ? "Swap Cluster and Pod" : `Move it to ${move.to}`, () =>
          onMove(error),
        ),
    );
  }
  if (error instanceof InternalError) {
    return renderVerdict(
      "bad",
      "podfit failed on this input, which is a bug in podfit.",
      h(
        "details",
        "",
        h("summary", "", "Details for a report"),
        h("pre", "wrapped", error.message),
      ),
    );
  }
  return renderVerdict("unsure", "There is no answer.", h("p", "", getErrorMessage(error)));
}
