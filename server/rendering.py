"""The one callback that keeps the screen in step with the address.

The browser sends the address and a record of what is drawn. Whatever read a key that has since
changed, or was waiting for a job, is drawn again. See assets/js/address.js for the other half.
"""

import logging
from collections.abc import Mapping
from typing import Any, TypedDict

from dash import ALL, Dash, Input, Output, State, ctx, html, no_update
from flask import request

from analytics.core.errors import InputError, SelectionError, UnsuitableDataError
from analytics.text.encoder import EncoderMissingError
from analytics.text.settled import settled
from components.framework import choices, notices, picks
from components.framework.page import Children, Page, Panel, open_items_at
from components.framework.projector import enlarge
from components.framework.scenes import ALONE, PRESENT, is_left_out
from components.framework.tree import slots
from components.framework.view import ADDRESS, HIDDEN, MEANING, NETWORK, Change, RedirectError, View
from components.shell import frame as shell
from components.shell import pins
from components.shell.sharing import share
from components.widgets import encoder, files
from server.guards import UNREADABLE
from workspace.jobs import encoder_download
from workspace.jobs.scheduler import StoppedError, UnfinishedError
from workspace.workspace import Workspace

_LONGEST_POLL_SECONDS = 0.4
_LONGEST_LOAD_SECONDS = 1.5
# What follows these is drawn in a second pass, once the browser has painted them.
_CARDS_ON_FIRST_SCREEN = 2

_log = logging.getLogger(__name__)


class Drawn(TypedDict, total=False):
    """What a panel on the screen was drawn from."""

    reads: dict[str, str | None]
    expected: list[str]
    waiting_for: str
    done: float | None
    step: str
    stopped: bool
    put_off: bool


class Screen(TypedDict, total=False):
    path: str
    title: str
    layout: Drawn
    panels: dict[str, Drawn]
    go: Change
    amends: bool  # whether `go` takes the place of this address in the history
    toast: str
    number: int  # of the address or command that this answers
    following: list[str]  # while a change of address is not yet followed, the jobs that it needs
    encoder: encoder_download.Stage  # when the page was drawn
    download: Drawn  # the encoder's, while it runs
    auto: str  # what `meaning=auto` stood for when the address's items were numbered


def register(app: Dash, workspace: Workspace, pages: Mapping[str, Page]) -> None:
    app.renderer = "var renderer = new DashRenderer(hopskip.dashHooks);"

    @app.server.post("/save/<page>/<action>")
    def save(page: str, action: str) -> str:
        """Beside Dash, whose requests end with the page. Answers with a sentence if it fails."""
        view = View.at(workspace, f"/{page}", request.query_string.decode())
        pages[view.path].actions[action](view, request.get_json())
        return ""

    @app.callback(
        Output("frame", "children"),
        Output({"panel": ALL}, "children"),
        Output("screen", "data"),
        Input("address", "data"),
        Input("command", "data"),
        State("screen", "data"),
        prevent_initial_call=True,
    )
    def render(address: dict[str, Any], command: dict[str, Any], screen: Screen) -> tuple[Any, ...]:
        on_screen = [output["id"]["panel"] for output in ctx.outputs_list[1]]
        if len(set(on_screen)) < len(on_screen):
            raise InputError(UNREADABLE)
        view = View.at(workspace, address["path"], address["search"])
        update = _Update(view, pages, screen)
        update.screen["number"] = max(each.get("number", 0) for each in (address, command or {}))
        if "command.data" in ctx.triggered_prop_ids:
            update.obey(command)
        is_new = "address.data" in ctx.triggered_prop_ids or "following" in screen
        update.watch_the_encoder()
        stepped = is_new and "before" in address
        update.follow(View.at(workspace, view.path, address["before"]) if stepped else None)
        if update.screen.get("amends"):
            return no_update, [no_update] * len(on_screen), update.screen
        if update.needs_frame():
            return update.frame(), [no_update] * len(on_screen), update.screen
        return no_update, [update.panel_if_stale(name) for name in on_screen], update.screen


def _with_auto_as(meaning: str, view: View) -> View:
    is_auto = view.query.get(MEANING, "auto") == "auto"
    return View(view.workspace, view.path, {**view.query, MEANING: meaning}) if is_auto else view


class _Update:
    """One pass over the screen."""

    def __init__(self, view: View, pages: Mapping[str, Page], before: Screen) -> None:
        self._view = view
        self._pages = pages
        self._page = pages.get(view.path)
        self._panels = shell.PANELS | (self._page.panels if self._page else {})
        self.screen = Screen(
            title=f"{self._page.title} · Hopskip" if self._page else "Hopskip",
            path=before.get("path", ""),
            layout=before.get("layout", {}),
            panels=before.get("panels", {}),
            auto=before.get("auto", settled("auto")),
        )
        self._encoder_before = before.get("encoder")
        self._unfollowed: UnfinishedError | StoppedError | None = None
        is_second_pass = any("put_off" in drawn for drawn in self.screen["panels"].values())
        self._cards_left = len(self._panels) if is_second_pass else _CARDS_ON_FIRST_SCREEN

    def obey(self, command: dict[str, Any]) -> None:
        jobs = self._view.workspace.jobs
        try:
            match command:
                case {"poll": list(keys)}:
                    jobs.wait(keys, _LONGEST_POLL_SECONDS)
                case {"cancel": str(key)}:
                    jobs.cancel(key)
                case {"retry": str(key)}:
                    jobs.retry(key)
                case {"pick": dict(found), "also": dict(also)}:
                    self.screen["go"] = also | picks.selecting(self._view, found)
                case {"add_file": dict(place)}:
                    self.screen |= {"go": files.keep_upload(self._view, place), "path": ""}
                case {"remove_file": dict(place)}:
                    self.screen["go"] = files.remove_chosen(self._view, place)
                case {"hide": bool(hidden)}:
                    switched = choices.switched_names(self._view, hidden=hidden)
                    self.screen["go"] = {ADDRESS: switched.address, "sameView": True}
                case {"share": bool(shared)} if sharing := self._view.workspace.sharing:
                    self.screen |= {"toast": share(self._view, sharing, shared=shared), "path": ""}
                case {"encoder": str(wish)}:
                    encoder_download.obey(self._view.workspace, wish)
                    if wish == "download" and self._view.query.get(MEANING) == "off":
                        self.screen["go"] = {MEANING: None}  # or nothing would come of it
                case {"pin": dict(fields)} if self._page:
                    self.screen["toast"] = self._pin(self._page, fields)
                case {"action": str(name), "fields": dict(fields)} if self._page:
                    self.screen["path"] = ""
                    self._page.actions[name](self._view, fields)
        except RedirectError as redirect:
            self.screen["go"] = redirect.change
        except InputError as problem:
            self.screen["toast"] = str(problem)
        except (UnfinishedError, StoppedError):
            self.screen["toast"] = "That result is being computed again; try once it shows."
        except Exception:
            _log.exception("A command could not be obeyed")
            self.screen["toast"] = UNREADABLE

    def watch_the_encoder(self) -> None:
        """It is not in the address, so all is drawn again when it comes, goes or sets out."""
        now = encoder_download.status(self._view.workspace)
        self.screen["encoder"] = now.stage
        if job := now.job:
            self.screen["download"] = Drawn(waiting_for=job.key, done=job.done, step=job.step)
        if self._encoder_before not in (None, now.stage):
            self.screen["path"] = ""
        if self._encoder_before == "running" and now.stage in ("installed", "failed"):
            self.screen["toast"] = now.problem or "The encoder is ready: posts are read by meaning."

    def follow(self, before: View | None) -> None:
        """Amend the address so that what was open stays open.

        `before` is the address that the user has just left. Items are also numbered anew, under
        the same address, when the encoder comes or goes.
        """
        view, auto = self._view.fresh(), self.screen["auto"]
        self.screen["auto"] = settled("auto")
        if before is None and auto == self.screen["auto"]:
            return
        try:
            if auto == self.screen["auto"] and before:
                change = choices.follow(before, view, self._pages)
            else:
                change = choices.follow_items(
                    _with_auto_as(auto, before or view), view, self._pages
                )
        except (UnfinishedError, StoppedError) as job:
            self._unfollowed, self.screen["auto"] = job, auto
            if before:
                self.screen["following"] = [job.key] if isinstance(job, UnfinishedError) else []
        except InputError:
            pass  # the panels say what is wrong with this address
        except Exception:
            _log.exception("A change of address could not be followed")
        else:
            if change:
                self.screen |= {"go": {**change, **self.screen.get("go", {})}, "amends": True}

    def needs_frame(self) -> bool:
        return self.screen["path"] != self._view.path or self._changed(self.screen["layout"])

    def frame(self) -> Children:
        view = self._view.fresh()
        view.value("data")
        view.value(HIDDEN)
        if not view.library.loads_within(view.data_id, _LONGEST_LOAD_SECONDS, view.value(NETWORK)):
            return self._loading("Hiding the names" if view.hidden else "Reading the data")
        body = self._body(view)
        frame = shell.frame(view, self._pages, body)
        self.screen |= {"path": view.path, "layout": {"reads": view.reads}, "panels": {}}
        self._cards_left = _CARDS_ON_FIRST_SCREEN
        for slot in list(slots(frame)):
            panel = self._panels[slot.id["panel"]]
            if panel.name == view.value(ALONE):
                slot.className += " alone"
            is_put_off = self._put_off(panel, is_late=panel.is_late)
            slot.children = None if is_put_off else self._draw(panel)
        return frame

    def panel_if_stale(self, name: str) -> Children:
        before = self.screen["panels"].get(name, {})
        arrived = not all(map(self._view.workspace.jobs.is_running, before.get("expected", [])))
        is_settled = "waiting_for" not in before and "stopped" not in before and not arrived
        if name not in self._panels or (is_settled and not self._changed(before)):
            return no_update
        if self._put_off(self._panels[name]):
            return no_update
        children = self._draw(self._panels[name])
        now = self.screen["panels"][name]
        # The browser moves the progress bar itself, so its Cancel button stays under the pointer.
        same_job = "waiting_for" in now and now["waiting_for"] == before.get("waiting_for")
        return no_update if same_job else children

    def _loading(self, step: str) -> Children:
        """In place of the whole frame, since even the header reads the data."""
        waiting = Drawn(waiting_for="data", done=None, step=step)
        self.screen |= {"path": "", "panels": {"frame": waiting}}
        notice = [html.Span(f"{step}…"), html.Progress(title="Progress")]
        return [html.Nav(), html.Main(html.Div(notice, className="notice working", role="status"))]

    def _pin(self, page: Page, fields: dict[str, str]) -> str:
        panel = page.panels.get(fields.get("panel", ""))
        content = panel and panel.content and panel.content(self._view)
        title = content.title if content else page.title
        name, items = panel.name if panel else None, open_items_at(page.path, self._pages)
        reads = self._keys_on_show(page, name)
        query = {**self._view.query, **page.spelt_out(self._view)}
        view = View(self._view.workspace, self._view.path, query)
        return pins.pin(view, title, name, fields.get("caption", ""), items, reads)

    def _keys_on_show(self, page: Page, alone: str | None) -> set[str] | None:
        """Those that the page, or one card of it, has read. None while it may yet read more."""
        on_show = [
            drawn
            for name, drawn in self.screen["panels"].items()
            if name in self._panels and not is_left_out(self._panels[name], page, alone)
        ]
        if not on_show or any(each.keys() & {"waiting_for", "put_off"} for each in on_show):
            return None
        return {key for each in (self.screen["layout"], *on_show) for key in each.get("reads", {})}

    def _put_off(self, panel: Panel, *, is_late: bool = False) -> bool:
        if self._cards_left > 0 and not is_late:
            return False
        self.screen["panels"][panel.name] = {"expected": [], "put_off": True}
        self._cards_left -= bool(panel.data)
        return True

    def _changed(self, drawn: Drawn) -> bool:
        reads = drawn.get("reads")
        return reads is None or any(self._view.query.get(key) != reads[key] for key in reads)

    def _body(self, view: View) -> Children:
        if self._page is None:
            return notices.page_problem("There is no page at this address.")
        if view.workspace.is_guest and self._page.path == "/data":
            return notices.page_for_the_host()
        if view.hidden and self._page.path == "/data":
            return notices.page_withheld()
        try:
            return self._page.checked_layout(view)
        except UnsuitableDataError as lack:
            return notices.page_unsuitable(str(lack), self._page.needs)
        except InputError as problem:
            return notices.page_problem(str(problem))
        except Exception:
            _log.exception("The page %s could not be arranged", view.path)
            return notices.page_problem("This address cannot be shown; open the page afresh.")

    def _draw(self, panel: Panel) -> Children:
        view = self._view.fresh()
        drawn = self.screen["panels"][panel.name] = Drawn(reads=view.reads, expected=view.expected)
        try:
            if self._page and is_left_out(panel, self._page, view.value(ALONE)):
                return None
            if self._unfollowed and panel.name not in shell.PANELS:
                raise self._unfollowed
            children = panel.draw(view)
            if view.value(PRESENT):
                enlarge(children)
            self._cards_left -= bool(panel.data and children)
            return children
        except UnfinishedError as job:
            drawn.update({"waiting_for": job.key, "done": job.done, "step": job.step})
            return notices.progress(job)
        except StoppedError as job:
            drawn["stopped"] = True
            return notices.stopped(job)
        except RedirectError as redirect:
            self.screen["go"] = redirect.change
            return None
        except SelectionError as problem:
            return notices.no_selection(str(problem))
        except EncoderMissingError:
            return encoder.needed(view, "This view", {MEANING: None}, "covering")
        except UnsuitableDataError as lack:
            return notices.unsuitable(view, str(lack))
        except InputError as problem:
            return notices.problem(str(problem))
        except Exception:
            # One faulty panel must not take the rest of the page with it.
            _log.exception("The panel %s could not be drawn", panel.name)
            return notices.problem("This could not be drawn. The terminal has the details.")
