"""The source leans on no library's private parts, which any release may change."""

import ast
import inspect
from importlib import import_module

import pytest

from tests.support.stack.processes import CHECKOUT

OURS = ("avalon_site", "games", "telegram_bot", "telegram_standin")
# Django and named tuples document these. The underscore only keeps them clear of fields' names.
DOCUMENTED = {"_meta", "_state", "_base_manager", "_default_manager"}
DOCUMENTED |= {"_fields", "_make", "_replace", "_asdict"}
UNDOCUMENTED_MODULES = ("bidi.algorithm", "bidi.bidi", "bidi.mirror", "bidi.wrapper")


@pytest.fixture(scope="module")
def modules():
    return {
        ".".join(file.relative_to(CHECKOUT).with_suffix("").parts): ast.parse(file.read_text())
        for package in OURS
        for file in (CHECKOUT / package).rglob("*.py")
    }


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in DOCUMENTED


def attributes(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]


def defined_in(tree):
    """Functions, classes, and whatever is assigned to a name or on `self` or `cls`."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Name(id=name, ctx=ast.Store())
                | ast.Attribute(value=ast.Name(id="self" | "cls"), attr=name, ctx=ast.Store())
            ):
                yield name


def test_a_private_attribute_is_used_only_in_the_module_that_defines_it(modules):
    assert not [
        f"{module}:{node.lineno} {node.attr}"
        for module, tree in modules.items()
        for node in attributes(tree)
        if is_private(node.attr) and node.attr not in defined_in(tree)
    ]


def test_nothing_private_is_imported(modules):
    imported = [
        (module, f"{getattr(node, 'module', '')}.{alias.name}".lstrip("."))
        for module, tree in modules.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
    assert not [
        (module, name)
        for module, name in imported
        if not name.startswith(OURS)
        and (any(map(is_private, name.split("."))) or name.startswith(UNDOCUMENTED_MODULES))
    ]


def test_no_private_method_of_a_library_is_overridden(modules):
    classes = [
        each
        for module, tree in modules.items()
        if any(isinstance(node, ast.ClassDef) and node.bases for node in tree.body)
        for _name, each in inspect.getmembers(import_module(module), inspect.isclass)
        if each.__module__ == module
    ]
    assert classes
    assert not [
        (each, name)
        for each in classes
        for name, member in vars(each).items()
        if is_private(name) and inspect.isfunction(member) and member.__module__ == each.__module__
        for base in each.__mro__
        if name in vars(base) and not base.__module__.startswith(OURS)
    ]
