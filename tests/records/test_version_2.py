import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from spades import Bid, Rules, Score, new_game, presets, records, view
from tests.records.test_records import SAMPLES, SCHEMA, STATE, TEXT
from tests.tables import refused

SECOND = Path(__file__).parent / "version_2"
FIRST = (SAMPLES / "finished_game.json").read_text()
TAGGED = records.dumps(STATE, tags={"North": "Ann"})


def test_version_2_samples_still_mean_the_same():
    game, seen = records.load(SECOND / "tournament.json"), records.load(SECOND / "blind_view.json")
    assert (game.winner, game.rounds[-1].ending) == (1, "sets")
    assert game.scores == (Score(-40, 0, sets=3), Score(110, 1))
    assert game.rounds[0].bids[::2] == (Bid(2, blind=True),) * 2
    assert records.load_tags(SECOND / "tournament.json") == {"North": "Ann", "event": "Club night"}
    assert (seen.seat, seen.hand, seen.to_act, seen.scores[0].sets) == (2, None, 0, 2)


@pytest.mark.parametrize("sample", [*SAMPLES.iterdir(), *SECOND.iterdir()], ids=lambda p: p.name)
def test_a_sample_of_any_version_keeps_to_the_schema_and_is_saved_again_in_the_newest(sample):
    value = records.load(sample)
    again = records.dumps(value)
    for text in sample.read_text(), again:
        Draft202012Validator(SCHEMA).validate(json.loads(text))
    assert (json.loads(again)["version"], records.loads(again)) == (3, value)


def test_the_manual_shows_a_record_as_it_is_written():
    page, sample = Path(__file__).parents[2] / "docs" / "records.md", SECOND / "tournament.json"
    shown = page.read_text("utf-8").split("```json\n")[1].split("```")[0]
    game, tags = records.load(sample), records.load_tags(sample)
    assert records.loads(shown) == game
    # The page leaves out any option that is newer than it.
    assert json.loads(shown) | {"rules": game.rules.to_dict()} == json.loads(
        records.dumps(game, tags=tags)
    )


@pytest.mark.parametrize("name", presets.names())
def test_every_record_has_the_same_keys(name):
    rules = presets.get(name)
    record = json.loads(records.dumps(new_game(rules)))
    assert (record["version"], record["tags"], record["rules"]) == (3, {}, rules.to_dict())
    assert record["start"]["scores"][0] == {"points": 0, "bags": 0, "sets": 0, "set_streak": 0}
    assert not Draft202012Validator(SCHEMA).is_valid(record | {"version": 1})


@settings(max_examples=30)
@given(tags=st.dictionaries(st.text(), st.text(), min_size=1))
def test_tags_come_back_exactly(tmp_path_factory, tags):
    path = tmp_path_factory.getbasetemp() / "tagged.json"
    records.save(view(STATE, 0), path, tags=tags)
    assert (records.load_tags(path), records.load(path)) == (tags, view(STATE, 0))


def test_a_tag_keeps_its_letter_case_and_its_curled_quotes(tmp_path):
    tags = {"North": "O\u2019Neil \u201cAce\u201d", "north": "Ann\u00a0B"}
    text = json.dumps(json.loads(TAGGED) | {"tags": tags}, ensure_ascii=False)
    (tmp_path / "game.json").write_text(text, encoding="utf-8")
    assert records.load_tags(tmp_path / "game.json") == tags


@pytest.mark.parametrize("tags", [{"North": 1}, {1: "Ann"}, ["North"], "North"])
def test_tags_are_text(tags):
    with refused(f"tags must be a mapping of text to text, not {tags!r}", TypeError):
        records.dumps(STATE, tags=tags)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TAGGED.replace('"Ann"', "1"), "tags: 'North' must be a str, not int"),
        (
            TAGGED.replace('"Ann"', '"Ann", "North": "Bob"'),
            "not valid JSON: 'North' is given twice",
        ),
        (TAGGED.replace('"version": 3', '"version": 1'), "record: unknown key 'tags'"),
        (TAGGED.replace('"solo": false,', ""), "rules: missing option: solo"),
        (FIRST.replace('"solo"', '"set_limit": 3, "solo"'), "rules: unknown option 'set_limit'"),
        (TAGGED.replace('"sets": 0', '"sets": 1'), "start: a team's sets must be 0"),
        (TEXT.replace('"target": 500', '"target": 500.5'), "rules: target must be a whole number"),
        (TEXT.replace('"target": 500', '"target": 1e999'), "rules: target must be a whole number"),
    ],
    ids=lambda text: text[-30:],
)
def test_damage_is_located(text, message):
    with pytest.raises(ValueError, match=f"^{message}"):
        records.loads(text)


def test_a_whole_number_may_be_written_with_a_point(tmp_path):
    text = TEXT.replace(": 500", ": 500.0").replace(": 1,", ": 1.0,").replace("[0,", "[0.0,")
    assert records.loads(text) == STATE
    for name, content in {"a.json": '{"target": 3e2}', "a.toml": "target = 300.0"}.items():
        (tmp_path / name).write_text(content)
        assert records.load_rules(tmp_path / name) == Rules(target=300)
