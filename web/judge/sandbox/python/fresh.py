"""Undoes what a run did to the interpreter, so that the next finds it as a new process would."""

import builtins
import gc
import os
import sys
from contextlib import suppress
from types import ModuleType

import desktop

_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8
_OURS = ("harness", "fresh")


class Snapshot:
    def __init__(self) -> None:
        self._modules = dict(sys.modules)
        plain = [module for module in sys.modules.values() if type(module) is ModuleType]
        # Builtins come first, as restoring the rest needs them.
        self._names = [(vars(m), dict(vars(m))) for m in (builtins, *plain) if m.__name__ not in _OURS]
        classes = {
            value
            for module in plain
            for value in vars(module).values()
            if isinstance(value, type) and value.__flags__ & (_HEAP_TYPE | _IMMUTABLE_TYPE) == _HEAP_TYPE
        }
        self._classes = [(kind, vars(kind), dict(vars(kind))) for kind in classes]
        self._path, self._finders = sys.path[:], sys.meta_path[:]
        self._environment = dict(os.environ)
        self._digits = sys.get_int_max_str_digits()

    def restore(self) -> None:
        for names, pristine in self._names:
            names.update(pristine)
            if names.__len__() > pristine.__len__():
                for name in names.keys() - pristine.keys():
                    del names[name]
        for kind, attributes, pristine in self._classes:
            if attributes != pristine:
                _restore_class(kind, pristine)
        for name in sys.modules.keys() - self._modules.keys():
            del sys.modules[name]
        sys.modules.update(self._modules)
        sys.path[:], sys.meta_path[:] = self._path, self._finders
        if os.environ != self._environment:
            os.environ.clear()
            os.environ.update(self._environment)
        self._restore_settings()

    def _restore_settings(self) -> None:
        desktop.set_recursion_limit(1000)
        sys.set_int_max_str_digits(self._digits)
        sys.path_importer_cache.pop(sys.path[0], None)
        gc.enable()
        if sys.version_info >= (3, 12):  # Always so in the page, but not where this file is type-checked.
            for tool in range(6):
                sys.monitoring.free_tool_id(tool)
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.Context())
        if random := sys.modules.get("random"):
            random.seed()


def _restore_class(kind: type, pristine: dict[str, object]) -> None:
    for name in vars(kind).keys() | pristine.keys():
        with suppress(AttributeError, TypeError):
            if name not in pristine:
                delattr(kind, name)
            elif vars(kind).get(name) is not pristine[name]:
                setattr(kind, name, pristine[name])
