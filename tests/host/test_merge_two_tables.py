from datetime import date

import pytest
from django.utils import timezone

from rulebook.engine.errors import InputError
from rulebook.library.lineup_and_next_deal import Lineup
from rulebook.library.merge_two_tables import TableContents, contents, differences, merge, merge_visitors, settle
from rulebook.library.models import HomeTable, Night, Visitor
from rulebook.library.table_and_lineup_limits import MAX_REGULARS

pytestmark = pytest.mark.django_db

NICKELS = {"chip": "$0.05", "stakes": "1,2,5,10"}
PENNIES = {"chip": "$0.01", "stakes": "1,9,25,50"}


def table_with(night="", **held):
    table = HomeTable.objects.create(visitor=Visitor.objects.create(), **held)
    if night:
        state = Lineup(names=("Ann", "Bo"), slugs=("razz",)).model_dump()
        Night(origin=night, day=date(2027, 1, 1), changed_at=timezone.now(), state=state).keep_in(table)
    return table


def exported(table):
    return TableContents.model_validate_json(contents(table).model_dump_json())


def test_lists_merge_and_a_second_merge_adds_nothing():
    ruling = {"game": "", "text": "No check-raise."}
    ours = table_with("a", regulars=["Ann", "Bo"], favourites=["razz"], rulings=[ruling])
    theirs = table_with("b", regulars=["bo", "Cy"], favourites=["baseball", "razz"], rulings=[ruling])
    for _ in range(2):
        merge(ours, exported(theirs))
        assert differences(ours) == []
        assert (ours.regulars, ours.favourites, ours.rulings) == (["Ann", "Bo", "Cy"], ["razz", "baseball"], [ruling])
        assert sorted(night.origin for night in ours.nights.all()) == ["a", "b"]
    assert ours.nights.get(origin="b").key != theirs.nights.get().key


def test_a_table_with_no_rules_takes_the_others_without_asking():
    ours = table_with()
    merge(ours, TableContents(rules=NICKELS | {"raises": "4"}))
    assert differences(ours) == []
    assert ours.rules == {"chip": "$0.05", "raises": "4"}


def test_where_settings_differ_ours_stay_until_the_host_chooses():
    ours = table_with(rules=NICKELS | {"baseball.three-cap": "40"})
    merge(ours, TableContents(rules=PENNIES | {"raises": "4", "baseball.three-cap": "300"}))
    found = differences(ours)
    assert [each.name for each in found] == ["stakes", "raises", "baseball.three-cap"]
    assert (found[2].ours, found[2].theirs) == ("$2", "$3")
    assert ours.rules["chip"] == "$0.05"
    settle(ours, ["stakes"])
    assert ours.rules == PENNIES | {"baseball.three-cap": "$2.00"}
    assert differences(ours) == []


def test_the_same_sum_in_other_chips_is_no_difference():
    ours = table_with(rules=NICKELS | {"baseball.three-cap": "40"})
    merge(ours, TableContents(rules=PENNIES | {"baseball.three-cap": "200"}))
    found = differences(ours)
    assert [each.name for each in found] == ["stakes"]


def test_a_merge_past_a_limit_is_refused():
    ours = table_with(regulars=[f"Ours {n}" for n in range(MAX_REGULARS)])
    with pytest.raises(InputError, match="at most 40 regulars"):
        merge(ours, TableContents(regulars=["One more"]))


def test_joined_visitors_keep_every_nights_link():
    ours, theirs = table_with("a"), table_with("a", regulars=["Cy"])
    keys = set(Night.objects.values_list("key", flat=True))
    merge_visitors(theirs.visitor, into=ours.visitor)
    theirs.visitor.delete()
    assert {night.key for night in ours.nights.all()} == keys
    assert HomeTable.objects.get().regulars == ["Cy"]
