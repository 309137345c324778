"""Each input line is a regex and its items, in hex with commas. Prints a 0 or 1 for each item."""

import re
import sys
import warnings

warnings.simplefilter("error")
for line in sys.stdin:
    regex, *items = (bytes.fromhex(field).decode() for field in line.strip().split(","))
    search = re.compile(regex).search
    print("".join("1" if search(item) else "0" for item in items))
