// Builds the page, and shows the view that its address names.

// The browser itself puts the scroll back after a reload or Back. A new link leads to its files.
function showView() {
  Object.keys(TABLES).forEach(showTable);
  showFiles();
  if (history.state) return;
  history.replaceState({}, "");
  if (FILE_KEYS.some((key) => currentView().has(key))) goToFiles();
}

for (const list of ["failures", "causes", "repairs", "rules", "libraries", "files"]) {
  byId(`${list}-section`).hidden = report[list].length === 0;
}
if (report.files.length) fill(byId("to-files"), filesLink({}, `Browse ${counted(report.files.length, "file")}, with diffs`));
showSummary();
showHidden();
showCauses();
showRepairs();
Object.keys(TABLES).forEach(setUpTable);
setUpFiles();
showView();
addEventListener("popstate", showView);
