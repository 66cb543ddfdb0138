"""import-linter holds the order of the packages. This holds their size, and the names in them."""

import ast
from collections import Counter

import pytest

from tests.support.stack.processes import CHECKOUT

PRODUCT = ("avalon_site", "games", "telegram_bot")
# Django decides what is in these.
LISTS = {"migrations", "commands"}


def modules(*packages):
    paths = (path for package in packages for path in (CHECKOUT / package).rglob("*.py"))
    return [path for path in paths if path.name != "__init__.py" and path.parent.name not in LISTS]


@pytest.mark.parametrize(
    ("packages", "most"), [((*PRODUCT, "telegram_standin"), 9), (("tests", "benchmarks"), 10)]
)
def test_no_folder_is_crowded(packages, most):
    sizes = Counter(path.parent for path in modules(*packages))
    assert [folder for folder, size in sizes.items() if size > most] == []


def test_a_class_name_means_one_thing():
    names = Counter(
        node.name
        for path in modules(*PRODUCT)
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert [name for name, count in names.items() if count > 1] == []
