"""Variant files as a table might write them."""

from random import Random

from rulebook.engine import variants
from rulebook.engine.errors import InputError
from rulebook.engine.loading.merging_inherited_keys import build, read_front
from rulebook.engine.loading.slugs_parents_and_folders import BOOK
from rulebook.engine.loading.split_front_matter import split_page
from rulebook.engine.loading.unplayable_rules import faults_in, trial_faults

DR_PEPPER = """+++
name = "Dr Pepper"
summary = "Tens, twos and fours are wild."
extends = "home-stud"
wild.fixed = { ranks = "10 2 4" }
+++
Why play it, what to watch for, what newcomers get wrong.
"""


def child(rules, parent="home-stud"):
    return f'+++\nname = "Ours"\nsummary = "Ours."\nextends = "{parent}"\n{rules}\n+++\n'


def built(text):
    front = read_front(split_page(text)[0])
    parent = variants().get(front.extends)
    return build("ours", front, "", parent, own=True)


def ours(*lines, of="home-stud"):
    return built(child("\n".join(lines), of))


def mixtures(count):
    """Variants made by giving a book variant lines of rules from others, as a table might."""
    rng, fronts = Random(1), [path.read_text(encoding="utf-8").split("+++")[1] for path in sorted(BOOK.glob("*.md"))]
    about = ("name", "summary", "aliases", "family", "extends", "ruling")
    lines = sorted({line for front in fronts for line in front.strip().splitlines() if not line.startswith(about)})
    for _ in range(count):
        text = child("\n".join(rng.sample(lines, rng.randint(1, 4))), rng.choice(sorted(variants())))
        try:
            variant = built(text)
        except InputError:
            continue
        if not faults_in(variant) and not trial_faults(variant):
            yield text, variant
