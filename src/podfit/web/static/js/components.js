// UI components shared by the tester, Practice and the reference.

/** @import { Child } from "./dom.js" */
/** @import { Severity, Tone } from "./types.js" */
import { announce, h } from "./dom.js";

/** One symbol per tone, so that color is never the only indicator. */
const GLYPHS = { good: "✓", bad: "✕", unsure: "!", plain: "i" };
/** @type {Record<Severity, Tone>} */
export const SEVERITY_TONES = { error: "bad", warning: "unsure", note: "plain" };

/**
 * @param {Child} label
 * @param {() => unknown} onClick
 * @param {Parameters<typeof h>[1]} attributes
 */
export function createButton(label, onClick, attributes = "") {
  const element = h("button", attributes, label);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/** @param {Tone} tone */
export const createGlyph = (tone, symbol = GLYPHS[tone]) =>
  h("span", { class: `glyph ${tone}`, "aria-hidden": "true" }, symbol);

/**
 * @param {Tone} tone
 * @param {string} text
 */
export const createTag = (tone, text) => h("span", `tag ${tone}`, text);

/**
 * @param {Tone} tone
 * @param {string} headline
 * @param {Child[]} children
 */
export const renderVerdict = (tone, headline, ...children) =>
  h(
    "div",
    `verdict ${tone}`,
    createGlyph(tone),
    h("div", "", h("h2", { tabindex: -1 }, headline), ...children),
  );

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const renderSection = (title, ...children) =>
  h("div", "part", h("h3", "", title), ...children);

/** @param {string[]} sentences */
export const renderParagraphs = (sentences) => sentences.map((sentence) => h("p", "", sentence));

/** @param {string} text Plain text in which backticks delimit inline code. */
export const renderInlineCode = (text) =>
  text.split("`").map((segment, i) => (i % 2 ? h("code", "", segment) : segment));

/** Table classes that define their own layout for narrow screens. */
const CUSTOM_LAYOUT_CLASSES = ["grid", "scores", "workload-list"];

/**
 * @param {string} label
 * @param {Child[]} headings
 * @param {HTMLElement[]} rows
 */
export function renderTable(label, headings, rows, className = "") {
  const headerRow = h(
    "tr",
    "",
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  for (const row of rows) {
    for (const [i, cell] of [...row.children].entries()) {
      cell.setAttribute("data-label", headerRow.children[i]?.textContent ?? "");
    }
  }
  const classes = CUSTOM_LAYOUT_CLASSES.includes(className) ? className : `${className} stacking`;
  return h(
    "div",
    { class: "scroller", tabindex: 0 },
    h(
      "table",
      classes,
      h("caption", "unseen", label),
      h("thead", "", headerRow),
      h("tbody", "", rows),
    ),
  );
}

/** @param {() => string | Promise<string>} getText */
export function createCopyButton(getText, label = "Copy") {
  const element = createButton(
    label,
    async () => {
      let statusText = "Copied";
      try {
        await navigator.clipboard.writeText(await getText());
      } catch {
        statusText = "Could not copy";
      }
      element.textContent = statusText;
      announce(statusText);
      setTimeout(() => element.replaceChildren(label), 1500);
    },
    "quiet",
  );
  return element;
}

/** @param {string} text */
export const renderCommand = (text) =>
  h(
    "div",
    "command",
    h("code", "", text),
    createCopyButton(() => text),
  );

/**
 * @param {string} name
 * @param {string} text
 */
export function downloadFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
