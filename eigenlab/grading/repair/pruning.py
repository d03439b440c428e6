"""A later edit may make an earlier one needless. These are the ways to take one back."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from eigenlab.grading.process.programs import parsed
from eigenlab.grading.process.protocol import Patch


def with_one_change_less(patch: Patch) -> Iterator[Patch]:
    """A patch of one file, with each of its changes undone in turn."""
    [(file, (original, edited))] = patch.sources.items()
    old, new = original.split("\n"), edited.split("\n")
    for before, after in _changes(old, new):
        # A default or a global is changed through the settings, whatever the text says.
        if patch.settings.keys() & set(re.findall(r"(\w+)(?::[^=,]+)? *=", "\n".join(new[after]))):
            continue
        text = "\n".join([*new[: after.start], *old[before], *new[after.stop :]])
        try:
            parsed(text)
        except SyntaxError:
            continue
        if text != original:
            yield patch._replace(sources={file: (original, text)})


def _changes(old: list[str], new: list[str]) -> Iterator[tuple[slice, slice]]:
    """The lines that differ: one by one where they pair off, and otherwise in blocks."""
    for tag, i, last_i, j, last_j in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "replace" and last_i - i == last_j - j:
            for k in range(last_i - i):
                yield slice(i + k, i + k + 1), slice(j + k, j + k + 1)
        elif tag != "equal":
            yield slice(i, last_i), slice(j, last_j)
