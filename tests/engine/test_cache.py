"""A cache must never change an answer, nor what the answer says that it depended on."""

import gc

import pytest

import workbench as wb
from workbench.engine.solving import cache
from workbench.engine.solving.provenance import stand_in_warnings, watching


def run_cell(names, code):
    exec(code, names)


def test_redefining_anything_gives_a_fresh_answer(toy):
    notebook = {"wb": wb, "BONUS": 0}
    run_cell(notebook, "def helper(): return BONUS")
    run_cell(notebook, "inner = wb.rule(lambda play: helper(), name='inner')")
    run_cell(notebook, "outer = wb.rule(lambda play: play.run(inner), name='outer')")
    for code, expected in [
        ("", 0),
        ("BONUS = 1", 1),
        ("def helper(): return 2", 2),
        ("inner = wb.rule(lambda play: 3, name='inner')", 3),
        ("outer = wb.rule(lambda play: 4, name='outer')", 4),
    ]:
        run_cell(notebook, code)
        assert notebook["outer"]() == expected


def test_shipped_rules_above_a_house_rule_stay_fresh(toy):
    always = [True]
    house = toy.variant("Sure", rules=[wb.rule(lambda play, cover=False: always[0], name="hit")])
    assert house.volley.odds("tank", 1)[1] == 0.5
    always[0] = False
    assert house.volley.odds("tank", 1)[1] == 0


def test_rulesets_share_results_only_if_their_content_is_the_same(toy):
    easy = toy.variant("Easy", settings={"to_hit": 2})
    assert easy.cache is toy.variant("Also easy", settings={"to_hit": 2}).cache
    assert toy.hit.odds() != easy.hit.odds()
    assert len(easy.cache) > 0
    cache.forget_everything()
    assert len(easy.cache) == 0


def test_a_full_cache_starts_afresh():
    small = cache.Cache(most=2)
    assert [small.recall(key, key.upper) for key in "abca"] == list("ABCA")
    assert len(small) == 2


def test_a_memoised_function_flags_stand_ins_and_holds_users_code_for_one_question(toy):
    calls = []

    @cache.memoised()
    def asked(rules):
        calls.append(rules.name)
        return rules.kill.odds("walker"), rules.hit.odds()

    asked(toy)
    with watching() as reads:
        asked(toy)
    assert len(calls) == 1 and stand_in_warnings(reads)
    house = toy.variant("Sure", rules=[wb.rule(lambda play, cover=False: True, name="hit")])
    with cache.one_question():
        asked(house), asked(house)
    asked(house)
    assert calls[1:] == ["Sure", "Sure"]


def test_cold_and_warm_runs_flag_the_same_stand_ins(toy):
    cold = toy.volley.odds("walker")
    assert [(each.id, each.row, each.column) for each in cold.stand_ins] == [
        ("toy.units", "walker", "defense")
    ]
    assert toy.volley.odds("walker").reads == cold.reads
    assert toy.volley.odds("walker", 3).reads == cold.reads
    cache.forget_everything()
    toy.kill.odds("walker")
    assert toy.volley.odds("walker").reads == cold.reads
    assert toy.volley.simulate(50, seed=1, target="walker").stand_ins == cold.stand_ins
    assert toy.kill.roll("walker", dice=[6, 6]).stand_ins == cold.stand_ins
    assert toy.volley.odds("tank").stand_ins == ()


def test_entering_a_figure_clears_its_flag(toy):
    def flagged(rules):
        return [each.name for each in rules.kill.odds("walker", cover=True).stand_ins]

    assert flagged(toy) == ["units", "cover"]
    assert flagged(toy.variant("Real", tables={"units": {("walker", "defense"): 4}})) == ["cover"]
    assert flagged(toy.variant("Real", settings={"cover": 1})) == ["units"]
    assert flagged(toy.variant("Same", tables={"units": toy.units.to_frame()})) == flagged(toy)


def test_a_warning_says_what_to_write_in_a_file(toy, tmp_path):
    lines = ['version = 1\ngame = "toy"']
    for warning in stand_in_warnings(toy.kill.odds("walker", cover=True).reads):
        lines += warning.partition("under ")[2].replace("...", "2").split(", write ")
    (tmp_path / "real.toml").write_text("\n".join(lines))
    assert wb.load_variant(tmp_path / "real.toml").kill.odds("walker", cover=True).stand_ins == ()


def test_a_stand_in_rule_is_flagged_until_it_is_replaced(toy):
    assert "toy.morale is our placeholder" in repr(toy.morale.odds())
    assert (
        toy.variant("Real", rules=[wb.rule(lambda play: True, name="morale")]).morale.odds().stand_ins == ()
    )


def test_a_question_leaves_the_garbage_collector_as_it_was():
    usual = gc.get_threshold()
    with pytest.raises(wb.WorkbenchError):
        wb.ruleset("ogre").detect_mines.odds(hexes=3, squads=0)
    assert gc.get_threshold() == usual
