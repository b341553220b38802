"""Reads facts out of AMD's hipify-perl script: which ROCm name goes with which CUDA name."""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Peer:
    hip: dict[str, str]
    # The same with its experimental pairs, and with MIOpen in place of hipDNN.
    all_hip: dict[str, str]
    # rocBLAS, rocSPARSE, rocRAND and rocSOLVER.
    roc: dict[str, str]
    # Every identifier it lists, among them those that newer CUDA releases have dropped.
    known: set[str]


def read_peer(script: Path) -> Peer:
    text = script.read_text()

    def pairs(routine: str) -> dict[str, str]:
        body = text.split(f"sub {routine} {{")[1].split("\n}")[0]
        return dict(re.findall(r'subst\("(\w+)", "(\w+)"', body))

    hip = pairs("simpleSubstitutions")
    return Peer(
        hip=hip,
        all_hip=hip | pairs("experimentalSubstitutions") | pairs("MIOpenSubstitutions"),
        roc=pairs("rocSubstitutions"),
        known=set(re.findall(r'^    (?:subst\()?"(\w+)"(?:,| =>|$)', text, re.MULTILINE)),
    )
