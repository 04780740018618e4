"""The two ways to cluster chunk by chunk, each around any base method."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from fuzzbench.algorithms.fcm import FCM
from fuzzbench.algorithms.frame import Frame
from fuzzbench.algorithms.fuzzy import Fuzzy
from fuzzbench.algorithms.kmeans import KMeans
from fuzzbench.algorithms.loop import Solution, alternate
from fuzzbench.algorithms.options import above, estimator, one_of, option
from fuzzbench.algorithms.parts.moments import Moments
from fuzzbench.algorithms.rows import Rows
from fuzzbench.algorithms.scattered.parts import Parts
from fuzzbench.errors import InputError
from fuzzbench.kernels.blocks import MASS
from fuzzbench.kernels.jit import Floats

Chunk = tuple[Floats, Floats]  # Points in the frame's coordinates, and their weights.
_POOL_PER_CLUSTER = 400


@dataclass
class Summary:
    """All that is remembered of the rows so far: a few weighted points."""

    points: Floats
    weights: Floats
    solution: Solution | None = None  # The last one, to resume from.
    features: Any = False  # Those that any chunk has kept, if the base drops some.
    converged: bool = True

    @classmethod
    def of(cls, solution: Solution) -> Summary:
        features = getattr(solution.rule, "weights", 1) > 0
        return cls(solution.centers, solution.sums[:, MASS], solution, features, solution.converged)

    def joined(self, other: Summary) -> Summary:
        points, weights = np.vstack([self.points, other.points]), np.r_[self.weights, other.weights]
        converged = self.converged and other.converged
        return Summary(points, weights, self.solution, self.features | other.features, converged)


@dataclass
class Stream:
    """What a scheme needs to take a chunk. It is small, so it can go to another machine."""

    worker: Any  # An estimator of the base method, with m settled.
    frame: Frame
    seed: int
    summary: Summary | None = None
    n_chunks: int = 0
    moments: Moments | None = None

    def rows(self, points: Floats, weights: Floats) -> Rows:
        return Rows.in_frame(
            points[weights > 0], weights[weights > 0], self.frame, self.worker.n_threads
        )

    def solve(self, rows: Rows, number: int, features: Any = True) -> Solution:
        self.worker.whole_data = self.moments, features
        return self.worker.solve(rows, self.seed + number)

    def summarise(self, chunk: Chunk, number: int) -> Summary:
        """A chunk alone. If it has too few rows to cluster, they stand for themselves."""
        rows = self.rows(*chunk)
        if len(rows.distinct) < self.worker.n_clusters:
            return Summary(*rows.distinct_points())
        return Summary.of(self.solve(rows, number))


@estimator
class Incremental(Fuzzy):
    """Listed before a base method, whose parameters it takes. `partial_fit` takes one chunk."""

    base: ClassVar[Any]

    chunk: float | str = option("auto", above(0) | one_of("auto"))

    if TYPE_CHECKING:  # Not a parameter, so the dataclass must not see it.
        _stream: Stream = field(init=False)

    @abstractmethod
    def _take(self, stream: Stream, chunk: Chunk) -> Summary:
        """The summary, with one more chunk in it."""

    @abstractmethod
    def _conclude(self, stream: Stream) -> Solution: ...

    def _open(self, sample: Rows, moments: Moments | None) -> Stream:
        worker = self.base(**{one.name: getattr(self, one.name) for one in fields(self.base)})
        if self.m == "auto":
            worker.m = FCM.auto_m(self._pilot(sample), self.n_clusters, self._seed, self.accelerate)
        self.m_ = float(worker.m)
        return Stream(worker, sample.frame, self._seed, moments=moments)

    def _feed(self, chunks: Iterable[Chunk]) -> Solution:
        stream = self._stream
        for chunk in chunks:
            stream.summary = self._take(stream, chunk)
            stream.n_chunks += 1
        assert stream.summary
        self.n_chunks_, self.n_rows_seen_ = stream.n_chunks, float(stream.summary.weights.sum())
        solution = self._conclude(stream)
        return replace(solution, converged=solution.converged and stream.summary.converged)

    def _n_chunks(self, n_rows: int) -> int:
        if self.chunk == "auto":
            return max(min(10, n_rows // (20 * self.n_clusters)), -(-n_rows // 100_000))
        size = float(self.chunk)
        count = max(round(1 / size if size <= 1 else n_rows / size), 1)
        if n_rows // count < self.n_clusters:
            raise InputError(
                f"chunk={self.chunk} leaves {n_rows // count} distinct rows in a chunk, fewer than "
                f"the {self.n_clusters} clusters"
            )
        return count

    def _solve(self, rows: Rows) -> Solution:
        if self._continuing:
            stream = self._stream
            stream.moments = stream.moments and stream.moments + Moments.of(rows)
            return self._feed([rows.distinct_points()])
        self._stream = self._open(rows, Moments.of(rows) if self.traits.needs_moments else None)
        points, weights = rows.distinct_points()
        order = np.random.default_rng(self._seed).permutation(len(points))
        parts = np.array_split(order, 1 if self._partial else self._n_chunks(len(points)))
        found = self._feed((points[part], weights[part]) for part in parts)
        ending = alternate(found.rule, rows, found.centers, 0, 0)
        return replace(ending, history=found.history, converged=found.converged)

    _partial = False

    @property
    def _continuing(self) -> bool:  # type: ignore[override]
        return self._partial and hasattr(self, "_stream")

    def partial_fit(
        self, X: ArrayLike, y: Any = None, sample_weight: ArrayLike | None = None
    ) -> Self:
        """Take X as the next chunk. `labels_` and `memberships_` are then those of X alone."""
        if hasattr(self, "labels_") and not hasattr(self, "_stream"):
            raise InputError("a saved model can predict, but cannot go on fitting")
        self._partial = True
        try:
            return self.fit(X, sample_weight=sample_weight)
        finally:
            del self._partial

    def _solve_parts(self, parts: Parts, sample: Rows) -> Solution:
        moments = parts.moments() if self.traits.needs_moments else None
        self._stream = self._open(sample, moments)
        return self._feed(parts.shuffled_chunks())


class SinglePass(Incremental):
    """Each chunk is clustered together with the last one's centres, weighted by their masses."""

    def _take(self, stream: Stream, chunk: Chunk) -> Summary:
        last = stream.summary
        if last is None or last.solution is None:
            both = Summary(*chunk) if last is None else last.joined(Summary(*chunk))
            return stream.summarise((both.points, both.weights), 0)
        both = last.joined(Summary(*chunk))
        stream.worker.whole_data = stream.moments, True
        found = stream.worker.resume(stream.rows(both.points, both.weights), last.solution)
        return replace(Summary.of(found), converged=found.converged and last.converged)

    def _conclude(self, stream: Stream) -> Solution:
        assert stream.summary and stream.summary.solution
        return stream.summary.solution


class Online(Incremental):
    """Each chunk is clustered alone, and then all their centres are, weighted by their masses."""

    def _take(self, stream: Stream, chunk: Chunk) -> Summary:
        return self._pool(stream, stream.summarise(chunk, stream.n_chunks))

    def _pool(self, stream: Stream, new: Summary) -> Summary:
        pool = new if stream.summary is None else stream.summary.joined(new)
        most = _POOL_PER_CLUSTER * self.n_clusters
        if len(pool.points) > most:  # Then it is condensed, so that memory stays flat.
            rows = stream.rows(pool.points, pool.weights)
            count = min(most // 4, len(rows.distinct))
            fewer = KMeans(count, n_init=1, max_iter=5).solve(rows, stream.seed)
            return replace(pool, points=fewer.centers, weights=fewer.sums[:, MASS])
        return pool

    def _conclude(self, stream: Stream) -> Solution:
        pool = stream.summary
        assert pool
        if stream.n_chunks == 1 and pool.solution:
            return pool.solution
        return stream.solve(stream.rows(pool.points, pool.weights), stream.n_chunks, pool.features)

    def _solve_parts(self, parts: Parts, sample: Rows) -> Solution:
        if not parts.remote:
            return super()._solve_parts(parts, sample)
        moments = parts.moments() if self.traits.needs_moments else None
        self._stream = stream = self._open(sample, moments)
        for summary in parts.map(_summarise_part, stream):
            stream.summary, stream.n_chunks = self._pool(stream, summary), stream.n_chunks + 1
        return self._feed([])


def _summarise_part(rows: Rows, number: int, stream: Stream) -> Summary:
    own = replace(stream, worker=type(stream.worker)(**stream.worker.get_params()))
    return own.summarise((rows.points(np.arange(len(rows))), rows.cost_weights), number)
