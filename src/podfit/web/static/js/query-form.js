// The form that selects the query type and its parameters.

/** @import { Choices, Query } from "./types.js" */
import { createButton } from "./components.js";
import { getElement, h, setChildren } from "./dom.js";

/** @type {[keyof Choices, string][]} */
const NODE_SET_GROUPS = [
  ["pools", "Pools"],
  ["zones", "Zones"],
];
/** @type {[keyof Choices, string][]} */
const NODE_GROUPS = [...NODE_SET_GROUPS, ["nodes", "Nodes"], ["labels", "Other labels"]];
/**
 * The placeholder and the option groups of each dropdown, by control name.
 * @type {Record<string, [string, [keyof Choices, string][]]>}
 */
const DROPDOWNS = {
  namespace: ["All", [["namespaces", "Namespaces"]]],
  subject: ["", [["subjects", "Pods and workloads"]]],
  by: ["Pool and zone", [["keys", "Labels"]]],
  drain: ["Nothing", NODE_GROUPS],
  lose: ["Nothing", [...NODE_SET_GROUPS, ["hosts", "Nodes"], ["labels", "Other labels"]]],
  survive: [
    "No label",
    [
      ["keys", "Value of this label"],
      ["host_key", "Node"],
    ],
  ],
  roll: ["Nothing", NODE_GROUPS],
  as_type: ["The same", [["types", "Instance types"]]],
  shrink: ["Nothing", [...NODE_SET_GROUPS, ["labels", "Other labels"]]],
  like: [
    "None to add",
    [
      ["pools", "Pools"],
      ["types", "Instance types"],
      ["nodes", "Nodes"],
    ],
  ],
};

/** Changing one of these controls runs the query immediately. */
const AUTO_SUBMIT_CONTROLS = ["asks", "by", "namespace", "subject"];

export class QueryForm {
  #form = getElement("#questions", HTMLFormElement);
  /** @type {Map<string, string>} The label of each additional drain target, by value. */
  #drainSelections = new Map();
  /** @type {Record<string, string>} An example's selections, applied by `setChoices`. */
  #pendingSelections = {};
  /** @type {Map<string, string>} The current options of each dropdown, as JSON. */
  #serializedOptions = new Map();

  /** @param {(isSubmitted: boolean) => void} runQuery */
  constructor(runQuery) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      runQuery(true);
    });
    this.#form.addEventListener("change", ({ target }) => {
      const name = target instanceof Element ? target.getAttribute("name") : null;
      if (name === "roll") this.#getDropdown("shrink").value = "";
      if (name === "shrink") this.#getDropdown("roll").value = "";
      this.#updateControls();
      if (name && AUTO_SUBMIT_CONTROLS.includes(name)) runQuery(false);
    });
    for (const [name, [placeholder]] of Object.entries(DROPDOWNS)) {
      setChildren(this.#getDropdown(name), h("option", { value: "" }, placeholder));
    }
  }

  #addDrainButton = createButton(
    "Drain another with it",
    () => {
      const dropdown = this.#getDropdown("drain");
      this.#drainSelections.set(dropdown.value, dropdown.selectedOptions[0]?.text ?? "");
      dropdown.value = "";
      this.#updateControls();
      dropdown.focus();
    },
    "quiet",
  );

  get #queryType() {
    return getElement(":checked", HTMLInputElement, this.#form).value;
  }

  get hasDropdowns() {
    return this.#queryType !== "plan";
  }

  get needsPod() {
    return this.#queryType === "plan" || this.#queryType === "try";
  }

  /** @returns {Omit<Query, "inputs">} */
  get state() {
    const asks = this.#queryType;
    const formData = new FormData(this.#form);
    /** @param {string} name A disabled control yields an empty string. */
    const getText = (name) => String(formData.get(name) ?? "");
    if (asks === "capacity") return { asks, by: getText("by") };
    if (asks === "try") return { asks, subject: getText("subject") };
    if (asks === "plan") return { asks };
    if (asks !== "maintenance") return { asks, namespace: getText("namespace") };
    /** @param {string} name Truncated to an integer. The engine validates the range. */
    const getIntegerField = (name) => {
      const value = Math.max(-1, Math.min(Math.trunc(Number(getText(name))), 1e9));
      return formData.has(name) ? { [name]: value } : {};
    };
    return {
      asks,
      install: formData.has("install"),
      allow_degraded: formData.has("allow_degraded"),
      drain: [...this.#drainSelections.keys(), getText("drain")].join(" "),
      ...Object.fromEntries(
        ["lose", "survive", "roll", "as_type", "shrink", "like"].map((name) => [
          name,
          getText(name),
        ]),
      ),
      ...getIntegerField("surge"),
      ...getIntegerField("add"),
    };
  }

  /** @param {Choices} choices A selected value is retained if `choices` includes it. */
  setChoices(choices) {
    for (const [name, [placeholder, groups]] of Object.entries(DROPDOWNS)) {
      if (!groups.every(([kind]) => choices[kind])) continue;
      const serialized = JSON.stringify(groups.map(([kind]) => choices[kind]));
      const hasChanged = this.#serializedOptions.get(name) !== serialized;
      this.#serializedOptions.set(name, serialized);
      const dropdown = this.#getDropdown(name);
      const selectedValue = this.#pendingSelections[name] ?? dropdown.value;
      const visibleGroups = groups.filter(([kind]) => hasChanged && choices[kind]?.length);
      const options = visibleGroups.map(([kind, label]) =>
        h(
          "optgroup",
          { label },
          choices[kind]?.map(([value, text]) => h("option", { value }, text)),
        ),
      );
      if (hasChanged)
        setChildren(dropdown, placeholder && h("option", { value: "" }, placeholder), options);
      dropdown.value = selectedValue;
      if (dropdown.selectedIndex < 0) dropdown.selectedIndex = 0;
    }
    const availableValues = new Set(
      [...this.#getDropdown("drain").options].map(({ value }) => value),
    );
    this.#drainSelections = new Map(
      [...this.#drainSelections].filter(([value]) => availableValues.has(value)),
    );
    this.#pendingSelections = {};
    this.#updateControls();
  }

  /**
   * @param {string} asks
   * @param {Record<string, string>} selections
   */
  reset(asks, selections) {
    this.#form.reset();
    this.#drainSelections.clear();
    this.#pendingSelections = selections;
    this.selectQueryType(asks);
  }

  /** @param {string} asks */
  selectQueryType(asks) {
    getElement(`input[value=${asks}]`, HTMLInputElement, this.#form).checked = true;
    this.#updateControls();
  }

  /** @param {string} name */
  #getDropdown(name) {
    return getElement(`[name=${name}]`, HTMLSelectElement, this.#form);
  }

  #updateControls() {
    for (const panel of document.querySelectorAll("[data-asks]")) {
      const isApplicable = panel.getAttribute("data-asks")?.split(" ").includes(this.#queryType);
      // A filter with a single option besides All has no effect.
      const dropdown = panel.querySelector(".filter");
      const isRedundant = dropdown && dropdown.querySelectorAll("optgroup option").length < 2;
      panel.toggleAttribute("hidden", !isApplicable || Boolean(isRedundant));
    }
    for (const [name, requiredControl] of Object.entries({
      surge: "roll",
      as_type: "roll",
      add: "like",
    })) {
      const control = getElement(`[name=${name}]`, HTMLElement, this.#form);
      control.toggleAttribute("disabled", !this.#getDropdown(requiredControl).value);
    }
    const chips = [...this.#drainSelections].map(([value, text]) => {
      const removeSelection = () => {
        this.#drainSelections.delete(value);
        this.#updateControls();
        this.#getDropdown("drain").focus();
      };
      return createButton(`${text} ✕`, removeSelection, {
        class: "chip",
        "aria-label": `Do not drain ${text}`,
      });
    });
    const controls = this.#getDropdown("drain").value ? [...chips, this.#addDrainButton] : chips;
    setChildren(
      getElement("#drained", HTMLElement),
      controls.map((control) => h("li", "", control)),
    );
  }
}
