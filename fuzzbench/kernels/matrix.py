"""The user's matrix, read where it lies: any layout, and a DataFrame's separate columns."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fuzzbench.errors import InputError
from fuzzbench.kernels.jit import Floats, Integers
from fuzzbench.kernels.lanes import LANES
from fuzzbench.kernels.packing import column_ranges, empty_tiles, pack, project
from fuzzbench.kernels.reading import ADDRESS, KIND, KINDS, STEP
from fuzzbench.kernels.threads import over_spans

LARGEST_VALUE = 1e140  # Sums of squares of larger values overflow.
AS_THEY_COME = np.empty(0, dtype=np.int64)  # In place of an order of the rows.
_WORK_TO_COPY = 8  # Reading a value from memory takes as long as about this many multiply-adds.
_VALUES_AT_ONCE = 1 << 18


def _readable(values: NDArray[Any]) -> NDArray[Any]:
    return values if values.dtype in KINDS else values.astype(np.float64)


def _rough_order(keys: Floats) -> Integers:
    """Sorting is far quicker than `argsort`, so each row's number rides in its key's last bits."""
    mask = (1 << len(keys).bit_length()) - 1
    tagged = keys.view(np.int64) & ~mask
    tagged |= np.arange(len(keys))
    tagged.sort()
    tagged &= mask
    return tagged


class Matrix:
    """Rows by features, from one array or from a list of columns. It is not empty."""

    def __init__(
        self, values: NDArray[Any] | Sequence[NDArray[Any]], n_threads: int | None
    ) -> None:
        self.n_threads = n_threads
        # Kernels read by address, so the arrays are held for as long as `columns` is.
        if isinstance(values, np.ndarray):
            self._values: Any = (array := _readable(values))
            self.n_rows, self.n_features = array.shape
            self.columns = np.empty((3, self.n_features), dtype=np.int64)
            start = array.__array_interface__["data"][0]
            self.columns[ADDRESS] = start + np.arange(self.n_features) * array.strides[1]
            self.columns[STEP], self.columns[KIND] = array.strides[0], KINDS.index(array.dtype)
        else:
            self._values = list(map(_readable, values))
            self.n_rows, self.n_features = len(values[0]), len(values)
            facts = [(v.ctypes.data, v.strides[0], KINDS.index(v.dtype)) for v in self._values]
            self.columns = np.array(facts, dtype=np.int64).T.copy()
        self.n_tiles = -(-self.n_rows // LANES)

    def __len__(self) -> int:
        return self.n_rows

    def __reduce__(self) -> tuple[Any, ...]:
        """Addresses mean nothing in a copy."""
        return Matrix, (self._values, self.n_threads)

    def __getitem__(self, rows: Any) -> Floats:
        values = self._values
        some = (
            np.array([v[rows] for v in values], float).T if type(values) is list else values[rows]
        )
        return np.asarray(some, dtype=np.float64)

    def run(
        self, kernel: Callable[..., Any], order: Integers, *arguments: Any, effort: int = 0
    ) -> list[Any]:
        """Call a kernel on every span of the tiles. `effort` is its multiply-adds for a value."""
        work = self.n_rows * self.n_features * (_WORK_TO_COPY + effort)
        arguments = (self.columns, self.n_rows, order, *arguments)
        return over_spans(kernel, arguments, self.n_tiles, work, self.n_threads)

    def tiles(self, order: Integers, origin: Floats, factors: Floats) -> Floats:
        tiles = empty_tiles(self.n_tiles, self.n_features)
        self.run(pack, order, origin, factors, tiles, 0)
        return tiles

    @cached_property
    def ranges(self) -> Floats:
        """Each column's minimum and maximum."""
        ranges, *others = self.run(column_ranges, AS_THEY_COME)
        return np.sort(np.vstack([ranges, *others]), axis=0)[[0, -1]] if others else ranges

    def checked(self) -> Matrix:
        """Refuses missing, infinite and enormous values."""
        if np.abs(self.ranges).max() <= LARGEST_VALUE:
            return self
        X = self[:]
        faults = {
            "missing values (NaN); drop those rows or fill them in": np.isnan(X),
            "infinite values": np.isinf(X),
            f"values beyond {LARGEST_VALUE:g}; rescale the data": np.abs(X) > LARGEST_VALUE,
        }
        fault, places = next((fault, np.argwhere(at)) for fault, at in faults.items() if at.any())
        row, column = places[0]
        raise InputError(f"X has {fault}: {len(places)} in all, the first at X[{row}, {column}]")

    @cached_property
    def sorting(self) -> tuple[Integers, Integers]:
        """An order set by the rows' values, and where in it each run of equal rows starts."""
        self.run(project, AS_THEY_COME, self.ranges, keys := np.empty((self.n_tiles, 1, LANES)))
        order = _rough_order(keys := keys.ravel()[: self.n_rows])
        keys = keys[order]
        if (keys[1:] < keys[:-1]).any():
            order = order[keys.argsort(kind="stable")]  # It is quick on what is nearly sorted.
            keys.sort(kind="stable")
        fresh = np.empty(self.n_rows, dtype=bool)
        fresh[0], fresh[1:] = True, keys[1:] != keys[:-1]
        if not fresh.all():
            self._separate_ties(keys, order, fresh)
        del keys
        return order, fresh.nonzero()[0]

    def _separate_ties(self, keys: Floats, order: Integers, fresh: NDArray[np.bool_]) -> None:
        """Sort distinct rows whose keys rounded to one number, as they can beside an outlier."""
        tied = (~fresh).nonzero()[0]

        def differ_from_the_last() -> NDArray[np.bool_]:
            batches = np.array_split(tied, 1 + len(tied) * self.n_features // _VALUES_AT_ONCE)
            return np.hstack([(self[order[at]] != self[order[at - 1]]).any(1) for at in batches])

        if (wrong := differ_from_the_last()).any():
            group = np.isin(keys, keys[tied[wrong]]).nonzero()[0]
            order[group] = order[group][np.lexsort((*self[order[group]].T, keys[group]))]
            fresh[tied] = differ_from_the_last()
