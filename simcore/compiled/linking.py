"""Optimise each entry once, as a whole program.

Left alone, numba optimises every small function and turns it into machine code, then does both
again inside each of its callers. Here a kernel is only translated; an entry gathers all that it
uses and makes them private, so that LLVM inlines freely. That compiles sooner and runs faster.
"""

from collections.abc import Iterable
from typing import Any

import llvmlite.binding as llvm
from numba import config
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.targetconfig import ConfigStack
from numba.core.typed_passes import NopythonRewrites


class _Part(JITCodeLibrary):
    _final_module: Any

    def finalize(self) -> None:
        self.translation = self._final_module
        for function in self.translation.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr"
        # numba stores each function's environment in a global, which must therefore exist.
        names = [variable.name for variable in self.translation.global_variables]
        self._final_module = _defining(name for name in names if "NumbaEnv" in name)
        self._finalize_final_module()

    def _get_module_for_linking(self) -> Any:
        """For a caller that is not ours, and so expects a module with nothing missing."""
        module = self.translation.clone()
        _link_into(module, self)
        return module


class _Whole(JITCodeLibrary):
    def finalize(self) -> None:
        module = self._final_module
        own = {function.name for function in module.functions if not function.is_declaration}
        _link_into(module, self)
        for function in module.functions:
            if not function.is_declaration and function.name not in own:
                function.linkage = "internal"
        _optimise(module, self._codegen._tm)
        module.verify()
        self._exported = own
        self._finalize_final_module()

    def _get_module_for_linking(self) -> Any:
        """For the cache. An entry is called by address, so only its names need to be loaded."""
        return _defining(sorted(self._exported))


def _defining(names: Iterable[str]) -> Any:
    return llvm.parse_assembly("\n".join(f'@"{name}" = common global ptr null' for name in names))


def _optimise(module: Any, machine: Any) -> None:
    tuning = llvm.create_pipeline_tuning_options(speed_level=min(int(config.OPT), 3))
    # Most of a game's loops run over a few seats or cards, where unrolling only adds branches.
    tuning.loop_unrolling = tuning.loop_interleaving = False
    tuning.loop_vectorization = True
    builder = llvm.create_pass_builder(machine, tuning)
    builder.getModulePassManager().run(module, builder)


def _link_into(module: Any, library: Any) -> None:
    # LLVM drops a linked function that nothing calls yet, so callers must come before callees.
    for used in reversed(_callees_first(library, {})[:-1]):
        is_ours = isinstance(used, _Part)
        module.link_in(
            used.translation if is_ours else used._get_module_for_linking(), preserve=True
        )


def _callees_first(library: Any, found: dict[Any, None]) -> list[Any]:
    if isinstance(library, _Part | _Whole):
        for used in library._linking_libraries:
            if used not in found:
                _callees_first(used, found)
    found[library] = None
    return list(found)


def _pipeline(library_class: type) -> type:
    class Pipeline(Compiler):
        def compile_extra(self, function: Any) -> Any:
            library = library_class(self.state.targetctx.codegen(), function.__qualname__)
            library.enable_object_caching()
            self.state.library = library
            return super().compile_extra(function)

        def define_pipelines(self) -> Any:
            # numba translates a kernel once for each set of flags that its callers show. These
            # are all that set an entry apart, and they mean nothing to what it calls.
            shown = ConfigStack().top()
            shown.release_gil, shown.no_cpython_wrapper = False, True
            (manager,) = super().define_pipelines()
            # This fuses expressions on whole arrays, which a kernel cannot allocate.
            manager.passes = [each for each in manager.passes if each[0] is not NopythonRewrites]
            manager.finalize()
            return [manager]

    return Pipeline


AS_PART = _pipeline(_Part)
AS_WHOLE = _pipeline(_Whole)
