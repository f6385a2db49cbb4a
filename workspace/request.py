"""A request for a result, in ids and values alone, so that any worker can serve it."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Any

from analytics.catalog import find_analysis
from analytics.core.analysis import Analysis, Inputs, Result, Sources
from analytics.core.errors import InputError
from analytics.core.nodes import how_made
from analytics.core.params import Params
from analytics.core.selection import Selection
from analytics.privacy.pseudonymiser import without_quotes
from workspace.cache.runner import Runner, owner_of
from workspace.hiding import as_seen
from workspace.jobs.tasks import Report
from workspace.library import NO_DATASET, Library


@dataclass(frozen=True)
class Request:
    analysis: str
    data_id: str  # empty where no dataset is read
    selection: Selection
    params: Params
    # The id of each stored file that the analysis reads.
    files: Mapping[str, str] = field(default_factory=dict)
    hidden: bool = False  # whether names are

    def inputs(self, library: Library) -> Inputs:
        analysis = find_analysis(self.analysis)
        kinds = analysis.file_inputs
        given: dict[str, Any] = {
            name: library.files.load(kinds[name], each) for name, each in self.files.items()
        }
        if self.data_id:
            seen = as_seen(library, hidden=self.hidden)
            given |= vars(seen.selected(self.data_id, self.selection))
        if self.data_id and analysis.named_inputs:
            sources = Sources(
                seen.findings(self.data_id),
                lambda name: seen.whole(seen.id_of(name)),
                seen.whole(self.data_id),
                self.selection,
            )
            given |= analysis.named_inputs(given["dataset"], self.params, sources)
        return inputs_for(analysis, **given)

    def owner(self, library: Library) -> str:
        if not self.data_id:
            return NO_DATASET
        usual = library.owner(self.data_id)
        may_name_others = find_analysis(self.analysis).named_inputs
        return owner_of(self.inputs(library), usual) if may_name_others else usual

    def run(self, library: Library, report: Report) -> Result:
        runner = Runner(library.cache, self.owner(library), report)
        return runner.result(find_analysis(self.analysis), self.inputs(library), self.params)

    def shown(self, result: Result) -> Result:
        """It says what its nodes are, and with names hidden it quotes no post."""
        if self.selection.network != "accounts":
            result = replace(result, methods=f"{how_made(self.selection.network)} {result.methods}")
        return without_quotes(result) if self.hidden else result


def inputs_for(analysis: Analysis[Any, Any], **available: object) -> Inputs:
    """Of the inputs at hand, those that the analysis declares."""
    given = {}
    for each in fields(analysis.inputs):
        if available.get(each.name) is not None:
            given[each.name] = available[each.name]
        elif each.default is MISSING and each.name in analysis.file_inputs:
            raise InputError(
                f"The {analysis.name} analysis needs a file as '{each.name}'; give one."
            )
        elif each.default is MISSING:
            given[each.name] = None
    return analysis.inputs(**given)
