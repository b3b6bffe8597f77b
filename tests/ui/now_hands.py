"""Reading and clicking Now and its forms."""

from PySide6.QtWidgets import QAbstractButton

from gmscreen.ui.controls.block_view import BlockView

NOW = ("now", "strip", "form")


class NowHands:
    """Needs `window` and `press`."""

    @property
    def _front(self):
        console = self.window.console
        return console.form or console.now

    def now_view(self):
        return next(view for view in self._front.findChildren(BlockView) if view.isVisible())

    def now_buttons(self):
        """Those that can be seen, in reading order."""
        seen = [each for each in self._front.findChildren(QAbstractButton) if each.isVisible()]
        return sorted(seen, key=lambda each: each.mapTo(self._front, each.rect().topLeft()).toTuple()[::-1])

    def now_labels(self):
        return [_label(each) for each in self.now_buttons()]

    def now_button(self, label, nth=0):
        """By its label or its line; None if only a link could be meant."""
        found = [
            b for b in self.now_buttons() if label in (_label(b), getattr(getattr(b, "action", None), "line", None))
        ]
        return found[nth] if found else None

    def click_now(self, label, nth=0):
        if button := self.now_button(label, nth):
            assert button.isEnabled(), label
            self.press(button)
            return
        view = self.now_view()
        spots = [spot for spot in view.spots() if label in (spot.action.label, spot.action.line)]
        assert spots, f"no {label!r} among {self.now_labels()}"
        self.press(view.viewport(), spots[nth].rect.center().toPoint())

    def fill(self, **values):
        """Set the open form's blanks, by their labels."""
        form = self.window.console.form
        pairs = zip(form.action.inputs, form.blanks, strict=True)
        widgets = {blank.label.lower().replace(" ", "_"): made.widget for blank, made in pairs}
        for label, value in values.items():
            widget = widgets[label]
            if hasattr(widget, "findData") and widget.findData(value) >= 0:
                widget.setCurrentIndex(widget.findData(value))
            else:
                setter = next(s for s in ("setChecked", "setValue", "setCurrentText", "setText") if hasattr(widget, s))
                getattr(widget, setter)(value)

    def ok(self):
        self.press(self.window.console.form.ok)


def _label(button):
    action = getattr(button, "action", None)
    return (action.label if action else button.text()).replace("&&", "&").lstrip("☐☑ ")
