"""Reads lines of [CODEOWNERS text, paths], and prints whether each path has an owner."""

import json
import sys

from codeowners import CodeOwners

for line in sys.stdin.buffer:
    text, paths = json.loads(line)
    owners = CodeOwners(text)
    print("".join("1" if owners.of(path) else "0" for path in paths))
