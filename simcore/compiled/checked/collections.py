"""Records that a designer uses like Python's own objects, by way of functions that we supply.

A pile is looped over and indexed, and a card in it has the columns of its row. The same functions
serve compiled code and plain Python.
"""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_builtin, lower_getattr_generic
from numba.extending import models, overload, register_model, type_callable

from ..fingerprint import fingerprint
from ..kernels import JIT_OPTIONS
from ..linking import AS_PART
from ..views import RecordView
from .clones import clone_of
from .references import locate

Function = Callable[..., Any]
_OPTIONS = {"jit_options": {"pipeline_class": AS_PART, **JIT_OPTIONS}, "strict": False}
# Views are stored with the code that was compiled for them, so they cannot hold functions.
_functions: dict[str, Any] = {}


class Access(NamedTuple):
    """Each function takes the collection first. A cursor is a number, and -1 past the end."""

    length: Function
    first: Function
    item: Function
    after: Function
    at_index: Function
    holds: Function


def _with_functions(name: str, functions: Any) -> str:
    return f"{name}_{fingerprint(functions)[:8]}"


class CollectionView(RecordView, types.IterableType):
    def __init__(
        self, name: str, size: int, fields: Mapping[str, Any], item: RecordView, access: Access
    ) -> None:
        super().__init__(_with_functions(name, tuple(access)), size, dict(fields), False)
        self.item, _functions[self.name] = item, access

    @property
    def access(self) -> Access:
        return _functions[self.name]  # type: ignore[no-any-return]

    @property
    def cursor(self) -> tuple[Function, Function, Function]:
        return self.access.first, self.access.item, self.access.after

    @property
    def iterator_type(self) -> "_Iterator":
        return _Iterator(self)

    def plain_methods(self) -> dict[str, Any]:
        access = self.access

        def each(items: Any) -> Iterator[Any]:
            at = access.first(items)
            while at >= 0:
                item, at = access.item(items, at), access.after(items, at)
                yield item

        return {
            "__len__": access.length,
            "__iter__": each,
            "__getitem__": access.at_index,
            "__contains__": access.holds,
            "__repr__": lambda items: repr(list(items)),
        }


class ProxyView(RecordView):
    """Has the fields of `target`, which it reads from the record that `follow` gives for it."""

    def __init__(self, name: str, size: int, target: RecordView, follow: Function) -> None:
        super().__init__(_with_functions(name, follow), size, target.slots, False)
        self.target, _functions[self.name] = target, follow

    def plain_methods(self) -> dict[str, Any]:
        follow = _functions[self.name]

        def field(name: str) -> property:
            return property(lambda proxy: getattr(follow(proxy), name))

        def is_same(one: Any, other: Any) -> bool:
            if type(other) is not type(one):
                raise TypeError('Compare a card with another, or by name: card.name == "Ace".')
            return locate(one) == locate(other)

        return {"__eq__": is_same, "__hash__": locate} | {name: field(name) for name in self.slots}


class _Iterator(types.SimpleIteratorType):
    may_be_endless = True

    def __init__(self, view: CollectionView) -> None:
        self.view = view
        super().__init__(f"cursor in {view}", view.item)


register_model(CollectionView)(models.OpaqueModel)
register_model(ProxyView)(models.OpaqueModel)


@register_model(_Iterator)
class _IteratorModel(models.StructModel):
    def __init__(self, manager: Any, iterator: _Iterator) -> None:
        members = [("items", iterator.view), ("at", types.EphemeralPointer(types.int64))]
        super().__init__(manager, iterator, members)


def _call(context: Any, builder: Any, function: Any, kinds: tuple[Any, ...], *values: Any) -> Any:
    clone = clone_of(function, True)
    context.typing_context.refresh()
    callee = context.typing_context.resolve_value_type(clone)
    signature = callee.get_call_type(context.typing_context, kinds, {})
    return context.get_function(callee, signature)(builder, values)


@lower_getattr_generic(ProxyView)
def _get_field(context: Any, builder: Any, view: ProxyView, proxy: Any, name: str) -> Any:
    record = _call(context, builder, _functions[view.name], (view,), proxy)
    return context.get_getattr(view.target, name)(context, builder, view.target, record, name)


@lower_builtin("getiter", CollectionView)
def _start(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    view, iterator = signature.args[0], context.make_helper(builder, signature.return_type)
    first = _call(context, builder, view.access.first, (view,), *arguments)
    iterator.items, iterator.at = arguments[0], cgutils.alloca_once_value(builder, first)
    return iterator._getvalue()


@lower_builtin("iternext", _Iterator)
@iternext_impl(RefType.UNTRACKED)
def _go_on(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
    view = signature.args[0].view
    iterator = context.make_helper(builder, signature.args[0], arguments[0])
    at = builder.load(iterator.at)
    given = (view, types.int64), iterator.items, at
    is_inside = builder.icmp_signed(">=", at, at.type(0))
    result.set_valid(is_inside)
    with builder.if_then(is_inside):
        result.yield_(_call(context, builder, view.access.item, *given))
        # Found now, so that the loop's body may take the item away.
        builder.store(_call(context, builder, view.access.after, *given), iterator.at)


@overload(len, **_OPTIONS)
def _length(items: Any) -> Any:
    if not isinstance(items, CollectionView):
        return None
    length = clone_of(items.access.length, True)
    return lambda items: length(items)


@overload(operator.getitem, **_OPTIONS)
def _at_index(items: Any, index: Any) -> Any:
    if not isinstance(items, CollectionView) or not isinstance(index, types.Integer):
        return None
    at_index = clone_of(items.access.at_index, True)
    return lambda items, index: at_index(items, index)


@overload(operator.contains, **_OPTIONS)
def _holds(items: Any, wanted: Any) -> Any:
    if not isinstance(items, CollectionView) or not isinstance(wanted, types.Integer):
        return None
    holds = clone_of(items.access.holds, True)
    return lambda items, wanted: holds(items, wanted)


def _sure(kind: Any) -> Any:
    return kind.type if isinstance(kind, types.Optional) else kind


def _are_proxies(*kinds: Any) -> bool:
    return all(isinstance(_sure(kind), ProxyView) for kind in kinds)


@overload(operator.eq, **_OPTIONS)
def _is_same(one: Any, other: Any) -> Any:
    return (lambda one, other: locate(one) == locate(other)) if _are_proxies(one, other) else None


@overload(operator.ne, **_OPTIONS)
def _is_other(one: Any, other: Any) -> Any:
    return (lambda one, other: locate(one) != locate(other)) if _are_proxies(one, other) else None


@type_callable(bool)
@type_callable(operator.not_)
def _type_truth(context: Any) -> Any:
    return lambda thing: types.boolean if isinstance(_sure(thing), RecordView) else None


@lower_builtin(bool, RecordView)
@lower_builtin(bool, types.Optional)
def _is_true(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (kind,) = signature.args
    if isinstance(kind, types.Optional):
        return cgutils.as_bool_bit(builder, context.make_helper(builder, kind, values[0]).valid)
    if isinstance(kind, CollectionView):
        length = _call(context, builder, kind.access.length, (kind,), *values)
        return cgutils.is_not_null(builder, length)
    return cgutils.true_bit


@lower_builtin(operator.not_, RecordView)
@lower_builtin(operator.not_, types.Optional)
def _is_false(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.not_(_is_true(context, builder, signature, values))
