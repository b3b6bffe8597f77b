"""A prompt. Its buttons carry answers, marked with a leading `=`, in place of lines."""

import re
from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from gmscreen.dice.rolls import next_die
from gmscreen.dice.tape import NO, YES, Question, Request, Rolled
from gmscreen.dice.why import DAMAGE, OBJECTION
from gmscreen.game.text import FACES, Line, Span, dim, joined, plain, spans, strong
from gmscreen.game.views import Action, Input
from gmscreen.gate.prompt import BACK, Prompt
from gmscreen.presenters.now.moment import BY_DIE, CANCEL, PAD_COLUMNS, Moment
from gmscreen.presenters.now.playing import parking, without_echo

ROLLER, TENS = "~roller ", "~tens "
"""Lines for Now itself: whose number the pad takes next, and the tens of a die with too many faces for one pad."""
_MOST_KEYS = 2 * PAD_COLUMNS - 2
_OPEN_KEYS = PAD_COLUMNS - 1
_USUAL_DICE = ("1d4", "1d6", "1d8", "1d10", "1d12", "2d4", "2d6", "3d6")
_MOST_IN_FOOT = 3
_THINK_AGAIN = Action("Don't do it", CANCEL.line, primary=True)
"""It takes the place of a form's OK, so that a second click there breaks no rule."""
_MOST_ROLLERS = 7
_MOST_LANDED = 3
_LONGEST_HEADLINE, _LONGEST_LABEL = 70, 24


class Pointing(NamedTuple):
    """What the GM has chosen on the way to an answer."""

    roller: str = ""
    """The key of the roll that the pad is for."""
    by_die: bool = False
    tens: int | None = None

    def carried_to(self, was: Prompt | None, prompt: Prompt | None, on_phones: Collection[int]) -> "Pointing":
        """It holds for all who roll at one moment. Otherwise the pad is for the first who has no phone to answer on."""
        if not prompt:
            return Pointing()
        same = was is not None and was.together.keys() == prompt.together.keys()
        if same and self.roller in prompt.requests:
            return self._replace(tens=None)
        by_voice = (key for key, each in prompt.requests.items() if on_phones and each.roller.id not in on_phones)
        return Pointing(next(by_voice, ""), same and self.by_die)

    def after(self, line: str) -> "Pointing":
        """Once a key with one of the pad's own lines is pressed."""
        if line == BY_DIE:
            return self._replace(by_die=not self.by_die, tens=None)
        if line.startswith(ROLLER):
            return self._replace(roller=line.removeprefix(ROLLER), tens=None)
        return self._replace(tens=int(line.removeprefix(TENS))) if line.startswith(TENS) else self

    def key_in(self, prompt: Prompt) -> str:
        """The roll that the pad is for."""
        requests = prompt.requests
        begun = next((key for key, each in requests.items() if each.begun), "")
        return begun or (self.roller if self.roller in requests else next(iter(requests), ""))

    def roll_in(self, prompt: Prompt | None) -> tuple[object, ...] | None:
        """Something that is the same for as long as the pad asks for the same number."""
        key = self.key_in(prompt) if prompt else ""
        return (prompt.command, key, prompt.requests[key]) if prompt and key else None


def moment(prompt: Prompt, pointing: Pointing) -> Moment:
    return _question(prompt, prompt.question) if prompt.question else _dice(prompt, pointing)


def ready_form(prompt: Prompt) -> Action | None:
    """The form to open at once, for a question that has nothing to click."""
    question = prompt.question
    if not question or question.options or question.why.likely or question.default or prompt.instead:
        return None
    return _typing(question) if _wants_words(question) else None


def _wants_words(question: Question) -> bool:
    return "words" in question.why.tags or "text" in question.why.tags


def _typing(question: Question) -> Action:
    blank = Input("Answer", "dice", default=question.default, about=question.why.how if _wants_words(question) else "")
    return Action("Type it…", "=", (blank,), title=question.why.text)


def _so_far(prompt: Prompt) -> Line:
    """The last thing that was rolled, else the last that was said, and what earlier attacks came to.

    A fight that has just been parked comes first.
    """
    if parked := parking(prompt.so_far, prompt.tags):
        return parked
    landed = _landed(prompt)
    since = list(enumerate(prompt.so_far))[landed[-1] + 1 if landed else 0 :]
    told = [line for place, line in since if prompt.tags.get(place) not in ("working", "objection")]
    with_dice = [line for line in told if any(span.style in FACES for span in line)]
    if not landed:
        return without_echo(next(reversed(with_dice or told), prompt.intent))
    outcomes = [without_echo(prompt.so_far[at]) for at in landed]
    if len(outcomes) >= _MOST_LANDED:
        # The blows matter more than the statuses that came with them.
        outcomes = [line for line in outcomes if not _is_only_a_status(line)] or outcomes
    earlier = spans(dim("So far: "), joined(outcomes[-_MOST_LANDED:], " "))
    # A call for damage says itself that the attack hit. A defence needs the roll that it answers.
    if not with_dice or any(DAMAGE in request.why.tags for request in prompt.requests.values()):
        return earlier
    return spans(without_echo(with_dice[-1]), " ", earlier)


def _is_only_a_status(line: Line) -> bool:
    return len(line) > 2 and line[1].text == ": " and line[2].style.startswith("chip-")


def _landed(prompt: Prompt) -> list[int]:
    """The places of the outcomes that a line of attacks has had."""
    return [place for place, tag in sorted(prompt.tags.items()) if tag == "outcome" and prompt.command.verb.name == ">"]


def _question(prompt: Prompt, question: Question) -> Moment:
    objects = OBJECTION in question.why.tags
    context = spans(Span("Wait. ", "warn"), dim("You have the last word.")) if objects else _so_far(prompt)
    asked = Moment(spans(question.why.text), context, corner=CANCEL, waiting=True)
    detail = (spans(dim(question.why.how)),) if question.why.how else ()
    options = tuple(
        Action(words, f"={words}", primary=value == question.default, hint="Enter" if value == question.default else "")
        for value, words in question.options.items()
    )
    if options and all(each.label.isdecimal() and len(each.label) < 4 for each in options):
        numbers = tuple(replace(each, hint="") for each in options)
        return replace(asked, detail=detail, pad=numbers, keys="numbers", foot=prompt.instead)
    if objects and prompt.instead:
        # The way that keeps the rule leads.
        lawful = (replace(way, primary=not place) for place, way in enumerate(prompt.instead))
        return replace(asked, detail=detail, foot=(*lawful, *(replace(each, primary=False) for each in options)))
    if objects and len(options) == 1:
        return replace(asked, detail=detail, foot=(_THINK_AGAIN, replace(options[0], primary=False)))
    # A long question needs the pad's room, and a short one's answers need the foot's.
    is_long = len(question.why.text) > _LONGEST_HEADLINE
    if (
        0 < len(options) <= _MOST_IN_FOOT
        and (is_long or not prompt.instead)
        and sum(len(each.label) for each in options) < 48
    ):
        return replace(asked, detail=detail, foot=(*options, *prompt.instead))
    if options:
        return replace(asked, detail=detail, pad=options, foot=prompt.instead)
    typed = _typing(question)
    otherwise = Action(question.default or "Not now", "=", primary=bool(question.default), hint="Enter")
    if question.why.likely:
        pad = tuple(Action(words, f"={answer}") for answer, words in question.why.likely)
        return replace(asked, detail=detail, pad=pad, keys="words", foot=(otherwise, typed, *prompt.instead))
    tags = question.why.tags
    likely = () if _wants_words(question) else _USUAL_DICE if "dice" in tags else map(str, range(_MOST_KEYS + 2))
    pad = tuple(Action(each, f"={each}") for each in likely)
    if not (pad or question.default):
        return replace(asked, detail=detail, foot=(replace(typed, primary=True), otherwise, *prompt.instead))
    keys: Literal["words", "numbers"] = "words" if "dice" in tags else "numbers"
    return replace(asked, detail=detail, pad=pad, keys=keys, foot=(otherwise, typed, *prompt.instead))


class Pad(NamedTuple):
    keys: tuple[Action, ...]
    ways: tuple[Action, ...]
    """Other ways to answer."""
    by_die: bool


def pad_for(request: Request[Any], pointing: Pointing, instead: Sequence[Action]) -> Pad:
    """The same in Now and on a phone."""
    roll, faces = request.roll, next_die(request.roll, request.begun)
    by_die = bool(request.begun) or roll.bounds is None or pointing.by_die
    # Once faces are going in, they say all that an added word could.
    ways = [each for each in instead if not (request.begun and each.line.startswith("+"))]
    if roll.bounds is not None and not request.begun and (pointing.by_die or next_die(roll, faces[1:2])):
        whole = "The total" if roll.called == "total" else "The number"
        ways.append(Action(whole if by_die else "Die by die", BY_DIE))
    if by_die:
        return Pad(_keys(faces, f"={request.roller.tag} = {{}}", pointing.tens), tuple(ways), by_die)
    keys = _calls(request, pointing.tens)
    if roll.unsaid:
        keys, rare = _answered_ahead(request, keys)
        if rare and not any(way.label.lower() == roll.unsaid for way in instead):
            ways.insert(0, Action(f"With {roll.unsaid}", menu=rare) if len(rare) > 1 else rare[0])
    return Pad(keys, tuple(ways), by_die)


def _dice(prompt: Prompt, pointing: Pointing) -> Moment:
    key = pointing.key_in(prompt)
    request, several = prompt.requests[key], len(prompt.together) > 1
    roll, (pad, ways, by_die) = request.roll, pad_for(request, pointing, prompt.instead)

    foot = [Action("Roll for the rest" if several or request.begun else "Roll for them", "=", hint="Enter")]
    foot += ways
    if prompt.taken_back():
        foot.append(Action("Back", f"={BACK}"))

    if by_die:
        headline = f"{request.label}: {which_die(request)}?"
        detail = (
            spans(dim("So far "), [Span(str(face), "die") for face in request.begun], " ", roll.another(request.begun))
            if request.begun
            else _how(request, by_die)
        )
    else:
        detail = _how(request, by_die)
        asks = request.why.asks and f"{request.roller.name} {request.why.asks}"
        headline = asks or f"{request.label}: {'the total' if roll.wanted == 'total' else 'how many ' + roll.wanted}?"
    context = () if several else _so_far(prompt)
    what, _, wanted = headline.rpartition(": ")
    has_news = _landed(prompt) or any(span.style in FACES for span in context)
    if not several and len(what) > _LONGEST_LABEL and not has_news:
        # The question alone can be large, under what it is about.
        headline, context = wanted, context if plain(context)[:12] == what[:12] and not by_die else spans(what)
    asked = Moment(spans(headline[0].upper() + headline[1:]), pad=pad, keys="numbers", foot=tuple(foot), corner=CANCEL)
    if several:
        needs = (_how(request, by_die),) if request.why.how or request.why.calling or " at " in roll.dice else ()
        return replace(asked, rollers=_rollers(prompt, key), detail=needs, waiting=True)
    repeats = plain(context).rstrip(".") in headline
    return replace(asked, context=() if repeats else context, detail=(detail,), waiting=True)


def _how(request: Request[Any], by_die: bool) -> Line:
    dice, how = request.roll.dice, request.why.how if by_die else f"{request.why.how} {request.why.calling}".strip()
    if how[:1].isdigit():
        # It begins with the dice in its own words.
        dice, _, how = how.partition(". ")
    return spans(strong(f"{dice[0].upper()}{dice[1:].rstrip('.')}."), dim(f" {how}") if how else "")


def which_die(request: Request[Any]) -> str:
    faces = next_die(request.roll, request.begun)
    die = f"d{faces[-1]}" if faces[0] == 1 else "die"
    places = ("first", "second", "third", "fourth", "fifth", "sixth")
    alone = not request.begun and not next_die(request.roll, faces[1:2])
    return f"the {die}" if alone else f"the {(*places, 'next')[min(len(request.begun), len(places))]} {die}"


def _calls(request: Request[Any], tens: int | None) -> tuple[Action, ...]:
    """The numbers that are likely to be called, and a way to give any other."""
    roll, line = request.roll, f"={request.roller.tag} total {{}}"
    assert roll.bounds is not None
    least, most = roll.bounds
    first = max(least, -2) if roll.called != "total" else least
    blank = Input(roll.wanted[:1].upper() + roll.wanted[1:], "number", least=-999, most=999_999)
    other = Action("…", line.replace(" {}", ""), (blank,), title=request.label)
    if usual := roll.usual_totals:
        possible = range(least, usual.stop if most is None else most + 1)
        totals = zip(usual, _keys(usual, line, None), strict=True)
        return *(key if total in possible else Action(key.label) for total, key in totals), other
    if roll.called == "total" and most is not None and most - first >= _MOST_KEYS:
        if (least, most) == (1, 100):
            return _keys(range(1, 101), line, tens)
        first = (first + most) // 2 - _MOST_KEYS // 2 + 1
    if roll.called == "total":
        last = first + _MOST_KEYS - 1
        return *_keys(range(first, last + 1 if most is None else min(most, last) + 1), line, None), other
    # A count always has its 0 in the first place, and anything below that comes last.
    counts = range(max(0, first), (_OPEN_KEYS if most is None else min(most + 1, _MOST_KEYS - 2)))
    keys = *_keys(counts, line, None), *_keys(range(-1, first - 1, -1), line, None)
    return keys if first == least and most in counts else (*keys, other)


def _answered_ahead(request: Request[Any], pad: tuple[Action, ...]) -> tuple[tuple[Action, ...], tuple[Action, ...]]:
    """The pad with No added to each number that a question would follow, and those numbers again with Yes."""

    def leaves_open(key: Action) -> bool:
        questions: list[str] = []

        def note(question: str) -> bool:
            questions.append(question)
            return False

        if key.line and key.label.isdecimal():
            request.roll.hear(int(key.label), note)
        return bool(questions)

    open_keys = [key for key in pad if leaves_open(key)]
    usual = tuple(replace(key, line=f"{key.line}\n={NO}") if key in open_keys else key for key in pad)
    return usual, tuple(Action(f"{key.label}, with {request.roll.unsaid}", f"{key.line}\n={YES}") for key in open_keys)


def _keys(numbers: range, line: str, tens: int | None) -> tuple[Action, ...]:
    """A key for each number. A hundred of them go as a percentile roll does: the tens, and then the units."""
    if len(numbers) <= _MOST_KEYS:
        return tuple(Action(str(n).replace("-", "−"), line.format(n)) for n in numbers)
    if len(numbers) > 100:
        blank = Input("Face", "number", least=numbers[0], most=numbers[-1])
        return (Action("…", line.format("").strip(), (blank,), title="The face"),)
    upper = tuple(Action(f"{n:02}", f"{TENS}{n}", primary=n == tens) for n in range(0, 100, 10))
    units = ((unit, (tens or 0) + unit or 100) for unit in range(10))
    return *upper, *(
        Action(str(unit), line.format(n) if tens is not None and n in numbers else "") for unit, n in units
    )


def _rollers(prompt: Prompt, current: str) -> tuple[Action, ...]:
    """They keep their places as they answer. Of many, a rowful at a time."""
    keys = list(prompt.together)
    start = keys.index(current) // _MOST_ROLLERS * _MOST_ROLLERS
    alike = len({request.roller for request, _ in prompt.together.values()}) < len(keys)

    def chip(key: str, request: Request[Any], rolled: Rolled[Any] | None) -> Action:
        name = request.why.text.capitalize() if alike else request.roller.name
        if rolled:
            said = rolled.called if rolled.called is not None else rolled.value
            hint = f"✓ {said if isinstance(said, int) else ' '.join(str(f.value) for f in rolled.faces)}"
            again = not alike and prompt.taken_back(request.roller.tag)
            return Action(name, f"={request.roller.tag} {BACK}" if again else "", hint=hint, dimmed=True)
        hint = " ".join(map(str, request.begun)) + " …" if request.begun else re.split(", | at ", request.roll.dice)[0]
        return Action(name, "" if alike and key != current else ROLLER + key, primary=key == current, hint=hint)

    return tuple(chip(key, *prompt.together[key]) for key in keys[start : start + _MOST_ROLLERS])
