"""A Golden Age caster, made by clicks."""

from tests.ui.test_builder import Building


def test_a_golden_age_caster_is_given_spells(start):
    b = Building(gm := start("golden-age"))
    b.begin("Lyra")
    gm.given("lyra sheet magic=5")
    b.click("Spells")
    assert "they come from a bonded Dijinn or a relic" in b.text
    assert b.rows()["Fire Dijinn"][0] == "Ember, Burnout and Nulflame"
    b.look_at("Fire Dijinn")
    b.click("Bond the Fire Dijinn")
    assert (gm["lyra"].sheet["bond"], b.says("Spells")) == (1, "Done. Fire Dijinn")
