/** @import { Content } from "./types.js" */

import { createButton } from "./components.js";
import { getElement, setChildren } from "./dom.js";
import { fetchFile } from "./engine/download.js";
import { Engine } from "./engine/engine.js";
import { Practice } from "./practice/practice.js";
import { renderReference } from "./reference.js";
import { Tester } from "./tester.js";

const engine = new Engine((status, progress) => {
  const progressBar = getElement("#engine-progress", HTMLProgressElement);
  const statusElement = getElement("#engine-state", HTMLElement);
  progressBar.hidden = progress === "done";
  if (typeof progress === "number") progressBar.value = progress;
  else progressBar.removeAttribute("value");
  if (statusElement.textContent !== status) statusElement.textContent = status;
});
const tester = new Tester(engine);
const practice = new Practice(engine, (example) => {
  location.hash = "tester";
  applyRoute();
  tester.loadExample(example);
});

/** Shows the page that the URL fragment names. In `#reference/cpu-unit`, `cpu-unit` is a rule. */
function applyRoute() {
  const [requestedPage = "", ruleName] = location.hash.slice(1).split("/");
  const pageName = ["practice", "reference"].includes(requestedPage) ? requestedPage : "tester";
  for (const link of document.querySelectorAll("nav a")) {
    const linkPage = link.getAttribute("href")?.slice(1);
    getElement(`#view-${linkPage}`, HTMLElement).hidden = linkPage !== pageName;
    link.ariaCurrent = linkPage === pageName ? "page" : null;
  }
  if (pageName === "practice") practice.activate();
  if (ruleName) document.getElementById(`rule-${ruleName}`)?.focus();
}

/** @type {Promise<Content>} */
const content = fetchFile("content.json").then((response) => response.json());
engine.load(content.then((loaded) => loaded.engine));
addEventListener("hashchange", applyRoute);
applyRoute();

const { examples, rules } = await content;
getElement("#examples", HTMLElement).append(
  ...examples.map((example) =>
    createButton(example.title, () => tester.loadExample(example), "chip"),
  ),
);
setChildren(getElement("#view-reference", HTMLElement), renderReference(rules));
applyRoute();
