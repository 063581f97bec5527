// What the scripts share. They only show, hide and copy what the page already has, and never turn
// text into markup.
"use strict";

// Set before the body is parsed, so that folded rows are never laid out.
document.documentElement.classList.add("js");

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ (Array.from(within.querySelectorAll(selector)));
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} className
 * @returns {HTMLElement}
 */
function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * @typedef {object} Target
 * @property {string} target Its id.
 * @property {string} device
 * @property {string} profile
 * @property {string} rerun A command, with a placeholder for the case.
 * @property {string} repro
 */

/** @type {Target[]} In the order of the columns. Read once the page is parsed. */
let targets = [];

/**
 * The present address, with these parameters replaced.
 * @param {string[]} names
 * @param {Iterable<[string, string]>} parameters
 */
function addressWith(names, parameters = []) {
  const address = new URL(location.href);
  for (const name of names) address.searchParams.delete(name);
  for (const [name, value] of parameters) address.searchParams.append(name, value);
  return address;
}

/** @param {string} text Tells the reader why a link did not lead where it should. Empty clears it. */
function notify(text) {
  Object.assign(all("#notice")[0], { textContent: text, hidden: !text });
}
