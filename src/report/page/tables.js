// The tables of rules and libraries. The view's `rules=-files` sorts by files, the most first, and
// `all=rules` shows every row.

const ROWS_AT_FIRST = 10;

const numberColumn = (key, title, tone = "") => ({
  key,
  title,
  className: "number",
  value: (row) => row[key],
  cell: (row) => element("span", row[key] ? tone : "quiet", row[key] ? String(row[key]) : "–"),
});

const nameColumn = (filter, title, name) => ({
  key: "name",
  title,
  className: "name",
  value: name,
  cell: (row) => filesLink({ [filter]: name(row) }, name(row)),
});

const LEVEL_COLUMNS = [
  numberColumn("errors", "Errors", "toned error"),
  numberColumn("warnings", "Warnings", "toned warning"),
  numberColumn("notes", "Notes", "toned note"),
];

const TABLES = {
  rules: [
    nameColumn("rule", "Rule", (row) => row.name),
    { title: "Most often", className: "wide quiet", cell: commonestSubjects },
    numberColumn("files", "Files"),
    ...LEVEL_COLUMNS,
  ],
  libraries: [
    nameColumn("library", "Library", (row) => libraryName(row.name)),
    { title: "Findings, and names ported", className: "wide", cell: libraryBar },
    numberColumn("ported", "Ported"),
    ...LEVEL_COLUMNS,
  ],
};

function commonestSubjects(row) {
  return examples(row.subjects.map(({ name, count }) => [code(name), ` (${count})`]));
}

function libraryBar(row) {
  const size = (one) => one.ported + one.errors + one.warnings + one.notes;
  const counts = [...LEVELS.map((level) => [level, row[`${level}s`]]), ["ported", row.ported]];
  const bar = element("div", "bar", segments(counts));
  bar.style.width = `${(100 * size(row)) / Math.max(...report.libraries.map(size))}%`;
  return bar;
}

// Rows come hardest first, which is the order of their errors.
function sorting(name) {
  const wanted = currentView().get(name) ?? "";
  const column = TABLES[name].find(({ key }) => key === wanted.replace(/^-/, ""));
  return column ? { column, isFalling: wanted.startsWith("-") } : { column: LEVEL_COLUMNS[0], isFalling: true };
}

// The heads are built once, so that the one that was pressed keeps the focus.
function setUpTable(name) {
  const head = (column) => {
    if (!column.key) return element("th", column.className, column.title);
    const button = element("button", "", column.title);
    button.addEventListener("click", () => {
      const now = sorting(name);
      const isFalling = now.column === column ? !now.isFalling : column.key !== "name";
      replaceView(changedView({ [name]: `${isFalling ? "-" : ""}${column.key}` }));
      showTable(name);
    });
    return element("th", column.className, button);
  };
  fill(byId(`${name}-heads`), TABLES[name].map(head));
  fill(byId(`${name}-all`), `Show all ${report[name].length} ${name}`).addEventListener("click", () => {
    replaceView(changedView({ all: [...currentView().getAll("all"), name] }));
    showTable(name);
    byId(name).rows[ROWS_AT_FIRST].querySelector("a").focus();
  });
}

function showTable(name) {
  const { column, isFalling } = sorting(name);
  TABLES[name].forEach((one, index) => {
    byId(`${name}-heads`).cells[index].ariaSort = one === column ? (isFalling ? "descending" : "ascending") : null;
  });
  const rows = [...report[name]].sort((a, b) => compare(column.value(a), column.value(b)) * (isFalling ? -1 : 1));
  const shown = currentView().getAll("all").includes(name) ? rows : rows.slice(0, ROWS_AT_FIRST);
  fill(byId(name), shown.map((row) =>
    element("tr", "", TABLES[name].map(({ className, cell }) => element("td", className, cell(row))))));
  byId(`${name}-all`).hidden = shown.length === rows.length;
}

