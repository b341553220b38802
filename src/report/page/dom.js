"use strict";
// The report's data, and the only way that its text gets into the page.

const LEVELS = ["error", "warning", "note"];
// Control characters, and those that turn the text around them backwards.
const INVISIBLE = /[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);

const visible = (text) => text.replace(INVISIBLE, (c) => `\\u{${c.charCodeAt(0).toString(16)}}`);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const libraryName = (name) => name ?? "(no library)";
const sum = (counts) => counts.reduce((total, count) => total + count, 0);
const joined = (items, separator) => items.flatMap((item, index) => (index ? [separator, item] : [item]));
const compare = (a, b) => (typeof a === "string" ? a.localeCompare(b, "en", { numeric: true }) : a - b);

// Strings become text nodes, so that nothing from a source is read as markup.
function fill(parent, children) {
  parent.replaceChildren();
  for (const child of [children].flat(Infinity)) parent.append(child instanceof Node ? child : visible(child));
  return parent;
}

function element(tag, className, children = []) {
  return fill(Object.assign(document.createElement(tag), { className }), children);
}

const code = (text) => element("code", "", text);

// A long path wraps after a slash.
const pathText = (path) => element("span", "path", path.split(/(?<=\/)/).map((part) => [part, element("wbr", "")]));

// Our messages quote code with backticks.
function prose(text) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? code(part) : part));
}

// As in "3 errors, 1 note".
function tallyText(tally) {
  const levels = LEVELS.filter((level) => tally[`${level}s`] > 0);
  return levels.map((level) => counted(tally[`${level}s`], level)).join(", ");
}

function tallyOf(findings) {
  return Object.fromEntries(LEVELS.map((level) => [`${level}s`, findings.filter((one) => one.level === level).length]));
}

// The parts of a bar, from pairs of a tone and a count.
function segments(counts) {
  return counts.filter(([, count]) => count > 0).map(([tone, count]) => {
    const segment = element("span", tone);
    segment.style.flexGrow = count;
    segment.title = `${tone}: ${count}`;
    return segment;
  });
}

