#!/usr/bin/python3
"""Finds expressions in tests/ and bench/ that draw random numbers in an order that the compiler chooses.

usage: scripts/check_draws.py [FOLDER...]    after a build, from the checkout's root

The arguments of a call and the operands of most operators are evaluated in any order, so with a draw in two
of them one seed gives GCC and clang different cases. A draw is a call that reaches a standard engine, through
any number of functions and lambdas.
"""
import json
import re
import shlex
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from ctypes import byref, c_uint
from pathlib import Path
from typing import Iterator

from clang.cindex import Cursor, CursorKind, Diagnostic, Index, SourceLocation, conf

ROOT = Path.cwd()
OURS = (f"{ROOT}/tests/", f"{ROOT}/bench/")
ENGINE = "an engine"
FUNCTIONS = {CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE, CursorKind.CXX_METHOD,
             CursorKind.CONSTRUCTOR}
VARIABLES = {CursorKind.VAR_DECL, CursorKind.FIELD_DECL, CursorKind.PARM_DECL}
REFERENCES = {CursorKind.DECL_REF_EXPR, CursorKind.MEMBER_REF_EXPR, CursorKind.CALL_EXPR}
ORDERED_OPERATORS = {"&&", "||", ",", "=", "+=", "-=", "*=", "/=", "<<", ">>", "[]"}


def offset(location: SourceLocation) -> int:
    """Where it is written, also in a macro's argument."""
    result = c_uint()
    conf.lib.clang_getFileLocation(location, None, None, None, byref(result))
    return result.value


def name_of(declaration: Cursor) -> str:
    kind = declaration.type.get_canonical()
    if declaration.kind in VARIABLES and re.match(r"std::\w+_engine<", kind.spelling):
        return ENGINE
    return str(declaration.get_usr())


def is_callable(variable: Cursor) -> bool:
    return bool(re.match(r"(const )?(\(lambda|std::function<)", variable.type.get_canonical().spelling))


def has_order(node: Cursor, operands: list[Cursor], text: bytes) -> bool:
    if node.kind == CursorKind.BINARY_OPERATOR:
        between = text[offset(operands[0].extent.end):offset(operands[1].extent.start)]
        return between.decode().strip() in ORDERED_OPERATORS
    if node.spelling.startswith("operator"):
        return node.spelling.removeprefix("operator") in ORDERED_OPERATORS
    return text[:offset(node.extent.end)].endswith(b"}")


class Survey:
    def __init__(self) -> None:
        self.uses: dict[str, set[str]] = defaultdict(set)
        # For each expression with no order, its place and what each of its operands calls.
        self.unordered: list[tuple[str, list[set[str]]]] = []

    def visit(self, node: Cursor, text: bytes) -> tuple[set[str], set[str]]:
        """Gives all that `node` names, and the part of that which evaluating it may call."""
        children = [(child, *self.visit(child, text)) for child in node.get_children()]
        named: set[str] = set().union(*(names for _, names, _ in children))
        called: set[str] = set().union(*(calls for _, _, calls in children))
        kind = node.kind
        if kind in REFERENCES and (declaration := node.referenced) is not None:
            named.add(name_of(declaration))
            if kind == CursorKind.CALL_EXPR and declaration.kind in FUNCTIONS:
                self.pass_callables(declaration, node, children)
        if kind in FUNCTIONS or (kind in VARIABLES and is_callable(node)):
            self.uses[node.get_usr()] |= named
        if kind in (CursorKind.CALL_EXPR, CursorKind.BINARY_OPERATOR):
            operands = [(child, calls) for child, _, calls in children if calls]
            if len(operands) > 1 and (arguments := {argument.hash for argument in node.get_arguments()}):
                # What is called, and on which object, is worked out before the arguments.
                operands = [(child, calls) for child, calls in operands if child.hash in arguments]
            if len(operands) > 1 and not has_order(node, [child for child, _ in operands], text):
                place = f"{Path(node.location.file.name).relative_to(ROOT)}:{node.location.line}"
                self.unordered.append((place, [calls for _, calls in operands]))
        if kind == CursorKind.LAMBDA_EXPR:
            return named, set()
        return named, named if kind == CursorKind.CALL_EXPR else called

    def pass_callables(self, function: Cursor, call: Cursor,
                       children: list[tuple[Cursor, set[str], set[str]]]) -> None:
        """A parameter that is given a lambda draws if that does."""
        if not (function.location.file and function.location.file.name.startswith(OURS)):
            return
        for parameter, argument in zip((function.get_definition() or function).get_arguments(),
                                       call.get_arguments()):
            if is_callable(parameter):
                self.uses[parameter.get_usr()].update(
                    *(names for child, names, _ in children if child.hash == argument.hash))


def survey_unit(command: str) -> Survey:
    flags = [word for word in shlex.split(command)[1:] if not word.startswith(("-W", "-O"))]
    unit = Index.create().parse(None, flags + ["-w", "-fdelayed-template-parsing"])
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= Diagnostic.Error:
            raise RuntimeError(str(diagnostic))
    survey = Survey()
    for node in unit.cursor.get_children():
        if node.location.file and node.location.file.name.startswith(OURS):
            survey.visit(node, Path(node.location.file.name).read_bytes())
    return survey


def units(folders: list[str]) -> Iterator[str]:
    """The command of each unit whose folder can reach an engine, its own or that of `Random`."""
    for entry in json.loads(Path("build/compile_commands.json").read_text()):
        unit = Path(entry["file"])
        if unit.suffix != ".cxx":
            continue
        folder = Path(re.findall(r'#include "(.*)"', unit.read_text())[0]).parent
        if any(folder.is_relative_to(ROOT / wanted) for wanted in folders) and any(
                re.search(r"\bRandom\b|\bMonkey\b|<random>", file.read_text())
                for pattern in ("*.cpp", "*.h") for file in folder.glob(pattern)):
            yield entry["command"]


def main() -> int:
    with ProcessPoolExecutor() as pool:
        surveys = list(pool.map(survey_unit, units(sys.argv[1:] or ["tests", "bench"])))
    draws = {ENGINE}
    while more := {name for survey in surveys for name, used in survey.uses.items() if used & draws} - draws:
        draws |= more
    places = {place for survey in surveys for place, operands in survey.unordered
              if sum(bool(calls & draws) for calls in operands) > 1}
    for place in sorted(places):
        print(f"{place}: the compiler chooses the order of these draws; give each a statement, or use braces")
    return 1 if places else 0


if __name__ == "__main__":
    sys.exit(main())
