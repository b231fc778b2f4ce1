"""Reads the site's pages the way a test needs to."""

import json
import re
from html import unescape
from itertools import combinations
from urllib.parse import parse_qsl

from rulebook.engine import variants
from rulebook.engine.rules.house_rules_from_link import read_house
from trainer.drills.link_tokens import read_ref

HTMX = {"HX-Request": "true"}


def main(response):
    return response.text.partition("<main")[2].partition("</main>")[0] or response.text


def words(response):
    """The text of a page, with each drawn card as its rank and suit."""
    html = re.sub(r"</?(?:b|i|mark|a|strong)\b[^>]*>|\ufe0e", "", main(response))
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def links(response):
    return [unescape(href) for href in re.findall(r'<a [^>]*href="([^"]*)"', main(response))]


def games_listed(response):
    return [found[1] for link in links(response) if (found := re.fullmatch(r"/variants/([a-z0-9-]+)/", link))]


def verdict(response):
    found = re.search(r'data-verdict="(\w+)"', response.text)
    return found and found[1]


def next_link(response):
    return unescape(re.search(r'id="next"[^>]*href="([^"]*)"', response.text)[1])


def question_at(url, book=None):
    path, _, query = url.partition("?")
    slug, drill, token = path.strip("/").split("/")[-3:]
    fields = dict(parse_qsl(query))
    book = book or variants()
    return read_ref(book[slug].under(read_house(fields, book)), drill, token).question


def as_form(question, answer):
    """The fields that give an answer."""
    typed = {part.field: answer[part.field] for part in question.parts}
    for part in (part for part in question.parts if part.kind == "chips"):
        typed[part.field] = tuple(part.money.text(int(value)) for value in answer[part.field])
    return typed | {"nobody": tuple(part.field for part in question.parts if not answer[part.field])}


def wrong_answer(question):
    """An answer that is wrong in its first part."""
    part, answer = question.parts[0], question.right_answer
    if part.kind == "chips":
        return answer | {part.field: (str(int(part.right[0]) + 1), *part.right[1:])}
    others = [value for value in part.options if value not in part.right] + list(part.right)
    tries = [tuple(others[start : start + (part.count or 1)]) for start in range(len(others) - (part.count or 1) + 1)]
    tries += combinations(others, part.count or 1)
    return answer | {part.field: next((given for given in tries if not part.accepts(given)), ())}


def deal(client, url="/train/razz/winners/"):
    return client.get(url).url


def answer(client, url, right=True, **extra):
    question = question_at(url)
    return client.post(url, as_form(question, question.right_answer if right else wrong_answer(question)), **extra)


def practise(client, url, rights, **extra):
    """Answers one question after another, from a link that deals. Gives their URLs, and the link after the last."""
    urls = []
    for right in rights:
        urls.append(url if len(url.partition("?")[0].split("/")) == 6 else deal(client, url))
        reply = answer(client, urls[-1], right, **extra)
        url = reply.url if reply.status_code == 302 else next_link(reply)
    return urls, url


def states(response):
    """Each skill's state on the map."""
    return dict(re.findall(r'data-skill="([\w-]+)" data-state="(\w+)"', response.text))


def exported(client):
    return json.loads(client.get("/progress/export.json").getvalue())["attempts"]


def right_form(url):
    question = question_at(url)
    return as_form(question, question.right_answer)
