"""GEXF 1.1 to 1.3, Gephi's format."""

from analytics.readers.files import File
from analytics.readers.formats import xml_elements
from analytics.readers.formats.format import Format, Request
from analytics.readers.network import Network
from analytics.readers.table import Table


def read(file: File, request: Request) -> list[Table]:
    listener = _Listener(Network(file.name))
    xml_elements.walk(file, request, "GEXF", listener)
    return listener.network.tables()


class _Listener:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._default_type = "undirected"
        self._has_dates = False
        self._class = self._title = ""
        self._titles: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        self._defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        # Nodes may lie inside nodes. Each has its tag, its XML attributes and its values.
        self._open: list[tuple[str, dict[str, str], dict[str, str]]] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "attvalue" and self._open:
            kind, _, values = self._open[-1]
            key = attributes.get("for") or attributes.get("id", "")
            values[self._titles[kind].get(key, key)] = attributes.get("value", "")
        elif tag in ("node", "edge"):
            self._open.append((tag, attributes, dict(self._defaults[tag])))
        elif tag == "position" and self._open:
            self._open[-1][2].update({axis: attributes.get(axis, "") for axis in "xy"})
        elif tag == "spell" and self._open:
            self._open[-1][1].setdefault("start", attributes.get("start", ""))
        elif tag == "graph":
            self._default_type = attributes.get("defaultedgetype", "undirected").lower()
            self._has_dates = attributes.get("timeformat", "").lower().startswith("date")
        elif tag == "attributes":
            self._class = "edge" if attributes.get("class", "").lower() == "edge" else "node"
        elif tag == "attribute" and self._class:
            self._title = attributes.get("title") or attributes.get("id", "")
            if self._class == "edge" and self._title.lower() == "weight":  # one that changes
                self._title = "weight"
            self._titles[self._class][attributes.get("id", "")] = self._title

    def end(self, tag: str, text: str) -> None:
        if tag == "node":
            _, given, values = self._open.pop()
            parent = self._open[-1][1].get("id") if self._open else given.get("pid")
            own = {"label": given.get("label"), "parent_id": parent}
            self.network.node(given.get("id"), own | values)
        elif tag == "edge":
            _, given, values = self._open.pop()
            self._add_edge(given, values)
        elif tag == "default" and self._class:
            self._defaults[self._class][self._title] = text

    def _add_edge(self, given: dict[str, str], values: dict[str, str]) -> None:
        if "weight" in given and values.get("weight") == self._defaults["edge"].get("weight"):
            values["weight"] = given["weight"]
        for name in ("kind", "label"):
            if name in given and not (name == "kind" and given[name] in values.values()):
                values[name] = given[name]
        if start := given.get("start") or given.get("timestamp"):
            values.setdefault("time" if self._has_dates or "-" in start[1:] else "start", start)
        source, target = given.get("source"), given.get("target")
        type_ = given.get("type", self._default_type).lower()
        self.network.edge(source, target, type_ != "undirected", values)
        if type_ == "mutual" and source != target:
            self.network.edge(target, source, True, values)


FORMAT = Format(
    "GEXF",
    (".gexf",),
    "Versions 1.1 to 1.3. Of a value that changes over time, the last is kept.",
    read,
    xml_elements.has_root("gexf"),
    is_text=False,
)
