"""Finds the ROCm name that goes with a CUDA name."""

import re
from collections import defaultdict
from collections.abc import Iterator

from .declared import Declarations
from .signatures import resolve


def _folded(name: str) -> str:
    return name.replace("_", "").lower()


class TwinFinder:
    """Tries a peer's answer, then the name under another prefix, then CUDA's aliases for it."""

    def __init__(self, cuda: Declarations, rocm: Declarations, peer: dict[str, str]) -> None:
        self._cuda, self._rocm, self._peer = cuda, rocm, peer
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for name in rocm:
            self._spellings[_folded(name)].append(name)

    def find(self, name: str, prefixes: dict[str, list[str]]) -> str | None:
        twin = next(self._candidates(name, prefixes), None)
        alias = self._cuda[name].expansion if name in self._cuda else None
        if twin is None and name != alias and alias in self._cuda:
            return self.find(str(alias), prefixes)
        return twin

    def _candidates(self, name: str, prefixes: dict[str, list[str]]) -> Iterator[str]:
        if self._peer.get(name) in self._rocm:
            yield self._peer[name]
        stem = name.replace("_v2", "")
        for prefix, replacements in prefixes.items():
            if not name.startswith(prefix):
                continue
            for guess in (other + stem.removeprefix(prefix) for other in replacements):
                # C++ libraries keep their spelling; C libraries vary in case and underscores.
                spellings = [] if "::" in name else self._spellings[_folded(guess)]
                if guess in self._rocm:
                    spellings = [guess, *spellings]
                yield from (twin for twin in spellings if self._alike(name, twin))

    def _alike(self, name: str, twin: str) -> bool:
        if "::" in name:
            return True
        found = resolve(name, self._cuda), resolve(twin, self._rocm)
        kinds = {re.sub("macro|variable", "constant", each.kind) for each in found if each}
        return len(kinds) == 1
