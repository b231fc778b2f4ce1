import re

import pytest

from rulebook.engine import variants
from rulebook.library.markdown_pages import sections
from rulebook.web.markdown_to_html import plain, render

LIMIT = 64 * 1024


def filled(piece):
    return piece * (LIMIT // len(piece))


def test_tables_lists_links_and_line_breaks_are_formatted():
    html = render("# Tips\n\n- one\\\ntwo\n\n| a |\n|---|\n| **b** |\n\n[Razz](/variants/razz/)", link_terms=False)
    assert re.findall(r"<(\w+)", html) == "h2 ul li br table thead tr th tbody tr td strong p a".split()
    assert 'href="/variants/razz/"' in html


def test_html_is_shown_as_text_and_images_are_dropped():
    html = render("<div>*so*</div> ![photo](/photo.png)")
    assert html == "<p>&lt;div&gt;<em>so</em>&lt;/div&gt; </p>"


def test_cards_are_drawn_up_down_and_hidden():
    labels = re.findall(r'aria-label="([^"]+)"', render("K♠ (K♠) ??"))
    assert labels == ["king of spades", "king of spades, face down", "hidden card"]


def test_a_glossary_term_is_linked_once():
    assert render("The door card, and the door card.").count('href="/glossary/#door-card"') == 1


def test_thousands_of_unclosed_links_stay_text_and_the_rest_is_formatted():
    assert render("**Tips** " + "[a](" * 3000) == f"<p><strong>Tips</strong> {'[a](' * 3000}</p>"


def test_the_largest_file_of_ordinary_prose_is_formatted():
    prose = [variant.prose for variant in variants().values()] + [section.text for section in sections("rules")]
    assert "as it was typed" not in render(("\n\n".join(prose) * 10)[:LIMIT])


INTRICATE = {
    "unclosed links": filled("[a]("),
    "brackets": filled("["),
    "unclosed images": filled("!["),
    "unclosed emphasis": filled("*a_ "),
    "nested quotes": filled("> "),
    "nested lists": filled("1. "),
    "padded tables": filled("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n"),
    "one address for many links": "[a]: /" + "b" * 30_000 + "\n\n" + "[a] " * 2000,
}


@pytest.mark.parametrize("kind", INTRICATE)
def test_markdown_that_would_take_long_to_format_is_shown_whole_as_typed(kind):
    html = render(INTRICATE[kind] + "<b>the end")
    assert "as it was typed" in html
    assert html.rstrip().endswith("&lt;b&gt;the end</p>")
    assert len(html) < 4 * LIMIT


def test_search_reads_the_words_however_many_blank_lines_part_them():
    assert plain("- **Low** wins" + filled("\n") + "[Razz](/variants/razz/)") == "Low wins Razz"
