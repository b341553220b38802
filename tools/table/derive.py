"""Builds the mapping files from the headers, the peer's facts and the decisions."""

import re
from collections import defaultdict
from collections.abc import Iterator

from .declarations import fields_of
from .libraries import Library
from .peer import Peer
from .rows import MappingFile, Row
from .signatures import Prototypes
from .stand_ins import stand_ins
from .toolkits import Toolkits
from .twins import TwinFinder

_VERDICTS = {"hip", "keep", "unsupported"}
_NEED_A_TWIN = {"arguments", "differs", "header", "wrap"}
# Include guards, and macros that only spell attributes or calling conventions.
_PLUMBING = r".*(_H_*|_HPP_*|API|DEPRECATED(_\w+)?|_EXPORT|_INCLUDED)"
# The preprocessor rules give these their values.
_VERSIONS = r"[A-Z]+_(VER_\w+|(SUB)?(MAJOR|MINOR|PATCH|PATCHLEVEL|VERSION|SUFFIX)(_[A-Z]+)?)"
_NO_ROW = re.compile(f"{_PLUMBING}|{_VERSIONS}")


class Derivation:
    """`files` and `stand_ins` hold the result, and `remarks` what to look over."""

    def __init__(self, libraries: list[Library], toolkits: Toolkits, peer: Peer) -> None:
        self._toolkits, self._peer = toolkits, peer
        # A name that the newest release has lost is no twin to move to.
        newest = [*toolkits.bindings.values()][-1]
        self._both = newest | toolkits.next_hip | toolkits.rocm
        self._hip = TwinFinder(toolkits.cuda, self._both, peer.all_hip)
        self._roc = TwinFinder(toolkits.cuda, toolkits.rocm, peer.roc)
        self.remarks: list[str] = []
        self.files: dict[str, MappingFile] = {}
        self.stand_ins = {
            it.name: stand_ins(it.name, it.stand_ins, toolkits.cuda) for it in libraries
        }
        unclaimed = set(toolkits.cuda) | peer.known
        for library in libraries:
            claimed = {name for name in unclaimed if library.claims.match(name)}
            unclaimed -= claimed | set(library.by_hand.names)
            self.files[library.name] = self._derive(library, claimed)
        self._rows = {name: row for file in self.files.values() for name, row in file.names.items()}
        self._spell_equal_values_alike()
        self._mark_other_signatures("hip", "differs")
        self._mark_other_signatures("roc", "roc_differs")
        for file in self.files.values():
            decided = dict(self._under_each_alias(file.members))
            file.members = dict(self._missing_fields(file.names)) | decided

    def _derive(self, library: Library, claimed: set[str]) -> MappingFile:
        by_hand = library.by_hand
        wanted = {n for n in claimed if not (_NO_ROW.fullmatch(n) or library.ignores.match(n))}
        rows = {name: self._row(name, library) for name in sorted(wanted | set(by_hand.names))}
        return MappingFile(
            settings={"format": 1, "library": library.name} | by_hand.settings,
            headers=dict(self._headers(library)) | by_hand.headers,
            members=by_hand.members,
            names={name: row for name, row in rows.items() if _is_needed(name, row, library)},
        )

    def _headers(self, library: Library) -> Iterator[tuple[str, Row]]:
        for pattern, template in library.header_twins.items():
            for match in filter(
                None, map(re.compile(pattern).fullmatch, self._toolkits.cuda_headers)
            ):
                twin = match.expand(template)
                if twin not in self._toolkits.rocm_headers:
                    yield match.string, {"unsupported": True}
                elif twin != match.string:
                    yield match.string, {"hip": twin}

    def _row(self, name: str, library: Library) -> Row:
        decided: Row = {}
        for pattern, fields in library.families.items():
            decided |= fields if re.fullmatch(pattern, name) else {}
        if _VERDICTS & set(by_hand := library.by_hand.names.get(name, {})):
            decided = {key: value for key, value in decided.items() if key not in _VERDICTS}
        decided |= by_hand
        row = ({} if _VERDICTS & set(decided) else self._verdict(name, library)) | decided
        if library.roc_prefixes and (roc := self._roc.find(name, library.roc_prefixes)):
            row.setdefault("roc", roc)
        fallback = row.pop("without_twin", {})
        if "unsupported" in row and "unsupported" not in by_hand:
            if _VERDICTS & set(fallback):
                del row["unsupported"]
            row = fallback | row
        if "unsupported" in row:
            return {key: value for key, value in row.items() if key not in _NEED_A_TWIN}
        return row

    def _verdict(self, name: str, library: Library) -> Row:
        if row := self.stand_ins[library.name].rows.get(name):
            return row
        twin = self._hip.find(name, library.prefixes)
        if twin is None:
            return {"unsupported": True}
        if twin == name:
            since = self._since(twin).get("since")
            return {"keep": True} | ({"until": since, "report": "newer-rccl"} if since else {})
        if twin != self._peer.hip.get(name) and "::" not in name:
            self.remarks.append(f"guessed: {name} -> {twin}")
        return {"hip": twin} | self._since(twin)

    def _since(self, twin: str) -> Row:
        bindings = self._toolkits.bindings
        first = next((release for release in bindings if twin in bindings[release]), None)
        if twin in self._toolkits.rocm:
            return {}
        if twin in self._toolkits.next_hip and first in (None, *[*bindings][-1:]):
            # Older bindings lack some macros and types. The peer is a 7.0 release.
            return {"since": "7.0" if twin in self._peer.all_hip.values() else "7.1"}
        return {} if first == next(iter(bindings)) else {"since": first}

    def _spell_equal_values_alike(self) -> None:
        """Lets the engine find `case` labels that collide by comparing their targets."""
        groups: dict[tuple[str, int], list[str]] = defaultdict(list)
        for name, row in self._rows.items():
            target = self._toolkits.rocm.get(row.get("hip", ""))
            if target and target.enum and target.value is not None:
                groups[target.enum, target.value].append(name)
        for names in groups.values():
            sources = {(d.enum, d.value) for n in names if (d := self._toolkits.cuda.get(n))}
            if len({enum for enum, _ in sources}) == len(sources):
                continue
            targets = {self._rows[name]["hip"] for name in names}
            first = next(name for name in self._toolkits.rocm if name in targets)
            self.remarks.append(f"merged: {' '.join(names)} -> {first}")
            for name in names:
                self._rows[name]["hip"] = first

    def _mark_other_signatures(self, column: str, flag: str) -> None:
        def twin_of(name: str) -> str | None:
            row = self._rows.get(name, {})
            return str(row.get(column) or row.get("hip", "")) or None

        prototypes = Prototypes(self._toolkits.cuda, self._both, twin_of)
        for name, row in self._rows.items():
            reason = row.get(column) and prototypes.mismatch(name, row[column])
            is_adapted = column == "hip" and {"arity", "wrap", "arguments"} & set(row)
            if reason and flag not in row and not is_adapted:
                row[flag] = True
                self.remarks.append(f"{flag}: {name}: {reason}")

    def _under_each_alias(self, members: dict[str, Row]) -> Iterator[tuple[str, Row]]:
        """A struct has several names, and a decision about a field holds for each."""
        for key, row in members.items():
            owner, field = key.split(".")
            for alias, other in self._rows.items():
                is_alias = other.get("hip") == self._rows[owner]["hip"]
                if is_alias and field in fields_of(alias, self._toolkits.cuda):
                    yield f"{alias}.{field}", row
            yield key, row

    def _missing_fields(self, names: dict[str, Row]) -> Iterator[tuple[str, Row]]:
        for name, row in names.items():
            theirs = fields_of(row.get("hip", ""), self._toolkits.rocm)
            for field in fields_of(name, self._toolkits.cuda) if theirs else []:
                if field not in theirs and not re.match("_|reserved|pad|operator", field):
                    yield f"{name}.{field}", {"unsupported": True}


def _is_needed(name: str, row: Row, library: Library) -> bool:
    """A name that stays needs no row, nor does one that its namespace's row renames."""
    if name in library.by_hand.names:
        return True
    return row != {"keep": True} and not ("::" in name and list(row) == ["hip"])
