// DOM helpers. All elements are created here, and strings are only inserted as text nodes.

/** @typedef {Node | string | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child */

/** @param {Child[]} children */
const flattenChildren = (children) =>
  /** @type {(Node | string)[]} */ (children.flat(2).filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string | number | boolean>} [attributes] A string sets `class`.
 * @param {Child[]} children
 */
export function h(tag, attributes = "", ...children) {
  const element = document.createElement(tag);
  const attributeValues =
    typeof attributes === "string" ? { class: attributes || false } : attributes;
  for (const [name, value] of Object.entries(attributeValues)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...flattenChildren(children));
  return element;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function setChildren(parent, ...children) {
  parent.replaceChildren(...flattenChildren(children));
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} elementClass
 * @param {ParentNode} root
 */
export function getElement(selector, elementClass, root = document) {
  const element = root.querySelector(selector);
  if (!(element instanceof elementClass))
    throw new Error(`No ${elementClass.name} matches ${selector}`);
  return element;
}

/**
 * Returns true if the text of `element` contains every word of `filter`, ignoring case.
 * @param {Element} element
 * @param {string} filter
 */
export function matchesFilter(element, filter) {
  const text = element.textContent.toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

/** @param {string} text Written to the live region for screen readers. */
export function announce(text) {
  setChildren(getElement("#announcer", HTMLElement), h("span", "", text));
}
