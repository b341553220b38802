"""Reads what a set of headers declares, with libclang."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

# libclang's bindings have no types, and only an update of the table needs them installed.
from clang.cindex import (  # type: ignore[import-untyped, import-not-found, unused-ignore]
    Config,
    Cursor,
    CursorKind,
    Index,
    TranslationUnit,
    conf,
)

from .declared import Declaration, Declarations

_RECORDS = {"STRUCT_DECL", "UNION_DECL", "CLASS_DECL", "CLASS_TEMPLATE"}
_ALIASES = {"TYPEDEF_DECL", "TYPE_ALIAS_DECL", "TYPE_ALIAS_TEMPLATE_DECL"}
_FUNCTIONS = {"FUNCTION_DECL", "FUNCTION_TEMPLATE"}


def use_libclang(library: Path) -> None:
    Config.set_library_file(str(library))


def scan(headers: Sequence[str], folders: Sequence[Path], flags: Sequence[str]) -> Declarations:
    """The qualified names that `headers` declare in files beneath `folders`."""
    unit = Index.create().parse(
        "probe.cpp",
        args=["-std=c++17", "-w", "-ferror-limit=0", *flags],
        unsaved_files=[("probe.cpp", "".join(f"#include <{path}>\n" for path in headers))],
        options=TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
        | TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD,
    )
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= diagnostic.Fatal:
            raise SystemExit(str(diagnostic))
    found: Declarations = {}
    for name, declaration in _walk(unit.cursor, "", [f"{folder}/" for folder in folders]):
        if re.fullmatch(r"[\w:]+", name):
            _merge(found, name, declaration)
    return found


def fields_of(name: str, declarations: Declarations) -> list[str]:
    """The fields of a struct, seen through typedefs and macros."""
    found = declarations.get(name)
    if found is None:
        return []
    meaning = (found.expansion or name).removeprefix("struct ").removeprefix("union ")
    return found.fields or (fields_of(meaning, declarations) if meaning != name else [])


def _merge(found: Declarations, name: str, new: Declaration) -> None:
    old = found.setdefault(name, new)
    if old is not new:
        old.overloads += [overload for overload in new.overloads if overload not in old.overloads]
        old.fields = old.fields or new.fields
        old.expansion = old.expansion or new.expansion


def _walk(parent: Cursor, scope: str, roots: list[str]) -> Iterator[tuple[str, Declaration]]:
    for cursor in parent.get_children():
        file = cursor.location.file
        root = file and next((root for root in roots if file.name.startswith(root)), None)
        if not root:
            continue
        header = file.name.removeprefix(root)
        kind, name = cursor.kind.name, scope + cursor.spelling
        if kind in ("LINKAGE_SPEC", "UNEXPOSED_DECL"):
            yield from _walk(cursor, scope, roots)
        elif kind == "NAMESPACE":
            if not cursor.spelling or _is_inline(cursor):
                yield from _walk(cursor, scope, roots)
            else:
                yield name, Declaration("namespace", header)
                yield from _walk(cursor, f"{name}::", roots)
        elif kind == "MACRO_DEFINITION":
            body = [token.spelling for token in cursor.get_tokens()][1:]
            yield name, Declaration("macro", header, expansion=" ".join(body))
        elif kind == "ENUM_DECL":
            yield name, Declaration("type", header)
            yield from _enumerators(cursor, scope, header)
        elif kind in _RECORDS:
            yield name, Declaration("type", header, fields=list(_members(cursor)))
        elif kind in _ALIASES:
            meaning = cursor.underlying_typedef_type.spelling if kind == "TYPEDEF_DECL" else None
            yield name, Declaration("type", header, expansion=meaning)
        elif kind in _FUNCTIONS:
            parameters = [argument.type.spelling for argument in cursor.get_arguments()]
            overloads = [parameters] if kind == "FUNCTION_DECL" else []
            yield name, Declaration("function", header, overloads=overloads)
        elif kind in ("VAR_DECL", "USING_DECLARATION", "NAMESPACE_ALIAS"):
            yield name, Declaration("variable", header)


def _is_inline(namespace: Cursor) -> bool:
    return bool(conf.lib.clang_Cursor_isInlineNamespace(namespace))


def _enumerators(enum: Cursor, scope: str, header: str) -> Iterator[tuple[str, Declaration]]:
    if enum.is_scoped_enum():
        return
    for item in enum.get_children():
        if item.kind == CursorKind.ENUM_CONSTANT_DECL:
            constant = Declaration("constant", header, enum=enum.spelling, value=item.enum_value)
            yield scope + item.spelling, constant


def _members(record: Cursor) -> Iterator[str]:
    """Public fields and methods, with those of anonymous unions."""
    for member in record.get_children():
        kind = member.kind.name
        if member.access_specifier.name != "PUBLIC":
            continue
        if kind in ("FIELD_DECL", "CXX_METHOD", "FUNCTION_TEMPLATE"):
            yield member.spelling
        elif kind in _RECORDS and conf.lib.clang_Cursor_isAnonymousRecordDecl(member):
            yield from _members(member)
