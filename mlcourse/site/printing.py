"""What a page needs in order to be printed: captions, a preface, parts and tables that fit."""

import re
from html import unescape

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx


def prepare_for_print(app: Sphinx, doctree: nodes.document) -> None:
    """Adapt a page that has just been read, if the book is being typeset."""
    if app.builder.format != "latex":
        return
    _caption_stills(doctree)
    _fit_tables(doctree)
    if app.env.docname == app.config.root_doc:
        _make_preface(doctree)
        _open_parts(doctree)


def _latex(text: str) -> nodes.raw:
    return nodes.raw("", text, format="latex")


def _caption_stills(doctree: nodes.document) -> None:
    """In print a live figure is its PNG, so give that the figure's title and summary."""
    for bundle in doctree.findall(nodes.container):
        if bundle.get("nb_element") != "mime_bundle":
            continue
        forms = {form["mime_type"]: form for form in bundle if isinstance(form, nodes.Element)}
        html = forms["text/html"].astext() if "text/html" in forms else ""
        if title := re.search(r'class="ml-still" alt="([^"]*)"', html):
            heading = nodes.strong("", re.sub(r"(?<![.?!])$", ".", unescape(title[1])) + " ")
            caption = nodes.caption("", "", heading, nodes.Text(forms["text/plain"].astext()))
            picture = forms["image/png"]
            picture[:] = [nodes.figure("", *picture.children, caption)]


def _fit_tables(doctree: nodes.document) -> None:
    """Share a wordy table's width between its columns, since LaTeX never wraps a long table."""
    for table in doctree.findall(nodes.table):
        # Counting bytes allows for the greater width of Korean letters.
        rows = [[len(entry.astext().encode()) for entry in row] for row in table.findall(nodes.row)]
        if max(map(sum, rows)) > 70:
            table["classes"] = ["colwidths-given"] + ["longtable"] * (len(rows) > 8)
            columns = zip(table.findall(nodes.colspec), zip(*rows, strict=True), strict=True)
            for column, lengths in columns:
                column["colwidth"] = 10 + sum(lengths) // len(lengths)


def _make_preface(doctree: nodes.document) -> None:
    """The front page's sections would otherwise be numbered as chapters."""
    page, *sections = doctree.findall(nodes.section)
    for section in reversed(sections):
        section.replace_self([nodes.rubric("", section[0].astext()), *section.children[1:]])
    page.insert(1, _latex(r"\chapter*{Preface}\markboth{Preface}{Preface}"))


def _open_parts(doctree: nodes.document) -> None:
    """Each caption of the contents opens a part, and the unnumbered parts are appendices."""
    appendix = r"\appendix\renewcommand{\thefigure}{\thechapter.\arabic{figure}}"
    for toctree in list(doctree.findall(addnodes.toctree)):
        opening = rf"\part{{{toctree['caption']}}}"
        if not toctree["numbered"]:
            opening, appendix = appendix + opening, ""
        toctree["caption"] = None
        toctree.parent.insert(0, _latex(opening))
