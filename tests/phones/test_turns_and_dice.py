"""What a seat is offered, and what its taps do."""

import pytest
from msgspec.structs import replace

from gmscreen.phones.messages import Tap
from gmscreen.phones.room import Screen
from tests.phones.parlour import Parlour

END = "End the turn"


def test_an_attack_from_target_to_wound(fight):
    mia = fight.join("mia")
    assert (mia.headline, mia.labels) == ("Your turn", ["Pirate 1", "Pirate 2", END])
    fight.gm("p2 sleeping")
    mia.tap("Pirate 2")
    # Half of Physical 4, and 1 for the Rapier.
    assert (mia.ask["context"], mia.ask["detail"]) == ("Attack: Pirate 2", "3d10 at 7+")
    assert mia.labels[:4] == ["0", "1", "2", "3"]
    mia.tap("2")
    assert (fight["p2"].damage, mia.headline, mia.state["note"]) == (2, "You have acted", "Attack: 2. Pirate 2 is hit.")
    mia.tap(END)
    assert (fight.gate.scene.active.tag, mia.choices) == ("p1", [])


def test_the_gm_undoes_a_phones_step_and_the_turn_comes_back(fight):
    mia = fight.join("mia")
    fight.gm("p2 sleeping")
    mia.tap("Pirate 2")
    mia.tap("2")
    fight.gm("undo")
    assert (fight["p2"].damage, mia.headline) == (0, "Your turn")
    assert mia.state["note"] == ""


def test_a_parry_may_become_a_dodge(fight):
    mia, edge = fight.join("mia"), fight.join("edge")
    fight.gm("next", "p1 > mia = total 2")
    assert (mia.ask["context"], mia.labels[:3], edge.choices) == ("Against Pirate 1", ["0", "1", "2"], [])
    mia.tap("Dodge instead")
    assert (mia.headline[:5], mia.ask["detail"]) == ("Dodge", "2d10 at 7+")
    mia.tap("1")
    assert fight["mia"].damage == 1


def test_faces_reach_the_gm_together_and_can_be_taken_back(fight):
    mia = fight.join("mia")
    fight.gm("p2 sleeping")
    mia.tap("Pirate 2")
    prompt = fight.gate.prompt
    for label in ("Die by die", "7", "2", "Back", "8"):
        mia.tap(label)
    assert (mia.ask["faces"], fight.gate.prompt is prompt) == ([7, 8], True)
    mia.tap("1")
    # Two successes, less one for the 1.
    assert fight["p2"].damage == 1


def new_round(fight):
    pages = fight.join("mia"), fight.join("edge")
    fight.gm("next", "next", "next", "next")
    return pages


def test_initiative_comes_in_from_all_at_once_in_any_order(fight):
    mia, edge = new_round(fight)
    first, second = edge.message("5"), mia.message("14")
    edge.send(first)
    assert (edge.headline, mia.ask["offer"]) == ("Waiting for the others", second.offer)
    mia.send(second)
    assert (fight["mia"].initiative, fight["edge"].initiative, fight.gate.campaign.round) == (14, 5, 2)


def test_a_number_can_be_changed_while_others_still_roll(fight):
    mia, edge = new_round(fight)
    for page, label in ((mia, "6"), (mia, "Change it"), (mia, "9"), (edge, "7")):
        page.tap(label)
    assert (fight["mia"].initiative, fight["edge"].initiative) == (9, 7)


def test_the_programs_dice_are_one_players_and_cant_be_taken_back(fight):
    mia, edge = new_round(fight)
    mia.tap("Roll for me")
    assert (mia.choices, edge.headline) == ([], "Initiative: the total?")
    die = int(mia.state["note"].removeprefix("Initiative: the dice show ")[:-1])
    edge.tap("7")
    assert fight["mia"].initiative == die + 4


def test_the_gm_answers_for_a_flat_phone_and_its_late_tap_does_nothing(fight):
    mia, edge = new_round(fight)
    late = mia.message("14")
    fight.gm("=mia 6")
    mia.send(late)
    edge.tap("7")
    assert fight["mia"].initiative == 6


def test_a_repeated_tap_does_nothing_even_when_the_same_question_comes_again(fight):
    mia = fight.join("mia")
    tap = mia.message(END)
    mia.send(tap)
    mia.send(tap)
    assert fight.gate.scene.active.tag == "p1"
    fight.gm("undo")
    mia.send(tap)
    assert (fight.gate.scene.active.tag, len(fight.played)) == ("mia", 1)


def test_a_tap_for_one_roll_doesnt_answer_the_next_with_the_same_pad(fight):
    mia = fight.join("mia")
    fight.gm("next", "p1 > mia = total 2")
    late = mia.message("2")
    fight.gm("=0", "p2 > mia = total 2")
    mia.send(late)
    assert (fight.played, fight.gate.prompt is not None) == ([], True)


@pytest.mark.parametrize("tag", ["edge", ""])
def test_a_seat_cant_act_for_another(fight, tag):
    mia, other = fight.join("mia"), fight.join(tag)
    for label in ("Pirate 1", "2"):
        for offer in (mia.ask["offer"], ""):
            for number in range(-1, 20):
                other.send(Tap(offer, number))
        assert [who for who, _ in fight.played] == ["mia"] * (label == "2")
        mia.tap(label)


@pytest.mark.parametrize(
    "more", [{"choice": 99}, {"choice": -1}, {"number": 3}, {"targets": (0,)}, {"offer": "0" * 16}]
)
def test_a_tap_that_is_not_as_offered_does_nothing(fight, more):
    mia = fight.join("mia")
    mia.send(replace(mia.message("Pirate 1"), **more))
    assert (fight.played, mia.headline) == ([], "Your turn")


@pytest.mark.parametrize("targets", [(), (0, 1), (9,), (-1,)])
def test_only_one_of_the_listed_targets_is_taken(fight, targets):
    fight.gm("mia gain leaf tea")
    mia = fight.join("mia")
    mia.send(replace(mia.message("Leaf Tea"), targets=targets))
    assert fight.played == []


def test_an_item_is_used_on_a_friend(fight):
    fight.gm("mia gain leaf tea", "edge -1")
    fight.join("mia").tap("Leaf Tea", "Edge")
    assert (fight["edge"].damage, fight["mia"].word("items")) == (0, "")


def test_a_number_beyond_the_dice_goes_to_the_gm(fight):
    mia = fight.join("mia")
    mia.tap("Pirate 1")
    mia.tap("Other", number=9)
    assert "can't give 9" in fight.gate.prompt.question.why.text
    assert (mia.headline, mia.choices) == ("Waiting for the GM", [])


def test_a_second_action_waits_for_the_gm(fight):
    mia = fight.join("mia")
    for label in ("Pirate 1", "0", "Ask to do more > Pirate 2"):
        mia.tap(label)
    assert (mia.headline, mia.ask["detail"], len(fight.played)) == ("Waiting for the GM", "Attack: Pirate 2", 2)
    fight.room.turn_down(fight.room.phones[mia.key])
    fight.room.publish()
    assert (mia.headline, mia.state["note"]) == ("You have acted", "The GM said no.")


def test_a_dodge_uses_up_the_turn_too(new_parlour):
    parlour = new_parlour("5e", "pc Mia health=9", "extra Orc health=9 ac=9", "mia init=9", "o1 init=1", "start")
    (mia := parlour.join("mia")).tap("Dodge")
    assert mia.headline == "You have acted"


def test_harm_to_a_friend_waits_for_the_gm(fight):
    fight.gm("mia sheet magic=4 dijinn=fire bond=1")
    (mia := fight.join("mia")).tap("Ember", "Edge")
    assert (mia.headline, fight.played) == ("Waiting for the GM", [])


def test_a_wrong_target_can_be_taken_back_until_dice_are_in(fight):
    mia = fight.join("mia")
    mia.tap("Pirate 1")
    mia.tap("Choose again")
    assert (fight.gate.prompt, mia.headline) == (None, "Your turn")
    fight.gm("mia > p1")
    assert "Choose again" not in mia.labels


def test_a_choice_waits_while_the_gm_is_in_a_form(fight):
    mia, fight.is_busy = fight.join("mia"), True
    mia.tap("Pirate 1")
    assert (fight.gate.prompt, mia.headline) == (None, "Waiting for the GM")
    fight.is_busy = False
    fight.room.publish()
    assert mia.headline.startswith("Attack")


def test_a_hidden_creatures_turn_looks_like_the_next_players(fight):
    fight.gm("p1 hide")
    edge = fight.join("edge")
    fight.gm("next")
    assert (edge.headline, edge.labels) == ("Your turn", ["Pirate 2", END])
    sent = len(edge.sent)
    fight.gm("next")
    assert len(edge.sent) == sent
    fight.gm("undo")
    edge.tap("Pirate 2")
    assert fight.played == []
    fight.gm("next")
    assert fight.played == [("edge", "edge > p2")]


def test_a_blanked_phone_has_nothing_and_does_nothing(fight):
    mia = fight.join("mia")
    tap, fight.screen = mia.message(END), Screen(is_blanked=True)
    mia.send(tap)
    assert ({name for name, part in mia.state.items() if part}, fight.played) == ({"theme"}, [])


def test_the_sheet_has_statuses_with_their_rules_and_gear_and_spells(fight):
    mia = fight.join("mia")
    fight.gm("mia sheet magic=4 dijinn=fire bond=1", "mia poisoned 3", "mia gain leaf tea")
    sections = {each["title"]: each["items"] for each in mia.state["sheet"]["sections"]}
    assert (sections["Statuses"][0]["name"], sections["Statuses"][0]["value"]) == ("Poisoned", "3 left")
    assert "1 damage" in sections["Statuses"][0]["text"]
    assert [each["name"] for each in sections["Gear"]] == ["Rapier", "Leaf Tea"]
    assert sections["Spells"][0]["name"] == "Ember"


def test_health_that_the_gm_hides_is_hidden_on_the_sheet_too(fight):
    fight.gm("set party-health=hidden", "mia -2")
    sheet = fight.join("mia").state["sheet"]
    assert (sheet["condition"], sheet["left"], sheet["most"]) == ("", None, None)


def test_what_is_shown_to_one_reaches_no_other(fight):
    mia, others = fight.join("mia"), (fight.join("edge"), fight.join())
    fight.gm("mia show-only text=Plugh one", "mia show-only text=Plugh two", "mia show-only text=Plugh one")
    assert [each["text"] for each in mia.state["alone"]] == ["Plugh one", "Plugh two"]
    assert "Plugh" not in fight.gate.run("players").text + others[0].all_sent + others[1].all_sent
    fight.gm("mia show-only off")
    assert mia.state["alone"] == []
    fight.gm("undo")
    assert len(mia.state["alone"]) == 2


def test_a_seat_given_to_a_new_phone_is_taken_from_the_old(fight):
    old, new = fight.join("mia"), fight.join("mia")
    assert (old.state["sheet"], old.headline, new.headline) == (None, "Who do you play?", "Your turn")


def test_any_player_rolls_the_partys_one_die(new_parlour):
    parlour = new_parlour("dark-age", "pc Odo health=9", "pc Ann health=9", "add brigand")
    odo, ann = parlour.join("odo"), parlour.join("ann")
    parlour.gm("start")
    late = odo.message("1")
    ann.tap("5")
    odo.send(late)
    assert parlour["odo"].initiative == 5


def test_dice_that_the_gm_had_the_program_roll_cant_be_changed(fight):
    mia, _ = new_round(fight)
    mia.tap("6")
    fight.gm("=mia back", "=mia roll")
    assert mia.choices == []


def test_faces_that_the_gm_has_entered_cant_be_thrown_away(fight):
    (mia := fight.join("mia")).tap("Pirate 1")
    fight.gm("=mia = 1 1")
    assert (mia.ask["faces"], "Choose again" in mia.labels) == ([1, 1], False)


def test_one_bonus_action_is_free_and_a_second_or_a_reaction_goes_to_the_gm(new_parlour):
    actions = (
        f"mia action {name} damage=1 attack=5 timing={when}" for name, when in (("Jab", "bonus"), ("Rap", "reaction"))
    )
    people = "pc Mia health=9 damage=1d6", "extra Orc health=9 ac=30"
    parlour = new_parlour("5e", *people, *actions, "mia init=9", "o1 init=1", "start")
    mia = parlour.join("mia")
    for label, waits in (("Rap", True), ("Jab", False), ("Jab", True)):
        mia.tap(label, "Orc")
        assert (mia.headline == "Waiting for the GM") == waits
        mia.tap("Choose again" if waits else "10")
    mia.tap("Orc")
    assert parlour.played[-1] == ("mia", "mia > o1")


def test_a_waiting_choice_is_checked_again_after_a_blank(fight):
    mia, fight.is_busy = fight.join("mia"), True
    mia.tap("Pirate 1")
    fight.screen, fight.is_busy = Screen(is_blanked=True), False
    fight.gm("p1 hide")
    fight.screen = Screen()
    fight.room.publish()
    assert (fight.played, mia.state["note"]) == ([], "Things have changed, so choose again.")


def test_a_waiting_choice_outlasts_a_hidden_creatures_attack(fight):
    fight.gm("p1 hide", "next")
    (edge := fight.join("edge")).tap("Pirate 2")
    sent = len(edge.sent)
    fight.gm("p1 > mia = total 1", "=1")
    assert len(edge.sent) == sent
    fight.gm("next")
    assert fight.played == [("edge", "edge > p2")]


def test_percentile_dice_go_in_as_tens_and_units(fight):
    mia = fight.join("mia")
    fight.gm("mia roll 1d100")
    mia.tap("40")
    mia.tap("7")
    assert fight.gate.latest.result == {"total": 47}


def test_a_cleric_picks_a_spell_and_cant_end_the_turn_over_the_gms_question(library):
    parlour = Parlour(library.open(library.sample("dark-age")))
    parlour.given("set rollers=players")
    oswin = parlour.join("oswin")
    oswin.tap("Hold Person", "Dark Age Brigand 1")
    assert oswin.ask["context"] == "Hold Person: Dark Age Brigand 1"
    oswin.tap("2")
    oswin.tap(END)
    assert (oswin.headline, parlour.gate.scene.active.tag) == ("Waiting for the GM", "oswin")
    parlour.gate.file.close()


def test_in_age_of_dark_a_turn_says_what_the_rounds_dice_gave(new_parlour):
    people = "pc Mia agility=12 endurance=12 damage=1", "extra Orc health=9 damage=1 defense=1 protection=0"
    parlour = new_parlour("age-of-dark", *people, "start = 13 20")
    assert parlour.join("mia").ask["context"] == "Your dice for the round gave 0 Hits: the foe strikes instead."


def test_an_old_note_doesnt_stand_over_another_roll(fight):
    mia = fight.join("mia")
    fight.gm("mia physical")
    mia.tap("1")
    fight.gm("mia mental")
    assert (mia.headline[:12], mia.state["note"]) == ("Mental check", "")
