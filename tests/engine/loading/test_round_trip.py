from dataclasses import replace

from rulebook.engine import play
from rulebook.engine.loading.merging_inherited_keys import Front
from rulebook.engine.loading.writing_variant_files import written
from rulebook.engine.rules.fees_and_caps import amounts_of
from rulebook.engine.rules.mechanics.kinds import KINDS
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.table.house_rule_switches import STANDARD
from tests.games import sweep
from tests.own_files import built, mixtures

every_variant = sweep("variant")


@every_variant
def test_a_variant_written_out_reads_back_and_plays_the_same(variant):
    again = built(written(variant))
    assert (again.name, again.aliases, again.spec.written()) == (variant.name, variant.aliases, variant.spec.written())
    assert play(again, 3, 1).events == play(variant, 3, 1).events


@every_variant
def test_each_entry_can_be_dumped_and_read_back(variant):
    for entry in variant.mechanics:
        assert type(entry).model_validate_json(entry.model_dump_json()) == entry


def test_a_tables_own_mixtures_read_back_too():
    for text, variant in mixtures(60):
        assert built(written(variant)).spec.written() == variant.spec.written(), text


@sweep("variant", amounts_of)
def test_amounts_always_resolve_from_the_spec(variant):
    usual = {amount.name: amount.value for amount in amounts_of(variant)}
    changed = {
        amount.name: next(c for c in amount.choices if c != amount.value)
        if amount.choices
        else ",".join(["77"] * len(amount.value.split(",")))
        for amount in amounts_of(variant)
    }
    priced = variant.under(replace(STANDARD, amounts=tuple(changed.items())))
    assert {amount.name: amount.value for amount in amounts_of(priced)} == changed
    assert priced.under(STANDARD) is variant
    assert {amount.name: amount.value for amount in amounts_of(priced.under(replace(STANDARD, raises="4")))} == usual
    assert written(priced) == written(variant)


def test_every_key_has_a_label_and_a_description():
    for model in (Front, Street, *(model for kinds in KINDS.values() for model in kinds.values())):
        bare = [key for key, field in model.model_fields.items() if not (field.title and field.description)]
        assert set(bare) <= {"name"}, model
