"use strict";

const FILES_AT_ONCE = 200;
const NO_LIBRARY = "(no library)";
const LEVELS = ["error", "warning", "note"];
const STATES = {
  automatic: "nothing is left to do",
  review: "warnings to check",
  manual: "errors to mend by hand",
};
// Control characters, and those that turn the text around them backwards.
const INVISIBLE = /[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("data").textContent);
const filters = byId("filters").elements;
let waiting = [];

const visible = (text) => text.replace(INVISIBLE, (c) => `\\u{${c.charCodeAt(0).toString(16)}}`);
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const libraryName = (name) => name ?? NO_LIBRARY;

// Strings become text nodes, so that nothing from a source is read as markup.
function fill(parent, children) {
  parent.replaceChildren();
  for (const child of [children].flat()) parent.append(child instanceof Node ? child : visible(child));
  return parent;
}

function element(tag, className, children = []) {
  return fill(Object.assign(document.createElement(tag), { className }), children);
}

// Our messages quote code with backticks.
function prose(text) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? element("code", "", part) : part));
}

function filterButton(filter, value, label = value) {
  const button = element("button", "link", label);
  button.addEventListener("click", () => {
    filterBy(filter, value);
    byId("files-section").scrollIntoView();
  });
  return button;
}

function filterBy(only, value) {
  byId("filters").reset();
  if (only) filters[only].value = value;
  showFiles();
}

function segments(counts) {
  return counts.filter(([, count]) => count > 0).map(([tone, count]) => {
    const segment = element("span", tone);
    segment.style.flexGrow = count;
    segment.title = `${tone}: ${number(count)}`;
    return segment;
  });
}

function numberCells(first, row) {
  const cell = (count, tone) => element("td", `number ${count ? tone : "quiet"}`, count ? number(count) : "–");
  return [cell(first, ""), ...LEVELS.map((level) => cell(row[`${level}s`], `toned ${level}`))];
}

function showSummary() {
  const { summary } = report;
  document.title = visible(`${report.project}: HIP port report`);
  fill(byId("project"), `${report.project} · HIP port report`);
  fill(byId("headline"), report.headline);
  fill(byId("made"), `Made by ${report.made}.`);
  const counts = [...Object.keys(STATES), "failed"].map((state) => [state, summary[state]]);
  fill(byId("states"), segments(counts));
  fill(byId("legend"), counts.filter(([, count]) => count > 0).map(([state, count]) => {
    const label = `${number(count)} ${state}`;
    return element("span", state, state in STATES ? [filterButton("state", state, label), `: ${STATES[state]}`] : label);
  }));
  const left = LEVELS.map((level) => counted(summary[`${level}s`], level)).join(", ");
  const unchanged = summary.unchanged ? ` Nothing to port in ${counted(summary.unchanged, "file")}.` : "";
  fill(byId("totals"), `${counted(summary.ported, "name")} ported; ${left} left.${unchanged}`);
  fill(byId("failures"), report.failures.map(({ path, message }) =>
    element("li", "", [element("span", "path", path), `: ${message}`])));
}

function showLibraries() {
  const size = (row) => row.ported + row.errors + row.warnings + row.notes;
  const largest = Math.max(...report.libraries.map(size));
  fill(byId("libraries"), report.libraries.map((row) => {
    const counts = [...LEVELS.map((level) => [level, row[`${level}s`]]), ["ported", row.ported]];
    const bar = element("div", "bar", segments(counts));
    bar.style.width = `${(100 * size(row)) / largest}%`;
    const name = element("td", "", filterButton("library", libraryName(row.name)));
    return element("tr", "", [name, element("td", "wide", bar), ...numberCells(row.ported, row)]);
  }));
}

function showRules() {
  const MOST_SUBJECTS = 3;
  fill(byId("rules"), report.rules.map((row) => {
    const subjects = row.subjects.slice(0, MOST_SUBJECTS).map(({ name, count }) => `${name} (${count})`);
    if (row.subjects.length > MOST_SUBJECTS) subjects.push(`${row.subjects.length - MOST_SUBJECTS} more`);
    const name = element("td", "", filterButton("rule", row.name));
    const often = element("td", "wide", element("code", "quiet", subjects.join(", ")));
    return element("tr", "", [name, often, ...numberCells(row.files, row)]);
  }));
}

// The file's findings that pass the filters, or null if the file itself does not.
function matchingFindings(file, { text, state, level, rule, library }) {
  if (state && file.state !== state) return null;
  const isInPath = file.path.toLowerCase().includes(text);
  const findings = file.findings.filter((finding) =>
    (!level || finding.level === level) &&
    (!rule || finding.rule === rule) &&
    (!library || libraryName(finding.library) === library) &&
    (isInPath || `${finding.rule} ${finding.message}`.toLowerCase().includes(text)));
  const passesAlone = isInPath && !level && !rule && (!library || Object.hasOwn(file.ported, library));
  return findings.length || passesAlone ? findings : null;
}

function showFiles() {
  const wanted = Object.fromEntries(new FormData(byId("filters")));
  wanted.text = wanted.text.trim().toLowerCase();
  waiting = report.files
    .map((file) => ({ file, findings: matchingFindings(file, wanted) }))
    .filter(({ findings }) => findings);
  fill(byId("about"), prose(report.about[wanted.rule] ?? ""));
  fill(byId("count"), `${number(waiting.length)} of ${counted(report.files.length, "file")}`);
  fill(byId("files"), []);
  showMoreFiles();
}

function showMoreFiles() {
  byId("files").append(...waiting.splice(0, FILES_AT_ONCE).map(fileEntry));
  byId("more").hidden = waiting.length === 0;
}

// A large tree has millions of lines of diff, so each is built when it is opened.
function fileEntry({ file, findings }) {
  const tally = LEVELS.map((level) => [findings.filter((one) => one.level === level).length, level])
    .filter(([count]) => count > 0)
    .map(([count, level]) => counted(count, level));
  const entry = element("details", "", element("summary", "", [
    element("span", "tally quiet", tally.join(", ")),
    element("span", `state toned ${file.state}`, file.state),
    element("span", "path", file.path),
  ]));
  const build = () => {
    const renamed = file.newPath === file.path ? [] : element("p", "quiet", `Renamed to ${file.newPath}`);
    entry.append(element("div", "", [findings.map(findingEntry), renamed, file.diff ? diffTable(file.diff) : []].flat()));
  };
  entry.addEventListener("toggle", build, { once: true });
  return entry;
}

function findingEntry({ level, rule, line, message, help, source: [before, marked, after] }) {
  return element("div", `finding ${level}`, [
    element("p", "", [element("span", "toned", `${level}[${rule}]`), ` line ${line}: `, ...prose(message)]),
    element("pre", "", [before.trimStart(), element("mark", "", marked), after]),
    element("p", "quiet", ["help: ", ...prose(help)]),
  ]);
}

function diffTable(diff) {
  let oldLine, newLine;
  const row = (kind, ...cells) => element("tr", kind, cells.map((cell) => element("td", "", String(cell))));
  const rows = diff.split(/\r?\n/).filter(Boolean).map((line) => {
    switch (line[0]) {
      case "-": return row("removed", oldLine++, "", line);
      case "+": return row("added", "", newLine++, line);
      case " ": return row("", oldLine++, newLine++, line);
      case "@": [oldLine, newLine] = line.match(/(?<=[-+])\d+/g).map(Number);
    }
    return row("hunk", "", "", line);
  });
  return element("div", "diff", element("table", "", rows));
}

function setUpFilters() {
  const choices = {
    state: Object.keys(STATES),
    level: LEVELS,
    rule: report.rules.map((row) => row.name).sort(),
    library: report.libraries.map((row) => libraryName(row.name)).sort(),
  };
  for (const [filter, values] of Object.entries(choices)) {
    filters[filter].append(...values.map((value) => new Option(visible(value), value)));
  }
  byId("filters").addEventListener("input", showFiles);
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => filterBy());
  byId("more").addEventListener("click", showMoreFiles);
}

for (const list of ["failures", "libraries", "rules", "files"]) {
  byId(`${list}-section`).hidden = report[list].length === 0;
}
showSummary();
showLibraries();
showRules();
setUpFilters();
showFiles();
