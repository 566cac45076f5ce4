"""Runs the NumPy in the guide's pages, and compares its values with those that the Rust asserts.

Each `python` block is followed by its `rust` block. Where that says `assert_eq!(name, literal)`, the
NumPy must give `name` the same value. Prints how many values were compared.
"""

import ast
import pathlib
import re

import numpy as np

GUIDE = pathlib.Path(__file__).parents[2] / "src" / "guide"
BLOCK = re.compile(r"^```(\w+)[^\n]*\n(.*?)^```$", re.M | re.S)
ASSERTION = re.compile(r"^ *assert(?:_abs_diff)?_eq!\((\w+), (.*?)(?:, epsilon = (\S+))?\);", re.M)
PHRASE = re.compile(r"^\| .+? \| `(.+?)` \| `.+?` \| `(.+?)` \|", re.M)


def literal(rust):
    """The value of a Rust literal, or None for any other expression."""
    text = rust.replace("array!", "").replace("true", "True").replace("false", "False")
    try:
        return np.array(ast.literal_eval(text))
    except (SyntaxError, ValueError):
        return None


def run(code, place):
    """The names that `code` defines."""
    names = {"np": np}
    exec(compile(code, place, "exec"), names)
    return names


def compare(found, expected, place, epsilon=0):
    found = np.array(found)
    is_alike = found.shape == expected.shape and (found.dtype == bool) == (expected.dtype == bool)
    is_same = is_alike and (abs(found - expected) <= epsilon if epsilon else found == expected).all()
    assert is_same, f"{place}: NumPy gives {found.tolist()}, and the guide says {expected.tolist()}"


def check_chapter(page):
    """Yields once for each value that is compared."""
    blocks = BLOCK.findall(page.read_text(encoding="utf-8")) + [("", "")]
    for (language, code), (next_language, rust) in zip(blocks, blocks[1:]):
        if language != "python":
            continue
        place = f"{page.name}, at `{code.splitlines()[0]}`"
        asserted = [each for each in ASSERTION.findall(rust) if literal(each[1]) is not None]
        assert next_language == "rust" and asserted, f"{place}: no Rust follows with a value to compare"
        names = run(code, place)
        for name, value, epsilon in asserted:
            assert name in names, f"{place}: the NumPy has no `{name}`"
            yield compare(names[name], literal(value), f"{place}: {name}", float(epsilon or 0))


def check_phrases(page):
    """The same for the rows of the phrase table, whose last statement is their value."""
    text = page.read_text(encoding="utf-8")
    _, start = BLOCK.search(text).groups()
    for phrase, value in PHRASE.findall(text):
        *before, last = phrase.split("; ")
        names = run("\n".join([start, *before]), phrase)
        yield compare(eval(last, names), literal(value), phrase)


values = [value for page in sorted(GUIDE.glob("*.md")) for value in check_chapter(page)]
phrases = list(check_phrases(GUIDE / "phrase_table.md"))
print(len(values), len(phrases))
