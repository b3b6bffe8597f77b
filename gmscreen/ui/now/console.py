"""Joins the command bar to Now, and decides what Now shows."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from gmscreen.commands import odds
from gmscreen.commands.complete import MOST, Completion, complete
from gmscreen.commands.odds import Odds
from gmscreen.game.answers import Answer
from gmscreen.game.moments import Notice
from gmscreen.game.state import Combatant
from gmscreen.game.text import Line, joined, plain, spans
from gmscreen.game.views import Action
from gmscreen.gate import waiting
from gmscreen.gate.gate import Outcome
from gmscreen.gate.preview import Preview, of_search, preview
from gmscreen.gate.prompt import Prompt
from gmscreen.presenters import actions, answers
from gmscreen.presenters.now import asking, carrying, playing
from gmscreen.presenters.now.moment import DISMISS, ENTER, MORE, Moment
from gmscreen.ui.controls import stat_block_paste, widgets
from gmscreen.ui.frame.menus import ITEMS
from gmscreen.ui.now import following
from gmscreen.ui.now.aiming import Aiming
from gmscreen.ui.now.area import Now
from gmscreen.ui.now.bar import Bar
from gmscreen.ui.panel_host import PanelHost
from gmscreen.ui.working import Working

if TYPE_CHECKING:
    from gmscreen.ui.now.form import Form, LongForm

# Long enough for the key to be painted first, and for a quick hand not to start work that is then thrown away.
_ONE_ROW = 60
_ODDS_AFTER, _CARD_AFTER = 30, 60
_LOOK_UP, _SHELVE = Action("Look it up instead", "~look-up"), Action("Put a book on the shelf…", ":shelve")
_ANYTHING = "Look anything up, or type a line"
_JUDGEMENT = "Click an answer, or type it"
_DICE = "Click the number, type it, or look something up"
_ON_A_PHONE = "Their phone is asking. Or click the number yourself"


class Console(QObject):
    changed = Signal()
    """Now shows something else."""

    def __init__(self, host: PanelHost) -> None:
        super().__init__()
        self.host = host
        self.form: Form | LongForm | None = None
        self.preview: Preview | None = None
        self.bar, self.now = Bar(host.look), Now(host, self._pressed, self._show)
        # Its timers must not outlive what they would show things in.
        self.setParent(self.now)
        self.odds: Working[Odds] = Working(self, self._add_odds, lambda reason: None)
        self._aiming = Aiming(self, self._show)
        self._card = widgets.delayed(self, _CARD_AFTER, self._show_card)
        self._just_told = widgets.delayed(self, 0, lambda: None)
        """Runs until the click or key that brought a message has been dealt with."""
        self._box_ready = widgets.delayed(self, 0, self._open_answer_box)
        """Waits for the form or the bar that sent the line to be done with the focus."""
        self._following = following.Following()
        self._message: Line = ()
        self._selection: tuple[int, ...] = ()
        self._turn: tuple[object, ...] = ()
        self._chances: Odds = {}
        self.pointing = asking.Pointing()
        self._asked: Prompt | None = None
        stat_block_paste.Catcher(self.bar, host.run)
        self.bar.textChanged.connect(self._typed)
        self.bar.returnPressed.connect(self._enter)
        self.bar.spaced.connect(self._space)
        self.bar.stepped.connect(self._step)
        self.bar.moved.connect(self._aim)

    # What the window tells it

    def refresh(self) -> None:
        gate = self.host.gate
        if self._following.keep_up(gate):
            self._message = ()
            self._aiming.forget_odds()
            self._follow_turn()
        if gate.prompt is not self._asked:
            was = self.pointing.roll_in(self._asked)
            self.pointing = self.pointing.carried_to(self._asked, gate.prompt, self.host.on_phones)
            self._asked, self._message = gate.prompt, ()
            # Another roller's phone may have answered while a box is open for this one.
            is_over = was is None or was != self.pointing.roll_in(gate.prompt)
            if is_over and (gate.prompt or (self.form and self.form.action.line.startswith("="))):
                self.close_form()
            if gate.prompt and asking.ready_form(gate.prompt):
                self._box_ready.start()
        self._follow_selection()
        rollers = {each.roller.id for each in gate.prompt.requests.values()} if gate.prompt else set()
        dice = _ON_A_PHONE if rollers and rollers <= self.host.on_phones else _DICE
        self.bar.setPlaceholderText(_ANYTHING if not gate.prompt else dice if rollers else _JUDGEMENT)
        self._look_ahead()

    def _follow_turn(self) -> None:
        gate, was = self.host.gate, self._turn
        self._turn = gate, gate.campaign.round, gate.campaign.active
        if self._turn != was:
            self.now.variants.reset()
        elif gate.latest and gate.latest.step:
            self.now.variants.keep_unless_used(gate.latest.step.record.line)

    def restyle(self) -> None:
        self.close_form()
        self.now.restyle()

    def rest(self) -> None:
        """Stop working odds out."""
        self.odds.cancel()
        self._aiming.rest()

    @property
    def is_needed(self) -> bool:
        """Whether Now holds something that must be seen even where it has no place of its own."""
        return bool(self.now.form or self.host.gate.prompt or (self._message and not self.form) or self.bar.text())

    @property
    def has_notice(self) -> bool:
        """Whether something besides the last step wants the GM's attention."""
        return self._following.is_showing_notice

    def drop_aside(self) -> None:
        self._following.aside = ()

    def take_news(self) -> Line:
        """A message that is no warning, for showing somewhere else instead."""
        if self.form or self.host.gate.prompt or any(span.style == "warn" for span in self._message):
            return ()
        news, self._message = self._message, ()
        return news

    def drop_old_message(self) -> None:
        """The GM has gone somewhere else. What going there has just brought up stays."""
        if self._message and not self._just_told.isActive():
            self.tell(())

    def report(self, outcome: Outcome) -> None:
        """A line has run. Now has shown a step already, but not what was only said."""
        if outcome is not self.host.gate.latest and any(outcome.log):
            one = len(outcome.log) == 1 or outcome.shown or outcome.page or outcome.recap
            if not self.host.gate.prompt:
                self._following.aside, self._following.reply = (outcome.log[0], None) if one else ((), outcome)
            self.tell(())

    def welcome(self, notice: Notice | None) -> None:
        """Show this in Now until the next step, ahead of the turn."""
        self._following.welcome = notice
        self._show()

    def withdraw(self, notice: Notice | None) -> None:
        if notice and self._following.welcome == notice:
            self.welcome(None)

    def tell(self, lines: Sequence[Line], whole: bool = False) -> None:
        """Say something. If it must be read `whole`, it stays in front until the GM goes on."""
        said = joined(lines, " ")
        self._message = said if whole else ()
        if self._message:
            self._just_told.start()
        self._following.aside = said if said and not whole else self._following.aside
        self._show()

    # Showing

    def _show(self) -> None:
        if self.form:
            self.form.tell(self._message)
        self.now.show_moment(self._moment())
        self.changed.emit()

    def _moment(self) -> Moment:
        gate, message = self.host.gate, () if self.form else self._message
        if gate.prompt:
            moment = asking.moment(gate.prompt, self.pointing)
            if message:
                # Who is rolling, and against what, stays in view. A long message needs the room of the rest.
                kept = moment.detail[:1] if len(plain(message)) <= _ONE_ROW and not moment.rollers else ()
                return replace(moment, detail=(joined([message, *kept], " "),))
            answer = answers.in_a_line(gate.scene, self.preview) if self.preview else ()
            return replace(moment, detail=(answer,)) if answer else moment
        if message:
            return Moment((), (), (message,), corner=Action("OK", DISMISS, hint="Esc"))
        if self.preview:
            return self._previewed(self.preview)
        moment = self._following.moment(gate)
        return self._aimed(moment) if moment.keys == "targets" else moment

    def _previewed(self, ahead: Preview) -> Moment:
        if ahead.found:
            return answers.moment(self.host.gate.scene, ahead)
        clear = answers.CLEAR
        if not ahead.line:
            return Moment((), (), (ahead.text,), foot=(_SHELVE,) if ahead.asked else (), corner=clear)
        doing = (Action("Do it", ENTER, primary=True, hint="Enter"), *([_LOOK_UP] if ahead.asked else []))
        if not (ahead.command and self._chances):
            return Moment((), (), (ahead.text,), foot=doing, corner=clear)
        detail, bars = (ahead.text, odds.headline(ahead.command, self._chances)), odds.bars(self._chances)
        return Moment((), (), detail, foot=doing, corner=clear, bars=bars if len(bars) > 1 else ())

    def _aimed(self, moment: Moment) -> Moment:
        self.now.variants.follow(moment.variants)
        pad = self._aiming.dressed(self.host.gate.scene, moment.pad, self.now.variants.words)
        detail = tuple(following.with_extra_dice(line, self.now.variants.extra_dice) for line in moment.detail)
        return replace(moment, pad=pad, detail=detail)

    # Clicks

    def _pressed(self, action: Action, widget: QWidget) -> None:
        gate, line, menu = self.host.gate, action.line, action.menu
        if line.startswith(MORE):
            menu = actions.about(gate.scene, [gate.scene[int(line.split()[1])]])
        if menu:
            below = widget.mapToGlobal(widget.rect().bottomLeft())
            widgets.pop_up(self.now, menu, below, lambda chosen: self._pressed(chosen, widget))
        elif line.startswith("~"):
            self._own(line)
        elif action.inputs or line.startswith(":"):
            self.host.act(action)
        else:
            if self.now.moment.keys == "targets" and action in self.now.moment.pad:
                self._aiming.choose(gate.scene, action)
            else:
                line = self._with_ticks(action).line
            if all(map(self.host.run, line.split("\n"))) and self.preview and self.preview.found:
                self.bar.accept_line(remember=True)

    def _with_ticks(self, action: Action) -> Action:
        ticks = self.now.variants.ticks if self.now.moment.variants else []
        return carrying.carried(self.host.gate.scene, action, ticks)

    def _own(self, line: str) -> None:
        if line == ENTER:
            self._enter()
        elif line == DISMISS and not self._message:
            self._following.dismiss(self.host.gate)
        elif line == _LOOK_UP.line:
            self.bar.setText(f"? {self.bar.text()}")
        elif line.startswith(answers.CHOOSE) and self.preview:
            self._expect(of_search(self.preview, int(line.removeprefix(answers.CHOOSE))))
        elif line.startswith(playing.RECALL) and (form := self._following.recall(line.removeprefix(playing.RECALL))):
            self.open_form(form)
        if line != ENTER:
            self.pointing = self.pointing.after(line)
            self.tell(())

    # Keys

    def _typed(self) -> None:
        if self.bar.text():
            self._message = ()
            if self.now.form:
                self.close_form()
        self._look_ahead()

    def _look_ahead(self) -> None:
        gate, text = self.host.gate, self.bar.text()
        if text[:1] == ":":
            lines = [line for line in ITEMS if line.startswith(text) and line != text]
            self.bar.offer([Completion(line, line) for line in lines[:MOST]])
            self._expect(Preview(spans(item.label), text) if (item := ITEMS.get(text.strip())) else None)
            return
        is_line = bool(text.strip()) and not gate.prompt
        self.bar.offer(complete(gate.scene, text, gate.selection) if is_line else ())
        line = waiting.question_in(gate.scene, gate.prompt, text) if gate.prompt else text
        self._expect(preview(gate, line) if line.strip() else None)

    def _expect(self, ahead: Preview | None) -> None:
        scene, was = self.host.gate.scene, self.preview
        self.preview, self._chances = ahead, {}
        self.bar.searching = bool(ahead and len(ahead.found) > 1)
        if ahead and ahead.found:
            self._card.start()
        elif was and was.found:
            self._card.stop()
            self._show_card()
        self.odds.cancel()
        if ahead and (command := ahead.command):
            self.odds.start(lambda: iter([odds.chances(scene, command)]), after=_ODDS_AFTER)
        self._show()

    def _show_card(self) -> None:
        found, index = (self.preview.found, self.preview.index) if self.preview else ((), 0)
        chosen = next((each for each in found[index : index + 1] if isinstance(each, Answer)), None)
        self.host.glimpse([each for each in found if isinstance(each, Answer)], chosen)

    def _step(self, step: int) -> None:
        if self.preview and (found := self.preview.found):
            self._expect(of_search(self.preview, (self.preview.index + step) % len(found)))

    def _add_odds(self, chances: Odds) -> None:
        if self.preview and self.preview.command and None not in chances:
            self._chances = chances
            self._show()

    def _choices(self) -> list[Action]:
        """Those of a turn that is in front of the GM."""
        in_front = self.now.moment.keys == "targets" and self.now.isVisible() and not self.now.form
        return [each for each in self.now.moment.pad if each.line] if in_front else []

    def _aim(self, step: int) -> None:
        if choices := self._choices():
            self._aiming.move(self.host.gate.scene, choices, step)
            self._show()

    def _enter(self) -> None:
        if self.host.held_key.is_repeating:
            # It would answer each prompt that its line opens.
            return
        text = self.bar.text()
        if self._card.isActive():
            self._card.stop()
            self._show_card()
        answering = self.host.gate.prompt is not None and text[:1] != ":" and not (self.preview and self.preview.found)
        line = f"={text}" if answering else (self.preview and self.preview.line) or text.strip()
        if line and self.host.run(line):
            self.bar.accept_line(remember=not answering)
        elif not line and (marked := [each for each in self._choices() if each.primary]):
            self._pressed(marked[0], self.now)

    def _space(self) -> None:
        if not (self.host.gate.prompt or self.host.held_key.is_repeating):
            self.advance()

    def advance(self) -> None:
        scene = self.host.gate.scene
        self.host.run("next" if scene.campaign.round else "start" if scene.rules.has_fights else ":new-clock")

    def escape(self) -> None:
        """Back out of one thing: a form, a prompt, a message, what is typed, the selection, or an outcome."""
        gate, told = self.host.gate, self._message
        self._message = ()
        if self.form:
            self._leave_form()
        elif gate.prompt and not (self.preview and self.preview.asked):
            gate.cancel()
        elif not (told or self.bar.text()) and self.bar.hasFocus():
            self._following.dismiss(gate)
            gate.select(())
        self.bar.accept_line(remember=False)
        self.bar.setFocus()
        self._show()

    # Forms

    def open_form(self, action: Action) -> None:
        from gmscreen.ui.now.form import Form, LongForm, fits_in_now

        if self.host.gate.prompt and not action.line.startswith("="):
            self.host.explain(waiting.refusal(self.host.gate.prompt))
            return
        self.close_form()

        def close() -> None:
            if self.form is form:
                self._leave_form()

        form: Form | LongForm
        action = self._with_ticks(action)
        if not fits_in_now(action):
            form = self.form = LongForm(self.now.window(), self.host, action, close)
            form.show()
        else:
            form = self.form = Form(self.host, action, close)
            self.now.cover(form)
        self.tell(())
        form.activateWindow()
        form.setFocus(Qt.FocusReason.TabFocusReason)

    def _open_answer_box(self) -> None:
        prompt = self.host.gate.prompt
        if prompt and not (self.form or self.bar.text()) and (form := asking.ready_form(prompt)):
            self.open_form(form)

    def _leave_form(self) -> None:
        """A box that opened by itself is the question, so leaving it cancels that too."""
        gate, action = self.host.gate, self.form and self.form.action
        self.close_form()
        if gate.prompt and action == asking.ready_form(gate.prompt):
            gate.cancel()

    def _follow_selection(self) -> None:
        """An open form for damage or healing turns to whoever is selected next."""
        gate, was = self.host.gate, self._selection
        self._selection = gate.selection
        if self.form and gate.selection and gate.selection != was:
            turned = (make(gate.scene, gate.selected) for make in (actions.damage, actions.heal))
            if action := next((each for each in turned if each.label == self.form.action.label), None):
                self.open_form(action)

    def close_form(self, only: QWidget | None = None) -> None:
        if (form := self.form) and only in (None, form):
            self.form, self._message = None, ()
            self.bar.setFocus()
            self.now.cover(None)
            form.hide()
            form.deleteLater()
            self._show()

    def point_at(self, c: Combatant) -> bool:
        return self.form is not None and self.form.point_at(c)
