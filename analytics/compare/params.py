"""What to compare."""

from typing import Self

from pydantic import Field, model_validator

from analytics.core.params import Params
from analytics.core.selection import Day
from analytics.text.settled import TopicSettings

REST = "rest"


class CompareParams(Params):
    split: Day = Field(
        None,
        title="Split at",
        description="Compare the days before this one with this one and those after. With no "
        "sides given, the day that halves the data.",
    )
    a: str | None = Field(
        None,
        max_length=2000,
        title="A",
        description="One side: community:N, account:ID, attribute:COLUMN=VALUE, group:ID, "
        "data:INPUT for another dataset, all, or a selection such as 'words=tax&since=2017-06-01'.",
    )
    b: str | None = Field(
        None,
        max_length=2000,
        title="B",
        description="The other side, written like a. By default rest: all that a leaves.",
    )
    topics: TopicSettings = Field(
        "",
        description="Settings of the topics analysis, as 'period=month&k=8'. Its meaning holds for "
        "emotions too.",
    )
    communities: str = Field(
        "", max_length=2000, description="Settings of the communities analysis, written alike."
    )

    @model_validator(mode="after")
    def _one_way_to_part(self) -> Self:
        if self.split and (self.a or self.b):
            raise ValueError("Give split, or a and b, but not both")
        if (self.b and not self.a) or self.a == REST:
            raise ValueError("Say what a is; only b can be the rest")
        return self
