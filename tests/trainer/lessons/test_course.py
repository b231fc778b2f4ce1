import pytest

from rulebook.engine import variants
from tests.pages import answer, deal, links, next_link, words
from trainer.drills.drills_for_each_game import SKILLS, skills_of
from trainer.lessons.course import lessons


def answer_question(client, number):
    return answer(client, deal(client, f"/train/next/?mode=lesson&of=lows&n={number}"))


@pytest.mark.django_db
def test_every_lesson_shows_cards_and_a_way_to_answer_and_asks_questions_that_exist(client):
    assert len(lessons()) == 19
    for lesson in lessons().values():
        page = client.get(lesson.url)
        assert page.text.count('class="mini') >= 5
        assert f'name="{page.context["screen"].question.parts[0].field}"' in page.text or "Let them fold" in page.text
        assert len(lesson.exercises) >= 3
        for exercise in lesson.exercises:
            assert SKILLS[exercise.skill] in skills_of(variants()[exercise.variant], exercise.drill)


@pytest.mark.slow
@pytest.mark.django_db
def test_the_course_remembers_your_place_and_runs_to_the_end(client):
    assert "Start with lesson 1" in words(client.get("/learn/"))
    onward = "/learn/hand-ranks/"
    for lesson in lessons().values():
        url = client.get(onward).context["screen"].action
        assert f"Continue with lesson {lesson.number} " in words(client.get("/learn/"))
        while (onward := next_link(answer(client, url))).startswith("/train/"):
            url = deal(client, onward)
        if lesson.slug == "declaring":
            assert onward == "/play/seven-card-stud/?players=4&opponents=easy&coach=on"
            assert client.get(onward, follow=True).status_code == 200
            contents = client.get("/learn/")
            assert "You have finished the first part" in words(contents)
            assert words(contents).count("✓ Done") == 10
            assert onward in links(contents)
            onward = lesson.following.url
    assert "You have finished the course" in words(client.get(onward))


@pytest.mark.django_db
def test_a_lesson_is_done_only_when_each_of_its_questions_is_answered(client):
    for number, asks_next in ((3, 1), (3, 1), (1, 2)):
        answer_question(client, number)
        assert "Done" not in words(client.get("/learn/"))
        assert f"Question {asks_next} of 3" in words(client.get("/learn/lows/"))
    answer_question(client, 2)
    assert words(client.get("/learn/")).count("✓ Done") == 1


@pytest.mark.django_db
def test_a_lesson_keeps_to_the_standard_rules(client):
    client.post("/house-rules/", {"preset": "tournament"})
    assert "raises" not in client.get("/learn/betting/").context["screen"].action


@pytest.mark.parametrize(
    ("stakes", "sum_told", "odds"),
    [
        ("", "the pot holds 10 chips before anyone chooses to play. Completing risks 5 ", "one time in three"),
        (
            "stakes=1,2,8,16&chip=$0.50",
            "holds $5 before anyone chooses to play. Completing risks $4",
            "four times in nine",
        ),
        ("stakes=1,3,10,20", "the pot holds 11 chips", "48% of the time"),
        ("stakes=0,2,8,16&chip=$0.50", "the pot holds 10 chips", "one time in three"),  # with no antes to steal
    ],
)
def test_a_lesson_and_its_question_are_at_the_tables_stakes(client, stakes, sum_told, odds):
    page = client.get(f"/learn/position/?{stakes}")
    assert sum_told in words(page)
    assert f"folded {odds}." in words(page)
    assert page.context["screen"].variant.money.sign == "$" * ("$" in sum_told)


def test_terms_in_a_lesson_link_to_the_glossary(client):
    assert {"/glossary/#door-card", "/glossary/#river"} <= set(links(client.get("/learn/the-deal/")))


@pytest.mark.parametrize(
    ("query", "slug"),
    [
        ("starting hands in razz", "starting-in-razz"),
        ("pot odds", "pot-odds"),
        ("first visit to a cardroom", "the-cardroom"),
    ],
)
def test_the_lessons_on_playing_are_found_by_search(client, query, slug):
    assert f"/learn/{slug}/" in links(client.get("/variants/", {"q": query}))
