"""Seeded fights, in which everyone does whatever comes up, rules or no rules."""

import contextlib
import random

import pytest

from gmscreen.refusal import Refused
from gmscreen.rules.golden_age import wounds

FOES = ("jelly", "leech", "feral", "bull rush", "core watch sergeant", "engineer", "fillion", "estaban")


def names(scene, kind):
    return [entry.name for entry in scene.own(kind)]


def character(chance, scene, name):
    def pick(kind, count=1):
        return ", ".join(chance.sample(names(scene, kind), count))

    traits = " ".join(f"{trait}={chance.randint(0, 9)}" for trait in ("physical", "mental", "magic"))
    boxes = " ".join(f'{kind}="{pick(kind)}"' for kind in ("calling", "race", "path", "weapon", "relic", "dijinn"))
    gems = ", ".join(chance.sample(names(scene, "item")[25:], 2))
    return f'pc {name} {traits} {boxes} abilities="{pick("ability", 12)}" gems="{gems}" fury={chance.randint(0, 10)}'


def deed(chance, scene):
    c, other, third = (chance.choice(scene.everyone).tag for _ in range(3))
    c = scene.active.tag if scene.active and chance.random() < 0.7 else c

    def pick(kind):
        return f'"{chance.choice(names(scene, kind))}"'

    return chance.choice(
        (
            *["next"] * 6,
            *[f"{c} > {other}"] * 3,
            f"{c} > {other} {third} dodge",
            f"{c} cast {pick('spell')} {other}",
            f"{c} cast {pick('spell')} with={third} {pick('spell')}",
            f"{c} skill {pick('skill')} {other}",
            f"{c} skill {pick('skill')}",
            f"{c} use {pick('item')} {other}",
            f"{other} status {pick('status')} by={c}",
            f"{other} -{chance.randint(1, 5)} {chance.choice(('', 'cursed', 'fire', 'dark', 'light'))}",
            f"{other} +{chance.randint(1, 5)}",
            f"{c} special {other}",
            f"{c} {chance.choice(('sustain', 'manifest', 'brace', 'delay', 'revive', 'fury', 'declare special'))}",
        )
    )


def check_bounds(scene):
    for c in scene.everyone:
        assert 0 <= wounds.CURSED.of(c) <= c.damage <= (scene.health(c).most or c.damage)
        assert 0 <= c.meters.get("fury", 0) <= 10
        assert all(effect.left is None or effect.left > 0 for effect in c.effects)
        assert len({effect.name for effect in c.effects}) == len(c.effects)
    assert scene.campaign.active is None or scene.active


@pytest.mark.parametrize("seed", range(8))
def test_no_invariant_breaks(new_table, seed):
    chance, table = random.Random(seed), new_table(seed=seed, boxes=1 + seed % 4)
    gate = table.gate
    table.do(*(character(chance, gate.scene, name) for name in ("Mia", "Edge", "Umi")))
    table.do(*(f"add {foe}" for foe in chance.sample(FOES, 4)))
    start, ended = gate.campaign, set()
    table.do("start")
    for _ in range(120):
        before, line = gate.scene, deed(chance, gate.scene)
        with contextlib.suppress(Refused):
            table.do(line)
        after = gate.scene
        check_bounds(after)
        if line == "next" and before.active and after.campaign != before.campaign:
            assert (before.campaign.round, before.active.id) not in ended
            ended.add((before.campaign.round, before.active.id))
        if line == "next" and after.campaign.round > before.campaign.round:
            # Poison may have felled the last in the order as their turn began.
            waiting = [c for c in before.everyone if before.standing(c) and not c.acted and c is not before.active]
            assert not any(after.find(c.id) and after.standing(c) for c in waiting)
    table.do("end")
    finish = gate.campaign
    table.reopen()
    assert table.gate.campaign == finish
    while table.gate.campaign.round or table.gate.campaign == finish:
        table.do("undo")
    assert table.gate.campaign == start
