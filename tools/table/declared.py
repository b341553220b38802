"""What is known of a name that a header declares."""

from dataclasses import dataclass, field


@dataclass
class Declaration:
    """One name. `kind` is function, type, constant, variable, macro or namespace."""

    kind: str
    header: str
    # A function's overloads that are not templates, each as its parameters' types.
    overloads: list[list[str]] = field(default_factory=list)
    # What a typedef or an object-like macro stands for.
    expansion: str | None = None
    # An enumerator's enum and value.
    enum: str | None = None
    value: int | None = None
    fields: list[str] = field(default_factory=list)


Declarations = dict[str, Declaration]
