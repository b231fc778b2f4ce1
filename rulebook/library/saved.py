"""What a saved game is, and the form of its address."""

import re
from dataclasses import dataclass
from typing import ClassVar

from rulebook.engine.rules.variant import Variant

PREFIX = "saved-"
SECRET_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
SECRET_LENGTH = 20  # 100 bits
LONGEST_STEM = 28
ADDRESS = re.compile(rf"{PREFIX}[a-z0-9-]{{1,{LONGEST_STEM}}}-[{SECRET_LETTERS}]{{{SECRET_LENGTH}}}")


@dataclass(frozen=True, eq=False, repr=False)
class SavedVariant(Variant):
    saved: ClassVar[bool] = True
