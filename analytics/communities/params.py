"""What a user can ask of community detection, and what each method and tie set is called."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from analytics.core.params import Params, Seed

Method = Literal[
    "leiden",
    "louvain",
    "infomap",
    "label-propagation",
    "girvan-newman",
    "microcosms",
    "embedding",
    "camps",
]
Ties = Literal["all", "mutual", "simmelian", "predicted"]

METHOD_NAMES: dict[Method, str] = {
    "leiden": "Leiden",
    "louvain": "Louvain",
    "infomap": "Infomap",
    "label-propagation": "Label propagation",
    "girvan-newman": "Girvan-Newman",
    "microcosms": "Microcosms",
    "embedding": "Embedding",
    "camps": "Camps",
}
TIE_NAMES: dict[Ties, str] = {
    "all": "all ties",
    "mutual": "mutual ties",
    "simmelian": "Simmelian ties",
    "predicted": "predicted ties",
}

# The settings that only some methods read.
READ_BY: dict[str, tuple[Method, ...]] = {
    "k": ("girvan-newman", "microcosms", "embedding", "camps"),
    "resolution": ("leiden", "louvain"),
    "balance": ("embedding",),
}


def _as_list(value: Any) -> Any:
    """Names may come joined by commas. Repeats mean nothing."""
    names = [name.strip() for name in value.split(",")] if isinstance(value, str) else value
    return tuple(filter(None, dict.fromkeys(names))) if isinstance(names, list | tuple) else names


Methods = Annotated[
    tuple[Method, ...],
    BeforeValidator(_as_list),
    Field(
        title="Methods",
        description="The methods to compare, joined by commas. Blank means the four fast ones, "
        "and Girvan-Newman where it is quick.",
    ),
]
TieSets = Annotated[
    tuple[Ties, ...],
    BeforeValidator(_as_list),
    Field(min_length=1, title="Tie sets", description="The tie sets to compare, joined by commas."),
]
Truth = Annotated[
    str | None,
    Field(
        title="Score against",
        description="A column of the accounts that holds known groups. No method sees it.",
    ),
]
Count = Annotated[
    int | None,
    Field(
        ge=2,
        le=200,
        title="Number of communities",
        description="For Girvan-Newman, microcosms, the embedding and camps. Blank chooses from "
        "the data.",
    ),
]
Resolution = Annotated[
    float,
    Field(
        ge=0.01,
        le=100,
        title="Resolution",
        description="For Leiden and Louvain: higher gives more, smaller communities.",
    ),
]
Balance = Annotated[
    float | None,
    Field(
        ge=0,
        le=1,
        title="Weight of words",
        description="For the embedding: 0 is ties alone, 1 words alone. Blank chooses from the "
        "data.",
    ),
]


class MethodParams(Params):
    """Everything that a method is told. The truth is not among it."""

    method: Method = Field("leiden", title="Method", description="How to find communities.")
    ties: Ties = Field(
        "all",
        title="Ties",
        description="The ties to use: all, mutual, Simmelian, or those predicted to be mutual.",
    )
    k: Count = None
    resolution: Resolution = 1.0
    balance: Balance = None
    seed: Seed = 0

    def as_read(self) -> "MethodParams":
        """Without the settings that this method ignores, so that equal work is cached once."""
        read = {name for name, methods in READ_BY.items() if self.method in methods}
        return MethodParams(**self.model_dump(include={"method", "ties", "seed", *read}))


class CommunitiesParams(MethodParams):
    truth: Truth = None
