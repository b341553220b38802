// A file's unified diff as a table, with the changed words marked.

const WORD = /[\p{L}\p{N}_]+|\s+|[^]/gu;
// Comparing word by word takes a table of this many cells at most. Beyond it, all that lies between
// the first difference and the last is marked.
const MOST_CELLS = 1e6;

// Sets `isChanged` on the words that are not in the longest sequence common to both lists.
function markChanges(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head].text === after[head].text) head++;
  while (head + tail < shorter && before.at(-1 - tail).text === after.at(-1 - tail).text) tail++;
  const [a, b] = [before, after].map((words) => words.slice(head, words.length - tail));
  for (const word of a.concat(b)) word.isChanged = true;
  if (a.length * b.length > MOST_CELLS) return;

  const common = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      common[i][j] = a[i].text === b[j].text ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (a[i].text === b[j].text) a[i++].isChanged = b[j++].isChanged = false;
    else if (common[i + 1][j] >= common[i][j + 1]) i++;
    else j++;
  }
}

// A port mostly rewrites line for line. Lines that are only added or only removed get no marks.
function markRun(run) {
  const [removed, added] = ["-", "+"].map((sign) => run.filter((line) => line.sign === sign).map(({ words }) => words));
  if (removed.length === added.length) removed.forEach((words, index) => markChanges(words, added[index]));
  else if (removed.length && added.length) markChanges(removed.flat(), added.flat());
}

function diffLines(diff) {
  const lines = diff.split(/\r?\n/).filter(Boolean).map((text) => ({ text, sign: text[0] }));
  const run = [];
  for (const line of lines) {
    if ("+-".includes(line.sign)) {
      line.words = (line.text.slice(1).match(WORD) ?? []).map((text) => ({ text, isChanged: false }));
      run.push(line);
    } else if (line.sign !== "\\") {
      markRun(run.splice(0));
    }
  }
  markRun(run);
  return lines;
}

function markedText({ sign, words }) {
  const parts = [{ text: sign, isChanged: false }];
  for (const word of words) {
    if (word.isChanged === parts.at(-1).isChanged) parts.at(-1).text += word.text;
    else parts.push({ ...word });
  }
  return parts.map(({ text, isChanged }) => (isChanged ? element(sign === "+" ? "ins" : "del", "", text) : text));
}

function diffTable({ path, diff }) {
  let oldLine, newLine;
  const row = (kind, before, after, text) =>
    element("tr", kind, [String(before), String(after), text].map((cell) => element("td", "", cell)));
  const rows = diffLines(diff).map((line) => {
    switch (line.sign) {
      case "-": return row("removed", oldLine++, "", markedText(line));
      case "+": return row("added", "", newLine++, markedText(line));
      case " ": return row("", oldLine++, newLine++, line.text);
      case "@": [oldLine, newLine] = line.text.match(/(?<=[-+])\d+/g).map(Number);
    }
    return row("hunk", "", "", line.text);
  });
  const region = element("div", "diff", element("table", "", rows));
  return Object.assign(region, { tabIndex: 0, role: "region", ariaLabel: visible(`Diff of ${path}`) });
}

