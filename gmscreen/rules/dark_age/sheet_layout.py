"""How a Dark Age sheet is laid out, and all that someone can do."""

from collections.abc import Sequence

from gmscreen.game.names import quoted
from gmscreen.game.scene import Scene
from gmscreen.game.sheet_layout import Deed, Deeds, SheetLayout, Track, health_track
from gmscreen.game.state import Combatant
from gmscreen.game.text import signed
from gmscreen.game.views import Action, Input
from gmscreen.rules.dark_age import armour, casting, weapons
from gmscreen.rules.dark_age.sheet import ABILITIES
from gmscreen.rules.dark_age_tests import clerics, lore, saves, silver, soothsayer, spell_book

_FIGHTING = ("health", "ac", "thac0", "bonus", "damage", "attacks")
_SAVES = (*saves.KINDS, saves.WILL)


class DarkAgeSheet(SheetLayout):
    def groups(self, c: Combatant) -> dict[str, Sequence[str]]:
        if not c.character:
            return {"In a fight": ("hd", *_FIGHTING, "morale", "move"), "Saves": _SAVES, "Treasure": (silver.BOX,)}
        return {
            "Who they are": (clerics.CALLING, "level", "slots", spell_book.KNOWN.key, clerics.TRIGGERS),
            "Abilities": tuple(ABILITIES.values()),
            "In a fight": (*_FIGHTING, "weapon"),
            "Saves": _SAVES,
            "Belongings": (silver.BOX, "belongings"),
        }

    def stand_ins(self, scene: Scene, c: Combatant) -> dict[str, str]:
        usual = {"attacks": "1", "level": "1"}
        if (thac0 := armour.thac0(scene, c)) is not None:
            usual |= {"thac0": str(thac0), "bonus": str(armour.PIVOT - thac0)}
        return {key: text for key, text in usual.items() if key not in c.sheet}

    def attack(self, scene: Scene, c: Combatant) -> Deed | None:
        if (thac0 := armour.thac0(scene, c)) is None:
            return Deed("Attack", "d20", c.word("weapon"))
        if not weapons.strength(scene, c):
            return Deed("Attack", "no weapon", weapons.trouble(scene, c))
        ascending = armour.ascending(scene)
        said = (
            c.word("weapon"),
            "" if ascending else f"THAC0 {thac0}",
            f"{c.word('damage')} damage" if "damage" in c.sheet else "",
            f"{c.number('attacks')} a round" if c.number("attacks") > 1 else "",
        )
        return Deed(
            "Attack", f"d20{signed(armour.PIVOT - thac0)}" if ascending else "d20", ", ".join(filter(None, said))
        )

    def deeds(self, scene: Scene, c: Combatant) -> list[Deeds]:
        if not c.character:
            return [_saves(scene, c)]
        today = {soothsayer.CONSTITUTION: str(soothsayer.constitution(scene, c))}
        checks = [
            Deed(name, "d20", action=Action("", f"{c.tag} check {name.lower()}"), score=today.get(key, c.word(key)))
            for name, key in ABILITIES.items()
            if key in c.sheet
        ]
        how = f"Roll the score or less on a d20. {soothsayer.drain_note(scene, c)}".strip()
        return [_spells(c), _saves(scene, c), Deeds("Checks", checks, True, how, tuple(ABILITIES.values()))]

    def for_a_phone(self, scene: Scene, c: Combatant) -> list[Deeds]:
        whom = (Input("On", "many"),)
        known = (
            Deed(name, f"{lore.ordinal(level)} level", action=Action("", f"{c.tag} cast {quoted(name)} {level}", whom))
            for name, level in spell_book.of(c)
        )
        return [Deeds("Spells", list(known))]

    def tracks(self, scene: Scene, c: Combatant) -> list[Track]:
        """Triggers are the GM's to know."""
        left = casting.left(c)
        daily = [(level, most) for level, most in casting.daily(c).items() if most]
        spells = (Track(f"{lore.ordinal(level)} level cast", most, most - left[level]) for level, most in daily)
        return [health_track(scene, c), *spells]


def _saves(scene: Scene, c: Combatant) -> Deeds:
    def deed(name: str, dice: str, kind: str, score: str = "") -> Deed:
        return Deed(name, dice, action=Action("", f"{c.tag} save {kind}"), score=score)

    if saves.old_school(scene):
        deeds = [deed(kind.capitalize(), "d20", kind, c.word(kind)) for kind in saves.KINDS]
        return Deeds("Saves", deeds, True, "Roll the number or more on a d20.", _SAVES)
    dice = f"d20{signed(c.number(saves.WILL))}" if saves.WILL in c.sheet else "d20"
    deeds = [deed(f"Will, DC {dc}", dice, kind) for kind, dc in saves.DCS.items()]
    return Deeds("Saves", deeds, True, "Meet or beat the DC.", _SAVES)


def _spells(c: Combatant) -> Deeds:
    left, deeds = casting.left(c), []
    for level, most in casting.daily(c).items():
        name = f"{lore.ordinal(level)} level"
        known = tuple(spell for spell, its in spell_book.of(c) if its == level)
        about = "A spell that you name is offered from then on. It needs no name."
        blank = Input("Another spell" if known else "Spell", "name", "spell={}", known, about=about)
        cast = Action("", f"{c.tag} cast {level}", (blank,), title=f"{c.name} casts a {name} spell")
        deeds += [Deed(name, f"{left[level]} of {most} left", action=cast)] if most else []
    return Deeds("Spells", deeds, compact=True, boxes=("slots",), tracked=True)


LAYOUT = DarkAgeSheet()
