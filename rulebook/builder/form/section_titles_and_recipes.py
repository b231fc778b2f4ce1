"""What the form puts first, and its words for the commonest things. A mechanic that is not named here still appears."""

from typing import Any, NamedTuple


class FormSection(NamedTuple):
    group: str
    title: str
    more: str  # over the list of every kind
    hint: str = ""  # beside the title of one that starts folded


SECTIONS = (
    FormSection("wild", "Wild cards", "Other kinds of wild"),
    FormSection("trigger", "When a card comes up", "Other things that can happen"),
    FormSection("share", "Who wins", "Other ways to win"),
    FormSection("street", "The deal", "", "Streets, swaps"),
    FormSection("supply", "Choosing up cards", "Ways to choose them", "Push, buy, bid"),
    FormSection("ruling", "Rules in words", "", "Add one, or reword one"),
)


class Recipe(NamedTuple):
    """A common change, at one tap. `entry` is as a file has it."""

    group: str
    label: str
    name: str
    entry: Any

    @property
    def section(self) -> str:
        """The declare is a street, but people look for it under who wins."""
        return "share" if self.name == DECLARE else self.group


_PAID_SWAP = [{"kind": "swap", "fee": 1}, {"kind": "bet", "limit": "big"}]
_DRAW = [{"kind": "swap", "cards": 3}, {"kind": "bet", "limit": "big"}]
RECIPES = {
    "low-hole": Recipe("wild", "Low hole card", "low-hole", {"kind": "low hole"}),
    "follow": Recipe("wild", "Follow a card", "follow", {"kind": "follow", "cue": "Q"}),
    "fee": Recipe("trigger", "Pay or fold", "pay", {"kind": "pay or fold"}),
    "extra": Recipe("trigger", "An extra card", "extra", {"kind": "extra"}),
    "redeal": Recipe("trigger", "A redeal", "redeal", {"kind": "redeal"}),
    "low": Recipe("share", "A low half", "low", {"kind": "low"}),
    "hole": Recipe("share", "Best spade", "hole", {"kind": "hole card", "suit": "spades"}),
    "declare": Recipe("street", "A declare", "declare", {"title": "The declare", "declare": True, "bet": "big"}),
    "street": Recipe("street", "A street", "extra", {"up": 1, "bet": "big"}),
    "swap": Recipe("street", "A paid replacement", "replacement", {"title": "The replacement", "steps": _PAID_SWAP}),
    "draw": Recipe("street", "A draw", "draw", {"title": "The draw", "steps": _DRAW}),
    "words": Recipe("ruling", "A rule in your own words", "ours", ""),
}
DECLARE = "declare"  # the recipe, the street's key and the kind of step
BET = "bet"
IN_WORDS = ("instead", "ruling")  # the groups whose entries are sentences
TO_REPLACE = "to-replace"  # the menu of rules
ALWAYS_SHOWN = "fixed"  # the kind of wild whose cards can be tapped without adding anything

# The keys that an entry shows unfolded, by its kind. Any other kind shows its first few, and every entry those in use.
FIRST = {
    "conditional": ("ranks", "hand", "of"),
    "street": ("down", "up", "bet"),
    "fixed": ("ranks",),
    "high": ("qualifier",),
    "pay or fold": ("on", "fee"),
}
MOST_FIRST = 3

# By key: a label and a help text in place of the manual's, and what it means to leave a choice blank.
WORDS = {
    "on": ("When this comes face up", ""),
    "name": ("Name", ""),
    "summary": ("In one line", "It shows under the name in lists. Blank is fine."),
    "aliases": ("Other names", "With a semicolon between them"),
    "down": ("Down cards", ""),
    "up": ("Up cards", ""),
    "bet": ("Bet", ""),
    "title": ("Title", ""),
    "single": ("Single cards", ""),
}
BLANKS = {"suit": "Any", "colour": "Any", "pile": "Either", "scale": "As the house rules say", "most_down": "Any"}
STREET_KEYS = ("start", "street")  # they name a street
CALLED = ("scramble",)  # kinds whose entry's name is said at the table
