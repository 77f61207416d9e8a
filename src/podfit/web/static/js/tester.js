// The tester page: runs queries on the inputs, and keeps the undo history.

/** @import { Engine } from "./engine/engine.js" */
/** @import { Actions, EditorState, EditorTitle, Example, Inputs, Query, ViewSelection } from "./types.js" */
import { AnswerPane } from "./answer/pane.js";
import { renderError, renderWelcome } from "./answer/placeholders.js";
import { renderReport } from "./answer/report.js";
import { getElement } from "./dom.js";
import { registerDropHandler } from "./drop.js";
import { EMPTY_STATE, isEmpty } from "./editor.js";
import { InputError } from "./engine/engine.js";
import { INPUT_KEYS, InputForm } from "./input-form.js";
import { QueryForm } from "./query-form.js";
import { loadFiles } from "./upload.js";

const POD_CLEARED_NOTICE = "Pod was emptied, as it was for the earlier cluster.";

export class Tester {
  #engine;
  #pane;
  #queryForm = new QueryForm((isSubmitted) => (isSubmitted ? this.#submit() : this.#runQuery()));
  #inputForm = new InputForm({
    onEdit: () => {
      this.#history = [];
      this.#pane.markStale();
    },
    onClusterReplace: () => this.#handleClusterPaste(),
    onSettingChange: () => this.#runQuery(),
    setInput: (title, state, notice) => this.#setInput(title, state, notice),
    onFilesSelect: (files, destination) => this.#openFiles(files, destination),
  });
  /** @type {{before: Inputs, notice: string}[]} */
  #history = [];
  /** The result of any earlier request is discarded. */
  #latestRequestId = 0;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#pane = new AnswerPane(engine);
    getElement("#inputs", HTMLElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
    addEventListener("keydown", (event) => {
      const isSubmitShortcut = event.key === "Enter" && (event.ctrlKey || event.metaKey);
      if (!isSubmitShortcut || getElement("#view-tester", HTMLElement).hidden) return;
      event.preventDefault();
      this.#submit();
    });
    registerDropHandler((files, target) => {
      location.hash = "tester";
      const editor = Object.values(this.#inputForm.editors).find(({ element }) =>
        element.contains(target),
      );
      this.#openFiles(files, { editorTitle: editor?.title });
    });
    this.#pane.show(renderWelcome());
  }

  /** @param {Example} example */
  async loadExample({ title, lesson, cluster, pod, options = "", complete = false, ...question }) {
    this.#queryForm.reset(question.asks ?? "explain", question.picks ?? {});
    this.#inputForm.isCompleteSetByExample = complete;
    this.#inputForm.markGenerated(cluster, pod, options);
    const inputs = {
      cluster: { text: cluster, files: [] },
      pod: { text: pod, files: [] },
      options: { text: options, files: [] },
      complete,
    };
    await this.#setInputs(inputs, `${title}. ${lesson}`);
    this.#pane.scrollIntoView();
  }

  async #submit() {
    await this.#runQuery();
    this.#pane.scrollIntoView();
  }

  /**
   * @param {EditorTitle} title
   * @param {EditorState} state
   * @param {string} notice
   */
  #setInput(title, state, notice) {
    const inputs = title === "Cluster" ? this.#inputForm.userState : this.#inputForm.state;
    if (title === "Options") this.#queryForm.selectQueryType("try");
    return this.#setInputs({ ...inputs, [INPUT_KEYS[title]]: state }, notice);
  }

  /**
   * @param {Inputs} inputs
   * @param {string} notice
   * @param {ViewSelection} selection
   */
  #setInputs(inputs, notice, selection = {}) {
    this.#history = [...this.#history.slice(-19), { before: this.#inputForm.state, notice }];
    this.#inputForm.state = inputs;
    return this.#runQuery(selection);
  }

  /**
   * Sets `inputs`, and clears a pod that the page generated for the previous cluster.
   * @param {Inputs} inputs
   * @param {string} notice
   */
  #replaceCluster(inputs, notice) {
    if (!this.#inputForm.isGenerated(inputs.pod)) return this.#setInputs(inputs, notice);
    const options = this.#inputForm.isGenerated(inputs.options) ? EMPTY_STATE : inputs.options;
    if (this.#queryForm.needsPod) this.#queryForm.selectQueryType("explain");
    return this.#setInputs(
      { ...inputs, pod: EMPTY_STATE, options },
      `${notice} ${POD_CLEARED_NOTICE}`.trim(),
    );
  }

  #handleClusterPaste() {
    const inputs = this.#inputForm.state;
    if (this.#inputForm.isGenerated(inputs.pod)) this.#replaceCluster(inputs, "");
  }

  async #undo() {
    this.#inputForm.state = this.#history.pop()?.before ?? this.#inputForm.state;
    await this.#runQuery({}, { canMoveInput: false });
    this.#pane.focusRegion();
  }

  /**
   * @template Result
   * @param {Promise<Result>} request
   * @param {(result: Result) => unknown} onSuccess
   * @param {(error: unknown) => unknown} onError
   */
  async #runRequest(request, onSuccess, onError = (error) => this.#showError(error)) {
    const requestId = ++this.#latestRequestId;
    this.#pane.showProgress();
    try {
      const result = await request;
      if (requestId === this.#latestRequestId) await onSuccess(result);
    } catch (error) {
      if (requestId === this.#latestRequestId) await onError(error);
    }
  }

  /** @param {unknown} error */
  #showError(error) {
    this.#pane.show(renderError(error, this.#getLineSelector, (cause) => this.#moveInput(cause)));
  }

  /** @param {ViewSelection} selection */
  async #runQuery(selection = {}, { canMoveInput = true } = {}) {
    const inputs = this.#inputForm.state;
    this.#pane.showNotice(this.#history.at(-1)?.notice, () => this.#undo());
    if (isEmpty(inputs.cluster) && isEmpty(inputs.pod)) {
      this.#latestRequestId++;
      return this.#pane.show(renderWelcome("Both inputs are empty."));
    }
    await this.#runRequest(
      this.#fetchView(inputs, selection),
      ({ question, view }) => {
        this.#pane.show(renderReport(view, this.#createActions(question)));
        if (!this.#isCurrent(question.inputs)) this.#pane.markStale();
      },
      (error) => {
        if (!(canMoveInput && error instanceof InputError && error.move))
          return this.#showError(error);
        const isLossless =
          error.move.swap || this.#inputForm.isGenerated(inputs[INPUT_KEYS[error.move.to]]);
        return isLossless && this.#isCurrent(inputs)
          ? this.#moveInput(error)
          : this.#showError(error);
      },
    );
  }

  /** @param {InputError} error Reports that an input belongs in another editor. */
  #moveInput({ file, move }) {
    const sourceEditor = this.#findEditor(file);
    if (!sourceEditor || !move) return;
    const inputs = this.#inputForm.userState;
    const targetState = inputs[INPUT_KEYS[move.to]];
    const newSourceState = move.swap ? targetState : EMPTY_STATE;
    const notice = isEmpty(newSourceState)
      ? `What was in ${sourceEditor.title} belongs in ${move.to}, and was moved there.`
      : "Cluster and Pod were in each other's place, and were swapped.";
    if (move.to === "Options") this.#queryForm.selectQueryType("try");
    this.#history.push({ before: this.#inputForm.state, notice });
    this.#inputForm.state = {
      ...inputs,
      [INPUT_KEYS[sourceEditor.title]]: newSourceState,
      [INPUT_KEYS[move.to]]: sourceEditor.state,
    };
    return this.#runQuery({}, { canMoveInput: false });
  }

  /**
   * Updates the dropdowns before the query, since a selected value may not exist in `inputs`.
   * @param {Inputs} inputs
   * @param {ViewSelection} selection
   */
  async #fetchView(inputs, selection) {
    if (this.#queryForm.hasDropdowns) {
      const question = { inputs, ...this.#queryForm.state };
      const choices = await this.#engine.call("choices", { question });
      const isCurrent = this.#isCurrent(inputs) && question.asks === this.#queryForm.state.asks;
      if (isCurrent) this.#queryForm.setChoices(choices);
    }
    const question = { inputs, ...this.#queryForm.state };
    return { question, view: await this.#engine.call("test", { question, focus: selection }) };
  }

  /** @param {Inputs} inputs */
  #isCurrent(inputs) {
    return JSON.stringify(inputs) === JSON.stringify(this.#inputForm.state);
  }

  /**
   * @param {File[]} files
   * @param {Parameters<typeof loadFiles>[2]} destination
   */
  async #openFiles(files, destination) {
    if (!files.length) return;
    await this.#runRequest(loadFiles(this.#engine, files, destination), (applyFiles) => {
      const before = this.#inputForm.userState;
      const { inputs, notice, replaced } = applyFiles(
        before,
        this.#inputForm.isGenerated(before.cluster),
      );
      if (replaced.includes("Options")) this.#queryForm.selectQueryType("try");
      const isNewCluster = replaced.includes("Cluster") && !replaced.includes("Pod");
      return isNewCluster ? this.#replaceCluster(inputs, notice) : this.#setInputs(inputs, notice);
    });
    this.#pane.scrollIntoView();
  }

  /** @param {string | null} name */
  #findEditor(name) {
    return Object.values(this.#inputForm.editors).find(({ title }) => title === name);
  }

  /** @type {Actions["getLineSelector"]} */
  #getLineSelector = (file, line) => {
    const editor = this.#findEditor(file);
    return editor && line ? () => editor.selectLine(line) : null;
  };

  /**
   * @param {Query} question
   * @param {Parameters<Actions["applyFix"]>} args
   */
  #applyFix(question, ...[pod, fix, summary]) {
    const { inputs } = question;
    this.#runRequest(this.#engine.call("apply", { question, pod, fix }), async (applied) => {
      if (!this.#isCurrent(inputs)) return this.#runQuery();
      /** @param {"cluster" | "pod"} inputKey The response has file names but no file contents. */
      const getUpdatedState = (inputKey) => ({
        text: applied.inputs[inputKey].text,
        files: applied.inputs[inputKey].files.length ? inputs[inputKey].files : [],
      });
      const updatedInputs = {
        ...inputs,
        cluster: getUpdatedState("cluster"),
        pod: getUpdatedState("pod"),
      };
      if (isEmpty(inputs.pod) || this.#inputForm.isGenerated(inputs.pod))
        this.#inputForm.markGenerated(updatedInputs.pod.text);
      const notice = `Applied: ${summary}. ${applied.note}`;
      const pendingQuery = this.#setInputs(updatedInputs, notice, { pod: applied.pod });
      this.#inputForm.editors.Cluster.scrollToFirstChange(inputs.cluster.text);
      this.#inputForm.editors.Pod.scrollToFirstChange(inputs.pod.text);
      await pendingQuery;
      this.#pane.focusRegion();
    });
  }

  /**
   * @param {Query} question
   * @returns {Actions}
   */
  #createActions(question) {
    return {
      applyFix: (...args) => this.#applyFix(question, ...args),
      fetchView: (selection) => this.#engine.call("test", { question, focus: selection }),
      selectPod: async (pod) => {
        await this.#runQuery({ pod });
        this.#pane.focusVerdict();
      },
      getLineSelector: this.#getLineSelector,
      addFile: (title) => this.#inputForm.editors[title].openFilePicker(title === "Cluster"),
      loadSampleOptions: (text) =>
        this.#setInput("Options", { text, files: [] }, "Options has a sample."),
      fetchJson: () => this.#engine.call("json", { question }),
    };
  }
}
