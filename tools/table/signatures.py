"""Decides whether a call that suits a CUDA prototype also suits its twin's."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .declared import Declaration, Declarations

_NOISE = {"const", "struct", "enum", "union", "__restrict", "restrict"}
_ARITHMETIC = {"bool", "char", "short", "int", "long", "unsigned", "signed", "float", "double"}
_STANDARD = {
    "size_t": "unsigned long",
    "uint64_t": "unsigned long",
    "int64_t": "long",
    "off_t": "long",
    "uint32_t": "unsigned int",
    "int32_t": "int",
    "uint16_t": "unsigned short",
    "uint8_t": "unsigned char",
    "int8_t": "signed char",
}

Type = tuple[str, ...]


def resolve(name: str, declarations: Declarations) -> Declaration | None:
    """The declaration of `name`, seen through macros that only rename."""
    found = declarations.get(name)
    if found and found.kind == "macro" and name != found.expansion in declarations:
        return resolve(str(found.expansion), declarations)
    return found


@dataclass
class Prototypes:
    cuda: Declarations
    rocm: Declarations
    twin_of: Callable[[str], str | None]

    def mismatch(self, name: str, twin: str) -> str | None:
        """Why a call of `name` does not suit `twin`, if both are functions."""
        ours, theirs = resolve(name, self.cuda), resolve(twin, self.rocm)
        if not (ours and theirs and ours.overloads and theirs.overloads):
            return None
        reasons = [self._compare(ours.overloads[0], other) for other in theirs.overloads]
        return reasons[0] if all(reasons) else None

    def _compare(self, given: list[str], wanted: list[str]) -> str | None:
        if len(given) != len(wanted):
            return f"{len(given)} arguments for {len(wanted)}"
        for position, (ours, theirs) in enumerate(zip(given, wanted, strict=True), 1):
            fits = self._converts(self._ported(ours), self._plain(theirs))
            if not fits or _drops_const(ours, theirs):
                return f"argument {position}: {ours} for {theirs}"
        return None

    def _converts(self, given: Type, wanted: Type) -> bool:
        if given == wanted or (wanted == ("void", "*") and given[-1] == "*"):
            return True
        return set(given) | set(wanted) <= _ARITHMETIC

    def _ported(self, spelling: str) -> Type:
        """A CUDA type as the port spells it, with no typedef left."""
        words: list[str] = []
        for word in _words(spelling):
            if twin := self.twin_of(word):
                words += self._plain(twin)
            elif meaning := _meaning(word, self.cuda):
                words += self._ported(meaning)
            else:
                words += self._plain(word)
        return tuple(words)

    def _plain(self, spelling: str) -> Type:
        words: list[str] = []
        for word in _words(spelling):
            meaning = _STANDARD.get(word) or _meaning(word, self.rocm)
            words += self._plain(meaning) if meaning else [word]
        return tuple(words)


def _decayed(spelling: str) -> str:
    return re.sub(r"\[\w*\]", "*", spelling)


def _drops_const(given: str, wanted: str) -> bool:
    ours, theirs = (_decayed(spelling).split("*")[:-1] for spelling in (given, wanted))
    levels = zip(reversed(ours), reversed(theirs), strict=False)
    return any("const" in one and "const" not in other for one, other in levels)


def _words(spelling: str) -> list[str]:
    return [word for word in re.findall(r"\w+|[*&()]", _decayed(spelling)) if word not in _NOISE]


def _meaning(word: str, declarations: Declarations) -> str | None:
    found = declarations.get(word)
    if found and found.expansion and word not in _words(found.expansion):
        return found.expansion
    return None
