"""Keeps a method's latest results with its own object, so that they go when the object does."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


class _Caches(dict[Any, Any]):
    def __reduce__(self) -> tuple[Any, ...]:
        return _Caches, ()  # A pickle starts with none.


def remembered(most: int | None) -> Callable[[Method], Method]:
    """As `lru_cache(most)`, but with a cache for each object."""

    def decorate(method: Method) -> Method:
        @wraps(method)
        def recall(self: Any, *arguments: Any, **keywords: Any) -> Any:
            caches = vars(self).setdefault("_caches", _Caches())
            if method not in caches:
                caches[method] = lru_cache(most)(partial(method, self))
            return caches[method](*arguments, **keywords)

        return cast(Method, recall)

    return decorate
