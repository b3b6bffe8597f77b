"""Austerities: coming to pass, compounding, being helped with, and being lifted."""

from msgspec.structs import replace

from gmscreen.game import clock, joining
from gmscreen.game.details import Details
from gmscreen.game.names import fold, listed, quoted
from gmscreen.game.play import Play
from gmscreen.game.roster import Roster
from gmscreen.game.rule_set import Field, Verb, Who
from gmscreen.game.scene import Scene
from gmscreen.game.state import Combatant, Consequence
from gmscreen.game.text import Span, chip, dim, joined, strong
from gmscreen.rules.dark_age_tests import consequences, lore, saves

KIND = "austerity"
TWICE_HALVED = Field("halvings", "A thing halved twice", "choice", "quarter", options=("quarter", "gone"))
_SPELL = 1
_NONE = "Lift none"


def afflicted(scene: Scene, austerity: Consequence) -> list[Combatant]:
    """Its bearers, and where it reaches allies, all on their side."""
    bearers = [c for i in austerity.who if (c := scene.find(i))]
    if austerity.word("range") != "allies":
        return bearers
    sides = {c.side for c in bearers} if austerity.who else {"party"}
    return bearers + [c for c in scene.everyone if c.side in sides and c.id not in austerity.who]


def _in_force(scene: Scene, c: Combatant | None, thing: int, name: str) -> list[Consequence]:
    return [
        each
        for each in consequences.of_kind(scene, KIND)
        if not each.secret
        and (each.number("thing"), fold(each.word("name"))) == (thing, fold(name))
        and (scene[c] in afflicted(scene, each) if c else not afflicted(scene, each))
    ]


def _strength(scene: Scene, alike: list[Consequence]) -> float:
    """The percentage at which a thing works under these austerities. One that a helper makes good doesn't count."""
    degrees = [each.word("degree") for each in alike if each.due is None]
    gone = "gone" in degrees or (degrees[1:] and scene.campaign.settings.get(TWICE_HALVED.key) == "gone")
    return 0 if gone else 100 * 0.5 ** len(degrees)


def compounded(scene: Scene, austerity: Consequence) -> str:
    """How the thing now works for those who bear more than one austerity on it."""
    people: list[Combatant | None] = [*afflicted(scene, austerity)[:8]] or [None]
    piles = ((c, _in_force(scene, c, austerity.number("thing"), austerity.word("name"))) for c in people)
    shares = [f"{_strength(scene, alike):g}%" + (f" for {c.name}" if c else "") for c, alike in piles if len(alike) > 1]
    return f"Compounded, it works at {listed(shares)}." if shares else ""


def befall(play: Play, who: list[Combatant], details: Details) -> None:
    named = details.value("on")
    ids = (Roster(play).one(named).id,) if named else tuple(c.id for c in who)
    waiting = [
        each
        for each in consequences.of_kind(play, KIND)
        if each.secret and not (ids and each.who and set(ids).isdisjoint(c.id for c in afflicted(play, each)))
    ]
    austerity = consequences.meant(play, details, waiting, "austerity waiting to come to pass", by_name=False)
    if name := details.text():
        austerity = consequences.revised(austerity, name=joining.checked_name(name))
    austerity = play.record(replace(austerity, who=austerity.who or ids, secret=False))
    play.say(strong("An austerity comes to pass. "), lore.sentence(play, austerity))
    _say_compounded(play, austerity)


def _say_compounded(play: Play, austerity: Consequence) -> None:
    if sentence := compounded(play, austerity):
        play.say(sentence)


def provide(play: Play, who: list[Combatant], details: Details) -> None:
    given, helper = saves.told(details), play.one(who, "help") if who else None
    biting = [each for each in consequences.of_kind(play, KIND) if not each.secret]
    austerity = consequences.meant(play, details, biting, "austerity that has come to pass")
    if helper in afflicted(play, austerity):
        play.against_rules("Only someone whom an austerity spares can provide the thing.")
    thing = lore.title(play, austerity)
    play.label = f"Help with {thing}"
    play.intend(helper or "Someone else", f" tries to provide {thing}: a {saves.named(play, 'spells')}")
    (saved,) = saves.make(play, [helper], "spells", given)
    saves.report(play, [helper], [saved])
    if saved:
        supplied = consequences.revised(austerity, helper=helper.name if helper else "A helper")
        play.record(replace(supplied, due=play.campaign.clock + clock.DAY))
        play.say(helper or "The helper", " provides ", strong(thing), " for one day.")
    elif helper:
        cause = austerity.number("cause") or next(iter(austerity.who), 0)
        caught = replace(consequences.revised(austerity, cause=cause), id=play.new_id(KIND), who=(helper.id,), due=None)
        play.say(helper, " catches the austerity. ", lore.sentence(play, play.record(caught)))
        _say_compounded(play, caught)
    else:
        play.say("The helper catches the austerity.")


def runs_out(play: Play, austerity: Consequence) -> None:
    play.say(strong("A day's supply runs out. "), lore.sentence(play, austerity))


def relieve(play: Play, who: list[Combatant], details: Details) -> None:
    _lift(play, consequences.meant(play, details, consequences.of_kind(play, KIND), "austerity"))


def _lift(play: Play, austerity: Consequence) -> None:
    play.settle(austerity)
    play.say("An austerity is lifted: ", strong(lore.title(play, austerity)), ".")


def offer_relief(play: Play, cleric: Combatant | None) -> None:
    """A 12 may undo one austerity that the cleric bears or has caused, if the GM agrees."""
    theirs = {
        consequences.labelled(play, each): each
        for each in consequences.of_kind(play, KIND)
        if not (cleric and each.who) or each.number("cause") == cleric.id or play[cleric] in afflicted(play, each)
    }
    if not theirs:
        play.working("There is no austerity for it to lift.")
    elif (choice := play.choose("A 12 may lift one austerity. Which?", (_NONE, *theirs))) != _NONE:
        _lift(play, theirs[choice])
    else:
        links = (Span(label, "link", f"relieve {each.id}") for label, each in theirs.items())
        play.say(dim("It could still lift "), joined(links, " or "), dim("."))


def on_spell(play: Play, c: Combatant, spell: str) -> None:
    """Remind the GM of the austerities that bear on a spell about to be cast."""
    strength = _strength(play, _in_force(play, c, _SPELL, spell))
    if not strength:
        play.against_rules(f"An austerity has taken {spell} from {c.name}.")
    elif strength < 100:
        play.say(Span("Austerity: ", "warn"), f"{spell} works at {strength:g}%.")
    for each in consequences.of_kind(play, KIND):
        awaits_a_spell = each.secret and (each.number("thing"), each.word("when")) == (_SPELL, "next")
        if awaits_a_spell and play[c] in afflicted(play, each):
            link = Span("Let it come to pass", "link", f"befall {each.id} {quoted(spell)}")
            play.say(Span("Austerity: ", "warn"), chip("Secret", "secret"), " one awaits the next spell. ", link)


VERBS = (
    Verb("befall", befall, "befall 4 Bless", "An austerity comes to pass, on the thing named", Who.NAMED),
    Verb(
        "provide", provide, "edge provide 4", "A helper saves to supply the thing for a day, or catches it", Who.NAMED
    ),
    Verb("relieve", relieve, "relieve 4", "Lifts an austerity"),
)
