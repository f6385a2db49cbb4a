"""The workspace's side of `analytics.core.selection.Findings`."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from analytics.catalog import find_analysis
from analytics.core.analysis import DatasetInputs
from analytics.core.dataset import Dataset
from analytics.core.nodes import NetworkOf
from analytics.core.selection import Flagging, Members
from analytics.text.networks import network_of
from analytics.text.post_languages import post_languages
from workspace.cache.runner import Runner
from workspace.store.groups import GroupStore


@dataclass(frozen=True)
class StoredFindings:
    groups: GroupStore
    runner: Runner

    def members(self, group_id: str) -> Members:
        return self.groups.find(group_id).members

    def flagged(self, dataset: Dataset, by: Flagging, settings: Mapping[str, str]) -> pd.Series:
        analysis = find_analysis(by)
        result = self.runner.result(
            analysis, DatasetInputs(dataset), analysis.params.parse(settings)
        )
        accounts = result.tables["accounts"]
        return accounts["id"][accounts["likely_bot"] if by == "bots" else accounts["group"] > 0]

    def post_languages(self, dataset: Dataset) -> pd.Series:
        return post_languages(dataset, self.runner)

    def network_of(self, dataset: Dataset, network: NetworkOf) -> Dataset:
        return network_of(dataset, network, self.runner)
