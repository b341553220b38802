// What the page shows is kept in the address, as in `#rule=inline-ptx&open=src/a.cu`, so that a
// reload, Back and a copied link all give the same view.

// The keys that are about the list of files. The others are about the tables.
const FILTERS = ["path", "text", "state", "level", "rule", "library", "order"];
const FILE_KEYS = [...FILTERS, "open", "shown"];

const currentView = () => new URLSearchParams(location.hash.slice(1));

// A change is a value, a list of values, or "" for none.
function changedView(changes, view = currentView()) {
  for (const [key, values] of Object.entries(changes)) {
    view.delete(key);
    for (const value of [values].flat().filter(Boolean)) view.append(key, value);
  }
  return view;
}

// The tables as they are, and the files with only these filters.
function viewOfFiles(filters) {
  return changedView({ ...Object.fromEntries(FILE_KEYS.map((key) => [key, ""])), ...filters });
}

const addressOf = (view) => `#${view.toString().replaceAll("%2F", "/")}`;

// Each entry that the page has shown has a state, which tells Back from a link that was pasted.
function replaceView(view) {
  history.replaceState(history.state ?? {}, "", addressOf(view));
}

// Adds a step for Back. All that is typed in a row into one field is a single step.
function pushView(view, field = null) {
  const isSameStep = (field && history.state?.field === field) || addressOf(view) === addressOf(currentView());
  history[isSameStep ? "replaceState" : "pushState"]({ field }, "", addressOf(view));
}

// A link to the files that pass these filters.
function filesLink(filters, label) {
  const link = element("a", "", label);
  link.href = addressOf(new URLSearchParams(filters));
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    pushView(viewOfFiles(filters));
    showFiles();
    goToFiles();
  });
  return link;
}

const fileLink = ({ path }) => filesLink({ path, open: path }, pathText(path));

