"""The workers of a check. This imports little, so that they can start while the rest is loaded."""

from formulet.runner import Runner
from formulet.settings import Settings
from formulet.typesetting.typesetter import tool_runner


class Runners:
    def __init__(self, settings: Settings | None) -> None:
        self.examples = Runner(settings)
        # For the hunt and for Temml.
        self.tools = tool_runner(self.examples.settings.workers)

    def warm(self) -> None:
        self.examples.warm(verify=True)
        self.tools.warm()

    def close(self) -> None:
        self.examples.close()
        self.tools.close()
