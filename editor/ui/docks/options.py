"""The tool in hand: its options and how to use it."""

from editor.document.fields import changed
from editor.ui.desk import Desk
from editor.ui.forms.form import Form
from editor.ui.widgets import Scroller, label, row


class OptionsPanel(Scroller):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.form: Form | None = None
        self._shown = ""
        desk.watch(self, ["tool", "options"], self._refresh)

    def _refresh(self) -> None:
        tool = self.desk.tool
        if self.form is None or self._shown != tool.name:
            self.form, self._shown = Form(type(tool.options), self.desk), tool.name
            self.form.field_edited.connect(self._edit)
            self.form.field_abandoned.connect(self._edit)
            title = row(label(tool.label, "heading"), None, label(tool.shortcut, "dim"))
            self.fill(title, self.form, label(tool.hint, "dim", wrap=True))
        self.form.show_value(tool.options)

    def _edit(self, name: str, value: object) -> None:
        tool = self.desk.tools[self._shown]
        with self.desk.guarded():
            tool.options = changed(tool.options, tool.label, **{name: value})
        self.desk.touched.emit("options")
