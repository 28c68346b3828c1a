"""Refuses the settings that jieba's modules heed and these cannot."""

from types import ModuleType
from typing import Any

from hmm_tagger.errors import InputError


class GuardedModule(ModuleType):
    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("re_"):
            raise InputError(
                f"{name} cannot be set, since no regular expression cuts the text. Leave it out: "
                "an added word matches even with spaces or marks inside."
            )
        super().__setattr__(name, value)
