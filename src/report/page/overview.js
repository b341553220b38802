// The first screen: the share, what was hidden, and where to start.

const MOST_EXAMPLES = 3;

function showSummary() {
  const { summary } = report;
  document.title = visible(`${report.project}: HIP port report`);
  fill(byId("project"), `${report.project} · HIP port report`);
  fill(byId("headline"), report.headline);
  fill(byId("made"), `Made by ${report.made}.`);
  const states = [...report.states, ["failed"]].filter(([state]) => summary[state] > 0);
  fill(byId("states"), segments(states.map(([state]) => [state, summary[state]])));
  byId("states").hidden = states.length === 0;
  fill(byId("legend"), states.map(([state, meaning]) => {
    const label = `${summary[state]} ${state}`;
    return element("span", state, meaning ? [filesLink({ state }, label), `: ${meaning}`] : label);
  }));
  const unchanged = summary.unchanged ? ` No change in ${counted(summary.unchanged, "file")}.` : "";
  fill(byId("totals"), `${report.balance}.${unchanged}`);
  fill(byId("options"), `Options: ${report.options}`);
  fill(byId("failures"), report.failures.map(({ path, message }) =>
    element("li", "", [pathText(path), `: ${message}`])));
}

function showHidden() {
  byId("hidden").hidden = !report.notice;
  fill(byId("notice"), prose(report.notice ?? ""));
  fill(byId("hidden-rules"), report.hidden.rules.map((row) =>
    element("li", "", [code(row.name), `: ${tallyText(row)}`])));
}

// The first few of a list, and how many more it has.
function examples(items) {
  const more = items.length - MOST_EXAMPLES;
  return [joined(items.slice(0, MOST_EXAMPLES), ", "), more > 0 ? ` and ${more} more` : []];
}

function showCauses() {
  fill(byId("causes"), report.causes.map((cause) => element("li", cause.errors ? "error" : "warning", [
    element("p", "lead", prose(cause.message.replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1)))),
    cause.others.length ? element("p", "", ["Likewise ", examples(cause.others.map(code)), "."]) : [],
    element("p", "quiet", ["help: ", prose(cause.help)]),
    element("p", "", [
      filesLink({ rule: cause.rule }, counted(cause.files, "file")),
      element("span", "quiet", ` · ${tallyText(cause)} · ${cause.rule}`),
    ]),
  ])));
}

function showRepairs() {
  const header = (file) => {
    const worst = file.findings.find(({ level }) => level === "error") ??
      file.findings.find(({ level }) => level === "warning");
    const tally = tallyText({ ...tallyOf(file.findings), notes: 0 });
    return [element("p", "", fileLink(file)), element("p", "quiet", [`${tally}: `, prose(worst.message)])];
  };
  fill(byId("repairs"), report.repairs.map(({ headers, frees }, step) => element("li", "automatic", [
    element("p", "lead", `${step ? "Then frees" : "Frees"} ${counted(frees, "file")}${headers.length > 1 ? " together" : ""}`),
    headers.map((index) => header(report.files[index])),
  ])));
}

