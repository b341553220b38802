// The list of files, and its filters.

const FILES_AT_ONCE = 200;
const namesPorted = (file) => sum(Object.values(file.ported));
// Files come hardest first.
const ORDERS = {
  "": () => 0,
  path: (a, b) => compare(a.path, b.path),
  ported: (a, b) => namesPorted(b) - namesPorted(a),
};

const filters = byId("filters").elements;
// The files that pass the filters and are not in the list yet.
let waiting = [];

// The file's findings that pass the filters, or null if the file itself does not.
function matchingFindings(file, { path, text, state, level, rule, library }) {
  if ((state && file.state !== state) || !file.path.toLowerCase().includes(path)) return null;
  const findings = file.findings.filter((finding) =>
    (!level || finding.level === level) &&
    (!rule || finding.rule === rule) &&
    (!library || libraryName(finding.library) === library) &&
    `${finding.rule} ${finding.message}`.toLowerCase().includes(text));
  const passesAlone = !text && !level && !rule && (!library || Object.hasOwn(file.ported, library));
  return findings.length || passesAlone ? findings : null;
}

function showFiles() {
  const view = currentView();
  const wanted = {};
  for (const key of FILTERS) {
    const [field, value] = [filters[key], view.get(key) ?? ""];
    if (field.value !== value) field.value = value;
    // A link from another report may name a rule or a library that this one lacks.
    if (field.selectedIndex === -1) field.value = "";
    wanted[key] = field.type === "search" ? field.value.trim().toLowerCase() : field.value;
  }
  waiting = report.files
    .map((file) => ({ file, findings: matchingFindings(file, wanted) }))
    .filter(({ findings }) => findings)
    .sort((a, b) => ORDERS[wanted.order](a.file, b.file));
  fill(byId("about"), prose(report.about[wanted.rule] ?? ""));
  fill(byId("count"), `${waiting.length} of ${counted(report.files.length, "file")}`);
  fill(byId("files"), []);
  const opened = new Set(view.getAll("open"));
  const throughOpened = waiting.findLastIndex(({ file }) => opened.has(file.path)) + 1;
  addFiles(Math.max(FILES_AT_ONCE, Number(view.get("shown")) || 0, throughOpened), opened);
}

function addFiles(count, opened = new Set()) {
  const entries = waiting.splice(0, count).map((match) => fileEntry(match, opened.has(match.file.path)));
  for (const entry of entries) byId("files").append(entry);
  byId("more").hidden = waiting.length === 0;
  return entries;
}

// A large tree has millions of lines of diff, so each is built when it is opened.
function fileEntry({ file, findings }, isOpen) {
  const inherited = file.headers.length ? `through ${counted(file.headers.length, "header")}` : "";
  const summary = element("summary", "", [
    element("span", `state toned ${file.state}`, file.state),
    pathText(file.path),
    element("span", "tally quiet", tallyText(tallyOf(findings)) || inherited || (file.hidden ? `${file.hidden} hidden` : "")),
  ]);
  const entry = element("details", "", summary);
  const build = () => entry.children.length > 1 || entry.append(fileBody(file, findings));
  if (isOpen) build();
  entry.open = isOpen;
  // The `toggle` event comes late, and also for an entry that is built open.
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    build();
    entry.open = !entry.open;
    const others = currentView().getAll("open").filter((path) => path !== file.path);
    replaceView(changedView({ open: entry.open ? [...others, file.path] : others }));
    if (!entry.open) uncover(summary);
  });
  return entry;
}

function fileBody(file, findings) {
  const remark = (isTrue, text) => (isTrue ? element("p", "quiet", text) : []);
  const headers = file.headers.map((index) => fileLink(report.files[index]));
  return element("div", "body", [
    remark(headers.length, ["Includes headers with errors or warnings: ", joined(headers, ", ")]),
    remark(file.hidden, [code("allow"), ` hides ${counted(file.hidden, "finding")} here.`]),
    findings.map(findingEntry),
    remark(file.newPath !== file.path, `Renamed to ${file.newPath}`),
    file.diff ? diffTable(file) : [],
  ]);
}

function findingEntry({ level, rule, line, message, help, source: [before, marked, after] }) {
  return element("div", `finding ${level}`, [
    element("p", "", [element("span", "toned", `${level}[${rule}]`), ` line ${line}: `, prose(message)]),
    element("pre", "", [before.trimStart(), element("mark", "", marked), after]),
    element("p", "quiet", ["help: ", prose(help)]),
  ]);
}

// On a small screen the filters scroll away with the page, and cover nothing.
function barHeight() {
  return getComputedStyle(byId("filters")).position === "sticky" ? byId("filters").offsetHeight : 0;
}

// Scrolls a part of the list out from under the filters and its file's name, which stick to the top.
function uncover(target) {
  const name = target.closest(".body")?.previousElementSibling;
  const covered = barHeight() + (name?.offsetHeight ?? 0) - target.getBoundingClientRect().top;
  if (covered > 0) scrollBy(0, -Math.ceil(covered));
}

// Takes the eye and the keyboard to the first file that is open, or else to the start of the list.
function goToFiles() {
  const opened = byId("files").querySelector("details[open]");
  (opened?.firstChild ?? byId("files-title")).focus({ preventScroll: true });
  byId("files-section").scrollIntoView();
  if (opened?.previousSibling) scrollBy(0, opened.getBoundingClientRect().top - barHeight());
}

function refilter(view, field) {
  const isPastStart = byId("files-section").getBoundingClientRect().top < 0 && barHeight() > 0;
  pushView(view, field);
  showFiles();
  if (isPastStart) byId("files-section").scrollIntoView();
}

function setUpFiles() {
  const choices = {
    state: report.states.map(([state]) => state),
    level: LEVELS,
    rule: report.rules.map((row) => row.name).sort(),
    library: report.libraries.map((row) => libraryName(row.name)).sort(),
  };
  for (const [filter, values] of Object.entries(choices)) {
    filters[filter].append(...values.map((value) => new Option(visible(value), value)));
  }
  byId("filters").addEventListener("input", ({ target: { name, value, type } }) =>
    refilter(changedView({ [name]: value, open: "", shown: "" }), type === "search" ? name : null));
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => refilter(viewOfFiles({})));
  byId("more").addEventListener("click", () => {
    const [first] = addFiles(FILES_AT_ONCE);
    replaceView(changedView({ shown: byId("files").children.length }));
    first.firstChild.focus();
  });
  // A browser takes what lies under a sticky bar to be in view. A click must not move the page.
  byId("files").addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && uncover(target));
  const measureBar = () => byId("files").style.setProperty("--bar", `${barHeight()}px`);
  new ResizeObserver(measureBar).observe(byId("filters"));
  addEventListener("resize", measureBar);
}

