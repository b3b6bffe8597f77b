import pytest

from gmscreen.refusal import Refused


def waiting(table):
    prompt = table.gate.prompt
    return [request.roller.tag for request in prompt.requests.values()] if prompt else []


def initiatives(table, *tags):
    return [table[tag]["initiative"] for tag in tags]


def seated(table):
    table.do("pc Mia mental=5", "add jelly", "pc Edge mental=2")
    return table


@pytest.fixture
def table(new_table):
    return seated(new_table(asking=True))


@pytest.mark.parametrize(
    ("rollers", "at_start", "for_the_gm"),
    [("program", [], []), ("players", ["mia", "edge"], []), ("table", [], ["gm"])],
)
def test_who_is_asked_depends_on_who_rolls(new_table, rollers, at_start, for_the_gm):
    table = seated(new_table(asking=True, rollers=rollers))
    table.do("start")
    assert waiting(table) == at_start
    table.gate.cancel()
    table.do("roll 2d6")
    assert waiting(table) == for_the_gm


def test_a_gm_who_only_tracks_is_asked_nothing_and_nothing_is_rolled(new_table):
    table = seated(new_table(asking=True, rollers="table"))
    dice = table.gate.generator.getstate()
    for line in ("start", "edge init 14", "mia -9", "add feral", *["next"] * 5):
        table.do(line)
        assert table.gate.prompt is None
    assert table.state["round"] == 2
    assert table.gate.generator.getstate() == dice


def test_the_prompt_names_the_roller_the_dice_and_the_number_wanted(table):
    table.do("mia check dice=3")
    (request,) = table.gate.prompt.requests.values()
    assert (request.roller.name, request.roll.wanted) == ("Mia", "successes minus 1s")
    assert "3d10" in request.roll.dice
    assert table.gate.answer("-1").result["outcome"] == "botch"


@pytest.mark.parametrize(
    "replies",
    [["12 5"], ["12", "5"], ["edge 5", "mia 12"], ["edge 5", "12"], ["Edge 5, Mia 12"], ["= 7 3"], ["ed = 3", "m 12"]],
    ids=" / ".join,
)
def test_those_who_roll_together_answer_in_any_order(table, replies):
    table.do("start")
    for reply in replies:
        table.gate.answer(reply)
    assert initiatives(table, "mia", "edge") == [12, 5]


@pytest.mark.parametrize(
    ("notation", "reply", "total"),
    [("2d6", "7", 7), ("2d6", "3 4", 7), ("d10", "0", 10), ("d10+5", "0", 15), ("d100", "00", 100), ("d10-1", "0", 0)],
)
def test_a_bare_number_is_the_result_unless_it_can_only_be_a_face(table, notation, reply, total):
    table.do(f"mia roll {notation}")
    assert table.gate.answer(reply).result == {"total": total}


def test_enter_rolls_for_those_who_are_left(table):
    table.do("start")
    table.gate.answer("edge 5")
    table.gate.answer("")
    assert table["edge"]["initiative"] == 5
    assert 6 <= table["mia"]["initiative"] <= 15


def test_typed_dice_come_first_and_only_the_rest_are_asked_for(table):
    table.do("start = 7")
    assert waiting(table) == ["edge"]


def test_the_absent_are_left_out(table):
    table.do("mia away", "start")
    assert waiting(table) == ["edge"]


@pytest.mark.parametrize("reply", ["9999999", "= 11", "bob 7", "mia", "7 7 7", "total", "\x00"])
def test_a_bad_reply_leaves_the_prompt_as_it_was(table, reply):
    table.do("start")
    with pytest.raises(Refused):
        table.gate.answer(reply)
    assert waiting(table) == ["mia", "edge"]


def test_a_number_beyond_the_dice_is_taken_after_one_question(table):
    table.do("start")
    table.gate.answer("mia 7 edge 23")
    assert "can't give 23" in table.gate.prompt.question.why.text
    table.gate.answer("take")
    assert (table["mia"]["initiative"], table["edge"]["initiative"], table.gate.prompt) == (7, 23, None)


def test_a_slip_can_be_given_again_without_losing_the_other_dice(table):
    table.do("start")
    for reply in ("mia 7 edge 99", "give it again", "edge 99", "give"):
        table.gate.answer(reply)
    assert waiting(table) == ["edge"]
    table.gate.answer("9")
    assert (table["mia"]["initiative"], table["edge"]["initiative"]) == (7, 9)


def test_a_second_number_for_one_tag_does_not_go_to_a_namesake(table):
    table.do("pc Miabella", "start")
    table.gate.answer("mia 7")
    with pytest.raises(Refused, match="already"):
        table.gate.answer("mia 8")
    assert waiting(table) == ["edge", "miabella"]


def test_cancelling_writes_nothing(table):
    before = table.path.read_bytes()
    table.do("start")
    table.gate.answer("mia 12")
    table.gate.cancel()
    assert table.path.read_bytes() == before
    assert table.state["round"] == 0
    with pytest.raises(Refused):
        table.gate.answer("5")


def test_the_programs_dice_stand_when_the_rule_is_run_again(new_table):
    def rolled(*replies):
        table = seated(new_table(asking=True, seed=4))
        table.do("add 9 jelly", "start")
        for reply in replies:
            table.gate.answer(reply)
        return initiatives(table, *(f"j{n}" for n in range(1, 11)))

    untroubled = new_table(seed=4)
    untroubled.do("add 10 jelly", "start")
    assert rolled("12 5") == rolled("edge 5", "12") == initiatives(untroubled, *(f"j{n}" for n in range(1, 11)))


def test_a_new_round_offers_to_keep_the_order(table):
    table.do("start = 1 5 10", "next", "next", "next")
    table.gate.answer("keep")
    assert (table.state["round"], table.order) == (2, ["edge", "j1", "mia"])


def test_a_judgement_is_one_of_its_options(table):
    table.do("j1 barrier")
    with pytest.raises(Refused, match="Fire"):
        table.gate.answer("cheese")
    table.gate.answer("fi")
    assert table["j1"]["statuses"] == {"Fire Barrier": 1}


def test_a_skill_that_leads_into_an_attack_raises_its_objection_once(new_table):
    table = new_table(rollers="program")
    table.do("pc Mia physical=4 magic=4 calling=ronin weapon=rapier", "add jelly", "mia sleeping")
    table.gate.asking = True
    table.do("mia skill parry j1")
    text = table.gate.answer("do it anyway").text
    assert (table.gate.prompt, text.count("Mia can't act"), "Mia attacks Jelly" in text) == (None, 1, True)
