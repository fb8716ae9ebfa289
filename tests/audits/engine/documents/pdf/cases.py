"""For each rule, a document built twice: with the fault, and with the nearest thing to it that is sound."""

from collections.abc import Callable
from typing import NamedTuple

from tests.support.pdf import Sample, sound


class Case(NamedTuple):
    rule: str
    clauses: list[str]
    build: Callable[[Sample, bool], object]
    also: tuple[str, ...]  # what else the fault brings with it

    def data(self, faulty):
        sample = sound()
        self.build(sample, faulty)
        return sample.data()


class Cases(dict):
    def case(self, rule, *clauses, also=()):
        def register(build):
            self[build.__name__] = Case(rule, list(clauses), build, also)
            return build

        return register

    def add(self, name, rule, clause, build):
        self[name] = Case(rule, [clause] if clause else [], build, ())
