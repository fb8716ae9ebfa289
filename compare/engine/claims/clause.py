"""A run of mentions, with the means to look around in it."""

from compare.engine.claims.language.periods import Period
from compare.engine.claims.mentions import Mention

CHANGES = {"up", "down", "flat", "move", "better", "worse", "double", "triple", "halve"}
COMPARISONS = {"more", "less", "level"}
EXTREMES = {"highest", "lowest", "best", "worst", "fastest"}
EARLIER = {"year_before", "period_before", "quarter_before", "month_before"}
PREDICATES = {"quantity"} | CHANGES | COMPARISONS | EXTREMES
FILLING = {"light", "be", "have", "aside", "topic", "span", "only", "pronoun"}

NOTHING = Mention("", ())  # what stands before the first mention and after the last
JOINT = Mention("joint", ())


class Clause(list[Mention]):
    def of(self, *roles: str | set[str]) -> list[Mention]:
        wanted = {role for it in roles for role in ([it] if isinstance(it, str) else it)}
        return [mention for mention in self if mention.role in wanted]

    def says(self, *words: str) -> bool:
        return any(mention.word in words for mention in self)

    def without(self, *mentions: Mention) -> "Clause":
        return Clause(mention for mention in self if mention not in mentions)

    def up_to(self, mention: Mention) -> "Clause":
        return Clause(self[: self.index(mention)])

    def beyond(self, mention: Mention) -> "Clause":
        return Clause(self[self.index(mention) + 1 :])

    def before(self, mention: Mention, skipping: set[str] = FILLING) -> Mention:
        return next((it for it in reversed(self.up_to(mention)) if it.role not in skipping), NOTHING)

    def after(self, mention: Mention, skipping: set[str] = FILLING) -> Mention:
        return next((it for it in self.beyond(mention) if it.role not in skipping), NOTHING)

    def just_before(self, mention: Mention) -> Mention:
        return self.before(mention, set())

    def just_after(self, mention: Mention) -> Mention:
        return self.after(mention, set())

    def with_neighbours(self) -> list[tuple[Mention, Mention, Mention]]:
        return list(zip([NOTHING, *self], self, [*self[1:], NOTHING], strict=False))

    @property
    def measures(self) -> list[Mention]:
        return [mention for mention in self if mention.is_measure]

    @property
    def periods(self) -> list[Period]:
        return [mention.period for mention in self.of("period")]
